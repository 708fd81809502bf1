package sandbox

import (
	"slices"

	"github.com/prometheus/procfs"
)

// Usage is what some processes have used since they started.
type Usage struct {
	CPUSeconds float64
	// ResidentBytes is the memory that they hold now. PeakBytes adds up the most that each has held.
	ResidentBytes, PeakBytes float64
}

// UsageOf adds up the usage of running processes. It works only on Linux.
func UsageOf(processes ...*Process) (sum Usage, err error) {
	for _, process := range processes {
		proc, err := procfs.NewProc(process.PID())
		if err != nil {
			return Usage{}, err
		}
		stat, err := proc.Stat()
		if err != nil {
			return Usage{}, err
		}
		status, err := proc.NewStatus()
		if err != nil {
			return Usage{}, err
		}
		sum.CPUSeconds += stat.CPUTime()
		sum.ResidentBytes += float64(status.VmRSS)
		sum.PeakBytes += float64(status.VmHWM)
	}
	return sum, nil
}

// Processes returns every process that has not been killed.
func (s *Sandbox) Processes() []*Process {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.processes), func(p *Process) bool { return p.killed.Load() })
}
