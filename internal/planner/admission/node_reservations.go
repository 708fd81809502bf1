package admission

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// window is a NodeReservation with its nodes.
type window struct {
	nodereservation.Window
	*placement.Closure
	// ending stands for the window on a timeline. It holds no room.
	ending *holding
}

// SetNodeReservation adds or updates a NodeReservation.
func (p *Planner) SetNodeReservation(reservation *v1.NodeReservation) {
	if before, known := p.nodeReservations[reservation.Name]; !known || !equality.Semantic.DeepEqual(before.Spec, reservation.Spec) {
		p.nodeReservations[reservation.Name] = *reservation
		p.nextEpoch()
	}
}

// RemoveNodeReservation forgets a NodeReservation.
func (p *Planner) RemoveNodeReservation(reservation *v1.NodeReservation) {
	delete(p.nodeReservations, reservation.Name)
	p.nextEpoch()
}

// refreshWindows finds the nodes of each NodeReservation that has not ended.
func (s *snapshot) refreshWindows() {
	all := s.allWindows.get(s.epochs.all, func() (windows []window) {
		for _, upcoming := range nodereservation.Upcoming(slices.Collect(maps.Values(s.nodeReservations)), s.now) {
			nodes := sets.New[string]()
			for _, node := range s.cluster.Nodes() {
				if upcoming.Selector.Matches(labels.Set(node.Labels)) {
					nodes.Insert(node.Name)
				}
			}
			reason := fmt.Sprintf("node(s) were taken by NodeReservation %s from %s to %s", upcoming.Name, phrase.Time(upcoming.Start), phrase.Time(upcoming.End))
			ending := &holding{entry: &entry{gang: &v1.Gang{}}, hypothetical: true, window: upcoming.Name}
			windows = append(windows, window{upcoming, placement.NewClosure(nodes, reason), ending})
		}
		return windows
	})
	s.windows = slices.DeleteFunc(slices.Clone(all), func(w window) bool { return len(w.Nodes) == 0 || !s.now.Before(w.End) })
}

// runOf returns what a NodeReservation judges a gang by.
func (s *snapshot) runOf(e *entry) nodereservation.Run {
	run := nodereservation.Run{Length: e.runTimeLeft, HasDeadline: e.hasDeadline, Evictable: e.gang.Spec.Evictable, TimeToStop: gangs.TimeToStop(e.gang)}
	if e.drafting {
		run.Length = e.draftedLength
	} else if guess, known := s.runTimes.Guess(e.gang, e.like, 0); known && !e.hasDeadline {
		run.Length = guess.Long
	}
	return run
}

// windowsMet returns the windows that a gang would reach into if it started at an instant, whomever they are for.
func (s *snapshot) windowsMet(e *entry, start time.Time) []window {
	if len(s.windows) == 0 {
		return nil
	}
	run := s.runOf(e)
	return slices.DeleteFunc(slices.Clone(s.windows), func(w window) bool { return !w.Meets(run, start) })
}

// reservedFrom returns the nodes that NodeReservations close to a waiting gang that would start at an instant.
func (s *snapshot) reservedFrom(e *entry, start time.Time) (closed placement.Closures) {
	for _, w := range s.windowsMet(e, start) {
		if !w.IsFor(e.gang) {
			closed = append(closed, w.Closure)
		}
	}
	return closed
}

// hasReserved reports whether all that a gang would take of a booking's nodes is reserved for the gang now, and not for the booking.
func (s *snapshot) hasReserved(a *applicant, assignments []gangs.Assignment, b *booking) bool {
	return slices.ContainsFunc(s.windows, func(w window) bool {
		return w.IsFor(a.gang) && !w.IsFor(b.owner.gang) && !s.now.Before(w.Start) && b.needsAnyOf(assignments) &&
			!slices.ContainsFunc(assignments, func(assignment gangs.Assignment) bool {
				return b.Nodes.Has(assignment.Node) && !w.Nodes.Has(assignment.Node)
			})
	})
}
