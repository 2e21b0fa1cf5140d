package media

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxDepth = 256
	// maxCleaned leaves room for end tags and escapes.
	maxCleaned = 4 * MaxMarkup
)

var errTooDeep = invalid("elements are nested more than %d deep; flatten them", maxDepth)

// sanitize returns a tree as HTML that holds only what is allowed.
func sanitize(root *html.Node) ([]byte, error) {
	if err := prepare(root, 0); err != nil {
		return nil, err
	}
	var markup bytes.Buffer
	if err := html.Render(&markup, root); err != nil {
		return nil, invalid("the markup is not valid: %v", err)
	}
	if markup.Len() > maxCleaned {
		return nil, tooLarge(MaxMarkup)
	}
	return policy.SanitizeReader(&markup).Bytes(), nil
}

// prepare does what the policy cannot, since that sees one tag at a time and knows no CSS.
func prepare(n *html.Node, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	if n.Type == html.ElementNode {
		n.Attr = prepareAttributes(n.Attr)
		// Its content is shown, since no script runs. Under its own name, parsers disagree on where it ends.
		if n.Data == "noscript" {
			n.Data = "no-script"
		}
	}
	isStyle := n.Type == html.ElementNode && n.Data == "style"
	var sheet strings.Builder
	for _, child := range slices.Collect(n.ChildNodes()) {
		if isStyle && child.Type == html.TextNode {
			sheet.WriteString(child.Data)
		}
		if isStyle || isDropped(child) {
			n.RemoveChild(child)
		} else if err := prepare(child, depth+1); err != nil {
			return err
		}
	}
	if isStyle {
		n.AppendChild(&html.Node{Type: html.TextNode, Data: cleanCSS(sheet.String())})
	}
	return nil
}

// unshown are HTML elements whose content is not part of the page, or is not read as markup.
var unshown = names(`script template iframe noembed noframes xmp plaintext audio video datalist`)

// isDropped reports whether a node goes with all that it holds. The policy would keep the content, which a
// browser does not draw.
func isDropped(n *html.Node) bool {
	name := strings.ToLower(n.Data)
	switch {
	case n.Type != html.ElementNode:
		return n.Type != html.TextNode
	case slices.ContainsFunc(n.Attr, animatesUnlisted):
		return true
	case n.Namespace == "svg":
		return svgElements[name] == ""
	case n.Namespace == "math":
		return mathElements[name] == ""
	}
	return unshown[name] != ""
}

// animatesUnlisted finds an animation that would give an attribute, such as href, a value that the policy never saw.
func animatesUnlisted(a html.Attribute) bool {
	return strings.EqualFold(a.Key, "attributeName") && attributes[strings.ToLower(strings.TrimSpace(a.Val))] == ""
}

var attributeName = regexp.MustCompile(`^(xml:)?[a-z][a-z0-9_.-]*$`)

func prepareAttributes(given []html.Attribute) (kept []html.Attribute) {
	seen := map[string]bool{}
	hasHref := slices.ContainsFunc(given, func(a html.Attribute) bool { return a.Namespace == "" && a.Key == "href" })
	for _, a := range given {
		name := strings.ToLower(a.Key)
		if a.Namespace != "" && (a.Namespace != "xlink" || name != "href" || hasHref) {
			name = a.Namespace + ":" + name
		}
		if seen[name] || !attributeName.MatchString(name) {
			continue
		}
		seen[name] = true
		switch {
		case name == "href" || name == "src":
			a.Val = strings.TrimSpace(a.Val)
			if a.Val != "" && !cssTarget.MatchString(a.Val) && name == "href" {
				a.Val = "#" // a link still looks like one
			}
		case textAttributes[name] != "" || strings.HasPrefix(name, "data-") || name == "id" || name == "class":
		case strings.Contains(a.Val, "("): // fill, filter, an animation's values and many more are read as CSS
			a.Val = cleanCSS(a.Val)
		}
		kept = append(kept, html.Attribute{Key: name, Val: a.Val})
	}
	return kept
}
