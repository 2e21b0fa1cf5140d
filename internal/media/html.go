package media

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// cleanHTML returns a whole document, for a document or a fragment.
func cleanHTML(text string) ([]byte, error) {
	doc, err := parseHTML(text)
	if err != nil {
		return nil, err
	}
	var doctype []byte
	for n := range doc.ChildNodes() {
		if n.Type == html.DoctypeNode { // without one, a browser lays the page out by older rules
			doctype = []byte("<!DOCTYPE html>")
		}
	}
	clean, err := sanitize(doc)
	if err != nil {
		return nil, err
	}
	if emptyBody.Match(clean) && !bytes.Contains(clean, []byte("<style")) {
		return nil, invalid("nothing is left of the page once scripts and outside resources are removed; write it in HTML and CSS")
	}
	return append(doctype, clean...), nil
}

var emptyBody = regexp.MustCompile(`<body>\s*</body>`)

func parseHTML(text string) (*html.Node, error) {
	if multiplies(text) {
		return nil, invalid("there are too many different <b>, <i>, <font> and like tags for markup this long; use <span> and classes")
	}
	// With scripts off, as the page will be shown.
	doc, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, errTooDeep // the parser's one complaint
	}
	return doc, nil
}

var copiedTag = regexp.MustCompile(`(?i)<(a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u|html|body)[\s/>]`)

// multiplies reports whether parsing could take gigabytes. By HTML's rules, each tag can have every formatting tag
// before it copied, though only one link and three of any that are alike.
func multiplies(text string) bool {
	const budget, perNode = 16 << 20, 8
	tags, seen := strings.Count(text, "<"), map[string]int{}
	link, others := 0, 0
	for _, at := range copiedTag.FindAllStringSubmatchIndex(text, -1) {
		tokenizer := html.NewTokenizer(strings.NewReader(text[at[0]:]))
		tokenizer.Next()
		tag := text[at[0]:][:len(tokenizer.Raw())]
		if strings.EqualFold(text[at[2]:at[3]], "a") {
			link = max(link, len(tag)+perNode)
		} else if seen[tag]++; seen[tag] <= 3 {
			others += len(tag) + perNode
		}
		if link+others > budget/tags {
			return true
		}
	}
	return false
}
