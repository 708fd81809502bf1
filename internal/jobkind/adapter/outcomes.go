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

// FailedWith returns a failed outcome. A reason that is not valid in a condition is moved into the message.
func FailedWith(reason, message string) *lifecycle.Outcome {
	if !plainReason.MatchString(reason) {
		reason, message = "JobFailed", strings.TrimPrefix(reason+": "+message, ": ")
	}
	return &lifecycle.Outcome{Cause: lifecycle.Cause{Reason: v1.Reason(reason), Message: message}}
}

// judgeFailure interprets a Failed or AttemptFailed condition on a revivable kind. Failed ends the job if the manager wrote the
// condition, or if there is no Gang to retry from. In every other case, only the attempt has failed.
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

// runElsewhere returns why a job is inadmissible if its managedBy names a controller that is not in local. Otherwise it returns nil.
func runElsewhere(managedBy string, local ...string) *lifecycle.Cause {
	if managedBy == "" || slices.Contains(local, managedBy) {
		return nil
	}
	return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: "its pods are run elsewhere, by " + managedBy}
}

// ClampCount converts a number of pods to an int32, without letting a huge number wrap around to a small one.
func ClampCount(count int64) int32 { return int32(min(max(0, count), math.MaxInt32)) }

// unreadable returns why a job with a faulty spec is inadmissible, or nil if there is no fault.
func unreadable(fault error) *lifecycle.Cause {
	if fault == nil {
		return nil
	}
	return &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: fault.Error()}
}
