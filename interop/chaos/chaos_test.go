//go:build interop

package chaos

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"

	"github.com/agentarcade/arcade/internal/testbinary"
)

var (
	entries = flag.Int("entries", 200, "the least number of paid entries to play")
	seed    = flag.Uint64("seed", 1, "decides the faults, their order and the players' choices")
)

// stallLimit is how long anything may make no progress. It only turns a hang into a failure.
const stallLimit = 3 * time.Minute

// Each of these is counted once it has taken effect, and the run goes on until all have.
const (
	leaderKilled    = "relaying gateway killed"
	followerKilled  = "other gateway killed"
	databaseStopped = "PostgreSQL restarted"
	databaseCrashed = "PostgreSQL crashed"
	answerDropped   = "RPC answer dropped"
	answerDelayed   = "RPC answer delayed"
	sendUnanswered  = "transaction sent and its answer dropped"
	frontRun        = "authorization front-run"
	cancelled       = "authorization cancelled"
	emptied         = "wallet emptied"
	sentLate        = "refused authorization sent late"
	reorganised     = "reorganisation that removed payments"
	reneged         = "played payment removed for good"
	depositReneged  = "deposit removed for good"
)

var kinds = []string{
	leaderKilled, followerKilled, databaseStopped, databaseCrashed, answerDropped, answerDelayed, sendUnanswered,
	frontRun, cancelled, emptied, sentLate, reorganised, reneged, depositReneged,
}

// A tally counts faults by kind.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(kind string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[kind]++
}

func (t *tally) count(kind string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[kind]
}

func (t *tally) missing() []string {
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return t.count(kind) > 0 })
}

// stream returns one of the seed's independent sources of chance.
func stream(n int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(n))) }

func TestFaultRun(t *testing.T) {
	faults := &tally{counts: map[string]int{}}
	network := newNetwork(t, faults)
	cluster := newCluster(t, network, faults)
	players := make([]*player, min(max(*entries/10, 30), 200))
	crowd := &crowd{url: cluster.url, treasury: cluster.deployment.Treasury, network: network, onCredit: semaphore.NewWeighted(int64(len(players) / 4))}
	wallets := make([]common.Address, len(players))
	for i := range players {
		players[i] = newPlayer(t, crowd, stream(100+i))
		wallets[i] = players[i].address
	}
	network.Fund(wallets...)
	network.mineOnTimer(t)

	began := time.Now()
	var playing sync.WaitGroup
	var broken atomic.Bool
	ctx, cancel := context.WithCancel(t.Context())
	defer playing.Wait()
	defer cancel()
	for _, p := range players {
		playing.Go(func() {
			if err := p.run(ctx); ctx.Err() == nil && !assert.NoError(t, err, "player %s", p.address) {
				broken.Store(true)
			}
		})
	}

	rng := stream(0)
	reorganise := func() {
		// Reneging is kept rare, or payouts would never get their turn.
		depth, renege := 1+rng.IntN(maxReorg), [8]string{reneged, depositReneged}[rng.IntN(8)]
		for _, kind := range []string{reneged, depositReneged} {
			if faults.count(kind) == 0 {
				depth, renege = maxReorg, kind
			}
		}
		require.NoError(t, network.reorganise(depth, renege))
	}
	deck := []func(){
		func() { cluster.killGateway(t, true) }, func() { cluster.killGateway(t, false) },
		func() { cluster.restartDatabase(t, true) }, func() { cluster.restartDatabase(t, false) },
		reorganise, reorganise,
	}
	var enough time.Time
	for turn := 0; !broken.Load(); turn++ {
		// Each fault waits for some games since the last, so that it meets work under way.
		before := crowd.played.Load()
		time.Sleep(time.Duration(rng.Int64N(int64(time.Second))))
		require.Eventually(t, func() bool { return crowd.played.Load() >= before+int64(len(players)) || broken.Load() },
			stallLimit, 20*time.Millisecond, "play has stalled")
		if crowd.played.Load() >= int64(*entries) {
			if enough.IsZero() {
				enough = time.Now()
			}
			if len(faults.missing()) == 0 || time.Since(enough) > stallLimit {
				break
			}
		}
		if turn%len(deck) == 0 {
			t.Logf("%s: %d entries played", time.Since(began).Round(time.Second), crowd.played.Load())
			rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		}
		deck[turn%len(deck)]()
	}
	require.False(t, broken.Load(), "a player met an error")
	crowd.closing.Store(true)
	network.calm.Store(true)
	defer time.AfterFunc(stallLimit, cancel).Stop()
	playing.Wait()
	require.NoError(t, ctx.Err(), "a seat never came to an end")
	t.Logf("%s: %d entries played by %d wallets, with seed %d", time.Since(began).Round(time.Second), crowd.played.Load(), len(players), *seed)
	for _, kind := range kinds {
		t.Logf("%7d  %s", faults.count(kind), kind)
	}
	assert.Empty(t, faults.missing(), "these faults never took effect")

	books := testbinary.AwaitPaidUp(t, stallLimit, cluster.deployment.Flags()...)
	t.Logf("%s: everyone is paid, and reconcile agrees", time.Since(began).Round(time.Second))
	for _, p := range players {
		playing.Go(func() { assert.NoError(t, p.lookBack(t.Context())) })
	}
	playing.Wait()
	var records []entry
	for _, p := range players {
		records = append(records, p.entries...)
	}
	found := audit(t, network.read(t, wallets, crowd.treasury), records)
	t.Logf("audited %d entries played, %d of them from credit and %d lost to a reorganisation, and %d refunded; %d acknowledged moves",
		found.played, found.onCredit, found.lost, found.refunded, found.moves)
	t.Logf("%d deposits arrived, and %d millionths were kept of those that were removed", found.deposits, found.unbacked)
	assert.Positive(t, found.onCredit)
	assert.GreaterOrEqual(t, found.played, *entries)
	assert.GreaterOrEqual(t, found.lost, faults.count(reneged))
	assert.EqualValues(t, found.played/2*rake, books.Fees.Shift(6).IntPart(), "the fees in the books")
	assert.EqualValues(t, int64(found.lost*price)+found.unbacked, books.Losses.Shift(6).IntPart(), "the losses in the books")
	cluster.checkAlive(t)
}
