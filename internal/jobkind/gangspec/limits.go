package gangspec

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// updateLimits brings the Gang's limits up to date with its job and its Queues. lineage is nil if one of the Queues is missing.
func (up *update) updateLimits(ctx context.Context, lineage []*v1.Queue) error {
	gang := up.out.Gang
	status, annotations, own := &gang.Status, up.in.Job.Object().GetAnnotations(), up.in.Job.Limits()
	before := status.Limits
	if gangs.Ended(gang) {
		// Only these two limits still change, because they decide when the job and its kept pods are deleted. The other limits record
		// what the job ran under.
		now := lifecycle.ResolveLimits(annotations, own, nil, before)
		status.Limits.TTLSecondsAfterFinished, status.Limits.ActiveDeadlineSeconds = now.TTLSecondsAfterFinished, now.ActiveDeadlineSeconds
		return nil
	}
	var policy *v1.LifecyclePolicy
	if lineage != nil {
		inherited := quota.Inherit(lineage)
		policy, status.MaxPriority, status.Memory.QueuesAbove = &inherited.Lifecycle, inherited.MaxPriority, nil
		for _, above := range lineage[1:] {
			status.Memory.QueuesAbove = append(status.Memory.QueuesAbove, above.Name)
		}
	}
	status.Limits = lifecycle.ResolveLimits(annotations, own, policy, before)
	if len(status.History) > 0 && up.in.Gang.Spec.Queue == gang.Spec.Queue {
		status.Limits = lifecycle.NoTighter(status.Limits, before, annotations, own)
	}
	if !gangs.Active(gang) || !lifecycle.Extended(before.ActiveDeadlineSeconds, status.Limits.ActiveDeadlineSeconds) {
		return nil
	}

	var list v1.GangList
	if err := up.client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	var waiting []*v1.Gang
	for i := range list.Items {
		if list.Items[i].Status.Memory.InLine {
			waiting = append(waiting, &list.Items[i])
		}
	}
	if event := lifecycle.LimitExtension(gang, *before.ActiveDeadlineSeconds, waiting); event != nil {
		up.out.Events = append(up.out.Events, *event)
	}
	return nil
}
