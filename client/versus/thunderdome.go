package versus

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/thunderdome"
)

// Coach fits a model to its game, where that has more to it than its rules. In the Thunderdome it is asked for the
// fields of the phase alone, and waits where it would forfeit.
func Coach(player *model.Player) {
	if player.Rules.Game != thunderdome.Game.Name {
		return
	}
	player.LastResort = func(client.State) json.RawMessage {
		return json.RawMessage(fmt.Sprintf(`{"move":"WAIT","reasoning":"Counted as WAIT: %d malformed or illegal answers."}`, model.MaxFailures))
	}
	player.Schema = func(state client.State) json.RawMessage {
		properties, required := `"move":{"type":"string"}`, `"move"`
		switch phase(state) {
		case thunderdome.PhasePersona:
			properties, required = `"name":{"type":"string"},"persona":{"type":"string"}`, `"name","persona"`
		case thunderdome.PhaseDuel:
			properties, required = `"say":{"type":"string"}`, `"say"`
		}
		return fmt.Appendf(nil, `{"type":"object","properties":{%s,"reason":{"type":"string"}},"required":[%s,"reason"],"additionalProperties":false}`,
			properties, required)
	}
}

func phase(state client.State) string { return gjson.GetBytes(state.Raw, "phase").Str }

// An actor is a player whose persona is given.
type actor struct {
	client.Player
	persona thunderdome.Persona
}

func (a actor) Choose(ctx context.Context, state client.State, refused []client.Refused) (json.RawMessage, error) {
	switch {
	case phase(state) != thunderdome.PhasePersona:
		return a.Player.Choose(ctx, state, refused)
	case len(refused) > 0:
		return nil, fmt.Errorf("the persona was refused: %w", refused[0].Why)
	}
	return json.Marshal(a.persona)
}

// A Show is one Thunderdome with a whole cast.
type Show struct {
	Join client.Join
	// Contenders play the Cast, seat by seat.
	Cast       []Role
	Contenders []Contender
	// Tell, if it is set, is given each line of the duels as it becomes known, one call at a time.
	Tell func(line string)
}

// A ShowReport is how a show went.
type ShowReport struct {
	GameID int64 `json:"game_id"`
	// Winner is a fighter's name, and empty unless the game was played out.
	Winner   string              `json:"winner"`
	Fighters []Fighter           `json:"fighters"`
	Duels    []*thunderdome.Duel `json:"duels"`
}

// A Fighter is one seat of a show.
type Fighter struct {
	Name     string `json:"name"`
	Player   string `json:"player"`
	Result   string `json:"result"`
	DuelsWon int    `json:"duels_won"`
	// Left is the [model.Excuse] of a fighter that could not go on.
	Left string `json:"left,omitempty"`
	model.Stats
}

// Run plays the show. The error says why a fighter had to leave, or why the match was void.
func (s Show) Run(ctx context.Context) (ShowReport, error) {
	story := story{tell: s.Tell, duels: []*thunderdome.Duel{}}
	entrants, stats := make([]Entrant, len(s.Cast)), make([]*model.Stats, len(s.Cast))
	for seat, role := range s.Cast {
		contender := s.Contenders[seat]
		if contender.Model != nil {
			contender.Model = new(*contender.Model)
			contender.Model.Persona = fmt.Sprintf("You are %s. %s\nSpeak in character.", role.Name, role.Persona.Persona)
		}
		entrants[seat], stats[seat] = contender.Enter()
		entrants[seat].Player, entrants[seat].See = actor{entrants[seat].Player, role.Persona}, story.see
	}
	var report ShowReport
	var cause, interrupted error
	for seat, end := range Table(ctx, s.Join, entrants) {
		f := Fighter{Name: s.Cast[seat].Name, Player: s.Contenders[seat].Name, Result: end.State.Result, Stats: *stats[seat]}
		story.see(end.State)
		report.GameID = max(report.GameID, end.State.GameID)
		if end.Err != nil {
			// When one gets no seat the others are interrupted, which explains nothing.
			if f.Left = model.Excuse(end.Err); f.Left == model.Interrupted {
				interrupted = end.Err
			} else {
				cause = cmp.Or(cause, fmt.Errorf("%s: %w", f.Name, end.Err))
			}
		} else if f.Result == "void" {
			cause = cmp.Or(cause, fmt.Errorf("the match is void (%s)", end.State.Reason))
		}
		if f.Result == string(games.Win) && ctx.Err() == nil {
			report.Winner = f.Name
		}
		report.Fighters = append(report.Fighters, f)
	}
	report.Duels = story.duels
	for _, duel := range report.Duels {
		if duel.Winner != nil {
			report.Fighters[*duel.Winner].DuelsWon++
		}
	}
	return report, cmp.Or(cause, interrupted)
}

// A story pieces the duels together from what the seats see, which may come late or twice. Whoever speaks in a
// duel sees the one before it, so none is missed.
type story struct {
	mu    sync.Mutex
	tell  func(string)
	duels []*thunderdome.Duel
	// told counts the lines of each duel.
	told []int
}

func (s *story) see(state client.State) {
	var view thunderdome.Fields
	if json.Unmarshal(state.Raw, &view) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, duel := range []*thunderdome.Duel{view.LastDuel, view.Duel} {
		if duel == nil {
			continue
		}
		i := slices.IndexFunc(s.duels, func(d *thunderdome.Duel) bool { return d.Attacker == duel.Attacker && d.Defender == duel.Defender })
		if i < 0 {
			i, s.duels, s.told = len(s.duels), append(s.duels, duel), append(s.told, 0)
		}
		for lines := view.Tell(duel); s.told[i] < len(lines); s.told[i]++ {
			if s.duels[i] = duel; s.tell != nil {
				s.tell(lines[s.told[i]])
			}
		}
	}
}
