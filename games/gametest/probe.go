package gametest

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/games"
)

// A probe checks one position, and leaves its table as it found it.
type probe struct {
	t      require.TestingT
	table  *Table
	schema *jsonschema.Schema
	rng    *rand.Rand
}

func compileSchema(t require.TestingT, game *games.Game) *jsonschema.Schema {
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(game.ActionSchema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("urn:action", doc))
	schema, err := compiler.Compile("urn:action")
	require.NoError(t, err)
	return schema
}

func (p probe) all(opts Options) {
	p.views()
	toAct := p.table.State.ToAct()
	require.True(p.t, slices.IsSorted(toAct))
	for _, seat := range toAct {
		if seat == games.Referee {
			require.Len(p.t, toAct, 1, "a seat may act while a verdict is due")
			continue
		}
		require.Contains(p.t, p.table.playing(), seat, "a seat that is out must act")
		p.offeredActions(seat)
		p.junk(seat)
		if len(toAct) > 1 {
			p.sealed(seat)
		}
	}
	if len(p.table.Setup.Players) > 2 {
		p.sharedIDs()
	}
	if opts.Scramble != nil {
		p.secrets(opts.Scramble)
	}
}

func (p probe) views() {
	for _, seat := range append(p.table.audience(), games.Revealed) {
		view := p.table.State.View(seat)
		require.NotEmpty(p.t, view.Text, "seat %d has no text", seat)
		raw, err := json.Marshal(view.Fields)
		require.NoError(p.t, err)
		var fields map[string]json.RawMessage
		require.NoError(p.t, json.Unmarshal(raw, &fields))
		for key := range fields {
			require.NotContains(p.t, games.ReservedFields, key)
		}
	}
}

// offeredActions plays the example, the default action and every listed move, each on a twin.
func (p probe) offeredActions(seat games.Seat) {
	var view games.Common
	require.NoError(p.t, json.Unmarshal(p.table.View(seat), &view))
	actions := []json.RawMessage{view.ExampleAction}
	if d, ok := p.table.State.(games.Defaulter); ok && d.DefaultAction(seat) != nil {
		actions = append(actions, d.DefaultAction(seat))
	}
	for _, move := range view.LegalMoves {
		action, err := json.Marshal(games.Move{Move: games.Word(move)})
		require.NoError(p.t, err)
		actions = append(actions, action)
	}
	for _, action := range actions {
		require.NoError(p.t, p.table.Twin().Apply(seat, action), "offered action %s", action)
		doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(action))
		require.NoError(p.t, err)
		require.NoError(p.t, p.schema.Validate(doc), "offered action %s", action)
	}
}

// junk sends arbitrary JSON, which must be applied or refused without a trace.
func (p probe) junk(seat games.Seat) {
	var view games.Common
	require.NoError(p.t, json.Unmarshal(p.table.View(seat), &view))
	before := allViews(p.table)
	twin := p.table.Twin()
	for _, action := range junkActions(view.ExampleAction, p.rng) {
		err := twin.Apply(seat, action)
		if err == nil {
			allViews(twin)
			twin = p.table.Twin()
			continue
		}
		var refusal *games.Refusal
		require.ErrorAs(p.t, err, &refusal, "action %.80s", action)
		require.NotEmpty(p.t, refusal.Code)
		require.NotEmpty(p.t, refusal.Message)
		require.Equal(p.t, before, allViews(twin), "refused action %.80s changed the state", action)
	}
}

// sealed checks that in a simultaneous round nobody else can tell what a seat has chosen.
func (p probe) sealed(seat games.Seat) {
	twins := [2]*Table{p.table.Twin(), p.table.Twin()}
	for _, twin := range twins {
		action, err := p.table.Game.Random(twin.View(seat), p.rng)
		require.NoError(p.t, err)
		require.NoError(p.t, twin.Apply(seat, action))
	}
	for _, viewer := range slices.DeleteFunc(p.table.audience(), func(s games.Seat) bool { return s == seat }) {
		require.Equal(p.t, string(twins[0].View(viewer)), string(twins[1].View(viewer)),
			"seat %d can tell what seat %d chose", viewer, seat)
	}
}

// sharedIDs checks that no part of a view is lost, as in a map by player id, when the house has many seats.
func (p probe) sharedIDs() {
	twin := p.table.twinWith(allHouse(p.table.Setup))
	for _, viewer := range p.table.audience() {
		var apart, shared any
		require.NoError(p.t, json.Unmarshal(p.table.View(viewer), &apart))
		require.NoError(p.t, json.Unmarshal(twin.View(viewer), &shared))
		require.Equal(p.t, leaves(apart), leaves(shared), "the view of seat %d is keyed on player ids", viewer)
	}
}

func allHouse(setup games.Setup) games.Setup {
	setup.Players = slices.Repeat(setup.Players[:1], len(setup.Players))
	return setup
}

func leaves(value any) (n int) {
	switch value := value.(type) {
	case map[string]any:
		for _, v := range value {
			n += leaves(v)
		}
	case []any:
		for _, v := range value {
			n += leaves(v)
		}
	default:
		n = 1
	}
	return n
}

func (p probe) secrets(scramble func(games.State, games.Seat, *rand.Rand)) {
	for _, viewer := range p.table.audience() {
		twin := p.table.Twin()
		scramble(twin.State, viewer, p.rng)
		require.Equal(p.t, string(p.table.View(viewer)), string(twin.View(viewer)), "seat %d sees a secret", viewer)
	}
}
