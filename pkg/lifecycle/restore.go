package lifecycle

import (
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// WithoutPods returns a Gang from a backup, for a job that was created again and has none of its old pods. An attempt that ran at the
// time of the backup ends then, at no cost.
func WithoutPods(gang *v1.Gang, backedUp time.Time) *v1.Gang {
	gang = gang.DeepCopy()
	status := &gang.Status
	if gangs.Active(gang) {
		status.ActiveSeconds, status.Goodput = gangs.WholeSeconds(gangs.RunTime(gang, backedUp)), gangs.GoodputAt(gang, backedUp)
		attempt := gangs.LastAttempt(gang)
		attempt.StoppedAt, attempt.Reason, attempt.Message = stamp(backedUp), v1.ReasonDisrupted, "it was restored from a backup"+noRetrySpent
	}
	// Gangs that had to join the line again would be admitted in the order in which they happen to do so.
	stop, inLine := status.Memory.Stop, status.Memory.InLine || gangs.Active(gang)
	status.Placement, status.Reservation, status.KeptRoom, status.NodeReservation, status.Outlook = nil, nil, nil, nil, v1.Outlook{}
	status.Memory = v1.Memory{InLine: inLine, QueuesAbove: status.Memory.QueuesAbove, Sizes: status.Memory.Sizes, AvoidNodes: status.Memory.AvoidNodes}
	switch {
	case stop == nil || stop.Next == v1.GangQueued:
		status.Phase, status.Reason, status.Message = v1.GangQueued, v1.ReasonSubmitted, "restored from a backup"
	case stop.Next == v1.GangFailed: // The new job must be told of its failure.
		stop.Spare, status.Phase, status.Memory.Stop = false, v1.GangStopping, stop
	default: // Only an operator can make a job succeed, so the new job just stays suspended.
		if stop.Spare, status.Memory.Stop = false, stop; !gangs.Ended(gang) {
			(&step{Observation: Observation{Now: backedUp}, gang: gang, status: status, memory: &status.Memory}).end()
		}
	}
	return gang
}
