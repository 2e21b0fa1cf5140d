package versus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/buildoff"
)

// maxLeftOut is how many games in a row may be left out before a batch stops paying for more.
const maxLeftOut = 3

// A Batch is a series of games between two registered contenders.
type Batch struct {
	Join       client.Join
	Contenders [2]Contender
	// Solo has each contender play a game of its own, and compares the scores.
	Solo bool
	// Games are played Parallel at a time.
	Games, Parallel int
	// Progress, if it is set, is told of each game as it ends, one at a time.
	Progress func(Game)
}

// A Game is one comparison.
type Game struct {
	// Number counts from 1.
	Number int `json:"number"`
	// LeftOut, if it is set, is why the game does not count: a [model.Excuse], or "void".
	LeftOut string `json:"left_out,omitempty"`
	// Reason is how the game ended, or the error that ended it.
	Reason string `json:"reason"`
	// Sides are in the contenders' order.
	Sides [2]Side `json:"players"`

	err error
}

// A Side is one contender's part in a game.
type Side struct {
	Name string `json:"name"`
	// GameID is the gateway's, for the replay.
	GameID int64 `json:"game_id,omitempty"`
	// Seat counts from 1.
	Seat int `json:"seat"`
	// Result is empty in a game that is left out.
	Result games.Outcome `json:"result,omitempty"`
	// Score is set in solo games.
	Score *int64 `json:"score,omitempty"`
	Counts
}

// Counts are what adds up over games.
type Counts struct {
	MissedWins   int `json:"missed_wins"`
	MissedBlocks int `json:"missed_blocks"`
	model.Stats
}

// Run plays the batch. If it stops early, the error says why and the report has the games that were begun.
func (b Batch) Run(ctx context.Context) (Report, error) {
	var (
		mu             sync.Mutex
		played         = []Game{}
		begun, leftOut int
		stop           error
	)
	next := func() (number int, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		if stop != nil || ctx.Err() != nil || begun == b.Games {
			return 0, false
		}
		begun++
		return begun, true
	}
	record := func(game Game) {
		mu.Lock()
		defer mu.Unlock()
		if leftOut++; game.LeftOut == "" {
			leftOut = 0
		}
		switch played = append(played, game); {
		case stop != nil || game.LeftOut == model.Interrupted:
		case game.err != nil && game.LeftOut != model.Outage:
			stop = game.err
		case leftOut == maxLeftOut && begun < b.Games:
			stop = fmt.Errorf("%d games in a row were left out; the last: %s", maxLeftOut, game.Reason)
		}
		if b.Progress != nil {
			b.Progress(game)
		}
	}
	var wg sync.WaitGroup
	for range max(b.Parallel, 1) {
		wg.Go(func() {
			for number, ok := next(); ok; number, ok = next() {
				record(b.play(ctx, number))
			}
		})
	}
	wg.Wait()
	slices.SortFunc(played, func(a, b Game) int { return a.Number - b.Number })
	return b.report(played), cmp.Or(stop, ctx.Err())
}

func (b Batch) play(ctx context.Context, number int) Game {
	game := Game{Number: number}
	var entrants [2]Entrant
	var stats [2]*model.Stats
	for i, contender := range b.Contenders {
		entrants[i], stats[i] = contender.Enter()
		game.Sides[i] = Side{Name: contender.Name, Seat: 1}
	}
	var endings [2]Ending
	if b.Solo {
		var wg sync.WaitGroup
		for i := range entrants {
			wg.Go(func() { endings[i] = Table(ctx, b.Join, entrants[i:i+1])[0] })
		}
		wg.Wait()
	} else {
		first := (number - 1) % 2
		seated := Table(ctx, b.Join, []Entrant{entrants[first], entrants[1-first]})
		endings[first], endings[1-first], game.Sides[1-first].Seat = seated[0], seated[1], 2
	}
	for i, ending := range endings {
		side := &game.Sides[i]
		side.GameID, side.Stats = ending.State.GameID, *stats[i]
		side.MissedWins, side.MissedBlocks = model.Missed(ending.State)
	}
	game.judge(endings, b.Solo)
	return game
}

// judge decides whether the game counts, and who won it.
func (g *Game) judge(endings [2]Ending, solo bool) {
	for _, ending := range endings {
		// A seat that left because the other could not be filled is not the cause.
		if ending.Err != nil && (g.err == nil || errors.Is(g.err, context.Canceled)) {
			g.err = ending.Err
		}
	}
	if g.err != nil {
		if g.LeftOut, g.Reason = model.Excuse(g.err), g.err.Error(); g.LeftOut == model.Interrupted {
			g.Reason = "the run was stopped"
		}
		return
	}
	for _, ending := range endings {
		switch g.Reason = ending.State.Reason; {
		case ending.State.Result == "void" || g.Reason == buildoff.ReasonNoVerdict:
			g.LeftOut = "void"
			return
		case g.Reason == games.ReasonTimeout: // a player always answers or resigns, unless its machine or network stalls
			g.LeftOut = model.Outage
			return
		}
	}
	outcomes := []games.Outcome{games.Outcome(endings[0].State.Result), games.Outcome(endings[1].State.Result)}
	if solo {
		for i, ending := range endings {
			g.Sides[i].Score = new(gjson.GetBytes(ending.State.Raw, "score").Int())
		}
		g.Reason = fmt.Sprintf("scores %d and %d", *g.Sides[0].Score, *g.Sides[1].Score)
		outcomes = games.Compared(cmp.Compare(*g.Sides[0].Score, *g.Sides[1].Score), "").Outcomes
	} else if g.Sides[0].Forfeits+g.Sides[1].Forfeits > 0 {
		g.Reason = "forfeit"
	}
	g.Sides[0].Result, g.Sides[1].Result = outcomes[0], outcomes[1]
}
