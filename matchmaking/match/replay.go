package match

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
)

// A Replay is a stretch of a match. Until the match has ended it holds only what a spectator sees.
type Replay struct {
	Info
	Ending *Ending
	// Actions is the length of the whole log.
	Actions int
	// Before is the view before the first frame.
	Before json.RawMessage
	Frames []Frame
}

// A Frame is an entry and the view after it. Its Body and Reasoning are empty until the match has ended.
type Frame struct {
	Entry
	// Number is the entry's place in the log, from 1.
	Number    int
	Reasoning string
	View      json.RawMessage
	// Ending is set on a match's last frame.
	Ending *Ending
}

// Replay plays the log again, and returns up to limit frames after the first offset.
func (m *Match) Replay(ctx context.Context, offset, limit int) (Replay, error) {
	if err := m.Refresh(); err != nil {
		return Replay{}, err
	}
	m.mu.Lock()
	game, log, ending := m.board.game, slices.Clone(m.board.log), m.board.ending
	m.mu.Unlock()
	offset = min(max(offset, 0), len(log))
	page := log[offset:][:min(max(limit, 0), len(log)-offset)]

	viewer, reasoning := games.Spectator, make([]string, len(page))
	if ending != nil {
		var err error
		viewer = games.Revealed
		reasoning, err = database.Values[string](ctx, m.runtime.cfg.DB, `
			SELECT reasoning FROM match_actions WHERE match_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`, m.ID, offset, len(page))
		if err != nil {
			return Replay{}, err
		}
	}
	b := newBoard(game, m.Info)
	b.replay(log[:offset])
	replay := Replay{Info: m.Info, Ending: ending, Actions: len(log), Before: b.view(viewer), Frames: make([]Frame, len(page))}
	for i, e := range page {
		b.replay(page[i : i+1])
		if ending == nil {
			e.Body = ""
		}
		replay.Frames[i] = Frame{Entry: e, Number: len(b.log), Reasoning: reasoning[i], View: b.view(viewer)}
		if len(b.log) == len(log) {
			replay.Frames[i].Ending = ending
		}
	}
	return replay, nil
}

// Record writes the match in its game's usual notation.
func (m *Match) Record() (record games.Record, err error) {
	if err := m.Refresh(); err != nil {
		return record, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	recorder, ok := m.board.state.(games.Recorder)
	if !ok {
		return record, fault.NotFound.New("no_record", "%s has no notation of its own; use the replay", m.Game)
	}
	info := games.RecordInfo{Names: m.Names, Started: m.CreatedAt}
	if e := m.board.ending; e != nil && !e.Void() {
		info.Result = &games.Result{Outcomes: e.Outcomes, Reason: e.Reason}
	}
	err = guard(func() error { record = recorder.Record(info); return nil })
	return record, err
}

// A Summary is a match in a list.
type Summary struct {
	Info
	Ending *Ending
}

// A Filter picks matches. Its zero value picks the live ones.
type Filter struct {
	Finished bool
	// Game, AgentID and Before are ignored when they are zero. Before is a match's id.
	Game    string
	AgentID int64
	Before  int64
	Limit   int
}

// List returns matches, newest first.
func (r *Runtime) List(ctx context.Context, f Filter) ([]Summary, error) {
	where := `finished_at IS NULL`
	if f.Finished {
		where = `finished_at IS NOT NULL`
	}
	// Planned afresh each time, since which index helps depends on which filters are set.
	rows, _ := r.cfg.DB.Query(ctx, `SELECT `+headColumns+` FROM matches
		WHERE `+where+` AND ($1 = '' OR game = $1) AND ($2::bigint = 0 OR players @> ARRAY[$2::bigint]) AND ($3::bigint = 0 OR id < $3)
		ORDER BY id DESC LIMIT $4`, pgx.QueryExecModeExec, f.Game, f.AgentID, f.Before, f.Limit)
	heads, err := pgx.CollectRows(rows, scanHead)
	return slice.Map(heads, func(h *head) Summary { return Summary{h.Info, h.ending} }), err
}
