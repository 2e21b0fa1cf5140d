package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strconv"
	"time"
)

// A conn is one keep-alive connection. It costs a fraction of what net/http's client does, which matters because
// the load shares its cores with what it measures.
type conn struct {
	t   *trial
	tcp net.Conn
	in  *bufio.Reader
	// status and body are those of the last answer.
	status int
	body   []byte
}

func (t *trial) dial(address string) *conn {
	tcp, err := net.Dial("tcp", address)
	t.check(err)
	t.check(tcp.SetDeadline(time.Now().Add(5 * time.Minute)))
	hangUp := func() { _ = tcp.Close() }
	context.AfterFunc(t.ctx, hangUp)
	t.Cleanup(hangUp)
	return &conn{t: t, tcp: tcp, in: bufio.NewReader(tcp)}
}

func (t *trial) dialMany(address string, n int) []*conn {
	conns := make([]*conn, n)
	for i := range conns {
		conns[i] = t.dial(address)
	}
	return conns
}

// request writes out a GET, or a POST if there is a body. Headers are whole lines.
func request(path, body string, headers ...string) []byte {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
		headers = append(slices.Clip(headers), "Content-Type: application/json", "Content-Length: "+strconv.Itoa(len(body)))
	}
	out := fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: localhost\r\n", method, path)
	for _, header := range headers {
		out = append(append(out, header...), "\r\n"...)
	}
	return append(append(out, "\r\n"...), body...)
}

func bearer(token string) string { return "Authorization: Bearer " + token }

// do sends a request, and requires one of the statuses, or 200 if none is given. The body is good until the next call.
func (c *conn) do(request []byte, statuses ...int) []byte {
	c.send(request)
	c.receive()
	if !slices.Contains(statuses, c.status) && (len(statuses) > 0 || c.status != http.StatusOK) {
		c.t.Fatalf("%.40q was answered with %d: %.400s", request, c.status, c.body)
	}
	return c.body
}

func (c *conn) send(request []byte) {
	_, err := c.tcp.Write(request)
	c.t.check(err)
}

func (c *conn) receive() {
	length := c.head()
	var err error
	if length >= 0 {
		c.body = slices.Grow(c.body[:0], length)[:length]
		_, err = io.ReadFull(c.in, c.body)
	} else {
		body := bytes.NewBuffer(c.body[:0])
		_, err = body.ReadFrom(httputil.NewChunkedReader(c.in))
		c.body = body.Bytes()
		c.line() // ends the trailer
	}
	c.t.check(err)
}

// head reads the status and the headers, and returns the body's length, or -1 if it is chunked.
func (c *conn) head() (length int) {
	c.status, length = leadingNumber(c.line()[len("HTTP/1.1 "):]), -1
	for line := c.line(); len(line) > len("\r\n"); line = c.line() {
		if value, ok := bytes.CutPrefix(line, []byte("Content-Length: ")); ok {
			length = leadingNumber(value)
		}
	}
	return length
}

// line returns the next line, or as much of it as the buffer holds.
func (c *conn) line() []byte {
	line, err := c.in.ReadSlice('\n')
	if len(line) < c.in.Size() {
		c.t.check(err)
	}
	return line
}

func (c *conn) has(text string) bool { return bytes.Contains(c.body, []byte(text)) }

// after returns what follows some text in the last body.
func (c *conn) after(text string) []byte {
	_, rest, found := bytes.Cut(c.body, []byte(text))
	if !found {
		c.t.Fatalf("there is no %s in %.400s", text, c.body)
	}
	return rest
}

func leadingNumber(text []byte) (n int) {
	for i := 0; i < len(text) && text[i] >= '0' && text[i] <= '9'; i++ {
		n = 10*n + int(text[i]-'0')
	}
	return n
}
