package quota

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// Status returns the status of a Queue that has the given gangs.
func Status(queue *v1.Queue, members []v1.Gang, now time.Time) v1.QueueStatus {
	policy := Resolve(queue.Spec)
	status := v1.QueueStatus{Conditions: slices.Clone(queue.Status.Conditions), Preemption: policy.Preemption, Lifecycle: policy.Lifecycle}
	for i := range members {
		gang := &members[i]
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
	case policy.Paused:
		condition.Reason, condition.Message = "Paused", "spec.paused is true"
	default:
		condition.Status, condition.Reason = metav1.ConditionTrue, "Open"
	}
	meta.SetStatusCondition(&status.Conditions, condition)
	return status
}
