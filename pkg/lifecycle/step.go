package lifecycle

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Step returns the next version of a Gang, and the actions to carry out after storing it. Step does not modify its arguments.
func Step(gang *v1.Gang, seen Observation) Result {
	// The API stores times in microseconds, and the stored times must equal the times that this step decides on.
	seen.Now = seen.Now.Truncate(time.Microsecond)
	s := &step{Observation: seen, gang: gang.DeepCopy(), clock: timing.Clock{Now: seen.Now}}
	s.status = &s.gang.Status
	s.memory = &s.status.Memory
	s.limits = &s.status.Limits
	s.result.Gang = s.gang

	if s.status.Phase == "" {
		s.status.Phase, s.status.Reason, s.status.Message = v1.GangQueued, v1.ReasonSubmitted, "waits for a first decision"
	}
	if s.Job.Inherited && s.status.Attempts == 0 && gangs.Waiting(s.gang) {
		s.inherit()
	}
	if !s.Job.Deleted {
		s.status.FailedIndexes = phrase.Clip(s.Job.FailedIndexes)
	}
	s.excuseShedMembers()
	s.refund()
	s.refundForSetAsideNodes()
	s.reviewKeptRoom()
	s.followOperatorBackoff()

	// A gang may pass through several phases in one step, each at most once.
	if gangs.Waiting(s.gang) {
		s.wait()
	}
	if gangs.Active(s.gang) {
		s.run()
	}
	if s.status.Phase == v1.GangStopping {
		s.Decision = gangs.Decision{} // The decision was for the previous phase.
		s.finishStopping()
	}
	if gangs.Ended(s.gang) {
		s.afterEnd()
	}
	s.forceOverdue()
	s.result.Wake = s.clock.Wake
	return s.result
}

// step holds the state of one call of Step.
type step struct {
	Observation
	gang   *v1.Gang
	status *v1.GangStatus
	memory *v1.Memory
	limits *v1.Limits
	clock  timing.Clock
	result Result
	// completeSince holds since when each pod set has had enough pods that still live. It is filled on first use.
	completeSince map[string]time.Time
}

// enter sets the phase, the reason and the message. It emits an Event if the reason has changed.
func (s *step) enter(phase v1.GangPhase, cause Cause) {
	if cause.Reason != s.status.Reason {
		s.announce(cause)
	}
	s.status.Phase, s.status.Reason, s.status.Message = phase, cause.Reason, phrase.Clip(cause.Message)
}

func (s *step) announce(cause Cause) {
	cause.Message = phrase.Clip(cause.Message)
	s.result.Events = append(s.result.Events, Event{Warning: !routine[cause.Reason], Cause: cause})
}

// routine holds the reasons whose Events are Normal. Every other reason gives a Warning.
var routine = map[v1.Reason]bool{
	v1.ReasonQueueFull: true, v1.ReasonQueuePaused: true, v1.ReasonNoRoom: true, v1.ReasonPreempting: true, v1.ReasonWaitingForPods: true,
	v1.ReasonRoomBooked: true, v1.ReasonAwaitingNodes: true, v1.ReasonRunsOnce: true, v1.ReasonNamespaceQuotaFull: true, v1.ReasonPlanning: true,
	v1.ReasonAdmitted: true, v1.ReasonRunning: true, v1.ReasonReplanned: true, v1.ReasonPaused: true, v1.ReasonRequeued: true,
	v1.ReasonGrown: true, v1.ReasonUserLimitReached: true, v1.ReasonDependency: true,
	v1.ReasonCheckingNodes: true, v1.ReasonFailureRefunded: true, v1.ReasonCompleted: true, v1.ReasonDeleted: true, v1.ReasonCancelled: true,
}

// find returns the first member that matches, or nil.
func (s *step) find(matches func(*Member) bool) *Member {
	for i := range s.Members {
		if matches(&s.Members[i]) {
			return &s.Members[i]
		}
	}
	return nil
}

// all returns the members that match.
func (s *step) all(matches func(*Member) bool) []*Member {
	var found []*Member
	for i := range s.Members {
		if matches(&s.Members[i]) {
			found = append(found, &s.Members[i])
		}
	}
	return found
}

// assignmentCount counts the members that the attempt has room for.
func (s *step) assignmentCount() int { return len(gangs.Assignments(s.status.Placement)) }

// current reports whether a member belongs to the newest attempt.
func (s *step) current(m *Member) bool { return m.Attempt == s.status.Attempts }

func stamp(instant time.Time) *metav1.MicroTime { return &metav1.MicroTime{Time: instant} }

func seconds(limit v1.Limit) time.Duration { return time.Duration(limit.Value) * time.Second }

func latest(instant time.Time, other *metav1.MicroTime) time.Time {
	if other != nil && other.After(instant) {
		return other.Time
	}
	return instant
}
