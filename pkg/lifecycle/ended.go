package lifecycle

import (
	"cmp"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// afterEnd handles the phases Succeeded and Failed.
func (s *step) afterEnd() {
	if s.memory.Stop.Spare {
		s.keepPods()
	}
	s.deleteAll(s.unwanted)
	s.releaseRoom()
	// A job that had neither a Gang nor an end in its own status would be run again.
	s.result.KeepFinalizer = s.Job.StatusLags && !s.Job.Deleted

	ttl := s.limits.TTLSecondsAfterFinished
	switch {
	case s.Job.Deleted:
		s.result.DeleteGang = !gangs.HoldsRoom(s.gang) && s.find((*Member).terminating) == nil
	case ttl != nil && !s.Job.Keep && s.clock.Reached(s.status.FinishedAt.Add(seconds(*ttl))):
		s.result.Job = DeleteJob
	case s.Job.Retention == nil:
	case s.clock.Reached(s.retainedUntil()):
		s.result.Job = CleanUpJob
	case !s.Job.CreatesNoMorePods:
		s.result.Job = EndJob
	}
}

// spares reports whether the job asks for its live pods to be kept after its final stop.
func (s *step) spares() bool {
	remains := s.Job.Retention
	return s.Job.CleanPodPolicy == CleanNone || (remains != nil && remains.AfterFailure > 0 && s.memory.Stop.Next == v1.GangFailed)
}

func (s *step) retainedUntil() time.Time {
	if s.status.Phase == v1.GangSucceeded {
		return s.status.FinishedAt.Add(s.Job.Retention.AfterSuccess)
	}
	return s.status.FinishedAt.Add(s.Job.Retention.AfterFailure)
}

// keepPods keeps an ended gang's live pods, and counts them against its Queue, until there is a reason to delete them.
func (s *step) keepPods() {
	stop := s.memory.Stop
	var assignments []gangs.Assignment
	for _, m := range s.all(func(m *Member) bool { return m.live() && m.bound() }) {
		assignments = append(assignments, m.assignment())
	}
	slices.SortFunc(assignments, func(a, b gangs.Assignment) int {
		return cmp.Or(cmp.Compare(a.PodSet, b.PodSet), cmp.Compare(a.Node, b.Node))
	})
	s.status.Placement = gangs.Placement(assignments)

	left, limited := gangs.RunTimeLeft(s.gang)
	switch {
	case len(assignments) == 0 && s.Job.Retention == nil, s.Job.Deleted, s.gang.DeletionTimestamp != nil, !s.spares():
	case s.Decision.Action == gangs.Evict:
		s.announce(Cause{v1.ReasonPreempted, s.Decision.Message})
	case s.reservationDue():
		s.announce(Cause{v1.ReasonNodeReserved, s.describeReservation()})
	case limited && s.clock.Reached(stop.At.Add(left)):
	default:
		return
	}
	stop.Spare, stop.At = false, *stamp(s.Now)
}
