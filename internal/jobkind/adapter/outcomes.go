package adapter

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// attemptFailed is the condition that the policy defer-failure writes in place of an operator's Failed, as a retry may follow.
const attemptFailed = "AttemptFailed"

var plainReason = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,127}$`)

// FailedWith returns an operator's failure, with a reason that a condition may have.
func FailedWith(reason, message string) *lifecycle.Outcome {
	if !plainReason.MatchString(reason) {
		reason, message = "JobFailed", strings.TrimPrefix(reason+": "+message, ": ")
	}
	return &lifecycle.Outcome{Cause: lifecycle.Cause{Reason: v1.Reason(reason), Message: message}}
}

// judgeFailure fills in what a Failed or AttemptFailed condition means on a kind that can be revived.
// Failed is the job's end if we wrote it, or if there is no record to retry from.
func judgeFailure(state *lifecycle.Job, gang *v1.Gang, condition, reason, message string) {
	if condition != attemptFailed && (gang == nil || endedFor(gang, reason)) {
		state.Outcome = FailedWith(reason, message)
	} else {
		state.OperatorFailure, state.NeedsCleanup = cmp.Or(message, reason, "its operator has failed it"), true
	}
}

func endedFor(gang *v1.Gang, reason string) bool {
	stop := gang.Status.Memory.Stop
	return stop != nil && stop.Next == v1.GangFailed && string(stop.Reason) == reason
}

// runElsewhere returns an obstacle if a job's managedBy names a controller other than the local ones.
func runElsewhere(managedBy string, local ...string) *lifecycle.Cause {
	if managedBy == "" || slices.Contains(local, managedBy) {
		return nil
	}
	return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: "its pods are run elsewhere, by " + managedBy}
}

// ClampCount keeps an absurd number of pods absurd.
func ClampCount(count int64) int32 { return int32(min(max(0, count), math.MaxInt32)) }

// unreadable holds a job whose spec is at fault, if it is.
func unreadable(fault error) *lifecycle.Cause {
	if fault == nil {
		return nil
	}
	return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: fault.Error()}
}
