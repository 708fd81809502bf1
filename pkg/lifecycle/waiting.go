package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	historyLength  = 5
	nodesInHistory = 16
	// operatorPatience is how long the manager waits for a job's operator before it acts itself or reports the delay.
	operatorPatience = 5 * time.Second
	// preparationPoll is how often to check for objects that were just created. Their kind may not be watched yet.
	preparationPoll = 500 * time.Millisecond
)

// wait handles the phases Queued, Backoff and Paused.
func (s *step) wait() {
	wasInLine := s.memory.InLine
	reservation, outlook := s.status.Reservation, s.status.Outlook
	s.memory.InLine, s.status.Reservation, s.status.Outlook = false, nil, v1.Outlook{}

	if s.endIfOver() {
		return
	}
	if s.retriesSpent() {
		s.fail(s.retriesSpentCause())
		return
	}
	if !s.joinLine() {
		return
	}
	s.memory.InLine = true
	if !wasInLine {
		return
	}
	s.status.Outlook = outlook
	if s.Job.Changed {
		return
	}
	switch s.Decision.Action {
	case gangs.Admit:
		s.admit(s.Decision.Placement)
	case gangs.Wait:
		if s.status.KeptRoom == nil { // Room is still kept while a plan is being drafted.
			s.status.Reservation, s.status.Flavors, s.status.Outlook = s.Decision.Placement, s.Decision.Flavors, s.Decision.Outlook
		}
		s.enter(v1.GangQueued, Cause{s.Decision.Reason, s.Decision.Message})
	default:
		s.status.Reservation = reservation
	}
}

// joinLine sets the phase of a waiting gang. It reports whether the gang is ready to be admitted, and waits only for room.
func (s *step) joinLine() bool {
	unready := s.prepareJob()
	unreadySince := cmp.Or(s.memory.UnreadySince, stamp(s.Now))
	s.memory.UnreadySince = nil
	notBefore := latest(latest(time.Time{}, s.status.NotBefore), s.memory.OperatorBackoff.Until)
	switch {
	case s.Job.Paused:
		s.memory.StartFailure = nil // By pausing and resuming the job, its owner says that the cause is fixed.
		s.enter(v1.GangPaused, s.pausedCause())
	case s.Job.Inadmissible != nil:
		s.enter(v1.GangQueued, *s.Job.Inadmissible)
	case !s.clock.Reached(notBefore):
		s.status.NotBefore = stamp(notBefore)
		last := s.lastCause()
		s.enter(v1.GangBackoff, Cause{last.Reason, fmt.Sprintf("%s; back in line at %s%s", last.Message, phrase.Time(notBefore), s.describeKeptRoom())})
	case unready != nil:
		// A job is normally unready for a moment after a submission, an edit or a stop, so the reason is reported only later.
		s.memory.UnreadySince = unreadySince
		if s.clock.Reached(latest(s.ManagerStart, unreadySince).Add(operatorPatience)) {
			s.enter(v1.GangQueued, *unready)
		} else {
			s.status.Phase = v1.GangQueued
		}
	default:
		s.status.NotBefore = nil
		if s.status.Phase != v1.GangQueued {
			s.status.Phase, s.status.Message = v1.GangQueued, "back in line"
		}
		return true
	}
	return false
}

// prepareJob asks for the job to be suspended, and for the last attempt's leftovers to be removed. It returns what still keeps the
// job from being admitted, or nil.
func (s *step) prepareJob() *Cause {
	if !s.Job.Suspended {
		s.result.Job = SuspendJob
	} else if s.Job.NeedsCleanup || (s.Job.MissingPrerequisites && s.Job.Inadmissible == nil) {
		s.result.Job = CleanUpJob
	}
	s.deleteAll(func(m *Member) bool { return s.blocksNextAttempt(m) && !s.reusable(m) })
	if leftovers := s.all(s.blocksNextAttempt); len(leftovers) > 0 {
		return &Cause{v1.ReasonPodsRemain, describeLeftovers(leftovers)}
	}
	if s.Job.Leftover != "" {
		return &Cause{v1.ReasonPodsRemain, s.Job.Leftover}
	}
	if s.Job.MissingPrerequisites && s.Job.Inadmissible == nil {
		s.clock.WakeAt(s.Now.Add(preparationPoll))
		return &Cause{v1.ReasonComponentRefused, "the objects that its plan depends on, such as volume claims, are not ready yet"}
	}
	if s.result.Job != LeaveJob || !s.Job.SuspendObserved {
		return &Cause{v1.ReasonWaitingForOperator, fmt.Sprintf(
			"the %s's controller has not acknowledged that it is suspended; check that the controller runs, and see the job's events",
			s.gang.Spec.Job.Kind)}
	}
	return nil
}

// blocksNextAttempt reports whether a pod must be gone before a new attempt.
func (s *step) blocksNextAttempt(m *Member) bool {
	return !m.Gone && (m.live() || m.deleted() || s.Job.FixedNames)
}

// reusable reports whether a pod is kept for the next attempt instead of being deleted. Such a pod has not been
// bound, and nothing would replace it.
func (s *step) reusable(m *Member) bool { return s.Job.PodsExist && m.live() && !m.bound() }

// lastCause returns why the last attempt stopped.
func (s *step) lastCause() Cause {
	if last := gangs.LastAttempt(s.gang); last != nil {
		return Cause{last.Reason, last.Message}
	}
	return Cause{v1.ReasonSubmitted, "its controller is backing off after failed pods"}
}

func (s *step) pausedCause() Cause {
	return Cause{v1.ReasonPaused, fmt.Sprintf("paused after %s of run time, by the annotation %s or the job's suspend field", phrase.Seconds(s.activeSeconds()), v1.PausedAnnotation)}
}

func (s *step) admit(placement *v1.Placement) {
	s.status.Attempts++
	s.status.Placement, s.status.Flavors = placement, s.Decision.Flavors
	if len(s.status.History) >= historyLength { // The first attempt stays, as it often shows the first cause.
		s.status.History = slices.Delete(s.status.History, 1, 2)
	}
	s.status.History = append(s.status.History, v1.Attempt{
		Number:     s.status.Attempts,
		AdmittedAt: *stamp(s.Now),
		Nodes:      firstNodes(placement),
	})
	s.memory.InLine, s.memory.Passed = false, s.Decision.Passed
	s.status.Outlook, s.status.LastCheckpointAt, s.status.KeptRoom = v1.Outlook{}, nil, nil
	s.gang.Spec.PodSets, s.memory.Awaited = gangs.Sized(s.gang.Spec.PodSets, placement), s.Decision.Awaited
	s.noteSizes()
	s.enterStarting()
	if s.Job.RunsOnce != "" {
		s.announce(Cause{v1.ReasonRunsOnce, s.Job.RunsOnce + "; it is stopped only for a NodeReservation, past a deadline that was extended, or for another queue's guarantee that has no other victim"})
	}
}

func (s *step) enterStarting() {
	pods := phrase.Count(gangs.Size(s.gang), "pod")
	if s.status.Placement.Pending {
		s.enter(v1.GangStarting, Cause{v1.ReasonAwaitingNodes, fmt.Sprintf("attempt %d: %s left unschedulable for an autoscaler to see, as the gang %s",
			s.status.Attempts, pods, s.Decision.Message)})
		return
	}
	message := fmt.Sprintf("attempt %d: %s placed on %s", s.status.Attempts, pods, phrase.Count(len(s.status.Placement.Nodes), "node"))
	if len(s.status.Flavors) > 0 {
		message += ", with " + phrase.Flavors(s.status.Flavors)
	}
	if len(s.memory.Unplaced) > 0 {
		message = fmt.Sprintf("attempt %d: %d of %s placed; the others get nodes once they are created", s.status.Attempts, s.assignmentCount(), pods)
	}
	if s.gang.Spec.Evictable && slices.ContainsFunc(s.memory.Passed, func(terms v1.Passing) bool { return terms.DeadlineSeconds == nil && terms.GuessSeconds == nil }) {
		message += "; it is evictable, and is evicted if a gang that it has passed needs the room"
	}
	s.enter(v1.GangStarting, Cause{v1.ReasonAdmitted, message})
}

func firstNodes(placement *v1.Placement) []string {
	return placement.Nodes[:min(len(placement.Nodes), nodesInHistory)]
}
