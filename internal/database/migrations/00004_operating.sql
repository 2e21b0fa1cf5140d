-- +goose Up

-- A switch is on unless it has a row here. The payouts switch is deployment.payouts_paused.
CREATE TABLE switches_off (
    name   text PRIMARY KEY,
    reason text NOT NULL
);

CREATE TABLE audit_log (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    author     text NOT NULL,
    address    text NOT NULL,
    action     text NOT NULL,
    subject    text NOT NULL,
    detail     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_edit();

-- Money that came in on chain and is going back out without a game: what the budget for wasted gas counts.
CREATE VIEW unplayed_returns AS SELECT wallet, created_at FROM ledger_transfers
    WHERE kind IN ('refund', 'withdrawal') AND match_id IS NULL AND destination LIKE 'owed:%';
CREATE INDEX ledger_transfers_unplayed ON ledger_transfers (created_at)
    WHERE kind IN ('refund', 'withdrawal') AND match_id IS NULL AND destination LIKE 'owed:%';
