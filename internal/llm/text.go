package llm

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Data wraps text that others wrote in tags that it cannot close, since they end in a random word.
func Data(name, text string) string {
	tag := name + "-" + rand.Text()[:12]
	return "<" + tag + ">\n" + text + "\n</" + tag + ">"
}

var fence = regexp.MustCompile("(?is)^```(?:json)?(.*)```$")

// Object reads a reply that is one JSON object and nothing else, bare or in one code fence. It never looks for
// an object inside prose. Its error is written for the model to read.
func (r Reply) Object() (map[string]json.RawMessage, error) {
	text := strings.TrimSpace(r.Text)
	if inside := fence.FindStringSubmatch(text); inside != nil {
		text = inside[1]
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &fields)
	syntax, _ := errors.AsType[*json.SyntaxError](err)
	switch {
	case err != nil && r.Truncated:
		return nil, errors.New("the reply was cut off at the output limit; be briefer")
	case text == "":
		return nil, errors.New("the reply is empty")
	case syntax != nil:
		return nil, fmt.Errorf("the reply must be one JSON object with nothing around it (%w)", syntax)
	case fields == nil:
		return nil, errors.New("the reply is JSON, but not an object")
	}
	return fields, uniqueKeys(text)
}

// uniqueKeys refuses a valid object that has a key twice, in any case: a decoder would silently take the last.
func uniqueKeys(object string) error {
	decoder := json.NewDecoder(strings.NewReader(object))
	seen := map[string]bool{}
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		token, _ := decoder.Token()
		key := strings.ToLower(fmt.Sprint(token))
		if seen[key] {
			return fmt.Errorf("the reply has %.40q twice", key)
		}
		seen[key] = true
		err = decoder.Decode(new(json.RawMessage))
	}
	return err
}
