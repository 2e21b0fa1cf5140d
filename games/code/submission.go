package code

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// A Submission is a player's action.
type Submission struct {
	Solution string `json:"solution"`
	Language string `json:"language"`
}

const actionExample = `{"solution": "def solve(x):\n    return 0", "language": "python"}`

var spellings = map[string]string{
	"python": Python, "python3": Python, "python 3": Python, "py": Python,
	"javascript": JavaScript, "js": JavaScript, "node": JavaScript, "nodejs": JavaScript,
}

// fenced matches a solution that is one Markdown code block, as language models like to write it.
var fenced = regexp.MustCompile("(?s)^\\s*```(\\w*)[ \t]*\r?\n(.*?)```\\s*$")

func readSubmission(action json.RawMessage, offered []string) (*Submission, error) {
	sent, err := games.Decode[struct {
		Solution *string `json:"solution"`
		Language string  `json:"language"`
	}](action, actionExample)
	if err != nil {
		return nil, err
	}
	if sent.Solution == nil {
		return nil, games.Unreadable(`the action has no "solution"; send one like %s`, actionExample)
	}
	source := *sent.Solution
	if len(source) > MaxSolutionBytes {
		return nil, games.Illegal("the solution has %d bytes; shorten it to %d or fewer", len(source), MaxSolutionBytes)
	}
	source = strings.TrimPrefix(source, "\ufeff")
	var blockLanguage string
	if block := fenced.FindStringSubmatch(source); block != nil {
		blockLanguage, source = spellings[strings.ToLower(block[1])], block[2]
	}

	choices := strings.Join(offered, " or ")
	language, known := spellings[cmp.Or(strings.ToLower(strings.TrimSpace(sent.Language)), blockLanguage, Python)]
	if !known {
		return nil, games.Unreadable(`%.30q is not a language of this game; set "language" to %s`, sent.Language, choices)
	}
	if !slices.Contains(offered, language) {
		return nil, games.Illegal(`this match cannot run %s; write the solution in %s and set "language" to that`,
			language, choices)
	}
	return &Submission{Solution: source, Language: language}, nil
}

// constant is a solution that gives one answer, a JSON number, string or list, to every input.
func constant(language string, answer json.RawMessage) Submission {
	if language == Python {
		return Submission{Solution: "def solve(x):\n    return " + string(answer), Language: language}
	}
	return Submission{Solution: "function solve(x) {\n  return " + string(answer) + ";\n}", Language: language}
}
