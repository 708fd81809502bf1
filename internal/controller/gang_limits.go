package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// describeLimits brings the Gang's limits up to date with its job and its Queues. lineage is nil if one of those is missing.
func (r *GangReconciler) describeLimits(ctx context.Context, v *view, lineage []*v1.Queue) error {
	status, annotations, terms := &v.gang.Status, v.job.Object().GetAnnotations(), v.job.Terms()
	before := status.Limits
	if gangs.Ended(v.gang) {
		// The rest is the record of what it ran under. These still decide when the job, and the pods that it keeps, are deleted.
		now := lifecycle.Limits(annotations, terms, nil, before)
		status.Limits.TTLSecondsAfterFinished, status.Limits.ActiveDeadlineSeconds = now.TTLSecondsAfterFinished, now.ActiveDeadlineSeconds
		return nil
	}
	var policy *v1.LifecyclePolicy
	if lineage != nil {
		policy, status.Memory.QueuesAbove = new(quota.Inherit(lineage).Lifecycle), nil
		for _, above := range lineage[1:] {
			status.Memory.QueuesAbove = append(status.Memory.QueuesAbove, above.Name)
		}
	}
	status.Limits = lifecycle.Limits(annotations, terms, policy, before)
	if len(status.History) > 0 && v.stored.Spec.Queue == v.gang.Spec.Queue {
		status.Limits = lifecycle.NoTighter(status.Limits, before, annotations, terms)
	}
	if !gangs.Active(v.gang) || !lifecycle.Extended(before.ActiveDeadlineSeconds, status.Limits.ActiveDeadlineSeconds) {
		return nil
	}

	var list v1.GangList
	if err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	var waiting []*v1.Gang
	for i := range list.Items {
		if list.Items[i].Status.Memory.InLine {
			waiting = append(waiting, &list.Items[i])
		}
	}
	if event := lifecycle.LimitExtension(v.gang, *before.ActiveDeadlineSeconds, waiting); event != nil {
		v.events = append(v.events, *event)
	}
	return nil
}
