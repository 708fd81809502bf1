package lifecycle

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// Limits returns the limits that a job runs under: its own, else those of its
// annotations, else its Queue's. The admission policy has checked the formats.
//
// queue is nil if the Queue doesn't exist. What it gave before then stays in
// effect, so that deleting a Queue ends no job.
func Limits(annotations map[string]string, onPodFailure v1.PodFailureAction, queue *v1.Queue, before v1.Limits) v1.Limits {
	own := func(key string) *v1.Limit { return parseLimit(annotations[key], v1.FromJob) }
	noted := func(key string) *v1.Limit { return parseLimit(annotations[key], v1.FromAnnotation) }

	written := rememberedPolicy(before)
	if queue != nil {
		written = queue.Spec.Lifecycle
	}
	filled := quota.Resolve(v1.QueueSpec{Lifecycle: written}).Lifecycle
	queued := func(written, filled *int32) *v1.Limit {
		return cmp.Or(limitOf(written, v1.FromQueue), limitOf(filled, v1.FromDefault))
	}

	limits := v1.Limits{
		ActiveDeadlineSeconds: lower(
			cmp.Or(own(v1.OwnActiveDeadlineAnnotation), noted(v1.ActiveDeadlineAnnotation), limitOf(written.ActiveDeadlineSeconds, v1.FromQueue)),
			limitOf(written.MaxActiveDeadlineSeconds, v1.FromQueue)),
		BackoffLimit:            *cmp.Or(own(v1.OwnBackoffLimitAnnotation), noted(v1.BackoffLimitAnnotation), queued(written.BackoffLimit, filled.BackoffLimit)),
		TTLSecondsAfterFinished: cmp.Or(own(v1.OwnTTLAnnotation), noted(v1.TTLAnnotation)),
		StartTimeoutSeconds:     *cmp.Or(noted(v1.StartTimeoutAnnotation), queued(written.StartTimeoutSeconds, filled.StartTimeoutSeconds)),
		RecoveryTimeoutSeconds:  *cmp.Or(noted(v1.RecoveryTimeoutAnnotation), queued(written.RecoveryTimeoutSeconds, filled.RecoveryTimeoutSeconds)),
		ForceDeleteAfterSeconds: *lower(noted(v1.ForceDeleteAfterAnnotation), queued(written.ForceDeleteAfterSeconds, filled.ForceDeleteAfterSeconds)),
		RetryDelaySeconds:       *queued(written.RetryDelaySeconds, filled.RetryDelaySeconds),
		MaxRetryDelaySeconds:    *queued(written.MaxRetryDelaySeconds, filled.MaxRetryDelaySeconds),
		OnPodFailure:            onPodFailure,
	}
	if action := v1.PodFailureAction(annotations[v1.OnPodFailureAnnotation]); action == v1.ReplacePod || action == v1.RequeueGang {
		limits.OnPodFailure = action
	}
	for field := range strings.SplitSeq(annotations[v1.TerminalExitCodesAnnotation], ",") {
		if code := parseLimit(strings.TrimSpace(field), v1.FromAnnotation); code != nil {
			limits.TerminalExitCodes = append(limits.TerminalExitCodes, code.Value)
		}
	}
	return limits
}

// MaxGraceSeconds returns the cap on new pods' grace period. It is never 0,
// which would remove a pod's object before its process has died.
func MaxGraceSeconds(limits v1.Limits) int32 {
	return max(1, limits.ForceDeleteAfterSeconds.Value)
}

func rememberedPolicy(before v1.Limits) v1.LifecyclePolicy {
	given := func(limit *v1.Limit) *int32 {
		if limit == nil || limit.Source != v1.FromQueue {
			return nil
		}
		return &limit.Value
	}
	return v1.LifecyclePolicy{
		BackoffLimit:             given(&before.BackoffLimit),
		MaxActiveDeadlineSeconds: given(before.ActiveDeadlineSeconds),
		StartTimeoutSeconds:      given(&before.StartTimeoutSeconds),
		RecoveryTimeoutSeconds:   given(&before.RecoveryTimeoutSeconds),
		ForceDeleteAfterSeconds:  given(&before.ForceDeleteAfterSeconds),
		RetryDelaySeconds:        given(&before.RetryDelaySeconds),
		MaxRetryDelaySeconds:     given(&before.MaxRetryDelaySeconds),
	}
}

// parseLimit returns nil for anything but a whole number. It caps at 68 years' worth of seconds.
func parseLimit(text string, source v1.LimitSource) *v1.Limit {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return nil
	}
	return &v1.Limit{Value: int32(min(value, math.MaxInt32)), Source: source}
}

func limitOf(value *int32, source v1.LimitSource) *v1.Limit {
	if value == nil {
		return nil
	}
	return &v1.Limit{Value: *value, Source: source}
}

func lower(limit, ceiling *v1.Limit) *v1.Limit {
	if limit == nil || (ceiling != nil && ceiling.Value < limit.Value) {
		return ceiling
	}
	return limit
}
