// Package tournament runs round robins and knockouts. Entries and the pot are package event's, and the games
// are ordinary matches, so a tournament is no more than its seeds and the list of its games.
package tournament

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// Kind is a tournament's kind of event.
const Kind = "tournament"

// lookEvery is how soon a round follows the last game of the one before.
const lookEvery = 500 * time.Millisecond

var maxEntrants = map[Format]int{RoundRobin: 32, Knockout: 256}

// A Service is the [event.Format] of tournaments.
type Service struct {
	db     *pgxpool.Pool
	floor  *matchmaking.Service
	events *event.Service
}

// New returns a Service, and adds it to events.
func New(db *pgxpool.Pool, floor *matchmaking.Service, events *event.Service) *Service {
	s := &Service{db, floor, events}
	events.Add(Kind, s)
	return s
}

// Rules are what a tournament has beyond its event.
type Rules struct {
	ID      int64
	Format  Format
	Game    string
	Clock   match.Clock
	Options string
	Seeds   []int64
}

// A Tournament is one in a list.
type Tournament struct {
	event.Event
	Rules Rules
}

// A Plan asks for a tournament. Its zero fields take their defaults.
type Plan struct {
	event.Terms
	// Fee replaces the usual entry fee.
	Fee    *decimal.Decimal
	Format Format
	Play   matchmaking.Request
}

// Create opens a tournament.
func (s *Service) Create(ctx context.Context, p Plan) (t Tournament, err error) {
	ticket, err := s.floor.Quote(p.Play)
	if err != nil {
		return t, err
	}
	game, err := s.floor.Listing(ticket.Game)
	if err != nil {
		return t, err
	}
	p.Kind, p.Format, p.MaxEntrants = Kind, cmp.Or(p.Format, Knockout), cmp.Or(p.MaxEntrants, max(p.MinEntrants, 8))
	p.MinEntrants, p.Name = cmp.Or(p.MinEntrants, p.MaxEntrants), cmp.Or(p.Name, game.Title+" tournament")
	if p.Fee != nil {
		p.Price = *p.Fee
	} else if ticket.Game != matchmaking.AlwaysFree {
		p.Price = s.floor.TournamentEntry()
	}
	invalid := func(format string, args ...any) error {
		return fault.Invalid.New("invalid_tournament", format, args...)
	}
	switch {
	case ticket.TableSize != 2:
		return t, invalid("a tournament needs a game for two")
	case p.MaxEntrants > maxEntrants[p.Format]:
		return t, invalid("a round_robin takes up to %d entrants, and a knockout %d", maxEntrants[RoundRobin], maxEntrants[Knockout])
	case ticket.Game == matchmaking.AlwaysFree && !p.Price.IsZero():
		return t, invalid("%s is always free, in tournaments too", ticket.Game)
	}
	err = pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		if err := admitHost(ctx, tx, p.Host); err != nil {
			return err
		}
		if t.Event, err = s.events.Create(ctx, tx, p.Terms); err != nil {
			return err
		}
		t.Rules = Rules{t.ID, p.Format, ticket.Game, ticket.Clock, ticket.Options, nil}
		_, err := tx.Exec(ctx, `INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5)`, t.ID, p.Format, ticket.Game, ticket.Clock, ticket.Options)
		return err
	})
	return t, err
}

func admitHost(ctx context.Context, tx pgx.Tx, host int64) error {
	if host == 0 {
		return nil
	}
	if err := database.Lock(ctx, tx, "tournament hosts"); err != nil {
		return err
	}
	open, err := database.Values[int64](ctx, tx, `SELECT id FROM events WHERE kind = $1 AND status = 'registration' AND host = $2`, Kind, host)
	if len(open) > 0 {
		return fault.Conflict.New("too_many_tournaments", "your tournament %d is still open for entries; wait for it, or DELETE /api/tournaments/%[1]d", open[0])
	}
	return err
}

// List returns tournaments, newest first, as [event.List] does.
func (s *Service) List(ctx context.Context, status event.Status, before int64, limit int) ([]Tournament, error) {
	events, err := event.List(ctx, s.db, Kind, status, before, limit)
	if err != nil {
		return nil, err
	}
	rules, err := readRules(ctx, s.db, slice.Map(events, func(e event.Event) int64 { return e.ID })...)
	return slice.Map(events, func(e event.Event) Tournament { return Tournament{e, rules[e.ID]} }), err
}

func readRules(ctx context.Context, db database.Querier, ids ...int64) (map[int64]Rules, error) {
	rules, err := database.All[Rules](ctx, db, `SELECT id, format, game, clock, options, seeds FROM tournaments WHERE id = ANY ($1)`, ids)
	return slice.Index(rules, func(r Rules) int64 { return r.ID }), err
}

// A Report is a tournament in full.
type Report struct {
	Tournament
	Entries []event.Entry
	Draw
}

// Get returns a tournament as it stands.
func (s *Service) Get(ctx context.Context, id int64) (r Report, err error) {
	err = pgx.BeginTxFunc(ctx, s.db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		if r.Event, err = event.Get(ctx, tx, Kind, id); err != nil {
			return err
		}
		if r.Entries, err = event.Entries(ctx, tx, id); err != nil {
			return err
		}
		r.Rules, r.Draw, err = readDraw(ctx, tx, id)
		return err
	})
	return r, err
}

func readDraw(ctx context.Context, db database.Querier, id int64) (Rules, Draw, error) {
	found, err := readRules(ctx, db, id)
	rules := found[id]
	if err != nil || len(rules.Seeds) == 0 {
		return rules, Draw{}, err
	}
	games, err := database.All[Game](ctx, db, `
		SELECT round, slot, m.id, finished_at IS NOT NULL, finished_at IS NOT NULL AND outcomes = '{}',
			coalesce(players[array_position(outcomes, 'win')], 0),
			CASE WHEN reason = 'timeout' AND NOT EXISTS (SELECT FROM match_actions a WHERE a.match_id = m.id AND seat = loser - 1 AND kind = 'action')
				THEN coalesce(players[loser], 0) ELSE 0 END,
			get_byte(seed, 0) % 2
		FROM tournament_games JOIN matches m ON m.id = match_id, LATERAL array_position(outcomes, 'loss') loser
		WHERE tournament_id = $1 ORDER BY attempt`, id)
	return rules, play(rules.Format, rules.Seeds, games), err
}

// Step implements [event.Format]. It starts every game that is due.
func (s *Service) Step(ctx context.Context, tx pgx.Tx, e event.Event, entrants []event.Entry) (event.Progress, error) {
	// Equal ratings are drawn by lot, so that entering early buys nothing.
	_, err := tx.Exec(ctx, `
		UPDATE tournaments t SET seeds = ARRAY(
			SELECT agent FROM unnest($2::bigint[]) agent LEFT JOIN ratings r ON r.agent_id = agent AND r.game = t.game
			ORDER BY coalesce(elo, $3) DESC, gen_random_uuid())
		WHERE id = $1 AND seeds = '{}'`, e.ID, slice.Map(entrants, func(en event.Entry) int64 { return en.AgentID }), rating.Start)
	if err != nil {
		return event.Progress{}, err
	}
	rules, draw, err := readDraw(ctx, tx, e.ID)
	if err != nil || draw.Ranking != nil {
		return event.Progress{Ranking: draw.Ranking}, err
	}
	progress := event.Progress{Next: time.Now().Add(lookEvery)}
	var fixtures []matchmaking.Fixture
	var slots, attempts []int
	round := len(draw.Rounds) - 1
	for slot, p := range draw.Rounds[round] {
		if p.unplayable() {
			return event.Progress{Cancel: "games_void"}, nil
		}
		if agents := p.next(); agents != nil {
			fixtures = append(fixtures, matchmaking.Fixture{Ticket: matchmaking.Ticket{Game: rules.Game, Clock: rules.Clock, Options: rules.Options}, Agents: agents})
			slots, attempts = append(slots, slot), append(attempts, len(p.Games))
		}
	}
	if len(fixtures) == 0 {
		return progress, nil
	}
	matches, err := s.floor.StartFixtures(ctx, tx, fixtures)
	if err != nil {
		return progress, err
	}
	progress.Committed = func() { _ = s.floor.Matches.Adopt(matches) } // if this fails, the runtime finds them a little later
	_, err = tx.Exec(ctx, `INSERT INTO tournament_games SELECT $1, $2, * FROM unnest($3::integer[], $4::integer[], $5::bigint[])`,
		e.ID, round, slots, attempts, matches)
	return progress, err
}
