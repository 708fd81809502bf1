package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// StartKAI installs KAI Scheduler from what `make bench` puts in bin/, and runs its scheduler and its binder on loopback.
// A job that brings its own PodGroup needs no other part of KAI.
func (s *Sandbox) StartKAI(ctx context.Context) ([]*Process, error) {
	ports, err := freePorts(2)
	// Its scheduler has no flag for a kubeconfig, and finds this one in its home directory.
	err = errors.Join(err, os.Mkdir(s.path(".kube"), 0o700), os.Link(s.Kubeconfig, s.path(".kube/config")), s.Install(ctx, "--filename=bin/peer-manifests/kai"))
	if err != nil {
		return nil, err
	}
	qps, burst := fmt.Sprint("--qps=", s.qps()), fmt.Sprint("--burst=", 2*s.qps())
	scheduler, schedulerErr := s.run("kai-scheduler", qps, burst, "--v=0", "--listen-address="+loopback+":"+ports[0], "--plugin-server-port="+ports[1])
	binder, err := s.run("kai-binder", qps, burst, "--zap-log-level=error", "--max-concurrent-reconciles=32", "--metrics-bind-address=0", "--health-probe-bind-address=0")
	return []*Process{scheduler, binder}, errors.Join(schedulerErr, err)
}
