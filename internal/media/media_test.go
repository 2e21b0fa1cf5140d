package media_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/media/mediatest"
)

func TestFolder(t *testing.T) {
	t.Parallel()
	mediatest.Suite(t, media.Config{Dir: filepath.Join(t.TempDir(), "new", "media")})
}

func TestAFolderThatCannotBeMadeIsFoundAtStart(t *testing.T) {
	_, err := media.Open(t.Context(), media.Config{Dir: filepath.Join(os.DevNull, "media")})
	assert.ErrorContains(t, err, "[media]")
}

func TestTypesComeFromTheBytes(t *testing.T) {
	t.Parallel()
	library, err := media.Open(t.Context(), media.Config{Dir: t.TempDir()})
	require.NoError(t, err)
	var photo, animation bytes.Buffer
	square := image.NewGray(image.Rect(0, 0, 4, 4))
	require.NoError(t, jpeg.Encode(&photo, square, nil))
	require.NoError(t, gif.Encode(&animation, square, nil))
	padding := strings.Repeat("\x00", 64)
	for want, content := range map[string]string{
		"image/jpeg": photo.String(), "image/gif": animation.String(),
		"image/webp": "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x00\x00\x00\x00\x00",
		"audio/mpeg": "ID3\x04\x00\x00\x00\x00\x00\x40" + padding, "audio/flac": "fLaC\x00\x00\x00\x22" + padding,
		"audio/ogg": "OggS" + padding[:24] + "OpusHead" + padding, "audio/mp4": "\x00\x00\x00\x18ftypM4A " + padding,
	} {
		item, err := library.Accept(t.Context(), media.Upload{Kind: media.Kind(want[:5]), Content: []byte(content)})
		require.NoError(t, err, want)
		assert.Equal(t, want, item.MediaType)
	}
}

func TestBadUploadsSayWhatToDoAndStoreNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	library, err := media.Open(t.Context(), media.Config{Dir: dir})
	require.NoError(t, err)
	for _, c := range []struct {
		kind          media.Kind
		content, want string
	}{
		{"video", "x", "one of [text svg html image audio]"},
		{media.Image, "", "empty"},
		{media.Image, "<html><body>Sign in", "the file is text/html"},
		{media.Image, "<svg></svg>", "the kind svg"},
		{media.Image, string(mediatest.PNG()[:20]), "PNG image is damaged"},
		{media.Image, "GIF89a\xff\xff\xff\xff\x00\x00\x00", "65535 by 65535 pixels"},
		{media.Audio, string(mediatest.PNG()), "the file is image/png"},
		{media.Audio, string(mediatest.WAV(media.MaxAudio + 1)), "over the limit"},
		{media.SVG, "A red circle.", "no <svg> element"},
		{media.SVG, "<?xml version='1.0'?>\n<svg>\n<path d='M0", "line 3"},
		{media.SVG, "<svg><script>draw()</script></svg>", "draws nothing"},
		{media.SVG, "<svg><text>caf\xe9</text></svg>", "save it as UTF-8"},
		{media.SVG, "<svg>" + strings.Repeat("<g>", 300), "nested"},
		{media.SVG, `<!ENTITY a "` + strings.Repeat("a", 2000) + `"><svg><text>` + strings.Repeat("&a;", 2000), "over the limit"},
		{media.HTML, strings.Repeat("<div>", 300), "nested"},
		{media.HTML, strings.Repeat("<div>", 3000), "nested"},
		{media.HTML, "<p><b title='>" + strings.Repeat("a", 100_000) + "'>" + strings.Repeat("<p>a", 50_000), "use <span>"},
		{media.HTML, "<body>\n<script>draw()</script>\n</body>", "nothing is left"},
		{media.Text, " \n\x00", "empty"},
		{media.Text, strings.Repeat("é", media.MaxText+1), "10001 characters"},
	} {
		_, err := library.Accept(t.Context(), media.Upload{Kind: c.kind, Content: []byte(c.content)})
		assert.ErrorContains(t, err, c.want)
		assert.NotEmpty(t, fault.Code(err), c.want)
	}
	stored, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, stored)
}

func TestTextKeepsItsShape(t *testing.T) {
	text, err := media.CleanText("\ufeff\r\n  /\\\x00\r\n\t<b> 👩‍🚀 \r\n")
	require.NoError(t, err)
	assert.Equal(t, "  /\\\n\t<b> 👩‍🚀", text)
}
