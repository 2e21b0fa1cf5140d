package sandbox

import (
	"context"
	"debug/elf"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	//go:embed harness.py
	harnessSource string
	//go:embed probe.py
	probeSource string
)

// Where Python lies inside the sandbox, whatever its place on the host.
const (
	pythonHome      = "/python"
	pythonProgram   = pythonHome + "/bin/python3"
	pythonLibraries = pythonHome + "/shared"
)

const probeTimeout = 20 * time.Second

// An interpreter is the host's Python, as the arguments that give it, and nothing else, to bubblewrap.
type interpreter struct {
	bwrap  string
	mounts []string
	filter []byte
}

// An installation is what probe.py reports.
type installation struct {
	Executable string   `json:"executable"`
	Stdlib     string   `json:"stdlib"`
	Mapped     []string `json:"mapped"`
}

// findPython asks python3 where it really is, since the one on PATH may be a shim or a virtual environment.
func findPython(ctx context.Context) (*interpreter, error) {
	filter, err := pythonFilter()
	if err != nil {
		return nil, err
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fmt.Errorf("install bubblewrap: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	probe := exec.CommandContext(ctx, "python3", "-I", "-S", "-c", probeSource)
	probe.WaitDelay = time.Second
	out, err := probe.Output()
	if err != nil {
		return nil, fmt.Errorf("run python3: %w", err)
	}
	var found installation
	if err := json.Unmarshal(out, &found); err != nil {
		return nil, fmt.Errorf("read python3's paths: %w", err)
	}
	mounts, err := found.mounts()
	if err != nil {
		return nil, fmt.Errorf("list python3's files: %w", err)
	}
	return &interpreter{bwrap: bwrap, mounts: mounts, filter: filter}, nil
}

// mounts binds the standard library and single files. It binds no general folder such as /usr or /lib,
// because the gateway's keys may be in any of them.
func (in installation) mounts() ([]string, error) {
	// Python finds its library at lib/python3.N, or lib64/python3.N, under its home.
	stdlib := filepath.Join(pythonHome, filepath.Base(filepath.Dir(in.Stdlib)), filepath.Base(in.Stdlib))
	mounts := []string{"--ro-bind", in.Executable, pythonProgram, "--ro-bind", in.Stdlib, stdlib}
	for _, name := range []string{"site-packages", "dist-packages"} {
		if info, err := os.Lstat(filepath.Join(in.Stdlib, name)); err == nil && info.IsDir() {
			hidden := filepath.Join(stdlib, name)
			mounts = append(mounts, "--tmpfs", hidden, "--remount-ro", hidden)
		}
	}
	loader, err := loaderOf(in.Executable)
	if err != nil {
		return nil, err
	}
	if loader != "" {
		mounts = append(mounts, "--ro-bind", loader, loader)
	}
	for _, path := range in.Mapped {
		if name := libraryName(path); name != "" && !strings.HasPrefix(path, in.Stdlib+"/") {
			mounts = append(mounts, "--ro-bind", path, filepath.Join(pythonLibraries, name))
		}
	}
	return mounts, nil
}

// loaderOf returns the dynamic loader that a program names, or "" for a static program.
func loaderOf(program string) (string, error) {
	file, err := elf.Open(program)
	if err != nil {
		return "", err
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			path, err := io.ReadAll(segment.Open())
			return strings.TrimRight(string(path), "\x00"), err
		}
	}
	return "", nil
}

// libraryName returns the name that the loader knows a shared library by, or "" for any other file.
func libraryName(path string) string {
	file, err := elf.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	names, _ := file.DynString(elf.DT_SONAME)
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

func (in *interpreter) command(limits Limits) command {
	isolation := []string{
		"--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--cap-drop", "ALL",
		"--hostname", "sandbox", "--die-with-parent", "--seccomp", strconv.Itoa(answersFD + 1),
		// With no process between them, bubblewrap's exit reports the time that Python used.
		"--as-pid-1",
		"--setenv", "PYTHONHOME", pythonHome, "--setenv", "LD_LIBRARY_PATH", pythonLibraries,
		// The order of a set is then the same each time that a solution is judged.
		"--setenv", "PYTHONHASHSEED", "0",
	}
	program := []string{
		"--remount-ro", "/", "--chdir", "/", pythonProgram, "-S", "-s", "-B", "-X", "utf8", "-c", harnessSource,
		strconv.Itoa(limits.CPUSeconds), strconv.Itoa(limits.MemoryBytes),
	}
	return command{path: in.bwrap, args: slices.Concat(isolation, in.mounts, program), env: []string{}, extra: in.filter}
}
