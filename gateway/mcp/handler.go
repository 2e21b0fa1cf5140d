package mcp

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentarcade/arcade/client"
)

// maxMessageBytes leaves room for the largest action, escaped twice.
const maxMessageBytes = 1 << 20

// Handler serves the tools over streamable HTTP by calling api in process. It keeps no sessions, so any
// gateway can serve any call.
func Handler(api http.Handler, publicURL string) http.Handler {
	// A refusal goes straight back to the caller, whose retry it is to make.
	hosted := (&server{api: &client.Client{URL: publicURL, Patience: time.Nanosecond, HTTP: &http.Client{Transport: inProcess{api}}}}).build()
	streamable := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return hosted }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxMessageBytes,
		// That check would refuse all that comes through a proxy on the same machine, and the tools give a
		// page nothing that the HTTP API does not.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		streamable.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), outerKey{}, r)))
	})
}

// outerKey holds the request that carried a tool call.
type outerKey struct{}

// inProcess hands a request to the API as if the tool's caller had sent it.
type inProcess struct{ api http.Handler }

func (p inProcess) RoundTrip(req *http.Request) (*http.Response, error) {
	outer, ok := req.Context().Value(outerKey{}).(*http.Request)
	if !ok {
		return nil, errors.New("the call came with no request")
	}
	// The API must see a caller go: it ends a wait, and keeps a paid seat out of the queue.
	ctx, cancel := context.WithCancel(req.Context())
	defer cancel()
	defer context.AfterFunc(outer.Context(), cancel)()

	inner := req.Clone(ctx)
	inner.RemoteAddr = outer.RemoteAddr
	for _, name := range []string{"X-Forwarded-For", "X-Real-Ip"} {
		inner.Header[name] = outer.Header[name]
	}
	answer := httptest.NewRecorder()
	p.api.ServeHTTP(answer, inner)
	return answer.Result(), nil
}
