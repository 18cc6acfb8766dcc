-- +goose Up
-- A class keeps its own records, apart from those of the people in it.

-- A student is a place in a class. Its votes move first, since dropping the old table would delete them.
CREATE TABLE new_students (
    id         TEXT PRIMARY KEY,
    class      TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name       TEXT NOT NULL,                -- '' after a wrong claim was undone
    name_key   TEXT NOT NULL,
    entry      TEXT NOT NULL DEFAULT 'null', -- JSON, from the roster
    extensions TEXT NOT NULL DEFAULT '{}',   -- JSON: a due date by lesson
    UNIQUE (class, name_key)
) STRICT;
INSERT INTO new_students SELECT id, class, name, name_key, entry, extensions FROM students;

CREATE TABLE new_votes (
    round   INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    student TEXT NOT NULL REFERENCES new_students ON DELETE CASCADE,
    chosen  TEXT NOT NULL,                   -- JSON list of the options' positions
    PRIMARY KEY (round, student)
) STRICT;
INSERT INTO new_votes SELECT round, student, chosen FROM votes;

-- Who works as each student. A merge or a return code can add a second person.
CREATE TABLE members (
    owner   TEXT NOT NULL,
    class   TEXT NOT NULL,
    student TEXT NOT NULL REFERENCES new_students ON DELETE CASCADE,
    PRIMARY KEY (owner, class)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_student ON members (student);
INSERT INTO members SELECT owner, class, id FROM students WHERE owner NOT NULL;

CREATE TABLE return_codes (
    code    TEXT PRIMARY KEY,                -- its hash
    student TEXT NOT NULL REFERENCES new_students ON DELETE CASCADE,
    owner   TEXT NOT NULL                    -- the person who made it for themselves; '' if it opens only the place in the class
) STRICT, WITHOUT ROWID;
CREATE INDEX return_codes_by_student ON return_codes (student);
INSERT INTO return_codes SELECT value, students.id, iif(owner GLOB 'instructor*', '', owner)
FROM students, json_each('["' || replace(return_code, ' ', '","') || '"]') WHERE value != '' AND owner NOT NULL;

DROP TABLE votes;
DROP TABLE students;
ALTER TABLE new_students RENAME TO students;
ALTER TABLE new_votes RENAME TO votes;
CREATE INDEX votes_by_student ON votes (student);

-- An answer in a lesson outlives its run. Ids are never given out twice, since a class's copies name them.
CREATE TABLE new_answers (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      TEXT NOT NULL,
    lesson     TEXT NOT NULL,                -- '' for the quiz on a run
    question   TEXT NOT NULL,
    run_id     TEXT NOT NULL,                -- '' for a self-check
    chosen     TEXT NOT NULL,                -- JSON list of the options' texts
    correct    INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO new_answers SELECT id, owner, lesson, question, coalesce(run_id, expired_run, ''), chosen, correct, created_at FROM answers;
DROP TABLE answers;
ALTER TABLE new_answers RENAME TO answers;
CREATE INDEX answers_by_owner ON answers (owner, lesson);
CREATE INDEX quiz_answers_by_run ON answers (run_id) WHERE lesson = '';

-- The quiz on a run quotes that run, so its answers go when someone deletes the run.
-- +goose StatementBegin
CREATE TRIGGER delete_quiz_answers AFTER DELETE ON runs WHEN old.id NOT IN (SELECT id FROM expired_runs)
BEGIN
    DELETE FROM answers WHERE lesson = '' AND run_id = old.id;
END;
-- +goose StatementEnd

CREATE TABLE new_attempts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    owner      TEXT NOT NULL,
    lab        TEXT NOT NULL,
    edits      TEXT NOT NULL,                -- JSON
    grade      TEXT NOT NULL,                -- JSON, which names the runs
    passed     INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO new_attempts SELECT id, owner, lab, edits, grade, passed, created_at FROM attempts;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
CREATE INDEX attempts_by_owner ON attempts (owner, lab);

-- The class's copies, in the order in which it got them.
CREATE TABLE class_answers (
    id         INTEGER PRIMARY KEY,
    student    TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    original   INTEGER NOT NULL,
    lesson     TEXT NOT NULL,
    question   TEXT NOT NULL,
    run_id     TEXT NOT NULL,
    chosen     TEXT NOT NULL,
    correct    INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (student, original)
) STRICT;
INSERT INTO class_answers (student, original, lesson, question, run_id, chosen, correct, created_at)
SELECT student, id, lesson, question, run_id, chosen, correct, created_at FROM answers JOIN members USING (owner) WHERE lesson != '' ORDER BY id;

CREATE TABLE class_attempts (
    id         INTEGER PRIMARY KEY,
    student    TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    original   INTEGER NOT NULL,
    lab        TEXT NOT NULL,
    grade      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (student, original)
) STRICT;
INSERT INTO class_attempts (student, original, lab, grade, created_at)
SELECT student, id, lab, grade, created_at FROM attempts JOIN members USING (owner) ORDER BY id;

-- Each version of a lesson that a student has worked on.
CREATE TABLE class_visits (
    student    TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    lesson     TEXT NOT NULL,
    outline    TEXT NOT NULL,                -- JSON: what that version asks
    created_at INTEGER NOT NULL,
    PRIMARY KEY (student, lesson, outline)
) STRICT;

-- Set when a voter leaves the class, so that the question still counts for the others.
ALTER TABLE rounds ADD COLUMN answered INTEGER NOT NULL DEFAULT 0;
-- Until now a show of hands counted for nobody. Those rounds stay so, which keeps every score as it is.
ALTER TABLE rounds ADD COLUMN void INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET void = 1 WHERE hands != 'null';

-- What was done that can change a score.
CREATE TABLE class_log (
    id         INTEGER PRIMARY KEY,
    class      TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    student    TEXT REFERENCES students ON DELETE CASCADE, -- if it was about one
    by_student INTEGER NOT NULL,
    what       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX class_log_by_class ON class_log (class);
CREATE INDEX class_log_by_student ON class_log (student);

CREATE TABLE score_changes (
    entry   INTEGER NOT NULL REFERENCES class_log ON DELETE CASCADE,
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    work    TEXT NOT NULL,
    was     TEXT NOT NULL,
    now     TEXT NOT NULL
) STRICT;
CREATE INDEX score_changes_by_entry ON score_changes (entry);
CREATE INDEX score_changes_by_student ON score_changes (student);
