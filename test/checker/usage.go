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

// Use is a member's time on a node, from its binding until it exits or is seen to go. A pod that never ran has used nothing.
type Use struct {
	Namespace string
	// End is zero while the pod runs, and GoneAt while it exists.
	Start, End, GoneAt time.Time
	// ran outlasts a status that no longer shows the container.
	ran bool
}

// SecondsAfter returns how much of the use came after an instant.
func (u Use) SecondsAfter(instant time.Time) float64 {
	return max(0, u.End.Sub(later(u.Start, instant)).Seconds())
}

type meter map[types.UID]Use

func (m meter) seePod(p *pod, gone bool, now time.Time) {
	use, seen := m[p.uid]
	if !seen { // The first binding time counts, as a kubelet may write it anew.
		use = Use{Namespace: p.gang.Namespace, Start: p.boundAt}
	}
	if !p.ours || use.Start.IsZero() {
		return
	}
	switch use.ran = use.ran || p.ran; {
	case !use.End.IsZero(), p.live() && !gone:
	case !use.ran:
		use.End = use.Start
	case !p.live() && !p.exitedAt.IsZero():
		use.End = p.exitedAt
	default:
		use.End = now.Truncate(time.Second) // A pod's own times are whole seconds.
	}
	if gone {
		use.GoneAt = now
	}
	m[p.uid] = use
}
