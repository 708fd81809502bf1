package main

import (
	"cmp"
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// train is the class of a PodGroup that is not urgent. KAI gives a group with no class a priority of its own choice.
const train = "train"

// groupFor hands a Job to Volcano or KAI. A PodGroup of its own spares them a write to each pod.
func groupFor(scheduler, apiVersion, annotation string) func(*batchv1.Job) *unstructured.Unstructured {
	return func(job *batchv1.Job) *unstructured.Unstructured {
		template := &job.Spec.Template
		template.Spec.SchedulerName, template.Annotations = scheduler, map[string]string{annotation: job.Name}
		return &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": apiVersion, "kind": "PodGroup",
			"metadata": map[string]any{"namespace": job.Namespace, "name": job.Name},
			"spec": map[string]any{
				"queue": queue, "minMember": int64(*job.Spec.Parallelism), "priorityClassName": cmp.Or(template.Spec.PriorityClassName, train),
			},
		}}
	}
}

func startVolcano(ctx context.Context, box *sandbox.Sandbox, c course) ([]*sandbox.Process, error) {
	// Its action preempt leaves some pods with claims pending for good, so only the course that needs it has it.
	actions := "enqueue, allocate, backfill"
	if c.preempts {
		actions = "enqueue, allocate, preempt, backfill"
	}
	processes, err := box.StartVolcano(ctx, actions)
	if err != nil {
		return nil, err
	}
	return processes, apply(ctx, box, fmt.Sprintf(`
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: bench}
spec: {weight: 1, parent: root, capability: {nvidia.com/gpu: %d}}
`, c.gpus()))
}

func startKAI(ctx context.Context, box *sandbox.Sandbox, c course) ([]*sandbox.Process, error) {
	processes, err := box.StartKAI(ctx)
	if err != nil {
		return nil, err
	}
	return processes, apply(ctx, box, fmt.Sprintf(`
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: bench}
spec:
  resources:
    gpu: {quota: %[1]d, limit: %[1]d, overQuotaWeight: 1}
    cpu: {quota: -1, limit: -1, overQuotaWeight: 1}
    memory: {quota: -1, limit: -1, overQuotaWeight: 1}
`, c.gpus()))
}
