package media

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"
)

func cleaned(t *testing.T, clean func(string) ([]byte, error), content string) string {
	t.Helper()
	out, err := (&Library{cleaning: make(chan struct{}, 1)}).clean(t.Context(), clean, []byte(content))
	require.NoError(t, err, content)
	return string(out)
}

func TestSVGAsItIsWritten(t *testing.T) {
	const plain = "<svg viewBox=\"0 0 9 9\">\n<text>é &amp; ©</text></svg>"
	const want = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 9 9\">\n<text>é &amp; ©</text></svg>"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	require.NoError(t, err)
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for _, text := range []string{
		plain, want, utf16, "\ufeff" + plain, change("\n", "\r\n"),
		"\n <?xml version='1.1' encoding='iso-8859-1'?><!-- an <svg> -->" + plain,
		"```svg\n" + plain + "\n```", "```" + plain + "```", "~~~\n" + plain, "Here: " + plain + " Enjoy & <3",
		"One `<svg>` for you:\n\n```xml\n" + plain + "\n```\nShow it so:\n```html\n<img>\n```",
		change("é", "&eacute;", "&amp;", "&", "©", "&#xA9;"), change("é &amp; ©", "<![CDATA[é & ©]]>"),
		change("viewBox", "viewbox"), change("<text>", "<!-- --- sky --- --><text>"),
		change("<svg", "<svg xmlns='https://www.w3.org/2000/svg'"),
		change("<svg", "<s:svg xmlns:s='http://www.w3.org/2000/svg'", "<text", "<s:text", "</", "</s:"),
		`<!DOCTYPE svg [<!ENTITY box "0 0 9 9">]>` + change("0 0 9 9", "&box;"),
	} {
		assert.Equal(t, want, cleaned(t, cleanSVG, text), text)
	}
}

func TestHTMLAsItIsWritten(t *testing.T) {
	const page = "<pre>```go\nx &lt; 1\n```</pre>"
	for _, text := range []string{page, "\ufeff" + page, "Sure!\n````html\n" + page + "\n````\nDone.", "```html\n" + page + "\n```"} {
		assert.Equal(t, "<html><head></head><body>"+page+"</body></html>", cleaned(t, cleanHTML, text), text)
	}
}

func TestCSS(t *testing.T) {
	for text, want := range map[string]string{
		`@import url("//far/?a;b"); a>b{fill:URL( '#g' )}`: `  a>b{fill:url("#g")}`,
		`a{background:red url(//far)}`:                     `a{background:red url(data:,)}`,
		`a{b:u\72l(far);c:image-set("far")}`:               `a{b:removed(far);c:removed("far")}`,
		`@\69mport "far";@document x{a{}}`:                 ` @removed{a{}}`,
		`a{content:"</style>"}`:                            `a{content:"\3c /style>"}`,
		`@media (1px<width<=9px){}`:                        `@media (1px< width<=9px){}`,
	} {
		assert.Equal(t, want, cleanCSS(text))
	}
}

// Whatever is spliced together from these, the result is well-formed, runs nothing and names nothing outside.
func TestSplicedMarkup(t *testing.T) {
	t.Parallel()
	tags := strings.Fields("svg g a style script title foreignObject math mtext table p form textarea noscript select img image use set iframe xmp meta")
	attrs := []string{"", "", ` onload="far()"`, ` href="//far"`, ` src=" //far"`, ` xlink:href="javascript:far()"`, ` fill="url(//far)"`,
		` style="b:\75rl(x);c:url('//far')"`, ` attributeName="href" to="//far"`, ` href="#a" xlink:href="#b" data-é="1"`, ` http-equiv="refresh"`}
	texts := []string{"", "a", "&lt;/style&gt;&lt;script&gt;", "<![CDATA[</title></style><img src=x onerror=x>]]>", "<!--</style>-->", "]]&gt;"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	var tree func(depth int) string
	tree = func(depth int) string {
		if depth == 0 {
			return pick(texts)
		}
		tag := pick(tags)
		return "<" + tag + pick(attrs) + ">" + tree(depth-1) + tree(random.IntN(depth)) + "</" + tag + ">"
	}
	accepted := 0
	for range 500 {
		text := "<svg><g/>" + tree(4) + "</svg>"
		page, err := cleanHTML(text)
		require.NoError(t, err, text)
		picture, err := cleanSVG(text)
		if err == nil {
			accepted++
			for decoder := xml.NewDecoder(bytes.NewReader(picture)); !errors.Is(err, io.EOF); _, err = decoder.Token() {
				require.NoError(t, err, text)
			}
		}
		doc, err := html.Parse(bytes.NewReader(append(page, picture...)))
		require.NoError(t, err)
		for n := range doc.Descendants() {
			require.False(t, n.Type == html.ElementNode && (n.Data == "script" || n.Data == "iframe"), text)
			for _, a := range n.Attr {
				require.NotRegexp(t, `^on|^http-equiv|^src|far|\\75`, a.Key+"="+a.Val, text)
			}
		}
	}
	assert.Greater(t, accepted, 250)
}

func BenchmarkCleanSVG(b *testing.B) {
	const shape = `<path d="M10 10c4 2 8 9 12 30l-4 7z" fill="url(#sky)" transform="rotate(12 4 4)" style="opacity:.5"/>`
	for name, size := range map[string]int{"10KB": 10_000, "1MB": 1_000_000} {
		text := "<svg>" + strings.Repeat(shape, size/len(shape)) + "</svg>"
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := cleanSVG(text)
				require.NoError(b, err)
			}
		})
	}
}
