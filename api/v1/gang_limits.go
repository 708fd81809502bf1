package v1

// PodFailureAction says what a failed member does to its gang.
// +kubebuilder:validation:Enum=Replace;Requeue;Operator
type PodFailureAction string

const (
	// ReplacePod lets the operator replace the pod while the other members run on.
	ReplacePod PodFailureAction = "Replace"
	// RequeueGang stops every member and starts the whole gang again.
	RequeueGang PodFailureAction = "Requeue"
	// FollowOperator lets the gang run on if its operator restarts or replaces the member, and otherwise requeues it.
	FollowOperator PodFailureAction = "Operator"
)

// LimitSource says where a limit came from.
// +kubebuilder:validation:Enum=Job;Annotation;Queue;Default
type LimitSource string

// The sources of a limit, from the one that wins to the one that yields.
const (
	FromJob        LimitSource = "Job"
	FromAnnotation LimitSource = "Annotation"
	FromQueue      LimitSource = "Queue"
	FromDefault    LimitSource = "Default"
)

// Limit is a number and its source.
type Limit struct {
	// value is the limit in effect.
	Value int32 `json:"value"`
	// source says where it came from.
	Source LimitSource `json:"source"`
}

// Limits are the limits that a gang runs under. The Queue describes each.
type Limits struct {
	// activeDeadlineSeconds bounds the run time, summed over attempts.
	// +optional
	ActiveDeadlineSeconds *Limit `json:"activeDeadlineSeconds,omitempty"`
	// maxActiveDeadlineSeconds is the most that the deadline can be extended to.
	// +optional
	MaxActiveDeadlineSeconds *Limit `json:"maxActiveDeadlineSeconds,omitempty"`
	// backoffLimit bounds the failures.
	BackoffLimit Limit `json:"backoffLimit"`
	// maxBackoffLimit is the most that the backoff limit can be raised to.
	// +optional
	MaxBackoffLimit *Limit `json:"maxBackoffLimit,omitempty"`
	// ttlSecondsAfterFinished is the time from the gang's end until its job is deleted.
	// +optional
	TTLSecondsAfterFinished *Limit `json:"ttlSecondsAfterFinished,omitempty"`
	// startTimeoutSeconds bounds the time from admission until all members run.
	// If its source is Default, it bounds only the time without progress.
	StartTimeoutSeconds Limit `json:"startTimeoutSeconds"`
	// maxStartTimeoutSeconds bounds the time from admission until all members run, whatever the job asks for.
	// +optional
	MaxStartTimeoutSeconds *Limit `json:"maxStartTimeoutSeconds,omitempty"`
	// recoveryTimeoutSeconds bounds the time that a running gang is short of members.
	// If its source is Default, it bounds only the time without progress.
	RecoveryTimeoutSeconds Limit `json:"recoveryTimeoutSeconds"`
	// forceDeleteAfterSeconds is the time from a stop until leftover pods are removed.
	ForceDeleteAfterSeconds Limit `json:"forceDeleteAfterSeconds"`
	// retryDelaySeconds is the wait after a first failure.
	RetryDelaySeconds Limit `json:"retryDelaySeconds"`
	// maxRetryDelaySeconds caps the wait after later ones.
	MaxRetryDelaySeconds Limit `json:"maxRetryDelaySeconds"`
	// onPodFailure says what a failed member does to the gang.
	OnPodFailure PodFailureAction `json:"onPodFailure"`
	// terminalExitCodes fail the job with no retry.
	// +optional
	// +listType=atomic
	TerminalExitCodes []int32 `json:"terminalExitCodes,omitempty"`
}
