package media

import (
	"compress/gzip"
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
)

const (
	publicIP = "93.184.216.34"
	pixel    = "GIF89a\x01\x00\x01\x00\x00\x00\x00;"
)

// A world is a pretended network. Whatever address is dialed is only noted: every connection goes to the test's
// own server, and every name is answered from a map.
type world struct {
	*Library
	server *httptest.Server

	mu sync.Mutex
	// answers holds each name's successive answers, of which the last stays.
	answers map[string][][]string
	dialed  []string
}

func newWorld(t *testing.T, start func(http.Handler) *httptest.Server) *world {
	w := &world{answers: map[string][][]string{"example.com": {{publicIP}}}}
	w.server = start(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Referer())
		switch r.URL.Path {
		case "/go":
			http.Redirect(out, r, r.FormValue("to"), http.StatusFound)
		case "/loop":
			http.Redirect(out, r, "/loop", http.StatusFound)
		case "/missing":
			http.NotFound(out, r)
		case "/stall":
			_ = http.NewResponseController(out).Flush()
			<-r.Context().Done()
		case "/zeros":
			out.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(out)
			_, _ = packed.Write(make([]byte, 2000))
			_ = packed.Close()
		default:
			out.Header().Set("Content-Type", "text/html")
			_, _ = out.Write([]byte(pixel))
		}
	}))
	t.Cleanup(w.server.Close)
	w.Library = &Library{store: folder(t.TempDir()), fetcher: newFetcher(w.resolve, w.dial)}
	return w
}

func (w *world) resolve(_ context.Context, _, host string) (addresses []netip.Addr, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	answers := w.answers[host]
	if answers == nil {
		return nil, errors.New("no such host")
	}
	w.answers[host] = answers[min(1, len(answers)-1):]
	for _, address := range answers[0] {
		addresses = append(addresses, netip.MustParseAddr(address))
	}
	return addresses, nil
}

func (w *world) dial(ctx context.Context, _, address string) (net.Conn, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dialed = append(w.dialed, address)
	return new(net.Dialer).DialContext(ctx, "tcp", w.server.Listener.Addr().String())
}

func (w *world) get(t *testing.T, address string) error {
	_, err := w.Accept(t.Context(), Upload{Kind: Image, URL: address})
	return err
}

func via(address string) string { return "http://example.com/go?to=" + url.QueryEscape(address) }

func TestAPublicFileIsRehosted(t *testing.T) {
	w := newWorld(t, httptest.NewServer)
	t.Setenv("HTTP_PROXY", w.server.URL)
	w.answers["six.test"] = [][]string{{"2606:2800:220:1::1"}}
	w.answers["mixed.test"] = [][]string{{"10.0.0.1", "::ffff:" + publicIP}}
	item, err := w.Accept(t.Context(), Upload{Kind: Image, URL: " " + via("http://six.test/a.png") + "\n"})
	require.NoError(t, err)
	require.NoError(t, w.get(t, "HTTP://mixed.test"))
	assert.Equal(t, []string{publicIP + ":80", "[2606:2800:220:1::1]:80", publicIP + ":80"}, w.dialed)

	w.server.Close()
	out := httptest.NewRecorder()
	require.NoError(t, w.Serve(out, httptest.NewRequest(http.MethodGet, "/", nil), item))
	assert.Equal(t, "image/gif "+pixel, out.Header().Get("Content-Type")+" "+out.Body.String())
}

func TestOnlyPublicAddressesAreDialed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, httptest.NewServer)
	for _, ip := range []string{
		"127.0.0.1", "127.8.9.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.8",
		"198.18.0.1", "192.0.2.1", "224.0.0.1", "240.0.0.1", "255.255.255.255",
		"::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "2001:db8::1", "2606:2800::1%lo",
		"::ffff:127.0.0.1", "::ffff:10.0.0.1", "::10.0.0.1", "::ffff:0:a00:1", // IPv4 inside IPv6
		"64:ff9b::a00:1", "64:ff9b:1::a00:1", "2002:a00:1::1", "2001::a00:1", // NAT64, 6to4 and Teredo
	} {
		w.answers["inside.test"] = [][]string{{ip}}
		literal := (&url.URL{Scheme: "http", Host: net.JoinHostPort(ip, "80")}).String()
		for _, address := range []string{literal, "https://inside.test", via(literal), via("http://inside.test")} {
			assert.Equal(t, "url_not_public", fault.Code(w.get(t, address)), "%s at %s", address, ip)
		}
	}
	for _, address := range []string{"http://example.com:5432", "http://unknown.test", "http://2130706433"} {
		assert.Equal(t, "url_not_public", fault.Code(w.get(t, address)), address)
	}
	for _, address := range w.dialed {
		require.Equal(t, publicIP+":80", address)
	}
}

func TestANameThatChangesIsCheckedEachTime(t *testing.T) {
	t.Parallel()
	w := newWorld(t, httptest.NewServer)
	w.answers["example.com"] = [][]string{{publicIP}, {"10.0.0.1"}}
	assert.Equal(t, "url_not_public", fault.Code(w.get(t, via("/again"))))
	assert.Equal(t, []string{publicIP + ":80"}, w.dialed)
}

func TestCertificatesAreCheckedAgainstTheName(t *testing.T) {
	t.Parallel()
	w := newWorld(t, httptest.NewTLSServer)
	w.fetcher.client.Transport.(*http.Transport).TLSClientConfig = w.server.Client().Transport.(*http.Transport).TLSClientConfig
	w.answers["other.test"] = [][]string{{publicIP}}
	assert.NoError(t, w.get(t, "https://example.com"))
	assert.ErrorContains(t, w.get(t, "https://other.test"), "certificate")
}

func TestFetchesAreBounded(t *testing.T) {
	t.Parallel()
	w := newWorld(t, httptest.NewServer)
	for address, want := range map[string]string{
		"ftp://example.com/a": "must begin with https://", via("file:///a"): "must begin with https://",
		"example.com/a.png": "must begin with https://", "http://me:pw@example.com": "no user or password",
		"http://example.com/loop": "more than 5 times", "http://example.com/missing": "answered 404",
		"http://example.com/zeros": "over the limit",
	} {
		_, err := w.fetcher.fetch(t.Context(), address, 1000)
		assert.ErrorContains(t, err, want)
	}
	_, err := w.Accept(t.Context(), Upload{Kind: SVG, URL: "http://example.com"})
	assert.ErrorContains(t, err, "send the svg itself")

	w.fetcher.client.Timeout = 50 * time.Millisecond
	assert.ErrorContains(t, w.get(t, "http://example.com/stall"), "too long")
	for range maxFetches {
		w.fetcher.slots <- struct{}{}
	}
	assert.Equal(t, "too_many_fetches", fault.Code(w.get(t, "http://example.com")))
}
