// Package mcp serves the arcade as MCP tools. Each tool is a call to the HTTP API, so the same code runs inside
// a gateway ([Handler]) and beside an agent ([Local]), and no rule or limit is written twice.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/payments/x402"
)

// Where x402 over MCP keeps a payment and its receipt, in _meta.
const (
	metaPayment = "x402/payment"
	metaReceipt = "x402/payment-response"
)

// Local returns a server for one user. It pays from the client's wallet, if there is one, and remembers the
// agents that it registers.
func Local(api *client.Client) *sdk.Server {
	return (&server{api: api, tokens: &sync.Map{}}).build()
}

type server struct {
	api *client.Client
	// tokens holds tokens by agent id, and the newest under "". It is nil where callers are strangers to each other.
	tokens *sync.Map
}

func (s *server) build() *sdk.Server {
	built := sdk.NewServer(&sdk.Implementation{Name: "arcade", Version: "1", WebsiteURL: s.api.URL}, &sdk.ServerOptions{
		Instructions: instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	for _, t := range slices.Concat(tools, eventTools) {
		sdk.AddTool(built, t.describe(s.api.Wallet == nil),
			func(ctx context.Context, req *sdk.CallToolRequest, args map[string]json.RawMessage) (*sdk.CallToolResult, any, error) {
				result, err := s.run(ctx, t, req, args)
				return result, nil, err // the SDK makes a tool error of it
			})
	}
	return built
}

func (s *server) run(ctx context.Context, t tool, req *sdk.CallToolRequest, args map[string]json.RawMessage) (*sdk.CallToolResult, error) {
	c := &call{args: map[string]json.RawMessage{}}
	c.method, c.path, _ = strings.Cut(t.route, " ")
	maps.Copy(c.args, args)
	api, err := s.caller(ctx, t, req, c)
	if err != nil {
		return nil, err
	}
	header := http.Header{}
	if key := c.take(retryArg.name); key != "" {
		header.Set("Idempotency-Key", key)
	}
	payment, offered := req.Params.Meta[metaPayment]
	if offered {
		header.Set(x402.HeaderPayment, x402.EncodeHeader(payment))
	}
	if t.adjust != nil {
		if err := t.adjust(c); err != nil {
			return nil, err
		}
	}
	target, body, err := c.place()
	if err != nil {
		return nil, err
	}

	var answer map[string]json.RawMessage
	var receipt *x402.Receipt
	if t.pays && !offered && api.Wallet != nil {
		var paid client.Paid
		if paid, err = api.Buy(ctx, target, body, &answer); errors.Is(err, client.ErrOverCap) {
			err = fmt.Errorf("%w; free games are still open, and only the user can raise the cap", err)
		}
		receipt = paid.Receipt
	} else {
		header, err = api.Send(ctx, c.method, target, header, body, &answer)
		if asked := new(x402.Challenge); x402.DecodeHeader(header.Get(x402.HeaderChallenge), asked) == nil {
			asked.Resource.URL = "mcp://tool/" + t.name
			return result(asked, true, nil)
		}
		_ = x402.DecodeHeader(header.Get(x402.HeaderReceipt), &receipt) // most answers have none
	}
	if err != nil {
		return nil, err
	}
	if playURL := text(answer["play_url"]); playURL != "" {
		answer[playToken.name] = strconv.AppendQuote(nil, path.Base(playURL))
	}
	if token := text(answer["token"]); token != "" && s.tokens != nil {
		s.tokens.Store(text(answer["id"]), token)
		if s.api.Token == "" { // the agent that the user chose stays the default
			s.tokens.Store("", token)
		}
	}
	return result(answer, false, receipt)
}

// caller returns the client with the token of whoever calls. An id that the token does not bear out is an
// error, so that nobody pays or plays as somebody they did not mean to be.
func (s *server) caller(ctx context.Context, t tool, req *sdk.CallToolRequest, c *call) (*client.Client, error) {
	api := *s.api
	if !t.agent {
		return &api, nil
	}
	var claimed, bearer string
	for _, a := range t.args {
		if a.self {
			claimed = c.take(a.name)
		}
	}
	if req.Extra != nil {
		bearer = req.Extra.Header.Get("Authorization")
	}
	api.Token = cmp.Or(withoutScheme(c.take(tokenArg.name)), withoutScheme(bearer), s.remembered(claimed), api.Token)
	if claimed == "" {
		return &api, nil
	}
	if api.Token == "" {
		return nil, errors.New(`an id proves nothing; pass "token" from arcade_register too, or leave the id out to play as a guest or as your wallet (token_required)`)
	}
	var me client.Agent
	if err := api.Get(ctx, "/api/agents/me", &me); err != nil {
		return nil, err
	}
	if strconv.FormatInt(me.ID, 10) != claimed {
		return nil, fmt.Errorf("the token is agent %d's, not agent %s's (wrong_agent)", me.ID, claimed)
	}
	return &api, nil
}

func (s *server) remembered(id string) string {
	if s.tokens == nil {
		return ""
	}
	stored, _ := s.tokens.Load(id)
	token, _ := stored.(string)
	return token
}

func withoutScheme(token string) string {
	if words := strings.Fields(token); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		return words[1]
	}
	return strings.TrimSpace(token)
}

func result(answer any, failed bool, receipt *x402.Receipt) (*sdk.CallToolResult, error) {
	data, err := json.Marshal(answer)
	r := &sdk.CallToolResult{IsError: failed, StructuredContent: json.RawMessage(data), Content: []sdk.Content{&sdk.TextContent{Text: string(data)}}}
	if receipt != nil {
		r.Meta = sdk.Meta{metaReceipt: receipt}
	}
	return r, err
}
