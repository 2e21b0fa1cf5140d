package facilitator

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const maxAnswerBytes = 1 << 20

// An api is a facilitator's HTTP interface.
type api struct {
	base   *url.URL
	client *http.Client
	// token is nil if the facilitator wants none.
	token tokenSource
}

func newAPI(cfg Config) (*api, error) {
	base, err := url.Parse(strings.TrimSpace(cfg.URL))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the facilitator's URL must begin with https:// or http://")
	}
	if base.Path == "" {
		base.Path = "/" // or a joined path would lack its first slash
	}
	token, err := credentials(cfg)
	if err != nil {
		return nil, err
	}
	host := base.Hostname()
	if token != nil && base.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("the facilitator's credentials would travel in the clear; use an https:// URL")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 3 * parallel
	// Credentials and signed payouts go to the configured address alone.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &api{base: base, client: &http.Client{Transport: transport, CheckRedirect: stay}, token: token}, nil
}

// call reads the answer whatever its status, since facilitators send verdicts with 400 and 500 too.
func (a *api) call(ctx context.Context, timeout time.Duration, method, path string, body, answer any) (status int, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var data []byte
	if body != nil {
		if data, err = json.Marshal(body); err != nil {
			return 0, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, a.base.JoinPath(path).String(), bytes.NewReader(data))
	if err != nil {
		return 0, err
	}
	req.Header.Set("Content-Type", "application/json")
	if a.token != nil {
		token, err := a.token(req)
		if err != nil {
			return 0, err
		}
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := a.client.Do(req)
	if err != nil {
		// The wrapper quotes the URL, which may hold a key.
		return 0, fmt.Errorf("the facilitator does not answer /%s: %w", path, errors.Unwrap(err))
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(io.LimitReader(resp.Body, maxAnswerBytes)).Decode(answer); err != nil {
		return resp.StatusCode, fmt.Errorf("the facilitator answers /%s with status %d and nothing readable: %w", path, resp.StatusCode, err)
	}
	return resp.StatusCode, nil
}
