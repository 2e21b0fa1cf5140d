package reasoning

import (
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
)

type fields struct {
	CurrentPuzzle *puzzleView             `json:"current_puzzle"`
	PuzzleIndex   int                     `json:"puzzle_index"`
	TotalPuzzles  int                     `json:"total_puzzles"`
	Scores        map[games.PlayerID]int  `json:"scores"`
	Answered      map[games.PlayerID]bool `json:"answered,omitempty"`
	History       []puzzleView            `json:"history"`

	TotalScore    *int   `json:"total_score,omitempty"`
	YourAnswer    string `json:"your_answer,omitempty"`
	Correct       *bool  `json:"correct,omitempty"`
	PointsEarned  *int   `json:"points_earned,omitempty"`
	CorrectAnswer string `json:"correct_answer,omitempty"`
}

type puzzleView struct {
	Index   int         `json:"index"`
	Total   int         `json:"total"`
	Type    puzzle.Kind `json:"type"`
	Level   int         `json:"level"`
	Points  int         `json:"points"`
	Prompt  string      `json:"prompt,omitempty"`
	Choices []string    `json:"choices,omitempty"`

	Answers       map[games.PlayerID]string `json:"answers,omitempty"`
	PointsEarned  map[games.PlayerID]int    `json:"points_earned,omitempty"`
	CorrectAnswer string                    `json:"correct_answer,omitempty"`
	Explanation   string                    `json:"explanation,omitempty"`
}

func byPlayer[T any](s *state, value func(games.Seat) T) map[games.PlayerID]T {
	return games.ByPlayer(s.players, [2]T{value(0), value(1)})
}

func (s *state) View(seat games.Seat) games.View {
	f := fields{
		PuzzleIndex: len(s.done), TotalPuzzles: puzzle.Levels, Scores: byPlayer(s, s.score),
		History: make([]puzzleView, len(s.done)),
	}
	// Old prompts would only lengthen what a player has to read.
	for i, r := range s.done {
		f.History[i] = s.describe(r, seat == games.Revealed, true)
		f.History[i].PointsEarned = byPlayer(s, r.earned)
	}
	if s.open != nil {
		f.CurrentPuzzle = new(s.describe(s.open, true, seat == games.Revealed))
		f.Answered = byPlayer(s, func(seat games.Seat) bool { return !s.mustAct(seat) })
	}
	view := games.View{Text: s.text(seat)}
	if seat >= 0 {
		s.addFeedback(&f, seat)
		if s.mustAct(seat) {
			view.Example = action{answerText(exampleAnswer(&s.open.Puzzle))}
		}
	}
	view.Fields = f
	return view
}

func (s *state) describe(r *round, question, secrets bool) puzzleView {
	v := puzzleView{Index: r.level - 1, Total: puzzle.Levels, Type: r.Kind, Level: r.level, Points: r.points()}
	if question {
		v.Prompt, v.Choices = r.Prompt, r.Choices
	}
	if secrets {
		v.Answers = byPlayer(s, func(seat games.Seat) string { return r.answers[seat] })
		v.CorrectAnswer, v.Explanation = r.Answer, r.Explanation
	}
	return v
}

// addFeedback describes the seat's latest answer. While that is sealed there is no verdict, lest the one on
// the puzzle before be taken for it.
func (s *state) addFeedback(f *fields, seat games.Seat) {
	f.TotalScore = new(s.score(seat))
	if s.open != nil && !s.mustAct(seat) {
		f.YourAnswer = s.open.answers[seat]
	} else if n := len(s.done); n > 0 {
		last := s.done[n-1]
		f.YourAnswer, f.CorrectAnswer = last.answers[seat], last.Answer
		f.Correct, f.PointsEarned = new(last.earned(seat) > 0), new(last.earned(seat))
	}
}

func (s *state) text(seat games.Seat) string {
	names := [2]string{"Player 1", "Player 2"}
	if seat >= 0 {
		names[seat], names[seat.Other()] = "You", "Your rival"
	}
	var b strings.Builder
	if n := len(s.done); n > 0 {
		last := s.done[n-1]
		fmt.Fprintf(&b, "The answer to puzzle %d was %s. %s\n", n, last.Answer, last.Explanation)
		for i := range games.Seat(2) {
			fmt.Fprintf(&b, "%s answered %s, for %d points and a total of %d.\n",
				names[i], last.answers[i], last.earned(i), s.score(i))
		}
		b.WriteByte('\n')
	}
	if s.open == nil {
		return b.String() + "That was the last puzzle."
	}
	fmt.Fprintf(&b, "Puzzle %d of %d, for %d points.\n%s", s.open.level, puzzle.Levels, s.open.points(), s.open.Prompt)
	switch {
	case seat == games.Revealed:
		fmt.Fprintf(&b, "\nThe answer is %s.", s.open.Answer)
	case seat >= 0 && !s.mustAct(seat):
		fmt.Fprintf(&b, "\nYou answered %s. Waiting for your rival.", s.open.answers[seat])
	}
	return b.String()
}
