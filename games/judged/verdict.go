package judged

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"unicode/utf8"

	"github.com/agentarcade/arcade/games"
)

// Orders is how often a case is judged: once with each entry shown first.
const Orders = 2

// A Verdict is the judge's action. It has either Orders or Unusable.
type Verdict struct {
	// Orders[i] was given with entry i shown first.
	Orders []Opinion `json:"orders,omitempty"`
	// Unusable says why there are no scores, in the judge's own code's words.
	Unusable string `json:"unusable,omitempty"`
}

// An Opinion has a mark for each entry, in the order of [Case.Entries] however they were shown.
type Opinion [2]Mark

// A Mark is what the judge made of one entry.
type Mark struct {
	// Scores are in the order of the rubric.
	Scores []int `json:"scores"`
	// Comment is a model's text, which players may have steered.
	Comment string `json:"comment"`
}

// Total adds up the scores.
func (m Mark) Total() (sum int) {
	for _, score := range m.Scores {
		sum += score
	}
	return sum
}

// Check says why a mark does not fit the rubric.
func (m Mark) Check(rubric Rubric) error {
	if len(m.Scores) != len(rubric) {
		return fmt.Errorf("there are %d scores for %d criteria", len(m.Scores), len(rubric))
	}
	for i, c := range rubric {
		if m.Scores[i] < 0 || m.Scores[i] > c.Points {
			return fmt.Errorf("the score for %q must be from 0 to %d", c.Name, c.Points)
		}
	}
	if utf8.RuneCountInString(m.Comment) > MaxCommentRunes {
		return fmt.Errorf("a comment may be up to %d characters", MaxCommentRunes)
	}
	return nil
}

// Read decodes the action of games.Referee and checks it against the rubric. Its error is a *games.Refusal.
func Read(action json.RawMessage, rubric Rubric) (Verdict, error) {
	v, err := games.Decode[Verdict](action, `{"unusable": "the judge gave no scores"}`)
	if err != nil {
		return Verdict{}, err
	}
	if err := v.check(rubric); err != nil {
		return Verdict{}, games.Illegal("%v", err)
	}
	return v, nil
}

func (v Verdict) check(rubric Rubric) error {
	if v.Usable() && len(v.Orders) != Orders || !v.Usable() && len(v.Orders) > 0 {
		return errors.New(`a verdict has either two "orders" or "unusable"`)
	}
	for _, opinion := range v.Orders {
		for _, mark := range opinion {
			if err := mark.Check(rubric); err != nil {
				return err
			}
		}
	}
	return nil
}

// Usable reports whether the verdict has scores.
func (v Verdict) Usable() bool { return v.Unusable == "" }

// Totals returns each entry's points over both orders, so out of [Orders] times [Rubric.Points]. They are zero
// in an unusable verdict.
func (v Verdict) Totals() (totals [2]int) {
	for _, opinion := range v.Orders {
		for entry, mark := range opinion {
			totals[entry] += mark.Total()
		}
	}
	return totals
}

// Winner returns the entry with more points. ok is false on a tie and in an unusable verdict.
func (v Verdict) Winner() (entry int, ok bool) {
	totals := v.Totals()
	if totals[1] > totals[0] {
		entry = 1
	}
	return entry, totals[0] != totals[1]
}

// Dice answers the JSON of a [Case] with random scores, and now and then with none. It lets tests and
// benchmarks play a judged game, and is no judge.
func Dice(dossier json.RawMessage, rng *rand.Rand) (json.RawMessage, error) {
	var c Case
	if err := json.Unmarshal(dossier, &c); err != nil {
		return nil, err
	}
	if rng.IntN(8) == 0 {
		return json.Marshal(Verdict{Unusable: "the dice gave no scores"})
	}
	v := Verdict{Orders: make([]Opinion, Orders)}
	for order := range v.Orders {
		for entry := range v.Orders[order] {
			mark := Mark{Comment: "Rolled."}
			for _, criterion := range c.Rubric {
				mark.Scores = append(mark.Scores, rng.IntN(criterion.Points+1))
			}
			v.Orders[order][entry] = mark
		}
	}
	return json.Marshal(v)
}
