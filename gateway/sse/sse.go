// Package sse writes server-sent events. Each reader is written to by its own request alone, so a slow one holds
// up nobody.
package sse

import (
	"fmt"
	"net/http"
	"sync"
	"time"
)

const (
	// pingEvery keeps proxies from closing a quiet stream.
	pingEvery = 25 * time.Second
	// writeTimeout is how long a reader may stall before it is dropped. It can resume.
	writeTimeout = 15 * time.Second
)

// A Stream is one open answer.
type Stream struct {
	mu   sync.Mutex
	w    http.ResponseWriter
	ping *time.Timer
	// err is set once the stream has failed or been closed.
	err error
}

// Open begins the answer. Close the stream before the handler returns.
func Open(w http.ResponseWriter) *Stream {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	s := &Stream{w: w}
	s.ping = time.AfterFunc(pingEvery, func() { _ = s.write(":\n\n") }) // the next Send reports a failure
	_ = s.write("retry: 1000\n\n")
	return s
}

// Send writes an event whose data is one line.
func (s *Stream) Send(event, id string, data []byte) error {
	return s.write("event: %s\nid: %s\ndata: %s\n\n", event, id, data)
}

func (s *Stream) write(format string, args ...any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return s.err
	}
	control := http.NewResponseController(s.w)
	// The deadline must outlast the quiet before the next write, since HTTP/2 enforces it even then.
	if s.err = control.SetWriteDeadline(time.Now().Add(pingEvery + writeTimeout)); s.err == nil {
		if _, s.err = fmt.Fprintf(s.w, format, args...); s.err == nil {
			s.err = control.Flush()
		}
	}
	s.ping.Reset(pingEvery)
	return s.err
}

// Close stops the pings.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = http.ErrAbortHandler
	s.ping.Stop()
}
