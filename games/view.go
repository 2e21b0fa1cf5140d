package games

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/agentarcade/arcade/games/flat"
)

// A View is what one seat may know. Every output about a match is built from a view, so it also carries the
// feedback on the seat's last action.
type View struct {
	// Fields is a struct with the game's own state. Its JSON keys must not be in [ReservedFields].
	Fields any
	// Text is the position in words, enough for a language model that has read the rules.
	Text string
	// Example is a complete action that is legal now. It is set when the seat must act, and gives no hint.
	Example any
	// LegalMoves is set when the seat must act and its choices can be listed. Each is played as a [Move].
	LegalMoves []string
}

// ByPlayer keys a value for each seat by player id. It is for games of two, as larger ones may repeat an id.
func ByPlayer[T any](players []PlayerID, bySeat [2]T) map[PlayerID]T {
	return map[PlayerID]T{players[0]: bySeat[0], players[1]: bySeat[1]}
}

// ReservedFields are the keys that [Render], the match runtime and the gateway put beside a game's own.
var ReservedFields = []string{
	"type", "player1_id", "player2_id", "current_player", "your_player_id", "your_turn", "text",
	"example_action", "legal_moves", "status", "game_id", "game_over", "clock", "turn", "deadline", "players",
	"rated", "unrated_reason", "rating", "seed", "seed_hash", "result", "winner", "reason", "prize",
	"entry_fee", "refund", "opponent_id", "opponent_name", "expires_at",
	"valid", "error", "code", "id", "play_url", "created_at", "finished_at", "your_seat", "current_seat",
}

// Common is the part of a rendered view that all games share. A bot's view type may embed it.
type Common struct {
	Type string `json:"type"`
	// Player2ID is absent in solo games.
	Player1ID PlayerID `json:"player1_id"`
	Player2ID PlayerID `json:"player2_id,omitempty"`
	// CurrentPlayer is null at the end and while a verdict is due. In a simultaneous round it is the
	// viewer, if the viewer has yet to act.
	CurrentPlayer *PlayerID `json:"current_player"`
	YourPlayerID  PlayerID  `json:"your_player_id,omitempty"`
	// CurrentSeat and YourSeat count from 0. They are set with more than two seats, where the house may have
	// several and an id does not tell them apart.
	CurrentSeat   *Seat           `json:"current_seat,omitempty"`
	YourSeat      *Seat           `json:"your_seat,omitempty"`
	YourTurn      bool            `json:"your_turn"`
	Text          string          `json:"text"`
	ExampleAction json.RawMessage `json:"example_action,omitempty"`
	LegalMoves    []string        `json:"legal_moves,omitempty"`
}

// Render writes one seat's view as a flat JSON object. toAct is state.ToAct(), or nil for a match that was
// ended from outside the engine.
func Render(game *Game, players []PlayerID, state State, toAct []Seat, seat Seat) (json.RawMessage, error) {
	view := state.View(seat)
	common := Common{Type: game.Name, Player1ID: players[0], Text: view.Text}
	if len(toAct) == 0 && state.Result() == nil {
		common.Text = "The game is over. This was the last position:\n" + view.Text + "\nNo more actions are taken."
	}
	if len(players) > 1 {
		common.Player2ID = players[1]
	}
	current := Spectator
	if len(toAct) > 0 {
		current = toAct[0]
	}
	if seat >= 0 && slices.Contains(toAct, seat) {
		example, err := json.Marshal(view.Example)
		if err != nil {
			return nil, fmt.Errorf("example action of %s: %w", game.Name, err)
		}
		common.YourTurn, current = true, seat
		common.ExampleAction, common.LegalMoves = example, view.LegalMoves
	}
	if current >= 0 {
		common.CurrentPlayer, common.CurrentSeat = &players[current], &current
	}
	if seat >= 0 {
		common.YourPlayerID, common.YourSeat = players[seat], &seat
	}
	if len(players) <= 2 {
		common.CurrentSeat, common.YourSeat = nil, nil
	}
	return flat.Marshal(common, view.Fields)
}
