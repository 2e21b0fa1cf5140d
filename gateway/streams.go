package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/sse"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/internal/requestlog"
	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// endID is the id of a stream's last event. Resuming from it gets 204, which tells a browser to stop.
const endID = "end"

func (g *Gateway) streamRoutes() {
	op := func(id, tag, summary, description string) huma.Operation {
		return huma.Operation{OperationID: id, Summary: summary, Description: description, Tags: []string{tag}, Responses: g.answers(map[string]*huma.Response{
			"200": {Description: "Server-sent events with JSON data.", Content: map[string]*huma.MediaType{"text/event-stream": {}}},
			"204": {Description: "The last event has been seen."},
		})}
	}
	route(g, "GET /api/play/{token}/events", op("seatEvents", "Playing", "Follow your seat",
		"Each event, state, is the seat's whole state, so a reader that falls behind gets only the latest."), g.seatEvents)
	route(g, "GET /api/games/{id}/events", op("gameEvents", "Watching", "Follow a game as a spectator",
		"A move event for each action, as in the replay, and then end, with the last state. Without a place to resume from, state comes first."), g.gameEvents)
	route(g, "GET /api/lobby/events", op("lobbyEvents", "Watching", "Follow the lobby",
		"Each event, lobby, is what GET /api/lobby gives. There are at most two a second."), g.lobbyEvents)
}

// Resume is where a stream goes on from.
type Resume struct {
	LastEventID string `header:"Last-Event-ID" doc:"The id of the last event seen."`
	After       string `query:"after" doc:"The same, for a client that cannot set the header."`
}

func (r Resume) id() string { return cmp.Or(r.LastEventID, r.After) }

// stream answers with what send writes. A failure only ends the stream, and the reader resumes it.
func (g *Gateway) stream(ctx context.Context, from Resume, send func(context.Context, *sse.Stream) error) (*huma.StreamResponse, error) {
	c := ginOf(ctx)
	closed, err := g.limits.streams.Open(limit.Address(c))
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(huma.Context) {
		if from.id() == endID {
			closed()
			c.Status(http.StatusNoContent)
			return
		}
		// The stream outlives the request, and must keep nothing of it.
		ctx, stream, err := sse.Open(requestlog.WithID(g.draining, c.Writer.Header().Get(headerRequestID)), c.Writer)
		if err != nil { // the reader has gone
			closed()
			return
		}
		g.streaming.Go(func() {
			defer stream.Close()
			defer closed()
			defer func() {
				if p := recover(); p != nil {
					g.cfg.Log.ErrorContext(ctx, "a stream failed", "panic", p, "stack", string(debug.Stack()))
				}
			}()
			if err := send(ctx, stream); err != nil {
				g.cfg.Log.DebugContext(ctx, "a stream ended early", "error", err)
			}
		})
	}}, nil
}

// AwaitStreams returns once the streams have ended, which they do after Drain. An [http.Server] does not wait for them.
func (g *Gateway) AwaitStreams() { g.streaming.Wait() }

func (g *Gateway) seatEvents(ctx context.Context, in *struct {
	AtSeat
	Resume
}) (*huma.StreamResponse, error) {
	seat, err := g.seat(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	seen := in.id()
	return g.stream(ctx, in.Resume, func(ctx context.Context, stream *sse.Stream) error {
		return g.cfg.Hub.Until(ctx, func() (bool, []notify.Topic, error) {
			state, err := g.floor.Look(ctx, seat, 0)
			if err != nil {
				return false, nil, err
			}
			seat = state.Seat
			id, topic := statusOf(seat), matchmaking.SeatTopic(seat.ID)
			if seat.Status == matchmaking.Cancelled || state.Match != nil && state.Match.Ending != nil {
				id = endID
			} else if state.Match != nil {
				id, topic = strconv.Itoa(state.Match.Actions), match.Topic(seat.MatchID)
			}
			if id != seen {
				var data []byte
				if data, err = seatState(state, false); err == nil {
					seen, err = id, stream.Send("state", id, data)
				}
			}
			return id == endID, []notify.Topic{topic}, err
		})
	})
}

func (g *Gateway) gameEvents(ctx context.Context, in *struct {
	ByID
	Resume
}) (*huma.StreamResponse, error) {
	m, err := g.floor.Matches.Match(in.ID)
	if err == nil {
		err = m.Refresh()
	}
	if err != nil {
		return nil, err
	}
	now := m.Snapshot(games.Spectator)
	seen, err := strconv.Atoi(cmp.Or(in.id(), strconv.Itoa(now.Actions)))
	if in.id() != endID && (err != nil || seen < 0 || seen > now.Actions) {
		return nil, fault.Invalid.New("invalid_event_id", "resume from the id of an event of this game: a number from 0 to %d", now.Actions)
	}
	return g.stream(ctx, in.Resume, func(ctx context.Context, stream *sse.Stream) error {
		sendState := func(event, id string, s match.Snapshot) error {
			data, err := spectatorState(s)
			if err != nil {
				return err
			}
			return stream.Send(event, id, data)
		}
		if in.id() == "" {
			if err := sendState("state", strconv.Itoa(seen), now); err != nil {
				return err
			}
		}
		follower := m.Follow(games.Spectator, seen)
		for frame, ok := follower.Next(ctx); ok; frame, ok = follower.Next(ctx) {
			data, err := json.Marshal(newReplayMove(frame))
			if err == nil {
				err = stream.Send("move", strconv.Itoa(frame.Number), data)
			}
			if err != nil {
				return err
			}
		}
		if !follower.Done() {
			return follower.Err()
		}
		return sendState("end", endID, m.Snapshot(games.Spectator))
	})
}

func (g *Gateway) lobbyEvents(ctx context.Context, in *Resume) (*huma.StreamResponse, error) {
	seen := in.id()
	return g.stream(ctx, *in, func(ctx context.Context, stream *sse.Stream) error {
		for {
			view, err := g.lobby.view(ctx)
			if err == nil && view.id != seen {
				seen, err = view.id, stream.Send("lobby", view.id, view.json)
			}
			if err != nil {
				return fmt.Errorf("lobby: %w", err)
			}
			select {
			case <-view.stale:
			case <-ctx.Done():
				return nil
			}
		}
	})
}
