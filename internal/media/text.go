package media

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/agentarcade/arcade/internal/fault"
)

// CleanText returns plain text with LF for line ends, and without control characters or blank lines around it.
// It is still a stranger's text, to be escaped wherever it is shown.
func CleanText(text string) (string, error) {
	text, err := decode([]byte(text))
	if err != nil {
		return "", err
	}
	// The first line keeps its indent, which verse and drawings need.
	text = strings.TrimRightFunc(leadingBlankLines.ReplaceAllString(text, ""), unicode.IsSpace)
	switch length := utf8.RuneCountInString(text); {
	case length == 0:
		return "", errEmpty
	case length > MaxText:
		return "", fault.TooLarge.New("media_too_large", "the text has %d characters; shorten it to %d", length, MaxText)
	}
	return text, nil
}

var (
	leadingBlankLines = regexp.MustCompile(`^\s*\n`)
	lineEnds          = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n")
	openingFence      = regexp.MustCompile("(?m)(^[ \t]*~{3,}|`{3,})[\\w+/ \t-]*\n?")
)

// decode returns text with LF for line ends and no control characters.
func decode(content []byte) (string, error) {
	content, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(content) {
		return "", invalid("the content is not UTF-8 text; save it as UTF-8")
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, lineEnds.Replace(string(content))), nil
}

// unfence returns what is in the Markdown code fence that a model put around its markup, without the talk
// before and after.
func unfence(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		return strings.TrimRightFunc(text, unicode.IsSpace)
	}
	at := openingFence.FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	fence, code := strings.TrimSpace(text[at[2]:at[3]]), text[at[1]:]
	// A fence alone on its line ends the code, unlike one that the page shows.
	end := 0
	for line := range strings.Lines(code) {
		if strings.TrimSpace(line) == fence {
			break
		}
		end += len(line)
	}
	return strings.TrimSuffix(strings.TrimSpace(code[:end]), fence)
}
