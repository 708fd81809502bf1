package main

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	bare     = "bare"
	kueue    = "kueue"
	kueueTAS = "kueue-tas"
	volcano  = "volcano"
	kai      = "kai"
	released = "last-release"
	ours     = "batch-lifecycle"

	queue = "bench"
)

// system is one way to run Jobs.
type system struct {
	name string
	// start sets up one queue for all of a course's GPUs, and returns the processes that admit and place its jobs.
	start func(ctx context.Context, box *sandbox.Sandbox, c course) ([]*sandbox.Process, error)
	// enqueue does to a Job what its users do. It returns the PodGroup that they create with it, if any.
	enqueue func(*batchv1.Job) *unstructured.Unstructured
}

var systems = []system{
	{bare, startBare, func(*batchv1.Job) *unstructured.Unstructured { return nil }},
	{kueue, startKueue(false), labelWith("kueue.x-k8s.io/queue-name")},
	{kueueTAS, startKueue(true), labelWith("kueue.x-k8s.io/queue-name")},
	{volcano, startVolcano, groupFor("volcano", "scheduling.volcano.sh/v1beta1", "scheduling.k8s.io/group-name")},
	{kai, startKAI, groupFor("kai-scheduler", "scheduling.run.ai/v2alpha2", "pod-group-name")},
	{released, startOurs, labelWith(v1.QueueLabel)},
	{ours, startOurs, labelWith(v1.QueueLabel)},
}

func (s system) sandboxOptions() sandbox.Options {
	return sandbox.Options{Measured: true, Stock: s.name != ours && s.name != released, Released: s.name == released}
}

func labelWith(key string) func(*batchv1.Job) *unstructured.Unstructured {
	return func(job *batchv1.Job) *unstructured.Unstructured {
		job.Labels = map[string]string{key: queue}
		return nil
	}
}

func startBare(_ context.Context, box *sandbox.Sandbox, _ course) ([]*sandbox.Process, error) {
	return []*sandbox.Process{box.Scheduler}, nil
}

func startOurs(ctx context.Context, box *sandbox.Sandbox, c course) ([]*sandbox.Process, error) {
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
`, c.gpus()))
}

// apply tries for a while, since the API server takes a moment to trust a new webhook.
func apply(ctx context.Context, box *sandbox.Sandbox, manifests string) error {
	return retry.OnError(wait.Backoff{Duration: 500 * time.Millisecond, Steps: 20}, func(error) bool { return ctx.Err() == nil }, func() error {
		_, err := box.Kubectl(ctx, manifests, "apply", "--server-side", "--filename=-")
		return err
	})
}
