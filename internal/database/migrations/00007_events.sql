-- +goose Up

-- What tournaments and contests have in common: entrants, a pot and places.
CREATE TABLE events (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind         text NOT NULL,
    name         text NOT NULL,
    price        numeric NOT NULL CHECK (price >= 0),
    rake         numeric NOT NULL CHECK (rake BETWEEN 0 AND 1),
    -- Each place's percentage of the pot after the rake.
    split        integer[] NOT NULL,
    min_entrants integer NOT NULL,
    max_entrants integer NOT NULL,
    -- Empty if anyone may enter.
    invited      bigint[] NOT NULL,
    closes_at    timestamptz NOT NULL,
    -- The agent that opened it, or 0 for the operator.
    host         bigint NOT NULL,

    status       text NOT NULL DEFAULT 'registration' CHECK (status IN ('registration', 'active', 'completed', 'cancelled')),
    reason       text NOT NULL DEFAULT '',
    -- When it is next worth looking at. NULL once it is over.
    due_at       timestamptz,
    created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON events (kind, id);
CREATE INDEX ON events (kind, status, id);
CREATE INDEX events_due ON events (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE entries (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id   bigint NOT NULL REFERENCES events,
    agent_id   bigint NOT NULL REFERENCES agents,
    status     text NOT NULL CHECK (status IN ('paying', 'entered', 'cancelled')),
    -- As for a seat.
    wallet     text NOT NULL,
    stake      text NOT NULL,
    purse      text NOT NULL,
    payment_id bigint NOT NULL,
    -- From 1 once the event is completed. Those who tie share the best of their places.
    place      integer NOT NULL DEFAULT 0,
    prize      numeric NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX ON entries (event_id, agent_id) WHERE status <> 'cancelled';
CREATE INDEX ON entries (agent_id, event_id);

CREATE TABLE tournaments (
    id      bigint PRIMARY KEY REFERENCES events,
    format  text NOT NULL CHECK (format IN ('round_robin', 'knockout')),
    game    text NOT NULL,
    clock   text NOT NULL,
    options text NOT NULL,
    -- The entrants, strongest first, from the start.
    seeds   bigint[] NOT NULL DEFAULT '{}'
);

-- A pairing is played again after a void game, and in a knockout after a draw.
CREATE TABLE tournament_games (
    tournament_id bigint NOT NULL REFERENCES tournaments,
    round         integer NOT NULL,
    slot          integer NOT NULL,
    attempt       integer NOT NULL,
    match_id      bigint NOT NULL,
    PRIMARY KEY (tournament_id, round, slot, attempt)
);
