package postgres

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	stopTimeout  = time.Minute
	logTailBytes = 2048
)

// tether runs "$@" beside a watcher that reads a pipe from this process. A line
// dismisses the watcher. End of file means that this process has died, and the
// watcher interrupts its own process group, whose id cannot have been reused.
// It does so twice, in case the program had not yet begun to heed the signal.
const tether = `(exec 4<&- 5<&- 6<&-; read -r _ <&3 || { kill -INT 0; sleep 1; kill -INT 0; }) &
exec "$@" 3<&-`

// clusterByHandle reaches the cluster through an inherited descriptor. So when
// root has given it to another account, the folders above it can stay private.
const clusterByHandle = "/proc/self/fd/4"

// A runner starts PostgreSQL's programs.
type runner struct {
	bin       string
	user      account
	log       string
	inherited []*os.File // at most two, for the tether to close
}

// A process is a running program that ends when this process does.
type process struct {
	cmd  *exec.Cmd
	done chan struct{}
	err  error // valid once done is closed
}

func (r runner) start(program, cluster string, stdin io.Reader, args []string) (*process, error) {
	path, err := filepath.Abs(cluster)
	if err != nil {
		return nil, err
	}
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if err := r.user.own(dir); err != nil {
		return nil, err
	}
	var remedy string
	switch {
	case r.user.other == nil:
	case runtime.GOOS == "linux":
		path = clusterByHandle
	default:
		remedy = "\nAs root, the folder must be one that every user can reach; or run as an ordinary user."
	}

	log, err := os.OpenFile(r.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	logStart, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()

	cmd := exec.Command("/bin/sh", slices.Concat([]string{"-c", tether, "sh", filepath.Join(r.bin, program), "-D", path}, args)...)
	r.user.apply(cmd)
	cmd.Env = environment()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, log, log
	cmd.ExtraFiles = append([]*os.File{watched, dir}, r.inherited...)
	if err := cmd.Start(); err != nil {
		_ = lifeline.Close()
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	p := &process{cmd: cmd, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		if err := cmd.Wait(); err != nil {
			p.err = fmt.Errorf("%s: %w; %s ends:\n%s%s", program, err, r.log, tail(r.log, logStart), remedy)
		}
		_, _ = lifeline.WriteString("\n")
		_ = lifeline.Close()
	}()
	return p, nil
}

// stop asks for a fast shutdown, and kills a program that overstays.
func (p *process) stop() error {
	timeout := time.After(stopTimeout)
	for {
		_ = p.cmd.Process.Signal(syscall.SIGINT)
		select {
		case <-p.done:
			return p.err
		case <-timeout:
			_ = p.cmd.Process.Kill()
		case <-time.After(time.Second):
		}
	}
}

// environment drops the variables meant for the user's other servers, and keeps
// messages in English.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PG") })
	return append(env, "LC_ALL=C")
}

// tail returns the end of what a file has gained since it was from bytes long.
func tail(path string, from int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	text, _ := io.ReadAll(io.NewSectionReader(file, max(from, size-logTailBytes), logTailBytes))
	return bytes.TrimSpace(text)
}
