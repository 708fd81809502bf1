package lifecycle

import (
	"cmp"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

// rest handles the phases Succeeded and Failed.
func (s *step) rest() {
	if s.memory.Stop.Spare {
		s.linger()
	}
	s.deleteAll(s.unwanted)
	s.releaseRoom()

	ttl := s.limits.TTLSecondsAfterFinished
	switch {
	case s.Job.Deleted:
		s.result.Discard = !gangs.HoldsRoom(s.gang) && s.find((*Member).terminating) == nil
	case ttl != nil && !s.Job.Keep && s.reached(s.status.FinishedAt.Add(seconds(*ttl))):
		s.result.Job = DeleteJob
	case s.Job.Remains == nil:
	case s.reached(s.remainsUntil()):
		s.result.Job = TidyJob
	case !s.Job.Sealed:
		s.result.Job = EndJob
	}
}

// spares reports whether the job asks that live pods outlast its final stop.
func (s *step) spares() bool {
	remains := s.Job.Remains
	return s.Job.CleanPodPolicy == CleanNone || (remains != nil && remains.AfterFailure > 0 && s.memory.Stop.Next == v1.GangFailed)
}

func (s *step) remainsUntil() time.Time {
	if s.status.Phase == v1.GangSucceeded {
		return s.status.FinishedAt.Add(s.Job.Remains.AfterSuccess)
	}
	return s.status.FinishedAt.Add(s.Job.Remains.AfterFailure)
}

// linger keeps live pods, and charges for them, until something needs them gone.
func (s *step) linger() {
	stop := s.memory.Stop
	var seats []gangs.Seat
	for _, m := range s.all(func(m *Member) bool { return m.live() && m.bound() }) {
		seats = append(seats, m.seat())
	}
	slices.SortFunc(seats, func(a, b gangs.Seat) int {
		return cmp.Or(cmp.Compare(a.PodSet, b.PodSet), cmp.Compare(a.Node, b.Node))
	})
	s.status.Placement = gangs.Placement(seats)

	left, limited := gangs.RunTimeLeft(s.gang)
	switch {
	case len(seats) == 0 && s.Job.Remains == nil, s.Job.Deleted, s.gang.DeletionTimestamp != nil, !s.spares():
	case s.Verdict.Decision == ledger.Evict:
		s.announce(Cause{v1.ReasonPreempted, s.Verdict.Message})
	case limited && s.reached(stop.At.Add(left)):
	default:
		return
	}
	stop.Spare, stop.At = false, *stamp(s.Now)
}
