package config

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"net/url"
	"strings"

	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

// Gateway opens the keys and secrets, and refuses whatever is unfit for real money. It uses no network.
// With a facilitator it leaves Relayer and Settler unset.
func (c *Config) Gateway(log *slog.Logger) (server.Config, error) {
	cfg := c.Server
	var secret string
	var errs [8]error
	_, errs[0] = c.Network()
	cfg.RPCURLs, errs[1] = c.Nodes()
	cfg.DatabaseURL, errs[2] = c.Database()
	secret, errs[3] = c.TokenSecret.strong()
	cfg.Access.OperatorToken, errs[4] = c.OperatorToken.strong()
	cfg.Treasury, errs[5] = c.Treasury.Open()
	switch facilitated := c.Facilitator.URL.Given(); {
	case facilitated && c.Relayer.Given():
		errs[6] = c.Facilitator.URL.from.errorf("a facilitator takes the relayer's place; remove it or the relayer's key")
	case !facilitated:
		cfg.Relayer, errs[6] = c.Relayer.Open()
	}
	cfg.Media, errs[7] = c.media()
	if err := errors.Join(errors.Join(errs[:]...), c.checkNetwork(), c.Facilitator.check(), c.checkModels()); err != nil {
		return server.Config{}, err
	}
	switch {
	case secret == cfg.Access.OperatorToken:
		return server.Config{}, c.OperatorToken.from.errorf("it must differ from token_secret, with which anyone can forge an agent's token")
	case cfg.Relayer != nil && cfg.Relayer.Equal(cfg.Treasury):
		return server.Config{}, errors.New("the treasury and the relayer have the same key; give the relayer its own, which holds only ETH for gas")
	}
	cfg.Log, cfg.Secret = log, []byte(secret)
	return cfg, nil
}

// checkNetwork holds the rules that real money adds.
func (c *Config) checkNetwork() error {
	s := c.Server
	switch {
	case s.PublicURL == "":
		return missing("public_url")
	case s.Network != x402.Base:
		return nil
	case !isEncrypted(s.PublicURL):
		return c.find("public_url").from.errorf("on base it must be https, since play URLs and tokens are worth money; put a TLS proxy in front")
	case s.Payments.Finality != chain.Safe:
		return c.find("payments.finality").from.errorf(`on base it must be "safe", or a prize could be paid from entries that the chain then drops`)
	}
	return nil
}

func (f Facilitator) check() error {
	for _, credential := range []Secret{f.BearerToken, f.CDPKeyID, f.CDPKeySecret} {
		if credential.Given() && !f.URL.Given() {
			return missing(f.URL.key)
		}
	}
	address, err := f.URL.Optional()
	switch {
	case err != nil:
		return err
	case f.URL.Given() && !isEncrypted(address):
		return f.URL.from.errorf("write an https URL, or an http one on loopback")
	case f.BearerToken.Given() && (f.CDPKeyID.Given() || f.CDPKeySecret.Given()):
		return f.BearerToken.from.errorf("give a bearer token or a CDP key, not both")
	case f.CDPKeyID.Given() && !f.CDPKeySecret.Given():
		return missing(f.CDPKeySecret.key)
	case f.CDPKeySecret.Given() && !f.CDPKeyID.Given():
		return missing(f.CDPKeyID.key)
	}
	return nil
}

// Network returns the network, which has no default.
func (c *Config) Network() (x402.Network, error) {
	if c.Server.Network.Name == "" {
		return x402.Network{}, missing("network")
	}
	return c.Server.Network, nil
}

// Nodes returns the RPC URLs, in order of preference.
func (c *Config) Nodes() ([]string, error) {
	text, err := c.RPCURLs.Required()
	if err != nil {
		return nil, err
	}
	urls := split(text)
	for i, address := range urls {
		if u, err := url.Parse(address); err != nil || !isHTTP(u) {
			return nil, c.RPCURLs.from.errorf("URL %d must begin with https:// or http://", i+1)
		}
	}
	return urls, nil
}

// Database returns the database's URL.
func (c *Config) Database() (string, error) {
	text, err := c.DatabaseURL.Required()
	if err != nil {
		return "", err
	}
	// Unescaped, the rest of a password passes for the host or the database, and errors would repeat it.
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" ||
		strings.Count(text, "@") > 1 || u.User == nil && strings.Contains(text, "@") {
		return "", c.DatabaseURL.from.errorf("write postgres://USER:PASSWORD@HOST:PORT/NAME, with any @ / ? # or %% in the password percent-encoded")
	}
	return text, nil
}

// URL returns where an operator's command finds the gateway.
func (c *Config) URL() string {
	if c.Server.PublicURL != "" {
		return c.Server.PublicURL
	}
	host, port, _ := net.SplitHostPort(c.Listen) // checked when it was set
	return "http://" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
}
