package gateway

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// withoutBOM drops the mark that Windows tools put before UTF-8.
func withoutBOM(body []byte) []byte { return bytes.TrimPrefix(body, []byte("\uFEFF")) }

// readBody ignores unknown fields, except one that looks like a slip for a field that is missing: {"game": "go"}
// must not join the default game.
func readBody(data []byte, into any) error {
	data = withoutBOM(data)
	strict := json.NewDecoder(bytes.NewReader(data))
	if strict.DisallowUnknownFields(); strict.Decode(into) == nil && len(bytes.TrimSpace(data[strict.InputOffset():])) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return err
	}
	t := reflect.TypeOf(into)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var sent map[string]json.RawMessage
	if t.Kind() != reflect.Struct || json.Unmarshal(data, &sent) != nil {
		return nil //nolint:nilerr // only an object has fields
	}
	var missing []string
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		before := len(sent)
		if maps.DeleteFunc(sent, func(key string, _ json.RawMessage) bool { return strings.EqualFold(key, name) }); len(sent) == before && name != "" {
			missing = append(missing, name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		if i := slices.IndexFunc(missing, func(name string) bool { return resembles(strings.ToLower(key), name) }); i >= 0 {
			return fmt.Errorf("there is no field %.40q; did you mean %q?", key, missing[i])
		}
	}
	return nil
}

func resembles(key, name string) bool {
	firstWord := func(s string) string { word, _, _ := strings.Cut(s, "_"); return word }
	return firstWord(key) == firstWord(name) || len(key) < 2*len(name) && levenshtein.ComputeDistance(key, name) <= len(name)/4
}
