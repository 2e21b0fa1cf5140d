// Package testport gives a test an address that stays its own while nothing listens there: before its server starts,
// and after that has stopped. Packages are tested side by side, and would otherwise take each other's ports.
package testport

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/port"
)

// Address reserves a loopback address until the test ends.
func Address(tb testing.TB) string {
	tb.Helper()
	reserved, err := port.Reserve()
	require.NoError(tb, err)
	tb.Cleanup(reserved.Release)
	return reserved.Address().String()
}

// Server is [httptest.NewServer] for a server that the test will close, and then call.
func Server(tb testing.TB, handler http.Handler) *httptest.Server {
	tb.Helper()
	listener, err := net.Listen("tcp", Address(tb))
	require.NoError(tb, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	server.Start()
	return server
}
