//go:build !linux

package sandbox

import "syscall"

// processAttributes leaves programs in our process group, so that Ctrl-C ends them even if Stop never runs.
func processAttributes() *syscall.SysProcAttr { return nil }
