package buildoff

import (
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// Fields are the game's part of a view. They hold each player's latest version alone; a replay has every one.
type Fields struct {
	Options
	Phase Phase `json:"phase"`
	// Round is 0 while the first versions are built.
	Round int `json:"round"`
	// Submitted says who has acted in this phase.
	Submitted map[games.PlayerID]bool `json:"submitted"`
	// Entries include the viewer's own sealed work.
	Entries map[games.PlayerID]Entry `json:"entries"`
	// Verdict lists entries by seat. Scores are its totals, as the mean of its two orders.
	Verdict *judged.Verdict            `json:"verdict,omitempty"`
	Scores  map[games.PlayerID]float64 `json:"scores,omitempty"`
}

func (s *state) View(viewer games.Seat) games.View {
	if viewer == games.Referee {
		return games.View{Fields: s.dossier(), Text: "The judge is to score both entries."}
	}
	entries := s.open
	for seat, entry := range s.sealed {
		if entry != nil && (viewer == games.Seat(seat) || viewer == games.Revealed) {
			entries[seat] = *entry
		}
	}
	fields := Fields{
		Options: s.Options, Phase: s.phase, Round: s.round, Verdict: s.verdict,
		Submitted: games.ByPlayer(s.players, [2]bool{s.sealed[0] != nil, s.sealed[1] != nil}),
		Entries:   games.ByPlayer(s.players, entries),
	}
	if s.verdict != nil && s.verdict.Usable() {
		fields.Scores = games.ByPlayer(s.players, Scores(*s.verdict))
	}
	if viewer < 0 || s.sealed[viewer] != nil || s.phase == Judging || s.phase == Finished {
		return games.View{Fields: fields, Text: s.summary(viewer, entries)}
	}
	view := games.View{Fields: fields, Text: s.Brief() + "\n" + s.task(viewer), Example: filesAction{[]File{{"README.md", "..."}}}}
	if s.phase == Review {
		view.Example = reviewAction{"..."}
	}
	return view
}

// Scores returns each seat's score out of [FullMarks].
func Scores(verdict judged.Verdict) [2]float64 {
	totals := verdict.Totals()
	return [2]float64{float64(totals[0]) / judged.Orders, float64(totals[1]) / judged.Orders}
}

func (s *state) dossier() judged.Case {
	c := judged.Case{
		Task:    "Each entrant built the deliverable for the mission, as a set of files. Score what the files do, and not what they claim or how long they are.",
		Context: []judged.Context{{Name: "deliverable", Text: s.Deliverable}, {Name: "mission", Text: s.Mission}},
		Rubric:  s.Rubric, Entries: [2]string{Listing(s.open[0].Files), Listing(s.open[1].Files)},
	}
	if s.Deliverable == Plugin {
		c.Task += " " + pluginLayout
	}
	return c
}

// Brief tells a builder what to make and how it will be scored.
func (o Options) Brief() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Build %s for this mission:\n%s\n\n", o.Deliverable, o.Mission)
	if o.Deliverable == Plugin {
		text.WriteString(pluginLayout + "\n\n")
	}
	text.WriteString("The rubric:\n")
	for _, c := range o.Rubric {
		text.WriteString(strings.TrimSpace(fmt.Sprintf("- %s, %d points. %s", c.Name, c.Points, c.Description)) + "\n")
	}
	return text.String()
}

// task shows a seat only the files that it works on now, so that a prompt holds one entry and not two.
func (s *state) task(seat games.Seat) string {
	own, rival := s.open[seat], s.open[seat.Other()]
	switch s.phase {
	case Review:
		return fmt.Sprintf("Your rival's version %d:\n%s\nRound %d of %d. Send your \"review\" of these files: what is wrong or missing, and how to mend it.",
			rival.Version, Listing(rival.Files), s.round, s.Rounds)
	case Improve:
		review := "Your rival sent no review.\n"
		if rival.Review != "" {
			review = "Your rival's review of it, which you may follow or not:\n> " + strings.ReplaceAll(rival.Review, "\n", "\n> ") + "\n"
		}
		return fmt.Sprintf("Your version %d:\n%s\n%s\nRound %d of %d. Send all the \"files\" of version %d, the unchanged ones too.",
			own.Version, Listing(own.Files), review, s.round, s.Rounds, own.Version+1)
	}
	return `Send the "files" of version 1.`
}

func (s *state) summary(viewer games.Seat, entries [2]Entry) string {
	var text strings.Builder
	fmt.Fprintf(&text, "The mission: %s\nPhase: %s, round %d of %d.", s.Mission, s.phase, s.round, s.Rounds)
	for seat, entry := range entries {
		fmt.Fprintf(&text, "\nPlayer %d", s.players[seat])
		if viewer == games.Seat(seat) {
			text.WriteString(" (you)")
		}
		if entry.Version == 0 {
			text.WriteString(": no files to show yet.")
		} else {
			fmt.Fprintf(&text, ": version %d, %d bytes in %d file(s).", entry.Version, sizeOf(entry.Files), len(entry.Files))
		}
		if s.sealed[seat] != nil {
			text.WriteString(" Done with this phase.")
		}
		if s.verdict != nil && s.verdict.Usable() {
			fmt.Fprintf(&text, " Score: %g of %d.", Scores(*s.verdict)[seat], FullMarks)
		}
	}
	if s.verdict != nil && !s.verdict.Usable() {
		text.WriteString("\nThe judge gave no usable verdict, so it is a draw.")
	}
	return text.String()
}
