package media

import (
	"bytes"
	"hash/crc32"
	"image"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	place = "+48.8584+002.2945/"
	// cameraEXIF, little-endian, has a description that is the place, and is turned a quarter to the right.
	cameraEXIF = "II*\x00\x08\x00\x00\x00\x02\x00" + "\x0e\x01\x02\x00\x12\x00\x00\x00\x26\x00\x00\x00" +
		"\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00" + "\x00\x00\x00\x00" + place
	turnedEXIF = "MM\x00*\x00\x00\x00\x08\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00"
)

// A sample is a file as it is sent, and as it must be kept.
type sample struct {
	kind       Kind
	sent, kept string
}

func samples(t *testing.T) map[string]sample {
	noise := image.NewPaletted(image.Rect(0, 0, 48, 32), palette.Plan9)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var photo, drawing, animation bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, noise, nil))
	require.NoError(t, png.Encode(&drawing, noise))
	require.NoError(t, gif.EncodeAll(&animation, &gif.GIF{Image: []*image.Paletted{noise, noise}, Delay: []int{5, 9}}))
	insert := func(file bytes.Buffer, at int, parts string) string {
		return file.String()[:at] + parts + file.String()[at:]
	}

	segment := func(marker byte, body string) string {
		return string(big.AppendUint16([]byte{0xff, marker}, uint16(2+len(body)))) + body
	}
	chunk := func(name, body string) string {
		return string(big.AppendUint32(append(big.AppendUint32(nil, uint32(len(body))), name+body...), crc32.ChecksumIEEE([]byte(name+body))))
	}
	riff := func(name, body string) string {
		return string(little.AppendUint32([]byte(name), uint32(len(body)))) + body + "\x00"[:len(body)%2]
	}
	webp := func(flags, more string) string {
		return riff("RIFF", "WEBP"+riff("VP8X", flags+string(make([]byte, 9)))+riff("VP8L", "\x2f\x00\x00\x00\x00")+more)
	}
	box := func(name, body string) string {
		return string(big.AppendUint32(nil, uint32(8+len(body)))) + name + body
	}
	m4a := func(udta, meta, text string) string {
		return box("ftyp", "M4A \x00\x00\x00\x00") + box("mdat", "udta sound") + box("moov", box("trak", box(udta, text))+box(meta, text))
	}
	profile := segment(0xe2, "ICC_PROFILE\x00colours")
	return map[string]sample{
		"JPEG": {
			Image, insert(photo, 2, segment(0xe1, exifPrefix+cameraEXIF)+segment(0xe1, "http://ns.adobe.com/xap/1.0/\x00"+place)+profile+
				segment(0xed, place)+"\xff"+segment(0xfe, place)) + insert(photo, 2, segment(0xfe, place)),
			insert(photo, 2, segment(0xe1, exifPrefix+turnedEXIF)+profile),
		},
		"JPEG with nothing to hide": {Image, photo.String(), photo.String()},
		"PNG": {
			Image, insert(drawing, 33, chunk("eXIf", cameraEXIF)+chunk("iTXt", place)+chunk("sRGB", "\x00")) + chunk("IDAT", place),
			insert(drawing, 33, chunk("eXIf", turnedEXIF)+chunk("sRGB", "\x00")),
		},
		"WebP":          {Image, webp("\x0c", riff("EXIF", cameraEXIF)+riff("XMP ", place+"!")) + place, webp("\x08", riff("EXIF", turnedEXIF))},
		"WebP, upright": {Image, webp("\x18", riff("EXIF", place)), webp("\x10", "")},
		"GIF": {
			Image, insert(animation, animation.Len()-1, "\x21\xfe\x12"+place+"\x00\x21\xff\x0bXMP DataXMP\x12"+place+"\x00") + place, animation.String(),
		},
		"M4A": {Audio, m4a("udta", "meta", place), m4a("free", "free", string(make([]byte, len(place))))},
	}
}

func TestAFileDoesNotTellWhereItWasMade(t *testing.T) {
	t.Parallel()
	library := &Library{store: folder(t.TempDir())}
	for name, s := range samples(t) {
		item, err := library.Accept(t.Context(), Upload{Kind: s.kind, Content: []byte(s.sent)})
		require.NoError(t, err, name)
		kept, err := library.Head(t.Context(), item.Key, MaxImage)
		require.NoError(t, err)
		assert.Equal(t, []byte(s.kept), kept, name)
		assert.EqualValues(t, len(kept), item.Size, name)
	}
}

// Only its beginning is checked, so the rest of a file may be anything.
func TestDamagedFilesLoseTheirMetadataToo(t *testing.T) {
	t.Parallel()
	for name, s := range samples(t) {
		check, rng, passed := map[Kind]func([]byte) (string, error){Image: checkImage, Audio: checkAudio}[s.kind], rand.New(rand.NewPCG(1, 2)), 0
		for range 2000 {
			damaged := []byte(s.sent)[:1+rng.IntN(len(s.sent))]
			cutOnly := rng.IntN(2) == 0
			for i := 0; i < 3 && !cutOnly; i++ {
				damaged[rng.IntN(min(len(damaged), 200))] = []byte{0, 1, 0xff, byte(rng.Uint32())}[rng.IntN(4)]
			}
			if mediaType, err := check(damaged); err == nil {
				passed++
				kept := withoutMetadata[mediaType](slices.Clip(damaged))
				require.LessOrEqual(t, len(kept), len(damaged)+len(turnedEXIF), name)
				require.False(t, cutOnly && bytes.Contains(kept, []byte(place)), name)
			}
		}
		assert.Greater(t, passed, 100, name)
	}
}
