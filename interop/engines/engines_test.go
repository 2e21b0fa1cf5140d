//go:build interop

// Package engines_test has real engines play whole games through `arcade play`.
package engines_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/interop/tools"
)

func TestEngines(t *testing.T) {
	gateway := testbinary.Dev(t, t.TempDir(), testport.Address(t), "--database-url", testdb.URL(t))
	env := []string{"ARCADE_URL=" + gateway.URL, "XDG_CONFIG_HOME=" + t.TempDir(), "ARCADE_TOKEN=", "ARCADE_PRIVATE_KEY=", "ARCADE_RPC_URL="}
	play := func(t *testing.T, args ...string) client.State {
		ran := testbinary.Run(t, env, append([]string{"play", "--json"}, args...)...)
		require.Zero(t, ran.Code, ran.Stderr)
		var end client.State
		require.NoError(t, json.Unmarshal([]byte(ran.Stdout), &end))
		return end
	}
	verify := func(t *testing.T, end client.State) {
		verified := testbinary.Run(t, env, "verify", fmt.Sprint(end.GameID))
		assert.Zero(t, verified.Code, verified)
	}

	t.Run("Stockfish", func(t *testing.T) {
		t.Parallel()
		engine := tools.Program(t, "stockfish")
		assert.Contains(t, testbinary.Run(t, env, "play", "chess", "--engine", engine, "--engine-option", "Skil=1").Stderr, `no option "Skil"`)
		end := play(t, "chess", "--opponent", "house", "--engine", engine, "--think", "30ms", "--engine-option", "Skill Level=20")
		// Who wins depends on the machine's load; that the game was played out does not.
		assert.NotContains(t, []string{"timeout", "resignation", ""}, end.Reason)
		t.Log(end.Result, end.Reason)
		verify(t, end)
	})

	// The opponent puts three stones in corners and then passes, so they stay unless GNU Go captures them.
	t.Run("GNU Go", func(t *testing.T) {
		t.Parallel()
		key, err := crypto.GenerateKey()
		require.NoError(t, err)
		opponent := &client.Client{URL: gateway.URL, Wallet: client.NewWallet(key, decimal.NewFromInt(1))}
		require.NoError(t, opponent.Faucet(t.Context()))
		seat, err := opponent.Join(t.Context(), client.Join{Game: "go"})
		require.NoError(t, err)
		done := make(chan error, 1)
		go func() {
			_, err := seat.Play(t.Context(), cornerPlayer{}, nil)
			done <- err
		}()
		end := play(t, "go", "--engine", tools.Program(t, "gnugo")+" --level 1")
		require.NoError(t, <-done)
		assert.Equal(t, "win scoring", end.Result+" "+end.Reason)
		var score struct{ Captures map[string]int }
		require.NoError(t, json.Unmarshal(end.Raw, &score))
		assert.Equal(t, 3, score.Captures[fmt.Sprint(end.YourPlayerID)], end.Text)
	})

	t.Run("GNU Go against the house", func(t *testing.T) {
		t.Parallel()
		end := play(t, "go", "--opponent", "house", "--engine", tools.Program(t, "gnugo")+" --level 1 --never-resign")
		assert.Equal(t, "scoring", end.Reason)
		t.Log(end.Result, strings.TrimSpace(end.Text))
		verify(t, end)
	})
}

type cornerPlayer struct{}

func (cornerPlayer) Choose(_ context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	if corners := []string{"A1", "J9", "A9"}; state.Turn <= len(corners) && len(refused) == 0 {
		return client.ReadAction(corners[state.Turn-1]), nil
	}
	return client.ReadAction("pass"), nil
}
