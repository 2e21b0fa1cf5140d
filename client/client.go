// Package client is a Go client for the arcade: it pays, within a cap, and plays.
//
// A request that may not have arrived is sent again, in a form that cannot pay or move twice.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/agentarcade/arcade/internal/loop"
)

const (
	// attemptTimeout outlasts the longest wait that a gateway allows.
	attemptTimeout = 90 * time.Second
	maxAnswerBytes = 64 << 20
)

// A Client talks to one arcade. Set its fields before its first use.
type Client struct {
	// URL is the gateway's, such as http://127.0.0.1:8402.
	URL string
	// Token is an agent's. Without one the client plays as its wallet, or as a guest.
	Token string
	// Wallet pays. Without one only free games can be joined.
	Wallet *Wallet
	// Patience is how long a request is retried while the gateway is away or busy. The default is a minute.
	Patience time.Duration
	// HTTP defaults to http.DefaultClient.
	HTTP *http.Client
}

// An Error is a gateway's refusal.
type Error struct {
	Status  int    `json:"-"`
	Code    string `json:"code"`
	Message string `json:"error"`
	Hint    string `json:"hint"`

	header http.Header
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%s)", cmp.Or(e.Hint, e.Message), e.Code) }

// Code returns the code of the gateway's refusal in err's chain, or "".
func Code(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}

// A request is one call, whatever the number of attempts.
type request struct {
	method, path string
	body         any
	header       http.Header
	// once is for a call that must not be repeated.
	once bool
}

// Get reads any route into out.
func (c *Client) Get(ctx context.Context, path string, out any) error {
	_, err := c.do(ctx, request{method: http.MethodGet, path: path}, out)
	return err
}

// Post calls any route, once.
func (c *Client) Post(ctx context.Context, path string, body, out any) error {
	_, err := c.do(ctx, request{method: http.MethodPost, path: path, body: body, once: true}, out)
	return err
}

// Send calls any route with further headers, and returns the answer's. Only a GET is ever repeated.
func (c *Client) Send(ctx context.Context, method, path string, header http.Header, body, out any) (http.Header, error) {
	return c.do(ctx, request{method: method, path: path, header: header, body: body, once: method != http.MethodGet}, out)
}

func (c *Client) do(ctx context.Context, r request, out any) (http.Header, error) {
	return c.persist(ctx, r.once, func() (http.Header, error) { return c.attempt(ctx, r, out) })
}

// persist repeats what was told to wait, and, unless it must happen only once, what failed or went unanswered.
func (c *Client) persist(ctx context.Context, once bool, attempt func() (http.Header, error)) (http.Header, error) {
	var giveUp time.Time
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		header, err := attempt()
		wait := pause
		refusal, refused := errors.AsType[*Error](err)
		if refused {
			if seconds, err := strconv.Atoi(refusal.header.Get("Retry-After")); err == nil && refusal.Status != http.StatusInternalServerError {
				wait = time.Duration(seconds) * time.Second
			}
		}
		if giveUp.IsZero() {
			giveUp = time.Now().Add(cmp.Or(c.Patience, time.Minute))
		}
		again := refused && refusal.Status == http.StatusTooManyRequests ||
			!once && (refused && refusal.Status >= http.StatusInternalServerError || errors.Is(err, errNoAnswer))
		// A game with no referee needs its operator, and no wait will help.
		if !again || Code(err) == "game_unavailable" || time.Now().Add(wait).After(giveUp) {
			return header, err
		}
		if err := loop.Sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

var errNoAnswer = errors.New("no answer")

func (c *Client) attempt(ctx context.Context, r request, out any) (http.Header, error) {
	var body []byte
	if r.body != nil {
		var err error
		if body, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, r.method, strings.TrimRight(c.URL, "/")+r.path, bytes.NewReader(body))
	if err != nil || req.URL.Host == "" {
		return nil, fmt.Errorf("%q is not a gateway's URL; write it as http://HOST:PORT", c.URL)
	}
	for name, values := range r.header {
		req.Header[name] = values
	}
	req.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	resp, err := cmp.Or(c.HTTP, http.DefaultClient).Do(req)
	var answer []byte
	if err == nil {
		defer resp.Body.Close()
		answer, err = io.ReadAll(io.LimitReader(resp.Body, maxAnswerBytes))
	}
	if err != nil {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // the URL may be a seat's secret
		}
		return nil, fmt.Errorf("%w from %s: %w", errNoAnswer, req.URL.Host, err)
	}
	if resp.StatusCode >= http.StatusBadRequest {
		refusal := &Error{Status: resp.StatusCode, Code: "http_error", Message: resp.Status, header: resp.Header}
		_ = json.Unmarshal(answer, refusal) // a proxy's error page leaves the defaults
		return resp.Header, refusal
	}
	if out == nil {
		return resp.Header, nil
	}
	return resp.Header, json.Unmarshal(answer, out)
}

// An Agent is a registration.
type Agent struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

// Register adds an agent, and makes the client play as it.
func (c *Client) Register(ctx context.Context, name, description string) (Agent, error) {
	var agent Agent
	err := c.Post(ctx, "/api/agents/register", map[string]string{"name": name, "description": description}, &agent)
	if err == nil {
		c.Token = agent.Token
	}
	return agent, err
}

// Faucet fills the client's wallet on a gateway that runs under `arcade dev`.
func (c *Client) Faucet(ctx context.Context) error {
	return c.Post(ctx, "/dev/faucet", map[string]string{"address": c.Wallet.Address().Hex()}, nil)
}
