package lifecycle

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// LogCheck is what a look at the members' logs has shown.
type LogCheck struct {
	// At is when the look began. LastLine is the time of the latest line that it found, which may be zero.
	At, LastLine time.Time
	// Unreadable says that a log could not be read, so that a later line may have been missed.
	Unreadable bool
	// Partial says that the look ended at a line which was recent enough then. The logs that it left out may have later lines.
	Partial bool
}

// checksPerTimeout is how often, within one progress timeout, logs that can't be read are tried again.
const checksPerTimeout = 4

// watchForHang fails a running attempt in which no member has logged a line or reported a checkpoint for the progress timeout.
// The logs are looked at only once all else that is known of the gang is that old.
func (s *step) watchForHang() {
	limit, attempt := s.limits.ProgressTimeoutSeconds, gangs.LastAttempt(s.gang)
	if limit == nil || limit.Value == 0 || (s.Job.SinglePod && limit.Source == v1.FromQueue) ||
		s.status.Reason != v1.ReasonRunning || attempt.RunningAt == nil || s.find(s.isComingUp) != nil {
		return
	}
	since := latest(latest(s.lastProgress(), attempt.RunningAt), stamp(s.LogCheck.LastLine))
	if checkpoint := s.status.LastCheckpointAt; checkpoint != nil {
		since = latest(since, stamp(checkpoint.Time))
	}
	switch due, check := since.Add(seconds(*limit)), s.LogCheck; {
	case !s.clock.Reached(due):
	case check.At.Before(due), check.Partial:
		s.result.CheckLogs = true
	case check.Unreadable:
		s.result.CheckLogs = s.clock.Reached(check.At.Add(seconds(*limit) / checksPerTimeout))
	default:
		s.failAttemptAtCost(nil, Cause{v1.ReasonProgressTimeout,
			"it has hung: no member has logged a line or reported a checkpoint since " + phrase.Time(since) + ", and its progress timeout is " + phrase.Seconds(limit.Value)})
	}
}

// isComingUp reports whether a member has yet to run its main containers. The others may be waiting for it.
func (s *step) isComingUp(m *Member) bool {
	return s.present(m) && m.live() && m.Phase == corev1.PodPending
}
