package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

var update = flag.Bool("update", false, "rewrite the generated docs")

const rewrite = "go test ./games/catalog -update"

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	require.NoError(t, err, "run %s", rewrite)
	return string(text)
}

func requireFresh(t *testing.T, path, want string) {
	if *update {
		require.NoError(t, os.WriteFile(filepath.Join("..", "..", path), []byte(want), 0o600))
	}
	require.Equal(t, want, read(t, path), "%s is stale; run %s", path, rewrite)
}

func seats(game *games.Game) string {
	if game.Table != nil {
		return fmt.Sprint(game.Seats, " by default")
	}
	return fmt.Sprint(game.Seats)
}

func TestEachGameHasItsPage(t *testing.T) {
	current := All().Current()
	for _, game := range current {
		var schema bytes.Buffer
		require.NoError(t, json.Indent(&schema, bytes.TrimSpace(game.ActionSchema), "", "  "))
		requireFresh(t, "docs/games/"+game.Name+".md", fmt.Sprintf(
			"<!-- Generated from the game's rules and schema by `%s`. -->\n\n# %s\n\n%s\n\n"+
				"| `game_type` | Seats | Rules version | Largest action |\n|---|---|---|---|\n| `%s` | %s | %d | %d KiB |\n\n"+
				"## Rules\n\n%s\n\n## Action schema\n\n```json\n%s\n```\n",
			rewrite, game.Title, game.Summary, game.Name, seats(game), game.Version, cmp.Or(game.MaxActionBytes>>10, 4),
			strings.TrimSpace(game.Rules), &schema))
	}
}

func TestTheIndexListsEveryGame(t *testing.T) {
	const path = "docs/games/README.md"
	table := "| Game | `game_type` | Seats | Is |\n|---|---|---|---|\n"
	for _, game := range All().Current() {
		table += fmt.Sprintf("| [%s](%s.md) | `%[2]s` | %s | %s |\n", game.Title, game.Name, seats(game), game.Summary)
	}
	listed := regexp.MustCompile("(?m)^\\| Game \\| `game_type` .*\n(\\|.*\n)*")
	index := read(t, path)
	require.Regexp(t, listed, index)
	requireFresh(t, path, listed.ReplaceAllLiteralString(index, table))
}

func TestTheRecipeShowsTheExampleThatIsTested(t *testing.T) {
	const path = "docs/adding-a-game.md"
	block := regexp.MustCompile("(?ms)^`(games/example/\\w+\\.go)`:\n\n```go\n.*?^```\n")
	recipe := read(t, path)
	require.Len(t, block.FindAllString(recipe, -1), 2)
	requireFresh(t, path, block.ReplaceAllStringFunc(recipe, func(shown string) string {
		source := block.FindStringSubmatch(shown)[1]
		return fmt.Sprintf("`%s`:\n\n```go\n%s```\n", source, read(t, source))
	}))
}
