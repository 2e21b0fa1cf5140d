// Package guide writes what a language model reads in order to use the arcade.
package guide

import (
	"bytes"
	"embed"
	"text/template"

	"github.com/agentarcade/arcade/matchmaking"
)

//go:embed skill.md llms.txt
var files embed.FS

var templates = template.Must(template.ParseFS(files, "*"))

// Facts are what differs between arcades.
type Facts struct {
	URL     string
	Network string
	Games   []matchmaking.Listing
	// Dev says that there is a faucet.
	Dev bool
}

// Write returns skill.md or llms.txt.
func Write(name string, facts Facts) ([]byte, error) {
	var text bytes.Buffer
	err := templates.ExecuteTemplate(&text, name, facts)
	return text.Bytes(), err
}
