package main

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	bare     = "bare"
	kueue    = "kueue"
	kueueTAS = "kueue-tas"
	ours     = "batch-lifecycle"

	queue = "bench"
)

// system is one way to run Jobs.
type system struct {
	name string
	// start sets up one queue for all of so many GPUs, and returns the processes that admit and place its jobs.
	start func(ctx context.Context, box *sandbox.Sandbox, gpus int) ([]*sandbox.Process, error)
	// enqueue does to a Job what its users do.
	enqueue func(*batchv1.Job)
}

var systems = []system{
	{bare, startBare, func(*batchv1.Job) {}},
	{kueue, startKueue(false), labelWith("kueue.x-k8s.io/queue-name")},
	{kueueTAS, startKueue(true), labelWith("kueue.x-k8s.io/queue-name")},
	{ours, startOurs, labelWith(v1.QueueLabel)},
}

func labelWith(key string) func(*batchv1.Job) {
	return func(job *batchv1.Job) { job.Labels = map[string]string{key: queue} }
}

func startBare(_ context.Context, box *sandbox.Sandbox, _ int) ([]*sandbox.Process, error) {
	return []*sandbox.Process{box.Scheduler}, nil
}

func startOurs(ctx context.Context, box *sandbox.Sandbox, gpus int) ([]*sandbox.Process, error) {
	manager, err := box.StartManager(ctx, box.RateLimits()...)
	if err != nil {
		return nil, err
	}
	// The others give a young job no protection from preemption either.
	return []*sandbox.Process{manager}, apply(ctx, box, fmt.Sprintf(`
apiVersion: batchlifecycle.dev/v1
kind: Queue
metadata: {name: bench}
spec:
  limit: {nvidia.com/gpu: %d}
  preemption: {minRuntimeSeconds: 0}
`, gpus))
}

const kueueQueues = `
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: bench}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors: [{name: bench, resources: [{name: nvidia.com/gpu, nominalQuota: %d}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: bench, namespace: default}
spec: {clusterQueue: bench}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: bench}
`

// kueueTopology completes the flavor, so that Kueue chooses each pod's node.
const kueueTopology = `
spec: {topologyName: bench, nodeLabels: {pool: bench}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: bench}
spec:
  levels: [{nodeLabel: kubernetes.io/hostname}]
`

func startKueue(topologyAware bool) func(context.Context, *sandbox.Sandbox, int) ([]*sandbox.Process, error) {
	return func(ctx context.Context, box *sandbox.Sandbox, gpus int) ([]*sandbox.Process, error) {
		manager, err := box.StartKueue(ctx)
		if err != nil {
			return nil, err
		}
		manifests := fmt.Sprintf(kueueQueues, gpus)
		if topologyAware {
			manifests += kueueTopology
		}
		return []*sandbox.Process{manager, box.Scheduler}, apply(ctx, box, manifests)
	}
}

// apply tries for a while, since the API server takes a moment to trust a new webhook.
func apply(ctx context.Context, box *sandbox.Sandbox, manifests string) error {
	return retry.OnError(wait.Backoff{Duration: 500 * time.Millisecond, Steps: 20}, func(error) bool { return ctx.Err() == nil }, func() error {
		_, err := box.Kubectl(ctx, manifests, "apply", "--server-side", "--filename=-")
		return err
	})
}
