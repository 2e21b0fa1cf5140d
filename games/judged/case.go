// Package judged is what passes between an engine and a model judge.
//
// An engine names [Referee] in its Game, gives a [Case] as the Fields of its games.Referee view, and reads the
// action of that seat with [Read]. The judge only scores each criterion: [Verdict.Totals] does the adding.
package judged

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Referee is the Game.Referee of a judged game.
const Referee = "judge"

// Limits. The judge reads no further than these, so an engine should refuse what would not fit.
const (
	MaxEntryBytes = 64 << 10
	// MaxContextBytes bounds each [Context].
	MaxContextBytes = 8 << 10

	MaxCriteria         = 12
	MaxPoints           = 100
	MaxDescriptionRunes = 300
	// MaxCommentRunes is where a judge's comment is cut.
	MaxCommentRunes = 600
)

// A Case is two entries to compare. It names no player.
type Case struct {
	// Task says what the entrants had to do. It is the only part that the judge takes as an instruction, so it must
	// hold nothing that a player wrote.
	Task    string    `json:"task"`
	Context []Context `json:"context,omitempty"`
	Rubric  Rubric    `json:"rubric"`
	Entries [2]string `json:"entries"`
	// Decisive makes the judge pick a winner in each order. The two orders may still cancel out.
	Decisive bool `json:"decisive,omitempty"`
}

// A Context is players' text that both entries answer to.
type Context struct {
	// Name is the engine's word for it, such as "theme" or "mission".
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Criterion is scored in whole points, from 0 to Points.
type Criterion struct {
	Name        string `json:"name"`
	Points      int    `json:"points"`
	Description string `json:"description,omitempty"`
}

// A Rubric may come from players, once [Rubric.Check] has passed it.
type Rubric []Criterion

var criterionName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _&/,.'()+-]{0,39}$`)

// Check says, in words for whoever wrote the rubric, why it cannot be used.
func (r Rubric) Check() error {
	if len(r) == 0 || len(r) > MaxCriteria {
		return fmt.Errorf("a rubric has 1 to %d criteria", MaxCriteria)
	}
	seen := map[string]bool{}
	for _, c := range r {
		name := strings.ToLower(c.Name)
		switch {
		case c.Name == "":
			return errors.New("every criterion needs a name")
		case !criterionName.MatchString(c.Name):
			return fmt.Errorf("the criterion %.50q must be named in plain words, of up to 40 characters", c.Name)
		case seen[name]:
			return fmt.Errorf("the criterion %q is there twice", c.Name)
		case c.Points < 1 || c.Points > MaxPoints:
			return fmt.Errorf("the criterion %q must be worth 1 to %d points", c.Name, MaxPoints)
		case utf8.RuneCountInString(c.Description) > MaxDescriptionRunes:
			return fmt.Errorf("the description of %q may be up to %d characters", c.Name, MaxDescriptionRunes)
		}
		seen[name] = true
	}
	return nil
}

// Points returns the most that an entry can score in one order.
func (r Rubric) Points() (sum int) {
	for _, c := range r {
		sum += c.Points
	}
	return sum
}
