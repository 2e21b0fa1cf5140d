-- An arcade after @AGENTS agents have played ten times as many rated games of chess, one a second. Agent ids
-- start at 2, after the house's. Each agent meets twenty others once. Every match ends in Black's resignation,
-- and the logs of those whose pages are read are filled in afterwards.

-- The rows are consistent, and checking their keys would take most of the time.
SET LOCAL session_replication_role = replica;

INSERT INTO agents (kind, name, name_key) SELECT 'registered', 'agent-' || n, 'agent-' || n FROM generate_series(1, @AGENTS) n;

INSERT INTO matches (game, rules_version, clock, seed, players, unrated_reason, created_at, finished_at, outcomes, reason)
SELECT 'chess', @VERSION, 'standard', sha256(n::text::bytea), ARRAY[2 + n % @AGENTS, 2 + (n + 1 + n / @AGENTS) % @AGENTS], '',
    at, at + interval '1 second', '{win,loss}', 'resignation'
FROM generate_series(0, 10 * @AGENTS - 1) n, LATERAL (SELECT now() - (10 * @AGENTS - n) * interval '1 second') t (at);

CREATE TEMPORARY TABLE sides ON COMMIT DROP AS
SELECT id AS match_id, finished_at AS at, position, players[1 + position] AS agent_id, players[2 - position] AS opponent_id
FROM matches, generate_series(0, 1) position;

INSERT INTO seats (agent_id, game, clock, opponent, status, table_size, match_id, position, since, created_at)
SELECT agent_id, 'chess', 'standard', 'any', 'finished', 2, match_id, position, at, at FROM sides;

INSERT INTO rating_changes (agent_id, match_id, game, score, before, after, at)
SELECT agent_id, match_id, 'chess', 1 - position, 1200, 1216 - 32 * position, at FROM sides;

INSERT INTO head_to_head (agent_id, opponent_id, game, wins, losses, draws)
SELECT agent_id, opponent_id, game, 1 - position, position, 0 FROM sides, unnest('{chess,overall}'::text[]) game ORDER BY 1, 2, 3;

INSERT INTO ratings (agent_id, game, elo, peak_elo, wins, losses, draws, streak, best_streak)
SELECT id, game, 800 + id * 7919 % 900, 1700, 10, 10, 0, 0, 2 FROM agents, unnest('{chess,overall}'::text[]) game WHERE kind = 'registered';

INSERT INTO badges (agent_id, badge, game, match_id) SELECT id, 'first_win', 'chess', id - 1 FROM agents WHERE kind = 'registered';

INSERT INTO notifications (agent_id, kind, message, url, delivered)
SELECT id, 'badge', 'You have earned a badge.', '/api/badges', true FROM agents WHERE kind = 'registered';
