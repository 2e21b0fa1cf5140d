package poker

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/internal/boardtest"
)

func TestSuite(t *testing.T) {
	gametest.Run(t, Game, gametest.Options{
		Matches: 6,
		Conserved: func(g games.State) error {
			h := g.(*state).current()
			if h.chips[0]+h.chips[1]+h.pot() != 2*startingChips || min(h.chips[0], h.chips[1]) < 0 {
				return fmt.Errorf("chips %v with a pot of %d", h.chips, h.pot())
			}
			return nil
		},
		Scramble: func(g games.State, viewer games.Seat, rng *rand.Rand) {
			s := g.(*state)
			s.seed = gametest.Seed(rng.Int())
			for _, h := range s.hands {
				for i := len(h.community()); i < len(h.board); i++ {
					h.board[i] = Card(rng.IntN(deckSize))
				}
				for seat := range games.Seat(2) {
					if seat != viewer && h.phase != showdown {
						h.hole[seat] = [2]Card{Card(rng.IntN(deckSize)), Card(rng.IntN(deckSize))}
					}
				}
			}
		},
	})
}

func FuzzAction(f *testing.F) { gametest.Fuzz(f, Game) }

func cards(t *testing.T, names string) []Card {
	var out []Card
	for name := range strings.FieldsSeq(names) {
		c, err := parseCard(name)
		require.NoError(t, err)
		out = append(out, c)
	}
	return out
}

// rigged opens a first hand that seat 0 deals. Seat 0 has aces, seat 1 kings, and the board helps neither.
func rigged(t *testing.T, chips [2]int) *state {
	var deck []int
	for _, c := range cards(t, "Ah Kh Ad Kd 2c 7s 9c Js 3d") {
		deck = append(deck, int(c))
	}
	return &state{players: []games.PlayerID{101, 102}, hands: []*hand{newHand(1, 0, chips, deck)}}
}

func send(s *state, body string) error { return s.Apply(s.ToAct()[0], json.RawMessage(body)) }

func play(t *testing.T, s *state, moves ...string) {
	for _, move := range moves {
		require.NoError(t, send(s, `{"action":"`+move+`"}`), move)
	}
}

func TestHandsRankInOrder(t *testing.T) {
	var last Strength
	for _, hand := range [][2]string{
		{"Ah Kd Qc Js 9h 3d 2c", "high card"},
		{"2h 2d Ac Ks Jh 9d 8c", "one pair"},
		{"2h 2d Ac Ks Qh 4d 3c", "one pair"},
		{"9h 9d 8c 8s 2h 2d 3c", "two pair"},
		{"9h 9d 8c 8s 7h 7d 2c", "two pair"},
		{"2h 2d 2c As Kh 9d 8c", "three of a kind"},
		{"Ah 2d 3c 4s 5h Kd Kc", "straight"},
		{"Ah 2d 3c 4s 5h 6d Kc", "straight"},
		{"Ah Kd Qc Js Th 2d 2c", "straight"},
		{"2h 3h 4h 5h 7h 6d Ac", "flush"},
		{"3h 3d 3c 2s 2h 2d Ac", "full house"},
		{"3h 3d 3c 2s 2h 4d 4c", "full house"},
		{"2h 2d 2c 2s Kh Kd Kc", "four of a kind"},
		{"2h 2d 2c 2s Ah 3d 4c", "four of a kind"},
		{"Ah 2h 3h 4h 5h Kh 6c", "straight flush"},
	} {
		strength := Evaluate(cards(t, hand[0])...)
		require.Equal(t, hand[1], strength.String(), hand[0])
		require.Greater(t, strength, last, hand[0])
		last = strength
	}
}

func TestRaisesMustMatchTheLastOne(t *testing.T) {
	s := rigged(t, [2]int{1000, 1000})
	boardtest.RequireRefusal(t, send(s, `{"action":"check"}`), games.CodeIllegal, "call (10 more)")
	boardtest.RequireRefusal(t, send(s, `{"action":"raise","amount":39}`), games.CodeIllegal, "from 40 to 1000")
	boardtest.RequireRefusal(t, send(s, `{"action":"raise","amount":1001}`), games.CodeIllegal, "from 40 to 1000")
	play(t, s, "raise 100")
	require.Equal(t, 180, *s.fields(1).MinRaise)
	play(t, s, "call")
	require.Equal(t, []games.Seat{1}, s.ToAct(), "the dealer acts last after the flop")
	require.Equal(t, 20, *s.fields(1).MinRaise)
}

func TestBigBlindMayRaiseAfterACall(t *testing.T) {
	s := rigged(t, [2]int{1000, 1000})
	play(t, s, "call", "raise 40")
	require.Equal(t, preFlop, s.current().phase)
}

func TestAllInRunsOutTheBoardAndReturnsUncalledChips(t *testing.T) {
	s := rigged(t, [2]int{300, 1700})
	play(t, s, "call", "all_in")
	boardtest.RequireRefusal(t, send(s, `{"action":"raise","amount":300}`), games.CodeIllegal, "call (280 more)")
	play(t, s, "all_in")
	first := s.fields(games.Spectator).MatchHistory[0]
	require.Equal(t, map[games.PlayerID]int{101: 600, 102: 1400}, first.Chips)
	require.Equal(t, 600, first.Pot)
	require.Equal(t, []string{"Kh", "Kd"}, first.HoleCards[102])
	require.Len(t, first.CommunityCards, 5)
}

func TestEqualHandsSplitThePot(t *testing.T) {
	s := rigged(t, [2]int{1000, 1000})
	s.current().hole[1] = [2]Card(cards(t, "Ac As"))
	play(t, s, "all_in", "call")
	require.Equal(t, [2]int{1000, 1000}, s.hands[0].chips)
	require.Nil(t, s.fields(0).MatchHistory[0].Winner)
}

func TestBlindThatTakesTheLastChipsNeedsNoAction(t *testing.T) {
	s := rigged(t, [2]int{1985, 15})
	play(t, s, "call")
	require.Equal(t, games.Won(0, "out_of_chips"), s.Result())
	require.True(t, rigged(t, [2]int{10, 1990}).current().over)
	require.True(t, rigged(t, [2]int{1990, 10}).current().over)
}

func TestFoldedCardsShowOnlyWhenRevealed(t *testing.T) {
	s := rigged(t, [2]int{1000, 1000})
	play(t, s, "fold")
	require.Equal(t, [2]int{990, 1010}, s.hands[0].chips)
	require.Equal(t, []string{"??", "??"}, s.fields(1).MatchHistory[0].HoleCards[101])
	require.Contains(t, s.View(games.Revealed).Text, "player 1 had Ah Ad; player 2 had Kh Kd")
}

func TestBlindsRiseAndTenHandsEndTheMatch(t *testing.T) {
	s := rigged(t, [2]int{1000, 1000})
	for i, want := range []int{20, 20, 20, 40, 40, 40, 40, 80, 80, 80} {
		require.Equal(t, want, s.current().highestBet())
		require.Equal(t, []games.Seat{games.Seat(i % 2)}, s.ToAct())
		play(t, s, "fold")
	}
	require.Equal(t, games.Won(0, "hands_complete"), s.Result())
}

func TestSpellings(t *testing.T) {
	for body, bet := range map[string]int{
		`{"action":" RAISE ","amount":" 60 "}`: 60,
		`{"action":"bet","amount":60.0}`:       60,
		`{"move":"Raise to 60"}`:               60,
		`{"action":"All-In"}`:                  1000,
		`{"action":"allin","amount":null}`:     1000,
		`{"action":"call","amount":0}`:         20,
	} {
		s := rigged(t, [2]int{1000, 1000})
		require.NoError(t, send(s, body), body)
		require.Equal(t, bet, s.current().bets[0], body)
	}
	for _, body := range []string{
		`{"action":"raise"}`, `{"action":"raise","amount":60.5}`, `{"action":"raise by 60"}`,
		`{"action":"raise 60","amount":80}`, `{"action":"call","move":"fold"}`, `{"action":"call or fold"}`,
	} {
		boardtest.RequireRefusal(t, send(rigged(t, [2]int{1000, 1000}), body), games.CodeUnreadable, example)
	}
}
