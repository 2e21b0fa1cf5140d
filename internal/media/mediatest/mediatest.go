// Package mediatest holds small files for tests, and the suite that every store passes.
package mediatest

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
)

// PNG returns a black square.
func PNG() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))) // a buffer takes every write
	return file.Bytes()
}

// WAV returns noise, 8,000 samples a second, in a file of this size.
func WAV(size int) []byte {
	le := binary.LittleEndian
	header := append(le.AppendUint32([]byte("RIFF"), uint32(size-8)), "WAVEfmt "...)
	// PCM with one channel, the rates of samples and of bytes, and one byte of 8 bits a sample.
	for _, field := range []uint32{16, 1<<16 | 1, 8000, 8000, 8<<16 | 1} {
		header = le.AppendUint32(header, field)
	}
	header = le.AppendUint32(append(header, "data"...), uint32(size-44))
	file := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file) // it never fails
	copy(file, header)
	return file
}

// Suite tests the store that a Config names.
func Suite(t *testing.T, cfg media.Config) {
	open := func() *media.Library {
		library, err := media.Open(t.Context(), cfg)
		require.NoError(t, err)
		return library
	}
	// What one gateway accepts, another serves.
	writer, reader := open(), open()
	accept := func(t *testing.T, kind media.Kind, content []byte) media.Item {
		item, err := writer.Accept(t.Context(), media.Upload{Kind: kind, Content: content})
		require.NoError(t, err)
		return item
	}
	get := func(item media.Item, header http.Header) (*httptest.ResponseRecorder, error) {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
		r.Header = header
		return w, reader.Serve(w, r, item)
	}

	t.Run("each kind comes back whole, under its type and the policy", func(t *testing.T) {
		for _, c := range []struct {
			kind      media.Kind
			mediaType string
			content   []byte
		}{
			{media.Text, "text/plain; charset=utf-8", []byte("<b>café</b>")},
			{media.SVG, "image/svg+xml", []byte(`<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"></circle></svg>`)},
			{media.HTML, "text/html; charset=utf-8", []byte("<html><head></head><body>café</body></html>")},
			{media.Image, "image/png", PNG()},
			{media.Audio, "audio/wav", WAV(media.MaxAudio)},
		} {
			item := accept(t, c.kind, c.content)
			assert.Equal(t, media.Item{Kind: c.kind, Key: item.Key, MediaType: c.mediaType, Size: int64(len(c.content))}, item)
			w, err := get(item, nil)
			require.NoError(t, err)
			assert.True(t, bytes.Equal(c.content, w.Body.Bytes()), c.kind)
			assert.Equal(t, c.mediaType, w.Header().Get("Content-Type"))
			assert.Equal(t, "nosniff", w.Header().Get("X-Content-Type-Options"))
			assert.Regexp(t, `^sandbox\b.*default-src 'none'`, w.Header().Get("Content-Security-Policy"))
		}
	})
	t.Run("a player can seek, and a browser can revalidate", func(t *testing.T) {
		sound := WAV(5000)
		item := accept(t, media.Audio, sound)
		for _, c := range []struct {
			name, value string
			status      int
			want        []byte
		}{
			{"Range", "bytes=100-199", http.StatusPartialContent, sound[100:200]},
			{"Range", "bytes=4000-", http.StatusPartialContent, sound[4000:]},
			{"Range", "bytes=-10", http.StatusPartialContent, sound[4990:]},
			{"Range", "bytes=0-0,2-2", http.StatusOK, sound},
			{"If-None-Match", `"` + item.Key + `"`, http.StatusNotModified, nil},
		} {
			w, err := get(item, http.Header{c.name: {c.value}})
			require.NoError(t, err)
			assert.Equal(t, c.status, w.Code, c.value)
			assert.True(t, bytes.Equal(c.want, w.Body.Bytes()), c.value)
		}
	})
	t.Run("deleting takes one file away, and can be repeated", func(t *testing.T) {
		gone, twin := accept(t, media.Image, PNG()), accept(t, media.Image, PNG())
		for _, key := range []string{gone.Key, gone.Key, ""} {
			require.NoError(t, writer.Delete(t.Context(), key))
		}
		w, err := get(gone, nil)
		assert.Equal(t, "media_not_found", fault.Code(err))
		assert.Empty(t, w.Header())
		_, err = get(twin, nil)
		assert.NoError(t, err)
	})
	t.Run("files that arrive together stay apart", func(t *testing.T) {
		var all sync.WaitGroup
		for i := range 16 {
			all.Go(func() {
				sound := WAV(1000 + i)
				item, err := writer.Accept(t.Context(), media.Upload{Kind: media.Audio, Content: sound})
				assert.NoError(t, err)
				w, err := get(item, nil)
				assert.NoError(t, err)
				assert.True(t, bytes.Equal(sound, w.Body.Bytes()))
			})
		}
		all.Wait()
	})
}
