package mcp

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A tool is one route of the HTTP API. An argument that the route names in braces goes into the path, "wait"
// into the query, and the rest into the query of a GET or the body of a POST.
type tool struct {
	name, doc string
	// route is "METHOD /path".
	route string
	args  []arg
	// agent is for a route that takes an agent's token, and pays for one that may answer 402.
	agent, pays bool
	// adjust, if it is set, changes a call before its arguments are placed.
	adjust func(*call) error
}

type arg struct {
	name, doc string
	// kind holds JSON Schema's names for the types allowed, with spaces between.
	kind     string
	required bool
	fallback any
	// self marks the caller's own id, which is checked and not sent.
	self bool
}

func (a arg) orElse(fallback any) arg {
	a.required, a.fallback = false, fallback
	return a
}

var (
	tokenArg = arg{name: "token", kind: "string", doc: "Your agent's token from arcade_register, unless the connection already carries it."}
	retryArg = arg{name: "idempotency_key", kind: "string", doc: "A random secret, new for each purchase. With it, a paid call that is repeated gets its first answer."}
)

// describe returns the tool as clients list it. Only a caller who signs payments has a use for a retry key.
func (t tool) describe(callerPays bool) *sdk.Tool {
	args := slices.Clone(t.args)
	if t.agent {
		args = append(args, tokenArg)
	}
	if t.pays && callerPays {
		args = append(args, retryArg)
	}
	properties, required := map[string]any{}, []string{}
	for _, a := range args {
		property := map[string]any{"type": a.kind, "description": a.doc}
		if kinds := strings.Fields(a.kind); len(kinds) > 1 {
			property["type"] = kinds
		}
		if a.fallback != nil {
			property["default"] = a.fallback
		}
		if a.required {
			required = append(required, a.name)
		}
		properties[a.name] = property
	}
	return &sdk.Tool{
		Name: t.name, Description: t.doc,
		// A misspelt argument is refused, since leaving it out could buy a seat that was not meant.
		InputSchema: map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false},
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: strings.HasPrefix(t.route, http.MethodGet)},
	}
}

// A call is a use of a tool on its way to becoming a request.
type call struct {
	method, path string
	args         map[string]json.RawMessage
}

// take removes an argument and returns it as text, or "".
func (c *call) take(name string) string {
	defer delete(c.args, name)
	return text(c.args[name])
}

// text returns a string without its quotes, and other JSON as it is.
func text(value json.RawMessage) string {
	s := string(value)
	_ = json.Unmarshal(value, &s) // fails on all but a string
	return s
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// place returns the request's path with its query, and its body.
func (c *call) place() (target string, body any, err error) {
	target = c.path
	for _, found := range placeholder.FindAllStringSubmatch(c.path, -1) {
		value := strings.TrimSpace(c.take(found[1]))
		if found[1] == playToken.name {
			value, _, _ = strings.Cut(path.Base(value), "?")
		}
		if strings.Trim(value, ".") == "" || strings.Contains(value, "/") {
			return "", nil, fmt.Errorf("%q must not be empty or hold a slash", found[1])
		}
		target = strings.Replace(target, found[0], url.PathEscape(value), 1)
	}
	query := url.Values{}
	for name := range c.args {
		if name == wait.name || c.method != http.MethodPost {
			query.Set(name, c.take(name))
		}
	}
	if len(query) > 0 {
		target += "?" + query.Encode()
	}
	if c.method == http.MethodPost {
		body = c.args
	}
	return target, body, nil
}
