package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// watchProgress fails an attempt that exceeds its start timeout or its recovery timeout.
func (s *step) watchProgress() {
	if onLostNode := s.find(s.onLostNode); onLostNode != nil {
		s.awaitNode(onLostNode)
		return
	}
	s.memory.SilentSince = nil
	switch {
	case s.memory.ShortSince != nil && s.noPodLeft():
		s.failAttempt(Cause{v1.ReasonRecoveryTimeout, "it lost a pod, and no other is left" + noRetrySpent})
	case s.status.Phase == v1.GangStarting:
		s.awaitStart()
	case !s.failIfIdle():
		s.awaitRecovery()
	}
}

// noPodLeft reports whether a job whose pods exist before admission has no live pod left. Such a gang loses
// nothing by giving back its room.
func (s *step) noPodLeft() bool {
	return s.Job.PodsExist && s.limits.OnPodFailure == v1.FollowOperator && s.find(func(m *Member) bool { return s.current(m) && m.live() && !m.deleted() }) == nil
}

// failIfIdle applies to a job whose pods run one after another. If no pod has run for the length of the start timeout, stalled fails
// the attempt and returns true.
func (s *step) failIfIdle() bool {
	timeout := s.limits.StartTimeoutSeconds
	working := func(m *Member) bool {
		return s.present(m) && (m.Phase == corev1.PodRunning || (!isSet(timeout) && m.live() && m.Stuck == ""))
	}
	if !s.Job.SequentialPods || s.find(working) != nil {
		s.memory.IdleSince = nil
		return false
	}
	s.memory.IdleSince = cmp.Or(s.memory.IdleSince, stamp(s.Now))
	if !s.timedOut(s.lastSuccessOr(s.memory.IdleSince.Time), timeout) {
		return false
	}
	message := "no pod has run for " + phrase.Seconds(timeout.Value)
	if stall := s.stall(s.Now); stall != nil {
		message += ": " + stall.String()
	}
	s.failAttempt(Cause{v1.ReasonRecoveryTimeout, message})
	return true
}

// lastSuccessOr returns the later of since and the last success of a member. Timeouts count from that time, because a gang that
// finishes work is not stuck.
func (s *step) lastSuccessOr(since time.Time) time.Time {
	for _, m := range s.all((*Member).succeeded) {
		since = latest(since, stamp(m.FinishedAt))
	}
	return since
}

func (s *step) awaitRecovery() {
	if s.find(func(m *Member) bool { return m.Gone && s.present(m) }) != nil {
		s.clock.WakeAt(s.Now.Add(time.Second)) // The removed pod may leave a gap, and no watch event will report the gap.
	}
	// A quorum of 0 lets the gang lose any member. But the gang is still short while a live pod, such as a replacement, is not ready.
	hasQuorum := s.toleratesLosses() || (s.hasQuorum() && s.find(func(m *Member) bool { return s.current(m) && m.live() && !m.Ready }) == nil)
	// A pod that was removed while no manager was running leaves only an empty assignment.
	// An elastic gang has one after it has grown, too.
	vanished := !hasQuorum && !s.Job.SequentialPods && s.lacking(s.present) > 0
	if vanished && s.requeuesForAGap() && gangs.ElasticSet(s.gang.Spec.PodSets) == nil {
		s.failForMissingPods()
		return
	}
	if vanished || s.Decision.Action == gangs.Unplaceable {
		s.memory.ShortSince = cmp.Or(s.memory.ShortSince, stamp(s.Now))
	}
	// A member that only turns unready does not start the recovery timeout.
	lacking := s.lacking(s.ready)
	if s.memory.ShortSince == nil || lacking == 0 || hasQuorum {
		s.memory.ShortSince, s.memory.StuckSince = nil, nil
		s.enterRunning()
		return
	}
	if s.memory.ShortSince.After(s.Now) && s.find(func(m *Member) bool { return m.lost() && m.live() }) == nil {
		s.memory.ShortSince = stamp(s.Now)
	}
	s.runShort(fmt.Sprintf("short of %d of %s", lacking, phrase.Count(gangs.Size(s.gang), "pod")))
}

func (s *step) requeuesForAGap() bool {
	return !s.Job.ToleratesFailures && (s.limits.OnPodFailure == v1.RequeueGang || (s.Job.Quorum != nil && !s.hasQuorum()))
}

// runShort applies the recovery timeout to a gang that is short of members. If no timeout is set, a replacement pod may take any
// time while it makes progress.
func (s *step) runShort(short string) {
	limit, since := s.limits.RecoveryTimeoutSeconds, s.lastSuccessOr(s.memory.ShortSince.Time)
	timeout, stall := phrase.Seconds(limit.Value), s.stall(since)
	var cause, outlook string
	if stall != nil && stall.quote != "" {
		cause = "; " + stall.String()
	}
	switch {
	case s.hasMinimum(s.ready):
		// An elastic gang works without the member that it lacks. To have grown must not cost it the attempt.
	case isSet(limit):
		outlook = "; the gang is requeued if that lasts until " + phrase.Time(s.timeoutAt(since, limit))
	case stall == nil, s.Job.SequentialPods, s.gang.Spec.Unresumable:
		// No timeout applies. In a job with sequential pods, the other members keep working. An unresumable job
		// would lose its work for good.
	default:
		since, outlook = stall.since, "; the gang is requeued if a replacement makes no progress for "+timeout
	}
	if outlook != "" && s.timedOut(since, limit) {
		s.missRecovery(fmt.Sprintf("was %s for %s%s", short, timeout, cause))
	} else if s.status.Reason != v1.ReasonShortOfMembers || cause != "" || outlook == "" || !strings.HasPrefix(s.status.Message, short+outlook) {
		s.enter(v1.GangRunning, Cause{v1.ReasonShortOfMembers, short + outlook + s.describeFailures() + cause + s.describeSilentNodes()})
	}
}

func (s *step) failForMissingPods() {
	s.failAttemptAtCost(nil, Cause{v1.ReasonMemberFailed, phrase.Count(s.lacking(s.present), "pod") + " vanished"})
}

// fallShort starts the recovery timeout. The timeout counts from when the lost member's assignment will be free.
func (s *step) fallShort(m *Member) {
	since := s.Now
	if m.live() && !s.Node(m.Node).lost() {
		since = latest(since, stamp(m.GraceEnds))
	} else if m.live() && s.Node(m.Node) == NodeNotReady {
		since = latest(since, stamp(s.silentForceTime(m)))
	}
	// If no timeout is set, each lost member restarts the clock. A pod that a kubelet rejected does not restart it.
	// For an elastic gang, so does the loss that takes it below its minimum.
	if s.memory.ShortSince == nil || (!isSet(s.limits.RecoveryTimeoutSeconds) && !m.Rejected) ||
		s.hasMinimum(func(other *Member) bool { return other.UID == m.UID || s.ready(other) }) {
		s.memory.ShortSince = stamp(latest(since, s.memory.ShortSince))
	}
}

func (s *step) runningCause() Cause {
	return Cause{v1.ReasonRunning, fmt.Sprintf("attempt %d runs with %s", s.status.Attempts, phrase.Count(s.assignmentCount(), "pod")) + s.describeSilentNodes()}
}

func (s *step) enterRunning() {
	cause := s.runningCause()
	if s.gang.Spec.Unresumable && (s.Job.Paused || s.Job.Requeue == s.status.Attempts) {
		cause = Cause{v1.ReasonCannotResume, cause.Message + "; the request to stop it is refused: " + s.Job.RunsOnce}
	}
	if s.status.Phase != v1.GangRunning || s.status.Reason != cause.Reason {
		s.enter(v1.GangRunning, cause)
	}
}

// present reports whether a member of this attempt has had a node, and was not lost.
func (s *step) present(m *Member) bool { return s.current(m) && m.bound() && !m.lost() && !s.shed(m) }

func (s *step) ready(m *Member) bool { return s.present(m) && m.Ready }

// lacking counts how many more members would have to match for every pod set to be complete.
func (s *step) lacking(matches func(*Member) bool) int32 {
	return s.lackingOf(matches, func(v1.PodSet) bool { return true })
}

// lackingOf is like lacking, but only for the pod sets that counts selects.
func (s *step) lackingOf(matches func(*Member) bool, counts func(v1.PodSet) bool) int32 {
	found := map[string]int32{}
	for _, m := range s.all(matches) {
		if !s.remembered(m) {
			found[m.PodSet]++
		}
	}
	var lacking int32
	unworked := s.awaitingSuccess()
	for _, set := range s.gang.Spec.PodSets {
		if len(s.memory.Succeeded) > 0 {
			set.Count = min(set.Count, unworked[set.Name]) // An extra pod that waits for an assignment is not missing.
		}
		if counts(set) && !slices.Contains(s.Job.Deferred, set.Name) {
			lacking += max(0, set.Count-found[set.Name])
		}
	}
	return lacking
}
