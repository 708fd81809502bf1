package gangspec

import (
	"cmp"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const heartbeatTimeout = 10 * time.Minute

// heartbeat is a value of the annotation, and when this manager first saw it. The clock of whoever wrote it may be wrong.
type heartbeat struct {
	value  string
	seenAt time.Time
}

// followHeartbeat cancels a job whose owner has gone, such as a shell whose terminal has lost its network.
func (up *update) followHeartbeat() {
	value, job := up.in.Job.Object().GetAnnotations()[v1.HeartbeatAnnotation], up.out.Gang.Spec.Job.UID
	if value == "" || gangs.Ended(up.out.Gang) {
		return
	}
	known, _ := up.heartbeats.Get(job)
	last, _ := known.(heartbeat)
	if last.value != value {
		last = heartbeat{value, up.in.Now}
		up.heartbeats.Set(job, last, forgetJobsAfter)
	}
	if state := &up.out.State; up.clock.Reached(last.seenAt.Add(heartbeatTimeout)) {
		state.Cancelled = cmp.Or(state.Cancelled, "cancelled, as the annotation "+v1.HeartbeatAnnotation+" was not renewed for ten minutes")
	}
}
