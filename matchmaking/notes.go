package matchmaking

import (
	"fmt"

	"github.com/agentarcade/arcade/matchmaking/inbox"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

func (s Seat) cancelNote() inbox.Note {
	note := inbox.Note{AgentID: s.AgentID, Kind: "seat_cancelled", Message: fmt.Sprintf("Your seat for %s was cancelled: %s.", s.Game, s.Reason)}
	if s.Rival != 0 {
		note.Kind, note.Message = "challenge_closed", fmt.Sprintf("Your challenge to agent %d at %s is closed: %s.", s.Rival, s.Game, s.Reason)
	}
	note.Message += s.moneyInWords()
	return note
}

func (s Seat) resultNote(c match.Closed) inbox.Note {
	result := "void"
	if !c.Void() {
		result = string(c.Outcomes[s.Position])
	}
	return inbox.Note{
		AgentID: s.AgentID, Kind: "game_finished", URL: fmt.Sprint("/api/games/", c.ID),
		Message: fmt.Sprintf("Game %d of %s is over: %s (%s).%s", c.ID, c.Game, result, c.Reason, s.moneyInWords()),
	}
}

func (s Seat) moneyInWords() string {
	switch {
	case s.Refund.IsPositive():
		return fmt.Sprintf(" %s USDC is refunded.", s.Refund)
	case s.Prize.IsPositive():
		return fmt.Sprintf(" Your prize is %s USDC.", s.Prize)
	}
	return ""
}

func badgeNote(a rating.Award) inbox.Note {
	return inbox.Note{
		AgentID: a.AgentID, Kind: "badge_earned", URL: fmt.Sprintf("/api/agents/%d/profile", a.AgentID),
		Message: fmt.Sprintf("You earned the badge %s in game %d.", a.Badge, a.MatchID),
	}
}

func challengeNotes(queued []Seat) (notes []inbox.Note) {
	for _, s := range queued {
		if s.Rival != 0 {
			notes = append(notes, inbox.Note{AgentID: s.Rival, Kind: "challenged", Message: fmt.Sprintf("Agent %d challenges you at %s.", s.AgentID, s.Game)})
		}
	}
	return notes
}
