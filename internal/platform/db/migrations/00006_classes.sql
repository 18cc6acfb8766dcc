-- +goose Up
CREATE TABLE classes (
    code     TEXT PRIMARY KEY,
    owner    TEXT NOT NULL,
    settings TEXT NOT NULL,              -- JSON: name, assignments, rules, budget
    show     TEXT NOT NULL DEFAULT 'null' -- JSON: where the lecture under way stands
) STRICT;
CREATE INDEX classes_by_owner ON classes (owner);

CREATE TABLE students (
    id          TEXT PRIMARY KEY,
    class       TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    owner       TEXT,                    -- NULL for a roster's entry that nobody has claimed
    name        TEXT NOT NULL,           -- '' after a wrong claim was undone
    name_key    TEXT NOT NULL,
    entry       TEXT NOT NULL DEFAULT 'null', -- JSON, from the roster
    extensions  TEXT NOT NULL DEFAULT '{}',   -- JSON: a due date by lesson
    return_code TEXT,                    -- its hash; after a merge, both
    UNIQUE (class, name_key),
    UNIQUE (owner, class)
) STRICT;

CREATE TABLE lectures (
    id      TEXT PRIMARY KEY,
    owner   TEXT NOT NULL,
    lecture TEXT NOT NULL                -- JSON
) STRICT;

-- A question may be voted on in several rounds, which share a topic.
CREATE TABLE rounds (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    topic TEXT NOT NULL,
    poll  TEXT NOT NULL,                 -- JSON, with the key
    open  INTEGER NOT NULL DEFAULT 1,
    hands TEXT NOT NULL DEFAULT 'null'   -- JSON: a count for each option
) STRICT;
CREATE INDEX rounds_by_class ON rounds (class, topic);

CREATE TABLE votes (
    round   INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    chosen  TEXT NOT NULL,               -- JSON list of the options' positions
    PRIMARY KEY (round, student)
) STRICT;
CREATE INDEX votes_by_student ON votes (student);

-- Each class's budget is counted apart from the visitors', whose class is ''.
CREATE TABLE spending_by_class (
    day    TEXT NOT NULL,
    class  TEXT NOT NULL,
    owner  TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    PRIMARY KEY (day, class, owner)
) STRICT;
INSERT INTO spending_by_class SELECT day, '', owner, tokens FROM spending;
DROP TABLE spending;
ALTER TABLE spending_by_class RENAME TO spending;
