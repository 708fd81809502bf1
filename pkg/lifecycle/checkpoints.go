package lifecycle

import (
	"fmt"
	"math"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// sameCheckpoint is the time within which the reports of several members are taken for one checkpoint.
const sameCheckpoint = 30 * time.Second

// NoteCheckpoint records that an active gang has saved its work, unless a later checkpoint is known.
func NoteCheckpoint(gang *v1.Gang, at time.Time) {
	status := &gang.Status
	last := gangs.LastAttempt(gang).AdmittedAt.Time
	if status.LastCheckpointAt != nil {
		last = status.LastCheckpointAt.Time
	}
	if !at.After(last) {
		return
	}
	if status.LastCheckpointAt = (&metav1.Time{Time: at}); at.Sub(last) >= sameCheckpoint {
		status.Memory.CheckpointSeconds = int32(min(gangs.WholeSeconds(at.Sub(last)), math.MaxInt32))
	}
}

// awaitsCheckpoint reports whether an eviction is put off until the job's next checkpoint. That checkpoint must be due so soon that
// the stop is still over within forceDeleteAfterSeconds, and the wait must be shorter than the work that it saves.
func (s *step) awaitsCheckpoint() bool {
	last, every := s.status.LastCheckpointAt, time.Duration(s.memory.CheckpointSeconds)*time.Second
	if last == nil || every == 0 {
		return false
	}
	evictAt := last.Add(every + min(max(every/10, sameCheckpoint), time.Minute)).Truncate(time.Second)
	switch told := s.memory.EvictAt; {
	case told == nil:
	case told.Time.Equal(evictAt):
		return !s.clock.Reached(evictAt)
	default: // A new checkpoint has moved that time. Slower members may still be writing their parts of it.
		return gangs.Size(s.gang) > 1 && !s.clock.Reached(told.Time) && !s.clock.Reached(last.Add(sameCheckpoint))
	}
	wait := evictAt.Sub(s.Now)
	if wait+gangs.TimeToStop(s.gang) > seconds(s.limits.ForceDeleteAfterSeconds) || wait > gangs.Unsaved(s.gang, s.Now) || s.clock.Reached(evictAt) {
		return false
	}
	s.memory.EvictAt = &metav1.Time{Time: evictAt}
	s.announce(Cause{v1.ReasonStopAhead, fmt.Sprintf("it is stopped after its next checkpoint, or at %s: %s", phrase.Time(evictAt), s.Decision.Message)})
	return true
}

// forgetWithdrawnEviction lets a later eviction wait for a checkpoint of its own. A new manager takes a moment to decide again.
func (s *step) forgetWithdrawnEviction() {
	if s.memory.EvictAt != nil && s.Decision.Action != gangs.Evict && s.clock.Reached(s.ManagerStart.Add(time.Minute)) {
		s.memory.EvictAt = nil
	}
}
