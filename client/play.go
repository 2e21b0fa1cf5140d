package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/agentarcade/arcade/games"
)

// longPoll is how long each request waits for the seat's turn.
const longPoll = 30 * time.Second

// A Player chooses actions.
type Player interface {
	// Choose returns an action. refused holds why its earlier answers in this turn were refused, oldest
	// first; it is for the player to give up.
	Choose(ctx context.Context, state State, refused []Refused) (json.RawMessage, error)
}

// ErrLate is how a Player lets a turn go by once its deadline has passed. The game decides what that costs.
var ErrLate = errors.New("the deadline has passed")

// Refused is an action that the game did not accept.
type Refused struct {
	Action json.RawMessage
	Why    *Error
}

// Play plays the seat to its end and returns the last state. see, if it is not nil, is shown every state.
func (s *Seat) Play(ctx context.Context, player Player, see func(State)) (State, error) {
	var refused []Refused
	state, err := s.Look(ctx, 0)
	for err == nil {
		if see != nil && len(refused) == 0 {
			see(state)
		}
		if state.GameOver {
			break
		}
		if !state.YourTurn {
			state, err = s.Look(ctx, longPoll)
			continue
		}
		action, chooseErr := player.Choose(ctx, state, refused)
		if errors.Is(chooseErr, ErrLate) {
			refused = nil
			state, err = s.Look(ctx, 0)
			continue
		} else if chooseErr != nil {
			return state, chooseErr
		}
		next, actErr := s.Act(ctx, state.Turn, action, longPoll)
		switch why, _ := errors.AsType[*Error](actErr); {
		case why != nil && (why.Status == http.StatusUnprocessableEntity || why.Status == http.StatusRequestEntityTooLarge):
			refused = append(refused, Refused{action, why})
		case why != nil && why.Status == http.StatusConflict: // the deadline passed, or the opponent resigned
			refused = nil
			state, err = s.Look(ctx, 0)
		default:
			state, err, refused = next, actErr, nil
		}
	}
	return state, err
}

// Bot makes a Player of a game's house or random bot.
func Bot(bot games.Bot) Player { return botPlayer{bot} }

type botPlayer struct{ bot games.Bot }

func (b botPlayer) Choose(_ context.Context, state State, refused []Refused) (json.RawMessage, error) {
	if len(refused) > 0 {
		return nil, fmt.Errorf("the bot's action %s was refused: %w", refused[0].Action, refused[0].Why)
	}
	return b.bot(state.Raw, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
}
