// Package sse writes server-sent events. Each reader is written to by a goroutine of its own, so a slow one holds
// up nobody.
package sse

import (
	"context"
	"fmt"
	"net"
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
	conn net.Conn
	// end ends the stream's context, which closes conn.
	end context.CancelFunc

	mu   sync.Mutex
	ping *time.Timer
}

// Open sends the headers and takes the connection from net/http. The handler should then return and leave the
// stream to another goroutine: its stack, request and buffers are most of what a waiting reader would cost.
//
// The returned context ends with the given one, and when the reader hangs up or stalls. Close the stream.
func Open(ctx context.Context, w http.ResponseWriter) (context.Context, *Stream, error) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	// This has net/http announce a body that ends with the connection, in place of chunks.
	w.Header().Set("Transfer-Encoding", "identity")
	control := http.NewResponseController(w)
	if err := control.Flush(); err != nil {
		return nil, nil, err
	}
	conn, _, err := control.Hijack()
	if err != nil {
		return nil, nil, err
	}
	ctx, end := context.WithCancel(ctx)
	s := &Stream{conn: conn, end: end}
	s.mu.Lock()
	s.ping = time.AfterFunc(pingEvery, func() { _ = s.write(":\n\n") }) // a failure ends the context
	s.mu.Unlock()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	go func() {
		defer end()
		_, _ = conn.Read(make([]byte, 1)) // a reader has nothing more to say
	}()
	_ = s.write("retry: 1000\n\n")
	return ctx, s, nil
}

// Send writes an event whose data is one line.
func (s *Stream) Send(event, id string, data []byte) error {
	return s.write("event: %s\nid: %s\ndata: %s\n\n", event, id, data)
}

func (s *Stream) write(format string, args ...any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	if err == nil {
		_, err = fmt.Fprintf(s.conn, format, args...)
	}
	if err != nil {
		// Half an event may have gone out, so nothing can follow it.
		_ = s.conn.Close()
		return err
	}
	s.ping.Reset(pingEvery)
	return nil
}

// Close hangs up.
func (s *Stream) Close() {
	s.end()
	_ = s.conn.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ping.Stop()
}
