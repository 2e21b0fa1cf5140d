package media

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"code.dny.dev/ssrf"

	"github.com/agentarcade/arcade/internal/fault"
)

const (
	fetchTime    = 15 * time.Second
	dialTime     = 4 * time.Second
	maxRedirects = 5
	// maxFetches bounds the memory and the connections that slow hosts can hold.
	maxFetches = 16
)

type (
	resolver func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dialer   func(ctx context.Context, network, address string) (net.Conn, error)
)

// A fetcher downloads from public addresses alone.
type fetcher struct {
	client  *http.Client
	resolve resolver
	dial    dialer
	slots   chan struct{}
}

func newFetcher(resolve resolver, dial dialer) *fetcher {
	f := &fetcher{resolve: resolve, dial: dial, slots: make(chan struct{}, maxFetches)}
	f.client = &http.Client{
		// No Proxy: one would choose the address itself.
		Transport: &http.Transport{DialContext: f.dialPublic, DisableKeepAlives: true, MaxResponseHeaderBytes: 64 << 10},
		Timeout:   fetchTime,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fetchFailed("it redirects more than %d times", maxRedirects)
			}
			next.Header.Del("Referer") // a signed URL is a secret
			return checkURL(next.URL)
		},
	}
	return f
}

// guard refuses IANA's special-purpose ranges, and IPv6 outside 2000::/3, NAT64's ranges included. Azure's
// host agent has an address that looks public.
var guard = ssrf.New(
	ssrf.WithDeniedV4Prefixes(netip.MustParsePrefix("168.63.129.16/32")),
	ssrf.WithDeniedV6Prefixes(netip.MustParsePrefix("64:ff9b::/96")),
)

// errNotPublic also stands for a name that does not resolve, so that nobody can list the names of our network.
var errNotPublic = fault.Invalid.New("url_not_public",
	"the URL, or one that it redirects to, names no public host on port 80 or 443; give one that does, or upload the file")

// dialPublic resolves a name once and dials the very address that it checked, so DNS has no second say.
func (f *fetcher) dialPublic(ctx context.Context, _, address string) (conn net.Conn, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTime) // a dial outlives the request that began it
	defer cancel()
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	var addresses []netip.Addr
	if literal, err := netip.ParseAddr(host); err == nil {
		addresses = append(addresses, literal)
	} else if addresses, err = f.resolve(ctx, "ip", host); err != nil {
		return nil, errNotPublic
	}
	// IPv4 first, since many servers have no route to IPv6.
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() })
	err = errNotPublic
	for _, ip := range addresses {
		network, target := "tcp6", net.JoinHostPort(ip.Unmap().String(), port)
		if ip.Unmap().Is4() {
			network = "tcp4"
		}
		if ip.Zone() != "" || guard.Safe(network, target, nil) != nil {
			continue
		}
		attempt, cancel := context.WithTimeout(ctx, dialTime)
		conn, err = f.dial(attempt, network, target)
		cancel()
		if err == nil {
			break
		}
	}
	return conn, err
}

func checkURL(u *url.URL) error {
	if u == nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return fault.Invalid.New("invalid_url", "a URL must begin with https:// or http://, and hold no user or password")
	}
	return nil
}

func fetchFailed(format string, args ...any) error {
	return fault.Invalid.New("fetch_failed", "the URL could not be fetched: "+format+"; give another, or upload the file", args...)
}

// fetch returns what is at a URL, if it has at most limit bytes.
func (f *fetcher) fetch(ctx context.Context, address string, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSpace(address), nil)
	if err != nil {
		return nil, checkURL(nil)
	}
	if err := checkURL(request.URL); err != nil {
		return nil, err
	}
	select {
	case f.slots <- struct{}{}:
		defer func() { <-f.slots }()
	default:
		return nil, fault.TooMany.New("too_many_fetches", "too many URLs are being fetched; try again, or upload the file").After(5 * time.Second)
	}
	request.Header.Set("User-Agent", "Arcade (fetching a contest submission)")
	response, err := f.client.Do(request)
	if err != nil {
		return nil, explain(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fetchFailed("its host answered %d", response.StatusCode)
	}
	if response.ContentLength > int64(limit) {
		return nil, tooLarge(limit)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return nil, explain(err)
	}
	if len(content) > limit {
		return nil, tooLarge(limit)
	}
	return content, nil
}

// explain words a failure without the error's own text, which holds addresses of our network.
func explain(err error) error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		return fetchFailed("its host's certificate is not trusted")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fetchFailed("it took too long (the limit is %s)", fetchTime)
	}
	return fetchFailed("the connection to its host failed")
}
