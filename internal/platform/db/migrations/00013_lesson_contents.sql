-- +goose Up
-- The draft and the versions of a lesson share the files that are the same in them.
CREATE TABLE lesson_contents (
    id     INTEGER PRIMARY KEY,
    lesson TEXT NOT NULL REFERENCES lessons,
    data   BLOB NOT NULL
) STRICT;
CREATE INDEX lesson_contents_by_size ON lesson_contents (lesson, length(data));
INSERT INTO lesson_contents (lesson, data) SELECT DISTINCT lesson, data FROM lesson_files;

ALTER TABLE lesson_files RENAME TO old_lesson_files;
CREATE TABLE lesson_files (
    lesson  TEXT NOT NULL REFERENCES lessons,
    version INTEGER NOT NULL,            -- 0 for the draft
    name    TEXT NOT NULL,
    content INTEGER NOT NULL REFERENCES lesson_contents,
    PRIMARY KEY (lesson, version, name)
) STRICT;
CREATE INDEX lesson_files_by_content ON lesson_files (content);
INSERT INTO lesson_files
SELECT old.lesson, version, name, id FROM old_lesson_files AS old
JOIN lesson_contents AS shared ON shared.lesson = old.lesson AND length(shared.data) = length(old.data) AND shared.data = old.data;
DROP TABLE old_lesson_files;
