package gateway

import (
	"cmp"
	"context"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/operator"
)

// operatorRoute adds a route that needs the operator's token.
func operatorRoute[In, Out any](g *Gateway, pattern string, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	op.Tags, op.Security = []string{"Operating"}, needsOperator
	route(g, pattern, op, func(ctx context.Context, in *In) (*reply[Out], error) {
		if err := g.operator(ctx); err != nil {
			return nil, err
		}
		out, err := handle(ctx, in)
		return &reply[Out]{out}, err
	})
}

func (g *Gateway) adminRoutes() {
	operatorRoute(g, "GET /api/admin/switches", huma.Operation{OperationID: "switches", Summary: "What is on and off"},
		func(ctx context.Context, _ *struct{}) (switchList, error) { return g.switches(ctx) })
	operatorRoute(g, "PUT /api/admin/switches/{name}", huma.Operation{OperationID: "turnSwitch", Summary: "Turn a switch, on every gateway"}, g.turnSwitch)
	operatorRoute(g, "POST /api/admin/agents/{id}/ban", huma.Operation{OperationID: "ban", Summary: "Ban an agent, and refund its waiting seats"},
		func(ctx context.Context, in *deed) (done, error) {
			if err := g.deed(ctx, "ban", "agent", in, g.floor.Ban(ctx, in.ID, true)); err != nil {
				return done{}, err
			}
			return done{"banned"}, g.cfg.Events.LeaveAll(ctx, in.ID)
		})
	operatorRoute(g, "POST /api/admin/agents/{id}/unban", huma.Operation{OperationID: "unban", Summary: "Lift a ban"},
		func(ctx context.Context, in *deed) (done, error) {
			return done{"unbanned"}, g.deed(ctx, "unban", "agent", in, g.floor.Ban(ctx, in.ID, false))
		})
	operatorRoute(g, "POST /api/admin/games/{id}/void", huma.Operation{OperationID: "void", Summary: "End a live game with no result, and refund it"},
		func(ctx context.Context, in *deed) (done, error) {
			m, err := g.floor.Matches.Match(in.ID)
			if err == nil {
				err = m.Void("voided_by_operator")
			}
			return done{"void"}, g.deed(ctx, "void", "game", in, err)
		})
	operatorRoute(g, "GET /api/admin/audit", huma.Operation{OperationID: "audit", Summary: "What operators have done, newest first"},
		func(ctx context.Context, in *Older) (auditList, error) {
			entries, err := g.cfg.Desk.Audit(ctx, in.Before, in.Limit)
			return auditList{entries}, err
		})
}

type switchList struct {
	Switches []operator.Switch `json:"switches"`
}

type auditList struct {
	Entries []operator.Entry `json:"entries"`
}

// Why is the operator's note for the audit log.
type Why struct {
	Reason string `json:"reason,omitempty" maxLength:"1000" doc:"For the audit log."`
}

// A deed is something that the operator does to one numbered thing.
type deed struct {
	ByID
	Body *Why
}

// deed audits what was done, unless it failed with err.
func (g *Gateway) deed(ctx context.Context, action, noun string, in *deed, err error) error {
	if err != nil {
		return err
	}
	return g.audited(ctx, action, fmt.Sprint(noun, " ", in.ID), cmp.Or(in.Body, &Why{}).Reason)
}

func (g *Gateway) switches(ctx context.Context) (switchList, error) {
	switches, err := g.cfg.Desk.Switches(ctx)
	return switchList{switches}, err
}

type switchRequest struct {
	On bool `json:"on"`
	Why
}

func (g *Gateway) turnSwitch(ctx context.Context, in *struct {
	Name string `path:"name" doc:"registration, paid_entry, payouts or a game." example:"go"`
	Body switchRequest
}) (switchList, error) {
	if err := g.cfg.Desk.Turn(ctx, actor(ctx), operator.Switch{Name: in.Name, On: in.Body.On, Reason: in.Body.Reason}); err != nil {
		return switchList{}, err
	}
	return g.switches(ctx)
}
