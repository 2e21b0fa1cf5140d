//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"errors"
	"os"
	"syscall"
	"time"
)

const watchInterval = 10 * time.Millisecond

func pythonFilter() ([]byte, error) {
	return nil, errors.New("it needs Linux on amd64 or arm64")
}

func ownExecutable() (string, error) { return os.Executable() }

// confineSelf has the JavaScript worker watch its own use, because macOS does not enforce the limits of
// setrlimit on a Go program. The interpreter has no I/O, so nothing else needs taking away.
func confineSelf(cpuSeconds, memoryBytes int) error {
	go func() {
		for range time.Tick(watchInterval) {
			var usage syscall.Rusage
			err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
			used := time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
			if err != nil || used > time.Duration(cpuSeconds)*time.Second || overMemory(memoryBytes) {
				os.Exit(1)
			}
		}
	}()
	return nil
}
