package gang

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// KillMargin is the time that a kubelet gets after a grace period to kill a pod and report that the pod has ended.
const KillMargin = 3 * time.Second

// TimeToStop returns the longest that the gang's pods take to end once they are told to.
func TimeToStop(gang *v1.Gang) time.Duration {
	grace := ptr.Deref(gang.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	return time.Duration(min(grace, int64(max(1, gang.Status.Limits.ForceDeleteAfterSeconds.Value))))*time.Second + KillMargin
}

// StopsAt returns when an active gang will be told to stop: at its deadline, for a NodeReservation or for an eviction that is put off.
// That is Never if no stop is known. Until a container has started, the deadline is counted from the admission, which is too early
// and never too late.
func StopsAt(gang *v1.Gang) time.Time {
	at, status := Never, &gang.Status
	note := func(stop time.Time) {
		if stop.Before(at) {
			at = stop
		}
	}
	if left, limited := RunTimeLeft(gang); limited && !status.Memory.Inherited && !Unlimited(*status.Limits.ActiveDeadlineSeconds) {
		since, _ := RunningSince(gang)
		note(since.Add(left))
	}
	if status.NodeReservation != nil {
		note(status.NodeReservation.StopAt.Time)
	}
	if status.Memory.EvictAt != nil {
		note(status.Memory.EvictAt.Time)
	}
	return at
}

// LossOf says whether a stop throws away the work since the last checkpoint, and whether it was made for the sake of other work.
// Neither is so for a stop that the job's owner has asked for.
func LossOf(reason v1.Reason) (lost, preempted bool) {
	switch reason {
	case v1.ReasonPreempted, v1.ReasonNodeReserved:
		return true, true
	case v1.ReasonDisrupted, v1.ReasonNodeLost, v1.ReasonMemberFailed, v1.ReasonTerminalExitCode, v1.ReasonProgressTimeout,
		v1.ReasonNotBound, v1.ReasonNotStarted, v1.ReasonStartTimeout, v1.ReasonRecoveryTimeout:
		return true, false
	default:
		return false, false
	}
}

// GoodputAt returns a gang's goodput with the current attempt counted in, as if that ended well at an instant.
func GoodputAt(gang *v1.Gang, now time.Time) v1.Goodput {
	goodput, attempt := gang.Status.Goodput, LastAttempt(gang)
	if !Active(gang) || AwaitsNodes(gang) {
		return goodput
	}
	running := now
	if attempt.RunningAt != nil {
		running = attempt.RunningAt.Time
	}
	goodput.StartupSeconds += WholeSeconds(running.Sub(attempt.AdmittedAt.Time))
	goodput.RunningSeconds += WholeSeconds(now.Sub(running))
	return goodput
}

// WholeSeconds rounds a length of time to seconds, and takes a negative length for none.
func WholeSeconds(length time.Duration) int64 {
	return int64(max(0, length).Round(time.Second) / time.Second)
}
