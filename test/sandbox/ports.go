package sandbox

import (
	"errors"
	"net"
	"strconv"
)

// freePorts returns distinct loopback ports that nothing listens on.
func freePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", loopback+":0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		if err := reserve(listener); err != nil {
			return nil, err
		}
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

// reserve leaves a connection in TIME_WAIT on the listener's port. For a minute Linux then gives the port only to
// a program that names it, so another sandbox can't take it while ours is starting.
func reserve(listener net.Listener) error {
	dialed, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return err
	}
	accepted, err := listener.Accept()
	if err == nil {
		err = accepted.Close() // The side that closes first is the one that waits.
	}
	return errors.Join(err, dialed.Close())
}
