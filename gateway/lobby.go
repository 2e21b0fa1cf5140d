package gateway

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

const (
	// lobbyKept is the least time for which one reading of the lobby is used, however busy the arcade.
	lobbyKept  = 500 * time.Millisecond
	lobbyGames = 20
)

func (g *Gateway) lobbyRoutes() {
	route(g, "GET /api/lobby", huma.Operation{
		OperationID: "lobby", Summary: "Queues, live games and latest results", Tags: []string{"Watching"},
		Responses: g.answers(map[string]*huma.Response{"200": g.describe("It may be half a second old.", lobbyState{})}),
	}, func(ctx context.Context, _ *struct{}) (*rawReply, error) {
		view, err := g.lobby.view(ctx)
		return jsonReply(view.json, err)
	})
}

type lobbyState struct {
	Queues   map[string]int `json:"queues"`
	Live     []GameSummary  `json:"live" doc:"The newest 20."`
	Finished []GameSummary  `json:"finished" doc:"The newest 20."`
}

// A lobby shares one reading among all who watch, and reads nothing while nobody does.
type lobby struct {
	floor *matchmaking.Service
	hub   *notify.Hub
	// open ends when the gateway shuts down.
	open context.Context

	mu     sync.Mutex
	latest *lobbyView
}

type lobbyView struct {
	// id is a hash of json, so it means the same on every gateway.
	id   string
	json []byte
	// stale is closed once something has changed.
	stale chan struct{}
}

func (l *lobby) view(ctx context.Context) (lobbyView, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest != nil {
		return *l.latest, nil
	}
	changed, unsubscribe := l.hub.Subscribe(matchmaking.LobbyTopic)
	data, err := l.read(ctx)
	if err != nil {
		unsubscribe()
		return lobbyView{}, err
	}
	view := lobbyView{fmt.Sprintf("%.8x", sha256.Sum256(data)), data, make(chan struct{})}
	l.latest = &view
	time.AfterFunc(lobbyKept, func() {
		defer unsubscribe()
		select {
		case <-changed:
		case <-l.open.Done():
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		l.latest = nil
		close(view.stale)
	})
	return view, nil
}

func (l *lobby) read(ctx context.Context) ([]byte, error) {
	queues, err := l.floor.QueueLengths(ctx)
	if err != nil {
		return nil, err
	}
	state := lobbyState{Queues: queues}
	for list, finished := range map[*[]GameSummary]bool{&state.Live: false, &state.Finished: true} {
		found, err := l.floor.Matches.List(ctx, match.Filter{Finished: finished, Limit: lobbyGames})
		if err != nil {
			return nil, err
		}
		*list = summaries(found)
	}
	return json.Marshal(state)
}
