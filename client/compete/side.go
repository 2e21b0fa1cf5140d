package compete

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/buildoff"
)

type role struct{ folder, name, persona string }

var roles = [2]role{
	{"agent-a", "pragmatist", "You are the pragmatist. Build the smallest thing that does the whole job: few files, plain steps, " +
		"working examples. In a review, look for what would fail in use and for what could be cut."},
	{"agent-b", "architect", "You are the architect. Build something that will last: parts with one job each, stated edge cases, " +
		"room to grow. In a review, look for missing cases and for what would be hard to change."},
}

var (
	filesSchema = json.RawMessage(`{"type":"object","properties":{"files":{"type":"array","items":{"type":"object",` +
		`"properties":{"path":{"type":"string"},"content":{"type":"string"}},"required":["path","content"],"additionalProperties":false}},` +
		`"reason":{"type":"string"}},"required":["files","reason"],"additionalProperties":false}`)
	reviewSchema = json.RawMessage(`{"type":"object","properties":{"review":{"type":"string"},"reason":{"type":"string"}},` +
		`"required":["review","reason"],"additionalProperties":false}`)
)

// A side plays one seat, and writes that seat's work to the folder.
type side struct {
	role
	contest *Contest
	player  model.Player
	// stop ends the contest, so that no tokens go on work that cannot be kept.
	stop func()
	err  error

	// kept is the latest work in the folder. unsent is the model's last answer, which the gateway never takes if
	// the match ends first.
	kept, unsent buildoff.Entry
}

func newSide(c *Contest, seat int, stop func()) *side {
	s := &side{role: roles[seat], contest: c, player: *c.Contenders[seat].Model, stop: stop}
	s.player.Persona, s.player.Schema = s.persona, schemaFor
	// Files that are already in stay in the contest, whatever becomes of a later answer.
	s.player.LastResort = func(state client.State) json.RawMessage {
		if phaseOf(state) == buildoff.Build {
			return nil
		}
		s.say("gave no usable answer in %d tries, and passes", model.MaxFailures)
		return json.RawMessage(`{"pass":true}`)
	}
	return s
}

func phaseOf(state client.State) buildoff.Phase {
	return buildoff.Phase(gjson.GetBytes(state.Raw, "phase").Str)
}

func schemaFor(state client.State) json.RawMessage {
	if phaseOf(state) == buildoff.Review {
		return reviewSchema
	}
	return filesSchema
}

// Choose implements [client.Player].
func (s *side) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	reviewing := phaseOf(state) == buildoff.Review
	switch {
	case len(refused) > 0:
		s.say("was refused: %s", refused[len(refused)-1].Why.Message)
	case reviewing:
		s.say("is reviewing its rival's v%d", s.kept.Version)
	default:
		s.say("is building v%d", s.kept.Version+1)
	}
	action, err := s.player.Choose(ctx, state, refused)
	s.unsent = buildoff.Entry{}
	if reviewing {
		s.unsent.Review, s.unsent.Reviewed = gjson.GetBytes(action, "review").Str, s.kept.Version
	} else if files, err := filesIn(action); err == nil {
		s.unsent.Files, s.unsent.Version = files, s.kept.Version+1
	}
	return action, err
}

func filesIn(action json.RawMessage) ([]buildoff.File, error) {
	return buildoff.ReadFiles(json.RawMessage(gjson.GetBytes(action, "files").Raw))
}

// see keeps the seat's own entry. A seat must act in every phase, so it is shown each version.
func (s *side) see(state client.State) {
	if state.GameID == 0 {
		return
	}
	var view buildoff.Fields
	s.fail(errors.Join(s.contest.begin(state.GameID), json.Unmarshal(state.Raw, &view)))
	s.keep(view.Entries[games.PlayerID(state.YourPlayerID)])
	if view.Phase == buildoff.Judging && !state.GameOver {
		s.contest.judging.Do(func() { s.contest.say("The judge is scoring both entries") })
	}
}

func (s *side) keep(entry buildoff.Entry) {
	folder := s.contest.Folder
	if entry.Reviewed > s.kept.Reviewed && entry.Review != "" {
		s.kept.Reviewed = entry.Reviewed
		s.fail(create(folder.root, fmt.Sprintf("%s/review-of-rival-v%d.md", s.folder, entry.Reviewed), entry.Review+"\n"))
	}
	if entry.Version > s.kept.Version {
		s.kept.Version, s.kept.Files = entry.Version, entry.Files
		if s.fail(folder.writeSet(fmt.Sprintf("%s/v%d", s.folder, entry.Version), entry.Files)); s.err == nil {
			s.say("finished v%d, of %d file(s)", entry.Version, len(entry.Files))
		}
	}
}

func (s *side) fail(err error) {
	if err != nil && s.err == nil {
		s.err = err
		s.stop()
	}
}

func (s *side) say(format string, args ...any) {
	s.contest.say("%s (%s) %s", s.folder, s.name, fmt.Sprintf(format, args...))
}
