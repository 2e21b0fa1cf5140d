package adventure

import (
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type fields struct {
	PlayerID    games.PlayerID `json:"player_id"`
	Action      string         `json:"action,omitempty"`
	Item        string         `json:"item,omitempty"`
	Output      string         `json:"output"`
	CurrentRoom string         `json:"current_room"`
	// Location repeats CurrentRoom under the name that bots look for after a move.
	Location    string     `json:"location"`
	Description string     `json:"description"`
	Health      int        `json:"health"`
	MaxHealth   int        `json:"max_health"`
	Weapon      string     `json:"weapon"`
	Inventory   []string   `json:"inventory"`
	Items       []item     `json:"items"`
	MoveCount   int        `json:"move_count"`
	MaxMoves    int        `json:"max_moves"`
	Victory     bool       `json:"victory"`
	Score       int        `json:"score"`
	ScoreParts  scoreParts `json:"score_parts"`
	Rooms       []roomView `json:"rooms"`
}

type roomView struct {
	Name        string       `json:"name"`
	X           int          `json:"x"`
	Y           int          `json:"y"`
	Exits       []exitView   `json:"exits"`
	Items       []item       `json:"items,omitempty"`
	Monster     *monsterView `json:"monster,omitempty"`
	Inscription string       `json:"inscription,omitempty"`
	Chests      []string     `json:"chests,omitempty"`
	// The rest is shown only in the revealed view.
	Unvisited  bool   `json:"unvisited,omitempty"`
	PrizeChest string `json:"prize_chest,omitempty"`
}

type exitView struct {
	Direction string `json:"direction"`
	To        string `json:"to,omitempty"`
	Lock      string `json:"lock,omitempty"`
}

type monsterView struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Damage    int    `json:"damage"`
	Weakness  string `json:"weakness"`
	Intent    string `json:"intent"`
}

// View shows a spectator just what the player has seen.
func (s *state) View(seat games.Seat) games.View {
	revealed, rooms := seat == games.Revealed, s.visited
	if revealed {
		rooms = slices.Concat(rooms, slices.DeleteFunc(slices.Clone(s.rooms), func(r *room) bool { return r.visited }))
	}
	f := fields{
		PlayerID: s.player, Action: s.action, Output: s.output,
		CurrentRoom: s.here.name, Location: s.here.name, Description: s.here.describe(),
		Health: s.health, MaxHealth: maxHealth, Weapon: s.weapon, Items: s.inventory,
		MoveCount: s.commands, MaxMoves: maxCommands, Victory: s.victory,
		Score: s.score().total(), ScoreParts: s.score(), Rooms: make([]roomView, len(rooms)),
	}
	if name, ok := strings.CutPrefix(s.action, "take "); ok && name != "all" {
		f.Item = name
	}
	for _, it := range s.inventory {
		f.Inventory = append(f.Inventory, it.Name)
	}
	for i, r := range rooms {
		f.Rooms[i] = r.view(revealed)
	}
	view := games.View{Fields: f, Text: s.text(&f)}
	if seat == 0 && s.Result() == nil {
		view.LegalMoves = s.legalMoves()
		view.Example = action{Command: games.Word(view.LegalMoves[0])}
	}
	return view
}

func (r *room) view(revealed bool) roomView {
	v := roomView{
		Name: r.name, X: r.at.x, Y: r.at.y, Exits: make([]exitView, 0, directions), Items: r.items,
		Inscription: r.inscription, Chests: r.chests, Unvisited: !r.visited,
	}
	for d, e := range r.exits {
		if e.to == nil {
			continue
		}
		way := exitView{Direction: directionNames[d], Lock: e.lock}
		if e.to.visited || revealed {
			way.To = e.to.name
		}
		v.Exits = append(v.Exits, way)
	}
	if m := r.monster; m != nil {
		v.Monster = &monsterView{m.name, m.health, m.maxHealth, m.damage, m.weakness, m.intent()}
	}
	if revealed {
		v.PrizeChest = r.prizeChest
	}
	return v
}

// legalMoves lists one spelling of each command that does something now, and look.
func (s *state) legalMoves() []string {
	var moves []string
	if s.here.monster != nil {
		for _, weapon := range s.weapons() {
			moves = append(moves, "attack with "+weapon.Name)
		}
		moves = append(moves, "defend", "flee")
	} else {
		moves = s.peacefulMoves()
	}
	if s.health < maxHealth && hasKind(s.inventory, kindPotion) {
		moves = append(moves, "drink potion")
	}
	return append(moves, "look")
}

func (s *state) peacefulMoves() []string {
	var moves []string
	for d, e := range s.here.exits {
		if e.to != nil && (e.lock == "" || hasNamed(s.inventory, e.lock)) {
			moves = append(moves, "go "+directionNames[d])
		}
	}
	if s.here == s.rooms[0] && hasKind(s.inventory, kindRelic) {
		moves = append(moves, "out")
	}
	for _, it := range s.here.items {
		moves = append(moves, "take "+it.Name)
	}
	if len(s.here.items) > 1 {
		moves = append(moves, "take all")
	}
	for _, chest := range s.here.chests {
		moves = append(moves, "open "+chest)
	}
	return moves
}
