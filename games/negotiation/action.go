package negotiation

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentarcade/arcade/games"
)

const (
	propose  = "propose"
	accept   = "accept"
	reject   = "reject"
	walkAway = "walk_away"

	maxMessageLength = 280

	example = `{"action": "propose", "proposal": {"me": {"gold": 100, "wood": 50, "stone": 0}, ` +
		`"opponent": {"gold": 0, "wood": 150, "stone": 150}}}`
)

// verbs is keyed by names in lower case, without separators.
var (
	verbs = map[string]string{
		"propose": propose, "offer": propose, "counter": propose, "counteroffer": propose,
		"accept": accept, "reject": reject, "pass": reject, "walkaway": walkAway, "walk": walkAway,
	}
	separators = strings.NewReplacer(" ", "", "_", "", "-", "")
)

func plain(name string) string { return separators.Replace(strings.ToLower(name)) }

type action struct {
	Action   string    `json:"action"`
	Proposal *proposal `json:"proposal,omitempty"`
}

func (s *state) readTurn(seat games.Seat, body json.RawMessage) (turn, error) {
	a, err := games.Decode[struct {
		Action   games.Word                 `json:"action"`
		Proposal map[string]json.RawMessage `json:"proposal"`
		Message  games.Word                 `json:"message"`
		games.Move
	}](body, example)
	if err != nil {
		return turn{}, err
	}
	t := turn{seat: seat, verb: verbs[plain(string(cmp.Or(a.Action, a.Move.Move)))], message: string(a.Message)}
	switch {
	case t.verb == "":
		return t, games.Unreadable(`"action" must be propose, accept, reject or walk_away, as in %s`, example)
	case a.Move.Move != "" && verbs[plain(string(a.Move.Move))] != t.verb:
		return t, games.Unreadable(`"action" and "move" differ; send only "action"`)
	case utf8.RuneCountInString(t.message) > maxMessageLength:
		return t, games.Illegal(`"message" may have at most %d characters`, maxMessageLength)
	case t.verb != propose && len(a.Proposal) == 0:
		return t, nil
	}
	if t.offer, err = s.readSplit(seat, a.Proposal); err != nil || t.verb == propose {
		return t, err
	}
	// Repeating the offer on the table is harmless. Other terms may have been meant as a counter-offer.
	if offer := s.onTable(); offer == nil || offer.offer != t.offer {
		return t, games.Unreadable(`%s takes no new terms; leave out "proposal", or send "action": "propose"`, t.verb)
	}
	return t, nil
}

func (s *state) readSplit(seat games.Seat, sides map[string]json.RawMessage) (split, error) {
	var offer split
	var given [2]bool
	for _, name := range slices.Sorted(maps.Keys(sides)) {
		owner, ok := s.side(seat, name)
		if !ok || given[owner] {
			return offer, games.Unreadable(`"proposal" must say who gets what, once each, under "me" and "opponent" `+
				`or "player1" and "player2", as in %s`, example)
		}
		var err error
		if offer[owner], err = readGoods(sides[name]); err != nil {
			return offer, err
		}
		given[owner] = true
	}
	switch {
	case !given[0] && !given[1]:
		return offer, games.Unreadable(`"proposal" is missing; send an action like %s`, example)
	case !given[0]:
		offer[0] = offer[1].rest()
	case !given[1]:
		offer[1] = offer[0].rest()
	}
	for i, name := range resources {
		if sum := offer[0][i] + offer[1][i]; sum != pool[i] {
			return offer, games.Illegal("the two shares of %s add up to %d, and must add up to %d", name, sum, pool[i])
		}
	}
	return offer, nil
}

// side finds whom a key of a proposal names. "you" could be either player.
func (s *state) side(speaker games.Seat, name string) (games.Seat, bool) {
	switch plain(name) {
	case "player1":
		return 0, true
	case "player2":
		return 1, true
	case "me":
		return speaker, true
	case "opponent":
		return speaker.Other(), true
	}
	id, err := strconv.ParseInt(name, 10, 64)
	seat := slices.Index(s.players, games.PlayerID(id))
	return games.Seat(seat), err == nil && seat >= 0
}

func readGoods(body json.RawMessage) (goods, error) {
	var g goods
	var amounts map[string]games.Word
	if json.Unmarshal(body, &amounts) != nil || amounts == nil {
		return g, games.Unreadable("a share must be an object of amounts, as in %s", example)
	}
	var given [len(resources)]bool
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		i := slices.Index(resources[:], plain(name))
		if i < 0 || given[i] {
			return g, games.Unreadable("a share may name gold, wood and stone, once each, as in %s", example)
		}
		n, whole := amounts[name].Int()
		if !whole {
			return g, games.Unreadable("%s must be a whole number from 0 to %d", resources[i], pool[i])
		}
		if n < 0 || n > pool[i] {
			return g, games.Illegal("a share of %s must be from 0 to %d", resources[i], pool[i])
		}
		g[i], given[i] = n, true
	}
	return g, nil
}
