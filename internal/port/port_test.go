package port_test

import (
	"net"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/port"
)

func reserve(t *testing.T) string {
	reserved, err := port.Reserve()
	require.NoError(t, err)
	t.Cleanup(reserved.Release)
	return reserved.Address().String()
}

func listenAndClose(t *testing.T, address string) string {
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

// Were the ports merely free, about thirty of these listeners would get one.
func TestNobodyIsGivenAReservedPort(t *testing.T) {
	reserved := map[string]bool{}
	for i := range 100 {
		address := reserve(t)
		reserved[address] = true
		if i%2 == 0 {
			listenAndClose(t, address) // a server that has come and gone
		}
	}
	require.Len(t, reserved, 100)
	for range 2000 {
		require.False(t, reserved[listenAndClose(t, "127.0.0.1:0")])
	}
}

func TestAServerComesAndGoes(t *testing.T) {
	address := reserve(t)
	for range 2 {
		_, err := net.Dial("tcp", address)
		require.ErrorIs(t, err, syscall.ECONNREFUSED)

		listener, err := net.Listen("tcp", address)
		require.NoError(t, err)
		conn, err := net.Dial("tcp", address)
		require.NoError(t, err)
		require.NoError(t, conn.Close())
		require.NoError(t, listener.Close())
	}
}
