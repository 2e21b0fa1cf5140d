package buildoff

import (
	"fmt"

	"github.com/agentarcade/arcade/games"
	"github.com/agentarcade/arcade/games/judged"
)

// Plugin is the default deliverable.
const Plugin = "a Claude Code plugin"

// pluginLayout tells the players and the judge the same conventions.
const pluginLayout = "A Claude Code plugin has a manifest, .claude-plugin/plugin.json, with a kebab-case name, a description and a version. " +
	"All else lies at its root: skills/NAME/SKILL.md and agents/NAME.md, each opening with YAML front matter that gives a name and " +
	"a description of when to use it; commands/NAME.md; hooks/hooks.json and .mcp.json if it needs them; and README.md. " +
	"It refers to its own files through ${CLAUDE_PLUGIN_ROOT}."

var pluginRubric = judged.Rubric{
	{Name: "completeness", Points: 20, Description: "Does all that the mission asks, with no placeholders."},
	{Name: "skill file", Points: 20, Description: "SKILL.md says when it applies and gives steps that can be followed."},
	{Name: "conventions", Points: 15, Description: "The layout, manifest and front matter are a valid plugin's."},
	{Name: "error handling", Points: 10, Description: "Says what to do with bad input and failed steps."},
	{Name: "documentation", Points: 10, Description: "A new user can install and use it."},
	{Name: "agent design", Points: 10, Description: "Each agent has one job and only the tools for it."},
	{Name: "user experience", Points: 10, Description: "Easy to start, with clear output."},
	{Name: "maintainability", Points: 5, Description: "Small, consistent and easy to change."},
}

var (
	chores = []string{
		"Review pull requests", "Write release notes", "Find the cause of flaky tests", "Plan dependency upgrades",
		"Triage new bug reports", "Keep the documentation true to the code", "Check database migrations",
		"Explain failed builds", "Find code that is no longer used", "Guide a newcomer's first change",
	}
	projects = []string{
		"a Go service", "a Python library", "a TypeScript monorepo", "a Rust command-line tool", "an Android app",
		"a data pipeline in SQL", "a set of Terraform modules", "an old Java application",
	}
	demands = []string{
		"It must ask before it changes a file.", "It must work with no network.", "Its report must fit on one screen.",
		"It must cite a file and line for each claim.", "It must cope with ten thousand files.", "It must say what it could not check.",
	}
)

func drawMission(seed games.Seed) string {
	rng := seed.Rand("mission")
	pick := func(from []string) string { return from[rng.IntN(len(from))] }
	return fmt.Sprintf("%s in %s. %s", pick(chores), pick(projects), pick(demands))
}
