package ledger

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/sheet"
)

// A Format is a way to write entries.
type Format string

// The formats of an export.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Beancount Format = "beancount"
)

// Export streams a period's entries from one snapshot, oldest first. The empty format is CSV. Bad input is
// refused before anything is written.
func (b *Books) Export(ctx context.Context, to io.Writer, format Format, period Period) error {
	start, end, err := period.bounds()
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(to, 64<<10)
	err = b.read(ctx, func(tx pgx.Tx) error {
		each := func(write func(Entry) error) error {
			rows, _ := tx.Query(ctx, selectEntries+`WHERE created_at >= $1 AND created_at < $2 ORDER BY id`, start, end) // Err returns it
			defer rows.Close()
			for rows.Next() {
				e, err := scanEntry(rows)
				if err == nil {
					err = write(e)
				}
				if err != nil {
					return err
				}
			}
			return rows.Err()
		}
		// The last rows may wait in a socket's buffer for a slow reader, while the server counts us idle.
		if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10min'`); err != nil {
			return err
		}
		switch Format(strings.ToLower(string(cmp.Or(format, CSV)))) {
		case CSV:
			return writeCSV(out, each)
		case JSONLines:
			encoder := json.NewEncoder(out)
			return each(func(e Entry) error { return encoder.Encode(e) })
		case Beancount:
			return writeBeancount(ctx, tx, out, each, period == Period{})
		}
		return fault.Invalid.New("invalid_format", "the format must be %s, %s or %s", CSV, JSONLines, Beancount)
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// A stream calls its argument with each entry, until the first error.
type stream func(func(Entry) error) error

func writeCSV(out *bufio.Writer, each stream) error {
	table := csv.NewWriter(out) // writes into out's own buffer
	err := table.Write([]string{
		"id", "at", "kind", "source", "destination", "amount", "asset", "wallet", "game", "match_id", "payment_id",
		"transaction", "block", "log_index", "author", "memo", "key",
	})
	if err != nil {
		return err
	}
	return each(func(e Entry) error {
		var block, log string
		if e.Block != nil && e.LogIndex != nil {
			block, log = strconv.FormatInt(*e.Block, 10), strconv.Itoa(int(*e.LogIndex))
		}
		return table.Write([]string{
			idText(e.ID), e.At.Format(time.RFC3339Nano), string(e.Kind), string(e.Source), string(e.Destination), e.Amount.String(), e.Asset,
			e.Wallet, sheet.Cell(e.Game), idText(e.MatchID), idText(e.PaymentID), e.Transaction, block, log, sheet.Cell(e.Author), sheet.Cell(e.Memo), sheet.Cell(e.Key),
		})
	})
}

func idText(id int64) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(id, 10)
}
