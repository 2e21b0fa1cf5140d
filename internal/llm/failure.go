package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"
)

// A failure is an attempt that got no answer from the model.
type failure struct {
	// kind is ErrOutage or ErrRejected.
	kind       error
	message    string
	retryAfter time.Duration
	// unknownCost says that the provider may have done, and billed, all of the work.
	unknownCost bool
}

func (f *failure) Error() string { return f.kind.Error() + ": " + f.message }
func (f *failure) Unwrap() error { return f.kind }

// explain reads an answer that holds no completion.
func (m *Model) explain(a answer) *failure {
	// Gemini puts its error in a list, and Ollama's may be a bare string.
	body := gjson.ParseBytes(a.body)
	problem := body.Get("error")
	if body.IsArray() {
		problem = body.Get("0.error")
	}
	message := cmp.Or(problem.Get("message").Str, problem.Str, "no completion")
	status := a.status
	if code := problem.Get("code").Int(); status == http.StatusOK && code >= 400 { // OpenRouter, once the model has started
		status = int(code)
	}
	f := &failure{kind: ErrRejected, message: fmt.Sprintf("%s answered %d: %s", m.host, status, m.scrub(message))}
	switch {
	case problem.Get("code").Str == "insufficient_quota": // OpenAI's 429 for an account without credit
	case status == http.StatusUnauthorized:
		// The message may quote a part of the key.
		f.message = fmt.Sprintf("%s answered 401; check %s", m.host, m.provider.keyVars[0])
	case (status == http.StatusBadRequest || status == http.StatusUnprocessableEntity) && strings.Contains(message, "response_format"):
		m.plain.Store(true)
		f.kind = ErrOutage
	case status == http.StatusOK, status == http.StatusRequestTimeout, status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		// A proxy that gave up waiting says nothing of what the model behind it did. 524 is Cloudflare's.
		f.kind, f.unknownCost = ErrOutage, slices.Contains([]int{http.StatusOK, http.StatusGatewayTimeout, 524}, a.status)
		if seconds, err := strconv.ParseFloat(a.header.Get("Retry-After"), 64); err == nil {
			f.retryAfter = time.Duration(min(seconds, 3600) * float64(time.Second))
		}
	}
	return f
}

// transportError leaves out the URL, which may hold a proxy's password.
func transportError(err error) string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Sprint(err)
}

// scrub makes a provider's text fit for a log or a terminal.
func (m *Model) scrub(text string) string {
	if m.key != "" {
		text = strings.ReplaceAll(text, m.key, "[key]")
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
}
