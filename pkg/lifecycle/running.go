package lifecycle

import (
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// run handles the phases Starting and Running.
func (s *step) run() {
	if s.memory.Inherited {
		s.runInherited()
		return
	}
	attempt := gangs.LastAttempt(s.gang)
	if s.limits.ActiveDeadlineSeconds != nil || (s.status.Phase == v1.GangStarting && s.find(s.ran) != nil && s.clock.Reached(attempt.AdmittedAt.Add(quickStart))) {
		s.noteStart()
	}
	if s.endIfOver() || s.decided() {
		return
	}
	s.noteUnseenDisruption()
	if s.Job.SinglePod {
		s.watchPod()
		s.watchForHang()
	} else if attempt.Reason != "" || !s.waitOutOutage() {
		for _, watch := range []func(){s.prolongAftermath, s.countFailures, s.countUnseenRestarts, s.watchOperator, s.watchProgress, s.watchForHang} {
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

// obeyOrKeepRunning stops a healthy attempt if the job's owner or the planner asks for a stop, or if the job has changed.
func (s *step) obeyOrKeepRunning() {
	resumable := !s.gang.Spec.Unresumable
	s.judgeNodeFailures(false)
	s.forgetWithdrawnEviction()
	s.noteReservation()
	switch {
	case resumable && s.Job.Paused:
		s.requeue(s.pausedCause())
	case resumable && s.Job.Requeue == s.status.Attempts:
		s.requeue(Cause{v1.ReasonRequeued, "requeued on request; this costs no retry"})
	case resumable && s.gang.DeletionTimestamp != nil:
		s.requeue(Cause{v1.ReasonDeleted, "its Gang was deleted"})
	case s.Decision.Action == gangs.Evict && s.Decision.Reason == v1.ReasonSurgeExpired:
		s.requeue(Cause{s.Decision.Reason, s.Decision.Message})
	case s.Decision.Action == gangs.Evict && (resumable || s.Decision.Compulsory) && !s.awaitsCheckpoint():
		s.status.Preemptions++
		s.requeue(Cause{v1.ReasonPreempted, s.Decision.Message})
	case resumable && (s.Job.Changed || (!s.Job.Suspended && s.Job.Attempt != s.status.Attempts)):
		s.requeue(Cause{v1.ReasonJobChanged, "the job or its pods differ from what was planned"})
	case s.reservationDue() && s.find(s.mustLeave) != nil:
		s.clearReservedNodes()
	default:
		s.keepRunning()
	}
}

// decided reports whether the job's leader has succeeded, although the job's status may not show the success yet. The operator may
// delete the other members before the manager sees that status.
func (s *step) decided() bool {
	return s.Job.Leader != "" && s.find(func(m *Member) bool {
		return s.finished(m) && (m.PodSet == s.Job.Leader || m.Name == s.Job.Leader)
	}) != nil
}

func (s *step) finished(m *Member) bool { return s.current(m) && m.succeeded() && !m.deleted() }

// failAttempt records why the attempt can't continue, and the state of its members. It does not change the gang's phase.
func (s *step) failAttempt(cause Cause) {
	attempt := gangs.LastAttempt(s.gang)
	attempt.Reason, attempt.Message = cause.Reason, phrase.Clip(cause.Message)
	s.recordEnd(cause.Reason)
}

func (s *step) keepRunning() {
	switch s.Decision.Action {
	case gangs.Replan:
		s.takeNewPlan()
	case gangs.Resize:
		s.takeNewSize()
	default:
	}
	s.demoteSpareAssignments()
	if set := gangs.ElasticSet(s.gang.Spec.PodSets); set != nil {
		s.followSize(set)
	}
	if s.Job.PodsExist {
		s.rememberSuccesses()
	}
	s.result.Unschedulable = gangs.AwaitsNodes(s.gang) || s.awaitsLaterNodes() || s.memory.Awaited > 0
	if s.Job.Suspended {
		s.result.Job = ResumeJob
	}
	// A drain that deletes pods instead of evicting them does not mark the pods as disrupted.
	s.markAllDisrupted(func(m *Member) bool { return s.current(m) && m.deleted() && s.Node(m.Node) == NodeRetiring })
	// Stray pods can appear: a slow operator may still create pods for the last attempt, and a pod may lose its owner.
	stray := func(m *Member) bool { return !s.current(m) && s.blocksNextAttempt(m) }
	s.deleteAll(func(m *Member) bool { return (stray(m) && !s.reusable(m)) || (s.Job.FixedNames && m.lost()) })
	// Binding waits until the job is seen to be resumed, because only then are its pods compared with the plan.
	s.result.Bind = !s.Job.Suspended && s.find(func(m *Member) bool { return stray(m) && m.live() }) == nil
}

// awaitsLaterNodes reports whether a pod set that was left unplaced has its pods now, and no nodes have room for them.
func (s *step) awaitsLaterNodes() bool {
	return len(s.memory.Unplaced) > 0 && s.Decision.Action == gangs.Unplaceable
}

// demoteSpareAssignments moves the assignments that a shrinking job no longer needs to the end of the placement. A replacement pod
// gets the first empty assignment, and another gang may be using the room of a spare assignment by now.
func (s *step) demoteSpareAssignments() {
	assignments := gangs.Assignments(s.status.Placement)
	if s.status.Phase != v1.GangRunning || len(assignments) <= gangs.Size(s.gang) {
		return
	}
	held := map[gangs.Assignment]int{}
	for _, m := range s.all(func(m *Member) bool { return s.current(m) && m.bound() && m.live() && !s.shed(m) }) {
		held[m.assignment()]++
	}
	for _, assignment := range gangs.Unfilled(s.gang.Spec.PodSets, assignments, held) {
		held[assignment]++
	}
	needed, spare := gangs.Split(assignments, held)
	revision := s.status.Placement.Revision
	s.status.Placement = gangs.Placement(append(needed, spare...))
	s.status.Placement.Revision = revision
}

func (s *step) takeNewPlan() {
	attempt, awaited := gangs.LastAttempt(s.gang), gangs.AwaitsNodes(s.gang)
	s.status.Placement, attempt.Nodes = s.Decision.Placement, firstNodes(s.Decision.Placement)
	s.memory.Replan, s.memory.Unplaced = false, s.Decision.Unplaced
	if !awaited {
		if s.Decision.Message != "" {
			s.announce(Cause{v1.ReasonReplanned, s.Decision.Message})
		}
		return
	}
	// Time spent waiting for an autoscaler's nodes does not count, so the attempt is admitted anew.
	attempt.AdmittedAt, s.memory.Passed = *stamp(s.Now), s.Decision.Passed
	s.enterStarting()
}

// endIfOver stops a gang whose job was deleted, has ended or has met its deadline.
func (s *step) endIfOver() bool {
	switch {
	case s.Job.Outcome != nil:
		s.noteStart()
		if s.Job.Outcome.Succeeded {
			s.judgeNodeFailures(true)
		}
		s.stop(outcomePhase(s.Job.Outcome), s.outcomeCause())
	case s.Job.Deleted:
		s.fail(Cause{v1.ReasonDeleted, "the job was deleted"})
	case s.Job.Cancelled != "":
		s.fail(Cause{v1.ReasonCancelled, s.Job.Cancelled})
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
