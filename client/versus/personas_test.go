package versus

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/agentarcade/arcade/games/thunderdome"
)

func TestReadCastTakesFilesAsPeopleWriteThem(t *testing.T) {
	want := []Role{
		{Persona: thunderdome.Persona{Name: "Old Salt", Persona: "A pirate. His motto: stay dry."}},
		{Persona: thunderdome.Persona{Name: "Zoë-Ann", Persona: "A poet 😀"}},
	}
	const plain = "Old Salt: A pirate. His motto: stay dry.\nZoë-Ann: A poet 😀"
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	require.NoError(t, err)
	for text, structured := range map[string]bool{
		plain: false, "\uFEFF" + plain + "\n\n": false, notepad: false,
		"# The cast\n\n- **Old Salt:** A pirate.\n  His motto: stay dry.\n- **Zoë-Ann**: A poet 😀\n":                                             false,
		"  1. Old Salt - A pirate. His motto: stay dry.\n  2) Zoë-Ann — A poet 😀":                                                                false,
		"Old Salt\tA pirate. His motto: stay dry.\n---\nZoë-Ann:\nA poet 😀":                                                                      false,
		"[\n\t{\"Name\": \"Old Salt\", \"description\": \"A pirate. His motto: stay dry.\"},\n\t\"Zo\\u00eb-Ann: A poet \\ud83d\\ude00\"\n]":     false,
		"personas:\n  - name: Old Salt\n    persona: >\n      A pirate.\n      His motto: stay dry.\n  - name: Zoë-Ann\n    persona: A poet 😀\n": true,
		"Old Salt: 'A pirate. His motto: stay dry.'\nZoë-Ann:\n  persona: A poet 😀\n":                                                            true,
	} {
		cast, err := ReadCast(strings.NewReader(text), structured)
		require.NoError(t, err, text)
		assert.Equal(t, want, cast, text)
	}
	cast, err := ReadCast(strings.NewReader(`[{"name": "A", "persona": "a", "model": "ollama:llama3.2:3b"}, "B: b"]`), true)
	require.NoError(t, err)
	assert.Equal(t, []string{"ollama:llama3.2:3b", ""}, []string{cast[0].Player, cast[1].Player})
}

func TestReadCastNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "this has 0",
		"A: a":                                 "this has 1",
		"A: a\nand so on\nB: b":                "line 2",
		"A: a\na: b":                           `named "a"`,
		"A: a\nB:":                             `fighter 2: there is no "persona"`,
		"A: a\nB: caf\xe9":                     "UTF-8",
		"A: a\nB: " + strings.Repeat("é", 401): "401 characters",
		strings.Repeat("#", 1<<17):             "64 KiB",
		`[{"name": "A", "persnoa": "a"}]`:      `"persnoa" is not a field`,
		`[{"name": 7, "persona": "a"}]`:        "must be text",
		`[{"persona": "a"}, "B: b"]`:           "fighter 1 has no name",
		`[{"name": "A"`:                        "not YAML or JSON",
		`[1, 2]`:                               "write a list",
	} {
		_, err := ReadCast(strings.NewReader(text), false)
		assert.ErrorContains(t, err, want)
	}
}
