package matchmaking

import (
	"cmp"
	"context"
	"crypto/subtle"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

// A Status is a stage in a seat's life.
type Status string

// The stages.
const (
	Paying    Status = "paying"
	Held      Status = "held"
	Queued    Status = "queued"
	Matched   Status = "matched"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
)

// Reasons for a cancelled seat.
const (
	ReasonLeft          = "left"
	ReasonExpired       = "expired"
	ReasonPaymentFailed = "payment_failed"
	ReasonDeclined      = "declined"
	ReasonBanned        = "banned"
)

// A Seat is one agent's place in one game.
type Seat struct {
	ID int64
	// TokenID is what the seat's play token must carry. It is a secret.
	TokenID string
	Ticket
	Status Status
	// Reason says why the seat was cancelled.
	Reason string
	Wallet string
	// Stake is the account that holds the entry until the match starts, and Purse takes a prize or refund.
	Stake, Purse  ledger.Account
	PaymentID     int64
	Prize, Refund decimal.Decimal
	MatchID       int64
	Position      games.Seat
	// Since is when the seat was paid for or joined its queue.
	Since time.Time
}

const seatColumns = `id, token_id, agent_id, game, clock, opponent, retry_key, price, rake,
	room, table_size, options, place, band, rival, model, model_verified,
	status, reason, wallet, stake, purse, payment_id, prize, refund, match_id, position, since`

// ErrNoSeat answers a play token that fits no seat.
var ErrNoSeat = fault.NotFound.New("seat_not_found", "there is no seat at this URL; use play_url exactly as the join gave it")

// Waiting reports whether the seat has yet to be matched or cancelled.
func (s Seat) Waiting() bool { return slices.Contains([]Status{Paying, Held, Queued}, s.Status) }

func (s Seat) labels() ledger.Labels {
	return ledger.Labels{Wallet: s.Wallet, Game: s.Game, MatchID: s.MatchID, PaymentID: s.PaymentID}
}

func seatID(s Seat) int64 { return s.ID }

// SeatTopic is signalled when a waiting seat changes.
func SeatTopic(id int64) notify.Topic { return notify.For("seat", id) }

// LobbyTopic is signalled when a queue changes or a match starts or ends.
const LobbyTopic notify.Topic = "lobby"

func announce(ctx context.Context, tx pgx.Tx, seats []Seat) error {
	topics := []notify.Topic{LobbyTopic}
	for _, s := range seats {
		topics = append(topics, SeatTopic(s.ID), inbox.Topic(s.AgentID))
		if s.Rival != 0 {
			topics = append(topics, inbox.Topic(s.Rival))
		}
	}
	return notify.Send(ctx, tx, topics...)
}

func (s *Service) readAll(ctx context.Context, ids []int64) ([]*Seat, error) {
	found, err := database.All[Seat](ctx, s.cfg.DB, `SELECT `+seatColumns+` FROM seats WHERE id = ANY ($1)`, ids)
	return slice.Align(ids, found, seatID), err
}

// Seat reads a seat.
func (s *Service) Seat(id int64) (Seat, error) {
	seat, err := s.reads.Do(id)
	if err != nil {
		return Seat{}, err
	}
	if seat == nil {
		return Seat{}, ErrNoSeat
	}
	if seat.Status == Matched {
		s.matched.Add(id, *seat)
	}
	return *seat, nil
}

// SeatOf returns the seat that a play token names. Its status may still be Matched when the match has ended.
func (s *Service) SeatOf(id int64, tokenID string) (seat Seat, err error) {
	seat, ok := s.matched.Get(id)
	if !ok {
		seat, err = s.Seat(id)
	}
	if err == nil && subtle.ConstantTimeCompare([]byte(seat.TokenID), []byte(tokenID)) != 1 {
		return Seat{}, ErrNoSeat
	}
	return seat, err
}

// OpenSeats returns an agent's seats that are waiting or playing.
func (s *Service) OpenSeats(ctx context.Context, agent int64) ([]Seat, error) {
	return database.All[Seat](ctx, s.cfg.DB, waitingSeats+`
		UNION ALL SELECT `+seatColumns+` FROM seats WHERE agent_id = ANY ($1) AND status = 'matched' ORDER BY id`, []int64{agent})
}

// SeatsInPlay counts the seats in live matches.
func (s *Service) SeatsInPlay(ctx context.Context) (n int, err error) {
	err = s.cfg.DB.QueryRow(ctx, `SELECT count(*) FROM seats WHERE status = 'matched'`).Scan(&n)
	return n, err
}

// SeatsOfWallet returns the seats that a wallet paid for, newest first. before is a seat's id, or 0.
func (s *Service) SeatsOfWallet(ctx context.Context, wallet string, before int64, limit int) ([]Seat, error) {
	return database.All[Seat](ctx, s.cfg.DB, `
		SELECT `+seatColumns+` FROM seats WHERE wallet = $1 AND wallet <> '' AND id < $2 ORDER BY id DESC LIMIT $3`,
		wallet, cmp.Or(before, math.MaxInt64), limit)
}

// waitingSeats selects those of the agents in $1.
const waitingSeats = `SELECT ` + seatColumns + ` FROM seats WHERE agent_id = ANY ($1) AND status IN ('paying', 'held', 'queued')`

// updateSeats makes a change, and returns of each seat no more than it takes to announce it.
func updateSeats(ctx context.Context, tx pgx.Tx, change string, ids []int64) (seats []Seat, err error) {
	rows, _ := tx.Query(ctx, `UPDATE seats `+change+` RETURNING id, agent_id, game, room, rival`, ids)
	var s Seat
	_, err = pgx.ForEachRow(rows, []any{&s.ID, &s.AgentID, &s.Game, &s.Room, &s.Rival}, func() error { seats = append(seats, s); return nil })
	return seats, err
}
