-- +goose Up
-- A class's records are stored in the order of their students. Reading or deleting one student's then touches a few
-- pages, where before it touched a page for each row.

CREATE TABLE new_class_answers (
    student    TEXT NOT NULL,
    lesson     TEXT NOT NULL,
    question   TEXT NOT NULL,
    original   INTEGER NOT NULL,
    received   INTEGER NOT NULL,             -- orders the tries at a question as the class got them
    run_id     TEXT NOT NULL,
    chosen     TEXT NOT NULL,
    correct    INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (student, lesson, question, original)
) STRICT, WITHOUT ROWID;
INSERT INTO new_class_answers SELECT student, lesson, question, original, id, run_id, chosen, correct, created_at FROM class_answers;
DROP TABLE class_answers;
ALTER TABLE new_class_answers RENAME TO class_answers;

CREATE TABLE new_class_attempts (
    student    TEXT NOT NULL,
    original   INTEGER NOT NULL,
    lab        TEXT NOT NULL,
    passed     INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    variants   TEXT NOT NULL,                -- JSON: the title, run and outcome of each
    PRIMARY KEY (student, original)
) STRICT, WITHOUT ROWID;
INSERT INTO new_class_attempts SELECT student, original, lab, grade ->> 'passed', created_at,
    (SELECT json_group_array(json_remove(value, '$.goals')) FROM json_each(grade, '$.variants') WHERE type = 'object')
FROM class_attempts;
DROP TABLE class_attempts;
ALTER TABLE new_class_attempts RENAME TO class_attempts;

CREATE TABLE new_class_visits (
    student    TEXT NOT NULL,
    lesson     TEXT NOT NULL,
    outline    TEXT NOT NULL,                -- JSON: what that version asks
    created_at INTEGER NOT NULL,
    PRIMARY KEY (student, lesson, outline)
) STRICT, WITHOUT ROWID;
INSERT INTO new_class_visits SELECT student, lesson, outline, created_at FROM class_visits;
DROP TABLE class_visits;
ALTER TABLE new_class_visits RENAME TO class_visits;

-- This stands in for foreign keys on those three tables. With them, SQLite looks each row up three times to delete it.
-- +goose StatementBegin
CREATE TRIGGER delete_class_records AFTER DELETE ON students
BEGIN
    DELETE FROM class_answers WHERE student = old.id;
    DELETE FROM class_attempts WHERE student = old.id;
    DELETE FROM class_visits WHERE student = old.id;
END;
-- +goose StatementEnd

CREATE TABLE new_votes (
    round   INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    chosen  TEXT NOT NULL,                   -- JSON list of the options' positions
    PRIMARY KEY (round, student)
) STRICT, WITHOUT ROWID;
INSERT INTO new_votes SELECT round, student, chosen FROM votes;
DROP TABLE votes;
ALTER TABLE new_votes RENAME TO votes;
CREATE INDEX votes_by_student ON votes (student);

-- The wording of the questions that a class has worked on, for when a lesson no longer has them.
CREATE TABLE class_questions (
    class      TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson     TEXT NOT NULL,
    question   TEXT NOT NULL,
    prediction INTEGER NOT NULL,
    type       TEXT NOT NULL,
    ask        TEXT NOT NULL,
    PRIMARY KEY (class, lesson, question, prediction)
) STRICT;

-- A cancelled round is not shown. It keeps its votes, so that cancelling can be undone.
ALTER TABLE rounds ADD COLUMN cancelled INTEGER NOT NULL DEFAULT 0;

-- The number of the lecture's present state, and the order that led to it.
ALTER TABLE classes ADD COLUMN state INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN last_order TEXT NOT NULL DEFAULT '';

-- A presenter's latest moves. Each holds the state before it, or once it is undone, the state after it.
CREATE TABLE moves (
    id     INTEGER PRIMARY KEY,
    class  TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    label  TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    rounds TEXT NOT NULL,                    -- JSON: the status of each round that the move changed
    show   TEXT NOT NULL                     -- JSON
) STRICT;
CREATE INDEX moves_by_class ON moves (class, undone);
