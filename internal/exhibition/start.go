package exhibition

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// How many exhibitions may run at once, on all gateways together.
const (
	MaxRunning    = 16
	MaxWithModels = 4
)

// Unrated is an exhibition's reason for not being rated.
const Unrated = "exhibition"

var (
	errStopping = fault.Unavailable.New("shutting_down", "this gateway is stopping; try again in a moment").After(5 * time.Second)
	errFull     = fault.TooMany.New("too_many_exhibitions",
		"%d exhibitions are running, which is the limit; watch one of those, or try again soon", MaxRunning).After(30 * time.Second)
	errModelsBusy = fault.TooMany.New("too_many_exhibitions",
		"models are playing %d exhibitions, which is the limit; pick bots, or try again soon", MaxWithModels).After(30 * time.Second)
)

// A Show is an exhibition that has started.
type Show struct {
	MatchID int64
	// Over is closed when it has ended.
	Over <-chan struct{}
}

// Start begins an exhibition, which goes on after ctx ends. players are keys, in the order of the seats. A larger
// table goes round them again, and a smaller one takes the first.
func (s *Service) Start(ctx context.Context, game string, players ...string) (Show, error) {
	listing, err := s.cfg.Floor.Listing(game)
	if err != nil {
		return Show{}, err
	}
	if judged(listing.Game) {
		return Show{}, fault.Invalid.New("not_exhibited", "%s needs a judge, so it is not played for show; choose another game", listing.Title)
	}
	// On the longest clock, a seat that cannot be played is voided long before it would forfeit.
	ticket, err := s.cfg.Floor.Quote(matchmaking.Request{Game: listing.Name, Clock: string(match.Correspondence)})
	if err != nil {
		return Show{}, err
	}
	cast, err := s.cast(ctx, ticket.TableSize, players)
	if err != nil {
		return Show{}, err
	}

	s.mu.Lock()
	if s.running.Err() != nil {
		s.mu.Unlock()
		return Show{}, errStopping
	}
	s.shows.Add(1)
	s.mu.Unlock()
	id, err := s.create(ctx, ticket, cast)
	if err != nil {
		s.shows.Done()
		return Show{}, err
	}
	over := make(chan struct{})
	go func() {
		defer s.shows.Done()
		defer close(over)
		s.perform(id, listing.Game, cast)
	}()
	return Show{id, over}, nil
}

// create stores the match, if there is room for it.
func (s *Service) create(ctx context.Context, ticket matchmaking.Ticket, cast []Player) (id int64, err error) {
	hasModels := slices.ContainsFunc(cast, Player.isModel)
	err = pgx.BeginFunc(ctx, s.cfg.DB, func(tx pgx.Tx) error {
		if err := database.Lock(ctx, tx, "exhibitions"); err != nil {
			return err
		}
		var running, withModels int
		err := tx.QueryRow(ctx, `SELECT count(*), count(*) FILTER (WHERE has_models) FROM exhibitions`).Scan(&running, &withModels)
		switch {
		case err != nil:
			return err
		case running >= MaxRunning:
			return errFull
		case hasModels && withModels >= MaxWithModels:
			return errModelsBusy
		}
		fixture := matchmaking.Fixture{Ticket: ticket, Models: map[int64]string{}, Unrated: Unrated}
		if fixture.Agents, err = enrol(ctx, tx, cast); err != nil {
			return err
		}
		for seat, agent := range fixture.Agents {
			fixture.Models[agent] = cast[seat].modelName()
		}
		ids, err := s.cfg.Floor.StartFixtures(ctx, tx, []matchmaking.Fixture{fixture})
		if err != nil {
			return err
		}
		id = ids[0]
		_, err = tx.Exec(ctx, `INSERT INTO exhibitions (match_id, has_models) VALUES ($1, $2)`, id, hasModels)
		return err
	})
	return id, err
}

// A Listed is an exhibition that can be watched now.
type Listed struct {
	MatchID int64
	// Title is the game's, and Names are the players' without their mark.
	Title string
	Names []string
}

// Running lists the exhibitions under way, newest first.
func (s *Service) Running(ctx context.Context) ([]Listed, error) {
	running, err := database.All[Listed](ctx, s.cfg.DB, `
		SELECT m.id, game, ARRAY(
			SELECT replace(name, $1, '') FROM unnest(players) WITH ORDINALITY p (agent, seat) JOIN agents a ON a.id = agent ORDER BY seat)
		FROM exhibitions JOIN matches m ON m.id = match_id WHERE finished_at IS NULL ORDER BY m.id DESC`, mark)
	for i, show := range running {
		if game, err := s.cfg.Floor.Listing(show.Title); err == nil {
			running[i].Title = game.Title
		}
	}
	return running, err
}
