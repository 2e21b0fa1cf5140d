package sandbox_test

import (
	"context"
	"crypto/sha256"
	"sync"
	"testing"

	"github.com/agentarcade/arcade/internal/sandbox"
)

// BenchmarkRun is the fixed cost of a job: start, confine, answer, end.
func BenchmarkRun(b *testing.B) {
	for _, language := range []sandbox.Language{py, js} {
		b.Run(string(language), func(b *testing.B) {
			run(b, language, doubling[language], 21)
			for b.Loop() {
				requireValue(b, "42", run(b, language, doubling[language], 21)[0])
			}
		})
	}
}

// BenchmarkBeside is work on every core of the gateway's process, while hostile solutions fill a default pool.
func BenchmarkBeside(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"nothing", ""},
		{"loops", "while True: pass"},
		{"prints", "while True: print('x' * 9999)"},
		{"allocations", "for _ in range(999): bytearray(256 << 20)"},
	} {
		b.Run(c.name, func(b *testing.B) {
			ctx, stop := context.WithCancel(b.Context())
			var hostile sync.WaitGroup
			full := sandbox.New(sandbox.Config{})
			for range 8 {
				hostile.Go(func() {
					for c.source != "" && ctx.Err() == nil {
						if _, err := full.Run(ctx, job(py, c.source, 1)); err != nil && ctx.Err() == nil {
							b.Error(err)
							return
						}
					}
				})
			}
			b.RunParallel(func(pb *testing.PB) {
				for block := make([]byte, 1<<16); pb.Next(); {
					sha256.Sum256(block)
				}
			})
			b.StopTimer()
			stop()
			hostile.Wait()
		})
	}
}
