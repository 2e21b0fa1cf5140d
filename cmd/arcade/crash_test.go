package main_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testport"
)

const crashPatience = 2 * time.Minute

// A crashPoint is how far one authorization has come, as the database and the chain show it.
type crashPoint struct{ Pending, Stored, Broadcast, Mined bool }

// crashSteps each stop an authorization at one point, until the function that they return is called.
var crashSteps = []struct {
	name string
	at   crashPoint
	stop func(*testing.T, *crashRig) (release func())
}{
	{"recorded", crashPoint{Pending: true}, func(t *testing.T, r *crashRig) func() {
		return r.lock(t, `LOCK relay_transactions`)
	}},
	{"signed and stored", crashPoint{Pending: true, Stored: true}, func(_ *testing.T, r *crashRig) func() {
		return r.swallow("eth_sendRawTransaction")
	}},
	{"broadcast", crashPoint{Pending: true, Stored: true, Broadcast: true}, func(t *testing.T, r *crashRig) func() {
		r.chain.Dev.Hold()
		return func() {
			// The next process must meet the first one's transaction still waiting in the pool.
			sent := r.sends.Load()
			r.start()
			require.Eventually(t, func() bool { return r.sends.Load() > sent }, crashPatience, 10*time.Millisecond)
			r.chain.Dev.Release()
		}
	}},
	{"mined and not booked", crashPoint{Pending: true, Stored: true, Broadcast: true, Mined: true}, func(_ *testing.T, r *crashRig) func() {
		// Not before the broadcast, or the gateway might never come to it.
		r.blindOnSend.Store(true)
		return r.swallow("")
	}},
}

// One deployment lives through every kill, so each case also starts from what the earlier ones left.
func TestKillAtEachStep(t *testing.T) {
	t.Parallel()
	r := newCrashRig(t)
	run := func(name string, interrupted func(*testing.T, *crashGame)) {
		ok := t.Run(name, func(t *testing.T) {
			g := newCrashGame(t, r.gateway.URL, func(c *client.Client) { r.chain.Fund(c.Wallet.Address()) })
			interrupted(t, g)
			g.check(t, r.chain.URL, r.deployment.Flags()...)
			r.games++
			assert.EqualValues(t, r.games*4_000, r.chain.Balance(r.deployment.Treasury), "the treasury keeps the rake and no more")
		})
		if !ok {
			t.FailNow()
		}
	}

	for _, step := range crashSteps {
		run("payment "+step.name, func(t *testing.T, g *crashGame) {
			require.NoError(t, g.join(0))
			r.killDuring(t, step.at, step.stop, func() error { return g.join(1) })
			g.playUpTo(t, len(crashMoves))
		})
		run("payout "+step.name, func(t *testing.T, g *crashGame) {
			g.joinBoth(t)
			g.playUpTo(t, len(crashMoves)-1)
			r.killDuring(t, step.at, step.stop, g.move)
		})
	}
	run("mid-game", func(t *testing.T, g *crashGame) {
		g.joinBoth(t)
		g.playUpTo(t, 2)
		r.kill()
		r.start()
		g.checkMoves(t)
		g.playUpTo(t, len(crashMoves))
	})
	run("last move written and not committed", func(t *testing.T, g *crashGame) {
		g.joinBoth(t)
		g.playUpTo(t, len(crashMoves)-1)
		unlock := r.lock(t, `SELECT FROM seats WHERE status = 'matched' FOR UPDATE`)
		moved := make(chan error, 1)
		go func() { moved <- g.move() }()
		require.Eventually(t, func() bool {
			return r.ask(t, `SELECT EXISTS (SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
				WHERE datname = current_database() AND relation = 'match_actions'::regclass AND mode = 'RowExclusiveLock' AND wait_event_type = 'Lock')`)
		}, crashPatience, 10*time.Millisecond)
		r.kill()
		require.Empty(t, moved, "the move was answered before it was committed")
		unlock()
		r.start()
		require.NoError(t, <-moved)
	})
	run("last move committed and sent again", func(t *testing.T, g *crashGame) {
		g.joinBoth(t)
		g.playUpTo(t, len(crashMoves))
		r.kill()
		r.start()
		g.checkMoves(t)
		g.played-- // as if the answer had been lost
		require.NoError(t, g.move())
	})
}

func TestKillDevWithItsOwnDatabaseAndChain(t *testing.T) {
	t.Parallel()
	dir, address := t.TempDir(), testport.Address(t)
	gateway := testbinary.Dev(t, dir, address)
	g := newCrashGame(t, gateway.URL, func(c *client.Client) { require.NoError(t, c.Faucet(t.Context())) })
	g.joinBoth(t)
	g.playUpTo(t, 2)

	gateway.Kill()
	testbinary.Dev(t, dir, address)
	g.checkMoves(t)
	g.playUpTo(t, len(crashMoves))
	at, err := dev.Running(dir)
	require.NoError(t, err)
	g.check(t, at.RPCURL, "--data", dir)
}
