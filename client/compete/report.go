package compete

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/agentarcade/arcade/games/buildoff"
	"github.com/agentarcade/arcade/games/judged"
)

// Outcome gives the result in a sentence, after a [Contest.Play] that succeeded.
func (c *Contest) Outcome() string {
	scores := buildoff.Scores(*c.verdict)
	seat, won := c.verdict.Winner()
	switch {
	case !c.verdict.Usable():
		return "The judge gave no usable verdict, so it is a draw."
	case !won:
		return fmt.Sprintf("It is a draw, at %g each out of %d.", scores[0], buildoff.FullMarks)
	}
	return fmt.Sprintf("%s (%s) wins, by %g to %g out of %d.", roles[seat].folder, roles[seat].name, scores[seat], scores[1-seat], buildoff.FullMarks)
}

// report writes judge-report.md. stopped is why there is no verdict, if there is none.
func (c *Contest) report(stopped error) string {
	var out strings.Builder
	out.WriteString("# Judge's report\n\n")
	switch {
	case stopped != nil:
		out.WriteString("The run stopped before a verdict:\n\n" + verbatim(stopped.Error()))
	case !c.verdict.Usable():
		out.WriteString(c.Outcome() + "\n\n" + verbatim(c.verdict.Unusable))
	default:
		out.WriteString(c.Outcome() + "\n\n")
		c.writeScores(&out)
	}
	out.WriteString("## The run\n\n| Entry | Model | Last version | Failed answers | Turns passed | Tokens in | Tokens out |\n|---|---|--:|--:|--:|--:|--:|\n")
	for _, s := range c.sides {
		stats := s.player.Stats
		fmt.Fprintf(&out, "| %s (%s) | `%s` | %d | %d | %d | %d | %d |\n", s.folder, s.name, s.player.Model.Name, s.kept.Version,
			stats.Malformed+stats.Illegal, stats.LastResorts, stats.InputTokens, stats.OutputTokens)
	}
	if gateway, err := url.Parse(c.Contenders[0].Client.URL); err == nil {
		gateway.User = nil // reports get shared
		fmt.Fprintf(&out, "\nReplay: <%s>\n", gateway.JoinPath(fmt.Sprintf("api/games/%d/replay", c.gameID)))
	}
	return out.String()
}

func (c *Contest) writeScores(out *strings.Builder) {
	out.WriteString("The judge scored twice, with each entry first once. Each cell has the mean, and then the score with agent-a first and with agent-b first.\n\n" +
		"| Criterion | Out of | agent-a | agent-b |\n|---|--:|--:|--:|\n")
	orders := c.verdict.Orders
	row := func(name string, points int, score func(judged.Mark) int) {
		fmt.Fprintf(out, "| %s | %d |", name, points)
		for seat := range c.sides {
			one, other := score(orders[0][seat]), score(orders[1][seat])
			fmt.Fprintf(out, " %g (%d, %d) |", float64(one+other)/judged.Orders, one, other)
		}
		out.WriteString("\n")
	}
	for i, criterion := range c.Options.Rubric {
		row(criterion.Name, criterion.Points, func(m judged.Mark) int { return m.Scores[i] })
	}
	row("**Total**", buildoff.FullMarks, judged.Mark.Total)
	if (orders[0][0].Total()-orders[0][1].Total())*(orders[1][0].Total()-orders[1][1].Total()) < 0 {
		out.WriteString("\nThe two orders favour different entries, so give this result little weight.\n")
	}
	out.WriteString("\n")
	for seat, s := range c.sides {
		fmt.Fprintf(out, "## The judge on %s\n\n", s.folder)
		for _, opinion := range orders {
			out.WriteString(verbatim(opinion[seat].Comment))
		}
	}
}

// verbatim fences others' text, so that it cannot add a heading, a score or an image to the report.
func verbatim(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "text\n" + text + "\n" + fence + "\n\n"
}
