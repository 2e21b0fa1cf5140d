package media

import (
	"bytes"
	"image"
	_ "image/gif" // each registers its format with package image
	_ "image/jpeg"
	_ "image/png"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	_ "golang.org/x/image/webp" // likewise

	"github.com/agentarcade/arcade/internal/fault"
)

// checkImage returns an image's media type, from its bytes. Only the header is decoded, so a small file cannot
// take much memory.
func checkImage(content []byte) (string, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case format == "":
		return "", invalid("the file is %s; send a PNG, JPEG, GIF or WebP image, or SVG as the kind svg", detect(content))
	case err != nil || size.Width < 1 || size.Height < 1:
		return "", invalid("the %s image is damaged; export it again", strings.ToUpper(format))
	case int64(size.Width)*int64(size.Height) > MaxPixels:
		return "", fault.TooLarge.New("media_too_large", "the image is %d by %d pixels; scale it down to %d million in all",
			size.Width, size.Height, MaxPixels/1_000_000)
	}
	return "image/" + format, nil
}

// audioTypes maps what is detected to what it is served as. MP4 and WebM do not say in their first bytes
// whether they hold a picture too; an audio element plays only their sound.
var audioTypes = map[string]string{
	"audio/mpeg": "audio/mpeg", "audio/wav": "audio/wav", "audio/ogg": "audio/ogg", "audio/flac": "audio/flac",
	"audio/aac": "audio/aac", "audio/mp4": "audio/mp4", "audio/x-m4a": "audio/mp4", "video/mp4": "audio/mp4",
	"video/webm": "audio/webm",
}

// checkAudio returns a recording's media type, from its first bytes.
func checkAudio(content []byte) (string, error) {
	found := detect(content)
	if mediaType, ok := audioTypes[found]; ok {
		return mediaType, nil
	}
	return "", invalid("the file is %s; send MP3, WAV, Ogg, FLAC, AAC, M4A or WebM audio", found)
}

func detect(content []byte) string {
	mediaType, _, _ := strings.Cut(mimetype.Detect(content).String(), ";")
	return mediaType
}
