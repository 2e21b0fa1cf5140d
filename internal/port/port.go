// Package port reserves a loopback port for a server that will listen on it later, or again.
package port

import (
	"errors"
	"net"
	"syscall"
)

// A Reservation keeps the system from giving its port to anyone who asks for just any port. A server that names
// the port can still listen on it, if it sets SO_REUSEADDR, as Go and PostgreSQL do. Until then, calls are refused.
type Reservation struct {
	// The port is the calling end of an idle connection. A listener, closed again, would not do: a process that is
	// being started at that moment keeps it open for a while.
	caller, called net.Conn
}

// Reserve takes a free port on 127.0.0.1.
func Reserve() (*Reservation, error) {
	anyPort := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}
	other, err := net.ListenTCP("tcp", anyPort)
	if err != nil {
		return nil, err
	}
	defer other.Close()
	dialer := net.Dialer{LocalAddr: anyPort, Control: share}
	caller, err := dialer.Dial("tcp", other.Addr().String())
	if err != nil {
		return nil, err
	}
	called, err := other.Accept()
	if err != nil {
		return nil, errors.Join(err, caller.Close())
	}
	return &Reservation{caller, called}, nil
}

func share(_, _ string, socket syscall.RawConn) error {
	var refused error
	err := socket.Control(func(fd uintptr) {
		refused = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
	})
	return errors.Join(err, refused)
}

// Address is the port with its host.
func (r *Reservation) Address() *net.TCPAddr { return r.caller.LocalAddr().(*net.TCPAddr) }

// Release ends the reservation. A server that listens on the port keeps it.
func (r *Reservation) Release() {
	_, _ = r.called.Close(), r.caller.Close()
}
