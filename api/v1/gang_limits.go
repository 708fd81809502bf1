package v1

// PodFailureAction says what happens to a gang when one of its members fails.
// +kubebuilder:validation:Enum=Replace;Requeue;Operator
type PodFailureAction string

const (
	// ReplacePod lets the operator replace the pod while the other members run on.
	ReplacePod PodFailureAction = "Replace"
	// RequeueGang stops every member and starts the whole gang again.
	RequeueGang PodFailureAction = "Requeue"
	// FollowOperator keeps the gang running if the job's operator restarts or replaces the member. Otherwise the gang is requeued.
	FollowOperator PodFailureAction = "Operator"
)

// LimitSource says where a limit came from.
// +kubebuilder:validation:Enum=Job;Annotation;Queue;Default
type LimitSource string

// The sources of a limit, from the highest precedence to the lowest.
const (
	FromJob        LimitSource = "Job"
	FromAnnotation LimitSource = "Annotation"
	FromQueue      LimitSource = "Queue"
	FromDefault    LimitSource = "Default"
)

// Limit is the value of one limit, and where that value came from.
type Limit struct {
	// value is the limit in effect.
	Value int32 `json:"value"`
	// source says where the value came from: the job's own field, an annotation, the Queue or the default.
	Source LimitSource `json:"source"`
}

// Limits are the limits that a gang runs under. The Queue's spec.lifecycle sets most of them, and describes them further.
type Limits struct {
	// activeDeadlineSeconds is the longest that the job may run, summed over its attempts.
	// +optional
	ActiveDeadlineSeconds *Limit `json:"activeDeadlineSeconds,omitempty"`
	// maxActiveDeadlineSeconds is the most that the deadline can be extended to.
	// +optional
	MaxActiveDeadlineSeconds *Limit `json:"maxActiveDeadlineSeconds,omitempty"`
	// backoffLimit is the number of retries that the job is allowed after failures.
	BackoffLimit Limit `json:"backoffLimit"`
	// maxBackoffLimit is the most that the backoff limit can be raised to.
	// +optional
	MaxBackoffLimit *Limit `json:"maxBackoffLimit,omitempty"`
	// ttlSecondsAfterFinished is the time from the gang's end until its job is deleted.
	// +optional
	TTLSecondsAfterFinished *Limit `json:"ttlSecondsAfterFinished,omitempty"`
	// startTimeoutSeconds is how long the gang may take from admission until all its members run. If the source is Default, it
	// limits only how long a start may go without progress.
	StartTimeoutSeconds Limit `json:"startTimeoutSeconds"`
	// maxStartTimeoutSeconds caps the time from admission until all members run, whatever timeout the job asks for.
	// +optional
	MaxStartTimeoutSeconds *Limit `json:"maxStartTimeoutSeconds,omitempty"`
	// recoveryTimeoutSeconds is how long a running gang may be short of members. If the source is Default, it limits only how long a
	// replacement pod may go without progress.
	RecoveryTimeoutSeconds Limit `json:"recoveryTimeoutSeconds"`
	// progressTimeoutSeconds is how long a running gang may go with no line of log and no checkpoint. 0 means for ever.
	// +optional
	ProgressTimeoutSeconds *Limit `json:"progressTimeoutSeconds,omitempty"`
	// forceDeleteAfterSeconds is the time from a stop until leftover pods are removed.
	ForceDeleteAfterSeconds Limit `json:"forceDeleteAfterSeconds"`
	// retryDelaySeconds is the delay before a retry after the first failure. The delay doubles with each further failure.
	RetryDelaySeconds Limit `json:"retryDelaySeconds"`
	// maxRetryDelaySeconds is the longest delay before a retry.
	MaxRetryDelaySeconds Limit `json:"maxRetryDelaySeconds"`
	// onPodFailure says what happens to the gang when a member fails. Replace lets the job's operator replace the
	// pod. Requeue stops every member and starts the gang again. Operator requeues the gang only if the job's
	// operator does not restart or replace the member.
	OnPodFailure PodFailureAction `json:"onPodFailure"`
	// terminalExitCodes lists the container exit codes that fail the job with no retry.
	// +optional
	// +listType=atomic
	TerminalExitCodes []int32 `json:"terminalExitCodes,omitempty"`
}
