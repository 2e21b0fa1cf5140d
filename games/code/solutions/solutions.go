// Package solutions holds a reference solution to every problem family in each language. They share no code
// with the solvers that give the expected answers, so each checks the other.
package solutions

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games/code/problems"
)

// Each file has one function per family, named by its key, that calls none of the others. Python files begin
// with what their functions import.
//
//go:embed *.py *.js
var files embed.FS

// Python returns a complete solution to a family's problem with these parameters.
func Python(key string, params problems.Params) string {
	imports, function := find("py", "\n\n\ndef ", key)
	return fmt.Sprintf("%s\n\n\ndef %s\n\n\ndef solve(x):\n    return %s(x, %s)\n", imports, function, key, literal(params))
}

// JavaScript returns a complete solution to a family's problem with these parameters.
func JavaScript(key string, params problems.Params) string {
	_, function := find("js", "\n\nfunction ", key)
	return fmt.Sprintf("function %s\n\nconst solve = x => %s(x, %s);\n", function, key, literal(params))
}

// find returns the head of the file that defines key, and the definition from its name on. It panics if a
// family has no solution.
func find(extension, separator, key string) (head, function string) {
	for _, level := range []string{"easy", "medium", "hard"} {
		file, _ := files.ReadFile(level + "." + extension) // embedded
		parts := strings.Split(string(file), separator)
		for _, part := range parts[1:] {
			if strings.HasPrefix(part, key+"(") {
				return parts[0], strings.TrimSpace(part)
			}
		}
	}
	panic("no solution to " + key)
}

func literal(params problems.Params) []byte {
	object, _ := json.Marshal(params) // strings and integers
	return object
}
