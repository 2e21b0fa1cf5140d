-- +goose Up

-- Sign-in nonces that have been used, until they expire.
CREATE TABLE sign_ins (
    nonce      text PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sign_ins (expires_at);

-- Numbers the purchases from credit, for their ledger keys.
CREATE SEQUENCE credit_uses_id_seq;

-- What the hourly limits on deposits and withdrawals count, and where deposits that are not final are found.
CREATE VIEW credit_moves AS SELECT wallet, kind, amount, payment_id, created_at
    FROM ledger_transfers WHERE kind IN ('deposit', 'withdrawal');
CREATE INDEX ledger_transfers_credit_moves ON ledger_transfers (wallet, created_at) WHERE kind IN ('deposit', 'withdrawal');

-- The retry keys of deposits that are paid or under way.
CREATE TABLE deposit_keys (
    payment_id bigint PRIMARY KEY,
    wallet     text NOT NULL,
    retry_key  text NOT NULL,
    UNIQUE (wallet, retry_key)
);
