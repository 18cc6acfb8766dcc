-- +goose Up
ALTER TABLE runs ADD COLUMN fork TEXT NOT NULL DEFAULT 'null';  -- JSON
ALTER TABLE runs ADD COLUMN family TEXT NOT NULL DEFAULT '';    -- for a fork, the run that its line began with
ALTER TABLE runs ADD COLUMN lab TEXT NOT NULL DEFAULT '';       -- 'lesson/lab', or ''
ALTER TABLE runs ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_by_family ON runs (family) WHERE family != '';

-- Every attempt at a lab is kept, with the grade that it earned at the time.
CREATE TABLE attempts (
    id         INTEGER PRIMARY KEY,
    owner      TEXT NOT NULL,
    lab        TEXT NOT NULL,
    edits      TEXT NOT NULL,            -- JSON
    grade      TEXT NOT NULL,            -- JSON, which names the runs
    passed     INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX attempts_by_owner ON attempts (owner, lab);
