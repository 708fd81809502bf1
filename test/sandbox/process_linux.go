package sandbox

import "syscall"

// processAttributes has the kernel end a program if the sandbox's own process
// is killed, and keeps Ctrl-C from reaching the program before Stop does.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
