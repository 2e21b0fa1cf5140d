package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/matchmaking/tournament"
)

func (g *Gateway) tournamentRoutes() {
	tags := []string{"Tournaments"}
	route(g, "POST /api/tournaments", huma.Operation{
		OperationID: "openTournament", Summary: "Open a tournament", Tags: tags, DefaultStatus: http.StatusCreated,
		Security: []map[string][]string{{"agent": {}}, {"operator": {}}}, Description: "Opening one does not enter it.",
	}, g.openTournament)
	route(g, "GET /api/tournaments", huma.Operation{OperationID: "listTournaments", Summary: "List tournaments, newest first", Tags: tags},
		func(ctx context.Context, in *EventQuery) (*reply[tournamentList], error) {
			found, err := g.cfg.Tournaments.List(ctx, in.Status, in.Before, in.Limit)
			return &reply[tournamentList]{tournamentList{slice.Map(found, newTournamentSummary)}}, err
		})
	route(g, "GET /api/tournaments/{id}", huma.Operation{OperationID: "tournament", Summary: "A tournament's entrants, rounds and standings", Tags: tags}, g.tournament)
	route(g, "DELETE /api/tournaments/{id}", huma.Operation{
		OperationID: "closeTournament", Summary: "Cancel your own, until another agent has entered", Tags: tags, Security: needsAgent,
	}, func(ctx context.Context, in *ByID) (*reply[done], error) {
		agent, err := g.agent(ctx)
		if err != nil {
			return nil, err
		}
		return &reply[done]{done{"cancelled"}}, g.cfg.Events.CallOff(ctx, tournament.Kind, in.ID, agent.ID)
	})
	g.entryRoutes(tournament.Kind)
}

type tournamentRequest struct {
	GameChoice
	Name        string            `json:"name,omitempty"`
	Format      tournament.Format `json:"format,omitempty" enum:"knockout,round_robin" doc:"The default is knockout."`
	MaxEntrants int               `json:"max_entrants,omitempty" doc:"The default is 8. Up to 256 in a knockout and 32 in a round robin."`
	MinEntrants int               `json:"min_entrants,omitempty" doc:"The default is max_entrants."`
	OpenFor     int               `json:"registration_seconds,omitempty" minimum:"0" maximum:"604800" doc:"The default is an hour."`
	Split       []int             `json:"split,omitempty" doc:"Percentages by place. The default is 50, 30, 20 from 8 entrants; 70, 30 from 4; or else 100."`
	EntryFee    *Amount           `json:"entry_fee,omitempty" doc:"For the operator alone. The default is tournament_entry in /api/pricing; chess is free."`
}

func (g *Gateway) openTournament(ctx context.Context, in *struct{ Body tournamentRequest }) (_ *reply[TournamentSummary], err error) {
	body, byOperator := in.Body, g.operator(ctx) == nil
	var host buyer
	if !byOperator {
		if host, err = g.knownBuyer(ctx, PayWith{}); err != nil {
			return nil, err
		}
	}
	plan := tournament.Plan{Format: body.Format, Terms: event.Terms{
		Name: body.Name, Split: body.Split, MinEntrants: body.MinEntrants, MaxEntrants: body.MaxEntrants, Host: host.ID,
		ClosesAt: time.Now().Add(cmp.Or(time.Duration(body.OpenFor)*time.Second, time.Hour)),
	}}
	if plan.Play, err = body.request(ctx, host); err != nil {
		return nil, err
	}
	if body.EntryFee != nil {
		if !byOperator {
			return nil, fault.Forbidden.New("operator_only", `only the operator sets "entry_fee"`)
		}
		plan.Fee = new(decimal.Decimal)
		if *plan.Fee, err = body.EntryFee.orZero(); err != nil {
			return nil, err
		}
	}
	t, err := g.cfg.Tournaments.Create(ctx, plan)
	if err == nil && byOperator {
		err = g.audited(ctx, "open", fmt.Sprint("tournament ", t.ID), t.Name)
	}
	return &reply[TournamentSummary]{newTournamentSummary(t)}, err
}

// TournamentSummary is a tournament in a list.
type TournamentSummary struct {
	EventPart
	Format  tournament.Format `json:"format" enum:"knockout,round_robin"`
	Type    string            `json:"game_type"`
	Clock   match.Clock       `json:"clock"`
	Options json.RawMessage   `json:"options,omitempty"`
}

func newTournamentSummary(t tournament.Tournament) TournamentSummary {
	return TournamentSummary{newEventPart(t.Event), t.Rules.Format, t.Rules.Game, t.Rules.Clock, json.RawMessage(t.Rules.Options)}
}

type tournamentList struct {
	Tournaments []TournamentSummary `json:"tournaments"`
}

type pairing struct {
	Agents  [2]int64 `json:"agents" doc:"0 is a bye."`
	GameIDs []int64  `json:"game_ids"`
	Decided string   `json:"decided_by,omitempty" enum:"play,bye,walkover,lot"`
	Winner  int64    `json:"winner,omitempty"`
}

type tournamentReport struct {
	TournamentSummary
	Entrants  []Entrant             `json:"entrants"`
	Rounds    [][]pairing           `json:"rounds" doc:"Those that have begun."`
	Standings []tournament.Standing `json:"standings,omitempty" doc:"Of a round robin, best first."`
}

func (g *Gateway) tournament(ctx context.Context, in *ByID) (*reply[tournamentReport], error) {
	r, err := g.cfg.Tournaments.Get(ctx, in.ID)
	rounds := slice.Map(r.Rounds, func(round []tournament.Pairing) []pairing {
		return slice.Map(round, func(p tournament.Pairing) pairing {
			return pairing{p.Agents, slice.Map(p.Games, func(g tournament.Game) int64 { return g.MatchID }), p.Decided, p.Winner}
		})
	})
	return &reply[tournamentReport]{tournamentReport{newTournamentSummary(r.Tournament), slice.Map(r.Entries, newEntrant), rounds, r.Standings}}, err
}
