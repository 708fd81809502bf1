package quota

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Status returns the status of a Queue that has the given gangs in and below it.
func Status(queue *v1.Queue, policy *Policy, members []*v1.Gang, now time.Time) v1.QueueStatus {
	status := v1.QueueStatus{
		Conditions:  slices.Clone(queue.Status.Conditions),
		MaxPriority: policy.MaxPriority, Capacity: policy.Capacity, Preemption: policy.Preemption, Backfill: policy.Backfill, Lifecycle: policy.Lifecycle,
	}
	for _, gang := range members {
		if charge := Recorded(gang); len(charge) > 0 {
			status.Usage = resources.Add(status.Usage, charge)
		}
		if gangs.HoldsRoom(gang) {
			status.Admitted++
		} else if gangs.Waiting(gang) {
			status.Waiting++
		}
	}

	condition := metav1.Condition{
		Type: v1.QueueAdmitting, Status: metav1.ConditionFalse,
		ObservedGeneration: queue.Generation, LastTransitionTime: metav1.NewTime(now),
	}
	switch {
	case policy.Fault != nil:
		condition.Reason, condition.Message = "Invalid", phrase.Clip(policy.Fault.Error())
	case policy.PausedBy != "":
		condition.Reason, condition.Message = "Paused", "queue "+policy.PausedBy+" is paused"
	default:
		condition.Status, condition.Reason = metav1.ConditionTrue, "Open"
	}
	meta.SetStatusCondition(&status.Conditions, condition)

	if policy.Overpromise == "" {
		meta.RemoveStatusCondition(&status.Conditions, v1.QueueOverpromised)
		return status
	}
	condition.Type, condition.Status, condition.Reason, condition.Message = v1.QueueOverpromised, metav1.ConditionTrue, "GuaranteesExceedParent", policy.Overpromise
	meta.SetStatusCondition(&status.Conditions, condition)
	return status
}
