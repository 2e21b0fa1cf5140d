package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/internal/llm"
)

var model = plain(func(text string) (string, error) {
	provider, id, _ := strings.Cut(text, ":")
	if text != "" && (strings.TrimSpace(id) == "" || !slices.Contains(llm.Providers(), strings.ToLower(strings.TrimSpace(provider)))) {
		return "", fmt.Errorf("write PROVIDER:MODEL, where PROVIDER is one of %s", strings.Join(llm.Providers(), ", "))
	}
	return text, nil
})

var models = plain(func(text string) ([]string, error) {
	names := split(text)
	for i, name := range names {
		if _, err := model.parse(name); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return names, nil
})

// checkModels finds a provider's missing key before the gateway starts.
func (c *Config) checkModels() (errs error) {
	m := c.Server.Models
	check := func(key, name string) {
		if _, err := llm.Open(name, m.Getenv); err != nil {
			errs = errors.Join(errs, c.find(key).from.errorf("%w", err))
		}
	}
	if m.Judge != "" {
		check("models.judge", m.Judge)
	}
	for _, name := range m.Exhibited {
		check("models.exhibited", name)
	}
	return errs
}
