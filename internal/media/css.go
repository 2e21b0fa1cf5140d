package media

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

var (
	cssTarget = startsWith(fragment, dataImage, dataFont)
	// cssSafe keeps CSS from closing its <style>, or opening a tag inside an SVG's.
	cssSafe = strings.NewReplacer(`\\`, `\\`, `\<`, `\3c `, `<`, `\3c `)
	// cssQuotable puts what url() held between double quotes, and keeps its escapes.
	cssQuotable = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, "\\\n", "", "\n", "")
)

// brokenURL acts as any address that fails to load, so the rest of its declaration still counts.
const brokenURL = "url(data:,)"

// cleanCSS keeps the allowed at-rules, functions and URLs of a style sheet or a value. It works on tokens, so
// that nesting and properties newer than this code survive: without a function or an at-rule, none can load anything.
func cleanCSS(text string) string {
	var out strings.Builder
	lexer := css.NewLexer(parse.NewInputString(lineEnds.Replace(text)))
	for afterLess := false; ; {
		kind, data := lexer.Next()
		token := string(data)
		switch kind {
		case css.ErrorToken:
			return out.String()
		case css.CommentToken:
			token = "/**/" // it still parts its neighbors
		case css.CDOToken, css.CDCToken, css.BadStringToken:
			token = " "
		case css.BadURLToken:
			token = brokenURL
		case css.URLToken:
			token = cleanURL(token)
		case css.FunctionToken:
			if cssFunctions[strings.ToLower(strings.TrimSuffix(token, "("))] == "" {
				token = "removed("
			}
		case css.AtKeywordToken:
			if cssRules[strings.ToLower(token[1:])] == "" {
				token = skipPrelude(lexer)
			}
		}
		// A bare < is a comparison, as in (width <= 40em). Before a space or = it opens no tag.
		if afterLess && token != "=" {
			out.WriteByte(' ')
		}
		if afterLess = token == "<"; !afterLess && strings.Contains(token, "<") {
			token = cssSafe.Replace(token)
		}
		out.WriteString(token)
	}
}

func cleanURL(token string) string {
	_, target, _ := strings.Cut(strings.TrimSuffix(token, ")"), "(")
	if target = strings.TrimSpace(target); len(target) > 1 && (target[0] == '"' || target[0] == '\'') {
		target = target[1 : len(target)-1]
	}
	if !cssTarget.MatchString(target) || strings.HasSuffix(target, `\`) {
		return brokenURL
	}
	return `url("` + cssQuotable.Replace(target) + `")`
}

// skipPrelude reads to the end of an at-rule or the start of its block, and returns what takes its place.
func skipPrelude(lexer *css.Lexer) string {
	for {
		switch kind, _ := lexer.Next(); kind {
		case css.SemicolonToken, css.ErrorToken:
			return " "
		case css.RightBraceToken:
			return "}"
		case css.LeftBraceToken:
			return "@removed{"
		}
	}
}
