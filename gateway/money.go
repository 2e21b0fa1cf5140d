package gateway

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

func (g *Gateway) moneyRoutes() {
	route(g, "GET /api/games/{id}/money", huma.Operation{
		OperationID: "money", Summary: "A game's entries and prizes, with their transactions", Tags: []string{"Watching"},
	}, func(ctx context.Context, in *ByID) (*reply[ledger.Trail], error) {
		if _, err := g.floor.Matches.Match(in.ID); err != nil {
			return nil, err
		}
		trail, err := g.cfg.Books.Trail(ctx, in.ID)
		return &reply[ledger.Trail]{trail}, err
	})
	operatorRoute(g, "GET /api/admin/payments", huma.Operation{OperationID: "openPayments", Summary: "Payments and payouts that are pending, parked or displaced"},
		func(ctx context.Context, in *Older) (paymentList, error) {
			open := []payments.Status{payments.Pending, payments.Parked, payments.Displaced}
			found, err := g.cfg.Payments.List(ctx, payments.Filter{Statuses: open, Before: in.Before, Limit: in.Limit})
			return paymentList{found}, err
		})
}
