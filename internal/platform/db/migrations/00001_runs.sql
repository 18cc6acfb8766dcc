-- +goose Up
CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    owner      TEXT NOT NULL,            -- '' for a lesson's recording, which anyone may read
    name       TEXT NOT NULL,
    shared     INTEGER NOT NULL DEFAULT 0,
    lesson     TEXT NOT NULL,            -- 'lesson/scenario', or ''
    version    TEXT NOT NULL,            -- of that scenario
    scenario   TEXT NOT NULL,            -- JSON
    setup      TEXT NOT NULL,            -- JSON
    status     TEXT NOT NULL,            -- follows from the last step; kept here for lists
    steps      INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL          -- Unix seconds
) STRICT;
CREATE INDEX runs_by_owner ON runs (owner, lesson, version);
CREATE INDEX runs_running ON runs (status) WHERE status = 'running';

CREATE TABLE steps (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq    INTEGER NOT NULL,
    step   TEXT NOT NULL,                -- JSON
    PRIMARY KEY (run_id, seq)
) STRICT;

-- Every try is kept. A prediction belongs to a run; a self-check answer does not.
CREATE TABLE answers (
    id         INTEGER PRIMARY KEY,
    owner      TEXT NOT NULL,
    lesson     TEXT NOT NULL,
    question   TEXT NOT NULL,
    run_id     TEXT REFERENCES runs ON DELETE CASCADE,
    chosen     TEXT NOT NULL,            -- JSON list of the options' texts
    correct    INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX answers_by_owner ON answers (owner, lesson);
CREATE INDEX answers_by_run ON answers (run_id);

-- Browsers that an instructor has signed in, by the hash of their cookie.
CREATE TABLE instructor_browsers (
    visitor    TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL
) STRICT;
