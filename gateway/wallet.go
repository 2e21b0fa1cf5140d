package gateway

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/payments"
)

func (g *Gateway) walletRoutes() {
	route(g, "POST /api/wallet/deposit", huma.Operation{
		OperationID: "deposit", Summary: "Prepay credit over x402", Tags: []string{"Wallets"}, DefaultStatus: http.StatusCreated,
		Description: "The credit is the paying wallet's. It takes a sign-in to see, spend or withdraw it.",
		Responses: g.answers(map[string]*huma.Response{
			"200": g.describe("The wallet has used this Idempotency-Key before. The new payment is left unspent.", deposited{}),
			"202": g.describe("The payment's outcome is not known yet. Do not pay again.", deposited{}), "402": g.describeChallenge(),
		}),
	}, g.deposit)
	walletRoute(g, "POST /api/wallet/withdraw", huma.Operation{OperationID: "withdraw", Summary: "Send credit back to the wallet"}, g.withdraw)
	walletRoute(g, "GET /api/wallet", huma.Operation{OperationID: "statement", Summary: "The wallet's balances and statement, newest first"},
		func(ctx context.Context, w *agents.Holder, in *Older) (ledger.Statement, error) {
			return g.cfg.Books.Statement(ctx, w.Address, ledger.Page(*in))
		})
	walletRoute(g, "GET /api/wallet/payments", huma.Operation{OperationID: "walletPayments", Summary: "Its payments and payouts, newest first"},
		func(ctx context.Context, w *agents.Holder, in *Older) (paymentList, error) {
			found, err := g.cfg.Payments.List(ctx, payments.Filter{Wallet: w.Address, Before: in.Before, Limit: in.Limit})
			return paymentList{found}, err
		})
	walletRoute(g, "GET /api/wallet/seats", huma.Operation{OperationID: "walletSeats", Summary: "The seats that it paid for, newest first"}, g.walletSeats)
}

type paymentList struct {
	Payments []payments.Entry `json:"payments"`
}

type depositRequest struct {
	Amount Amount `json:"amount" doc:"From 0.10 to 100 USDC."`
}

type deposited struct {
	Status string          `json:"status" enum:"credited,paying,already_deposited"`
	Amount decimal.Decimal `json:"amount"`
}

type depositOutput struct {
	Status int
	Body   deposited
}

func (g *Gateway) deposit(ctx context.Context, in *struct {
	Paying
	Body depositRequest
}) (*depositOutput, error) {
	b, err := g.buyer(ctx, PayWith{})
	if err != nil {
		return nil, err
	}
	amount, err := in.Body.Amount.usdc()
	if err != nil {
		return nil, err
	}
	purchase, err := g.cfg.Credit.Deposit(amount, paywall.RetryKey(ginOf(ctx)))
	if err != nil {
		return nil, err
	}
	sold, err := g.buy(ctx, b, paywall.Charge{
		Purchase: purchase, Description: "Credit at the arcade", Extensions: bazaar(map[string]any{"amount": amount}, deposited{"credited", amount}),
	})
	if sold.Declined {
		return &depositOutput{http.StatusOK, deposited{"already_deposited", amount}}, err
	}
	if sold.Pending {
		return &depositOutput{http.StatusAccepted, deposited{"paying", amount}}, err
	}
	return &depositOutput{http.StatusCreated, deposited{"credited", amount}}, err
}

type withdrawRequest struct {
	Amount *Amount `json:"amount,omitempty" doc:"The default is all of it."`
}

type withdrawn struct {
	Amount decimal.Decimal `json:"amount" doc:"It is sent once the payments behind it are final on chain."`
}

func (g *Gateway) withdraw(ctx context.Context, w *agents.Holder, in *struct {
	RetryKey string `header:"Idempotency-Key" doc:"Sending it again gets the first answer instead of a second withdrawal."`
	Body     *withdrawRequest
}) (out withdrawn, err error) {
	if asked := cmp.Or(in.Body, &withdrawRequest{}).Amount; asked != nil {
		if out.Amount, err = asked.usdc(); err != nil {
			return out, err
		}
	}
	out.Amount, err = g.cfg.Credit.Withdraw(ctx, w.Address, out.Amount, paywall.RetryKey(ginOf(ctx)))
	return out, err
}

type paidSeat struct {
	ID       int64           `json:"id"`
	AgentID  int64           `json:"agent_id"`
	Type     string          `json:"type"`
	Status   string          `json:"status" enum:"paying,queued,matched,finished,cancelled"`
	GameID   int64           `json:"game_id,omitempty"`
	EntryFee decimal.Decimal `json:"entry_fee"`
	Prize    decimal.Decimal `json:"prize"`
	Refund   decimal.Decimal `json:"refund"`
	PlayURL  string          `json:"play_url,omitempty" doc:"Only for seats of the agent that the wallet plays as."`
}

type paidSeatList struct {
	Seats []paidSeat `json:"seats"`
}

func (g *Gateway) walletSeats(ctx context.Context, w *agents.Holder, in *Older) (paidSeatList, error) {
	seats, err := g.floor.SeatsOfWallet(ctx, w.Address, in.Before, in.Limit)
	return paidSeatList{slice.Map(seats, func(s matchmaking.Seat) paidSeat {
		seat := paidSeat{s.ID, s.AgentID, s.Game, statusOf(s), s.MatchID, s.Price, s.Prize, s.Refund, ""}
		if s.AgentID == w.AgentID {
			seat.PlayURL = g.playURL(s)
		}
		return seat
	})}, err
}
