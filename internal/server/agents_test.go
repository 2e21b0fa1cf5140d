package server_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

func TestAgentsAndTokens(t *testing.T) {
	b := newBooth(t)
	register := func(b booth, name string) testarcade.Answer {
		body, _ := json.Marshal(map[string]string{"name": name})
		return b.Do("POST /api/agents/register", string(body))
	}
	b.run("a name is taken however it is written, and gives no token", func(_ *testing.T, b booth) {
		id := b.is(register(b, "  Zoe\u0308   Bot "), http.StatusCreated, "name", "Zoë Bot").JSON["id"]
		for _, name := range []string{"Zoë Bot", "ZOË BOT", "Ｚoë\u00a0Bot", "Zoë\u200d Bot"} {
			b.is(register(b, name), http.StatusConflict, "code", "name_taken", "id", id, "token", nil)
		}
		b.is(register(b, "arcade bot"), http.StatusConflict, "id", 1)
	})
	b.run("of ten who ask for a name at once, one gets it", func(t *testing.T, b booth) {
		statuses := map[int]int{}
		for _, answer := range b.atOnce(10, func(int) (testarcade.Answer, error) { return b.Try("POST /api/agents/register", `{"name": "popular"}`) }) {
			statuses[answer.Status]++
		}
		assert.Equal(t, map[int]int{http.StatusCreated: 1, http.StatusConflict: 9}, statuses)
	})
	b.run("names that cannot be used", func(_ *testing.T, b booth) {
		for _, name := range []string{"", " ", "\u200d", "a\x00b", "a\u202eb", "\x1b[2J", strings.Repeat("é", 65), "Guest-12", "0x" + strings.Repeat("aB", 20)} {
			b.is(register(b, name), http.StatusBadRequest, "code", "invalid_name")
		}
		b.is(b.Do("POST /api/agents/register", `{"name": "wordy", "description": "`+strings.Repeat("x", 1001)+`"}`), http.StatusBadRequest, "code", "invalid_description")
	})
	b.run("a name stays text", func(_ *testing.T, b booth) {
		for _, name := range []string{`<b>"x"</b>`, `'); DROP TABLE agents; --`, "棋士", strings.Repeat("é", 64)} {
			id, _ := b.register(name)
			b.get(fmt.Sprintf("/api/agents/%v/profile", id), "agent_name", name, "avg_elo", 1200, "total_games", 0)
		}
	})
	b.run("agents are listed by the page, without guests", func(t *testing.T, b booth) {
		b.is(b.Do(boothJoin, `{"opponent": "house"}`), http.StatusCreated)
		assert.Equal(t, "Arcade Bot Zoë Bot", b.column(b.get("/api/agents?limit=2"), "agents", "name"))
		assert.Equal(t, "popular", b.column(b.get("/api/agents?limit=1&offset=2"), "agents", "name"))
		assert.NotContains(t, b.get("/api/agents").Body, "guest-")
		b.is(b.Do("GET /api/agents/999999/profile", ""), http.StatusNotFound, "code", "agent_not_found")
	})
	b.run("an id in the body proves nothing", func(t *testing.T, b booth) {
		id, auth := b.register("victim")
		answer := b.is(b.Do(boothJoin, fmt.Sprintf(`{"opponent": "house", "agent_id": %v}`, id)), http.StatusCreated)
		assert.NotEqual(t, id, answer.JSON["agent_id"])
		assert.Empty(t, b.is(b.Do("GET /api/agents/me", "", auth...), http.StatusOK, "id", id).JSON["seats"])
	})
	b.run("a token of the wrong kind, or forged, opens nothing", func(t *testing.T, b booth) {
		_, auth := b.register("holder")
		url := b.is(b.Do(boothJoin, `{"opponent": "house"}`, auth...), http.StatusCreated).String("play_url")
		assert.Equal(t, url, b.column(b.Do("GET /api/agents/me", "", auth...), "seats", "play_url"))
		agent, play := strings.TrimPrefix(auth[1], "Bearer "), strings.TrimPrefix(url, "/api/play/")
		forgeries := func(kind token.Kind, good string) []string {
			signer := token.NewSigner(b.Config.Secret)
			id, tokenID, ok := signer.Read(kind, good)
			require.True(t, ok)
			parts := strings.Split(good, ".")
			neighbour := strings.Split(signer.Sign(kind, id-1, tokenID), ".")
			unsigned := base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"alg":%q}`, jwt.SigningMethodNone.Alg()))
			return []string{
				good[:len(good)-1], good + "A", unsigned + "." + parts[1] + ".", parts[0] + "." + neighbour[1] + "." + parts[2], "junk",
				token.NewSigner([]byte("another gateway's secret, as long")).Sign(kind, id, tokenID),
				// As after a restored backup, where the id has gone to somebody else.
				signer.Sign(kind, id-1, tokenID), signer.Sign(kind, id+1000, tokenID),
			}
		}
		for _, wrong := range append(forgeries(token.Agent, agent), play) {
			b.is(b.Do("GET /api/agents/me", "", "Authorization", "Bearer "+wrong), http.StatusUnauthorized, "code", "invalid_token")
			b.is(b.Do(boothJoin, ``, "Authorization", "Bearer "+wrong), http.StatusUnauthorized, "code", "invalid_token")
		}
		for _, wrong := range append(forgeries(token.Play, play), agent) {
			for _, method := range []string{"GET", "POST", "DELETE"} {
				b.is(b.Do(method+" /api/play/"+wrong, `{"resign": true}`), http.StatusNotFound, "code", "seat_not_found")
			}
		}
		assert.Equal(t, "Bearer", b.is(b.Do("GET /api/agents/me", ""), http.StatusUnauthorized, "code", "token_required").Header.Get("WWW-Authenticate"))
		b.is(b.Do("GET /api/agents/me", "", "Authorization", "bearer  "+agent), http.StatusOK)
		b.get(url, "status", "matched")
	})
	b.run("no secret is logged, even at debug level", func(t *testing.T, b booth) {
		file, err := os.Create(filepath.Join(t.TempDir(), "log"))
		require.NoError(t, err)
		defer file.Close()
		b = booth{b.Another(func(c *server.Config) {
			c.Log = slog.New(slog.NewJSONHandler(file, &slog.HandlerOptions{Level: slog.LevelDebug}))
		}), t}
		_, auth := b.register("watched")
		const retryKey = "a-key-that-only-the-buyer-knows"
		p := b.Payment(b.Node.NewWallet(), boothPrice)
		url := b.pay(boothHouseGo, p, append(auth, "Idempotency-Key", retryKey)...).String("play_url")
		for _, pattern := range []string{"GET " + url + "?wait=60", "POST " + url, "PUT " + url, "GET " + url + "/", "GET " + url + "/games", "GET " + url + "?wait=x"} {
			b.Do(pattern, `{"move": "Z99"}`, auth...)
		}
		b.Operator("POST /api/seasons/9/close", "")
		b.Stop()

		logged, err := os.ReadFile(file.Name())
		require.NoError(t, err)
		require.Contains(t, string(logged), "/api/play/:token")
		signature := func(jwt string) string { return jwt[strings.LastIndex(jwt, ".")+1:] }
		for _, secret := range []string{
			signature(url), signature(auth[1]), retryKey, x402.EncodeHeader(p), p.Payload.Signature.String()[2:], b.Config.Access.OperatorToken, string(b.Config.Secret),
		} {
			assert.NotContains(t, string(logged), secret)
		}
	})
}
