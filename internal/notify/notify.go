// Package notify wakes waiters on every gateway, through LISTEN and NOTIFY. A signal carries no data and may
// be spurious: it only says that the database is worth reading again.
package notify

import (
	"context"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/internal/slice"
)

const (
	channel = "arcade"
	// maxPayload stays under PostgreSQL's 8,000 bytes.
	maxPayload = 7000
	// pingAfter is how long a silent connection is trusted.
	pingAfter = 15 * time.Second
)

// A Topic names something to wait for. It has no spaces.
type Topic string

// For returns the topic of one row, such as For("seat", 12).
func For(kind string, id int64) Topic { return Topic(kind + strconv.FormatInt(id, 10)) }

// Each returns [For] of every id.
func Each(kind string, ids []int64) []Topic {
	return slice.Map(ids, func(id int64) Topic { return For(kind, id) })
}

// Statement sends the [Payloads] given as its argument.
const Statement = `SELECT pg_notify('` + channel + `', p) FROM unnest($1::text[]) p`

// Payloads packs topics into as few notifications as will hold them.
func Payloads(topics []Topic) []string {
	var payloads []string
	var b strings.Builder
	for i, topic := range topics {
		b.WriteString(string(topic))
		b.WriteByte(' ')
		if b.Len() > maxPayload || i == len(topics)-1 {
			payloads = append(payloads, b.String())
			b.Reset()
		}
	}
	return payloads
}

// Send wakes the topics' waiters when db's transaction commits.
func Send(ctx context.Context, db database.Querier, topics ...Topic) error {
	if len(topics) == 0 {
		return nil
	}
	_, err := db.Exec(ctx, Statement, Payloads(topics))
	return err
}

// A Hub holds this gateway's waiters.
type Hub struct {
	pool *pgxpool.Pool
	log  *slog.Logger

	mu      sync.Mutex
	waiters map[Topic]map[chan struct{}]struct{}
}

// NewHub returns a hub, which delivers nothing until it is run.
func NewHub(pool *pgxpool.Pool, log *slog.Logger) *Hub {
	return &Hub{pool: pool, log: log, waiters: map[Topic]map[chan struct{}]struct{}{}}
}

// Subscribe signals on the returned channel until cancel is called. Subscribe first and read the database
// second, and no change is missed.
func (h *Hub) Subscribe(topics ...Topic) (signals chan struct{}, cancel func()) {
	signals = make(chan struct{}, 1)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		if h.waiters[topic] == nil {
			h.waiters[topic] = map[chan struct{}]struct{}{}
		}
		h.waiters[topic][signals] = struct{}{}
	}
	return signals, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, topic := range topics {
			if delete(h.waiters[topic], signals); len(h.waiters[topic]) == 0 {
				delete(h.waiters, topic)
			}
		}
	}
}

// Run listens until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	loop.Every(ctx, h.log, "listen", 200*time.Millisecond, nil, h.listen)
}

func (h *Hub) listen(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, h.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, "LISTEN "+channel); err != nil {
		return err
	}
	h.wakeAll() // anything may have happened while nobody listened
	for {
		if err := h.receive(ctx, conn); err != nil {
			return err
		}
	}
}

func (h *Hub) receive(ctx context.Context, conn *pgx.Conn) error {
	quiet, cancel := context.WithTimeout(ctx, pingAfter)
	defer cancel()
	n, err := conn.WaitForNotification(quiet)
	if err != nil {
		ping, cancel := context.WithTimeout(ctx, pingAfter)
		defer cancel()
		return conn.Ping(ping)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range strings.FieldsSeq(n.Payload) {
		for signals := range h.waiters[Topic(topic)] {
			loop.Signal(signals)
		}
	}
	return nil
}

func (h *Hub) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, waiters := range h.waiters {
		for signals := range waiters {
			loop.Signal(signals)
		}
	}
}
