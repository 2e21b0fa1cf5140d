package main

import (
	"context"
	"sync"
	"time"

	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/loop"
)

// demoTables are played side by side, each going round its games. None needs a referee.
var demoTables = [][]string{
	{"chess", "battleship"},
	{"go", "connect4", "tron", "tictactoe"},
	{"poker", "trading", "negotiation", "text_adventure", "reasoning"},
}

// keepBotsPlaying gives the site something to show until ctx ends. It calls no model.
func keepBotsPlaying(ctx context.Context, exhibitions *exhibition.Service) {
	var wg sync.WaitGroup
	for _, games := range demoTables {
		wg.Go(func() {
			for round := 0; ctx.Err() == nil; round++ {
				// A game that is switched off is passed over.
				if show, err := exhibitions.Start(ctx, games[round%len(games)], exhibition.HouseBot); err == nil {
					<-show.Over
				}
				_ = loop.Sleep(ctx, 2*time.Second) // the loop's condition sees the end
			}
		})
	}
	wg.Wait()
}
