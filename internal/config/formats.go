package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

var network = format[x402.Network]{
	parse: func(text string) (x402.Network, error) {
		if n, ok := x402.FindNetwork(strings.ToLower(text)); ok {
			return n, nil
		}
		return x402.Network{}, errors.New(`write "base" or "base-sepolia"`)
	},
	show: func(n x402.Network) string { return n.Name },
}

var publicURL = plain(func(text string) (string, error) {
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || !isHTTP(u) || u.User != nil || u.Path != "" || u.RawQuery != "" || u.Fragment != "" {
		return "", errors.New(`write the scheme and host that agents use, and no path, such as "https://arcade.example.com"`)
	}
	return u.Scheme + "://" + strings.ToLower(u.Host), nil
})

func isHTTP(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// isEncrypted reports whether what is sent to a URL is hidden from the network.
func isEncrypted(address string) bool {
	u, err := url.Parse(address)
	return err == nil && isHTTP(u) && (u.Scheme == "https" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

var listenAddress = plain(func(text string) (string, error) {
	_, port, _ := net.SplitHostPort(text) // an error leaves no port
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New(`write HOST:PORT, such as "127.0.0.1:8402", or ":8402" for every interface`)
	}
	return text, nil
})

var logLevel = plain(func(text string) (level slog.Level, err error) {
	if level.UnmarshalText([]byte(text)) != nil {
		return 0, errors.New(`write "debug", "info", "warn" or "error"`)
	}
	return level, nil
})

var boolean = plain(func(text string) (bool, error) {
	b, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("write true or false")
	}
	return b, nil
})

var word = plain(func(text string) (string, error) {
	if strings.ContainsAny(text, "/: \t") {
		return "", errors.New("write the name alone, with no scheme, slash or space")
	}
	return text, nil
})

var count = plain(func(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, errors.New("write a whole number from 0 to 2147483647, in digits alone")
	}
	return int(n), nil
})

var (
	duration = durationUpTo(30 * 24 * time.Hour)
	// A buyer held for longer would be cut off by the HTTP server, and never get its play URL.
	patience = durationUpTo(gateway.MaxWait)
)

func durationUpTo(most time.Duration) format[time.Duration] {
	return plain(func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.Join(strings.Fields(text), ""))
		if err != nil {
			return 0, errors.New(`write a time with its unit (ms, s, m or h), such as "150ms" or "1h30m"`)
		}
		if d < time.Millisecond || d > most {
			return 0, fmt.Errorf("it must be from 1ms to %s", most)
		}
		return d, nil
	})
}

var finality = format[int64]{
	parse: func(text string) (int64, error) {
		switch strings.ToLower(text) {
		case "safe":
			return chain.Safe, nil
		case "latest":
			return chain.Latest, nil
		}
		return 0, errors.New(`write "safe", or on a test network "latest"`)
	},
	show: func(tag int64) string { return map[int64]string{chain.Safe: "safe", chain.Latest: "latest"}[tag] },
}

var proxies = plain(func(text string) (ranges []string, err error) {
	for i, item := range split(text) {
		prefix, err := netip.ParsePrefix(item)
		switch {
		case err != nil && net.ParseIP(item) == nil:
			return nil, fmt.Errorf(`item %d must be an IP address or a range, such as "10.0.0.0/8"`, i+1)
		case err == nil && prefix.Bits() == 0:
			return nil, fmt.Errorf("item %d would let every caller choose its own address; list only your proxies", i+1)
		}
		ranges = append(ranges, item)
	}
	return ranges, nil
})

func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
