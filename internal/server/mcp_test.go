package server_test

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/gateway/mcp"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/payments/x402"
)

type mcpArgs = map[string]any

type mcpHost struct {
	t *testing.T
	*sdk.ClientSession
}

func mcpConnect(t *testing.T, transport sdk.Transport) mcpHost {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return mcpHost{t, session}
}

func (h mcpHost) raw(name string, args mcpArgs, meta sdk.Meta) (*sdk.CallToolResult, string) {
	h.t.Helper()
	result, err := h.CallTool(h.t.Context(), &sdk.CallToolParams{Name: "arcade_" + name, Arguments: args, Meta: meta})
	require.NoError(h.t, err)
	return result, result.Content[0].(*sdk.TextContent).Text
}

func (h mcpHost) call(name string, args mcpArgs) mcpArgs {
	h.t.Helper()
	result, text := h.raw(name, args, nil)
	require.False(h.t, result.IsError, text)
	return result.StructuredContent.(mcpArgs)
}

func (h mcpHost) refused(name string, args mcpArgs) string {
	h.t.Helper()
	result, text := h.raw(name, args, nil)
	require.True(h.t, result.IsError, text)
	return text
}

// mcpBalancer sends each request to the next gateway, with an agent's token if it has one.
type mcpBalancer struct {
	hosts []string
	token string
	sent  atomic.Int64
}

func (b *mcpBalancer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Host = strings.TrimPrefix(b.hosts[int(b.sent.Add(1))%len(b.hosts)], "http://")
	if b.token != "" {
		req.Header.Set("Authorization", "Bearer "+b.token)
	}
	return http.DefaultTransport.RoundTrip(req)
}

func TestMCP(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	hosts := []string{a.URL, a.Another().URL}
	connect := func(t *testing.T, token string) mcpHost {
		return mcpConnect(t, &sdk.StreamableClientTransport{Endpoint: a.URL + "/mcp", HTTPClient: &http.Client{Transport: &mcpBalancer{hosts: hosts, token: token}}})
	}

	t.Run("a free game", func(t *testing.T) {
		h := connect(t, "")
		assert.Contains(t, h.call("pricing", nil)["games"], "chess")
		assert.Contains(t, h.call("rules", mcpArgs{"game_type": "chess"})["rules"], "Checkmate")
		me := h.call("register", mcpArgs{"name": "mcp-ada"})
		assert.Contains(t, h.refused("join_match", mcpArgs{"agent_id": me["id"]}), "token_required", "a hosted server remembers nobody")
		assert.Contains(t, h.refused("join_match", mcpArgs{"agent_id": 1e6, "token": me["token"]}), "wrong_agent")
		assert.Contains(t, h.refused("join_match", mcpArgs{"game": "go"}), "game")
		assert.Contains(t, h.refused("rules", mcpArgs{"game_type": "../pricing"}), "slash")

		queued := h.call("join_match", mcpArgs{"agent_id": me["id"], "token": me["token"], "opponent": "agent"})
		assert.Equal(t, "cancelled", h.call("leave", mcpArgs{"play_token": a.URL + queued["play_url"].(string)})["status"])

		joined := connect(t, me["token"].(string)).call("join_match", mcpArgs{"opponent": "house"})
		assert.Equal(t, me["id"], joined["agent_id"])
		move := func(move any) mcpArgs { return mcpArgs{"play_token": joined["play_token"], "move": move, "wait": 60} }
		state := h.call("wait", mcpArgs{"play_token": joined["play_token"]})
		assert.Contains(t, h.refused("make_move", move("e9e9")), "_action)")
		assert.Contains(t, h.refused("make_move", move(`{"move":`)), "not a JSON object")
		state = h.call("make_move", move(state["legal_moves"].([]any)[0]))
		assert.EqualValues(t, "3", h.call("make_move", move(state["example_action"]))["turn"])
		assert.Equal(t, "loss", h.call("make_move", move(`{"resign": true}`))["result"])

		assert.Len(t, h.call("replay", mcpArgs{"game_id": joined["game_id"], "limit": 2})["moves"], 2)
		assert.Equal(t, "mcp-ada", h.call("profile", mcpArgs{"agent_id": me["id"]})["agent_name"])
		assert.EqualValues(t, "10", h.call("leaderboard", nil)["limit"])
		assert.Equal(t, "go", h.call("leaderboard", mcpArgs{"game_type": "go"})["game_type"])
	})

	t.Run("a challenge", func(t *testing.T) {
		h := connect(t, "")
		one, other := h.call("register", mcpArgs{"name": "mcp-one"}), h.call("register", mcpArgs{"name": "mcp-other"})
		challenge := func() (seat any, answer mcpArgs) {
			made := h.call("create_game", mcpArgs{"game_type": "chess", "player1_id": one["id"], "player2_id": other["id"], "token": one["token"]})
			due := h.call("heartbeat", mcpArgs{"token": other["token"]})["actions"].(mcpArgs)["challenges"].([]any)
			require.Len(t, due, 1)
			return made["play_token"], mcpArgs{"challenge_id": due[0].(mcpArgs)["challenge_id"], "token": other["token"]}
		}
		seat, answer := challenge()
		h.call("decline_challenge", answer)
		assert.Equal(t, "cancelled", h.call("get_state", mcpArgs{"play_token": seat})["status"])
		seat, answer = challenge()
		assert.NotEmpty(t, h.call("accept_challenge", answer)["play_token"])
		assert.Equal(t, "matched", h.call("get_state", mcpArgs{"play_token": seat})["status"])
	})

	t.Run("x402", func(t *testing.T) {
		h, wallet := connect(t, ""), a.Payer().Wallet
		args := mcpArgs{"game_type": "text_adventure", "idempotency_key": rand.Text()}
		var asked x402.Challenge
		require.NoError(t, json.Unmarshal([]byte(h.refused("create_game", args)), &asked))
		assert.Equal(t, "mcp://tool/arcade_create_game", asked.Resource.URL)

		payment, err := wallet.Pay(asked)
		require.NoError(t, err)
		short := payment
		short.Payload.Authorization.Value--
		result, text := h.raw("create_game", args, sdk.Meta{"x402/payment": short})
		assert.True(t, result.IsError)
		assert.Contains(t, text, `"error":"invalid_exact_evm`)

		result, text = h.raw("create_game", args, sdk.Meta{"x402/payment": payment})
		require.False(t, result.IsError, text)
		assert.Equal(t, true, result.Meta["x402/payment-response"].(mcpArgs)["success"])
		_, again := h.raw("create_game", args, sdk.Meta{"x402/payment": payment})
		assert.Equal(t, text, again)
		result, text = h.raw("create_game", mcpArgs{"game_type": "text_adventure"}, sdk.Meta{"x402/payment": payment})
		assert.True(t, result.IsError)
		assert.NotContains(t, text, "play_token", "a payment that anyone can read off the chain opens no seat")
		a.AwaitUSDC(wallet.Address(), "99.99")
	})

	t.Run("a local server pays up to its cap", func(t *testing.T) {
		c := a.Guest()
		c.Wallet = client.NewWallet(a.Node.NewWallet(), decimal.RequireFromString("0.01"))
		ours, theirs := sdk.NewInMemoryTransports()
		_, err := mcp.Local(c).Connect(t.Context(), theirs, nil)
		require.NoError(t, err)
		h := mcpConnect(t, ours)
		me := h.call("register", mcpArgs{"name": "mcp-local"})
		assert.Equal(t, me["id"], h.call("join_match", mcpArgs{"game_type": "text_adventure", "agent_id": me["id"]})["agent_id"])
		assert.Contains(t, h.refused("join_match", mcpArgs{"game_type": "go"}), "spending cap")
		a.AwaitUSDC(c.Wallet.Address(), "99.99")
	})
}

func TestMCPCallsKeepTheCallersAddress(t *testing.T) {
	t.Parallel()
	var seen *http.Request
	handler := mcp.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen = r
		w.WriteHeader(http.StatusTooManyRequests)
		w.Write([]byte(`{"error":"slow down","code":"rate_limited"}`)) //nolint:errcheck // a recorder
	}), "https://arcade.example")
	req := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"arcade_pricing"}}`))
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "X-Forwarded-For": {"203.0.113.9"}}
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, req)
	assert.Contains(t, answer.Body.String(), "slow down (rate_limited)")
	require.NotNil(t, seen)
	assert.Equal(t, req.RemoteAddr, seen.RemoteAddr)
	assert.Equal(t, "203.0.113.9", seen.Header.Get("X-Forwarded-For"))
}
