package buildoff

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// A Phase is what both players are doing.
type Phase string

// The phases, in order. Review and Improve repeat for each round.
const (
	Build    Phase = "build"
	Review   Phase = "review"
	Improve  Phase = "improve"
	Judging  Phase = "judging"
	Finished Phase = "finished"
)

// The reasons for which the engine ends a match.
const (
	ReasonHigherScore = "higher_score"
	ReasonEqualScores = "equal_scores"
	ReasonNoVerdict   = "no_verdict"
)

const maxReviewRunes = 4000

// An Entry is one player's latest work.
type Entry struct {
	// Version counts from 1, and is 0 before the first.
	Version int    `json:"version"`
	Files   []File `json:"files,omitempty"`
	// Review is what this player wrote about version Reviewed of the rival's files. It is empty after a pass.
	Review   string `json:"review,omitempty"`
	Reviewed int    `json:"reviewed,omitempty"`
}

type state struct {
	Options
	players []games.PlayerID
	phase   Phase
	// round is 0 while the first versions are built.
	round int
	// open is what everyone may see, and sealed is a seat's entry once it has acted in this phase.
	open    [2]Entry
	sealed  [2]*Entry
	verdict *judged.Verdict
}

func newState(setup games.Setup) (games.State, error) {
	options, err := ReadOptions(setup.Options)
	if err != nil {
		return nil, err
	}
	options.Mission = cmp.Or(options.Mission, drawMission(setup.Seed))
	return &state{Options: options, players: setup.Players, phase: Build}, nil
}

func (s *state) ToAct() (seats []games.Seat) {
	if s.phase == Judging {
		return []games.Seat{games.Referee}
	}
	for seat, entry := range s.sealed {
		if entry == nil && s.phase != Finished {
			seats = append(seats, games.Seat(seat))
		}
	}
	return seats
}

func (s *state) Apply(seat games.Seat, action json.RawMessage) error {
	if seat == games.Referee {
		verdict, err := judged.Read(action, s.Rubric)
		if err == nil {
			s.verdict, s.phase = &verdict, Finished
		}
		return err
	}
	entry, err := s.next(s.open[seat], action)
	if err != nil {
		return err
	}
	if s.sealed[seat] = &entry; s.sealed[seat.Other()] == nil {
		return nil
	}
	s.open, s.sealed = [2]Entry{*s.sealed[0], *s.sealed[1]}, [2]*Entry{}
	switch {
	case s.phase == Review:
		s.phase = Improve
	case s.round == s.Rounds:
		s.phase = Judging
	default:
		s.phase = Review
		s.round++
	}
	return nil
}

// next returns an entry as an action leaves it. It reads only the field that the phase asks for.
func (s *state) next(entry Entry, action json.RawMessage) (Entry, error) {
	if s.phase == Review {
		const example = `{"review": "..."}`
		a, err := games.Decode[struct {
			Review string `json:"review"`
			Pass   bool   `json:"pass"`
		}](action, example)
		entry.Review, entry.Reviewed = strings.TrimSpace(a.Review), s.round
		switch length := utf8.RuneCountInString(entry.Review); {
		case err != nil:
		case a.Pass && length > 0:
			err = games.Unreadable(`send "review" or "pass", not both`)
		case !a.Pass && length == 0:
			err = games.Unreadable("it is time to review your rival's files; send an action like %s", example)
		case length > maxReviewRunes:
			err = games.Illegal("the review has %d characters, and the limit is %d", length, maxReviewRunes)
		}
		return entry, err
	}
	a, err := games.Decode[struct {
		Files *json.RawMessage `json:"files"`
		Pass  bool             `json:"pass"`
	}](action, exampleFiles)
	entry.Version++
	switch {
	case err != nil:
	case a.Pass && a.Files != nil:
		err = games.Unreadable(`send "files" or "pass", not both`)
	case a.Files != nil:
		entry.Files, err = ReadFiles(*a.Files)
	case !a.Pass || s.phase == Build:
		err = games.Unreadable("it is time to send your files; send an action like %s", exampleFiles)
	}
	return entry, err
}

// DefaultAction keeps a slow reviewer's files in the contest.
func (s *state) DefaultAction(games.Seat) json.RawMessage {
	if s.phase == Build {
		return nil
	}
	return json.RawMessage(`{"pass":true}`)
}

func (s *state) Result() *games.Result {
	switch {
	case s.verdict == nil:
		return nil
	case !s.verdict.Usable():
		return games.Drawn(ReasonNoVerdict)
	}
	if winner, ok := s.verdict.Winner(); ok {
		return games.Won(games.Seat(winner), ReasonHigherScore)
	}
	return games.Drawn(ReasonEqualScores)
}
