-- +goose Up
-- Who wrote the replies in a run of a lesson's scenario: a dialect's script, 'real' or 'seat'. It used to follow the version, after a slash.
ALTER TABLE runs ADD COLUMN player TEXT NOT NULL DEFAULT '';
UPDATE runs SET player = substr(version, instr(version, '/') + 1), version = substr(version, 1, instr(version, '/') - 1) WHERE instr(version, '/');
