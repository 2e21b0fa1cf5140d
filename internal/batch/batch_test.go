package batch_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/batch"
)

// crowd sends 0, and 1 to 8 while that run is under way. It returns the size of each run and each caller's error.
func crowd(t *testing.T, limit int, failure error) (sizes []int, errs []error) {
	errs = make([]error, 9)
	synctest.Test(t, func(t *testing.T) {
		gate := make(chan struct{})
		b := batch.New(limit, func(_ context.Context, ins []int) ([]int, error) {
			<-gate
			sizes = append(sizes, len(ins))
			if slices.Contains(ins, 3) {
				return ins, failure
			}
			return ins, nil
		})
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() {
				out, err := b.Do(i)
				if errs[i] = err; err == nil && out != i {
					t.Errorf("caller %d got %d", i, out)
				}
			})
			synctest.Wait()
		}
		close(gate)
		wg.Wait()
	})
	return sizes, errs
}

func TestCallersShareARunUpToTheLimit(t *testing.T) {
	sizes, errs := crowd(t, 5, nil)
	require.Equal(t, []int{1, 5, 3}, sizes)
	require.NoError(t, errors.Join(errs...))
}

func TestARefusedInputFailsAlone(t *testing.T) {
	refused := &pgconn.PgError{SeverityUnlocalized: "ERROR"}
	_, errs := crowd(t, 8, refused)
	require.Equal(t, []error{nil, nil, nil, refused, nil, nil, nil, nil, nil}, errs)
}

func TestAnUnknownOutcomeIsNotRepeated(t *testing.T) {
	lost := errors.New("connection lost")
	sizes, errs := crowd(t, 8, lost)
	require.Equal(t, []int{1, 8}, sizes)
	require.Equal(t, slices.Repeat([]error{lost}, 8), errs[1:])
}
