// Command bots prints the tables of docs/games/README.md: how each house bot does against random play and
// against itself, and how the styles of negotiation do against each other. Seeds are fixed, so a rerun agrees.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/games/gametest"
	"github.com/agentarcade/arcade/games/judged"
	"github.com/agentarcade/arcade/games/negotiation"
	"github.com/agentarcade/arcade/internal/sandbox"
	"github.com/agentarcade/arcade/matchmaking/referee"
)

// slower divides the number of matches for games whose bots search or whose referee runs code.
var slower = map[string]int{"chess": 5, "go": 5, "connect4": 2, "tron": 2, "battleship": 2, "code_challenge": 20}

func main() {
	sandbox.RunWorkerIfAsked()
	matches := flag.Int("matches", 200, "matches for each figure; slow games play fewer")
	only := flag.String("game", "", "print the row of this game alone")
	flag.Parse()
	if *matches < 1 {
		log.Fatal("-matches must be 1 or more")
	}
	chosen := catalog.All().Current()
	if *only != "" {
		if chosen = (games.Catalog{chosen.Latest(*only)}); chosen[0] == nil {
			log.Fatalf("there is no game %q", *only)
		}
	}
	ctx := context.Background()
	code, err := referee.NewCode(ctx, slog.Default())
	if err != nil {
		log.Fatal(err)
	}
	houseTable(chosen, *matches, func(dossier json.RawMessage) (json.RawMessage, error) { return code.Judge(ctx, dossier) })
	if *only == "" {
		fmt.Println()
		styleTable(*matches)
	}
}

func houseTable(chosen games.Catalog, matches int, judge gametest.Judge) {
	header("Game", "Seats", "Matches", "House against random", "First seat in self-play", "Draws in self-play")
	for _, game := range chosen {
		if game.Referee == judged.Referee {
			log.Printf("%s has no row: its results are a model's opinions, which no seed fixes", game.Name)
			continue
		}
		n := max(matches/max(slower[game.Name], 1), 1)
		first, draws := "", ""
		if game.Seats > 1 {
			self := meet(game, n, game.House, game.House, judge, false)
			first, draws = percent(self.points, n), percent(self.draws, n)
		}
		row("`"+game.Name+"`", fmt.Sprint(game.Seats), fmt.Sprint(n),
			percent(meet(game, n, game.House, game.Random, judge, true).points, n), first, draws)
	}
}

func styleTable(matches int) {
	styles := append(slices.Clone(negotiation.Styles), negotiation.Style{Name: "house", Bot: negotiation.Game.House})
	names := []string{"Row's score against"}
	for _, style := range styles {
		names = append(names, style.Name)
	}
	header(names...)
	for _, style := range styles {
		cells := []string{style.Name}
		for _, rival := range styles {
			cells = append(cells, percent(meet(negotiation.Game, matches, style.Bot, rival.Bot, nil, true).points, matches))
		}
		row(cells...)
	}
}

type tally struct{ points, draws float64 }

// meet gives bot the first seat, or with rotate each seat in turn, and rival all the others. A match's one point
// is shared by the seats that do not lose.
func meet(game *games.Game, matches int, bot, rival games.Bot, judge gametest.Judge, rotate bool) (sum tally) {
	for n := range matches {
		table := gametest.NewTable(game, n)
		bots, seat := slices.Repeat([]games.Bot{rival}, len(table.Setup.Players)), 0
		if rotate {
			seat = n % len(bots)
		}
		bots[seat] = bot
		result, err := table.Finish(bots, judge)
		if err != nil {
			log.Fatalf("%s, seed %d: %v", game.Name, n, err)
		}
		if result.Outcomes[seat] != games.Loss {
			sum.points += 1 / float64(len(slices.DeleteFunc(slices.Clone(result.Outcomes), func(o games.Outcome) bool { return o == games.Loss })))
		}
		if slices.Contains(result.Outcomes, games.Draw) {
			sum.draws++
		}
	}
	return sum
}

func percent(part float64, whole int) string { return fmt.Sprintf("%.0f%%", 100*part/float64(whole)) }

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func header(names ...string) {
	row(names...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(names)-1))
}
