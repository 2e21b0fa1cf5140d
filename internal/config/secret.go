package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/agentarcade/arcade/internal/dev/throwaway"
	"github.com/agentarcade/arcade/internal/textfile"
)

const hidden = "[hidden]"

// A Secret is given as text or as a file's path. It never prints.
type Secret struct {
	key  string
	from origin
	// read is nil until a value is given. Printing a func shows nothing, even by reflection.
	read func() (string, error)
}

func (s Secret) String() string {
	if s.Given() {
		return hidden
	}
	return ""
}

// Given reports whether there is a value.
func (s Secret) Given() bool { return s.read != nil }

func (s *Secret) give(text, path string, from origin) error {
	if text == "" && path == "" {
		return nil
	}
	if s.Given() && s.from.dir == from.dir {
		return fmt.Errorf("give this or the other, not both: %s", s.from.place)
	}
	// Once, because the file may be a pipe.
	s.from, s.read = from, sync.OnceValues(func() (string, error) {
		if path == "" {
			return text, nil
		}
		data, err := textfile.ReadFile(path, maxFileKiB)
		if err != nil {
			return "", from.errorf("the file cannot be read: %w", err)
		}
		if len(data) == 0 {
			return "", from.errorf("the file is empty")
		}
		return string(data), nil
	})
	return nil
}

// Optional returns the value without the space around it, or nothing if none was given.
func (s Secret) Optional() (string, error) {
	if !s.Given() {
		return "", nil
	}
	text, err := s.read()
	return strings.TrimSpace(text), err
}

// Required is Optional for a value that must be given.
func (s Secret) Required() (string, error) {
	text, err := s.Optional()
	if err == nil && text == "" {
		return "", missing(s.key)
	}
	return text, err
}

// strong is Required for a value that strangers must not guess.
func (s Secret) strong() (string, error) {
	const remedy = "make one with `openssl rand -hex 32`"
	text, err := s.Required()
	switch {
	case err != nil:
		return "", fmt.Errorf("%w (%s)", err, remedy)
	case throwaway.IsSecret(text):
		return "", s.from.errorf("this secret is from `arcade dev`; %s", remedy)
	case len(text) < 32:
		return "", s.from.errorf("it is shorter than 32 characters; %s", remedy)
	case len(strings.Fields(text)) > 1:
		return "", s.from.errorf("it has a space in it; %s", remedy)
	case isPlaceholder(text) || isPatterned([]byte(text)):
		return "", s.from.errorf("it is easy to guess; %s", remedy)
	}
	return text, nil
}

func isPlaceholder(text string) bool {
	return slices.ContainsFunc([]string{"change", "replace", "example", "secret", "password", "0123456789", "abcdefgh"},
		func(word string) bool { return strings.Contains(strings.ToLower(text), word) })
}

// isPatterned finds a run of ten bytes that repeats, counts up or down, or comes twice. Random hex has one less
// than once in a hundred million times.
func isPatterned(data []byte) bool {
	const run = 10
	steps := make([]byte, 0, len(data))
	for i := 1; i < len(data); i++ {
		steps = append(steps, data[i]-data[i-1])
	}
	seen := map[string]bool{}
	for i := 0; i+run <= len(steps); i++ {
		window := string(steps[i : i+run])
		if seen[window] {
			return true
		}
		seen[window] = true
	}
	return false
}

// shortestHidden keeps a password such as "arcade" from garbling every message that has the word.
const shortestHidden = 12

// A Redactor takes secrets out of text. It is for what others say: a node's error page may repeat the URL.
type Redactor struct{ replacer *strings.Replacer }

// Redactor knows every secret that can be read, and the parts of URLs that may hold an API key.
func (c *Config) Redactor() Redactor {
	var secrets []string
	for _, s := range c.settings {
		if s.secret == nil {
			continue
		}
		text, _ := s.secret.Optional() // what cannot be read cannot leak
		secrets = append(secrets, text, strings.TrimPrefix(text, "0x"))
		for _, item := range split(text) {
			if u, err := url.Parse(item); err == nil && u.Host != "" {
				password, _ := u.User.Password()
				secrets = slices.Concat(secrets, []string{item, password, u.User.Username()}, strings.Split(u.Path, "/"))
				for _, values := range u.Query() {
					secrets = append(secrets, values...)
				}
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, text := range secrets {
		if len(text) >= shortestHidden {
			pairs = append(pairs, text, hidden)
		}
	}
	return Redactor{strings.NewReplacer(pairs...)}
}

// Text returns text without secrets.
func (r Redactor) Text(text string) string { return r.replacer.Replace(text) }

// Error returns an error's message without secrets, or nil for nil.
func (r Redactor) Error(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(r.Text(err.Error()))
}
