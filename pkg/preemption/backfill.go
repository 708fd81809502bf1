package preemption

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// CouldEvictBackfilled reports whether the preemptor could evict a gang that starts in its booked room.
// The gang must have agreed to that, and the preemptor must be allowed to evict.
func (p Preemptor) CouldEvictBackfilled(c Candidate) bool {
	scope := p.Reclaim
	if c.Gang.Spec.Queue == p.Queue {
		scope = p.WithinQueue
	}
	agreed := c.Gang.Spec.Evictable && !c.Gang.Spec.Unresumable && c.Toleration.against(p.Priority) == 0 && c.Borrows
	return agreed && !c.exempt() && scope != v1.PreemptNever && p.PreemptionPolicy != corev1.PreemptNever && !p.DryRun && !p.Autoscaled && !p.FailedToStart
}

// MayEvictBackfilled reports whether a running gang was started in the preemptor's booked room at the risk of eviction.
func (p Preemptor) MayEvictBackfilled(c Candidate) bool {
	return p.AtRisk(c.Gang.Status.Memory.Passed) && p.CouldEvictBackfilled(c)
}

// AtRisk reports whether the terms of a backfill let the preemptor evict an evictable gang at any time.
func (p Preemptor) AtRisk(passed []v1.Passing) bool {
	terms := p.termsIn(passed)
	return terms != nil && terms.DeadlineSeconds == nil && terms.GuessSeconds == nil
}

// Guess returns the run time on whose guess a gang was backfilled ahead of the preemptor, if it was.
func (p Preemptor) Guess(passed []v1.Passing) (runTime time.Duration, guessed bool) {
	if terms := p.termsIn(passed); terms != nil && terms.GuessSeconds != nil {
		return time.Duration(*terms.GuessSeconds) * time.Second, true
	}
	return 0, false
}

// OvertimeAt returns when a running gang passes the deadline that the preemptor's booking counts on.
// That is gang.Never, unless the gang has extended its deadline since.
func (p Preemptor) OvertimeAt(c Candidate, now time.Time) time.Time {
	status := &c.Gang.Status
	terms := p.termsIn(status.Memory.Passed)
	if terms == nil || terms.DeadlineSeconds == nil || !gangs.Active(c.Gang) || c.exempt() || !c.Borrows {
		return gangs.Never
	}
	if deadline := status.Limits.ActiveDeadlineSeconds; deadline != nil && deadline.Value <= *terms.DeadlineSeconds {
		return gangs.Never
	}
	since, started := gangs.RunningSince(c.Gang)
	if !started {
		since = now
	}
	return since.Add(time.Duration(int64(*terms.DeadlineSeconds)-status.ActiveSeconds) * time.Second)
}

// termsIn finds the terms that name the preemptor. Terms lapse once the preemptor has had another attempt.
func (p Preemptor) termsIn(passed []v1.Passing) *v1.Passing {
	for i, terms := range passed {
		if terms.UID == p.Job && terms.Attempts == p.Attempts {
			return &passed[i]
		}
	}
	return nil
}
