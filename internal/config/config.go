// Package config reads an operator's settings: a TOML file, overridden by ARCADE_* variables.
//
// To add a setting, give it a field (in [Config], or in a policy of server.Config), a line in settings.go and
// a line in arcade.example.toml. Its variable, its errors and its place in `serve --check` follow from that.
//
// No error here quotes a value, since a secret may have been pasted anywhere. Errors name the line instead.
package config

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/agentarcade/arcade/internal/server"
)

// defaultMedia is the folder for contests' files, beside the configuration file.
const defaultMedia = "media"

// A Config is the settings as they were given. Secrets are read only when they are asked for, so a command
// needs no access to those that it does not use.
type Config struct {
	// Server holds the settings that are no secret. [Config.Gateway] completes it.
	Server   server.Config
	Listen   string
	LogLevel slog.Level

	DatabaseURL, RPCURLs       Secret
	TokenSecret, OperatorToken Secret
	Treasury, Relayer          Key
	Facilitator                Facilitator
	S3                         S3Keys

	settings []*setting
}

// A Facilitator settles payments in the relayer's place, if its URL is given.
type Facilitator struct {
	URL, BearerToken, CDPKeyID, CDPKeySecret Secret
}

// Load reads a file, unless path is empty, and then the NAME=value pairs in environ. It reports every
// mistake that it finds.
func Load(path string, environ []string) (*Config, error) {
	c := &Config{Server: server.Defaults(nil), Listen: "127.0.0.1:8402"}
	c.Server.Media.Dir = filepath.Join(filepath.Dir(path), defaultMedia)
	c.settings = c.table()
	var inFile error
	if path != "" {
		inFile = c.readFile(path)
	}
	if err := errors.Join(inFile, c.readEnvironment(environ)); err != nil {
		return nil, err
	}
	return c, nil
}

// Print writes every setting in force, without the secrets.
func (c *Config) Print(w io.Writer) error {
	var text strings.Builder
	for _, s := range c.settings {
		if s.show != nil {
			fmt.Fprintf(&text, "%s = %s\n", s.key, s.show())
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (c *Config) find(key string) *setting {
	for _, s := range c.settings {
		if s.key == key {
			return s
		}
	}
	return nil
}

func missing(key string) error {
	return fmt.Errorf("%s is not set; add it to the configuration file, or set %s", key, variable(key))
}
