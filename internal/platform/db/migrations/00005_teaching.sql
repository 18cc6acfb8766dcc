-- +goose Up
CREATE TABLE instructors (
    owner    TEXT PRIMARY KEY,           -- 'instructors' for the first
    name     TEXT NOT NULL,
    login    TEXT NOT NULL UNIQUE,       -- the name, folded
    password BLOB NOT NULL               -- bcrypt
) STRICT;
ALTER TABLE instructor_browsers ADD COLUMN owner TEXT NOT NULL DEFAULT 'instructors';

-- A link that lets someone choose an instructor's name and password, once, by the hash of its secret.
CREATE TABLE invitations (
    secret     TEXT PRIMARY KEY,
    owner      TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE lessons (
    slug       TEXT PRIMARY KEY,
    owner      TEXT NOT NULL,            -- '' once deleted: the slug stays taken, since answers hold on to it
    audience   TEXT NOT NULL DEFAULT 'private',
    revision   INTEGER NOT NULL DEFAULT 1,  -- of the draft; grows with every save
    published  INTEGER NOT NULL DEFAULT 0,  -- the version that students get, or 0
    updated_at INTEGER NOT NULL
) STRICT;

CREATE TABLE lesson_versions (
    lesson     TEXT NOT NULL REFERENCES lessons,
    version    INTEGER NOT NULL,
    reason     TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (lesson, version)
) STRICT;

CREATE TABLE lesson_files (
    lesson  TEXT NOT NULL REFERENCES lessons,
    version INTEGER NOT NULL,            -- 0 for the draft
    name    TEXT NOT NULL,
    data    BLOB NOT NULL,
    PRIMARY KEY (lesson, version, name)
) STRICT;

CREATE TABLE courses (
    id      TEXT PRIMARY KEY,
    owner   TEXT NOT NULL,
    title   TEXT NOT NULL,
    lessons TEXT NOT NULL                -- JSON list of slugs
) STRICT;
