package web

import (
	"fmt"

	"github.com/agentarcade/arcade/matchmaking/tournament"
)

type bracketRound struct {
	Name string
	Ties []bracketTie
}

// A bracketTie is a pairing. In a round that has not begun, a side is known once its own tie is decided.
type bracketTie struct {
	tournament.Pairing
	Sides [2]who
}

// bracketOf lays out a knockout up to its final, the rounds to come included.
func bracketOf(begun [][]tournament.Pairing, names map[int64]string) (rounds []bracketRound) {
	if len(begun) == 0 {
		return nil
	}
	for r, size := 0, len(begun[0]); size > 0; r, size = r+1, size/2 {
		round := bracketRound{roundName(size), make([]bracketTie, size)}
		for slot := range round.Ties {
			tie := &round.Ties[slot]
			if r < len(begun) {
				tie.Pairing = begun[r][slot]
			} else {
				tie.Agents = [2]int64{rounds[r-1].Ties[2*slot].Winner, rounds[r-1].Ties[2*slot+1].Winner}
			}
			for side, id := range tie.Agents {
				tie.Sides[side] = who{id, names[id]}
			}
		}
		rounds = append(rounds, round)
	}
	return rounds
}

func roundName(ties int) string {
	switch ties {
	case 1:
		return "Final"
	case 2:
		return "Semi-finals"
	case 4:
		return "Quarter-finals"
	}
	return fmt.Sprint("Round of ", 2*ties)
}

// A crossRow is one agent's line of a round robin, with a cell for each agent in the order of the standings.
type crossRow struct {
	tournament.Standing
	Name  string
	Cells []crossCell
}

type crossCell struct {
	// Result is win, loss, draw, live, or empty if the two have yet to meet.
	Result string
	// MatchID is 0 for a walkover.
	MatchID int64
}

func crossTable(draw tournament.Draw, names map[int64]string) []crossRow {
	rows, place := make([]crossRow, len(draw.Standings)), map[int64]int{}
	for i, standing := range draw.Standings {
		rows[i], place[standing.AgentID] = crossRow{standing, names[standing.AgentID], make([]crossCell, len(rows))}, i
	}
	for _, round := range draw.Rounds {
		for _, p := range round {
			if p.Decided == tournament.ByBye {
				continue
			}
			for side, agent := range p.Agents {
				rows[place[agent]].Cells[place[p.Agents[1-side]]] = crossCellFor(p, agent)
			}
		}
	}
	return rows
}

func crossCellFor(p tournament.Pairing, agent int64) (cell crossCell) {
	if n := len(p.Games); n > 0 {
		cell = crossCell{"live", p.Games[n-1].MatchID}
	}
	switch {
	case p.Decided == "":
	case p.Winner == agent:
		cell.Result = "win"
	case p.Winner == 0 && p.Decided == tournament.ByPlay:
		cell.Result = "draw"
	default:
		cell.Result = "loss"
	}
	return cell
}
