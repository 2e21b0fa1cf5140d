package main

import (
	"fmt"
	"os"

	"github.com/stretchr/testify/require"
)

func durableMoves(t *trial) {
	games, plies := size(256, 8), size(200, 20)
	var moves [][][]byte
	ours := apart(t, func(t *trial) float64 {
		a := t.newArcade()
		_, moves = a.chessTables(games, plies, "standard", "")
		defer a.requireMoves(games * plies)
		return t.sendMoves("Chess move", a.address, a.gateway, moves)
	})
	// The baseline gets the same requests, and the better of two sizes of pool.
	var bare float64
	for _, pool := range []int{16, 64} {
		bare = max(bare, apart(t, func(t *trial) float64 {
			url := t.newDatabase()
			db := t.connect(url)
			t.exec(db, bareTable)
			self, err := os.Executable()
			t.check(err)
			address, pid := t.startBaseline(self, nil, "-bare", fmt.Sprintf("%s&pool_max_conns=%d&pool_min_conns=%[2]d", url, pool))
			t.await("the pool to fill", func() bool {
				return query[int](t, db, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()`) > pool
			})
			rate := t.sendMoves(fmt.Sprintf("Bare INSERT, %d connections", pool), address, baseline(pid), moves)
			require.Equal(t, games*plies, query[int](t, db, `SELECT count(*) FROM moves`))
			return rate
		}))
	}
	t.report.rates(fmt.Sprintf("Durable chess moves a second, %d games", games), ours, bare, "a bare Gin handler with one INSERT", 1)
}

// sendMoves plays all games at once, each as fast as it is answered, and returns the moves a second.
func (t *trial) sendMoves(name, address string, to server, moves [][][]byte) float64 {
	conns := t.dialMany(address, len(moves))
	return t.measure(name, func() int {
		t.each(len(moves), func(game int) {
			for _, move := range moves[game] {
				conns[game].do(move)
			}
		})
		return len(moves) * len(moves[0])
	}, to).rate()
}
