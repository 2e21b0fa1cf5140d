package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"
)

const (
	maxReplyBytes = 16 << 20
	// framing bounds the tokens that a provider puts around one message.
	framing = 64
)

// inputBound is at least the request's tokens, since no token is shorter than a byte.
func (r Request) inputBound() int64 {
	n := len(r.System) + len(r.Schema) + framing
	for _, message := range r.Messages {
		n += len(message) + framing
	}
	return int64(n)
}

// paidAttempt reserves the most that an attempt can cost, and then settles for what it did cost.
func (m *Model) paidAttempt(ctx context.Context, request Request) (Reply, error) {
	if m.Budget == nil {
		return m.attempt(ctx, request)
	}
	most := request.inputBound() + request.MaxTokens
	settle, err := m.Budget.Reserve(ctx, most)
	if err != nil {
		return Reply{}, err
	}
	reply, err := m.attempt(ctx, request)
	used := reply.Usage.Total()
	if f, ok := errors.AsType[*failure](err); ok && f.unknownCost {
		used = most
	} else if err == nil && used == 0 { // a server that does not count
		used = min(most, request.inputBound()+int64(len(reply.Text)))
	}
	settle(context.WithoutCancel(ctx), used)
	return reply, err
}

func (m *Model) attempt(ctx context.Context, request Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(m.Timeout, DefaultTimeout))
	defer cancel()
	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})

	// The providers' errors differ in shape from OpenAI's, and some come with status 200, so keep the answer.
	var answer answer
	keep := option.WithMiddleware(func(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		resp, err := next(req)
		if err == nil {
			err = answer.keep(resp)
		}
		return resp, err
	})
	start := time.Now()
	completion, err := m.service.New(ctx, m.params(request), keep)
	switch {
	case answer.status == 0 && ctx.Err() != nil:
		return Reply{}, &failure{kind: ErrOutage, message: m.host + " did not answer in time", unknownCost: sent.Load()}
	case answer.status == 0:
		return Reply{}, &failure{kind: ErrOutage, message: "no answer from " + m.host + ": " + m.scrub(transportError(err)), unknownCost: sent.Load()}
	case err != nil || completion == nil || len(completion.Choices) == 0:
		return Reply{}, m.explain(answer)
	}
	usage, choice := completion.Usage, completion.Choices[0]
	reply := Reply{
		Text: cmp.Or(choice.Message.Content, choice.Message.Refusal), Truncated: choice.FinishReason == "length", Latency: time.Since(start),
		// Where thinking is left out of completion_tokens, the total has it.
		Usage: Usage{usage.PromptTokens, max(usage.CompletionTokens, usage.TotalTokens-usage.PromptTokens)},
	}
	switch choice.FinishReason {
	case "error", "insufficient_system_resource", "aborted":
		return Reply{Usage: reply.Usage}, &failure{kind: ErrOutage, message: m.host + " broke off its answer (" + choice.FinishReason + ")"}
	}
	return reply, nil
}

func (m *Model) params(request Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: m.id}
	if request.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(request.System))
	}
	for i, text := range request.Messages {
		if i%2 == 0 {
			params.Messages = append(params.Messages, openai.UserMessage(text))
		} else { // some providers refuse an empty message, though their models write them
			params.Messages = append(params.Messages, openai.AssistantMessage(cmp.Or(text, "(nothing)")))
		}
	}
	if m.provider.completionTokens {
		params.MaxCompletionTokens = openai.Int(request.MaxTokens)
	} else {
		params.MaxTokens = openai.Int(request.MaxTokens)
	}
	switch {
	case m.provider.format == promptOnly || m.plain.Load():
	case m.provider.format == jsonSchema && request.Schema != nil:
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Strict: openai.Bool(true), Schema: request.Schema},
		}
	default:
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	return params
}

// An answer is an HTTP response that arrived whole.
type answer struct {
	status int
	header http.Header
	body   json.RawMessage
}

func (a *answer) keep(resp *http.Response) error {
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes+1))
	if err != nil {
		return err
	}
	if len(body) > maxReplyBytes {
		return fmt.Errorf("the answer is over %d bytes", maxReplyBytes)
	}
	*a = answer{resp.StatusCode, resp.Header, body}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}
