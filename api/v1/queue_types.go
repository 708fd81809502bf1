package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Queue admits jobs as whole gangs, and sets the limits that they run under.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster,shortName=blq,categories=batch-lifecycle
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="a Queue's name must fit in a label: at most 63 characters"
// +kubebuilder:printcolumn:name="Parent",type=string,JSONPath=`.spec.parent`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.conditions[?(@.type=="Admitting")].reason`
// +kubebuilder:printcolumn:name="Admitted",type=integer,JSONPath=`.status.admitted`
// +kubebuilder:printcolumn:name="Waiting",type=integer,JSONPath=`.status.waiting`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Usage",type=string,JSONPath=`.status.usage`,priority=1
// +kubebuilder:printcolumn:name="Guaranteed",type=string,JSONPath=`.spec.guaranteed`,priority=1
// +kubebuilder:printcolumn:name="Limit",type=string,JSONPath=`.spec.limit`,priority=1
type Queue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is the queue's policy. Every field is optional.
	// +optional
	Spec QueueSpec `json:"spec,omitzero"`
	// status shows the policy in effect and what the queue's gangs use.
	// +optional
	Status QueueStatus `json:"status,omitzero"`
}

// QueueSpec is a queue's policy. Its defaults are resolved by the manager, not
// by the API server, so that an unset field can be inherited.
type QueueSpec struct {
	// parent names the queue above this one. A child inherits what it leaves unset,
	// save its guarantee and weight, and is bound by its ancestors' selectors, limits and pauses too.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Parent string `json:"parent,omitempty"`
	// namespaceSelector picks the namespaces whose jobs may be admitted. Default: all.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// nodeSelector picks the nodes that the queue's gangs are placed on. Default: all.
	// +optional
	NodeSelector *metav1.LabelSelector `json:"nodeSelector,omitempty"`
	// guaranteed is what the queue, with those below it, can always take back from borrowers.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Guaranteed corev1.ResourceList `json:"guaranteed,omitempty"`
	// limit caps the summed requests of admitted gangs, its own and those of the queues below it; "pods" caps their
	// members. A resource that is left out is limited by the nodes alone.
	// Lowering a limit evicts nothing.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Limit corev1.ResourceList `json:"limit,omitempty"`
	// weight is the queue's share of what is idle, against its siblings'. Default: 1.
	// +optional
	// +kubebuilder:validation:Minimum=1
	Weight *int32 `json:"weight,omitempty"`
	// maxPriority is what any higher priority counts as. Default: no cap.
	// +optional
	MaxPriority *int32 `json:"maxPriority,omitempty"`
	// capacity says whether the queue's nodes come on demand. Default: Existing.
	// +optional
	Capacity Capacity `json:"capacity,omitempty"`
	// paused keeps the queue from admitting gangs. Running gangs go on.
	// +optional
	Paused bool `json:"paused,omitempty"`
	// preemption says which of the queue's gangs may be stopped to make room.
	// +optional
	Preemption PreemptionPolicy `json:"preemption,omitzero"`
	// backfill says how jobs may use the room that is booked for a blocked gang.
	// +optional
	Backfill BackfillPolicy `json:"backfill,omitzero"`
	// lifecycle sets the limits and timeouts of the queue's jobs.
	// +optional
	Lifecycle LifecyclePolicy `json:"lifecycle,omitzero"`
}

// Capacity says where a queue's nodes come from.
// +kubebuilder:validation:Enum=Existing;Autoscaled
type Capacity string

const (
	// CapacityExisting admits a gang only onto nodes that exist.
	CapacityExisting Capacity = "Existing"
	// CapacityAutoscaled gives a gang that is within quota, but fits nowhere, its pods, unbound, for an autoscaler to see.
	CapacityAutoscaled Capacity = "Autoscaled"
)

// PreemptionScope says whom a waiting gang may evict.
type PreemptionScope string

// The scopes of preemption.
const (
	PreemptAny           PreemptionScope = "Any"
	PreemptLowerPriority PreemptionScope = "LowerPriority"
	PreemptNever         PreemptionScope = "Never"
)

// PreemptionPolicy says which gangs may be stopped to make room.
type PreemptionPolicy struct {
	// withinQueue says whom a gang may evict from its own queue. Default: LowerPriority.
	// +optional
	// +kubebuilder:validation:Enum=LowerPriority;Never
	WithinQueue PreemptionScope `json:"withinQueue,omitempty"`
	// reclaim says which borrowers a gang may evict to regain a guarantee. Default: Any.
	// +optional
	// +kubebuilder:validation:Enum=Any;LowerPriority;Never
	Reclaim PreemptionScope `json:"reclaim,omitempty"`
	// dryRun has the queue's gangs report their victims, and evict none. Default: false.
	// +optional
	DryRun *bool `json:"dryRun,omitempty"`
	// minRuntimeSeconds protects an attempt of this queue's until it is this old. Default: 60.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MinRuntimeSeconds *int32 `json:"minRuntimeSeconds,omitempty"`
}

// BackfillPolicy says how jobs may use the room that is booked for a blocked gang.
type BackfillPolicy struct {
	// evictable lets the queue's jobs that have no deadline use booked room, and be evicted from it.
	// A job's annotation of the same name overrides it. Default: false.
	// +optional
	Evictable *bool `json:"evictable,omitempty"`
	// maxIdleSeconds is how long the first hold of a booking keeps nodes idle, for a start that is unknown
	// or further off. The idle nodes are then lent out, and each later hold is twice as long. Default: 3600.
	// +optional
	// +kubebuilder:validation:Minimum=1
	MaxIdleSeconds *int32 `json:"maxIdleSeconds,omitempty"`
}

// LifecyclePolicy holds the limits and timeouts of a queue's jobs.
type LifecyclePolicy struct {
	// backoffLimit is the number of retries for a job that names none. Default: 6.
	// +optional
	// +kubebuilder:validation:Minimum=0
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`
	// maxBackoffLimit caps every job's retries. Default: no cap.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxBackoffLimit *int32 `json:"maxBackoffLimit,omitempty"`
	// activeDeadlineSeconds is the run time, summed over attempts, for a job
	// that names none. Default: no deadline.
	// +optional
	// +kubebuilder:validation:Minimum=0
	ActiveDeadlineSeconds *int32 `json:"activeDeadlineSeconds,omitempty"`
	// maxActiveDeadlineSeconds caps every job's deadline. Default: no cap.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxActiveDeadlineSeconds *int32 `json:"maxActiveDeadlineSeconds,omitempty"`
	// startTimeoutSeconds is how long a gang may take from admission until all
	// its members run. Default: a start may take any time while it makes progress.
	// +optional
	// +kubebuilder:validation:Minimum=1
	StartTimeoutSeconds *int32 `json:"startTimeoutSeconds,omitempty"`
	// maxStartTimeoutSeconds caps the time that any job's start may take. Default: no cap.
	// +optional
	// +kubebuilder:validation:Minimum=1
	MaxStartTimeoutSeconds *int32 `json:"maxStartTimeoutSeconds,omitempty"`
	// recoveryTimeoutSeconds is how long a running gang may be short of members, or have one on a
	// node that is not ready. Default: a replacement may take any time while it makes progress.
	// +optional
	// +kubebuilder:validation:Minimum=0
	RecoveryTimeoutSeconds *int32 `json:"recoveryTimeoutSeconds,omitempty"`
	// forceDeleteAfterSeconds is the time from a stop until leftover pods are
	// killed and removed. It caps the grace period of new pods. Default: 600.
	// +optional
	// +kubebuilder:validation:Minimum=0
	ForceDeleteAfterSeconds *int32 `json:"forceDeleteAfterSeconds,omitempty"`
	// retryDelaySeconds is the wait after a first failure. It doubles with each
	// further one, with up to a tenth of jitter. Default: 10.
	// +optional
	// +kubebuilder:validation:Minimum=0
	RetryDelaySeconds *int32 `json:"retryDelaySeconds,omitempty"`
	// maxRetryDelaySeconds caps that wait. Default: 600.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxRetryDelaySeconds *int32 `json:"maxRetryDelaySeconds,omitempty"`
}

// The types of a Queue's conditions.
const (
	// QueueAdmitting says whether it admits gangs.
	QueueAdmitting = "Admitting"
	// QueueOverpromised is there while it, or its parent, guarantees its children more than it has.
	QueueOverpromised = "Overpromised"
)

// QueueStatus shows a queue's effective policy, and its use with that of the queues below it.
type QueueStatus struct {
	// conditions holds Admitting, whose reason is Open, Paused or Invalid, and at times Overpromised.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// admitted counts the gangs that hold room.
	// +optional
	Admitted int32 `json:"admitted"`
	// waiting counts the gangs that are queued, backing off or paused.
	// +optional
	Waiting int32 `json:"waiting"`
	// usage is what counts against the limit: the requests of gangs that hold
	// room, and of those for which room is held while their victims stop.
	// +optional
	Usage corev1.ResourceList `json:"usage,omitempty"`
	// maxPriority is the cap in effect.
	// +optional
	MaxPriority *int32 `json:"maxPriority,omitempty"`
	// capacity is the one in effect.
	// +optional
	Capacity Capacity `json:"capacity,omitempty"`
	// preemption is the policy in effect, with defaults filled in.
	// +optional
	Preemption PreemptionPolicy `json:"preemption,omitzero"`
	// backfill is the policy in effect, with defaults filled in.
	// +optional
	Backfill BackfillPolicy `json:"backfill,omitzero"`
	// lifecycle is the policy in effect, with defaults filled in.
	// +optional
	Lifecycle LifecyclePolicy `json:"lifecycle,omitzero"`
}

// QueueList is a list of Queues.
// +kubebuilder:object:root=true
type QueueList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Queue `json:"items"`
}
