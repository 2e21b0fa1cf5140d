package reconcile_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http/httptest"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/ledger/reconcile"
	"github.com/agentarcade/arcade/payments/chain"
)

// A match makes eight entries, and three logs in a block of its own: two payments and a payout.
const entriesPerMatch, logsPerMatch, wallets = 8, 3, 100

var (
	treasury      = common.Address{0x77}
	transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
)

func word(n int64) common.Hash { return common.BigToHash(big.NewInt(n)) }

func wallet(n int64) common.Address { return common.BigToAddress(big.NewInt(1 + n%wallets)) }

// A node works out the logs of so many matches as it is asked, since an EVM would take hours to make them.
type node struct{ matches int64 }

func (node) ChainId() hexutil.Uint64 { return 1 } //nolint:revive // the name makes eth_chainId

func (n node) Call(any, any) common.Hash { return word(4000 * n.matches) }

func (n node) GetBlockByNumber(number rpc.BlockNumber, _ bool) map[string]any {
	if number < 0 {
		number = rpc.BlockNumber(n.matches)
	}
	return map[string]any{"number": number, "hash": word(int64(number))}
}

func (node) GetLogs(q struct {
	FromBlock, ToBlock rpc.BlockNumber
	Topics             []any
}) []types.Log {
	logs := []types.Log{}
	for n := int64(q.FromBlock); n <= int64(q.ToBlock) && q.Topics[0] == transferTopic.Hex(); n++ {
		add := func(index uint, from, to common.Address, value int64) {
			logs = append(logs, types.Log{
				Topics: []common.Hash{transferTopic, common.BytesToHash(from[:]), common.BytesToHash(to[:])},
				Data:   word(value).Bytes(), BlockNumber: uint64(n), TxHash: word(n), Index: index,
			})
		}
		if q.Topics[1] == nil {
			add(0, wallet(n), treasury, 20_000)
			add(1, wallet(n+1), treasury, 20_000)
		} else {
			add(2, treasury, wallet(n), 36_000)
		}
	}
	return logs
}

func fill(b *testing.B, db *pgxpool.Pool, matches int64) {
	exec := func(sql string, args ...any) {
		_, err := db.Exec(b.Context(), sql, args...)
		require.NoError(b, err)
	}
	exec(`INSERT INTO deployment (chain_id, token, treasury, start_block, start_hash, booked_block, booked_hash, final_block, final_hash)
		VALUES (1, '', $1, 0, $2, $3, $4, $3, $4)`, treasury.Hex(), word(0).Hex(), matches, word(matches).Hex())
	var names []string
	for n := range int64(wallets) {
		names = append(names, wallet(n).Hex())
	}
	exec(`
		INSERT INTO ledger_transfers (key, kind, source, destination, amount, wallet, game, match_id, tx_hash, block, log_index)
		SELECT n || ':' || step, kind, source, destination, amount, wallet, 'go', n,
			CASE WHEN log >= 0 THEN '0x' || lpad(to_hex(n), 64, '0') END, CASE WHEN log >= 0 THEN n END, log
		FROM generate_series(1, $1::bigint) n,
			LATERAL (SELECT ($2::text[])[1 + n % $3], ($2::text[])[1 + (n + 1) % $3]) w (winner, loser),
			LATERAL (VALUES
				(1, 'payment', 'treasury', 'held:a' || n, 0.02, winner, 0), (2, 'payment', 'treasury', 'held:b' || n, 0.02, loser, 1),
				(3, 'entry', 'held:a' || n, 'pot:' || n, 0.02, winner, NULL), (4, 'entry', 'held:b' || n, 'pot:' || n, 0.02, loser, NULL),
				(5, 'prize', 'pot:' || n, 'owed:' || winner, 0.036, winner, NULL), (6, 'fee', 'pot:' || n, 'fees', 0.004, NULL, NULL),
				(7, 'payout', 'owed:' || winner, 'sending:' || winner, 0.036, winner, NULL), (8, 'sent', 'sending:' || winner, 'treasury', 0.036, winner, 2)
			) e (step, kind, source, destination, amount, wallet, log)`, matches, names, wallets)
	exec(`VACUUM ANALYZE`)
}

// measure runs work as a benchmark, and adds the most heap that a collection found live.
func measure(b *testing.B, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		runtime.GC()
		stop, peak := make(chan struct{}), make(chan uint64)
		go func() {
			live, most := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
			for tick := time.Tick(10 * time.Millisecond); ; {
				metrics.Read(live)
				most = max(most, live[0].Value.Uint64())
				select {
				case <-tick:
				case <-stop:
					peak <- most
					return
				}
			}
		}()
		var err error
		for b.Loop() {
			err = errors.Join(err, work())
		}
		close(stop)
		b.ReportMetric(float64(<-peak)/1e6, "live-MB")
		require.NoError(b, err)
	})
}

func BenchmarkBooks(b *testing.B) {
	for _, entries := range []int64{100_000, 1_000_000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			ctx, db, matches := b.Context(), testdb.New(b), entries/entriesPerMatch
			fill(b, db, matches)
			server := rpc.NewServer()
			require.NoError(b, server.RegisterName("eth", node{matches}))
			endpoint := httptest.NewServer(server)
			defer endpoint.Close()
			client, err := chain.Dial(endpoint.URL)
			require.NoError(b, err)

			run := func(full bool, want int64) func() error {
				return func() error {
					report, err := reconcile.Run(ctx, db, client, reconcile.Options{Full: full})
					if err == nil && (!report.Agreed || full && report.Movements != want) {
						err = fmt.Errorf("%d movements matched, with %d differences", report.Movements, report.DifferenceCount)
					}
					return err
				}
			}
			measure(b, "reconcile-full", run(true, matches*logsPerMatch))
			measure(b, "reconcile-checkpoint", run(false, 0))
			books := ledger.NewBooks(db)
			for _, format := range []ledger.Format{ledger.CSV, ledger.JSONLines, ledger.Beancount} {
				measure(b, "export-"+string(format), func() error { return books.Export(ctx, io.Discard, format, ledger.Period{}) })
			}
			measure(b, "report", func() error { _, err := books.Report(ctx, ledger.Period{}); return err })
			measure(b, "statement", func() error { _, err := books.Statement(ctx, wallet(1).Hex(), ledger.Page{}); return err })
			measure(b, "trail", func() error { _, err := books.Trail(ctx, matches); return err })
		})
	}
}
