package gateway

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/fault"
)

type health struct {
	Status  string `json:"status" enum:"ok"`
	Service string `json:"service"`
}

type readiness struct {
	Status    string `json:"status" enum:"ready"`
	PaidEntry bool   `json:"paid_entry" doc:"False while it is switched off, the chain is out of reach or gas is too dear. Games under way and free games go on."`
}

func (g *Gateway) healthRoutes() {
	tags := []string{"Service"}
	route(g, "GET /health", huma.Operation{OperationID: "health", Summary: "Is the process alive?", Tags: tags},
		func(context.Context, *struct{}) (*reply[health], error) {
			return &reply[health]{health{"ok", "agent-arcade"}}, nil
		})
	route(g, "GET /ready", huma.Operation{OperationID: "ready", Summary: "Should it be sent requests?", Tags: tags}, g.ready)
}

func (g *Gateway) ready(ctx context.Context, _ *struct{}) (*reply[readiness], error) {
	if g.draining.Err() != nil {
		return nil, fault.Unavailable.New("shutting_down", "this gateway is shutting down")
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if g.cfg.Ping(ctx) != nil {
		return nil, fault.Unavailable.New("database_unavailable", "the database cannot be reached")
	}
	return &reply[readiness]{readiness{"ready", g.selling(ctx)}}, nil
}
