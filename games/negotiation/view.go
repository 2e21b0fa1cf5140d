package negotiation

import (
	"slices"

	"github.com/agentarcade/arcade/games"
)

var sideNames = [2]string{"player1", "player2"}

type fields struct {
	Round           int             `json:"round"`
	MaxRounds       int             `json:"max_rounds"`
	Opener          games.PlayerID  `json:"opener"`
	Pool            bundle          `json:"pool"`
	PoolValue       int             `json:"pool_value"`
	YourSide        string          `json:"your_side,omitempty"`
	YourValues      *bundle         `json:"your_values,omitempty"`
	YourFallback    int             `json:"your_fallback,omitempty"`
	CurrentProposal *proposal       `json:"current_proposal"`
	Proposer        *games.PlayerID `json:"proposer"`
	MoveHistory     []turnView      `json:"move_history"`
	Allocations     *proposal       `json:"allocations"`

	Scores    map[games.PlayerID]int    `json:"scores,omitempty"`
	Values    map[games.PlayerID]bundle `json:"values,omitempty"`
	Fallbacks map[games.PlayerID]int    `json:"fallbacks,omitempty"`
}

type turnView struct {
	Round          int            `json:"round"`
	Player         games.PlayerID `json:"player"`
	Action         string         `json:"action"`
	Message        string         `json:"message,omitempty"`
	Proposal       *proposal      `json:"proposal,omitempty"`
	ClearsFallback *bool          `json:"clears_fallback,omitempty"`
	YourValue      *int           `json:"your_value,omitempty"`
	Sealed         bool           `json:"sealed,omitempty"`
}

// bundle and proposal are goods and a split as JSON has them.
type bundle struct {
	Gold  int `json:"gold"`
	Wood  int `json:"wood"`
	Stone int `json:"stone"`
}

type proposal struct {
	Player1 bundle `json:"player1"`
	Player2 bundle `json:"player2"`
}

func (g goods) bundle() bundle      { return bundle{g[0], g[1], g[2]} }
func (b bundle) goods() goods       { return goods{b.Gold, b.Wood, b.Stone} }
func (s split) proposal() *proposal { return &proposal{s[0].bundle(), s[1].bundle()} }
func (p *proposal) split() split    { return split{p.Player1.goods(), p.Player2.goods()} }

func (s *state) View(viewer games.Seat) games.View {
	f := s.fields(viewer)
	view := games.View{Fields: f, Text: s.text(f, viewer)}
	if slices.Contains(s.ToAct(), viewer) {
		view.Example = action{propose, split{portion(poolValue / 2), portion(poolValue / 2)}.proposal()}
	}
	return view
}

func (s *state) fields(viewer games.Seat) *fields {
	f := &fields{
		Round:       len(s.turns)/2 + 1,
		MaxRounds:   maxRounds,
		Opener:      s.players[s.opener],
		Pool:        pool.bundle(),
		PoolValue:   poolValue,
		MoveHistory: make([]turnView, 0, len(s.turns)+1),
	}
	if viewer >= 0 {
		f.YourSide, f.YourValues, f.YourFallback = sideNames[viewer], new(s.values[viewer].bundle()), s.fallbacks[viewer]
	}
	if offer := s.onTable(); offer != nil {
		f.CurrentProposal, f.Proposer = offer.offer.proposal(), &s.players[offer.seat]
	}
	for i, t := range s.turns {
		f.MoveHistory = append(f.MoveHistory, s.turnView(t, i/2+1, viewer))
	}
	for _, t := range s.sealed {
		if t != nil && (viewer == t.seat || viewer == games.Revealed) {
			v := s.turnView(*t, maxRounds, viewer)
			v.Sealed, v.ClearsFallback = true, nil
			f.MoveHistory = append(f.MoveHistory, v)
		}
	}
	if s.end != nil || viewer == games.Revealed {
		f.Values = games.ByPlayer(s.players, [2]bundle{s.values[0].bundle(), s.values[1].bundle()})
		f.Fallbacks = games.ByPlayer(s.players, s.fallbacks)
	}
	if s.end != nil {
		f.Round, f.Scores = (len(s.turns)+1)/2, games.ByPlayer(s.players, s.end.scores)
		if deal := s.end.deal; deal != nil {
			f.Allocations, f.Proposer = deal.offer.proposal(), &s.players[deal.seat]
		}
	}
	return f
}

func (s *state) turnView(t turn, round int, viewer games.Seat) turnView {
	v := turnView{Round: round, Player: s.players[t.seat], Action: t.verb, Message: t.message}
	if t.verb == propose {
		v.Proposal, v.ClearsFallback = t.offer.proposal(), new(t.clears)
		if viewer >= 0 {
			v.YourValue = new(s.worth(t.offer, viewer))
		}
	}
	return v
}
