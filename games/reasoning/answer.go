package reasoning

import (
	"encoding/json"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/reasoning/puzzle"
)

const (
	pass = "pass"
	// maxAnswerBytes is several times the longest answer.
	maxAnswerBytes = 300
)

type action struct {
	Answer answerText `json:"answer"`
}

// An answerText is sent as a string, a number, or a list of them.
type answerText string

func (a *answerText) UnmarshalJSON(data []byte) error {
	words := make([]games.Word, 1)
	var target any = &words[0]
	if data[0] == '[' {
		target = &words
	}
	err := json.Unmarshal(data, target)
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	*a = answerText(strings.Join(texts, puzzle.Separator))
	return err
}

// exampleAnswer has the right form, and is no likelier to be right than any other.
func exampleAnswer(p *puzzle.Puzzle) string {
	switch p.Kind {
	case puzzle.Syllogism:
		return p.Choices[0]
	case puzzle.Sequence:
		return "0"
	}
	return strings.Join(p.Choices, puzzle.Separator)
}

// readAnswer returns an action's answer as the puzzle would spell it. It looks only at what is public.
func readAnswer(raw json.RawMessage, p *puzzle.Puzzle) (string, error) {
	example := `{"answer": "` + exampleAnswer(p) + `"}`
	a, err := games.Decode[action](raw, example)
	text := string(a.Answer)
	switch {
	case err != nil:
		return "", err
	case text == "":
		return "", games.Unreadable(`the action has no "answer"; send one like %s`, example)
	case len(text) > maxAnswerBytes:
		return "", games.Unreadable("the answer is over %d bytes long; send it alone, as in %s", maxAnswerBytes, example)
	case strings.EqualFold(text, pass):
		return pass, nil
	case p.Kind == puzzle.Syllogism:
		return readLetter(text, p)
	case p.Kind == puzzle.Sequence:
		return readNumber(text)
	}
	return readOrder(text, p.Choices)
}

// words returns the runs of letters and digits in text, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// readLetter takes an option's letter, its statement, or both.
func readLetter(text string, p *puzzle.Puzzle) (string, error) {
	given := words(text)
	if len(given) > 1 && given[0] == "option" {
		given = given[1:]
	}
	for _, letter := range p.Choices {
		_, rest, _ := strings.Cut(p.Prompt, "\n"+letter+") ")
		statement, _, _ := strings.Cut(rest, "\n")
		option := words(letter + " " + statement)
		if slices.Equal(given, option[:1]) || slices.Equal(given, option[1:]) || slices.Equal(given, option) {
			return letter, nil
		}
	}
	letters := strings.Join(p.Choices, ", ")
	if len(given) == 1 && len(given[0]) == 1 && unicode.IsLetter(rune(given[0][0])) {
		return "", games.Illegal("there is no option %.40q; send one of %s", text, letters)
	}
	return "", games.Unreadable("%.40q is not one option; send only its letter, one of %s", text, letters)
}

// numberPattern allows commas only between thousands, and no exponent that would be slow to expand.
var numberPattern = regexp.MustCompile(`^[+-]?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?([eE][+-]?\d{1,2})?$`)

func readNumber(text string) (string, error) {
	plain := strings.Replace(text, "−", "-", 1)
	if !numberPattern.MatchString(plain) {
		return "", games.Unreadable("%.40q is not a number; send only the next term, in digits, such as 32 or -7", text)
	}
	n, ok := new(big.Rat).SetString(strings.ReplaceAll(plain, ",", ""))
	if !ok || !n.IsInt() {
		return "", games.Illegal("%.40q is not a whole number; send one such as 32 or -7", text)
	}
	return n.Num().String(), nil
}

// readOrder takes the choices with any punctuation between them, each with or without its house's number.
func readOrder(text string, choices []string) (string, error) {
	var order []string
	all := strings.Join(choices, puzzle.Separator)
	for _, word := range words(text) {
		switch {
		case slices.Contains(choices, word):
			order = append(order, word)
		case word != "and" && word != "house" && word != string(rune('1'+len(order))):
			return "", games.Unreadable("%.40q does not belong here; send only these, in the order of their houses: %s", word, all)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(order)), choices) {
		return "", games.Illegal("name each of these exactly once, in the order of their houses: %s", all)
	}
	return strings.Join(order, puzzle.Separator), nil
}
