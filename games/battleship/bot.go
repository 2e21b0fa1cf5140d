package battleship

import (
	"math/rand/v2"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type botView struct {
	Phase  string                       `json:"phase"`
	You    games.PlayerID               `json:"your_player_id"`
	Boards map[games.PlayerID]boardView `json:"boards"`
}

// hitWeight is how much likelier a ship's position becomes for each hit that it would explain.
const hitWeight = 40

// house fires at the cell that the most positions of the ships still afloat would cover.
func house(view botView, rng *rand.Rand) any {
	if view.Phase == phasePlacing {
		return action{Move: autoMove}
	}
	delete(view.Boards, view.You)
	var odds [cells]int
	var marks string
	for _, board := range view.Boards { // only the rival's is left
		marks = strings.Join(board.Grid, "")
		for _, ship := range board.Ships {
			if !ship.Sunk {
				addPositions(&odds, marks, ship.Length)
			}
		}
	}
	best := -1
	var move games.Word
	for _, c := range rng.Perm(len(marks)) {
		if marks[c] == openMark && odds[c] > best {
			best, move = odds[c], games.Word(cellNames[c])
		}
	}
	return action{Move: move}
}

func addPositions(odds *[cells]int, marks string, length int) {
	for start := range cell(cells) {
		for _, h := range [...]heading{right, down} {
			ship, weight := line(start, h, length), 1
			for _, c := range ship {
				switch marks[c] {
				case hitMark:
					weight *= hitWeight
				case missMark, wreckMark:
					weight = 0
				}
			}
			for _, c := range ship {
				odds[c] += weight
			}
		}
	}
}

type randomView struct {
	Phase      string   `json:"phase"`
	LegalMoves []string `json:"legal_moves"`
}

func random(view randomView, rng *rand.Rand) any {
	if view.Phase != phasePlacing {
		return action{Move: games.Word(view.LegalMoves[rng.IntN(len(view.LegalMoves))])}
	}
	var a action
	for i, ship := range randomFleet(rng) {
		p := placement{Name: games.Word(classes[i].name), Start: games.Word(ship[0].String()), Direction: "down"}
		if ship[1] == ship[0]+1 {
			p.Direction = "right"
		}
		a.Ships = append(a.Ships, p)
	}
	return a
}
