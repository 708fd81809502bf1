package lifecycle

import (
	"fmt"
	"hash/fnv"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// activeSeconds returns the run time so far, summed over attempts.
func (s *step) activeSeconds() int64 {
	return int64(gangs.RunTime(s.gang, s.Now) / time.Second)
}

// quickStart is how long a start may take before the first container's start time is stored in a write of its own.
const quickStart = 30 * time.Second

// noteStart records when the attempt's first container started. An attempt in which no container started has no run time.
func (s *step) noteStart() {
	attempt := gangs.LastAttempt(s.gang)
	if s.status.Phase != v1.GangStarting || attempt.StartedAt != nil {
		return
	}
	first := s.Now
	for _, m := range s.all(s.ran) {
		if m.RanAt.Before(first) {
			first = m.RanAt
		}
		// The start is never put before the admission: a node's clock may differ from ours, and reports whole seconds.
		attempt.StartedAt = stamp(latest(first, &attempt.AdmittedAt))
	}
}

func (s *step) ran(m *Member) bool { return s.current(m) && !m.RanAt.IsZero() }

// outcomePatience is how long a deadline is extended when the work is done but the operator has yet to report the outcome.
const outcomePatience = time.Minute

func (s *step) pastDeadline() bool {
	if deadline, runs := gangs.DeadlineAt(s.gang); runs {
		if s.decided() || (!s.Job.SequentialPods && len(s.all(s.finished)) >= s.assignmentCount()) {
			deadline = deadline.Add(outcomePatience)
		}
		return s.clock.Reached(deadline)
	}
	left, limited := gangs.RunTimeLeft(s.gang)
	return limited && left <= 0
}

// timedOut reports whether a start or recovery timeout has expired. The timeout counts from no earlier than the manager's start and
// the end of the Job controller's back-off, because no pod could be bound before either.
func (s *step) timedOut(since time.Time, timeout v1.Limit) bool {
	return s.clock.Reached(s.timeoutAt(since, timeout))
}

func (s *step) timeoutAt(since time.Time, timeout v1.Limit) time.Time {
	return latest(latest(since, stamp(s.ManagerStart)), s.memory.OperatorBackoff.Until).Add(seconds(timeout))
}

// retryDelay returns the delay after the nth failure or setback. The jitter depends only on the job's UID and the attempt, so that a
// repeated step gives the same answer.
func (s *step) retryDelay(n int32) time.Duration {
	ceiling := seconds(s.limits.MaxRetryDelaySeconds)
	delay := timing.Doubled(seconds(s.limits.RetryDelaySeconds), n, ceiling)
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, s.gang.Spec.Job.UID, s.status.Attempts)
	jitter := delay / 10 / 1000 * time.Duration(hash.Sum32()%1000)
	return min(delay+jitter, ceiling).Truncate(time.Microsecond)
}

// The Job controller's delay before it creates pods after a failure. Suspending the Job does not clear the delay.
const (
	firstOperatorBackoff = 10 * time.Second
	maxOperatorBackoff   = 10 * time.Minute
)

func (s *step) followOperatorBackoff() {
	backoff := &s.memory.OperatorBackoff
	if s.Job.Deleted || gangs.Ended(s.gang) {
		return
	}
	if s.Job.FailedPods < backoff.Failed {
		*backoff = v1.OperatorBackoff{} // The count fell, so the Job that keeps it was created again.
	}
	if backoff.Streak > 0 && s.Job.SucceededPods != backoff.Succeeded {
		*backoff = v1.OperatorBackoff{Failed: backoff.Failed}
	}
	if fresh := s.Job.FailedPods - backoff.Failed; fresh > 0 {
		backoff.Failed = s.Job.FailedPods
		s.extendOperatorBackoff(fresh)
	}
}

func (s *step) extendOperatorBackoff(failedPods int32) {
	backoff := &s.memory.OperatorBackoff
	backoff.Streak += failedPods
	if s.Job.MaxStreak > 0 {
		backoff.Streak = min(backoff.Streak, s.Job.MaxStreak)
	}
	backoff.Succeeded = s.Job.SucceededPods
	backoff.Until = stamp(s.Now.Add(timing.Doubled(firstOperatorBackoff, backoff.Streak, maxOperatorBackoff)))
}
