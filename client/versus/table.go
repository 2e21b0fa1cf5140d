// Package versus has players meet on a gateway, at one table or in a batch of games, and compares them.
package versus

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
)

// An Entrant is one player at one table.
type Entrant struct {
	// Client is a registered agent, with a wallet of its own if the game has a price.
	Client *client.Client
	// Model is declared to the gateway. It is empty for a bot.
	Model  string
	Player client.Player
	// See, if it is set, is shown each of the seat's states.
	See func(client.State)
}

// An Ending is how a table ended for one entrant.
type Ending struct {
	// State is the last that the seat saw.
	State client.State
	// Err is why the entrant left early, if it did. [model.Excuse] sorts it.
	Err error
}

// Table seats the entrants in their order in a new private room, and plays to the end. One entrant alone plays a
// solo game. An entrant that cannot go on resigns, and the others play on; if one gets no seat, all leave for a
// refund. However Table ends, it leaves no seat open that the gateway will let it close.
func Table(ctx context.Context, join client.Join, entrants []Entrant) []Ending {
	if len(entrants) > 1 {
		join.Room = rand.Text()
	}
	table, breakUp := context.WithCancel(ctx)
	defer breakUp()
	endings := make([]Ending, len(entrants))
	var wg sync.WaitGroup
	for i, entrant := range entrants {
		join := join
		if join.Model = entrant.Model; join.Room != "" {
			join.Seat = i + 1
		}
		wg.Go(func() {
			if endings[i] = entrant.play(table, join); endings[i].State.GameID == 0 {
				breakUp()
			}
		})
	}
	wg.Wait()
	return endings
}

func (e Entrant) play(ctx context.Context, join client.Join) Ending {
	if ctx.Err() != nil {
		return Ending{Err: ctx.Err()}
	}
	// A join is seen through, or a seat could be bought whose URL nobody has.
	seat, err := e.Client.Join(context.WithoutCancel(ctx), join)
	if err != nil {
		return Ending{Err: err}
	}
	state, err := seat.Play(ctx, e.Player, e.See)
	switch {
	case err != nil:
		last, abandonErr := model.Abandon(ctx, seat, err)
		if client.Code(abandonErr) == "out_of_game" { // it had lost already, and was waiting for the result
			return Ending{state, err}
		} else if abandonErr != nil {
			return Ending{state, errors.Join(err, fmt.Errorf("the seat could not be given up: %w", abandonErr))}
		}
		return Ending{last, err}
	case state.GameID == 0:
		return Ending{state, fmt.Errorf("the seat was cancelled (%s)", state.Reason)}
	}
	return Ending{State: state}
}
