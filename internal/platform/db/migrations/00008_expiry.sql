-- +goose Up
-- The clock of each run that may expire. It starts when a sweep first sees the run at this length,
-- so an upgrade, an end to sharing or the end of a class never deletes a run at once.
CREATE TABLE idle_runs (
    run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    steps  INTEGER NOT NULL,
    since  INTEGER NOT NULL              -- Unix seconds
) STRICT, WITHOUT ROWID;

-- So that a link to an expired run can say what became of it.
CREATE TABLE expired_runs (
    id TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- An answer outlives its run's expiry: the run's id moves here from run_id.
ALTER TABLE answers ADD COLUMN expired_run TEXT;
