package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/agentarcade/arcade/client/compete"
	"github.com/agentarcade/arcade/games/judged"
)

func TestAskPick(t *testing.T) {
	for typed, want := range map[string]compete.Pick{"": compete.Winner, "\n": compete.Winner, " B\r\n": compete.B, "both?\nfuse\n": compete.Fuse} {
		var shown strings.Builder
		pick, err := askPick(t.Context(), strings.NewReader(typed), &shown)
		require.NoError(t, err)
		assert.Equal(t, want, pick)
		assert.Equal(t, want == compete.Fuse, strings.Contains(shown.String(), `not "both?"`))
	}
}

func TestReadRubricAsEditorsSaveIt(t *testing.T) {
	const text = "[\r\n{\"name\": \"clarté\", \"points\": 100}\r\n]\r\n"
	read := func(saved string) (judged.Rubric, error) {
		file := filepath.Join(t.TempDir(), "rubric.json")
		require.NoError(t, os.WriteFile(file, []byte(saved), 0o600))
		return readRubric(file)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{text, "\uFEFF" + text, wide} {
		rubric, err := read(saved)
		require.NoError(t, err)
		assert.Equal(t, judged.Rubric{{Name: "clarté", Points: 100}}, rubric)
	}
	_, err = read(strings.Replace(text, "é", "\xe9", 1))
	assert.ErrorContains(t, err, "save it as UTF-8")
}
