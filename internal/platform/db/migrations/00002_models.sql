-- +goose Up
-- Tokens that visitors have spent on the operator's keys.
CREATE TABLE spending (
    day    TEXT NOT NULL,                -- UTC
    owner  TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    PRIMARY KEY (day, owner)
) STRICT;

-- The playground's form, for a run that was started there.
ALTER TABLE runs ADD COLUMN form TEXT NOT NULL DEFAULT '';
