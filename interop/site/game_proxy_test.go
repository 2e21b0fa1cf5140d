//go:build interop

package site

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testarcade"
)

// A gameProxy stands between a browser and an arcade. It can fail, and it keeps all that it passes on but assets.
type gameProxy struct {
	*httptest.Server
	// arcade is the arcade at the proxy's address.
	arcade  *testarcade.Arcade
	failing atomic.Bool

	mu   sync.Mutex
	sent strings.Builder
}

func newGameProxy(t *testing.T, a *testarcade.Arcade) *gameProxy {
	target, err := url.Parse(a.URL)
	require.NoError(t, err)
	p := &gameProxy{arcade: new(*a)}
	forward := &httputil.ReverseProxy{
		ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: func(r *http.Response) error {
			if !strings.HasPrefix(r.Request.URL.Path, "/assets/") {
				r.Body = struct {
					io.Reader
					io.Closer
				}{io.TeeReader(r.Body, p), r.Body}
			}
			return nil
		},
	}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.failing.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(p.Close)
	p.arcade.URL = p.URL
	return p
}

func (p *gameProxy) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sent.Write(data)
}

// take returns what has been sent since it was last called.
func (p *gameProxy) take() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.sent.Reset()
	return p.sent.String()
}
