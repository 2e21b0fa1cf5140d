package games

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Codes that every game uses. A game may add its own for refusals that an agent would handle differently.
const (
	// CodeUnreadable means that the action could not be understood.
	CodeUnreadable = "unreadable_action"
	// CodeIllegal means that the action was understood and the rules forbid it.
	CodeIllegal = "illegal_action"
)

// A Refusal says why an action was not applied, and what would be accepted.
type Refusal struct { //nolint:errname // the name that the rules and the API use
	Code    string
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Unreadable returns a refusal with [CodeUnreadable].
func Unreadable(format string, args ...any) error {
	return &Refusal{Code: CodeUnreadable, Message: fmt.Sprintf(format, args...)}
}

// Illegal returns a refusal with [CodeIllegal].
func Illegal(format string, args ...any) error {
	return &Refusal{Code: CodeIllegal, Message: fmt.Sprintf(format, args...)}
}

// Decode reads an action into a struct. Its error is a refusal that shows example, a valid action.
func Decode[T any](action json.RawMessage, example string) (T, error) {
	var v T
	err := json.Unmarshal(action, &v)
	if err == nil {
		return v, nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return v, Unreadable("%q cannot be a JSON %s; send an action like %s", wrong.Field, wrong.Value, example)
	}
	return v, Unreadable("the action cannot be read; send a JSON object like %s", example)
}

// A Word is a field that agents send as a string or as a number. Space around it is dropped.
type Word string

// UnmarshalJSON implements [json.Unmarshaler].
func (w *Word) UnmarshalJSON(data []byte) error {
	if c := data[0]; c == '-' || c >= '0' && c <= '9' {
		*w = Word(data)
		return nil
	}
	var s string
	err := json.Unmarshal(data, &s)
	*w = Word(strings.TrimSpace(s))
	return err
}

// Int reads a whole number, which may be written as 12.0.
func (w Word) Int() (int, bool) {
	digits, fraction, _ := strings.Cut(string(w), ".")
	n, err := strconv.Atoi(digits)
	return n, err == nil && strings.Trim(fraction, "0") == ""
}

// Move is the action that plays one entry of [View.LegalMoves].
type Move struct {
	Move Word `json:"move"`
}

// DecodeMove reads an action of the form {"move": ...}.
func DecodeMove(action json.RawMessage, example string) (string, error) {
	m, err := Decode[Move](action, example)
	if err == nil && m.Move == "" {
		err = Unreadable(`the action has no "move"; send one like %s`, example)
	}
	return string(m.Move), err
}
