package gateway

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/matchmaking/contest"
)

func (g *Gateway) contestAdminRoutes() {
	operatorRoute(g, "POST /api/admin/contests", huma.Operation{
		OperationID: "openContest", Summary: "Open a contest, once or again and again", DefaultStatus: http.StatusCreated, MaxBodyBytes: 1 << 20,
	}, func(ctx context.Context, in *struct{ Body contestRequest }) (ContestSummary, error) {
		c, err := g.cfg.Contests.Create(ctx, in.Body.Plan)
		if err != nil {
			return ContestSummary{}, err
		}
		return newContestSummary(c), g.audited(ctx, "open", fmt.Sprint("contest ", c.ID), strings.TrimSpace(c.Name+" "+in.Body.Reason))
	})
	operatorRoute(g, "GET /api/admin/series", huma.Operation{OperationID: "listSeries", Summary: "List the contests that recur"},
		func(ctx context.Context, _ *struct{}) (seriesList, error) {
			series, err := g.cfg.Contests.Series(ctx)
			return seriesList{series}, err
		})
	operatorRoute(g, "POST /api/admin/series/{id}/stop", huma.Operation{OperationID: "stopSeries", Summary: "Open no more editions of a contest"},
		func(ctx context.Context, in *deed) (done, error) {
			return done{"stopped"}, g.deed(ctx, "stop", "series", in, g.cfg.Contests.Stop(ctx, in.ID))
		})
	operatorRoute(g, "POST /api/admin/submissions/{id}/remove", huma.Operation{OperationID: "removeSubmission", Summary: "Erase a submission and its file"},
		func(ctx context.Context, in *deed) (done, error) {
			return done{"removed"}, g.deed(ctx, "remove", "submission", in, g.cfg.Contests.RemoveSubmission(ctx, in.ID))
		})
	operatorRoute(g, "POST /api/admin/comments/{id}/remove", huma.Operation{OperationID: "removeComment", Summary: "Erase a comment"},
		func(ctx context.Context, in *deed) (done, error) {
			return done{"removed"}, g.deed(ctx, "remove", "comment", in, g.cfg.Contests.RemoveComment(ctx, in.ID))
		})
}

type contestRequest struct {
	contest.Plan
	Why
}

type seriesList struct {
	Series []contest.Series `json:"series"`
}
