// Package textfile reads a file as any editor saves it: UTF-8 with or without a byte order mark, or UTF-16 with one.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns text of up to maxKiB. Bytes that are not UTF-8 are left as they are, for the caller to judge.
func Read(file io.Reader, maxKiB int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(maxKiB)<<10+1))
	switch {
	case len(text) <= maxKiB<<10:
		return text, err
	case maxKiB%1024 == 0:
		return nil, fmt.Errorf("it is larger than %d MiB", maxKiB/1024)
	}
	return nil, fmt.Errorf("it is larger than %d KiB", maxKiB)
}

// ReadFile is [Read] for a path. Its error leaves out the path, which may be a secret in the wrong place.
func ReadFile(path string, maxKiB int) (text []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		text, err = Read(file, maxKiB)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed.Err
	}
	return text, err
}
