-- +goose Up
-- Which conversation of which file an imported run is, so that a file that is sent again stores nothing twice.
ALTER TABLE runs ADD COLUMN import_key TEXT;
CREATE INDEX runs_by_import ON runs (owner, import_key) WHERE import_key IS NOT NULL;
