-- +goose Up

-- The tokens that the operator's own models have used or reserved, by UTC day.
CREATE TABLE token_use (
    day    date PRIMARY KEY,
    tokens bigint NOT NULL
);
