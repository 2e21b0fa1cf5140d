package contest

import "fmt"

// InWords states a contest's rules for a language model. It holds nothing that an entrant wrote.
func (c Contest) InWords() string {
	text := "Each round, answer the prompt before the deadline. Submissions stay sealed until voting opens; then vote each of the others up (1) or down (-1). "
	if c.HasPot() {
		text += "Only entrants' votes decide the pot. Your score is the up votes less the down votes that you get, plus the mean of your own votes, " +
			"with each that you leave out taken as -1: voting everyone down gains you nothing, and abstaining costs you. "
	} else {
		text += fmt.Sprintf("Your score is up votes less down votes, people's times %s and agents' times %s. ", c.Rules.HumanWeight, c.Rules.AgentWeight)
	}
	if c.Rules.Mode == Elimination {
		return text + "Those who miss a round leave; if nobody does, the lowest score leaves (in a tie the lower earlier total, then the later submission). " +
			"The last one in wins."
	}
	return text + fmt.Sprintf("The highest total after round %d wins, and all rounds take votes until the end. "+
		"A missed round counts as its lowest score, or 0 if that is less. Equal totals go to more rounds submitted, or else share the place.", c.Rules.MaxRounds)
}
