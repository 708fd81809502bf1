// Package nodereservation says which gangs a NodeReservation keeps off its nodes, and which it stops. It reads no clock.
package nodereservation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// lastDay is how long before a window's start a gang with no deadline is kept off the nodes, however short it is guessed to be.
const lastDay = 24 * time.Hour

// Window is a NodeReservation that is valid.
type Window struct {
	Name, Queue string
	Start, End  time.Time
	Selector    labels.Selector
}

// Parse returns a NodeReservation's window.
func Parse(reservation *v1.NodeReservation) (Window, error) {
	spec := &reservation.Spec
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(spec.NodeSelector, &metav1.LabelSelector{}))
	if err != nil {
		return Window{}, fmt.Errorf("nodeSelector: %w", err)
	}
	return Window{Name: reservation.Name, Queue: spec.Queue, Start: spec.Start.Time, End: spec.End.Time, Selector: selector}, nil
}

// Upcoming returns the windows of the valid reservations that have not ended, the earliest first.
func Upcoming(reservations []v1.NodeReservation, now time.Time) (windows []Window) {
	for i := range reservations {
		if w, err := Parse(&reservations[i]); err == nil && now.Before(w.End) {
			windows = append(windows, w)
		}
	}
	slices.SortFunc(windows, func(a, b Window) int { return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Name, b.Name)) })
	return windows
}

// IsFor reports whether the nodes are reserved for a gang's queue, or for a queue above it.
func (w Window) IsFor(gang *v1.Gang) bool {
	return w.Queue != "" && (w.Queue == gang.Spec.Queue || slices.Contains(gang.Status.Memory.QueuesAbove, w.Queue))
}

// Run is what is known of how long a gang will hold its nodes.
type Run struct {
	// Length is the time to the gang's deadline or, if it has none, its learned run time, which may be 0.
	Length                 time.Duration
	HasDeadline, Evictable bool
	TimeToStop             time.Duration
}

// Meets reports whether a run that starts at an instant is expected to reach into the window.
func (w Window) Meets(run Run, start time.Time) bool {
	reach := run.TimeToStop + run.Length
	switch {
	case run.HasDeadline:
	case run.Evictable:
		reach = run.TimeToStop + time.Second
	default:
		reach = max(reach, lastDay)
	}
	return start.Before(w.End) && w.Start.Sub(start) < reach
}

// First returns the first of some upcoming windows that takes any of a gang's nodes from it, or nil.
func First(windows []Window, gang *v1.Gang, nodes sets.Set[string], labelsOf func(node string) (labels.Set, bool)) *lifecycle.Reservation {
	for _, w := range windows {
		taken := sets.New[string]()
		for node := range nodes {
			if own, exists := labelsOf(node); exists && !w.IsFor(gang) && w.Selector.Matches(own) {
				taken.Insert(node)
			}
		}
		if len(taken) > 0 {
			return &lifecycle.Reservation{Name: w.Name, Start: w.Start, Nodes: taken}
		}
	}
	return nil
}

// NodesOf returns the nodes of the members that are still to be stopped. One that is being deleted must not hide the next window.
func NodesOf(members []lifecycle.Member) sets.Set[string] {
	nodes := sets.New[string]()
	for i := range members {
		if m := &members[i]; m.Node != "" && !m.Gone && m.DeletedAt.IsZero() && m.Phase != corev1.PodSucceeded && m.Phase != corev1.PodFailed {
			nodes.Insert(m.Node)
		}
	}
	return nodes
}
