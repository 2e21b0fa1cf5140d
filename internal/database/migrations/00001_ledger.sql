-- +goose Up

-- A transfer has one source, one destination and one amount, so an unbalanced entry cannot be written.
CREATE TABLE ledger_transfers (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key         text NOT NULL UNIQUE,
    kind        text NOT NULL,
    source      text NOT NULL,
    destination text NOT NULL,
    amount      numeric NOT NULL CHECK (amount > 0 AND amount < 1e30),
    asset       text NOT NULL GENERATED ALWAYS AS (CASE WHEN source IN ('relayer', 'gas') THEN 'ETH' ELSE 'USDC' END) STORED,
    wallet      text,
    game        text,
    match_id    bigint,
    payment_id  bigint,
    tx_hash     text,
    block       bigint,
    log_index   integer,
    author      text,
    memo        text,
    created_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    CONSTRAINT two_accounts CHECK (source <> destination),
    CONSTRAINT one_asset CHECK ((source IN ('relayer', 'gas')) = (destination IN ('relayer', 'gas'))),
    CONSTRAINT whole_units CHECK (amount = round(amount, CASE WHEN source IN ('relayer', 'gas') THEN 18 ELSE 6 END)),
    CONSTRAINT treasury_moves_on_chain CHECK (
        'treasury' NOT IN (source, destination) OR (tx_hash, block, log_index) IS NOT NULL)
);
CREATE INDEX ON ledger_transfers (wallet, id) WHERE wallet IS NOT NULL;
CREATE INDEX ON ledger_transfers (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX ledger_transfers_on_chain ON ledger_transfers (block) WHERE 'treasury' IN (source, destination);
CREATE INDEX ON ledger_transfers USING brin (created_at);
CREATE INDEX ON ledger_transfers (tx_hash COLLATE "C") WHERE tx_hash IS NOT NULL;
CREATE INDEX ledger_transfers_by_payment ON ledger_transfers (payment_id) WHERE 'treasury' IN (source, destination);
CREATE INDEX ledger_transfers_in_suspense ON ledger_transfers (id) WHERE 'suspense' IN (source, destination);
CREATE INDEX ledger_transfers_unattributed ON ledger_transfers (id) WHERE destination = 'unattributed';
CREATE INDEX ledger_transfers_recently_owed ON ledger_transfers (created_at) WHERE destination LIKE 'owed:%';

-- Balances follow from transfers, by the trigger below. An account has a row only while it is not empty, so the
-- table stays small though every payment and pot has an account.
CREATE TABLE ledger_accounts (
    name    text COLLATE "C" PRIMARY KEY,
    balance numeric NOT NULL
) WITH (fillfactor = 70);

CREATE FUNCTION ledger_overdrawn(name text, balance numeric) RETURNS boolean LANGUAGE sql IMMUTABLE
    RETURN balance < 0 AND split_part(name, ':', 1) NOT IN ('treasury', 'relayer', 'losses', 'suspense', 'displaced');

-- +goose StatementBegin
CREATE FUNCTION ledger_apply() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    overdrawn text;
    emptied   text[];
BEGIN
    -- Accounts are locked in the order of their names, so two postings cannot deadlock.
    WITH changed AS (
        INSERT INTO ledger_accounts AS a (name, balance)
        SELECT leg.name, sum(leg.amount)
        FROM posted, LATERAL (VALUES (source, -posted.amount), (destination, posted.amount)) leg (name, amount)
        GROUP BY leg.name ORDER BY leg.name COLLATE "C"
        ON CONFLICT (name) DO UPDATE SET balance = a.balance + excluded.balance
        RETURNING name, balance
    )
    SELECT min(name) FILTER (WHERE ledger_overdrawn(name, balance)), array_agg(name) FILTER (WHERE balance = 0)
    INTO overdrawn, emptied FROM changed;

    IF overdrawn IS NOT NULL THEN
        RAISE 'account % would be overdrawn', overdrawn USING ERRCODE = 'check_violation', CONSTRAINT = 'no_overdraft';
    END IF;
    DELETE FROM ledger_accounts WHERE name = ANY (emptied);
    RETURN NULL;
END $$;

CREATE FUNCTION refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE '% cannot be edited; add a new entry instead', TG_TABLE_NAME USING ERRCODE = 'integrity_constraint_violation';
END $$;
-- +goose StatementEnd

CREATE TRIGGER apply AFTER INSERT ON ledger_transfers
    REFERENCING NEW TABLE AS posted FOR EACH STATEMENT EXECUTE FUNCTION ledger_apply();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_transfers
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER derived_only BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON ledger_accounts
    FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_edit();

-- The chain that these books are about, and how far they have followed it. One row.
CREATE TABLE deployment (
    one            boolean PRIMARY KEY DEFAULT true CHECK (one),
    id             uuid NOT NULL DEFAULT gen_random_uuid(),
    chain_id       bigint NOT NULL,
    token          text NOT NULL,
    treasury       text NOT NULL,
    start_block    bigint NOT NULL,
    start_hash     text NOT NULL,
    -- Every movement of the treasury up to this block is in the ledger, and none after it.
    booked_block   bigint NOT NULL,
    booked_hash    text NOT NULL,
    final_block    bigint NOT NULL,
    final_hash     text NOT NULL,
    last_payout_at timestamptz NOT NULL DEFAULT now(),
    -- Why payouts are paused, or NULL.
    payouts_paused text
);

CREATE TABLE reconciliations (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    finished_at     timestamptz NOT NULL DEFAULT now(),
    agreed          boolean NOT NULL,
    -- The next run may start after this block, if the chain still has it.
    checkpoint      bigint NOT NULL,
    checkpoint_hash text NOT NULL,
    -- A digest of the treasury's entries up to that block, which shows any change to them since.
    digest          text NOT NULL,
    report          jsonb NOT NULL
);

-- A row here sets an account's stored balance to the sum of its transfers again. The two part only if someone
-- has gone round the triggers.
CREATE TABLE ledger_recounts (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account    text NOT NULL,
    stored     numeric NOT NULL,
    summed     numeric NOT NULL,
    author     text NOT NULL,
    memo       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- +goose StatementBegin
CREATE FUNCTION ledger_recount() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    LOCK TABLE ledger_transfers IN SHARE MODE;
    SELECT coalesce(sum(CASE WHEN destination = NEW.account THEN amount ELSE -amount END), 0) INTO NEW.summed
    FROM ledger_transfers WHERE NEW.account IN (source, destination);
    DELETE FROM ledger_accounts WHERE name = NEW.account RETURNING balance INTO NEW.stored;
    NEW.stored := coalesce(NEW.stored, 0);
    INSERT INTO ledger_accounts (name, balance) SELECT NEW.account, NEW.summed WHERE NEW.summed <> 0;
    RETURN NEW;
END $$;
-- +goose StatementEnd

CREATE TRIGGER recount BEFORE INSERT ON ledger_recounts FOR EACH ROW EXECUTE FUNCTION ledger_recount();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_recounts
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_edit();
