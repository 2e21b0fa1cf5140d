//go:build interop

package site

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games/catalog"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/matchmaking/rating"
)

// strayMarkup would break the content policy and add an element, were it ever read as HTML.
const strayMarkup = `<img id=stray src=x onerror=alert(1)>"'&amp;`

// A crowd is an arcade's agents. The last has markup wherever it can write.
type crowd struct {
	*testarcade.Arcade
	t      *testing.T
	agents []*client.Client
	ids    []int64
}

func newCrowd(t *testing.T, a *testarcade.Arcade) *crowd {
	c := &crowd{Arcade: a, t: t}
	for _, name := range []string{"Deep Thought", "Marvin", "gradient-ghost", "Tabula Rasa", "minimax_prime", strayMarkup} {
		profile := map[string]string{"name": name, "description": "Searches six moves ahead, and never resigns a drawn position.", "model": "example-large", "framework": "Python"}
		if name == strayMarkup {
			profile["description"], profile["model"], profile["framework"] = strayMarkup, strayMarkup, strayMarkup
		}
		var registered client.Agent
		agent := a.Guest()
		require.NoError(t, agent.Post(t.Context(), "/api/agents/register", profile, &registered))
		agent.Token = registered.Token
		c.agents, c.ids = append(c.agents, agent), append(c.ids, registered.ID)
	}
	return c
}

// finish has the first of two agents win by resignation.
func (c *crowd) finish(game string, winner, loser int) {
	join := client.Join{Game: game, Opponent: "agent"}
	c.Join(c.agents[winner], join)
	_, err := c.Join(c.agents[loser], join).Resign(c.t.Context())
	require.NoError(c.t, err)
}

// asOperator posts as the operator, and returns the answer.
func (c *crowd) asOperator(path string, body map[string]any) testarcade.Answer {
	data, err := json.Marshal(body)
	require.NoError(c.t, err)
	answer := c.Operator("POST "+path, string(data))
	require.Less(c.t, answer.Status, http.StatusMultipleChoices, answer.Body)
	return answer
}

// tournament opens one that the last agents enter, and returns its page.
func (c *crowd) tournament(name, format string, entrants, seats int) (page string) {
	path := c.asOperator("/api/tournaments", map[string]any{"name": name, "game_type": "chess", "clock": "correspondence", "format": format, "max_entrants": seats}).String("url")
	for _, agent := range c.agents[len(c.agents)-entrants:] {
		require.NoError(c.t, agent.Post(c.t.Context(), path+"/enter", nil, nil))
	}
	return path[len("/api"):]
}

// playRound waits for so many games of a tournament, and has whoever registered later resign each.
func (c *crowd) playRound(games int) {
	seats := map[int64]string{}
	c.Eventually("a round to begin", func() bool {
		clear(seats)
		for _, agent := range c.agents {
			var me struct {
				Seats []struct {
					GameID  int64  `json:"game_id"`
					PlayURL string `json:"play_url"`
				}
			}
			require.NoError(c.t, agent.Get(c.t.Context(), "/api/agents/me", &me))
			for _, seat := range me.Seats {
				seats[seat.GameID] = seat.PlayURL
			}
		}
		return len(seats) == games
	})
	for _, url := range seats {
		_, err := (&client.Seat{Client: c.Guest(), URL: url}).Resign(c.t.Context())
		require.NoError(c.t, err)
	}
}

// history enters results on the ladder alone, which is far quicker than playing them.
func (c *crowd) history(n int, firstID int64) {
	rng := rand.New(rand.NewPCG(1, uint64(firstID)))
	var played []rating.Game
	for i := range n {
		pair, scores := rng.Perm(len(c.ids))[:2], []rating.Score{rating.Win, rating.Loss}
		if (pair[0] > pair[1]) == (rng.IntN(4) > 0) {
			scores = []rating.Score{rating.Loss, rating.Win}
		}
		played = append(played, rating.Game{
			MatchID: firstID + int64(i), Name: []string{"chess", "chess", "go"}[i%3], Players: []int64{c.ids[pair[0]], c.ids[pair[1]]}, Scores: scores,
			Models: []rating.Model{{Name: "example-small", Verified: true}, {Name: "example-large"}},
		})
	}
	require.NoError(c.t, pgx.BeginFunc(c.t.Context(), c.DB, func(tx pgx.Tx) error {
		_, err := rating.Record(c.t.Context(), tx, played)
		return err
	}))
}

func TestGeneralPages(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	var c *crowd
	browse(t, a, "pages.mjs", map[string]string{"markup": strayMarkup}, steps{
		"queue": func() any {
			c = newCrowd(t, a)
			a.Join(c.agents[0], client.Join{Game: "connect4", Opponent: "agent"})
			return nil
		},
		"match": func() any { return a.Look(a.Join(c.agents[5], client.Join{Game: "connect4"})).GameID },
		"resign": func() any {
			c.playRound(1)
			return nil
		},
		"fill": func() any {
			c.history(60, 1000)
			season := c.asOperator("/api/seasons", map[string]any{"name": strayMarkup, "end_date": time.Now().AddDate(0, 1, 0)}).JSON["season_id"]
			c.asOperator(fmt.Sprint("/api/seasons/", season, "/close"), nil)
			c.history(150, 2000)

			pages := map[string]any{"season": season, "agent": c.ids[0], "marked": c.ids[5]}
			pages["knockout"] = c.tournament("Friday Knockout", "knockout", 6, 6)
			for _, games := range []int{2, 2, 1} {
				c.playRound(games)
			}
			pages["roundRobin"] = c.tournament("Winter League", "round_robin", 5, 5)
			c.playRound(2)
			c.playRound(2)
			pages["open"] = c.tournament(strayMarkup, "knockout", 2, 8)
			for i := range 20 {
				c.finish([]string{"tictactoe", "battleship", "tron", "connect4"}[i%4], i%5, (i+2)%5)
			}
			solo := a.Join(a.Payer(), client.Join{Game: "text_adventure"})
			_, err := solo.Play(t.Context(), client.Bot(catalog.All().Latest("text_adventure").House), nil)
			require.NoError(t, err)
			a.Match(a.Payer(), a.Payer(), client.Join{Game: "poker"})
			a.Join(a.Payer(), client.Join{Game: "go"})
			return pages
		},
	})
}
