package lifecycle

import (
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// run handles the phases Starting and Running.
func (s *step) run() {
	if s.memory.Inherited {
		s.runInherited()
		return
	}
	attempt := gangs.LastAttempt(s.gang)
	if s.limits.ActiveDeadlineSeconds != nil || (s.status.Phase == v1.GangStarting && s.find(s.ran) != nil && s.reached(attempt.AdmittedAt.Add(quickStart))) {
		s.noteStart()
	}
	if s.endIfOver() || s.decided() {
		return
	}
	if attempt.Reason != "" || !s.inOutage() {
		for _, watch := range []func(){s.prolongAftermath, s.tallyFailures, s.watchOperator, s.watchProgress} {
			if attempt.Reason == "" {
				watch()
			}
		}
	}
	switch {
	case attempt.Reason == v1.ReasonTerminalExitCode:
		s.fail(s.lastCause())
	case s.failedForGood():
		s.fail(*s.Job.Final)
	case s.retriesSpent():
		s.failUnlessNodeSilent()
	case attempt.Reason != "":
		s.requeue(s.lastCause())
	default:
		s.obeyOrKeepRunning()
	}
}

// obeyOrKeepRunning stops a healthy attempt if its owner or the planner asks for that.
func (s *step) obeyOrKeepRunning() {
	resumable := !s.gang.Spec.Unresumable
	switch {
	case resumable && s.Job.Paused:
		s.requeue(s.pausedCause())
	case resumable && s.Job.Requeue == s.status.Attempts:
		s.requeue(Cause{v1.ReasonRequeued, "requeued on request; this costs no retry"})
	case resumable && s.gang.DeletionTimestamp != nil:
		s.requeue(Cause{v1.ReasonDeleted, "its Gang was deleted"})
	case s.Verdict.Decision == ledger.Evict && (resumable || s.Verdict.Compulsory):
		s.status.Preemptions++
		s.requeue(Cause{v1.ReasonPreempted, s.Verdict.Message})
	case resumable && (s.Job.Changed || (!s.Job.Suspended && s.Job.Attempt != s.status.Attempts)):
		s.requeue(Cause{v1.ReasonJobChanged, "the job or its pods differ from what was planned"})
	default:
		s.keepRunning()
	}
}

// decided reports whether the job has succeeded in all but its status. Its
// operator may then delete the other members before we see that status.
func (s *step) decided() bool {
	return s.Job.Decider != "" && s.find(func(m *Member) bool {
		return s.finished(m) && (m.PodSet == s.Job.Decider || m.Name == s.Job.Decider)
	}) != nil
}

func (s *step) finished(m *Member) bool { return s.current(m) && m.succeeded() && !m.deleted() }

// doom notes why the attempt can't go on.
func (s *step) doom(cause Cause) {
	attempt := gangs.LastAttempt(s.gang)
	attempt.Reason, attempt.Message = cause.Reason, phrase.Clip(cause.Message)
	s.recordEnd(cause.Reason)
}

func (s *step) keepRunning() {
	if s.Verdict.Decision == ledger.Replan {
		s.takeNewPlan()
	}
	s.demoteSpareSeats()
	if s.Job.PodsExist {
		s.rememberSuccesses()
	}
	s.result.Unschedulable = gangs.AwaitsNodes(s.gang)
	if s.Job.Suspended {
		s.result.Job = ResumeJob
	}
	// A drain that deletes pods, where it should evict them, leaves them unmarked.
	s.notifyAll(func(m *Member) bool { return s.current(m) && m.deleted() && s.Node(m.Node) == NodeRetiring })
	// An operator that lagged behind the last stop may still create pods for it, and a pod may lose its owner.
	stray := func(m *Member) bool { return !s.current(m) && s.spoilsSlate(m) }
	s.deleteAll(func(m *Member) bool { return (stray(m) && !s.reusable(m)) || (s.Job.FixedNames && m.lost()) })
	// Pods are compared with the plan only once their job is seen to be resumed.
	s.result.Bind = !s.Job.Suspended && s.find(func(m *Member) bool { return stray(m) && m.live() }) == nil
}

// demoteSpareSeats moves the seats that a shrinking job has given up behind the others. A
// replacement gets the first that is empty, which must not be one that another gang has by now.
func (s *step) demoteSpareSeats() {
	seats := gangs.Seats(s.status.Placement)
	if s.status.Phase != v1.GangRunning || len(seats) <= gangs.Size(s.gang) {
		return
	}
	held := map[gangs.Seat]int{}
	for _, m := range s.all(func(m *Member) bool { return s.current(m) && m.bound() && m.live() }) {
		held[m.seat()]++
	}
	for _, seat := range gangs.Vacant(s.gang.Spec.PodSets, seats, held) {
		held[seat]++
	}
	needed, spare := gangs.Split(seats, held)
	revision := s.status.Placement.Revision
	s.status.Placement = gangs.Placement(append(needed, spare...))
	s.status.Placement.Revision = revision
}

func (s *step) takeNewPlan() {
	attempt, awaited := gangs.LastAttempt(s.gang), gangs.AwaitsNodes(s.gang)
	s.status.Placement, attempt.Nodes = s.Verdict.Placement, firstNodes(s.Verdict.Placement)
	s.memory.Replan = false
	if !awaited {
		if s.Verdict.Message != "" {
			s.announce(Cause{v1.ReasonReplanned, s.Verdict.Message})
		}
		return
	}
	// Waiting is free, for nodes too.
	attempt.AdmittedAt, s.memory.Passed = *stamp(s.Now), s.Verdict.Passed
	s.enterStarting()
}

// endIfOver stops a gang whose job was deleted, has ended or has met its deadline.
func (s *step) endIfOver() bool {
	switch {
	case s.Job.Outcome != nil:
		s.noteStart()
		s.stop(outcomePhase(s.Job.Outcome), s.outcomeCause())
	case s.Job.Deleted:
		s.fail(Cause{v1.ReasonDeleted, "the job was deleted"})
	case gangs.Waiting(s.gang) && s.failedForGood():
		s.fail(*s.Job.Final)
	case s.pastDeadline():
		s.fail(Cause{v1.ReasonDeadlineExceeded, fmt.Sprintf("ran for %s in %s; its deadline is %s",
			phrase.Seconds(s.activeSeconds()), phrase.Count(s.status.Attempts, "attempt"),
			phrase.Seconds(s.limits.ActiveDeadlineSeconds.Value))})
	default:
		return false
	}
	return true
}

func outcomePhase(outcome *Outcome) v1.GangPhase {
	if outcome.Succeeded {
		return v1.GangSucceeded
	}
	return v1.GangFailed
}

func (s *step) outcomeCause() Cause {
	if !s.Job.Outcome.Succeeded {
		return s.Job.Outcome.Cause
	}
	return Cause{v1.ReasonCompleted, fmt.Sprintf("succeeded after %s of run time in %s",
		phrase.Seconds(s.activeSeconds()), phrase.Count(s.status.Attempts, "attempt"))}
}
