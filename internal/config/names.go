package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	prefix = "ARCADE_"
	// verifierNode belongs to `arcade verify`, and is no slip for ARCADE_RPC_URLS.
	verifierNode = "ARCADE_RPC_URL"
)

// variable returns the name of the variable that overrides a key.
func variable(key string) string { return prefix + strings.ToUpper(strings.ReplaceAll(key, ".", "_")) }

// readEnvironment takes an empty variable as unset, since that is how Compose passes on one that is.
func (c *Config) readEnvironment(environ []string) (err error) {
	for _, pair := range slices.Sorted(slices.Values(environ)) {
		name, text, _ := strings.Cut(pair, "=")
		if !strings.HasPrefix(name, prefix) || name == verifierNode || strings.TrimSpace(text) == "" {
			continue
		}
		meant, distance := c.nearest(name)
		switch {
		case distance == 0:
			err = errors.Join(err, meant.assign(text, origin{place: name}))
		// Other names may be the agent's commands', or those that Kubernetes sets for a service called arcade.
		case distance <= typo || c.inSection(name):
			err = errors.Join(err, fmt.Errorf("%s is no setting; did you mean %s?", name, variable(meant.key)))
		}
	}
	return err
}

// typo is the most edits that a slip of the hand makes.
const typo = 2

func (c *Config) nearest(name string) (nearest *setting, least int) {
	name = name[:min(len(name), 100)]
	for _, s := range c.settings {
		if distance := levenshtein.ComputeDistance(name, variable(s.key)); nearest == nil || distance < least {
			nearest, least = s, distance
		}
	}
	return nearest, least
}

func (c *Config) inSection(name string) bool {
	return slices.ContainsFunc(c.settings, func(s *setting) bool {
		section, _, ok := strings.Cut(s.key, ".")
		return ok && strings.HasPrefix(name, variable(section+"."))
	})
}

// suggest says what to do about a key that does not exist.
func (c *Config) suggest(key string) string {
	if strings.Contains(key, "faucet") {
		return "only `arcade dev` has a faucet"
	}
	meant, distance := c.nearest(variable(key))
	if distance > typo {
		// In TOML a key belongs to the last header above it, which is easy to overlook.
		last := key[strings.LastIndex(key, ".")+1:]
		i := slices.IndexFunc(c.settings, func(s *setting) bool { return s.key == last || strings.HasSuffix(s.key, "."+last) })
		if i < 0 {
			return "arcade.example.toml lists them all"
		}
		meant = c.settings[i]
	}
	if section, name, ok := strings.Cut(meant.key, "."); ok {
		return fmt.Sprintf("did you mean %s, under [%s]?", name, section)
	}
	return fmt.Sprintf("did you mean %s, above the first section?", meant.key)
}
