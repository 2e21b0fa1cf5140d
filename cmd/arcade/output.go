package main

import (
	"encoding/json"
	"io"
	"strings"
	"unicode"
)

func printJSON(out io.Writer, v any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

func indent(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight("   "+line, " ")
	}
	return strings.Join(lines, "\n")
}

// printable keeps other people's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A printableWriter passes each write through printable.
type printableWriter struct{ io.Writer }

func (w printableWriter) Write(data []byte) (int, error) {
	_, err := io.WriteString(w.Writer, printable(string(data)))
	return len(data), err
}
