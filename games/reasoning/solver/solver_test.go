package solver

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// The generator's test trusts this solver to notice a second answer or none, so those cases are here too.

func TestSequences(t *testing.T) {
	for terms, want := range map[string][]string{
		"1, 8, 27, 64, 125, 216, 343, 512, 729": {"1000"},
		"1, 1, 2, 3, 5, 8, 13, 21, 34":          {"55"},
		"0, 0, 1, 1, 2, 4, 7, 13, 24":           {"44"},
		"1, 4, 11, 26, 57, 120, 247, 502, 1013": {"2036"},
		"1, 50, 2, 47, 4, 44, 8, 41, 16":        {"38"},
		"2, 3, 5, 7, 11, 13, 17, 19, 23":        nil,
	} {
		require.Equal(t, want, Answers("Sequence: "+terms), terms)
	}
	require.Greater(t, len(Answers("Sequence: 0, 1, 0, 1, 1, 0")), 1)
}

func TestSyllogisms(t *testing.T) {
	const options = "\nA) All as are cs.\nB) No as are cs.\nC) Some as are cs.\nD) Some as are not cs."
	for premises, want := range map[string][]string{
		"1. All as are bs.\n2. All bs are cs.":                     {"A", "C"},
		"1. All as are bs.\n2. No cs are bs.":                      {"B", "D"},
		"1. Some as are bs.\n2. No bs are cs.":                     {"D"},
		"1. All as are bs.\n2. All cs are bs.":                     nil,
		"1. Some as are bs.\n2. Some bs are cs.":                   nil,
		"1. Some as are bs.\n2. All as that are bs are cs.":        {"C"},
		"1. Some as are bs.\n2. No as that are bs are cs.":         {"D"},
		"1. All as are bs or cs (or both).\n2. No as are bs.":      {"A", "C"},
		"1. All things that are not bs are cs.\n2. No as are bs.":  {"A", "C"},
		"1. All as are bs.\n2. No as are bs.":                      {"A", "B", "C", "D"},
		"1. All as are bs.\n2. All bs are cs.\n3. Most as are cs.": nil,
	} {
		require.Equal(t, want, Answers("Take these premises\n"+premises+options), premises)
	}
}

func TestHouses(t *testing.T) {
	answers := func(clues string) []string {
		return Answers("3 houses\n- job: baker, judge, pilot\n- pet: cat, dog, pony\n" + clues + "\nAnswer with the pet in each house")
	}
	const clues = `1. The judge lives immediately to the left of the baker.
2. There is exactly one house between the pilot and the baker.
3. The cat owner lives next to the pilot.
4. The dog owner lives at one end of the row.`
	require.ElementsMatch(t, []string{"dog, cat, pony", "pony, cat, dog"}, answers(clues))
	for clue, want := range map[string][]string{
		"The dog owner is the pilot":                           {"dog, cat, pony"},
		"The dog owner is not the pilot":                       {"pony, cat, dog"},
		"The pony owner lives in house 3":                      {"dog, cat, pony"},
		"The judge lives somewhere to the left of the dog fan": {"pony, cat, dog"},
		"The cat owner is the baker":                           nil,
		"The cat owner dislikes the baker":                     nil,
	} {
		require.Equal(t, want, answers(clues+"\n5. "+clue+"."), clue)
	}
}
