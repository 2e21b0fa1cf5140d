package server_test

import (
	"context"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testmodel"
)

var versusExample = regexp.MustCompile(`not advice: (.*)"\.\.\."}`)

// versusCopycat answers with the example action, which in tic-tac-toe is the lowest free cell.
func versusCopycat(call testmodel.Call) testmodel.Answer {
	return testmodel.Say("```json\n" + versusExample.FindStringSubmatch(call.Messages[1].Content)[1] + `"as in the example"}` + "\n```")
}

// versusBatch has a scripted model meet another that always copies the example.
func versusBatch(t *testing.T, a *testarcade.Arcade, game string, count int, script *testmodel.Server) versus.Batch {
	batch := versus.Batch{Join: client.Join{Game: game, Clock: "correspondence"}, Games: count, Parallel: 1}
	for i, m := range []*llm.Model{script.Model("openai:tested"), testmodel.Start(t, versusCopycat).Model("ollama:copycat")} {
		player, err := model.New(t.Context(), a.Guest(), game, m)
		require.NoError(t, err)
		batch.Contenders[i] = versus.Contender{Name: m.Name, Client: a.Guest(), Model: player}
		require.NoError(t, batch.Contenders[i].Register(t.Context(), ""))
	}
	return batch
}

func TestVersus(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	replay := func(id int64) string {
		var body any
		require.NoError(t, a.Guest().Get(t.Context(), fmt.Sprintf("/api/games/%d/replay", id), &body))
		return fmt.Sprint(body)
	}

	t.Run("seats alternate, and reasons reach the replay", func(t *testing.T) {
		batch := versusBatch(t, a, "tictactoe", 4, testmodel.Start(t, versusCopycat))
		batch.Parallel = 4
		report, err := batch.Run(t.Context())
		require.NoError(t, err)
		// Cells 0 to 6 are filled in order: O fails to block 6, and X wins with it.
		for i, game := range report.Games {
			assert.Equal(t, 1+i%2, game.Sides[0].Seat)
			assert.Equal(t, games.Win, game.Sides[i%2].Result)
		}
		total := report.Totals[0]
		assert.Equal(t, []int{4, 2, 2, 0, 2}, []int{report.Counted, total.Wins, total.Losses, total.MissedWins, total.MissedBlocks})
		assert.EqualValues(t, 14*testmodel.InputTokens, total.InputTokens)
		assert.Contains(t, replay(report.Games[0].Sides[0].GameID), "as in the example")
	})

	t.Run("the fifth failure forfeits, and a busy provider is no failure", func(t *testing.T) {
		script := testmodel.Script(t, testmodel.Say("The center: 4"), testmodel.Fail(429), testmodel.Say(`{"mov":4}`), testmodel.Fail(500), testmodel.Say(`{"move":9}`))
		report, err := versusBatch(t, a, "tictactoe", 1, script).Run(t.Context())
		require.NoError(t, err)
		total := report.Totals[0]
		assert.Equal(t, []int{1, 1, 4, 2, 3, 2}, []int{total.Losses, total.Forfeits, total.Retries, total.Malformed, total.Illegal, total.ProviderRetries})
		assert.Equal(t, "forfeit", report.Games[0].Reason)
		assert.Contains(t, script.Calls()[6].Last(), "there is no cell 9")
	})

	t.Run("an outage is left out", func(t *testing.T) {
		calls := 0
		report, err := versusBatch(t, a, "tictactoe", 2, testmodel.Start(t, func(call testmodel.Call) testmodel.Answer {
			if calls++; calls <= 6 {
				return testmodel.Fail(503)
			}
			return versusCopycat(call)
		})).Run(t.Context())
		require.NoError(t, err)
		assert.Equal(t, map[string]int{"outage": 1}, report.LeftOut)
		assert.Equal(t, []int{1, 1, 1}, []int{report.Counted, report.Totals[0].Losses, report.Totals[1].Wins})
		assert.Contains(t, replay(report.Games[0].Sides[0].GameID), "Abandoned: outage")
	})

	t.Run("a provider that never answers stops the batch", func(t *testing.T) {
		batch := versusBatch(t, a, "tictactoe", 9, testmodel.Script(t, testmodel.Answer{Hang: true}))
		batch.Contenders[0].Model.Model.Timeout = 5 * time.Millisecond
		report, err := batch.Run(t.Context())
		require.ErrorContains(t, err, "did not answer in time")
		assert.Equal(t, map[string]int{"outage": 3}, report.LeftOut)
		assert.Nil(t, report.Totals[0].WinRate)
	})

	t.Run("the budget stops the batch", func(t *testing.T) {
		batch := versusBatch(t, a, "tictactoe", 9, testmodel.Start(t, versusCopycat))
		batch.Contenders[0].Model.Model.Budget = llm.NewBudget(1000)
		report, err := batch.Run(t.Context())
		require.ErrorIs(t, err, llm.ErrBudget)
		assert.Equal(t, map[string]int{"budget": 1}, report.LeftOut)
	})

	t.Run("an interruption ends the match", func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		report, err := versusBatch(t, a, "tictactoe", 9, testmodel.Start(t, func(testmodel.Call) testmodel.Answer {
			interrupt()
			return testmodel.Answer{Hang: true}
		})).Run(ctx)
		require.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, map[string]int{"interrupted": 1}, report.LeftOut)
		assert.Contains(t, replay(report.Games[0].Sides[0].GameID), "Abandoned: interrupted")
	})

	t.Run("a player that cannot pay costs the other nothing", func(t *testing.T) {
		batch := versusBatch(t, a, "poker", 9, testmodel.Start(t, versusCopycat))
		payer := a.WithWallet(batch.Contenders[0].Client, a.Node.NewWallet())
		report, err := batch.Run(t.Context())
		assert.Equal(t, "payment_required", client.Code(err))
		assert.Equal(t, map[string]int{"error": 1}, report.LeftOut)
		a.AwaitUSDC(payer.Wallet.Address(), "100")
	})

	t.Run("solo games compare scores", func(t *testing.T) {
		batch := versusBatch(t, a, "text_adventure", 1, testmodel.Script(t, testmodel.Say("no")))
		batch.Solo, batch.Contenders[1].Model, batch.Contenders[1].Bot = true, nil, catalog.All().Latest("text_adventure").House
		for _, contender := range batch.Contenders {
			a.WithWallet(contender.Client, a.Node.NewWallet())
		}
		report, err := batch.Run(t.Context())
		require.NoError(t, err)
		sides := report.Games[0].Sides
		assert.NotEqual(t, sides[0].GameID, sides[1].GameID)
		assert.Greater(t, *sides[1].Score, *sides[0].Score)
		assert.Equal(t, games.Win, sides[1].Result)
	})
}
