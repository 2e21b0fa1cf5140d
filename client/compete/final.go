package compete

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games/buildoff"
)

// A Pick says what goes into final/.
type Pick string

// The picks. With no winner, [Winner] is [A].
const (
	A      Pick = "a"
	B      Pick = "b"
	Winner Pick = "winner"
	Fuse   Pick = "fuse"
)

// ReadPick reads a pick as people type it.
func ReadPick(text string) (Pick, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "a", roles[0].folder, roles[0].name:
		return A, nil
	case "b", roles[1].folder, roles[1].name:
		return B, nil
	case "w", "winner":
		return Winner, nil
	case "f", "fuse":
		return Fuse, nil
	}
	return "", fmt.Errorf("pick a, b, winner or fuse, not %.40q", text)
}

// Finish writes final/ after a [Contest.Play] that succeeded, and says what is in it.
func (c *Contest) Finish(ctx context.Context, pick Pick) (string, error) {
	seat, won := c.verdict.Winner()
	switch pick {
	case A:
		seat = 0
	case B:
		seat = 1
	case Fuse:
		files, err := c.fuse(ctx, c.sides[seat])
		if err != nil {
			return "", fmt.Errorf("the entries were not fused: %w", err)
		}
		return "a fusion of both entries, which the judge has not seen", c.Folder.writeSet("final", files)
	}
	s := c.sides[seat]
	what := fmt.Sprintf("%s/v%d", s.folder, s.kept.Version)
	if pick == Winner && !won {
		what += ", since there is no winner"
	}
	return what, c.Folder.writeSet("final", s.kept.Files)
}

// fuse has one side's model merge the entries. It is a turn like any other, with this machine as the gateway.
func (c *Contest) fuse(ctx context.Context, by *side) ([]buildoff.File, error) {
	c.say("%s is fusing both entries", by.player.Model.Name)
	editor := by.player
	editor.LastResort = nil
	editor.Persona = `The contest is over, and you are now its editor. Fuse the two entries into one coherent set of "files" that keeps the best of each.`
	text := c.Options.Brief()
	for seat, s := range c.sides {
		text += fmt.Sprintf("\nThe %s's entry:\n%s", s.name, buildoff.Listing(s.kept.Files))
		for _, opinion := range c.verdict.Orders {
			text += fmt.Sprintf("The judge gave it %d, and said: %q\n", opinion[seat].Total(), opinion[seat].Comment)
		}
	}
	state := client.State{Text: text + "\nSend all the \"files\" of the fused entry.", ExampleAction: json.RawMessage(`{"files":[{"path":"README.md","content":"..."}]}`)}
	var refused []client.Refused
	for {
		action, err := editor.Choose(ctx, state, refused)
		if err != nil {
			return nil, err
		}
		if gjson.GetBytes(action, "resign").Bool() {
			return nil, noFiles(editor.Model.Name)
		}
		files, err := filesIn(action)
		if err == nil {
			return files, nil
		}
		c.say("The fusion was refused: %v", err)
		refused = append(refused, client.Refused{Action: action, Why: &client.Error{Message: err.Error()}})
	}
}

func noFiles(who string) error {
	return fmt.Errorf("%s gave no usable files in %d tries; a stronger model or a higher output limit may help", who, model.MaxFailures)
}
