// Package chain reads and writes an EVM chain over JSON-RPC. It takes only the fields that it needs from
// blocks and receipts, so that Base's own additions do not matter.
package chain

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/rpc"
)

const callTimeout = 5 * time.Second

// A Client talks to one of several nodes, and stays with a node for as long as it answers.
type Client struct {
	nodes   []*rpc.Client
	current atomic.Int64
	// span is the number of blocks that a log query may cover at present.
	span atomic.Int64
}

// Dial prepares a client for HTTP URLs, in order of preference. It makes no call.
func Dial(urls ...string) (*Client, error) {
	if len(urls) == 0 {
		return nil, errors.New("no RPC URL is given")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 16
	c := &Client{}
	c.span.Store(maxSpan)
	for i, address := range urls {
		if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" {
			return nil, fmt.Errorf("RPC URL %d must begin with http:// or https://", i+1)
		}
		node, err := rpc.DialOptions(context.Background(), address, rpc.WithHTTPClient(&http.Client{Transport: transport}))
		if err != nil {
			return nil, err
		}
		c.nodes = append(c.nodes, node)
	}
	return c, nil
}

// call tries each node once. Any error but a revert moves on, since nodes report overload as they report a bad request.
func (c *Client) call(ctx context.Context, result any, method string, args ...any) error {
	first := int(c.current.Load())
	var errs []error
	for i := range c.nodes {
		n := (first + i) % len(c.nodes)
		callCtx, cancel := context.WithTimeout(ctx, callTimeout)
		err := c.nodes[n].CallContext(callCtx, result, method, args...)
		cancel()
		if err == nil {
			c.current.CompareAndSwap(int64(first), int64(n))
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if reverted := asRevert(err); reverted != nil {
			return reverted
		}
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // the URL usually holds an API key
		}
		if refused, ok := errors.AsType[rpc.HTTPError](err); ok {
			refused.Body = nil // and an error page may repeat it
			err = refused
		}
		errs = append(errs, fmt.Errorf("%s at RPC URL %d: %w", method, n+1, err))
	}
	return errors.Join(errs...)
}

// moveOn prefers the next node from now on.
func (c *Client) moveOn() { c.current.Store((c.current.Load() + 1) % int64(len(c.nodes))) }
