package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/connect4"
	"github.com/agentarcade/arcade/games/tictactoe"
)

// tactical lists the games whose engines mark misses, and whose moves are public and decide everything. So
// playing a seat's move_history again on a local engine tells nothing that the seat cannot see.
var tactical = games.Catalog{tictactoe.Game, connect4.Game}

// HasHints reports whether a game has winning and blocking moves to point out, and to miss.
func HasHints(game string) bool { return tactical.Latest(game) != nil }

type miss struct {
	MoveNumber int   `json:"move_number"`
	PlayerID   int64 `json:"player_id"`
	Missed     []int `json:"missed"`
}

type misses struct {
	Wins   []miss `json:"missed_wins"`
	Blocks []miss `json:"missed_blocks"`
}

// review returns the engine's marks on the moves so far and then on more. It has none for other games.
func review(state client.State, more ...string) (marks misses, moves int) {
	var view struct {
		games.Common
		History []games.Word `json:"move_history"`
	}
	game := tactical.Latest(state.Type)
	if game == nil || json.Unmarshal(state.Raw, &view) != nil {
		return misses{}, 0
	}
	for _, move := range more {
		view.History = append(view.History, games.Word(move))
	}
	players := []games.PlayerID{view.Player1ID, view.Player2ID}
	board, err := game.New(games.Setup{Players: players})
	for i := 0; err == nil && i < len(view.History) && board.Result() == nil; i++ {
		action, _ := json.Marshal(games.Move{Move: view.History[i]})
		err = board.Apply(board.ToAct()[0], action)
	}
	if err != nil {
		return misses{}, 0
	}
	revealed, err := games.Render(game, players, board, nil, games.Revealed)
	if err != nil || json.Unmarshal(revealed, &marks) != nil {
		return misses{}, 0
	}
	return marks, len(view.History)
}

// hints names what some legal move would miss.
func hints(state client.State) string {
	if !HasHints(state.Type) {
		return ""
	}
	for _, move := range state.LegalMoves {
		marks, number := review(state, move)
		now := func(m miss) bool { return m.MoveNumber == number }
		list := func(m miss) string {
			return strings.Join(strings.Fields(strings.Trim(fmt.Sprint(m.Missed), "[]")), ", ")
		}
		if i := slices.IndexFunc(marks.Wins, now); i >= 0 {
			return "Moves that win at once: " + list(marks.Wins[i]) + "\n"
		}
		if i := slices.IndexFunc(marks.Blocks, now); i >= 0 {
			return "Moves that block your opponent's win: " + list(marks.Blocks[i]) + "\n"
		}
	}
	return ""
}

// Missed counts the wins and the blocks that a seat has passed over.
func Missed(state client.State) (wins, blocks int) {
	marks, _ := review(state)
	theirs := func(m miss) bool { return m.PlayerID != state.YourPlayerID }
	return len(slices.DeleteFunc(marks.Wins, theirs)), len(slices.DeleteFunc(marks.Blocks, theirs))
}
