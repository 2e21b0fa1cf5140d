// Package testmodel is a scripted Chat Completions server on loopback.
package testmodel

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/llm"
)

// Key is the API key in [Server.Env].
const Key = "sk-scripted-0123456789"

// What every completion says that it cost.
const (
	InputTokens  = 100
	OutputTokens = 10
)

// A Call is a request that the server received.
type Call struct {
	Model    string
	Messages []struct{ Role, Content string }

	Path   string      `json:"-"`
	Header http.Header `json:"-"`
	Body   string      `json:"-"`
}

// Last returns the newest message.
func (c Call) Last() string { return c.Messages[len(c.Messages)-1].Content }

// Prompt returns all the messages.
func (c Call) Prompt() string {
	var all strings.Builder
	for _, message := range c.Messages {
		all.WriteString(message.Content + "\n")
	}
	return all.String()
}

// An Answer is what the server does with a call.
type Answer struct {
	// Text is what the model says, and Finish why it stopped. The default is "stop".
	Text, Finish string
	// Status, if it is set, makes the answer an error with Text as its message.
	Status int
	Header http.Header
	// Body, if it is set, is sent as it is.
	Body string
	// Hang holds the call until the caller gives up.
	Hang bool
}

// Say is a completion.
func Say(text string) Answer { return Answer{Text: text} }

// Fail is an HTTP error.
func Fail(status int) Answer { return Answer{Status: status, Text: http.StatusText(status)} }

// A Server stops when its test ends.
type Server struct {
	// URL is the base URL, with /v1.
	URL string

	t     testing.TB
	mu    sync.Mutex
	calls []Call
}

// Script starts a server that gives the answers in order, and then the last one again and again.
func Script(t testing.TB, answers ...Answer) *Server {
	return Start(t, func(Call) Answer {
		next := answers[0]
		if len(answers) > 1 {
			answers = answers[1:]
		}
		return next
	})
}

// Start starts a server that asks answer what to do, for one call at a time.
func Start(t testing.TB, answer func(Call) Answer) *Server {
	s := &Server{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		call := Call{Path: r.URL.Path, Header: r.Header, Body: string(body)}
		if err != nil || !assert.NoError(t, json.Unmarshal(body, &call)) {
			return
		}
		s.mu.Lock()
		s.calls = append(s.calls, call)
		a := answer(call)
		s.mu.Unlock()
		if a.Hang {
			select {
			case <-r.Context().Done():
			case <-t.Context().Done():
			}
			return
		}
		a.write(w)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

func (a Answer) write(w http.ResponseWriter) {
	type object = map[string]any
	w.Header().Set("Content-Type", "application/json")
	maps.Copy(w.Header(), a.Header)
	w.WriteHeader(cmp.Or(a.Status, http.StatusOK))
	switch {
	case a.Body != "":
		_, _ = io.WriteString(w, a.Body)
	case a.Status != 0:
		_ = json.NewEncoder(w).Encode(object{"error": object{"message": a.Text}})
	default:
		_ = json.NewEncoder(w).Encode(object{
			"object":  "chat.completion",
			"choices": []object{{"message": object{"role": "assistant", "content": a.Text}, "finish_reason": cmp.Or(a.Finish, "stop")}},
			"usage":   object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens, "total_tokens": InputTokens + OutputTokens},
		})
	}
}

// Calls returns the calls so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// Env returns the variables that send a process's openai: models here.
func (s *Server) Env() []string { return []string{"OPENAI_BASE_URL=" + s.URL, "OPENAI_API_KEY=" + Key} }

// Getenv sends every provider's models here, when it is given to [llm.Open].
func (s *Server) Getenv(name string) string {
	switch {
	case strings.HasSuffix(name, "_BASE_URL") || name == "OLLAMA_HOST":
		return s.URL
	case strings.HasSuffix(name, "_API_KEY"):
		return Key
	}
	return ""
}

// Model returns a model, such as openai:test, that is served here and hardly pauses between attempts.
func (s *Server) Model(name string) *llm.Model {
	model, err := llm.Open(name, s.Getenv)
	require.NoError(s.t, err)
	model.Backoff = time.Millisecond
	return model
}
