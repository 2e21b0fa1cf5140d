package match

import (
	"context"

	"github.com/agentarcade/arcade/games"
)

// A Follower steps through a match as it is played. It has an engine of its own, so a frame costs one action
// and one view, and neither is made under the match's lock. It holds nothing that needs closing, and is not safe
// for concurrent use.
type Follower struct {
	match *Match
	seat  games.Seat
	// given counts the entries that were skipped or have been given as frames.
	given int
	board *board
	// log and ending are the match's, as last seen.
	log    []Entry
	ending *Ending
	err    error
}

// Follow returns a follower of what a seat or games.Spectator sees, from the entry after the first few. Its
// frames never have a Body or Reasoning, or more than that seat's view, even once the match has ended.
func (m *Match) Follow(seat games.Seat, after int) *Follower {
	return &Follower{match: m, seat: max(seat, games.Spectator), given: max(after, 0)}
}

// Next waits for the next frame. It reports false when there is none because the follower is [Follower.Done],
// ctx has ended, or the database failed ([Follower.Err]). After the last two it may be called again.
func (f *Follower) Next(ctx context.Context) (Frame, bool) {
	m := f.match
	if f.given >= len(f.log) {
		f.err = m.AwaitActions(ctx, f.given)
		m.mu.Lock()
		// A log only grows, so its entries can be read after the lock is gone.
		game := m.board.game
		f.log, f.ending = m.board.log, m.board.ending
		m.mu.Unlock()
		if f.given >= len(f.log) {
			return Frame{}, false
		}
		if f.board == nil {
			f.board = newBoard(game, m.Info)
		}
	}
	f.given++
	f.board.replay(f.log[len(f.board.log):f.given])
	frame := Frame{Entry: f.log[f.given-1], Number: f.given, View: f.board.view(f.seat)}
	frame.Body = ""
	if f.Done() {
		frame.Ending = f.ending
	}
	return frame, true
}

// Done reports whether the match has ended and Next has nothing more to give.
func (f *Follower) Done() bool { return f.ending != nil && f.given >= len(f.log) }

// Err returns the failure that cut the last wait short, if any.
func (f *Follower) Err() error { return f.err }
