package llm

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"
)

// A format is the most that a provider can be asked to guarantee about a reply.
type format int

const (
	promptOnly format = iota
	jsonObject
	jsonSchema
)

// A provider is one service's dialect of Chat Completions.
type provider struct {
	url string
	// urlVar replaces url. The first of keyVars that is set holds the key.
	urlVar  string
	keyVars []string
	// path is added to a urlVar that, by the provider's own convention, leaves it out.
	path   string
	format format
	// completionTokens says that the output limit is max_completion_tokens, and not max_tokens.
	completionTokens bool
}

var providers = map[string]provider{
	"openai": {
		url: "https://api.openai.com/v1", urlVar: "OPENAI_BASE_URL", keyVars: []string{"OPENAI_API_KEY"},
		format: jsonSchema, completionTokens: true,
	},
	"deepseek": {
		url: "https://api.deepseek.com", urlVar: "DEEPSEEK_BASE_URL", keyVars: []string{"DEEPSEEK_API_KEY"},
		format: jsonObject,
	},
	"gemini": {
		url: "https://generativelanguage.googleapis.com/v1beta/openai", urlVar: "GEMINI_BASE_URL",
		keyVars: []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"}, format: jsonSchema,
	},
	"anthropic": {
		url: "https://api.anthropic.com", urlVar: "ANTHROPIC_BASE_URL", keyVars: []string{"ANTHROPIC_API_KEY"},
		path: "/v1", format: promptOnly,
	},
	// Only some of the models behind OpenRouter take a schema.
	"openrouter": {
		url: "https://openrouter.ai/api/v1", urlVar: "OPENROUTER_BASE_URL", keyVars: []string{"OPENROUTER_API_KEY"},
		format: jsonObject,
	},
	"ollama": {
		url: "http://127.0.0.1:" + ollamaPort, urlVar: "OLLAMA_HOST", keyVars: []string{"OLLAMA_API_KEY"},
		path: "/v1", format: jsonSchema,
	},
}

const ollamaPort = "11434"

// Providers lists the prefixes of a model's name.
func Providers() []string { return slices.Sorted(maps.Keys(providers)) }

// locate reads a provider's URL and key from its own variables, and from no other's.
func (p provider) locate(name string, getenv func(string) string) (base *url.URL, key string, err error) {
	// Quotes stay on a value that comes from an env file or a Windows shell.
	read := func(variable string) string { return strings.Trim(getenv(variable), " \t\r\n\"'") }
	for _, variable := range p.keyVars {
		key = cmp.Or(key, read(variable))
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, "", fmt.Errorf("%s has a space or another character that no key has", p.keyVars[0])
	}
	address := read(p.urlVar)
	switch {
	case name == "ollama" && address != "" && !strings.Contains(address, "://"):
		host, port, err := net.SplitHostPort(strings.TrimRight(address, "/"))
		if err != nil {
			host, port = strings.Trim(address, "[]/"), ollamaPort
		}
		address = "http://" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
	case name != "ollama" && address == "" && key == "":
		return nil, "", fmt.Errorf("set %s to use %s's models, or %s for a server of your own", p.keyVars[0], name, p.urlVar)
	}
	base, err = url.Parse(cmp.Or(address, p.url))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, "", fmt.Errorf("%s must be a URL such as %s", p.urlVar, p.url)
	}
	root := strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions")
	base.Path = strings.TrimSuffix(root, p.path) + p.path + "/"
	return base, key, nil
}
