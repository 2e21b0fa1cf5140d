package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
)

// pageSize keeps an answer small though each entry comes with a whole position.
const pageSize = 200

// A page is a stretch of a replay.
type page struct {
	Type         string          `json:"type"`
	RulesVersion int             `json:"rules_version"`
	Finished     bool            `json:"finished"`
	Options      json.RawMessage `json:"options"`
	Seed         string          `json:"seed"`
	SeedHash     string          `json:"seed_hash"`
	Players      []struct {
		ID games.PlayerID `json:"id"`
	} `json:"players"`
	Outcomes     []games.Outcome `json:"outcomes"`
	Winner       games.PlayerID  `json:"winner"`
	Reason       string          `json:"reason"`
	MoveCount    int             `json:"move_count"`
	InitialState map[string]any  `json:"initial_state"`
	Moves        []entry         `json:"moves"`
}

type entry struct {
	Seat       games.Seat      `json:"seat"`
	Kind       string          `json:"kind"`
	Move       json.RawMessage `json:"move"`
	BoardState map[string]any  `json:"board_state"`
}

func fetchPage(ctx context.Context, c *client.Client, id int64, offset int) (p page, err error) {
	err = c.Get(ctx, fmt.Sprintf("/api/games/%d/replay?offset=%d&limit=%d", id, offset, pageSize), &p)
	return p, err
}

func (r *Report) checkLog(ctx context.Context, c *client.Client, first page, game *games.Game, seed games.Seed) {
	if game == nil {
		r.add("log", Unknown, "this release does not have version %d of %s; use a newer one", first.RulesVersion, first.Type)
		return
	}
	setup := games.Setup{Seed: seed, Options: first.Options}
	for _, p := range first.Players {
		setup.Players = append(setup.Players, p.ID)
	}
	t := &table{game: game, players: setup.Players}
	if err := t.open(setup, first.InitialState); err != nil {
		r.add("log", Failed, "the opening position: %v", err)
		return
	}
	played, verdicts := 0, 0
	for p := first; ; {
		for _, e := range p.Moves {
			if played++; e.Seat == games.Referee {
				verdicts++
			}
			if err := t.play(e); err != nil {
				r.add("log", Failed, "entry %d: %v", played, err)
				return
			}
		}
		if len(p.Moves) == 0 || played >= first.MoveCount {
			break
		}
		var err error
		if p, err = fetchPage(ctx, c, r.GameID, played); err != nil {
			r.add("log", Unknown, "%v", err)
			return
		}
	}
	switch {
	case played != first.MoveCount:
		r.add("log", Failed, "the log has %d entries, and is said to have %d", played, first.MoveCount)
	case verdicts > 0:
		r.add("log", OK, "%d entries give the positions shown; %d are a referee's verdicts, taken as logged", played, verdicts)
	default:
		r.add("log", OK, "%d entries are legal and give the positions shown", played)
	}
	r.checkResult(first, t)
}

func (r *Report) checkResult(p page, t *table) {
	if t.result == nil {
		r.add("result", Failed, "the log stops before the game's end")
		return
	}
	var winner games.PlayerID
	if seat, won := t.result.Winner(); won {
		winner = t.players[seat]
	}
	switch void := len(t.result.Outcomes) == 0; {
	case !slices.Equal(t.result.Outcomes, p.Outcomes) || winner != p.Winner || !void && t.result.Reason != p.Reason:
		r.add("result", Failed, "the log gives %v by %s with winner %d, and the gateway says %v by %s with winner %d",
			t.result.Outcomes, t.result.Reason, winner, p.Outcomes, p.Reason, p.Winner)
	case void:
		r.add("result", OK, "void (%s)", p.Reason)
	default:
		r.add("result", OK, "%v by %s", p.Outcomes, p.Reason)
	}
}
