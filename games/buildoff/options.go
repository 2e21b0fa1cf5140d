package buildoff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// Limits on the options.
const (
	MaxRounds           = 5
	MaxMissionBytes     = 8000
	maxDeliverableRunes = 200
	// FullMarks is what a rubric's points add up to.
	FullMarks = 100
)

const exampleRubric = `[{"name": "correctness", "points": 60, "description": "..."}, {"name": "clarity", "points": 40}]`

// Options are what both players have asked for.
type Options struct {
	// Mission is drawn from the seed if it is empty.
	Mission string `json:"mission,omitempty"`
	// Deliverable is the kind of thing to build.
	Deliverable string `json:"deliverable"`
	// Rounds counts the times that both review and improve.
	Rounds int           `json:"rounds"`
	Rubric judged.Rubric `json:"rubric"`
}

func table(raw json.RawMessage) (games.Table, error) {
	options, err := ReadOptions(raw)
	if err != nil {
		return games.Table{}, err
	}
	canonical, err := json.Marshal(options)
	return games.Table{Seats: 2, Options: canonical}, err
}

// ReadOptions reads the "options" of a join, which may be nil, and fills in the defaults.
func ReadOptions(raw json.RawMessage) (Options, error) {
	var asked struct {
		Mission, Deliverable string
		Rounds               games.Word
		Rubric               *json.RawMessage
	}
	if len(raw) > 0 {
		if err := decodeStrictly(raw, &asked); err != nil {
			return Options{}, games.Unreadable(`"options" may hold "mission", "deliverable", "rounds" and "rubric", as in {"mission": "Review pull requests", "rounds": 2}: %v`, err)
		}
	}
	rounds, whole := cmp.Or(asked.Rounds, "1").Int()
	o := Options{
		Mission:     strings.TrimSpace(strings.ReplaceAll(asked.Mission, "\r\n", "\n")),
		Deliverable: cmp.Or(oneLine(asked.Deliverable), Plugin), Rounds: rounds, Rubric: pluginRubric,
	}
	switch {
	case !whole || rounds < 1 || rounds > MaxRounds:
		return Options{}, games.Illegal("rounds must be from 1 to %d", MaxRounds)
	case len(o.Mission) > MaxMissionBytes:
		return Options{}, games.Illegal("the mission has %d bytes, and the limit is %d", len(o.Mission), MaxMissionBytes)
	case utf8.RuneCountInString(o.Deliverable) > maxDeliverableRunes:
		return Options{}, games.Illegal("the deliverable may be up to %d characters; put the details in the mission", maxDeliverableRunes)
	case strings.ContainsFunc(o.Mission+o.Deliverable, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }):
		return Options{}, games.Illegal("the mission and the deliverable cannot hold control characters")
	case o.Deliverable != Plugin && (asked.Rubric == nil || o.Mission == ""):
		return Options{}, games.Illegal("the default mission and rubric are for %s; another deliverable needs its own", Plugin)
	case asked.Rubric == nil:
		return o, nil
	}
	var err error
	o.Rubric, err = ReadRubric(*asked.Rubric)
	return o, err
}

// ReadRubric reads a list of criteria whose points add up to [FullMarks].
func ReadRubric(raw json.RawMessage) (judged.Rubric, error) {
	var list []struct {
		Name, Description string
		Points            games.Word
	}
	if err := decodeStrictly(raw, &list); err != nil {
		return nil, games.Unreadable("%v; a rubric is JSON like %s", err, exampleRubric)
	}
	var rubric judged.Rubric
	for _, c := range list {
		points, whole := c.Points.Int()
		if !whole {
			return nil, games.Unreadable(`the criterion %.50q needs a whole number of "points"`, c.Name)
		}
		rubric = append(rubric, judged.Criterion{Name: oneLine(c.Name), Points: points, Description: oneLine(c.Description)})
	}
	if err := rubric.Check(); err != nil {
		return nil, games.Illegal("%v", err)
	}
	if rubric.Points() != FullMarks {
		return nil, games.Illegal("the rubric's points add up to %d, and must add up to %d", rubric.Points(), FullMarks)
	}
	return rubric, nil
}

// decodeStrictly refuses unknown fields, since a misspelt one would silently leave its default.
func decodeStrictly(raw []byte, into any) error {
	err := json.Unmarshal(raw, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(raw[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", cmp.Or(strings.ToLower(wrong.Field), "this"), wrong.Value)
	} else if err != nil {
		return fmt.Errorf("%.80s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
