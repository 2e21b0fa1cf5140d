package main

import "github.com/stretchr/testify/require"

func requestCPU(t *trial) {
	games, plies := size(256, 8), size(120, 60)
	a := t.newArcade()
	tables, moves := a.chessTables(games, plies, "standard", "")
	conns, probe := t.dialMany(a.address, games), request("/health", "")

	health := t.measure("GET /health", func() int {
		return t.repeat(games, func(i, _ int) bool {
			conns[i].do(probe)
			return true
		})
	}, a.gateway)
	turns := t.measure("State read plus move", func() int {
		t.each(games, func(i int) {
			c, looks := conns[i], [2][]byte{request(tables[i][0].URL, ""), request(tables[i][1].URL, "")}
			for ply, move := range moves[i] {
				c.do(looks[ply%2])
				require.True(t, c.has(`"legal_moves"`), "the state has no legal moves")
				c.do(move)
			}
		})
		return games * plies
	}, a.gateway)
	a.requireMoves(turns.ops)

	ours, least := turns.micros(turns.server), health.micros(health.server)
	t.report.figure(figure{
		"The gateway's CPU for a state read plus a move", number(ours) + " µs", number(least) + " µs, `GET /health`",
		ours / least, "at most 8x", ours <= 8*least,
	})
}
