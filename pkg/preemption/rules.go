package preemption

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Preemptor is a waiting gang, as the rules see it. It is comparable, so it can be the key of a cache.
type Preemptor struct {
	Queue string
	// Priority is the gang's priority, capped by its Queue's maxPriority.
	Priority int64
	// PreemptionPolicy is that of the gang's PriorityClass.
	PreemptionPolicy corev1.PreemptionPolicy
	// WithinQueue, Reclaim and DryRun are its Queue's preemption policy, with the defaults filled in.
	WithinQueue, Reclaim v1.PreemptionScope
	DryRun               bool
	// Autoscaled says that its Queue's nodes come on demand.
	Autoscaled bool
	// FailedToStart says that its last attempt could not start, and that the cause has not changed since.
	FailedToStart bool
	// Job and Attempts are how the gangs that were backfilled ahead of it refer to it.
	Job      types.UID
	Attempts int32
}

// Candidate is a gang that holds room, as one preemptor sees it.
type Candidate struct {
	Gang *v1.Gang
	// Priority is the gang's priority, capped by its Queue's maxPriority.
	Priority int64
	// MinRuntime is its Queue's minRuntimeSeconds.
	MinRuntime time.Duration
	// Toleration is that of its PriorityClass.
	Toleration Toleration

	// SharesRoom says that it runs in the preemptor's pool, or in the same tree of queues. That goes without saying within one queue.
	SharesRoom bool
	// Claimed says that the preemptor would stay within a guarantee that this gang's queue has no part in.
	Claimed bool
	// Borrows says that no guarantee shields this gang from the preemptor.
	Borrows bool
}

// Reason is the rule that lets a preemptor evict a gang.
type Reason string

// The rules, in the order in which they are tried.
const (
	// NoReason says that no rule applies.
	NoReason Reason = ""
	// Finished is for a gang that has ended, and keeps idle pods.
	Finished Reason = "Finished"
	// Overtime is for a gang that has run past the deadline which the preemptor's booking counts on.
	Overtime Reason = "Overtime"
	// Backfilled is for an evictable gang that was started in the preemptor's booked room.
	Backfilled Reason = "Backfilled"
	// LowerPriority is for a gang of the preemptor's own queue.
	LowerPriority Reason = "LowerPriority"
	// Reclaim is for a gang of another queue, which borrows what the preemptor's queue is guaranteed.
	Reclaim Reason = "Reclaim"
)

// Eligibility says whether a preemptor may evict a gang.
type Eligibility struct {
	// Reason is the rule that applies, even if the gang is protected.
	Reason Reason
	// ProtectedUntil is when the gang's protection from that rule ends. It is zero for no protection, and may be gang.Never.
	ProtectedUntil time.Time
	// Protection says why no rule applies, or what lasts until ProtectedUntil. It is empty for a gang that is not in the preemptor's way.
	Protection Protection
	// OvertimeAt is when the rule Overtime will begin to apply, or zero.
	OvertimeAt time.Time
}

// Allowed reports whether the gang may be evicted at an instant.
func (e Eligibility) Allowed(now time.Time) bool {
	return e.Reason != NoReason && !now.Before(e.ProtectedUntil)
}

// Evaluate applies the rules and the protections to one gang.
func (p Preemptor) Evaluate(c Candidate, now time.Time) Eligibility {
	switch {
	case c.Gang.Spec.Queue != p.Queue && !c.SharesRoom:
		return Eligibility{}
	case gangs.Ended(c.Gang):
		return p.protect(c, Finished)
	case p.FailedToStart:
		return Eligibility{}
	}
	overtimeAt := p.OvertimeAt(c, now)
	if !now.Before(overtimeAt) {
		return p.protect(c, Overtime)
	}
	reason, protection := p.reasonByPolicy(c)
	eligibility := p.protect(c, reason)
	eligibility.Protection |= protection
	if !overtimeAt.Equal(gangs.Never) {
		eligibility.OvertimeAt = overtimeAt
	}
	return eligibility
}

// reasonByPolicy applies the rules that a PriorityClass or a Queue can turn off.
func (p Preemptor) reasonByPolicy(c Candidate) (Reason, Protection) {
	sameQueue, lower := c.Gang.Spec.Queue == p.Queue, c.Priority < p.Priority
	switch {
	case p.PreemptionPolicy == corev1.PreemptNever:
		return NoReason, ByPreemptionPolicy
	case p.MayEvictBackfilled(c):
		return Backfilled, 0
	case sameQueue && !lower:
		return NoReason, ByPriority
	case sameQueue && p.WithinQueue != v1.PreemptLowerPriority:
		return NoReason, ByWithinQueue
	case sameQueue:
		return LowerPriority, 0
	case !c.Claimed:
		return NoReason, ByLackOfGuarantee
	case !c.Borrows:
		return NoReason, ByGuarantee
	case p.Reclaim == v1.PreemptNever, p.Reclaim == v1.PreemptLowerPriority && !lower:
		return NoReason, ByReclaim
	default:
		return Reclaim, 0
	}
}

// exempt reports whether no rule may evict the gang. We can't start again what another controller has started.
func (c Candidate) exempt() bool { return c.Gang.Status.Memory.Inherited }

// protect adds the protection that a gang has from a rule.
func (p Preemptor) protect(c Candidate, reason Reason) Eligibility {
	eligibility, tolerated := Eligibility{Reason: reason}, c.Toleration.against(p.Priority)
	switch {
	case reason == NoReason:
	case c.exempt():
		eligibility.ProtectedUntil, eligibility.Protection = gangs.Never, ByOtherController
	case reason == LowerPriority && c.Gang.Spec.Unresumable:
		eligibility.ProtectedUntil, eligibility.Protection = gangs.Never, ByRunningOnce
	case reason != LowerPriority && reason != Reclaim, c.Gang.Status.KeptRoom != nil: // Nothing runs in room that is kept.
	case tolerated < 0:
		eligibility.ProtectedUntil, eligibility.Protection = gangs.Never, ByToleration
	case gangs.LastAttempt(c.Gang) == nil:
	case tolerated > c.MinRuntime:
		eligibility.ProtectedUntil, eligibility.Protection = gangs.LastAttempt(c.Gang).AdmittedAt.Add(tolerated), ByToleration
	default:
		eligibility.ProtectedUntil, eligibility.Protection = gangs.LastAttempt(c.Gang).AdmittedAt.Add(c.MinRuntime), ByMinRuntime
	}
	return eligibility
}

// Explain tells a victim's owner why it is evicted. The name is what that owner may be told of the preemptor.
func (p Preemptor) Explain(name string, victim Candidate, reason Reason) string {
	const free = "; this costs no retry"
	switch reason {
	case Finished:
		return fmt.Sprintf("the pods that it kept after its end are deleted, as %s needs their room", name)
	case Overtime:
		return fmt.Sprintf("preempted by %s, whose booking counted on the deadline that it had before an extension", name) + free
	case Backfilled:
		return fmt.Sprintf("preempted by %s, which it had passed as an evictable job", name) + free
	case LowerPriority:
		return fmt.Sprintf("preempted by %s, of priority %d to its %d", name, p.Priority, victim.Priority) + free
	case Reclaim:
		return fmt.Sprintf("preempted by %s, as queue %s takes back what it is guaranteed from queue %s", name, p.Queue, victim.Gang.Spec.Queue) + free
	default:
		return ""
	}
}
