// Package compete runs a build-off between two models on a gateway, and keeps their work in a folder. It runs
// nothing that they write.
package compete

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/buildoff"
	"github.com/agentarcade/arcade/games/judged"
)

// A Contest is one build-off. Set its exported fields, and call [Contest.Play] once.
type Contest struct {
	// Options are complete, as [buildoff.ReadOptions] gives them, and have a mission.
	Options buildoff.Options
	// Contenders are registered models: the pragmatist, and then the architect.
	Contenders [2]versus.Contender
	Folder     *Folder
	// Progress, if it is set, is given a line for each step, one at a time.
	Progress func(line string)

	sides          [2]*side
	gameID         int64
	verdict        *judged.Verdict
	began, judging sync.Once
	saying         sync.Mutex
}

// Play has the models build, review and improve, and writes each piece of work as it comes and then the judge's
// report. An error means that the entries were not judged; what was made until then stays in the folder.
func (c *Contest) Play(ctx context.Context) error {
	options, err := json.Marshal(c.Options)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	entrants := make([]versus.Entrant, len(c.sides))
	for seat := range c.sides {
		s := newSide(c, seat, stop)
		c.sides[seat] = s
		entrants[seat] = versus.Entrant{Client: c.Contenders[seat].Client, Model: s.player.Model.Name, Player: s, See: s.see}
	}
	// The longest clock, since a whole set of files takes a model minutes.
	endings := versus.Table(ctx, client.Join{Game: buildoff.Game.Name, Clock: "correspondence", Options: options}, entrants)
	for seat, s := range c.sides {
		s.see(endings[seat].State)
		s.keep(s.unsent)
	}
	err = c.conclude(endings)
	if !c.Began() {
		return err
	}
	return errors.Join(err, create(c.Folder.root, "judge-report.md", c.report(err)))
}

// begin writes the mission only once there is a match, so that a refused join leaves nothing behind.
func (c *Contest) begin(gameID int64) (err error) {
	c.began.Do(func() {
		c.gameID = gameID
		c.say("Game %d has begun; writing to %s", gameID, c.Folder.Path)
		err = create(c.Folder.root, "mission.md", fmt.Sprintf("# Mission\n\n%s\nRounds of review: %d\n", c.Options.Brief(), c.Options.Rounds))
	})
	return err
}

// Began reports whether the gateway started the match, and so whether the folder holds anything.
func (c *Contest) Began() bool { return c.gameID != 0 }

// conclude reads the verdict, or says why there is none.
func (c *Contest) conclude(endings []versus.Ending) error {
	var interrupted error
	for seat, s := range c.sides {
		switch err := endings[seat].Err; {
		case s.err != nil:
			return s.err
		case errors.Is(err, context.Canceled): // perhaps only because the other side failed
			interrupted = err
		case err != nil && !c.Began():
			return err
		case err != nil:
			return fmt.Errorf("%s: %w", s.folder, err)
		case s.player.Stats.Forfeits > 0:
			return noFiles(s.folder)
		}
	}
	if interrupted != nil {
		return interrupted
	}
	last := endings[0].State
	raw := gjson.GetBytes(last.Raw, "verdict")
	if !raw.Exists() {
		return fmt.Errorf("the match ended with no verdict (%.40s)", last.Reason)
	}
	verdict, err := judged.Read(json.RawMessage(raw.Raw), c.Options.Rubric)
	if err != nil {
		return fmt.Errorf("the gateway's verdict cannot be read: %w", err)
	}
	c.verdict = &verdict
	return nil
}

func (c *Contest) say(format string, args ...any) {
	c.saying.Lock()
	defer c.saying.Unlock()
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, args...))
	}
}
