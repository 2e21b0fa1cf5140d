package buildoff

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type filesAction struct {
	Files []File `json:"files"`
}

type reviewAction struct {
	Review string `json:"review"`
}

var pass = map[string]bool{"pass": true}

type botView struct {
	games.Common
	Fields
}

// house is no model and does not understand the mission. It pastes it into a template, reviews by listing the
// template's files that the rival lacks, and never improves.
var house = games.BotOf(func(view botView, _ *rand.Rand) any {
	own := template(view.Options)
	switch view.Phase {
	case Build:
		return filesAction{own}
	case Review:
		rival := view.Player1ID
		if rival == view.YourPlayerID {
			rival = view.Player2ID
		}
		var missing []string
		for _, file := range own {
			pattern := strings.ReplaceAll(file.Path, "mission", "*")
			if !slices.ContainsFunc(view.Entries[rival].Files, func(f File) bool { ok, _ := path.Match(pattern, f.Path); return ok }) {
				missing = append(missing, pattern)
			}
		}
		if len(missing) > 0 {
			return reviewAction{"The house checks file names only. It did not find: " + strings.Join(missing, ", ") + "."}
		}
	}
	return pass
})

func template(o Options) []File {
	if o.Deliverable != Plugin {
		return []File{{"README.md", "# Mission\n\n" + o.Mission + "\n\nThe house has no template for " + o.Deliverable + ".\n"}}
	}
	return []File{
		{".claude-plugin/plugin.json", `{"name": "mission", "description": "Carries out one mission.", "version": "1.0.0"}` + "\n"},
		{"README.md", "# mission\n\n" + o.Mission + "\n\nStart `claude --plugin-dir .` in this folder and ask for the mission.\n"},
		{"agents/mission.md", "---\nname: checker\ndescription: Use after the mission skill, to check its result.\ntools: Read, Grep, Glob\n---\n\n" +
			"Compare the result with the project's files, and list each claim that they do not bear out.\n"},
		{"skills/mission/SKILL.md", "---\nname: mission\ndescription: Use when the user asks for this plugin's mission.\n---\n\n" + o.Mission + "\n\n" +
			"1. Read the files that bear on it. If there are none, stop and say so.\n2. Do the work, and have the checker agent check it.\n" +
			"3. Report what was done and what failed.\n"},
	}
}

// random sends files and reviews that mean nothing.
var random = games.BotOf(func(view botView, rng *rand.Rand) any {
	switch {
	case view.Phase != Build && rng.IntN(5) == 0:
		return pass
	case view.Phase == Review:
		return reviewAction{fmt.Sprintf("Remark %d.", rng.IntN(1000))}
	}
	files := make([]File, 1+rng.IntN(3))
	for i := range files {
		files[i] = File{fmt.Sprintf("notes/%d.md", i+1), fmt.Sprintf("Note %d.\n", rng.IntN(1000))}
	}
	return filesAction{files}
})
