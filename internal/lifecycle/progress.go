package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// watchProgress runs the start and recovery clocks, and dooms an attempt that outlasts one.
func (s *step) watchProgress() {
	if stranded := s.find(s.stranded); stranded != nil {
		s.awaitNode(stranded)
	} else if s.status.Phase == v1.GangStarting {
		s.awaitStart()
	} else if !s.stalled() {
		s.awaitRecovery()
	}
}

// stalled dooms a job whose pods follow one another if none has run for as long as a start may take.
func (s *step) stalled() bool {
	if !s.Job.Turnover || s.find(func(m *Member) bool { return s.present(m) && m.Phase == corev1.PodRunning }) != nil {
		s.memory.IdleSince = nil
		return false
	}
	s.memory.IdleSince = cmp.Or(s.memory.IdleSince, stamp(s.Now))
	if !s.timedOut(s.lastSuccessOr(s.memory.IdleSince.Time), s.limits.StartTimeoutSeconds) {
		return false
	}
	s.doom(Cause{v1.ReasonRecoveryTimeout, "no pod has run for " + phrase.Seconds(s.limits.StartTimeoutSeconds.Value)})
	return true
}

// lastSuccessOr moves a clock's start up to the last success: a gang that gets work done is not stuck.
func (s *step) lastSuccessOr(since time.Time) time.Time {
	for _, m := range s.all((*Member).succeeded) {
		since = latest(since, stamp(m.FinishedAt))
	}
	return since
}

// awaitNode gives a node that is not ready the recovery timeout to come back, as it does when its kubelet restarts.
func (s *step) awaitNode(stranded *Member) {
	s.memory.ShortSince = cmp.Or(s.memory.ShortSince, stamp(s.Now))
	if s.Node(stranded.Node) == NodeGone || s.timedOut(s.memory.ShortSince.Time, s.limits.RecoveryTimeoutSeconds) {
		if s.gang.Spec.Unresumable && s.limits.OnPodFailure == v1.ReplacePod {
			s.deleteAll(s.stranded) // A stop would end the job, which the other members can still finish.
		} else {
			s.doom(nodeLostCause(stranded))
		}
		return
	}
	s.enter(s.status.Phase, Cause{v1.ReasonShortOfMembers, fmt.Sprintf("node %s is not ready under pod %s; the gang is requeued if that lasts %s",
		stranded.Node, stranded.Name, phrase.Seconds(s.limits.RecoveryTimeoutSeconds.Value))})
}

func (s *step) awaitStart() {
	s.memory.ShortSince = nil
	attempt, seats := gangs.LastAttempt(s.gang), s.seats()
	started := len(s.all(func(m *Member) bool { return s.ready(m) || (s.current(m) && m.succeeded()) }))
	switch {
	case started > 0 && (started >= seats || s.lacking(s.ready) == 0), s.startedEnough(started):
		attempt.RunningAt = stamp(s.Now)
		s.memory.Setbacks = 0
		s.enterRunning()
	case s.Job.PodsExist && s.limits.OnPodFailure == v1.RequeueGang && s.find(s.present) != nil && s.lacking(s.current) > 0:
		s.blameGap() // They were bound together, and nothing creates them again.
	case s.Verdict.Decision == ledger.Unplaceable:
		s.doom(Cause{v1.ReasonNotBound, s.Verdict.Message + "; this costs no retry"})
	case gangs.AwaitsNodes(s.gang):
		if s.Verdict.Decision != ledger.Replan && s.timedOut(attempt.AdmittedAt.Time, s.limits.StartTimeoutSeconds) {
			s.doom(Cause{v1.ReasonNotBound, "no autoscaler made room for it within " + phrase.Seconds(s.limits.StartTimeoutSeconds.Value) + "; this costs no retry"})
		}
	case s.timedOut(attempt.AdmittedAt.Time, s.limits.StartTimeoutSeconds):
		s.missStart(seats, started, s.limits.StartTimeoutSeconds.Value)
	case s.Job.CreateWithin > 0 && s.lacking(s.current) > 0 && s.timedOut(attempt.AdmittedAt.Time, v1.Limit{Value: s.Job.CreateWithin}):
		s.missStart(seats, started, s.Job.CreateWithin)
	}
}

// missStart dooms an attempt that did not start in time. That is not the job's failure if its pods lacked nodes.
func (s *step) missStart(seats, started int, timeout int32) {
	message := fmt.Sprintf("%d of %s started within %s", started, phrase.Count(seats, "pod"), phrase.Seconds(timeout))
	laggard := s.find(func(m *Member) bool { return s.present(m) && m.live() && !m.Ready })
	if missing := s.lacking(s.current); laggard == nil && missing > 0 && s.Job.AnswersForPods {
		s.blame(nil, Cause{v1.ReasonStartTimeout, fmt.Sprintf("%s, and %d were never created", message, missing)})
		return
	}
	if laggard == nil {
		created := len(s.all(func(m *Member) bool { return s.current(m) && !m.deleted() }))
		s.doom(Cause{v1.ReasonNotBound, fmt.Sprintf("%s: %d were created and %d bound; this costs no retry", message, created, len(s.all(s.present)))})
		return
	}
	s.blame(laggard, Cause{v1.ReasonStartTimeout, fmt.Sprintf("%s; pod %s on node %s: %s",
		message, laggard.Name, laggard.Node, cmp.Or(laggard.Trouble, "not ready"))})
}

func (s *step) awaitRecovery() {
	if s.find(func(m *Member) bool { return m.Gone && s.present(m) }) != nil {
		s.wakeAt(s.Now.Add(time.Second)) // It may leave a gap, of which no watch will tell.
	}
	// A pod that went while no manager was watching leaves only a gap.
	quorate := s.quorate()
	vanished := !quorate && !s.Job.Turnover && s.lacking(s.present) > 0
	if vanished && s.limits.OnPodFailure == v1.RequeueGang && !s.Job.Patient {
		s.blameGap()
		return
	}
	if vanished || s.Verdict.Decision == ledger.Unplaceable {
		s.memory.ShortSince = cmp.Or(s.memory.ShortSince, stamp(s.Now))
	}
	// A member that merely turns unready starts no clock.
	lacking := s.lacking(s.ready)
	if s.memory.ShortSince == nil || lacking == 0 || quorate {
		s.memory.ShortSince = nil
		if s.status.Reason != v1.ReasonRunning {
			s.enterRunning()
		}
		return
	}

	if s.memory.ShortSince.After(s.Now) && s.find(func(m *Member) bool { return m.lost() && m.live() }) == nil {
		s.memory.ShortSince = stamp(s.Now)
	}
	short := fmt.Sprintf("short of %d of %s", lacking, phrase.Count(gangs.Size(s.gang), "pod"))
	timeout := phrase.Seconds(s.limits.RecoveryTimeoutSeconds.Value)
	if s.timedOut(s.lastSuccessOr(s.memory.ShortSince.Time), s.limits.RecoveryTimeoutSeconds) {
		s.missRecovery(fmt.Sprintf("was %s for %s", short, timeout))
	} else if s.status.Reason != v1.ReasonShortOfMembers {
		s.enter(v1.GangRunning, Cause{v1.ReasonShortOfMembers, fmt.Sprintf("%s; the gang is requeued if that lasts %s%s", short, timeout, s.describeFailures())})
	}
}

func (s *step) blameGap() {
	s.blame(nil, Cause{v1.ReasonMemberFailed, phrase.Count(s.lacking(s.present), "pod") + " vanished"})
}

// fallShort starts the recovery clock, from when the lost member's seat will be free.
func (s *step) fallShort(m *Member) {
	since := s.Now
	if m.live() && !s.Node(m.Node).lost() {
		since = latest(since, stamp(m.GraceEnds))
	}
	s.memory.ShortSince = cmp.Or(s.memory.ShortSince, stamp(since))
}

func (s *step) enterRunning() {
	s.enter(v1.GangRunning, Cause{v1.ReasonRunning, fmt.Sprintf("attempt %d runs with %s",
		s.status.Attempts, phrase.Count(s.seats(), "pod"))})
}

// present reports whether a member of this attempt has had a node, and was not lost.
func (s *step) present(m *Member) bool { return s.current(m) && m.bound() && !m.lost() }

func (s *step) ready(m *Member) bool { return s.present(m) && m.Ready }

// lacking counts how many more members would have to match for the gang to be whole.
func (s *step) lacking(matches func(*Member) bool) int32 {
	found := map[string]int32{}
	for _, m := range s.all(matches) {
		if !s.remembered(m) {
			found[m.PodSet]++
		}
	}
	var lacking int32
	unworked := s.unworkedSeats()
	for _, set := range s.gang.Spec.PodSets {
		if len(s.memory.Succeeded) > 0 {
			set.Count = min(set.Count, unworked[set.Name]) // A latecomer that waits for a seat is not missing.
		}
		if !slices.Contains(s.Job.Deferred, set.Name) {
			lacking += max(0, set.Count-found[set.Name])
		}
	}
	return lacking
}
