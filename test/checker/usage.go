package checker

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// timesOf returns when a pod was bound, and when its last container exited or it was force-deleted.
func timesOf(p *corev1.Pod) (boundAt, exitedAt time.Time) {
	var changedAt time.Time
	for _, condition := range p.Status.Conditions {
		changedAt = later(changedAt, condition.LastTransitionTime.Time)
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionTrue {
			boundAt = condition.LastTransitionTime.Time
		}
	}
	for _, container := range p.Status.ContainerStatuses {
		if ended := container.State.Terminated; ended != nil {
			exitedAt = later(exitedAt, ended.FinishedAt.Time)
		}
	}
	if exitedAt.IsZero() && p.Status.Phase == corev1.PodFailed {
		exitedAt = changedAt // The watch shows the end later, which would add a second to many pods.
	}
	return boundAt, exitedAt
}

// meter sums what the members have used, from their binding until they exit or are seen to go. A pod that never ran has used nothing.
type meter struct {
	seconds map[corev1.ResourceName]float64
	// boundAt holds the first time that each pod showed, as a kubelet may write it anew. It is zero once the pod is counted.
	boundAt map[types.UID]time.Time
}

func (m *meter) seePod(p *pod, gone bool, now time.Time) {
	if !p.ours || p.node == "" {
		return
	}
	start, seen := m.boundAt[p.uid]
	if !seen {
		start, m.boundAt[p.uid] = p.boundAt, p.boundAt
	}
	if start.IsZero() || (p.live() && !gone) {
		return
	}
	end := now.Truncate(time.Second) // A pod's own times are whole seconds.
	if !p.live() && !p.exitedAt.IsZero() {
		end = p.exitedAt
	}
	if !p.ran {
		end = start
	}
	for name, amount := range p.requests {
		m.seconds[name] += amount.AsApproximateFloat64() * max(0, end.Sub(start).Seconds())
	}
	m.boundAt[p.uid] = time.Time{}
}
