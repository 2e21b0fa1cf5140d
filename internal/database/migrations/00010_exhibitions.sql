-- +goose Up

-- Exhibitions under way. The gateway that plays one keeps seen_at fresh, and any gateway voids one that goes stale.
CREATE TABLE exhibitions (
    match_id   bigint PRIMARY KEY REFERENCES matches,
    has_models boolean NOT NULL,
    seen_at    timestamptz NOT NULL DEFAULT now()
);

-- The part of token_use that exhibitions have used or reserved.
CREATE TABLE exhibition_token_use (
    day    date PRIMARY KEY,
    tokens bigint NOT NULL
);

-- Exhibitions' players are guests, and nobody else may have a name like theirs.
ALTER TABLE agents ADD CONSTRAINT exhibition_names CHECK (kind = 'guest' OR name_key NOT LIKE '%(exhibition)%');
