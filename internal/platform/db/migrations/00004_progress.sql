-- +goose Up
-- The lesson page that each person last worked on.
CREATE TABLE places (
    owner  TEXT PRIMARY KEY,
    lesson TEXT NOT NULL,
    page   TEXT NOT NULL
) STRICT;

-- A person's link for another device, by the hash of its secret.
CREATE TABLE personal_links (
    owner  TEXT PRIMARY KEY,
    secret TEXT NOT NULL UNIQUE
) STRICT;

-- Browsers that have followed such a link, by the hash of their cookie.
CREATE TABLE linked_browsers (
    visitor TEXT PRIMARY KEY,
    owner   TEXT NOT NULL
) STRICT;
CREATE INDEX linked_by_owner ON linked_browsers (owner);
