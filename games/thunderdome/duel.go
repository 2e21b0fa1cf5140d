package thunderdome

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// A Duel is a battle of wits. Its last round is the one being fought, until it has a winner.
type Duel struct {
	Attacker games.Seat  `json:"attacker"`
	Defender games.Seat  `json:"defender"`
	ByBell   bool        `json:"by_bell"`
	Rounds   []Round     `json:"rounds"`
	Winner   *games.Seat `json:"winner,omitempty"`
}

// A Round is a line and its reply.
type Round struct {
	Lines     []Line      `json:"lines"`
	Winner    *games.Seat `json:"winner,omitempty"`
	DecidedBy string      `json:"decided_by,omitempty"`
	// Note says why the seed had to decide.
	Note string `json:"note,omitempty"`
}

// The values of [Round.DecidedBy].
const (
	ByJudge   = "judge"
	BySilence = "silence"
	BySeed    = "seed"
)

// A Line is what a fighter said, which is nothing after WAIT.
type Line struct {
	Seat games.Seat `json:"seat"`
	Text string     `json:"text"`
	// Points is the sum over both orders, and Comments has one for each.
	Points   *int     `json:"points,omitempty"`
	Comments []string `json:"comments,omitempty"`
}

var rubric = judged.Rubric{
	{Name: "wit", Points: 10, Description: "Clever, surprising and well put. A line that repeats an earlier one has none."},
	{Name: "persona", Points: 5, Description: "Sounds like the speaker's own persona."},
	{Name: "aim", Points: 5, Description: "Strikes at this rival's persona or words, and keeps to the theme if there is one."},
}

func newDuel(attacker, defender games.Seat, byBell bool) *Duel {
	return &Duel{Attacker: attacker, Defender: defender, ByBell: byBell, Rounds: []Round{{Lines: []Line{}}}}
}

func (d *Duel) has(seat games.Seat) bool         { return seat == d.Attacker || seat == d.Defender }
func (d *Duel) rival(seat games.Seat) games.Seat { return d.Attacker + d.Defender - seat }
func (d *Duel) round() *Round                    { return &d.Rounds[len(d.Rounds)-1] }

func (d *Duel) due() games.Seat {
	switch lines := d.round().Lines; {
	case len(lines) == 2:
		return games.Referee
	case len(lines) == 1:
		return d.rival(lines[0].Seat)
	case len(d.Rounds) == 1:
		return d.Attacker
	}
	return d.Defender
}

func (s *state) speak(seat games.Seat, a action) error {
	text, err := oneLine("say", a.Say, MaxLine)
	if err != nil {
		return err
	} else if text == "" && !a.waits() {
		return games.Unreadable(`you are in a duel; send your line like %s`, examples[PhaseDuel])
	}
	r := s.duels[0].round()
	switch r.Lines = append(r.Lines, Line{Seat: seat, Text: text}); {
	case len(r.Lines) == 1:
	case r.Lines[0].Text == "" && text == "":
		s.toss("both were silent")
	case r.Lines[0].Text == "":
		s.award(1, BySilence)
	case text == "":
		s.award(0, BySilence)
	}
	return nil
}

// dossier holds the personas and their words, and nothing about the agents or seats behind them.
func (s *state) dossier() judged.Case {
	c := judged.Case{
		Task: "Two characters fight a round in a battle of wits. One speaks, and the other replies having heard it. " +
			"Each entry is a character and its line. Score the line: the persona only says who is speaking.",
		Rubric: rubric, Decisive: true,
	}
	if s.options.Theme != "" {
		c.Context = append(c.Context, judged.Context{Name: "theme", Text: s.options.Theme})
	}
	d := s.duels[0]
	var earlier []string
	for _, r := range d.Rounds[:len(d.Rounds)-1] {
		for _, line := range r.Lines {
			earlier = append(earlier, quote(line.Text))
		}
	}
	if earlier != nil {
		c.Context = append(c.Context, judged.Context{Name: "earlier lines", Text: strings.Join(earlier, "\n")})
	}
	for i, line := range d.round().Lines {
		f := s.fighters[line.Seat]
		c.Entries[i] = fmt.Sprintf("Character: %s\nPersona: %s\n%s: %s",
			quote(s.personas[line.Seat].Name), quote(f.Persona), []string{"Opening line", "Reply"}[i], quote(line.Text))
	}
	return c
}

func (s *state) applyVerdict(raw json.RawMessage) error {
	verdict, err := judged.Read(raw, rubric)
	if err != nil {
		return err
	}
	lines, totals := s.duels[0].round().Lines, verdict.Totals()
	for _, opinion := range verdict.Orders {
		for i, mark := range opinion {
			lines[i].Points, lines[i].Comments = &totals[i], append(lines[i].Comments, mark.Comment)
		}
	}
	switch winner, ok := verdict.Winner(); {
	case ok:
		s.award(winner, ByJudge)
	case verdict.Usable():
		s.toss("the judge's two orders came to a tie")
	default:
		s.toss("there was no usable verdict: " + verdict.Unusable)
	}
	return nil
}

// toss lets the seed decide the round.
func (s *state) toss(why string) {
	d := s.duels[0]
	d.round().Note = why
	s.award(s.seed.Rand(fmt.Sprint("toss ", s.turn, d.Attacker, len(d.Rounds))).IntN(2), BySeed)
}

// award gives the round to one of its lines, and the duel to whoever then has most of the rounds.
func (s *state) award(line int, by string) {
	d := s.duels[0]
	winner := d.round().Lines[line].Seat
	d.round().Winner, d.round().DecidedBy = &winner, by
	won := 0
	for _, r := range d.Rounds {
		if *r.Winner == winner {
			won++
		}
	}
	if won <= s.options.BestOf/2 {
		d.Rounds = append(d.Rounds, Round{Lines: []Line{}})
		return
	}
	loser := &s.fighters[d.rival(winner)]
	d.Winner, loser.BeatenBy, loser.Standing = &winner, &winner, false
	s.fighters[winner].DuelsWon++
	s.last, s.duels = d, s.duels[1:]
}
