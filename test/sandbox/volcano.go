package sandbox

import (
	"context"
	"errors"
	"fmt"
)

// volcanoConfiguration is Volcano's default, with DRA turned on.
const volcanoConfiguration = `
actions: %s
tiers:
  - plugins:
      - name: priority
      - {name: gang, enablePreemptable: false}
      - name: conformance
  - plugins:
      - name: overcommit
      - {name: drf, enablePreemptable: false}
      - {name: predicates, arguments: {predicate.DynamicResourceAllocationEnable: true}}
      - name: proportion
      - name: nodeorder
      - name: binpack
`

// StartVolcano installs Volcano from what `make bench` puts in bin/, and runs its scheduler and its controllers.
// It leaves out the webhooks, which Volcano's tuning guide finds to be its main cost.
func (s *Sandbox) StartVolcano(ctx context.Context, actions string) ([]*Process, error) {
	if err := errors.Join(s.write("volcano.yaml", fmt.Appendf(nil, volcanoConfiguration, actions)), s.Install(ctx, "--filename=bin/peer-manifests/volcano")); err != nil {
		return nil, err
	}
	flags := func(own ...string) []string {
		return append(append(s.RateLimits(), "--kubeconfig="+s.Kubeconfig, "--leader-elect=false"), own...)
	}
	scheduler, schedulerErr := s.run("volcano-scheduler", flags("--scheduler-conf="+s.path("volcano.yaml"), "--cache-dumper=false")...)
	controllers, err := s.run("volcano-controller-manager", flags("--controllers=queue-controller,pg-controller", "--worker-threads-for-podgroup=32")...)
	return []*Process{scheduler, controllers}, errors.Join(schedulerErr, err)
}
