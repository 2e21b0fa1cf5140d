// Package flat writes several values as one JSON object. A state is flat on the wire, though the engine, the
// match runtime and the gateway each own a part of it.
package flat

import (
	"encoding/json"
	"fmt"
)

// Marshal joins parts, each a value that marshals to an object with keys of its own. A json.RawMessage must
// be compact, and is copied without being parsed again.
func Marshal(parts ...any) (json.RawMessage, error) {
	out := append(make([]byte, 0, 2048), '{')
	for _, part := range parts {
		object, raw := part.(json.RawMessage)
		if !raw {
			var err error
			if object, err = json.Marshal(part); err != nil {
				return nil, err
			}
		}
		if len(object) < 2 || object[0] != '{' {
			return nil, fmt.Errorf("flat: %T is not a JSON object", part)
		}
		members := object[1 : len(object)-1]
		if len(members) > 0 && len(out) > 1 {
			out = append(out, ',')
		}
		out = append(out, members...)
	}
	return append(out, '}'), nil
}
