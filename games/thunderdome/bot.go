package thunderdome

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type botView struct {
	games.Common
	Fields
}

// An act is a persona of the house, with a line for each round. It never repeats a rival's words, which could
// make it say anything.
type act struct {
	Persona
	lines [maxBestOf]string
}

var acts = []act{
	{Persona{"The Auditor", "A weary accountant who finds everybody wanting."}, [...]string{
		"I have been through your wit twice, and I am afraid it cannot be claimed as an asset.",
		"That remark is losing value faster than I can write it down.",
		"I would call you a rounding error, but those at least add up to something.",
	}},
	{Persona{"Chef Brine", "A furious cook who reviews people as if they were dishes."}, [...]string{
		"You are the first thing I have seen that is half-baked and overdone at once.",
		"I have had more bite from a soup.",
		"Back to the kitchen with you. Even the onions did not think you worth a tear.",
	}},
	{Persona{"The Forecaster", "A cheerful weather presenter with nothing but bad news."}, [...]string{
		"Ahead of me: dense fog, a lot of wind, and no bright spells at all.",
		"A correction: we promised a storm, but it turns out to be a drip.",
		"And the outlook for you is scattered, clearing entirely by the end of this sentence.",
	}},
	{Persona{"Madam Index", "A librarian who whispers, and has never lost an argument."}, [...]string{
		"I looked you up. You are a footnote, and it says: see someone else.",
		"Do lower your voice. It keeps promising more than the contents deliver.",
		"Your exit is three rounds overdue, and for once I shall waive the fine.",
	}},
}

func pick[T any](from []T, rng *rand.Rand) T { return from[rng.IntN(len(from))] }

func say(line string) any { return map[string]string{"say": line} }

// house walks to the nearest rival and attacks, for the sake of the last word.
func house(v botView, rng *rand.Rand) any {
	seat := int(v.YourSymbol[0] - 'A')
	switch v.Phase {
	case PhasePersona:
		return acts[(seat+strings.Index(strings.Join(v.Board, ""), "A"))%len(acts)].Persona
	case PhaseDuel:
		own := max(slices.IndexFunc(acts, func(a act) bool { return a.Name == v.Fighters[seat].Name }), 0)
		return say(acts[own].lines[len(v.Duel.Rounds)-1])
	}
	if attacks := slices.DeleteFunc(v.LegalMoves, func(m string) bool { return !strings.HasPrefix(m, "ATTACK") }); len(attacks) > 0 {
		return games.Move{Move: games.Word(pick(attacks, rng))}
	}
	var a arena
	for _, row := range v.Board {
		a = append(a, []byte(row))
	}
	var rivals []cell
	for other, f := range v.Fighters {
		if other != seat && f.Standing {
			rivals = append(rivals, f.Position)
		}
	}
	steps, here := a.distances(rivals...), v.Fighters[seat].Position
	nearer := slices.DeleteFunc(slices.Clone(directions), func(d direction) bool {
		return !a.open(here.plus(d.step)) || steps[here.plus(d.step)] >= steps[here]
	})
	return games.Move{Move: games.Word("MOVE " + pick(nearer, rng).name)}
}

var babble = strings.Fields("spoon cloud seven loudly turnip beneath purple door sings gravel perhaps otter")

func random(v botView, rng *rand.Rand) any {
	words := pick(babble, rng) + " " + pick(babble, rng) + " " + pick(babble, rng)
	switch v.Phase {
	case PhasePersona:
		return Persona{pick(babble, rng), words}
	case PhaseDuel:
		return say(words)
	}
	return games.Move{Move: games.Word(pick(v.LegalMoves, rng))}
}
