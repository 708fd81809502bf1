package plan

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// queuesOf lists the Queues that take a user's jobs in a namespace, and their ancestors.
func (r *Reconciler) queuesOf(ctx context.Context, user v1.Submitter, in string) (v1.Plan, error) {
	var namespace corev1.Namespace
	if err := r.Client.Get(ctx, types.NamespacedName{Name: in}, &namespace); err != nil {
		return v1.Plan{}, err
	}
	tree, err := queuecontroller.ReadTree(ctx, r.Client)
	read, shown := queuecontroller.Reader(ctx, r.Client), map[string]v1.QueueSummary{}
	for name, policy := range tree {
		lineage, fault := quota.Lineage(name, read)
		if fault != nil || policy.Fault != nil || !policy.Namespaces.Matches(labels.Set(namespace.Labels)) || !policy.AcceptsJobs || quota.Refusing(lineage, user) != nil {
			continue
		}
		for _, queue := range lineage {
			summary := quota.Summarize(queue)
			if !ptr.Deref(queue.Spec.AcceptsJobs, true) {
				summary.State, summary.Problem = string(v1.ReasonJobsNotAccepted), "name one of the queues below it"
			}
			shown[queue.Name] = summary
		}
	}
	answer := v1.Plan{Reason: v1.ReasonCompleted}
	for _, name := range slices.Sorted(maps.Keys(shown)) {
		answer.Queues = append(answer.Queues, shown[name])
	}
	return answer, err
}
