package lifecycle

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// stallSeconds is how long a start or a recovery may go without progress when no timeout is set.
const stallSeconds = 600

// JobLimits are the limits that a job sets in its own fields. A nil field is unset. The three limits that the admission policy moves
// into annotations (see [v1.OwnActiveDeadlineAnnotation]) are read from those annotations instead.
type JobLimits struct {
	// OnPodFailure is the default for the job's kind.
	OnPodFailure v1.PodFailureAction

	// LongLived says that the job never ends by itself. It may be quiet for long, so its Queue's progress timeout does not apply.
	LongLived bool
	// RetriesForEver says that the job has no backoff limit by default.
	RetriesForEver bool

	ActiveDeadlineSeconds, BackoffLimit         *int32
	StartTimeoutSeconds, RecoveryTimeoutSeconds *int32
	ForceDeleteAfterSeconds                     *int32
	// RetryPauseSeconds is a retry delay that doesn't grow.
	RetryPauseSeconds *int32
	TerminalExitCodes []int32

	// Priority, if set, replaces the priority of the pods' PriorityClasses. Slope is the seniority that the gang
	// gains for each second of its age.
	Priority *int32
	Slope    float64
}

// WithDefaults fills in what a Queue's policy leaves unset. The start and recovery timeouts have no default.
func WithDefaults(policy v1.LifecyclePolicy) v1.LifecyclePolicy {
	policy.BackoffLimit = cmp.Or(policy.BackoffLimit, new(int32(6)))
	policy.ForceDeleteAfterSeconds = cmp.Or(policy.ForceDeleteAfterSeconds, new(int32(600)))
	policy.RetryDelaySeconds = cmp.Or(policy.RetryDelaySeconds, new(int32(10)))
	policy.MaxRetryDelaySeconds = cmp.Or(policy.MaxRetryDelaySeconds, new(int32(600)))
	return policy
}

// ResolveLimits returns the limits that a job runs under. The job's own fields come first, then its annotations, and then its
// Queue's policy. The Queue's caps apply to all three. The admission policy has already checked the annotations' formats.
//
// queue is nil if the Queue or one of its ancestors doesn't exist. The Queue's values in before, the gang's previous limits, then
// stay in effect, so that deleting a Queue ends no job.
func ResolveLimits(annotations map[string]string, terms JobLimits, queue *v1.LifecyclePolicy, before v1.Limits) v1.Limits {
	own := func(key string) *v1.Limit { return parseLimit(annotations[key], v1.FromJob) }
	noted := func(key string) *v1.Limit { return parseLimit(annotations[key], v1.FromAnnotation) }
	field := func(value *int32) *v1.Limit { return limitOf(value, v1.FromJob) }

	written := rememberedPolicy(before)
	if queue != nil {
		written = *queue
	}
	filled := WithDefaults(written)
	if terms.RetriesForEver {
		filled.BackoffLimit = new(int32(math.MaxInt32))
	}
	queued := func(written, filled *int32) *v1.Limit {
		return cmp.Or(limitOf(written, v1.FromQueue), limitOf(filled, v1.FromDefault))
	}

	limits := v1.Limits{
		ActiveDeadlineSeconds: lower(
			cmp.Or(own(v1.OwnActiveDeadlineAnnotation), field(terms.ActiveDeadlineSeconds), noted(v1.ActiveDeadlineAnnotation),
				limitOf(written.ActiveDeadlineSeconds, v1.FromQueue)),
			limitOf(written.MaxActiveDeadlineSeconds, v1.FromQueue)),
		MaxActiveDeadlineSeconds: limitOf(written.MaxActiveDeadlineSeconds, v1.FromQueue),
		BackoffLimit: *lower(cmp.Or(own(v1.OwnBackoffLimitAnnotation), field(terms.BackoffLimit), noted(v1.BackoffLimitAnnotation),
			queued(written.BackoffLimit, filled.BackoffLimit)), limitOf(written.MaxBackoffLimit, v1.FromQueue)),
		MaxBackoffLimit: limitOf(written.MaxBackoffLimit, v1.FromQueue),
		StartTimeoutSeconds: *lower(cmp.Or(field(terms.StartTimeoutSeconds), noted(v1.StartTimeoutAnnotation),
			queued(written.StartTimeoutSeconds, new(int32(stallSeconds)))), limitOf(written.MaxStartTimeoutSeconds, v1.FromQueue)),
		MaxStartTimeoutSeconds: limitOf(written.MaxStartTimeoutSeconds, v1.FromQueue),
		RecoveryTimeoutSeconds: *cmp.Or(field(terms.RecoveryTimeoutSeconds), noted(v1.RecoveryTimeoutAnnotation),
			queued(written.RecoveryTimeoutSeconds, new(int32(stallSeconds)))),
		ForceDeleteAfterSeconds: *lower(cmp.Or(field(terms.ForceDeleteAfterSeconds), noted(v1.ForceDeleteAfterAnnotation)),
			queued(written.ForceDeleteAfterSeconds, filled.ForceDeleteAfterSeconds)),
		TTLSecondsAfterFinished: cmp.Or(own(v1.OwnTTLAnnotation), noted(v1.TTLAnnotation)),
		RetryDelaySeconds:       *cmp.Or(field(terms.RetryPauseSeconds), queued(written.RetryDelaySeconds, filled.RetryDelaySeconds)),
		MaxRetryDelaySeconds:    *cmp.Or(field(terms.RetryPauseSeconds), queued(written.MaxRetryDelaySeconds, filled.MaxRetryDelaySeconds)),
		OnPodFailure:            terms.OnPodFailure,
		TerminalExitCodes:       slices.Concat(terms.TerminalExitCodes, ExitCodes(annotations[v1.TerminalExitCodesAnnotation])),
	}
	if limits.ProgressTimeoutSeconds = noted(v1.ProgressTimeoutAnnotation); limits.ProgressTimeoutSeconds == nil && !terms.LongLived {
		limits.ProgressTimeoutSeconds = limitOf(written.ProgressTimeoutSeconds, v1.FromQueue)
	}
	if action := v1.PodFailureAction(annotations[v1.OnPodFailureAnnotation]); action == v1.ReplacePod || action == v1.RequeueGang {
		limits.OnPodFailure = action
	}
	return limits
}

// NoTighter adjusts the limits of a job that has started, so that an edit of its Queue never ends the job. If the Queue would now
// give the job less time or fewer retries, the job keeps its previous limit. If the job itself asks for less than the previous
// limit, it gets what it asks for.
func NoTighter(limits, before v1.Limits, annotations map[string]string, terms JobLimits) v1.Limits {
	asked := ResolveLimits(annotations, terms, &v1.LifecyclePolicy{}, v1.Limits{})
	tightened := func(now, before *v1.Limit) bool {
		return now != nil && (now.Source == v1.FromQueue || now.Source == v1.FromDefault) && (before == nil || before.Value > now.Value)
	}
	if tightened(limits.ActiveDeadlineSeconds, before.ActiveDeadlineSeconds) {
		limits.ActiveDeadlineSeconds = lower(asked.ActiveDeadlineSeconds, before.ActiveDeadlineSeconds)
	}
	if now, before := limits.ProgressTimeoutSeconds, before.ProgressTimeoutSeconds; now != nil && now.Source == v1.FromQueue && now.Value > 0 &&
		(tightened(now, before) || before.Value == 0) {
		limits.ProgressTimeoutSeconds = before
	}
	if tightened(&limits.BackoffLimit, &before.BackoffLimit) {
		limits.BackoffLimit = before.BackoffLimit
		if asked.BackoffLimit.Source != v1.FromDefault {
			limits.BackoffLimit = *lower(&asked.BackoffLimit, &before.BackoffLimit)
		}
	}
	return limits
}

// ExitCodes parses a comma-separated list, and returns the distinct exit codes from 1 to 255 in it.
func ExitCodes(list string) []int32 {
	var codes []int32
	for field := range strings.SplitSeq(list, ",") {
		if code, err := strconv.ParseUint(strings.TrimSpace(field), 10, 8); err == nil && code > 0 && !slices.Contains(codes, int32(code)) {
			codes = append(codes, int32(code))
		}
	}
	return codes
}

// Seniority returns the seniority that a gang has gained at an age, and the age at which the seniority next changes. Each change
// costs a write, so the time between changes is a tenth of the age, and at least 10 seconds.
func (t JobLimits) Seniority(age time.Duration) (seniority int32, next time.Duration) {
	var counted time.Duration
	for next = 10 * time.Second; next <= age; next += max(10*time.Second, (next / 10).Truncate(time.Second)) {
		counted = next
	}
	return int32(min(max(t.Slope*counted.Seconds(), math.MinInt32), math.MaxInt32)), next
}

// MaxGraceSeconds returns the cap on the grace period of new pods. The cap is never 0, because a grace period of 0 removes a pod's
// object before its process has died.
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
		MaxBackoffLimit:          given(before.MaxBackoffLimit),
		MaxStartTimeoutSeconds:   given(before.MaxStartTimeoutSeconds),
		ActiveDeadlineSeconds:    given(before.ActiveDeadlineSeconds),
		MaxActiveDeadlineSeconds: given(before.MaxActiveDeadlineSeconds),
		StartTimeoutSeconds:      given(&before.StartTimeoutSeconds),
		RecoveryTimeoutSeconds:   given(&before.RecoveryTimeoutSeconds),
		ProgressTimeoutSeconds:   given(before.ProgressTimeoutSeconds),
		ForceDeleteAfterSeconds:  given(&before.ForceDeleteAfterSeconds),
		RetryDelaySeconds:        given(&before.RetryDelaySeconds),
		MaxRetryDelaySeconds:     given(&before.MaxRetryDelaySeconds),
	}
}

// parseLimit returns nil for anything but a whole number. It caps the value at math.MaxInt32, which is 68 years in seconds.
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
