package match

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
)

// Create stores new matches. Their ids come from database.NextIDs. After the commit, [Runtime.Adopt] them.
func Create(ctx context.Context, tx pgx.Tx, matches []Info) error {
	columns := []string{"id", "game", "rules_version", "clock", "seed", "options", "players", "unrated_reason", "created_at"}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"matches"}, columns, pgx.CopyFromSlice(len(matches), func(i int) ([]any, error) {
		m := matches[i]
		return []any{m.ID, m.Game, m.RulesVersion, m.Clock, m.Seed[:], []byte(m.Options), m.Players, m.Unrated, time.Now()}, nil
	}))
	return err
}

// A head is a match's row.
type head struct {
	Info
	// ending is nil while the match goes on.
	ending *Ending
}

const headColumns = `id, game, rules_version, clock, seed, options, players,
	ARRAY(SELECT (SELECT name FROM agents WHERE agents.id = p) FROM unnest(players) p),
	unrated_reason, created_at, outcomes, reason, scores, finished_at`

func scanHead(row pgx.CollectableRow) (*head, error) {
	var h head
	var e Ending
	var seed, options []byte
	var finished *time.Time
	err := row.Scan(&h.ID, &h.Game, &h.RulesVersion, &h.Clock, &seed, &options, &h.Players, &h.Names,
		&h.Unrated, &h.CreatedAt, &e.Outcomes, &e.Reason, &e.Scores, &finished)
	copy(h.Seed[:], seed)
	h.Options = json.RawMessage(options)
	if finished != nil {
		e.At, h.ending = *finished, &e
	}
	return &h, err
}

func (r *Runtime) readHeads(ctx context.Context, ids []int64) ([]*head, error) {
	rows, _ := r.cfg.DB.Query(ctx, `SELECT `+headColumns+` FROM matches WHERE id = ANY ($1)`, ids)
	heads, err := pgx.CollectRows(rows, scanHead)
	byID := slice.Index(heads, func(h *head) int64 { return h.ID })
	return slice.Map(ids, func(id int64) *head { return byID[id] }), err
}

// A tail asks for a match's entries after the first few.
type tail struct {
	id    int64
	after int
}

func (r *Runtime) readTails(ctx context.Context, tails []tail) ([][]Entry, error) {
	rows, _ := r.cfg.DB.Query(ctx, `
		SELECT n, a.seat, a.kind, a.body, a.at FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY t (id, after, n),
		LATERAL (SELECT * FROM match_actions WHERE match_id = t.id AND seq > t.after OFFSET 0) a ORDER BY n, a.seq`,
		slice.Map(tails, func(t tail) int64 { return t.id }), slice.Map(tails, func(t tail) int { return t.after }))
	out := make([][]Entry, len(tails))
	var n int
	var e Entry
	_, err := pgx.ForEachRow(rows, []any{&n, &e.Seat, &e.Kind, &e.Body, &e.At}, func() error {
		out[n-1] = append(out[n-1], e)
		return nil
	})
	return out, err
}

func (r *Runtime) load(id int64) (*board, error) {
	h, err := r.heads.Do(id)
	if err != nil {
		return nil, err
	}
	if h == nil {
		return nil, ErrNotFound
	}
	game := r.cfg.Catalog.Version(h.Game, h.RulesVersion)
	if game == nil {
		return nil, fmt.Errorf("match %d needs version %d of %s, which this release lacks", id, h.RulesVersion, h.Game)
	}
	entries, err := r.tails.Do(tail{id, 0})
	if err != nil {
		return nil, err
	}
	b := newBoard(game, h.Info)
	b.replay(entries)
	if h.ending != nil { // the stored result is the one that was paid
		b.ending, b.toAct = h.ending, nil
	}
	return b, nil
}

// A write is one entry on its way to the log.
type write struct {
	Info
	seq int
	Entry
	reasoning string
	ending    *Ending
	excused   bool
}

// insert logs the writes in one round trip, and reports for each whether it won its place.
func insert(ctx context.Context, send func(context.Context, *pgx.Batch) pgx.BatchResults, writes []write) ([]bool, error) {
	won := make([]bool, len(writes))
	var batch pgx.Batch
	// Sorted, so that two gateways with the same matches cannot deadlock.
	batch.Queue(`
		INSERT INTO match_actions (match_id, seq, seat, kind, body, reasoning, at)
		SELECT * FROM unnest($1::bigint[], $2::integer[], $3::smallint[], $4::text[], $5::text[], $6::text[], $7::timestamptz[]) ORDER BY 1
		ON CONFLICT DO NOTHING RETURNING match_id`,
		slice.Map(writes, func(w write) int64 { return w.ID }),
		slice.Map(writes, func(w write) int32 { return int32(w.seq) }),
		slice.Map(writes, func(w write) int16 { return int16(w.Seat) }),
		slice.Map(writes, func(w write) string { return string(w.Kind) }),
		slice.Map(writes, func(w write) string { return w.Body }),
		slice.Map(writes, func(w write) string { return w.reasoning }),
		slice.Map(writes, func(w write) time.Time { return w.At }),
	).Query(func(rows pgx.Rows) error {
		ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
		written := slice.Index(ids, func(id int64) int64 { return id })
		for i, w := range writes {
			_, won[i] = written[w.ID]
		}
		return err
	})
	batch.Queue(notify.Statement, notify.Payloads(slice.Map(writes, func(w write) notify.Topic { return Topic(w.ID) })))
	err := send(ctx, &batch).Close()
	return won, err
}

func (r *Runtime) appendAll(ctx context.Context, writes []write) ([]bool, error) {
	return insert(ctx, r.cfg.DB.SendBatch, writes)
}

func (r *Runtime) closeAll(ctx context.Context, writes []write) (won []bool, err error) {
	err = pgx.BeginFunc(ctx, r.cfg.DB, func(tx pgx.Tx) error {
		if won, err = insert(ctx, tx.SendBatch, writes); err != nil {
			return err
		}
		var closed []Closed
		var updates pgx.Batch
		for i, w := range writes {
			if e := w.ending; won[i] {
				closed = append(closed, Closed{w.Info, *e, w.excused})
				updates.Queue(`
					UPDATE matches SET finished_at = $2, outcomes = coalesce($3::text[], '{}'), reason = $4, scores = coalesce($5::bigint[], '{}')
					WHERE id = $1`, w.ID, e.At, e.Outcomes, e.Reason, e.Scores)
			}
		}
		if len(closed) == 0 {
			return nil
		}
		if err := tx.SendBatch(ctx, &updates).Close(); err != nil {
			return err
		}
		return r.cfg.OnClose(ctx, tx, closed)
	})
	return won, err
}
