package media

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"maps"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// namespaces maps the HTML parser's names for namespaces to XML's.
var namespaces = map[string]string{
	"svg": "http://www.w3.org/2000/svg", "": "http://www.w3.org/1999/xhtml", "math": "http://www.w3.org/1998/Math/MathML",
}

// cleanSVG returns well-formed XML, which an <img> insists on.
func cleanSVG(text string) ([]byte, error) {
	root, err := readSVG(text)
	if err != nil {
		return nil, err
	}
	clean, err := sanitize(root)
	if err != nil {
		return nil, err
	}
	doc, err := parseHTML(string(clean))
	if err != nil {
		return nil, err
	}
	for n := range doc.Descendants() {
		if n.Namespace != "svg" {
			continue
		}
		for child := range n.ChildNodes() {
			if child.Type == html.ElementNode {
				var out bytes.Buffer
				encoder := xml.NewEncoder(&out)
				err := errors.Join(writeXML(encoder, n), encoder.Close())
				return out.Bytes(), err
			}
		}
		break
	}
	return nil, invalid("the SVG draws nothing once scripts and unknown elements are removed; draw with shapes, paths and text")
}

var (
	comment     = regexp.MustCompile(`(?s)<!--.*?-->`)
	svgStart    = regexp.MustCompile(`(?i)<(\w+:)?svg[\s/>]`)
	declaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+("[^"]*"|'[^']*')\s*>`)
	reference   = regexp.MustCompile(`&([\w.-]+);`)
)

// readSVG reads the first <svg> element. It forgives what HTML does: a bare &, HTML's entities, a missing xmlns.
func readSVG(text string) (*html.Node, error) {
	// Models rule off sections with dashes, which XML forbids in a comment. Line numbers are kept for errors.
	text = comment.ReplaceAllStringFunc(text, func(c string) string { return "<!--" + strings.Repeat("\n", strings.Count(c, "\n")) + "-->" })
	at := svgStart.FindStringIndex(text)
	if at == nil {
		return nil, invalid("there is no <svg> element; send the SVG's markup, from <svg> to </svg>")
	}
	prologue, body := text[:at[0]], text[at[0]:]
	decoder := xml.NewDecoder(strings.NewReader(strings.Repeat("\n", strings.Count(prologue, "\n")) + body))
	decoder.Strict, decoder.AutoClose = false, xml.HTMLAutoClose
	var err error
	if decoder.Entity, err = entities(prologue, body); err != nil {
		return nil, err
	}
	var open *html.Node
	var own string // the root's namespace, however it is misspelled
	for depth := 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return nil, invalid("the SVG is cut short or is not well-formed (%.200v); mend it and send all of it, up to </svg>", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; depth > maxDepth {
				return nil, errTooDeep
			}
			if open == nil {
				own = t.Name.Space
			}
			open = element(t, open, own)
		case xml.EndElement:
			if depth--; depth == 0 {
				return open, nil
			}
			open = open.Parent
		case xml.CharData:
			if open != nil {
				open.AppendChild(&html.Node{Type: html.TextNode, Data: string(t)})
			}
		}
	}
}

// entities returns HTML's entities and those that the doctype spells out, as Illustrator's does. None is
// fetched, and none is expanded within another.
func entities(prologue, body string) (map[string]string, error) {
	declared := declaration.FindAllStringSubmatch(prologue, -1)
	if declared == nil {
		return xml.HTMLEntity, nil
	}
	known := maps.Clone(xml.HTMLEntity)
	for _, match := range declared {
		known[match[1]] = html.UnescapeString(match[2][1 : len(match[2])-1])
	}
	size := 0
	for _, match := range reference.FindAllStringSubmatch(body, -1) {
		if size += len(known[match[1]]); size > MaxMarkup {
			return nil, tooLarge(MaxMarkup)
		}
	}
	return known, nil
}

// element adds a node to its parent, in the namespace that the HTML parser would give it.
func element(t xml.StartElement, parent *html.Node, own string) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: strings.ToLower(t.Name.Local), Namespace: "svg"}
	inHTML := parent != nil && (parent.Namespace != "svg" || parent.Data == "foreignobject")
	switch space := t.Name.Space; {
	case inHTML && n.Data != "svg":
		n.Namespace = ""
	case space != own && space != "" && space != namespaces["svg"]:
		n.Type = html.CommentNode // an editor's notes
	}
	for _, a := range t.Attr {
		space := a.Name.Space
		switch {
		case strings.HasSuffix(space, "xlink"):
			space = "xlink"
		case space == "http://www.w3.org/XML/1998/namespace":
			space = "xml"
		}
		n.Attr = append(n.Attr, html.Attribute{Namespace: space, Key: a.Name.Local, Val: a.Value})
	}
	if parent != nil {
		parent.AppendChild(n)
	}
	return n
}

// writeXML writes a cleaned tree, with the capitals that HTML lost.
func writeXML(encoder *xml.Encoder, n *html.Node) error {
	if n.Type != html.ElementNode {
		return encoder.EncodeToken(xml.CharData(n.Data))
	}
	start := xml.StartElement{Name: xml.Name{Local: cmp.Or(svgElements[strings.ToLower(n.Data)], n.Data)}}
	if n.Namespace != n.Parent.Namespace {
		start.Name.Space = namespaces[n.Namespace]
	}
	for _, a := range n.Attr {
		name := cmp.Or(attributes[strings.ToLower(a.Key)], a.Key)
		if a.Namespace != "" {
			name = a.Namespace + ":" + name
		}
		start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: name}, Value: a.Val})
	}
	if err := encoder.EncodeToken(start); err != nil {
		return err
	}
	for child := range n.ChildNodes() {
		if err := writeXML(encoder, child); err != nil {
			return err
		}
	}
	return encoder.EncodeToken(start.End())
}
