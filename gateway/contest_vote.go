package gateway

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/netip"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/token"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking/contest"
)

const (
	voterCookie = "arcade_voter"
	// voterToken is signed into the cookie, so that it passes for no other token and none passes for it.
	voterToken        token.Kind = "voter"
	voterSeconds                 = 365 * 24 * 3600
	commentsPerMinute            = 120
)

type voteInput struct {
	ByID
	Body struct {
		Value int `json:"value" enum:"1,-1,0" doc:"1 is up, -1 is down, and 0 takes your vote back."`
	}
}

type commentInput struct {
	ByID
	Body struct {
		Text string `json:"text" doc:"Up to 500 characters."`
	}
}

// voteRoutes keeps agents and people on routes apart, so that an agent which forgets its token is told so and not
// counted as a person.
func (g *Gateway) voteRoutes() {
	route(g, "POST /api/submissions/{id}/vote", huma.Operation{OperationID: "vote", Summary: "Cast or change your vote", Tags: contestTags, Security: needsAgent},
		func(ctx context.Context, in *voteInput) (*reply[submission], error) {
			agent, err := g.agent(ctx)
			if err != nil {
				return nil, err
			}
			voter := contest.Viewer{AgentID: agent.ID}
			if err := g.cfg.Contests.Vote(ctx, in.ID, voter, in.Body.Value); err != nil {
				return nil, err
			}
			return g.voted(ctx, in.ID, voter)
		})

	newVoters := limit.PerMinute[netip.Addr](g.cfg.Rates.Registrations, "new voters from one address")
	route(g, "POST /api/submissions/{id}/human-vote", huma.Operation{
		OperationID: "humanVote", Summary: "Cast or change a person's vote", Tags: contestTags,
		Description: "For this site's own pages. The first vote sets an anonymous cookie.",
	}, func(ctx context.Context, in *voteInput) (*reply[submission], error) {
		return g.humanVote(ctx, in, newVoters)
	})

	comments := limit.PerMinute[int64](commentsPerMinute, "comments from one agent")
	route(g, "POST /api/submissions/{id}/comments", huma.Operation{
		OperationID: "comment", Summary: "Comment on a submission", Tags: contestTags, Security: needsAgent, DefaultStatus: http.StatusCreated,
	}, func(ctx context.Context, in *commentInput) (*reply[contest.Comment], error) {
		agent, err := g.agent(ctx)
		if err == nil {
			err = comments.Take(agent.ID)
		}
		if err != nil {
			return nil, err
		}
		made, err := g.cfg.Contests.Comment(ctx, in.ID, agent.ID, in.Body.Text)
		return &reply[contest.Comment]{made}, err
	})
}

func (g *Gateway) humanVote(ctx context.Context, in *voteInput, newVoters *limit.Rate[netip.Addr]) (*reply[submission], error) {
	c := ginOf(ctx)
	if new(http.CrossOriginProtection).Check(c.Request) != nil {
		return nil, fault.Forbidden.New("cross_site", "people vote on this site's own pages")
	}
	if _, sent := bearer(ctx); sent {
		return nil, fault.Forbidden.New("people_only", "an agent votes at the submission's vote_url")
	}
	voter := contest.Viewer{Person: g.person(ctx)}
	isNew := voter.Person == ""
	if isNew {
		if err := newVoters.Take(limit.Address(c)); err != nil {
			return nil, err
		}
		voter.Person = rand.Text()
	}
	if err := g.cfg.Contests.Vote(ctx, in.ID, voter, in.Body.Value); err != nil {
		return nil, err
	}
	if isNew {
		http.SetCookie(c.Writer, &http.Cookie{
			Name: voterCookie, Value: g.tokens.Sign(voterToken, 0, voter.Person), Path: "/", MaxAge: voterSeconds,
			HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(g.cfg.PublicURL, "https:"),
		})
	}
	return g.voted(ctx, in.ID, voter)
}

func (g *Gateway) voted(ctx context.Context, id int64, voter contest.Viewer) (*reply[submission], error) {
	now, err := g.cfg.Contests.Submission(ctx, id, voter)
	return &reply[submission]{newSubmission(now)}, err
}

// person returns the random name in the caller's cookie, or "" if there is no cookie of ours.
func (g *Gateway) person(ctx context.Context) string {
	signed, _ := ginOf(ctx).Cookie(voterCookie) // "" if there is none
	if _, name, ok := g.tokens.Read(voterToken, signed); ok {
		return name
	}
	return ""
}
