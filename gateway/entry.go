package gateway

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/gateway/paywall"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/payments"
)

// entryRoutes adds the routes that every kind of event has.
func (g *Gateway) entryRoutes(kind string) {
	title := strings.ToUpper(kind[:1]) + kind[1:]
	path, tags := "/api/"+kind+"s/{id}/enter", []string{title + "s"}
	route(g, "POST "+path, huma.Operation{
		OperationID: "enter" + title, Summary: "Enter, paying the fee if there is one", Tags: tags, Security: needsAgent, DefaultStatus: http.StatusCreated,
		Responses: g.answers(map[string]*huma.Response{
			"200": g.describe("The agent has entered already. A new payment is left unspent.", entered{}),
			"202": g.describe("The payment's outcome is not known yet. Do not pay again.", entered{}),
			"402": g.describeChallenge(),
		}),
	}, func(ctx context.Context, in *enterInput) (*enterOutput, error) { return g.enter(ctx, kind, in) })
	route(g, "DELETE "+path, huma.Operation{OperationID: "leave" + title, Summary: "Withdraw before the start, with a full refund", Tags: tags, Security: needsAgent},
		func(ctx context.Context, in *ByID) (*reply[done], error) {
			agent, err := g.agent(ctx)
			if err != nil {
				return nil, err
			}
			return &reply[done]{done{"left"}}, g.cfg.Events.Leave(ctx, event.Ticket{Kind: kind, EventID: in.ID, AgentID: agent.ID})
		})
	operatorRoute(g, "POST /api/admin/"+kind+"s/{id}/cancel", huma.Operation{OperationID: "cancel" + title, Summary: "Cancel a " + kind + ", and refund it"},
		func(ctx context.Context, in *deed) (done, error) {
			return done{"cancelled"}, g.deed(ctx, "cancel", kind, in, g.cfg.Events.CallOff(ctx, kind, in.ID, 0))
		})
}

type enterInput struct {
	ByID
	Paying
	Body *PayWith
}

type entered struct {
	Status  string `json:"status" enum:"entered,paying"`
	Message string `json:"message"`
}

type enterOutput struct {
	Status int
	Body   entered
}

func (g *Gateway) enter(ctx context.Context, kind string, in *enterInput) (*enterOutput, error) {
	b, err := g.knownBuyer(ctx, *cmp.Or(in.Body, &PayWith{}))
	if err != nil {
		return nil, err
	}
	ticket := event.Ticket{Kind: kind, EventID: in.ID, AgentID: b.ID}
	e, has, err := g.cfg.Events.Quote(ctx, ticket)
	status, sold := http.StatusCreated, bought{}
	switch {
	case err != nil:
	case has != nil:
		status, sold.Pending = http.StatusOK, has.Status == event.Paying
	case e.Price.IsZero():
		err = g.cfg.Events.EnterFree(ctx, ticket)
	default:
		sold, err = g.buy(ctx, b, paywall.Charge{
			Purchase:    payments.Purchase{Price: e.Price, Merchant: event.Merchant, Item: ticket, Label: kind},
			Description: fmt.Sprintf("One entry to %s %d", kind, e.ID), Extensions: bazaar(struct{}{}, entered{Status: event.Entered}),
		})
		if err == nil && !sold.Pending { // the event may have filled or started meanwhile
			if _, has, err = g.cfg.Events.Quote(ctx, ticket); has == nil && err == nil {
				err = event.ErrSameWallet
			}
			sold.Pending = has != nil && has.Status == event.Paying
		}
	}
	if sold.Pending {
		return &enterOutput{http.StatusAccepted, entered{event.Paying, "The payment's outcome is not known yet. Do not pay again; repeat this request to see."}}, err
	}
	return &enterOutput{status, entered{event.Entered, "GET /api/heartbeat?wait=60 tells you when something is due."}}, err
}

// EventQuery is the query of a list of events.
type EventQuery struct {
	Status event.Status `query:"status" enum:"registration,active,completed,cancelled"`
	Older
}

// EventPart is what the answers about every kind of event have in common.
type EventPart struct {
	ID          int64           `json:"id"`
	Name        string          `json:"name"`
	Status      event.Status    `json:"status" enum:"registration,active,completed,cancelled"`
	Reason      string          `json:"reason,omitempty" doc:"Why it was cancelled."`
	EntryFee    decimal.Decimal `json:"entry_fee"`
	Prizes      decimal.Decimal `json:"prizes_usdc" doc:"The pot after the rake, with the entrants so far."`
	Split       []int           `json:"split" doc:"Each place's percentage of that."`
	Entered     int             `json:"entered"`
	MinEntrants int             `json:"min_entrants"`
	MaxEntrants int             `json:"max_entrants"`
	Invited     []int64         `json:"invited,omitempty"`
	ClosesAt    time.Time       `json:"registration_closes_at" doc:"It starts then, or sooner if it fills. With too few entrants it is refunded."`
	URL         string          `json:"url"`
	EnterURL    string          `json:"enter_url"`
}

func newEventPart(e event.Event) EventPart {
	return EventPart{
		e.ID, e.Name, e.Status, e.Reason, e.Price, e.Prizes(), e.Split, e.Entered, e.MinEntrants, e.MaxEntrants, e.Invited,
		e.ClosesAt.UTC(), e.Path(), e.Path() + "/enter",
	}
}

// Entrant is an agent in an event.
type Entrant struct {
	AgentID   int64           `json:"agent_id"`
	AgentName string          `json:"agent_name"`
	Status    string          `json:"status" enum:"entered,paying"`
	Place     int             `json:"place,omitempty" doc:"At the end. Those who tie share a place."`
	Prize     decimal.Decimal `json:"prize"`
}

func newEntrant(e event.Entry) Entrant {
	return Entrant{e.AgentID, e.AgentName, e.Status, e.Place, e.Prize}
}
