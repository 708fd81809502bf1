package lifecycle

import (
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// addGoodput counts an attempt that stops now.
func (s *step) addGoodput(reason v1.Reason) {
	attempt, goodput := gangs.LastAttempt(s.gang), gangs.GoodputAt(s.gang, s.Now)
	if attempt.RunningAt == nil && attempt.StartedAt != nil && reason == v1.ReasonCompleted { // It ended before all its members were seen to run.
		ran := min(goodput.StartupSeconds, gangs.WholeSeconds(s.Now.Sub(attempt.StartedAt.Time)))
		goodput.StartupSeconds, goodput.RunningSeconds = goodput.StartupSeconds-ran, goodput.RunningSeconds+ran
	}
	s.status.Goodput = goodput
	lost, preempted := gangs.LossOf(reason)
	if !lost {
		return
	}
	// The work of the pods that have succeeded is kept, and what a replaced member has lost is counted already.
	working := s.all(func(m *Member) bool { return s.current(m) && m.bound() && m.live() && !m.RanAt.IsZero() })
	unsaved := s.unsavedBy(working)
	if others := s.assignmentCount() - len(working); others > 0 && !s.Job.SequentialPods {
		unsaved += s.unsavedSince(time.Time{}) / time.Duration(s.assignmentCount()) * time.Duration(others)
	}
	s.addLoss(unsaved, preempted)
}

// addMemberLosses counts the members that were lost from an attempt which goes on.
func (s *step) addMemberLosses(podFailures []podFailure) {
	var reserved, broken []*Member
	for _, m := range podFailures {
		switch {
		case !m.lost():
		case m.Reserved():
			reserved = append(reserved, m.Member)
		default:
			broken = append(broken, m.Member)
		}
	}
	s.addLoss(s.unsavedBy(reserved), true)
	s.addLoss(s.unsavedBy(broken), false)
}

func (s *step) addLoss(unsaved time.Duration, preempted bool) {
	goodput := &s.status.Goodput
	running := gangs.GoodputAt(s.gang, s.Now).RunningSeconds
	if gangs.LastAttempt(s.gang).StoppedAt != nil {
		running = goodput.RunningSeconds
	}
	loss := max(0, min(gangs.WholeSeconds(unsaved), running-goodput.PreemptionSeconds-goodput.FaultSeconds))
	if preempted {
		goodput.PreemptionSeconds += loss
	} else {
		goodput.FaultSeconds += loss
	}
}

// unsavedBy returns the work that some members would lose, as time of the whole gang.
func (s *step) unsavedBy(members []*Member) (unsaved time.Duration) {
	size := time.Duration(max(1, s.assignmentCount()))
	for _, m := range members {
		if !m.RanAt.IsZero() {
			unsaved += s.unsavedSince(m.RanAt) / size
		}
	}
	return unsaved
}

// unsavedSince returns the running time after an instant that no checkpoint covers.
func (s *step) unsavedSince(instant time.Time) time.Duration {
	running := gangs.LastAttempt(s.gang).RunningAt
	if running == nil {
		return 0
	}
	return min(s.Now.Sub(latest(instant, running)), gangs.Unsaved(s.gang, s.Now))
}
