// Package llm asks language models for JSON, through any provider that speaks Chat Completions.
//
// An error always means that there was no answer. Whether an answer is any good is for the caller to say.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/agentarcade/arcade/internal/loop"
)

// The reasons for which a call gets no answer, besides the caller's own cancellation.
var (
	// ErrOutage means that the provider was away, busy or too slow, at every attempt.
	ErrOutage = errors.New("provider outage")
	// ErrRejected means that asking again will not help: a wrong key or model, no credit, too long a prompt.
	ErrRejected = errors.New("the provider rejected the request")
	// ErrBudget means that the call might cost more tokens than are left.
	ErrBudget = errors.New("the token budget is spent")
)

// Defaults.
const (
	DefaultTimeout = 2 * time.Minute
	// DefaultMaxTokens leaves room for thinking, which providers count as output.
	DefaultMaxTokens = 8192

	attempts   = 6
	maxBackoff = time.Minute
)

// A Model is one model of one provider. Set its fields before its first use; it is then safe for concurrent use.
type Model struct {
	// Name is provider:model.
	Name string
	// Timeout bounds each attempt. The default is [DefaultTimeout].
	Timeout time.Duration
	// Backoff is the first pause between attempts, and doubles. The default is a second.
	Backoff time.Duration
	// Budget, if it is set, pays for every attempt.
	Budget Budget

	provider provider
	id, key  string
	host     string
	service  openai.ChatCompletionService
	// plain is set once the server has refused response_format, as older models do.
	plain atomic.Bool
}

// Open returns the model named provider:model, whose key and URL it reads with getenv, usually [os.Getenv].
func Open(name string, getenv func(string) string) (*Model, error) {
	prefix, id, _ := strings.Cut(name, ":")
	prefix, id = strings.ToLower(strings.TrimSpace(prefix)), strings.TrimSpace(id)
	p, known := providers[prefix]
	if !known || id == "" {
		return nil, fmt.Errorf("%q is not a model; write PROVIDER:MODEL, where PROVIDER is one of %s", name, strings.Join(Providers(), ", "))
	}
	base, key, err := p.locate(prefix, getenv)
	if err != nil {
		return nil, err
	}
	options := []option.RequestOption{
		option.WithBaseURL(base.String()),
		// The SDK's own retries sleep through a cancellation, and would bypass the budget.
		option.WithMaxRetries(0),
		option.WithHTTPClient(httpClient),
	}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	for header, variable := range map[string]string{"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"} {
		if prefix == "openai" && getenv(variable) != "" {
			options = append(options, option.WithHeader(header, getenv(variable)))
		}
	}
	// Not openai.NewClient, which would send OPENAI_API_KEY to every provider.
	service := openai.NewChatCompletionService(options...)
	return &Model{Name: prefix + ":" + id, provider: p, id: id, key: key, host: base.Host, service: service}, nil
}

// httpClient follows no redirect, which could take a key elsewhere.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// A Request asks for one JSON object. Some providers enforce nothing, so its texts must ask for "JSON" too.
type Request struct {
	System string
	// Messages alternate between the user and the model, and begin and end with the user.
	Messages []string
	// Schema, if it is set, is enforced where the provider can. Each object in it must require all of its
	// properties and forbid others.
	Schema json.RawMessage
	// MaxTokens bounds the output. The default is [DefaultMaxTokens].
	MaxTokens int64
}

// A Reply is what a model said. Beside an error it still has Usage and Retries.
type Reply struct {
	Text string
	// Truncated says that the output limit cut the text short.
	Truncated bool
	Usage     Usage
	// Latency is that of the attempt that was answered.
	Latency time.Duration
	// Retries counts the attempts after the first.
	Retries int
}

// Usage counts tokens. Output includes thinking.
type Usage struct {
	Input, Output int64
}

// Total returns all the tokens.
func (u Usage) Total() int64 { return u.Input + u.Output }

// Chat asks the model, and tries again while the provider is away or busy. A deadline of ctx that passes
// meanwhile is an [ErrOutage].
func (m *Model) Chat(ctx context.Context, request Request) (Reply, error) {
	request.MaxTokens = cmp.Or(request.MaxTokens, DefaultMaxTokens)
	var usage Usage
	pause := cmp.Or(m.Backoff, time.Second)
	for try := 0; ; try++ {
		reply, err := m.paidAttempt(ctx, request)
		usage = Usage{usage.Input + reply.Usage.Input, usage.Output + reply.Usage.Output}
		reply.Usage, reply.Retries = usage, try
		if err == nil {
			return reply, nil
		}
		if f, ok := errors.AsType[*failure](err); ok && f.kind == ErrOutage && try+1 < attempts { //nolint:errorlint // kind is never wrapped
			wait := max(f.retryAfter, pause/2+rand.N(pause/2+1))
			if pause *= 2; wait <= maxBackoff && sleep(ctx, wait) {
				continue
			}
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			err = ctx.Err()
		}
		return reply, fmt.Errorf("%s: %w", m.Name, err)
	}
}

// sleep reports whether it waited the whole time. It does not start a wait that would outlast ctx.
func sleep(ctx context.Context, wait time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait {
		return false
	}
	return loop.Sleep(ctx, wait) == nil
}
