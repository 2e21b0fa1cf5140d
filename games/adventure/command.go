package adventure

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type action struct {
	Command games.Word `json:"command,omitempty"`
	// Move is how a client plays an entry of legal_moves.
	Move games.Word `json:"move,omitempty"`
}

const (
	exampleAction = `{"command": "go north"}`
	// maxCommandBytes is several times the longest command.
	maxCommandBytes = 200

	helpText = "Commands: north, east, south, west, out, take ITEM, take all, attack, attack with WEAPON, defend, " +
		"flee, drink potion, open CHEST, look, inventory, help."
)

type verb int

const (
	verbGo verb = iota + 1
	verbTake
	verbAttack
	verbDefend
	verbFlee
	verbDrink
	verbOpen
	verbUse
	verbWield
	verbLook
	verbInventory
	verbHelp
)

var verbs = func() map[string]verb {
	byWord := map[string]verb{}
	for v, words := range map[verb]string{
		verbGo: "go walk move run head travel", verbTake: "take get grab pick collect loot",
		verbAttack: "attack fight hit kill strike slay", verbDefend: "defend block parry guard",
		verbFlee: "flee retreat", verbDrink: "drink quaff heal", verbOpen: "open unlock", verbUse: "use",
		verbWield: "wield equip", verbLook: "look l examine x read inspect search",
		verbInventory: "inventory inv i", verbHelp: "help h ?",
	} {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = v
		}
	}
	return byWord
}()

// ways maps each word that can follow "go" to its plainest spelling.
var ways = map[string]string{
	"north": "north", "n": "north", "east": "east", "e": "east", "south": "south", "s": "south", "west": "west", "w": "west",
	"up": "up", "u": "up", "down": "down", "d": "down", "back": "back",
	"out": "out", "outside": "out", "leave": "out", "exit": "out",
}

var fillers = []string{"the", "a", "an", "my", "to", "at"}

// A command is a verb and the words after it, in lower case.
type command struct {
	verb   verb
	object []string
}

func readCommand(raw json.RawMessage) (command, error) {
	a, err := games.Decode[action](raw, exampleAction)
	text := string(cmp.Or(a.Command, a.Move))
	switch {
	case err != nil:
		return command{}, err
	case text == "":
		return command{}, games.Unreadable(`the action has no "command"; send one like %s`, exampleAction)
	case a.Move != "" && string(a.Move) != text:
		return command{}, games.Unreadable(`"command" and "move" differ; send only one, as in %s`, exampleAction)
	case len(text) > maxCommandBytes:
		return command{}, games.Unreadable("the command is over %d bytes long. %s", maxCommandBytes, helpText)
	}
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(strings.TrimRight(text, ".!"))),
		func(word string) bool { return slices.Contains(fillers, word) })
	if len(words) == 1 && ways[words[0]] != "" {
		return command{verbGo, words}, nil
	}
	if len(words) == 0 || verbs[words[0]] == 0 {
		return command{}, games.Unreadable("%.40q is not a command; send one at a time. %s", text, helpText)
	}
	c := command{verbs[words[0]], words[1:]}
	if words[0] == "pick" {
		c.object = slices.DeleteFunc(c.object, func(word string) bool { return word == "up" })
	}
	bare := c.verb == verbDefend || c.verb == verbFlee || c.verb == verbInventory
	if bare && len(c.object) > 0 {
		return command{}, games.Unreadable("%.40q has too many words; send %q alone", text, words[0])
	}
	return c, nil
}

// means says whether all the words are among those of a thing's name, or are its kind.
func means(words []string, name, kind string) bool {
	parts := strings.Fields(name)
	return !slices.ContainsFunc(words, func(word string) bool { return word != kind && !slices.Contains(parts, word) })
}

// choose returns the index of the one item that the words mean. where completes "there is no such thing".
func choose(words []string, items []item, where string) (int, error) {
	var meant []item
	for _, it := range items {
		if means(words, it.Name, it.Kind) && !slices.Contains(meant, it) {
			meant = append(meant, it)
		}
	}
	switch {
	case len(items) == 0:
		return 0, games.Illegal("there is nothing %s; choose from legal_moves", where)
	case len(meant) == 0:
		return 0, games.Illegal("there is no %.40q %s; choose from: %s", strings.Join(words, " "), where, names(items))
	case len(meant) > 1:
		return 0, games.Unreadable("say which you mean: %s", names(meant))
	}
	return slices.Index(items, meant[0]), nil
}

func names(items []item) string {
	list := make([]string, len(items))
	for i, it := range items {
		list[i] = it.Name
	}
	return strings.Join(list, ", ")
}
