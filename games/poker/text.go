package poker

import (
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// A narrator writes a view's fields in words. It reads no cards but those, so the text hides what they hide.
type narrator struct {
	strings.Builder
	players []games.PlayerID
	names   map[games.PlayerID]string
}

func (s *state) text(f *fields, viewer games.Seat) string {
	names := [2]string{"player 1", "player 2"}
	if viewer >= 0 {
		names[viewer], names[viewer.Other()] = "you", "opponent"
	}
	n := &narrator{players: s.players, names: games.ByPlayer(s.players, names)}
	for _, past := range f.MatchHistory {
		n.finished(past)
	}
	h := s.current()
	if h.over {
		fmt.Fprintf(n, "The match is over. Chips: %s %d, %s %d.", names[0], h.chips[0], names[1], h.chips[1])
		return n.String()
	}

	fmt.Fprintf(n, "Hand %d of %d, blinds %d/%d, dealer: %s. Phase: %s. Pot: %d.\n",
		f.HandNumber, f.MaxHands, f.SmallBlind, f.BigBlind, n.names[f.Dealer], f.Phase, f.Pot)
	n.board(f.CommunityCards)
	for _, id := range n.players {
		fmt.Fprintf(n, "  %s: cards %s, %d chips left, %d bet on this street\n",
			n.names[id], strings.Join(f.HoleCards[id], " "), f.Chips[id], f.Bets[id])
	}
	n.actions(f.HandHistory)
	if viewer == h.actor {
		fmt.Fprintf(n, "Your turn. You have %s, and may %s.", h.strength(viewer), h.choices())
	} else {
		fmt.Fprintf(n, "To act: %s.", names[h.actor])
	}
	return n.String()
}

func (n *narrator) finished(h handView) {
	winner := "split"
	if h.Winner != nil {
		winner = "to " + n.names[*h.Winner]
	}
	fmt.Fprintf(n, "Hand %d: pot of %d %s", h.Hand, h.Pot, winner)
	for _, id := range n.players {
		if cards := h.HoleCards[id]; cards[0] != hiddenCard {
			fmt.Fprintf(n, "; %s had %s %s", n.names[id], cards[0], cards[1])
		}
		if h.Showdown {
			fmt.Fprintf(n, " (%s)", h.Hands[id])
		}
	}
	n.WriteString(".\n")
	n.board(h.CommunityCards)
	n.actions(h.Actions)
}

func (n *narrator) board(cards []string) {
	if len(cards) > 0 {
		fmt.Fprintf(n, "  board: %s\n", strings.Join(cards, " "))
	}
}

func (n *narrator) actions(events []eventView) {
	for i, e := range events {
		switch {
		case i == 0:
			n.WriteString("  " + e.Phase + ": ")
		case e.Phase != events[i-1].Phase:
			n.WriteString(" | " + e.Phase + ": ")
		default:
			n.WriteString(", ")
		}
		n.WriteString(n.names[e.Player] + " " + e.Action)
		switch e.Action {
		case fold, check:
		case raise:
			fmt.Fprintf(n, " to %d", e.Amount)
		default:
			fmt.Fprintf(n, " %d", e.Amount)
		}
		if e.AllIn {
			n.WriteString(" (all in)")
		}
	}
	n.WriteByte('\n')
}
