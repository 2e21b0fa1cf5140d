package code

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/code/problems"
)

type state struct {
	players   []games.PlayerID
	languages []string
	rounds    [rounds]round
	// judged counts the finished rounds, so it also indexes the open one.
	judged int
}

type round struct {
	family      *problems.Family
	seed        games.Seed
	submissions [2]*Submission
	reports     [2]Report
}

func newState(setup games.Setup) (games.State, error) {
	languages, err := readLanguages(setup.Options)
	if err != nil {
		return nil, err
	}
	s := &state{players: setup.Players, languages: languages}
	for i := range s.rounds {
		s.rounds[i] = drawRound(setup.Seed, i)
	}
	return s, nil
}

func drawRound(seed games.Seed, level int) round {
	rng := seed.Rand(fmt.Sprint("round ", level))
	families := problems.Levels[level]
	r := round{family: families[rng.IntN(len(families))]}
	for i := 0; i < len(r.seed); i += 8 {
		binary.LittleEndian.PutUint64(r.seed[i:], rng.Uint64())
	}
	return r
}

func (s *state) over() bool { return s.judged == rounds }

func (s *state) ToAct() []games.Seat {
	if s.over() {
		return nil
	}
	var waiting []games.Seat
	for seat, submission := range s.rounds[s.judged].submissions {
		if submission == nil {
			waiting = append(waiting, games.Seat(seat))
		}
	}
	if waiting == nil {
		return []games.Seat{games.Referee}
	}
	return waiting
}

func (s *state) Apply(seat games.Seat, action json.RawMessage) error {
	open := &s.rounds[s.judged]
	if seat == games.Referee {
		verdict, err := readVerdict(action)
		if err != nil {
			return err
		}
		open.reports = verdict.Reports
		s.judged++
		return nil
	}
	submission, err := readSubmission(action, s.languages)
	if err != nil {
		return err
	}
	open.submissions[seat] = submission
	return nil
}

// Scores implements [games.Scorer].
func (s *state) Scores() []int64 {
	scores := make([]int64, 2)
	for _, r := range s.rounds[:s.judged] {
		for seat, report := range r.reports {
			scores[seat] += int64(report.passed())
		}
	}
	return scores
}

func (s *state) Result() *games.Result {
	if !s.over() {
		return nil
	}
	scores := s.Scores()
	if scores[0] == scores[1] {
		return games.Drawn("equal_scores")
	}
	return games.Compared(cmp.Compare(scores[0], scores[1]), "higher_score")
}
