package lifecycle

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// requeue stops the attempt, so that the gang can wait for another attempt.
func (s *step) requeue(cause Cause) {
	switch {
	case costsRetry(cause.Reason):
		s.status.NotBefore = stamp(s.Now.Add(s.retryDelay(s.status.Failures)))
	case cause.Reason == v1.ReasonNotBound, cause.Reason == v1.ReasonNotStarted, cause.Reason == v1.ReasonRecoveryTimeout:
		s.memory.Setbacks++
		s.status.NotBefore = stamp(s.Now.Add(s.retryDelay(s.memory.Setbacks)))
	case cause.Reason != v1.ReasonJobChanged:
		s.noteHopelessMember()
	}
	kept, passed := s.roomToKeep(cause.Reason), s.memory.Passed
	if s.stop(v1.GangQueued, cause); kept != nil {
		s.status.KeptRoom, s.memory.Passed = kept, passed // It has the room on the same terms as before.
		s.clock.WakeAt(kept.Until.Time)
	}
}

func (s *step) fail(cause Cause) { s.stop(v1.GangFailed, cause) }

// stop moves the gang to Stopping, and records the phase that follows. Every attempt and every gang ends through this function.
func (s *step) stop(next v1.GangPhase, cause Cause) {
	cause.Message = phrase.Clip(cause.Message)
	if gangs.Active(s.gang) {
		s.noteStart()
		s.status.ActiveSeconds = s.activeSeconds()
		attempt := gangs.LastAttempt(s.gang)
		attempt.StoppedAt = stamp(s.Now)
		if attempt.Reason == "" {
			s.failAttempt(cause)
		}
		s.addGoodput(attempt.Reason)
	}
	at := *stamp(s.Now)
	if s.memory.Stop != nil {
		at = s.memory.Stop.At // A new cause doesn't restart the force-delete clock.
	}
	s.memory.Stop = &v1.Stop{At: at, Reason: cause.Reason, Message: cause.Message, Next: next}
	s.memory.AttemptMemory, s.status.KeptRoom, s.status.NodeReservation = v1.AttemptMemory{}, nil, nil
	if next != v1.GangQueued {
		s.memory.Refundable, s.status.NotBefore = nil, nil
		s.memory.Stop.Spare = s.spares() && gangs.Active(s.gang) && cause.Reason != v1.ReasonDeadlineExceeded && cause.Reason != v1.ReasonCancelled
	}
	s.enter(v1.GangStopping, cause)
}

// finishStopping handles the phase Stopping.
func (s *step) finishStopping() {
	s.reconsiderStop()
	stop := s.memory.Stop
	final := stop.Next != v1.GangQueued
	switch {
	case s.Job.Deleted:
		stop.Spare = false
	case final && !s.Job.CreatesNoMorePods:
		s.result.Job = EndJob
	case !final && !s.Job.Suspended:
		s.result.Job = SuspendJob
		s.markAllDisrupted(func(*Member) bool { return s.Job.NeedsDisruptionTarget })
	case !final && s.Job.OperatorFailure != "" && !s.Job.SuspendObserved:
		s.result.Job = CleanUpJob // An operator that has given up may not act on the suspension.
	}
	if s.result.Job != LeaveJob {
		return
	}

	toDelete := func(m *Member) bool { return s.unwanted(m) && s.mayDelete(m) }
	s.markAllDisrupted(func(m *Member) bool { return !final && m.tracked() && !m.deleted() && toDelete(m) })
	s.deleteAll(toDelete)
	s.releaseRoom()
	if awaited := s.awaited(); awaited != "" {
		s.status.Message = phrase.Clip(stop.Message + awaited)
		return
	}
	if s.find(func(m *Member) bool { return m.live() && s.unwanted(m) }) != nil {
		return
	}

	if final {
		s.end()
		return
	}
	if s.find(s.blocksNextAttempt) == nil {
		s.memory.Stop, s.gang.Spec.PodSets = nil, gangs.Sized(s.gang.Spec.PodSets, nil)
		s.enter(v1.GangQueued, Cause{stop.Reason, stop.Message})
		s.wait()
	}
}

// mayDelete reports whether the manager may delete a member that the job's operator has not deleted. On a requeue, the operator gets
// time to act first. The Job controller gets until the force-delete time, because it counts a pod that someone else deletes as
// failed or, on exit code 0, as succeeded.
func (s *step) mayDelete(m *Member) bool {
	stop, patience := s.memory.Stop, operatorPatience
	if m.tracked() {
		patience = max(patience, seconds(s.limits.ForceDeleteAfterSeconds))
	}
	return stop.Next != v1.GangQueued || s.Job.SuspendObserved || s.clock.Reached(latest(s.ManagerStart, &stop.At).Add(patience))
}

// reconsiderStop changes the outcome of a stop if later events call for it, such as the job's completion or deletion.
func (s *step) reconsiderStop() {
	stop := s.memory.Stop
	switch {
	case s.Job.Outcome != nil && outcomePhase(s.Job.Outcome) != stop.Next:
		s.stop(outcomePhase(s.Job.Outcome), s.outcomeCause())
	case stop.Next != v1.GangQueued:
	case s.Job.Deleted:
		s.fail(Cause{v1.ReasonDeleted, "the job was deleted"})
	case s.Job.Cancelled != "":
		s.fail(Cause{v1.ReasonCancelled, s.Job.Cancelled})
	case s.failedForGood():
		s.fail(*s.Job.Final)
	case s.gang.Spec.Unresumable && s.Job.EndsIfSuspended && !s.Job.Suspended:
		s.fail(Cause{v1.ReasonCannotResume, stop.Message + "; a Job without completions can't start again once a pod has succeeded"})
	}
}

// unwanted reports whether a stop should delete a member.
func (s *step) unwanted(m *Member) bool {
	stop := s.memory.Stop
	switch {
	case stop.Next == v1.GangQueued:
		return s.blocksNextAttempt(m)
	case m.live():
		// An unbound pod is kept if the job's objects are retained, because they would only create the pod again.
		return !stop.Spare || (!m.bound() && s.Job.Retention == nil)
	default:
		return s.Job.CleanPodPolicy == CleanAll
	}
}

// releaseRoom gives up the placement once no member is live, even if pod objects remain.
func (s *step) releaseRoom() {
	if s.find((*Member).live) == nil {
		s.status.Placement = nil
	}
	if undead := s.memory.Undead; undead != nil && s.clock.Reached(undead.Until.Time) {
		s.memory.Undead = nil
	}
}

// awaited describes anything unusual that the stop is waiting for, or returns "".
func (s *step) awaited() string {
	if undead := s.memory.Undead; undead != nil {
		return fmt.Sprintf("; force-deleted pods on %s may run until %s, when the grace period of their first delete ends",
			phrase.Count(len(undead.Placement.Nodes), "node"), phrase.Time(undead.Until.Time))
	}
	if silent := s.find(func(m *Member) bool {
		return m.terminating() && m.live() && m.bound() && s.Node(m.Node) == NodeNotReady
	}); silent != nil {
		return fmt.Sprintf("; node %s is not ready under pod %s; %s", silent.Node, silent.Name, s.describeSilentPod(silent))
	}
	if s.memory.Stop.Next != v1.GangQueued {
		return ""
	}
	stuck := s.all(func(m *Member) bool {
		return m.onlyFinalizersRemain() && s.clock.Reached(latest(m.GraceEnds, &s.memory.Stop.At).Add(operatorPatience))
	})
	if len(stuck) == 0 {
		return ""
	}
	s.enter(v1.GangStopping, Cause{v1.ReasonPodsRemain, describeLeftovers(stuck)})
	return "; " + describeLeftovers(stuck)
}

func (s *step) end() {
	stop := s.memory.Stop
	s.enter(stop.Next, Cause{stop.Reason, stop.Message})
	s.status.FinishedAt = stamp(s.Now)
	for i := range s.gang.Spec.PodSets {
		set := &s.gang.Spec.PodSets[i]
		set.Count = max(set.Count, s.memory.Sizes[set.Name])
	}
	s.memory.AvoidNodes, s.memory.OperatorBackoff, s.memory.StartFailure, s.memory.Sizes = nil, v1.OperatorBackoff{}, nil, nil
	for _, kind := range []string{v1.ConditionFinished, string(stop.Next)} {
		meta.SetStatusCondition(&s.status.Conditions, metav1.Condition{
			Type: kind, Status: metav1.ConditionTrue, LastTransitionTime: metav1.NewTime(s.Now).Rfc3339Copy(),
			Reason: string(stop.Reason), Message: stop.Message,
		})
	}
}
