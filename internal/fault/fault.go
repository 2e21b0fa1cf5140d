// Package fault is the error that a caller may see. Any other error is ours: it is logged in full and answered
// with a general message.
package fault

import (
	"errors"
	"fmt"
	"time"
)

// A Kind says whose fault it is and whether to try again. Each interface maps it to its own status.
type Kind int

// The kinds of fault.
const (
	Invalid Kind = iota + 1
	Unauthorized
	Forbidden
	NotFound
	Conflict
	TooLarge
	// Refused is an action that the rules of the game do not allow.
	Refused
	TooMany
	Unavailable
)

// An Error says what happened and what to do.
type Error struct {
	Kind Kind
	// Code is a stable name for programs.
	Code    string
	Message string
	// RetryAfter is set when waiting will help.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// New returns a fault of this kind.
func (k Kind) New(code, format string, args ...any) *Error {
	return &Error{Kind: k, Code: code, Message: fmt.Sprintf(format, args...)}
}

// After returns a copy of the fault that asks the caller to try again after d.
func (e *Error) After(d time.Duration) *Error {
	later := *e
	later.RetryAfter = d
	return &later
}

// Code returns the code of the fault in err's chain, or "".
func Code(err error) string {
	if f, ok := errors.AsType[*Error](err); ok {
		return f.Code
	}
	return ""
}
