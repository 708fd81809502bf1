package lifecycle

import (
	"cmp"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// tolerates reports whether the job's own rules allow these pod failures without costing a retry, for now.
func (s *step) tolerates(blamed []podFailure) bool {
	return (s.Job.ToleratesFailures || s.hasQuorum()) && !slices.ContainsFunc(blamed, s.terminal)
}

// hasQuorum reports whether the job sets a quorum, and has enough members to meet the quorum.
func (s *step) hasQuorum() bool {
	return s.Job.Quorum != nil && len(s.all(s.present)) >= min(int(*s.Job.Quorum), s.assignmentCount())
}

// toleratesLosses reports whether the job meets a quorum above 0, and so can do without the members that it has lost.
func (s *step) toleratesLosses() bool { return s.hasQuorum() && *s.Job.Quorum > 0 }

// startedEnough reports whether the start timeout has expired with at least a quorum of members started.
func (s *step) startedEnough(started int) bool {
	quorum := s.Job.Quorum
	return quorum != nil && *quorum > 0 && started >= int(*quorum) &&
		s.timedOut(gangs.LastAttempt(s.gang).AdmittedAt.Time, s.limits.StartTimeoutSeconds)
}

// missRecovery fails an attempt that stayed short of members for too long. Usually the loss of the members has already been charged
// or excused. A job that tolerates failures was not charged then, so it is charged now unless the loss was a disruption.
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

// watchOperator fails an attempt that the job's operator has given up on. It waits a moment first, because a pod event may still
// reveal a cause that costs no retry.
func (s *step) watchOperator() {
	if s.Job.OperatorFailure == "" {
		s.memory.BrokenSince = nil
		return
	}
	s.memory.BrokenSince = cmp.Or(s.memory.BrokenSince, stamp(s.Now))
	switch {
	case s.inAftermath(), s.memory.DisruptedAt != nil && s.memory.BrokenSince.Sub(s.memory.DisruptedAt.Time) < refundWindow:
		s.failAttempt(Cause{v1.ReasonDisrupted, aftermath})
	case s.memory.Rejections != nil && s.memory.BrokenSince.Sub(s.memory.Rejections.At.Time) < failureGap:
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

// failedForGood reports whether one of the job's own rules says not to retry, and the last attempt ended through the job's fault.
func (s *step) failedForGood() bool { return s.Job.Final != nil && costsRetry(s.lastCause().Reason) }
