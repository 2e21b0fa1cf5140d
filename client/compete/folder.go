package compete

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/agentarcade/arcade/games/buildoff"
)

// A Folder holds one run. Nothing is written outside it, over another file, or as executable.
type Folder struct {
	// Path is for people. Writes do not go through it.
	Path string
	root *os.Root
}

// NewFolder makes a folder in parent, named after the mission. If the name is taken it adds -2, -3 and so on.
func NewFolder(parent, mission string) (*Folder, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, err
	}
	first := filepath.Join(parent, slug(mission))
	for dir, n := first, 2; ; dir, n = fmt.Sprintf("%s-%d", first, n), n+1 {
		if err := os.Mkdir(dir, 0o777); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		root, err := os.OpenRoot(dir)
		return &Folder{dir, root}, err
	}
}

func slug(mission string) string {
	words := strings.FieldsFunc(norm.NFC.String(strings.ToLower(mission)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	name := strings.TrimRight(fmt.Sprintf("%.48s", strings.Join(words, "-")), "-")
	if !filepath.IsLocal(name) { // empty, or a device on Windows
		return "mission"
	}
	return name
}

// Close removes the folder if nothing was written to it.
func (f *Folder) Close() error {
	err := f.root.Close()
	_ = os.Remove(f.Path) // fails on a folder that holds anything
	return err
}

// writeSet writes files into a new folder. It checks them again, since a gateway may be anyone's.
func (f *Folder) writeSet(dir string, files []buildoff.File) error {
	if err := buildoff.CheckFiles(files); err != nil {
		return fmt.Errorf("%s was not written: %w", dir, err)
	}
	if err := f.root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	inside, err := f.root.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer inside.Close()
	for _, file := range files {
		if err := create(inside, file.Path, file.Content); err != nil {
			return err
		}
	}
	return nil
}

func create(root *os.Root, name, content string) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
