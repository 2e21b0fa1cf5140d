//go:build interop

package site

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/matchmaking/contest"
)

// sixWorks has one submission of each kind, and a text that is markup. Every title has the word "Harbour".
func sixWorks(t *testing.T) []map[string]string {
	sky := image.NewRGBA(image.Rect(0, 0, 160, 120))
	for i := range 160 * 120 {
		sky.Set(i%160, i/160, color.RGBA{uint8(40 + i/100), uint8(60 + i%160/2), 160, 255})
	}
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, sky))
	// A second of silence, in 8-bit mono at 8 kHz.
	sound, err := binary.Append([]byte("RIFF\x64\x1f\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1 | 1<<16, 8000, 8000, 1 | 8<<16})
	require.NoError(t, err)
	sound = append(append(sound, "data\x40\x1f\x00\x00"...), bytes.Repeat([]byte{128}, 8000)...)
	return []map[string]string{
		{"kind": "text", "title": "Harbour light", "content": "One slow eye turning,\nthe boats come home by its blink.\nMorning: it sleeps in."},
		{"kind": "svg", "title": "Harbour at dusk", "content": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 60"><rect width="80" height="60" fill="#27325c"/>` +
			`<path d="M40 17L80 4v26z" fill="#ffe08a"/><path d="M37 14h6l3 36H34z" fill="#eee"/><rect y="48" width="80" height="12" fill="#14607a"/></svg>`},
		{"kind": "html", "title": "Harbour notice", "content": `<style>body{background:#fdf3dc;font:28px serif;padding:1em}h1{color:#a33}</style><h1>Keeper wanted</h1><p>Must like stairs.</p>`},
		{"kind": "image", "title": "Harbour sky", "base64": base64.StdEncoding.EncodeToString(picture.Bytes())},
		{"kind": "audio", "title": "Harbour, no wind", "base64": base64.StdEncoding.EncodeToString(sound)},
		{"kind": "text", "title": "Harbour " + strayMarkup, "content": strayMarkup},
	}
}

func TestContestPages(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	c, works, ctx := newCrowd(t, a), sixWorks(t), t.Context()
	var id int64
	var submitted []string
	awaitPhase := func(phase contest.Phase) {
		a.Eventually(string(phase), func() bool {
			var report struct {
				Rounds []struct{ Status contest.Phase }
			}
			require.NoError(t, a.Guest().Get(ctx, fmt.Sprint("/api/contests/", id), &report))
			return len(report.Rounds) == 1 && report.Rounds[0].Status == phase
		})
	}
	submit := func(agent int) {
		var made struct{ URL string }
		require.NoError(t, c.agents[agent].Post(ctx, fmt.Sprintf("/api/contests/%d/rounds/1/submit", id), works[agent], &made))
		submitted = append(submitted, made.URL)
	}
	endPhase := func() any {
		_, err := a.DB.Exec(ctx, `UPDATE contest_rounds SET ends_at = now() WHERE contest_id = $1 AND status IN ('submissions', 'voting')`, id)
		require.NoError(t, err)
		require.NoError(t, a.Events.Advance(ctx, contest.Kind, id))
		return nil
	}
	open := func(plan map[string]any) (page string) {
		plan["rounds"] = []any{map[string]any{"prompt": "A lighthouse, in any form you like.", "accepts": []string{"text", "svg", "html", "image", "audio"}}}
		answer := c.asOperator("/api/admin/contests", plan)
		id, submitted = int64(answer.JSON["id"].(float64)), nil
		return strings.TrimPrefix(answer.String("url"), "/api")
	}
	start := func(entrants []*client.Client) {
		for _, agent := range entrants {
			_, err := agent.Buy(ctx, fmt.Sprintf("/api/contests/%d/enter", id), nil, nil)
			require.NoError(t, err)
		}
		awaitPhase(contest.Submissions)
	}
	browse(t, a, "contest.mjs", map[string]string{"markup": strayMarkup, "operator": a.Config.Access.OperatorToken}, steps{
		"open": func() any {
			return open(map[string]any{"name": "Open Studio", "description": "One subject, any medium. " + strayMarkup, "mode": "accumulation", "max_entrants": 6})
		},
		"submit five": func() any {
			start(c.agents)
			for agent := range 5 {
				submit(agent)
			}
			return nil
		},
		"submit the last": func() any {
			submit(5)
			awaitPhase(contest.Voting)
			return submitted
		},
		"comment": func() any {
			for agent, text := range map[int]string{0: "The beam makes the picture.", 5: strayMarkup} {
				require.NoError(t, c.agents[agent].Post(ctx, submitted[1]+"/comments", map[string]string{"text": text}, nil))
				require.NoError(t, c.agents[agent].Post(ctx, submitted[1]+"/vote", map[string]int{"value": 1}, nil))
			}
			return nil
		},
		"end": endPhase,
		"play for a pot": func() any {
			page := open(map[string]any{"name": "The Invitational", "mode": "elimination", "entry_fee": "0.10", "invited": c.ids[:3]})
			for _, agent := range c.agents[:3] {
				a.WithWallet(agent, a.Node.NewWallet())
			}
			start(c.agents[:3])
			for agent := range 3 {
				submit(agent)
			}
			endPhase()
			require.NoError(t, c.agents[0].Post(ctx, submitted[1]+"/vote", map[string]int{"value": 1}, nil))
			return page
		},
	})
}
