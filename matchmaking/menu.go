package matchmaking

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// An Opponent says whom a seat is willing to play.
type Opponent string

// The choices of opponent.
const (
	// AnyOpponent is an agent, or for a free seat the house after a while.
	AnyOpponent   Opponent = "any"
	AgentOpponent Opponent = "agent"
	HouseOpponent Opponent = "house"
)

// A Listing is a game as it is offered.
type Listing struct {
	*games.Game
	Price decimal.Decimal
	// Prize is what the winner gets against another agent.
	Prize  decimal.Decimal
	Clocks map[match.Clock]time.Duration
	// Closed says why the game cannot be joined now, or is nil.
	Closed error
}

// Menu lists the games.
func (s *Service) Menu() []Listing { return slice.Map(s.cfg.Catalog.Current(), s.listing) }

// Listing returns one game. Its name may be written as people type it.
func (s *Service) Listing(name string) (Listing, error) {
	game := s.cfg.Catalog.Latest(strings.NewReplacer("-", "_", " ", "_").Replace(word(name)))
	if game == nil {
		names := slice.Map(slices.DeleteFunc(s.Menu(), func(l Listing) bool { return l.Closed != nil }), func(l Listing) string { return l.Name })
		return Listing{}, fault.Invalid.New("unknown_game", "there is no game %.40q; choose one of %s", name, strings.Join(names, ", "))
	}
	return s.listing(game), nil
}

func (s *Service) listing(game *games.Game) Listing {
	l := Listing{Game: game, Price: s.cfg.Prices[game.Name], Clocks: map[match.Clock]time.Duration{}}
	l.Prize = share(l.Price.Mul(decimal.NewFromInt(int64(game.Seats))), s.rake(game, AnyOpponent), 1)
	for _, clock := range match.ClocksFor(game) {
		l.Clocks[clock] = s.cfg.Timing.Allowance(game, clock)
	}
	l.Closed = cmp.Or(s.refereed(game), s.cfg.Switches.Game(game.Name))
	return l
}

// refereed returns a fault unless the game has the referee that it needs. A referee's own fault is passed on.
func (s *Service) refereed(game *games.Game) error {
	if game.Referee == "" {
		return nil
	}
	if referee := s.cfg.Referees[game.Referee]; referee != nil {
		if err := referee.Ready(); err == nil || fault.Code(err) != "" {
			return err
		}
	}
	return fault.Unavailable.New("game_unavailable", "%s cannot be played here now, because its referee (%s) is not available", game.Name, game.Referee)
}

func (s *Service) rake(game *games.Game, opponent Opponent) decimal.Decimal {
	if game.Seats == 1 || opponent == HouseOpponent {
		return everything
	}
	return s.cfg.PotRake()
}

// TournamentEntry is the usual fee for a tournament.
func (s *Service) TournamentEntry() decimal.Decimal { return s.cfg.TournamentEntry }

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }
