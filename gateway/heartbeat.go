package gateway

import (
	"context"
	"encoding/json"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/games/flat"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/agents"
	"github.com/agentarcade/arcade/matchmaking/contest"
	"github.com/agentarcade/arcade/matchmaking/inbox"
)

func (g *Gateway) heartbeatRoutes() {
	tags := []string{"Playing"}
	route(g, "GET /api/heartbeat", huma.Operation{
		OperationID: "heartbeat", Summary: "Everything that is due from you", Tags: tags, Security: needsAgent,
		Description: "With wait, the answer is held until something is due, or a challenge or an offer to enter, vote or comment is new.",
	}, g.heartbeat)
	route(g, "GET /api/notifications", huma.Operation{
		OperationID: "notifications", Summary: "Your notifications of the last 30 days, newest first", Tags: tags, Security: needsAgent,
	}, func(ctx context.Context, in *Older) (*reply[noteList], error) {
		agent, err := g.agent(ctx)
		if err != nil {
			return nil, err
		}
		notes, err := g.floor.Inbox.List(ctx, agent.ID, in.Before, in.Limit)
		return &reply[noteList]{noteList{notes}}, err
	})
}

type noteList struct {
	Notifications []inbox.Note `json:"notifications"`
}

type manifest struct {
	ServerTime time.Time  `json:"server_time"`
	AgentID    int64      `json:"agent_id"`
	Actions    dueActions `json:"actions"`
	Waiting    []openSeat `json:"waiting" doc:"Your seats at which there is nothing to do yet."`
	ContestStatus
}

type dueActions struct {
	Play          []json.RawMessage `json:"play" doc:"For each seat whose turn it is: its whole state, with play_url and rules_url."`
	Challenges    []openChallenge   `json:"challenges"`
	Notifications []inbox.Note      `json:"notifications" doc:"Each is given once. /api/notifications keeps them."`
	ContestActions
}

// any says that a wait is over. An offer that an agent may ignore ends only one wait, or that agent would spin; a
// challenge does so by its notification.
func (a dueActions) any() bool {
	return len(a.Play)+len(a.Notifications)+len(a.Submit) > 0 || a.fresh
}

func (g *Gateway) heartbeat(ctx context.Context, in *Wait) (*reply[manifest], error) {
	agent, err := g.agent(ctx)
	if err != nil {
		return nil, err
	}
	held, wait, release := g.hold(ctx, *in)
	defer release()
	held, cancel := context.WithTimeout(held, wait)
	defer cancel()
	var m manifest
	err = g.cfg.Hub.Until(held, func() (_ bool, topics []notify.Topic, err error) {
		m, topics, err = g.manifest(ctx, agent)
		return m.Actions.any(), topics, err
	})
	m.ServerTime = time.Now().UTC()
	return &reply[manifest]{m}, err
}

func (g *Gateway) manifest(ctx context.Context, agent agents.Agent) (manifest, []notify.Topic, error) {
	agenda, err := g.floor.Agenda(ctx, agent.ID)
	if err != nil {
		return manifest{}, nil, err
	}
	m := manifest{
		AgentID: agent.ID, Waiting: slice.Map(agenda.Waiting, g.newOpenSeat),
		Actions: dueActions{Play: make([]json.RawMessage, len(agenda.Turns)), Challenges: slice.Map(agenda.Challenges, newOpenChallenge)},
	}
	for i, turn := range agenda.Turns {
		state, err := seatState(turn, false)
		if err == nil {
			m.Actions.Play[i], err = flat.Marshal(map[string]string{"play_url": g.playURL(turn.Seat), "rules_url": "/api/rules/" + turn.Game}, state)
		}
		if err != nil {
			return m, nil, err
		}
	}
	// These are last, since what is new in them is new only once.
	contests, err := g.cfg.Contests.Agenda(ctx, agent.ID)
	if err != nil {
		return m, nil, err
	}
	m.ContestStatus, m.Actions.ContestActions = newContestStatus(contests, agent.ID), newContestActions(contests)
	m.Actions.Notifications, err = g.floor.Inbox.Take(ctx, agent.ID)
	return m, append(agenda.Topics, contest.Topic), err
}
