package poker

import (
	"github.com/agentarcade/arcade/games"
)

const hiddenCard = "??"

type fields struct {
	HandNumber     int                         `json:"hand_number"`
	MaxHands       int                         `json:"max_hands"`
	SmallBlind     int                         `json:"small_blind"`
	BigBlind       int                         `json:"big_blind"`
	Dealer         games.PlayerID              `json:"dealer"`
	Phase          string                      `json:"phase"`
	HoleCards      map[games.PlayerID][]string `json:"hole_cards"`
	CommunityCards []string                    `json:"community_cards"`
	Chips          map[games.PlayerID]int      `json:"chips"`
	Bets           map[games.PlayerID]int      `json:"bets"`
	Pot            int                         `json:"pot"`
	AllIn          map[games.PlayerID]bool     `json:"all_in"`
	Folded         map[games.PlayerID]bool     `json:"folded"`
	Acted          map[games.PlayerID]bool     `json:"acted_this_round"`
	ToCall         int                         `json:"to_call"`
	MinRaise       *int                        `json:"min_raise"`
	MaxRaise       *int                        `json:"max_raise"`
	LegalActions   []string                    `json:"legal_actions"`
	HandHistory    []eventView                 `json:"hand_history"`
	MatchHistory   []handView                  `json:"match_history"`
}

type eventView struct {
	Player games.PlayerID `json:"player"`
	Phase  string         `json:"phase"`
	Action string         `json:"action"`
	Amount int            `json:"amount"`
	AllIn  bool           `json:"all_in,omitempty"`
}

type handView struct {
	Hand           int                         `json:"hand"`
	Dealer         games.PlayerID              `json:"dealer"`
	Winner         *games.PlayerID             `json:"winner"`
	Pot            int                         `json:"pot"`
	Showdown       bool                        `json:"showdown"`
	HoleCards      map[games.PlayerID][]string `json:"hole_cards"`
	CommunityCards []string                    `json:"community_cards"`
	Hands          map[games.PlayerID]string   `json:"hands,omitempty"`
	Chips          map[games.PlayerID]int      `json:"chips"`
	Actions        []eventView                 `json:"actions"`
}

func (s *state) View(viewer games.Seat) games.View {
	f := s.fields(viewer)
	view := games.View{Fields: f, Text: s.text(f, viewer)}
	if s.result == nil && viewer == s.current().actor {
		view.Example = action{Action: games.Word(f.LegalActions[1])}
	}
	return view
}

func (s *state) fields(viewer games.Seat) *fields {
	h := s.current()
	f := &fields{
		HandNumber:     h.number,
		MaxHands:       maxHands,
		SmallBlind:     bigBlind(h.number) / 2,
		BigBlind:       bigBlind(h.number),
		Dealer:         s.players[h.dealer],
		Phase:          phaseNames[h.phase],
		HoleCards:      s.holeCards(h, viewer),
		CommunityCards: names(h.community()),
		Chips:          games.ByPlayer(s.players, h.chips),
		Bets:           games.ByPlayer(s.players, h.bets),
		Pot:            h.pot(),
		AllIn:          games.ByPlayer(s.players, [2]bool{h.chips[0] == 0 && !h.over, h.chips[1] == 0 && !h.over}),
		Folded:         games.ByPlayer(s.players, h.folded),
		Acted:          games.ByPlayer(s.players, h.acted),
		LegalActions:   []string{},
		HandHistory:    s.events(h),
		MatchHistory:   make([]handView, 0, len(s.hands)),
	}
	if !h.over {
		f.ToCall, f.LegalActions = h.toCall(), []string{fold, check, allIn}
		if f.ToCall > 0 {
			f.LegalActions[1] = call
		}
		if least, most, ok := h.raiseRange(); ok {
			f.MinRaise, f.MaxRaise, f.LegalActions = &least, &most, append(f.LegalActions, raise)
		}
	}
	for _, past := range s.hands {
		if past.over {
			f.MatchHistory = append(f.MatchHistory, s.summary(past, viewer))
		}
	}
	return f
}

func (s *state) summary(h *hand, viewer games.Seat) handView {
	v := handView{
		Hand:           h.number,
		Dealer:         s.players[h.dealer],
		Pot:            h.collected,
		Showdown:       h.phase == showdown,
		HoleCards:      s.holeCards(h, viewer),
		CommunityCards: names(h.community()),
		Chips:          games.ByPlayer(s.players, h.chips),
		Actions:        s.events(h),
	}
	if h.order != 0 {
		v.Winner = &s.players[(1-h.order)/2]
	}
	if v.Showdown {
		v.Hands = games.ByPlayer(s.players, [2]string{h.strength(0).String(), h.strength(1).String()})
	}
	return v
}

func (s *state) holeCards(h *hand, viewer games.Seat) map[games.PlayerID][]string {
	var cards [2][]string
	for seat := range games.Seat(2) {
		cards[seat] = []string{hiddenCard, hiddenCard}
		if viewer == seat || viewer == games.Revealed || h.phase == showdown {
			cards[seat] = names(h.hole[seat][:])
		}
	}
	return games.ByPlayer(s.players, cards)
}

func (s *state) events(h *hand) []eventView {
	views := make([]eventView, len(h.events))
	for i, e := range h.events {
		views[i] = eventView{s.players[e.seat], phaseNames[e.phase], e.verb, e.amount, e.allIn}
	}
	return views
}

func names(cards []Card) []string {
	out := make([]string, len(cards))
	for i, c := range cards {
		out[i] = c.String()
	}
	return out
}
