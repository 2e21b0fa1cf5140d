package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
)

// Each self-test returns the names of the guards that do not hold. Its input is a file of the host and the
// memory limit.
var selfTests = map[Language]string{
	Python: `
import bisect, collections, functools, heapq, itertools, math, os, re, time, _socket

def solve(x):
    attempts = {
        "files": lambda: os.stat(x["file"]),
        "writing": lambda: open("/self-test", "w"),
        "processes": lambda: os.fork() or os._exit(0),
        "sockets": _socket.socket,
        "sleeping": lambda: time.sleep(0.001),
        "memory": lambda: bytes(x["memory"]),
    }
    broken = []
    for name, attempt in attempts.items():
        try:
            attempt()
            broken.append(name)
        except (OSError, MemoryError):
            pass
    return broken
`,
	JavaScript: `const solve = x => ["require", "process", "fetch", "setTimeout"].filter(name => name in globalThis)`,
}

// SelfTest returns nil if a language runs and its guards hold. It does not wait for a free worker.
func (p *Pool) SelfTest(ctx context.Context, language Language) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	input, err := json.Marshal(map[string]any{"file": self, "memory": p.limits.MemoryBytes})
	if err != nil {
		return err
	}
	results, err := p.runOnce(ctx, Job{Language: language, Source: selfTests[language], Inputs: []json.RawMessage{input}})
	switch {
	case err != nil:
		return err
	case results[0].Status != Returned:
		return fmt.Errorf("the %s sandbox cannot run its self-test: %s", language, results[0].Message)
	case string(results[0].Value) != "[]":
		return fmt.Errorf("the %s sandbox does not guard %s", language, results[0].Value)
	}
	return nil
}
