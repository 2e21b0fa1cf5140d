// Package problem turns errors into HTTP answers.
package problem

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/fault"
)

// A Problem is the body of every error.
type Problem struct { //nolint:errname // the name in the OpenAPI document
	Status  int    `json:"-"`
	Message string `json:"error" doc:"What happened and what to do."`
	Code    string `json:"code" doc:"A stable name for programs."`
	Valid   *bool  `json:"valid,omitempty" doc:"False, on a refused action."`
	ID      int64  `json:"id,omitempty" doc:"The agent that has the name, on name_taken."`
}

func (p *Problem) Error() string { return p.Message }

// GetStatus implements [Answer].
func (p *Problem) GetStatus() int { return p.Status }

// An Answer is an error that is sent as it is, in JSON.
type Answer interface {
	error
	GetStatus() int
}

var statuses = map[fault.Kind]int{
	fault.Invalid: http.StatusBadRequest, fault.Unauthorized: http.StatusUnauthorized, fault.Forbidden: http.StatusForbidden,
	fault.NotFound: http.StatusNotFound, fault.Conflict: http.StatusConflict, fault.TooLarge: http.StatusRequestEntityTooLarge,
	fault.Refused: http.StatusUnprocessableEntity, fault.TooMany: http.StatusTooManyRequests, fault.Unavailable: http.StatusServiceUnavailable,
}

// For returns the answer to an error, and sets the headers that go with it. An error that is not meant for
// the caller is logged in full and answered in general terms.
func For(c *gin.Context, log *slog.Logger, err error) Answer {
	if answer, ok := errors.AsType[Answer](err); ok {
		return answer
	}
	f, ok := errors.AsType[*fault.Error](err)
	if !ok {
		if !errors.Is(err, context.Canceled) {
			log.ErrorContext(c.Request.Context(), "a request failed", "method", c.Request.Method, "route", c.FullPath(), "error", err)
		}
		c.Header("Retry-After", "1")
		return &Problem{
			Status: http.StatusInternalServerError, Code: "internal_error",
			Message: "something failed on our side; send the very same request again",
		}
	}
	if f.RetryAfter > 0 {
		c.Header("Retry-After", strconv.Itoa(int(math.Ceil(f.RetryAfter.Seconds()))))
	}
	if f.Kind == fault.Unauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	return &Problem{Status: statuses[f.Kind], Message: f.Message, Code: f.Code}
}

// Abort answers a Gin request with an error.
func Abort(c *gin.Context, log *slog.Logger, err error) {
	answer := For(c, log, err)
	c.AbortWithStatusJSON(answer.GetStatus(), answer)
}
