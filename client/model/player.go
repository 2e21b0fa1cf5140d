// Package model lets a language model play any game.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/llm"
)

const (
	// MaxFailures is the number of malformed or illegal answers that ends a turn.
	MaxFailures = 5
	// maxReason, in characters, keeps a reason within the gateway's limit in bytes.
	maxReason = 4000
	// margin is kept back from a turn's time, for sending the action.
	margin = 2 * time.Second
)

// Rules are what a gateway says about a game.
type Rules struct {
	Game         string          `json:"type"`
	Title        string          `json:"title"`
	Text         string          `json:"rules"`
	ActionSchema json.RawMessage `json:"action_schema"`
}

// A Player is a [client.Player] for one seat at a time. It is not safe for concurrent use, but until its first
// turn it may be copied.
type Player struct {
	Model *llm.Model
	Rules Rules
	// Hints adds the winning and blocking moves, in the games that [HasHints] names.
	Hints bool
	// Persona is added to the system prompt. It must be the caller's own text, never an opponent's.
	Persona string
	// MaxTokens bounds each answer. The default is [llm.DefaultMaxTokens].
	MaxTokens int64
	// Schema, if it is set, gives the [llm.Request] its schema for a turn. It must allow "reason".
	Schema func(client.State) json.RawMessage
	// LastResort, if it is set, gives the action after [MaxFailures]. Without one, or if it gives nil or is
	// refused, the player forfeits.
	LastResort func(client.State) json.RawMessage

	Stats Stats

	// chat is this turn's conversation: the position, and then each failed answer with its error.
	chat     []string
	resorted bool
}

// Stats count a player's work.
type Stats struct {
	// Retries counts the answers that were sent back. A turn's last failure is not one.
	Retries int `json:"retries"`
	// Malformed and Illegal count every failed answer.
	Malformed int `json:"malformed"`
	Illegal   int `json:"illegal"`
	Forfeits  int `json:"forfeits"`
	// LastResorts counts the turns that [Player.LastResort] played.
	LastResorts int `json:"last_resorts,omitempty"`
	// ProviderRetries counts the calls that were repeated after a 429, a 5xx or a timeout.
	ProviderRetries int   `json:"provider_retries"`
	InputTokens     int64 `json:"input_tokens"`
	OutputTokens    int64 `json:"output_tokens"`
	// Latencies has one entry for each answer.
	Latencies []time.Duration `json:"-"`
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Retries += other.Retries
	s.Malformed += other.Malformed
	s.Illegal += other.Illegal
	s.Forfeits += other.Forfeits
	s.LastResorts += other.LastResorts
	s.ProviderRetries += other.ProviderRetries
	s.InputTokens += other.InputTokens
	s.OutputTokens += other.OutputTokens
	s.Latencies = append(s.Latencies, other.Latencies...)
}

// New returns a player that has read a game's rules from the gateway.
func New(ctx context.Context, c *client.Client, game string, model *llm.Model) (*Player, error) {
	p := &Player{Model: model}
	if err := c.Get(ctx, "/api/rules/"+url.PathEscape(game), &p.Rules); err != nil {
		return nil, err
	}
	return p, nil
}

// Choose implements [client.Player]. An error means that the model gave no answer: see [Excuse].
func (p *Player) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	// A fast clock has no margin to spare.
	if time.Until(state.Deadline) > 2*margin {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, state.Deadline.Add(-margin))
		defer cancel()
	}
	switch {
	case len(refused) == 0:
		p.chat, p.resorted = []string{p.position(state)}, false
	case !p.resorted:
		why := refused[len(refused)-1].Why
		p.fail(why.Message, why.Code == "unreadable_action")
	}
	request := llm.Request{System: p.system(), Schema: p.schema(state), MaxTokens: p.MaxTokens}
	for len(p.chat)/2 < MaxFailures {
		request.Messages = p.chat
		reply, err := p.Model.Chat(ctx, request)
		p.Stats.Add(Stats{ProviderRetries: reply.Retries, InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output})
		if err != nil {
			return nil, err
		}
		p.Stats.Latencies = append(p.Stats.Latencies, reply.Latency)
		p.chat = append(p.chat, quote(reply.Text))
		action, err := actionOf(reply)
		if err == nil {
			return action, nil
		}
		p.fail(err.Error(), true)
	}
	return p.giveUp(state)
}

// fail answers the model's last message.
func (p *Player) fail(why string, malformed bool) {
	if malformed {
		p.Stats.Malformed++
	} else {
		p.Stats.Illegal++
	}
	left := MaxFailures - len(p.chat)/2
	if left > 0 {
		p.Stats.Retries++
	}
	p.chat = append(p.chat, correction(why, left))
}

func (p *Player) giveUp(state client.State) (json.RawMessage, error) {
	if p.LastResort != nil && !p.resorted {
		if action := p.LastResort(state); action != nil {
			p.resorted = true
			p.Stats.LastResorts++
			return action, nil
		}
	}
	p.Stats.Forfeits++
	return json.Marshal(map[string]any{
		"resign": true, "reasoning": fmt.Sprintf("Forfeit: %d malformed or illegal answers in one turn.", MaxFailures),
	})
}

// actionOf turns a reply into the body of a POST. The game is left to judge the action itself.
func actionOf(reply llm.Reply) (json.RawMessage, error) {
	fields, err := reply.Object()
	if err != nil {
		return nil, err
	}
	// No opponent can talk a model into resigning.
	if string(fields["resign"]) == "true" {
		return nil, errors.New("you cannot resign; send an action")
	}
	given := cmp.Or(string(fields["reason"]), string(fields["reasoning"]), "null")
	for _, name := range []string{"reason", "reasoning", "resign"} {
		delete(fields, name)
	}
	var reason string
	if json.Unmarshal([]byte(given), &reason) != nil {
		reason = given
	}
	if reason != "" {
		if fields["reasoning"], err = json.Marshal(fmt.Sprintf("%.*s", maxReason, reason)); err != nil {
			return nil, err
		}
	}
	return json.Marshal(fields)
}
