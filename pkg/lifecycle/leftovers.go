package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// maxUndead limits how long room is held for a force-deleted pod, because a deletion may ask for a grace period of years.
const maxUndead = 24 * time.Hour

// deleteAll asks for the deletion of the matching members that are not being deleted already.
func (s *step) deleteAll(matches func(*Member) bool) {
	for _, m := range s.all(matches) {
		if !m.deleted() {
			s.result.Delete = append(s.result.Delete, m.UID)
		}
	}
}

// markAllDisrupted asks for the matching live members to be marked as disrupted.
func (s *step) markAllDisrupted(matches func(*Member) bool) {
	for _, m := range s.all(func(m *Member) bool { return matches(m) && m.live() && m.Disruption == "" }) {
		s.result.MarkDisrupted = append(s.result.MarkDisrupted, m.UID)
	}
}

// forceOverdue force-deletes the members that remain after their grace period, or after the force-delete time of a stop.
func (s *step) forceOverdue() {
	if s.Job.SinglePod {
		return // A StatefulSet would start the pod's twin while the process may still run.
	}
	var undead []*Member
	var until time.Time
	terminating := s.all((*Member).terminating)
	for _, m := range terminating {
		if s.overdue(m) {
			s.result.Force = append(s.result.Force, m.UID)
			continue
		}
		stop, killed := s.memory.Stop, m.GraceEnds.Add(gangs.KillMargin)
		if stop == nil || stop.Spare || !s.clock.Reached(stop.At.Add(seconds(s.limits.ForceDeleteAfterSeconds)+gangs.KillMargin)) {
			continue
		}
		switch {
		case !m.live() || !m.bound():
			s.result.Force = append(s.result.Force, m.UID)
		case !s.Node(m.Node).lost() && s.Now.Before(killed): // The kubelet still honours the longer grace period.
			undead = append(undead, m)
			until = latest(until, stamp(stop.At.Add(min(killed.Sub(stop.At.Time), seconds(s.limits.ForceDeleteAfterSeconds)+maxUndead))))
		}
	}
	// These pods are force-deleted only in a later step, which the write that holds their assignments triggers. By then the planner
	// has seen the held assignments, and does not mistake the pods' removal for free room.
	if len(undead) > 0 && (s.clock.Reached(until) || s.holdUndead(undead, until)) {
		for _, m := range undead {
			s.result.Force = append(s.result.Force, m.UID)
		}
	}
	// A force-delete takes two writes, and the pod has ended after the first. The Gang must remain until the second write.
	s.result.KeepFinalizer = s.result.KeepFinalizer || len(s.result.Force) > 0 || (s.Job.Deleted && len(terminating) > 0)
}

// overdue reports whether it is time to force-delete a terminating member. A kubelet that has seen the deletion kills the process at
// the end of the grace period. If the kubelet may not have seen the deletion, the pod stays for forceDeleteAfterSeconds.
func (s *step) overdue(m *Member) bool {
	killed := m.GraceEnds.Add(gangs.KillMargin)
	if !m.live() || !m.bound() || m.Removed {
		return s.clock.Reached(killed)
	}
	switch s.Node(m.Node) {
	case NodeGone:
		return true
	case NodeNotReady:
		if !s.clock.Reached(s.silentForceTime(m)) {
			return false
		}
		if s.MostNodesSilent() {
			s.clock.WakeAt(s.Now.Add(outagePoll))
			return false
		}
		s.noteSilentNode(m)
		return true
	default:
		if !s.clock.Reached(killed) {
			return false
		}
		// If the node came back after the deletion, its kubelet began the grace period only then.
		late := max(0, s.ReadySince(m.Node).Sub(m.DeletedAt))
		if s.clock.Reached(s.silentForceTime(m)) || (!s.silentSince(m.Node, m.DeletedAt) && s.clock.Reached(killed.Add(late))) {
			return true
		}
		s.clock.WakeAt(s.Now.Add(heartbeatPoll))
		return false
	}
}

// NeedsHeartbeats reports whether the next step depends on the nodes' heartbeats.
func NeedsHeartbeats(gang *v1.Gang, seen Observation) bool {
	return gang.Status.Reason == v1.ReasonCheckingNodes || slices.ContainsFunc(seen.Members, func(m Member) bool {
		return m.terminating() && m.live() && m.bound() && !seen.Node(m.Node).lost() && !seen.Now.Before(m.GraceEnds.Add(gangs.KillMargin))
	})
}

// holdUndead adds the members' assignments to the room that is held for force-deleted pods. It reports whether all
// the assignments were held already.
func (s *step) holdUndead(members []*Member, until time.Time) (already bool) {
	var assignments, held []gangs.Assignment
	for _, m := range members {
		assignments = append(assignments, m.assignment())
	}
	if before := s.memory.Undead; before != nil {
		held, until = gangs.Assignments(&before.Placement), latest(until, &before.Until)
	}
	counts := map[gangs.Assignment]int{}
	for _, assignment := range held {
		counts[assignment]++
	}
	_, added := gangs.Split(assignments, counts)
	s.memory.Undead = &v1.Undead{Until: *stamp(until), Placement: *gangs.Placement(append(held, added...))}
	s.clock.WakeAt(until)
	return len(added) == 0
}

func describeLeftovers(leftovers []*Member) string {
	first := leftovers[0]
	message := fmt.Sprintf("%s of the last attempt must go before the next: %s", phrase.Count(len(leftovers), "pod"), first.Name)
	if first.onlyFinalizersRemain() {
		message += " is held by the finalizer " + strings.Join(first.Finalizers, ", ")
	}
	return message
}
