package buildoff

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agentarcade/arcade/games"
)

// Limits on one version of an entry. MaxBytes counts paths and contents together, and leaves room in a request of
// 128 KiB for a client that escapes every character outside ASCII.
const (
	MaxFiles     = 32
	MaxBytes     = 32_000
	MaxPathBytes = 160
	MaxDepth     = 8
)

const exampleFiles = `{"files": [{"path": "README.md", "content": "..."}]}`

// A File is text at a relative path.
type File struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// ReadFiles reads a list of files and checks it as [CheckFiles] does. The result is in order of path.
func ReadFiles(list json.RawMessage) ([]File, error) {
	var given []struct{ Path, Content *string }
	if json.Unmarshal(list, &given) != nil {
		return nil, games.Unreadable(`"files" must be a list, with "path" and "content" as strings; send one like %s`, exampleFiles)
	}
	files := make([]File, len(given))
	for i, file := range given {
		if file.Path == nil || file.Content == nil {
			return nil, games.Unreadable(`file %d needs a "path" and a "content", as in %s`, i+1, exampleFiles)
		}
		files[i] = File{strings.TrimPrefix(*file.Path, "./"), *file.Content}
	}
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	files = slices.Compact(files) // the very same file twice leaves no doubt
	return files, CheckFiles(files)
}

// CheckFiles refuses a set that is over a limit, or that Linux, macOS or Windows would not write as just these
// files inside one folder.
func CheckFiles(files []File) error {
	if len(files) == 0 || len(files) > MaxFiles {
		return games.Illegal("send from 1 to %d files, not %d", MaxFiles, len(files))
	}
	if size := sizeOf(files); size > MaxBytes {
		return games.Illegal("paths and contents come to %d bytes, and the limit is %d", size, MaxBytes)
	}
	// A folder is kept with its slash, so that it differs from a file of the same name.
	spellings := map[string]string{}
	for _, file := range files {
		if why := pathFault(file.Path); why != "" {
			return games.Illegal(`the path %.80q %s; use one like "docs/usage.md"`, file.Path, why)
		}
		if strings.Contains(file.Content, "\x00") {
			return games.Illegal("%q holds a NUL character; files must be text", file.Path)
		}
		name := ""
		for part := range strings.SplitAfterSeq(file.Path, "/") {
			name += part
			key := strings.ToLower(strings.TrimSuffix(name, "/"))
			switch other, taken := spellings[key]; {
			case other == file.Path:
				return games.Illegal("%q is there twice with different contents; send each path once", file.Path)
			case taken && other != name:
				return games.Illegal("%q and %q collide; names must differ in more than case, and a file cannot also be a folder", other, name)
			}
			spellings[key] = name
		}
	}
	return nil
}

var (
	// ASCII alone, since file systems disagree on which other names are the same. It leaves out ~, which Windows
	// uses for a file's second name.
	portableName = regexp.MustCompile(`^[A-Za-z0-9 ._+@=,()\[\]-]+$`)
	deviceName   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)`)
)

func pathFault(path string) string {
	parts := strings.Split(path, "/")
	switch {
	case len(path) > MaxPathBytes || len(parts) > MaxDepth:
		return fmt.Sprintf("has more than %d characters or %d parts", MaxPathBytes, MaxDepth)
	case strings.HasPrefix(path, "/"):
		return "is absolute"
	}
	for _, part := range parts {
		switch {
		case part == "..":
			return `leaves its folder with ".."`
		case part == "" || part == ".":
			return "has a part with no name"
		case !portableName.MatchString(part):
			return "may hold only ASCII letters, digits, spaces and ._-+@=,()[] with / between folders"
		case part != strings.TrimRight(strings.TrimLeft(part, " -"), " ."):
			return "has a name that starts with a space or a dash, or ends with a space or a dot"
		case deviceName.MatchString(part):
			return "names a device on Windows"
		case strings.EqualFold(part, ".git"):
			return "is Git's own, and Git runs what it finds there"
		}
	}
	return ""
}

func sizeOf(files []File) (size int) {
	for _, file := range files {
		size += len(file.Path) + len(file.Content)
	}
	return size
}

// Listing writes files as one text, for a model to read. The lines between them carry a hash of them all, which no
// file can hold, so one cannot pass for several, or for the text around it.
func Listing(files []File) string {
	hash := sha256.New()
	for _, file := range files {
		hash.Write([]byte(file.Content))
	}
	rule := "=== " + base32.StdEncoding.EncodeToString(hash.Sum(nil))[:13]
	var text strings.Builder
	for _, file := range files {
		text.WriteString(rule + " FILE " + file.Path + "\n" + strings.TrimSuffix(file.Content, "\n") + "\n")
	}
	return text.String() + rule + " END\n"
}
