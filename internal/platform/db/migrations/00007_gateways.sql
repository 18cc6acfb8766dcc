-- +goose Up
CREATE TABLE gateways (
    id          TEXT PRIMARY KEY,
    owner       TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    secret      TEXT NOT NULL,              -- '' in front of a real model, where it would be as good as a key
    behind      TEXT NOT NULL,              -- JSON: a script, the exercise or a real model
    revoked     INTEGER NOT NULL DEFAULT 0,
    try         INTEGER NOT NULL DEFAULT 1, -- at the exercise
    report      TEXT NOT NULL DEFAULT '',   -- JSON, once that try has been graded
    used_at     INTEGER NOT NULL            -- Unix seconds
) STRICT;
CREATE INDEX gateways_by_owner ON gateways (owner);

-- Where each conversation stands, so that its next request finds its run.
CREATE TABLE gateway_runs (
    run_id     TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    gateway_id TEXT NOT NULL REFERENCES gateways ON DELETE CASCADE,
    dialect    TEXT NOT NULL,
    preamble   TEXT NOT NULL,               -- a hash of the system prompt and the tools
    asked      TEXT NOT NULL,               -- of the history in the latest request
    answered   TEXT NOT NULL,               -- of that and its reply; '' if none came
    open_calls TEXT NOT NULL,               -- JSON list of ids
    try        INTEGER NOT NULL,
    trial      INTEGER NOT NULL             -- from 1; 0 outside the exercise
) STRICT;
CREATE INDEX gateway_runs_by_gateway ON gateway_runs (gateway_id);

-- The replies that a previous_response_id may name.
CREATE TABLE gateway_responses (
    id     TEXT NOT NULL,
    run_id TEXT NOT NULL REFERENCES gateway_runs ON DELETE CASCADE,
    seq    INTEGER NOT NULL,                -- of the request
    PRIMARY KEY (run_id, seq)
) STRICT;
CREATE INDEX gateway_responses_by_id ON gateway_responses (id);
