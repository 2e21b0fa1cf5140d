package media

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// A camera or a phone writes where and when it was, and its own serial number, into what it makes, and a submission
// is shown to everyone. These keep only the parts of a file that decide how it looks or sounds. They decode nothing,
// so no quality is lost. Each is given a file that begins as its type does, and keeps a last part that is cut short.
var withoutMetadata = map[string]func([]byte) []byte{
	"image/jpeg": bareJPEG, "image/png": barePNG, "image/webp": bareWebP, "image/gif": bareGIF, "audio/mp4": bareMP4,
}

var big, little = binary.BigEndian, binary.LittleEndian

// take splits off n bytes, or all that there are.
func take[N int | uint64](data []byte, n N) (part, rest []byte) {
	n = min(n, N(len(data)))
	return data[:n], data[n:]
}

const exifPrefix = "Exif\x00\x00"

// onlyOrientation returns EXIF that says no more than which way is up, or nil if the given one does not say.
func onlyOrientation(exif []byte) []byte {
	const orientationTag, entrySize = 0x0112, 12
	tiff := bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(tiff) < 8 {
		return nil
	}
	var order binary.ByteOrder = big
	if tiff[0] == 'I' {
		order = little
	}
	_, directory := take(tiff, uint64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return nil
	}
	entries, _ := take(directory[2:], entrySize*int(order.Uint16(directory)))
	for entry := range slices.Chunk(entries, entrySize) {
		if len(entry) == entrySize && order.Uint16(entry) == orientationTag {
			// A header, a directory of one entry that is one short, and no further directory.
			return []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, byte(order.Uint16(entry[8:])), 0, 0, 0, 0, 0, 0}
		}
	}
	return nil
}

// bareJPEG stops at the end of the first picture. Phones put further pictures, and whole videos, after it.
func bareJPEG(data []byte) []byte {
	const scan, end, jfif, exif, profile, adobe = 0xda, 0xd9, 0xe0, 0xe1, 0xe2, 0xee
	out := slices.Clone(data[:2])
	for _, data = untilMarker(data[2:]); len(data) >= 4 && data[1] != end; {
		var segment, coded []byte
		segment, data = take(data, 2+max(2, int(big.Uint16(data[2:]))))
		coded, data = untilMarker(data)
		is := func(name string) bool { return bytes.HasPrefix(segment[4:], []byte(name)) }
		switch marker := segment[1]; {
		case marker == scan:
			out = append(append(out, segment...), coded...)
		case marker == exif && is(exifPrefix):
			if up := onlyOrientation(segment[4:]); up != nil {
				out = append(append(append(out, 0xff, exif, 0, byte(2+len(exifPrefix)+len(up))), exifPrefix...), up...)
			}
		case marker < jfif, marker == jfif && is("JFIF"), marker == profile && is("ICC_PROFILE"), marker == adobe:
			out = append(out, segment...)
		}
	}
	return append(out, 0xff, end)
}

// untilMarker splits JPEG data before the next segment. Stuffing, restarts and fill bytes begin none.
func untilMarker(data []byte) (before, rest []byte) {
	for i := 1; i < len(data); i++ {
		if next := data[i]; data[i-1] == 0xff && next != 0 && next != 0xff && (next < 0xd0 || next > 0xd7) {
			return take(data, i-1)
		}
	}
	return data, nil
}

// pngChunks are those of pixels, colour and animation.
var pngChunks = []string{
	"IHDR", "PLTE", "IDAT", "IEND", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "mDCV", "cLLI", "sBIT", "bKGD", "pHYs", "acTL", "fcTL", "fdAT",
}

func barePNG(data []byte) []byte {
	out := slices.Clone(data[:8])
	for data, name := data[8:], ""; len(data) >= 12 && name != "IEND"; {
		var chunk []byte
		chunk, data = take(data, 12+uint64(big.Uint32(data)))
		if name = string(chunk[4:8]); slices.Contains(pngChunks, name) {
			out = append(out, chunk...)
		} else if up := onlyOrientation(chunk[8:]); name == "eXIf" && up != nil {
			body := append([]byte(name), up...)
			out = big.AppendUint32(append(big.AppendUint32(out, uint32(len(up))), body...), crc32.ChecksumIEEE(body))
		}
	}
	return out
}

var webpChunks = []string{"VP8X", "VP8 ", "VP8L", "ALPH", "ICCP", "ANIM", "ANMF"}

func bareWebP(data []byte) []byte {
	const flagsAt, hasEXIF, hasXMP = 20, 0x08, 0x04
	out, gone := slices.Clone(data[:12]), byte(hasEXIF|hasXMP)
	for data, _ = take(data[12:], uint64(little.Uint32(data[4:]))-4); len(data) >= 8; {
		var chunk []byte
		size := uint64(little.Uint32(data[4:]))
		chunk, data = take(data, 8+size+size%2)
		if name := string(chunk[:4]); slices.Contains(webpChunks, name) {
			out = append(out, chunk...)
		} else if up := onlyOrientation(chunk[8:]); name == "EXIF" && up != nil {
			out, gone = append(little.AppendUint32(append(out, name...), uint32(len(up))), up...), hasXMP
		}
	}
	if len(out) > flagsAt && string(out[12:16]) == "VP8X" {
		out[flagsAt] &^= gone
	}
	little.PutUint32(out[4:], uint32(len(out)-8))
	return out
}

func bareGIF(data []byte) []byte {
	const picture, extension, end = 0x2c, 0x21, 0x3b
	const timing, looping, profile = "\x21\xf9", "\x21\xff\x0bNETSCAPE2.0", "\x21\xff\x0bICCRGBG1012"
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	header, data := take(data, 13+palette(data[10]))
	out := slices.Clone(header)
	for len(data) >= 10 && data[0] == picture || len(data) >= 2 && data[0] == extension {
		n := 2
		if data[0] == picture {
			n = 11 + palette(data[9])
		}
		for n < len(data) && data[n] > 0 {
			n += 1 + int(data[n])
		}
		var block []byte
		block, data = take(data, n+1)
		is := func(start string) bool { return bytes.HasPrefix(block, []byte(start)) }
		if block[0] == picture || is(timing) || is(looping) || is(profile) {
			out = append(out, block...)
		}
	}
	return append(out, end)
}

// bareMP4 empties boxes where they lie, since the index of the sound holds offsets into the file.
func bareMP4(data []byte) []byte {
	out := slices.Clone(data)
	emptyBoxes(out, "moov", "trak")
	return out
}

// emptyBoxes goes on inside the boxes that are named, each within the one before.
func emptyBoxes(data []byte, inside ...string) {
	for len(data) >= 8 {
		size, header := uint64(big.Uint32(data)), uint64(8)
		if size == 1 && len(data) >= 16 {
			size, header = big.Uint64(data[8:]), 16
		}
		if size < header { // 0 says that it runs to the end
			size = uint64(len(data))
		}
		var box []byte
		box, data = take(data, size)
		switch name := string(box[4:8]); {
		case name == "udta", name == "meta", name == "uuid":
			copy(box[4:], "free")
			clear(box[header:])
		case len(inside) > 0 && name == inside[0]:
			emptyBoxes(box[header:], inside[1:]...)
		}
	}
}
