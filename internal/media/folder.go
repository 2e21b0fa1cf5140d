package media

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A folder keeps each file under its key. A key is known to nobody until its file is whole, so files are written
// in place.
type folder string

func openFolder(dir string) (store, error) { return folder(dir), os.MkdirAll(dir, 0o700) }

func (f folder) put(_ context.Context, key string, content []byte) error {
	path := filepath.Join(string(f), key)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close(), f.sync()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// sync makes new names durable, so that no committed submission lacks its file after a power cut.
func (f folder) sync() error {
	dir, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func (f folder) open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	return os.OpenInRoot(string(f), key)
}

func (f folder) remove(_ context.Context, key string) error {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.Remove(key); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
