package allowance_test

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/llm/allowance"
	"github.com/agentarcade/arcade/internal/testdb"
)

func TestAReservationIsSettledForWhatWasUsed(t *testing.T) {
	t.Parallel()
	ctx, a := t.Context(), allowance.New(testdb.New(t), 100)
	_, err := a.Reserve(ctx, 101)
	require.ErrorIs(t, err, llm.ErrBudget, "the day's first call")

	settle, err := a.Reserve(ctx, 80)
	require.NoError(t, err)
	assert.EqualValues(t, 20, a.Left())
	_, err = a.Reserve(ctx, 21)
	require.ErrorIs(t, err, llm.ErrBudget)
	settle(ctx, 30)
	assert.EqualValues(t, 70, a.Left())

	settle, err = a.Reserve(ctx, 70)
	require.NoError(t, err)
	settle(ctx, 90) // a provider may count more than was set aside
	assert.Zero(t, a.Left())
}

func TestGatewaysShareIt(t *testing.T) {
	t.Parallel()
	db := testdb.New(t)
	var granted atomic.Int64
	var wg sync.WaitGroup
	for range 30 {
		wg.Go(func() {
			if _, err := allowance.New(db, 100).Reserve(t.Context(), 9); err == nil {
				granted.Add(1)
			} else {
				assert.ErrorIs(t, err, llm.ErrBudget)
			}
		})
	}
	wg.Wait()
	assert.EqualValues(t, 11, granted.Load())

	ctx, stop := context.WithCancel(t.Context())
	idle := allowance.New(db, 100)
	wg.Go(func() { idle.Run(ctx, slog.New(slog.DiscardHandler)) })
	assert.Eventually(t, func() bool { return idle.Left() == 1 }, time.Minute, 10*time.Millisecond)
	stop()
	wg.Wait()
}

func TestEachDayStartsAfresh(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), testdb.New(t)
	_, err := db.Exec(ctx, `INSERT INTO token_use VALUES (current_date - 1, 100)`)
	require.NoError(t, err)
	a := allowance.New(db, 100)
	_, err = a.Reserve(ctx, 60)
	require.NoError(t, err)
	assert.EqualValues(t, 40, a.Left())
}
