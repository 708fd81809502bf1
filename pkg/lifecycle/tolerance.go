package lifecycle

import (
	"cmp"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// tolerates reports whether the job's own rules let pod failures pass for now.
func (s *step) tolerates(blamed []podFailure) bool {
	return (s.Job.ToleratesFailures || s.hasQuorum()) && !slices.ContainsFunc(blamed, s.terminal)
}

// hasQuorum reports whether the job has a quorum, and the members to meet it.
func (s *step) hasQuorum() bool {
	return s.Job.Quorum != nil && len(s.all(s.present)) >= min(int(*s.Job.Quorum), s.assignments())
}

// spareMembers reports whether the job has said that it can do without the members that it has lost.
func (s *step) spareMembers() bool { return s.hasQuorum() && *s.Job.Quorum > 0 }

// startedEnough reports whether the start timeout has come with a quorum running.
func (s *step) startedEnough(started int) bool {
	quorum := s.Job.Quorum
	return quorum != nil && *quorum > 0 && started >= int(*quorum) &&
		s.timedOut(gangs.LastAttempt(s.gang).AdmittedAt.Time, s.limits.StartTimeoutSeconds)
}

// missRecovery fails an attempt that stayed short of members. Unless the job
// was patient with it, whatever made it short has been charged or excused already.
func (s *step) missRecovery(message string) {
	if !s.Job.ToleratesFailures || s.memory.DisruptedAt != nil && s.find(func(m *Member) bool { return s.current(m) && m.lost() && s.disruption(m) == nil }) == nil {
		s.failAttempt(Cause{v1.ReasonRecoveryTimeout, message})
		return
	}
	culprit := s.find(func(m *Member) bool { return s.current(m) && m.lost() })
	if culprit != nil {
		message = describePodFailure(culprit) + ", and the gang " + message
	}
	s.failAttemptAtCost(culprit, Cause{v1.ReasonMemberFailed, message})
}

// watchOperator fails an attempt that the job's operator has given up on. It waits
// a moment first: the watch of pods may yet bring the cause, and that may cost no retry.
func (s *step) watchOperator() {
	if s.Job.OperatorFailure == "" {
		s.memory.BrokenSince = nil
		return
	}
	s.memory.BrokenSince = cmp.Or(s.memory.BrokenSince, stamp(s.Now))
	switch {
	case s.inAftermath(), s.memory.DisruptedAt != nil && s.memory.BrokenSince.Sub(s.memory.DisruptedAt.Time) < refundWindow:
		s.failAttempt(Cause{v1.ReasonDisrupted, aftermath})
	case s.memory.Rejections != nil && s.memory.BrokenSince.Sub(s.memory.Rejections.At.Time) < incidentSpan:
		s.failStartForRejections()
	case s.memory.Incident != nil && s.memory.BrokenSince.Sub(s.memory.Incident.At.Time) < incidentWindow,
		s.limits.OnPodFailure == v1.ReplacePod && (s.memory.ShortSince != nil || len(s.memory.Tallied) > 0):
		s.failAttempt(Cause{v1.ReasonMemberFailed, s.Job.OperatorFailure + s.describeFailures()}) // The member's failure has been counted.
	case !s.clock.Reached(latest(s.ManagerStart, s.memory.BrokenSince).Add(operatorPatience)):
	case s.find(s.onLostNode) != nil:
		s.failAttempt(nodeLostCause(s.find(s.onLostNode)))
	default:
		s.failAttemptAtCost(nil, Cause{v1.ReasonMemberFailed, s.Job.OperatorFailure})
	}
}

// failedForGood reports whether a rule of the job's own says not to retry, and the last attempt's end was the job's fault.
func (s *step) failedForGood() bool { return s.Job.Final != nil && costsRetry(s.lastCause().Reason) }
