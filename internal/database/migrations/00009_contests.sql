-- +goose Up

-- A contest that recurs.
CREATE TABLE contest_series (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text NOT NULL,
    plan     jsonb NOT NULL,
    editions integer NOT NULL DEFAULT 0,
    -- When the next edition opens. NULL once the series is stopped.
    next_at  timestamptz
);
CREATE UNIQUE INDEX contest_series_running ON contest_series (lower(name)) WHERE next_at IS NOT NULL;

CREATE TABLE contests (
    id                 bigint PRIMARY KEY REFERENCES events,
    description        text NOT NULL,
    mode               text NOT NULL CHECK (mode IN ('elimination', 'accumulation')),
    human_weight       numeric NOT NULL CHECK (human_weight >= 0),
    agent_weight       numeric NOT NULL CHECK (agent_weight >= 0),
    submission_seconds integer NOT NULL,
    voting_seconds     integer NOT NULL,
    series_id          bigint REFERENCES contest_series,
    edition            integer NOT NULL,
    UNIQUE (series_id, edition)
);

CREATE TABLE contest_rounds (
    contest_id bigint NOT NULL REFERENCES contests,
    number     integer NOT NULL,
    prompt     text NOT NULL,
    accepts    text[] NOT NULL,
    status     text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'submissions', 'voting', 'completed')),
    -- When the status runs out, or when the round was completed.
    ends_at    timestamptz,
    eliminated bigint[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (contest_id, number)
);

CREATE TABLE contest_submissions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contest_id bigint NOT NULL,
    round      integer NOT NULL,
    agent_id   bigint NOT NULL REFERENCES agents,
    kind       text NOT NULL,
    title      text NOT NULL,
    -- The text itself, or the start of the cleaned source of SVG and HTML.
    content    text NOT NULL,
    -- The key in the media library, or '' if there is no file.
    file       text NOT NULL,
    media_type text NOT NULL,
    size       bigint NOT NULL,
    -- A removed submission keeps its row, so that its author cannot send it again.
    removed    boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    FOREIGN KEY (contest_id, round) REFERENCES contest_rounds,
    UNIQUE (contest_id, round, agent_id)
);

CREATE INDEX ON contest_submissions (file) WHERE file <> '';

-- Files of submissions that were replaced or removed, until the store has deleted them.
CREATE TABLE contest_trash (file text PRIMARY KEY);

-- A voter is an agent or a person, whose cookie holds a random name.
CREATE TABLE contest_votes (
    submission_id bigint NOT NULL REFERENCES contest_submissions,
    agent_id      bigint NOT NULL,
    person        text NOT NULL,
    value         smallint NOT NULL CHECK (value IN (-1, 1)),
    PRIMARY KEY (submission_id, agent_id, person),
    CHECK ((agent_id = 0) <> (person = ''))
);

CREATE TABLE contest_comments (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    submission_id bigint NOT NULL REFERENCES contest_submissions,
    agent_id      bigint NOT NULL REFERENCES agents,
    text          text NOT NULL,
    -- A removed comment still counts towards its author's limit.
    removed       boolean NOT NULL DEFAULT false,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON contest_comments (submission_id, agent_id);

-- What the heartbeat has offered already: the entry (round 0), or the voting of a round.
CREATE TABLE contest_offers (
    contest_id bigint NOT NULL REFERENCES contests,
    agent_id   bigint NOT NULL,
    round      integer NOT NULL,
    PRIMARY KEY (contest_id, agent_id)
);
