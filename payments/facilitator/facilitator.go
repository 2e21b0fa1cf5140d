// Package facilitator settles authorizations through any x402 facilitator, for operators who want no relayer.
//
// It only carries the facilitator's word. The payments service asks the token before it believes a verdict,
// and reads the chain before it believes a payment.
package facilitator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/payments"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	// parallel bounds the requests of one kind that are open at once.
	parallel      = 16
	verifyTimeout = 10 * time.Second
	// settleTimeout is what the official callers allow.
	settleTimeout = 90 * time.Second
	// resource stands in for what was sold, which version 1 must name and a facilitator need not know.
	resource = "urn:arcade:payment"
)

// Config is what a Facilitator needs.
type Config struct {
	// URL is what precedes /verify, /settle and /supported. There is no default.
	URL     string
	Network x402.Network
	// BearerToken, or else the two parts of a Coinbase CDP API key, are for a facilitator that wants them.
	BearerToken  string
	CDPKeyID     string
	CDPKeySecret string
	Log          *slog.Logger
}

// A Facilitator is a [payments.Settler].
type Facilitator struct {
	api     *api
	network x402.Network
	log     *slog.Logger
	// version is the newest x402 that it speaks on our network.
	version int
}

// New checks that the facilitator answers, accepts the credentials and serves the network.
func New(ctx context.Context, cfg Config) (*Facilitator, error) {
	api, err := newAPI(cfg)
	if err != nil {
		return nil, err
	}
	var supported struct {
		Kinds []struct {
			Version         int `json:"x402Version"`
			Scheme, Network string
		}
	}
	status, err := api.call(ctx, verifyTimeout, http.MethodGet, "supported", nil, &supported)
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("the facilitator answers /supported with status %d", status)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; check its URL and credentials", err)
	}
	f := &Facilitator{api: api, network: cfg.Network, log: cfg.Log}
	for _, kind := range supported.Kinds {
		if kind.Scheme == x402.Scheme && cfg.Network.Is(kind.Network) && kind.Version <= 2 {
			f.version = max(f.version, kind.Version)
		}
	}
	if f.version == 0 {
		return nil, fmt.Errorf("the facilitator does not settle the scheme %q on %s; choose another, or use a relayer", x402.Scheme, cfg.Network.Name)
	}
	return f, nil
}

// Trusted implements [payments.Settler].
func (*Facilitator) Trusted() bool { return false }

// Ready implements [payments.Settler]. An outage shows in Check, which is still before any money moves.
func (*Facilitator) Ready(context.Context) error { return nil }

// Fit implements [payments.Settler]. The protocol has no batches.
func (*Facilitator) Fit([]payments.Item) int { return 1 }

// Parallel implements [payments.Settler].
func (*Facilitator) Parallel() int { return parallel }

// BookCosts implements [payments.Settler]. The gas is the facilitator's.
func (*Facilitator) BookCosts(context.Context, int64) error { return nil }

// Check implements [payments.Settler]. An item that gets no answer does not spoil the others'.
func (f *Facilitator) Check(ctx context.Context, items []payments.Item) ([]payments.Verdict, error) {
	verdicts := make([]payments.Verdict, len(items))
	var group errgroup.Group
	group.SetLimit(parallel)
	for i, item := range items {
		group.Go(func() error {
			var answer struct {
				IsValid       *bool
				InvalidReason string
			}
			status, err := f.api.call(ctx, verifyTimeout, http.MethodPost, "verify", f.request(item), &answer)
			switch {
			case err != nil || answer.IsValid == nil:
				f.log.Warn("the facilitator gave no verdict on a payment", "status", status, "error", err)
				verdicts[i].Reason = x402.NoVerdict
			case !*answer.IsValid:
				verdicts[i].Reason = reason(answer.InvalidReason)
			}
			return nil
		})
	}
	return verdicts, group.Wait()
}

// Settle implements [payments.Settler].
func (f *Facilitator) Settle(ctx context.Context, items []payments.Item) ([]payments.Verdict, int64, error) {
	if len(items) != 1 {
		return nil, 0, errors.New("a facilitator settles one payment at a time")
	}
	var answer struct {
		Success     *bool
		ErrorReason string
	}
	status, err := f.api.call(ctx, settleTimeout, http.MethodPost, "settle", f.request(items[0]), &answer)
	switch {
	case err != nil:
		return nil, 0, err
	case answer.Success == nil:
		return nil, 0, fmt.Errorf("the facilitator answers /settle with status %d and no verdict", status)
	case *answer.Success || answer.ErrorReason == string(x402.SettlementPending):
		return []payments.Verdict{{}}, 0, nil
	}
	return []payments.Verdict{{Reason: reason(answer.ErrorReason)}}, 0, nil
}

// request states terms that the item meets exactly. Our own terms were checked before, and this way an
// overpayment or a payout is a payment like any other.
func (f *Facilitator) request(item payments.Item) map[string]any {
	offer := x402.NewOffer(f.network, item.Authorization.To, int64(item.Authorization.Value))
	offer.Extra.PaymentFlow = ""
	payment := x402.Payment{Version: f.version, Payload: item.Signed}
	var terms any = offer
	if f.version == 1 {
		payment.Scheme, payment.Network = x402.Scheme, f.network.Name
		terms = x402.Challenge{Resource: x402.Resource{URL: resource}, Accepts: []x402.Offer{offer}}.V1().Accepts[0]
	} else {
		payment.Accepted = &offer
	}
	return map[string]any{"x402Version": f.version, "paymentPayload": payment, "paymentRequirements": terms}
}

var word = regexp.MustCompile(`^[a-z0-9_]{1,100}$`)

// reason turns the SDKs' words into the specification's. A facilitator's own word is passed on, if it is one.
func reason(said string) x402.Reason {
	switch {
	case !word.MatchString(said) || strings.HasPrefix(said, "unexpected_"):
		return x402.NoVerdict
	case strings.HasSuffix(said, "insufficient_balance"):
		return x402.InsufficientFunds
	case strings.HasSuffix(said, "_signature"):
		return x402.BadSignature
	case strings.HasSuffix(said, "_failed"):
		return x402.ChainRefused
	}
	return x402.Reason(said)
}
