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

// QueueSpec is a queue's policy. The manager fills in the defaults, not the API server, so that a queue can
// inherit an unset field from its parent.
type QueueSpec struct {
	// parent names the Queue above this Queue. A child inherits each field that it leaves unset, except acceptsJobs, guaranteed and
	// weight. The selectors, submitters, limits, budgets and pauses of its ancestors also apply to the child.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Parent string `json:"parent,omitempty"`
	// acceptsJobs is false for a queue that only groups other queues. Jobs that name it wait. It is not inherited. Default: true.
	// +optional
	AcceptsJobs *bool `json:"acceptsJobs,omitempty"`
	// submitters lists who may submit jobs to this queue and to the queues below it. Default: anyone.
	// +optional
	Submitters Submitters `json:"submitters,omitzero"`
	// namespaceSelector picks the namespaces whose jobs may be admitted. Default: all.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// nodeSelector picks the nodes that the queue's gangs are placed on. Each member gets the selector. Default: all.
	// +optional
	NodeSelector *metav1.LabelSelector `json:"nodeSelector,omitempty"`
	// tolerations are added to each member, with those of the queue's ancestors.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// flavors lists the types of hardware that the queue's gangs may use, in order of preference, each with a guarantee and a limit. A
	// child that lists none inherits the order. Default: hardware is not told apart.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	Flavors []FlavorQuota `json:"flavors,omitempty"`

	// guaranteed is the resources that the queue, together with the queues below it, can always reclaim from borrowers. A borrower
	// is a queue that uses more than its own guarantee.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Guaranteed corev1.ResourceList `json:"guaranteed,omitempty"`
	// limit caps the total requests of the admitted gangs in this queue and in the queues below it. The resource "pods" caps the
	// number of their members. A resource that is not listed is limited only by the nodes. Lowering a limit evicts nothing.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	Limit corev1.ResourceList `json:"limit,omitempty"`
	// limitPerUser is a limit like the queue's own, for each submitter. The resource "gangs" caps the number of admitted gangs.
	// +optional
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods', 'gangs'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu, or name pods or gangs"
	LimitPerUser corev1.ResourceList `json:"limitPerUser,omitempty"`
	// budget caps what this queue and the queues below it use in a period. Default: no budget.
	// +optional
	Budget *Budget `json:"budget,omitempty"`
	// usageHalfLifeSeconds is the time after which past use counts half against the shares of the queue's children and users. With 0,
	// past use does not count. Default: 604800, a week.
	// +optional
	// +kubebuilder:validation:Minimum=0
	UsageHalfLifeSeconds *int32 `json:"usageHalfLifeSeconds,omitempty"`
	// weight is the queue's share of idle resources, relative to the weights of its siblings. Default: 1.
	// +optional
	// +kubebuilder:validation:Minimum=1
	Weight *int32 `json:"weight,omitempty"`
	// maxPriority caps the priority of the queue's jobs. A job with a higher priority is treated as having this
	// priority. Default: no cap.
	// +optional
	MaxPriority *int32 `json:"maxPriority,omitempty"`
	// capacity says whether an autoscaler adds nodes for the queue. Existing admits a gang only onto nodes that exist. Autoscaled
	// also creates the pods of a gang that is within quota but fits nowhere, so that an autoscaler sees them. Default: Existing.
	// +optional
	Capacity Capacity `json:"capacity,omitempty"`
	// paused keeps the queue from admitting gangs. Running gangs continue.
	// +optional
	Paused bool `json:"paused,omitempty"`
	// preemption says which gangs the queue's gangs may evict, and how long its own gangs are protected from eviction.
	// +optional
	Preemption PreemptionPolicy `json:"preemption,omitzero"`
	// backfill says how jobs may use the nodes and quota that are booked for a blocked gang.
	// +optional
	Backfill BackfillPolicy `json:"backfill,omitzero"`
	// lifecycle sets the limits and timeouts of the queue's jobs.
	// +optional
	Lifecycle LifecyclePolicy `json:"lifecycle,omitzero"`
}

// Submitters lists users and groups, by the names that the API server authenticates. If both lists are empty, anyone may submit.
type Submitters struct {
	// users holds user names. A ServiceAccount is written as system:serviceaccount:NAMESPACE:NAME.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=10000
	Users []string `json:"users,omitempty"`
	// groups holds group names.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Groups []string `json:"groups,omitempty"`
}

// Capacity says where a queue's nodes come from.
// +kubebuilder:validation:Enum=Existing;Autoscaled
type Capacity string

const (
	// CapacityExisting admits a gang only onto nodes that exist.
	CapacityExisting Capacity = "Existing"
	// CapacityAutoscaled lets a gang that is within quota, but fits on no nodes, have its pods created. The pods stay unbound, so
	// that an autoscaler sees them and adds nodes.
	CapacityAutoscaled Capacity = "Autoscaled"
)

// PreemptionScope says which gangs a waiting gang may evict.
type PreemptionScope string

// The scopes of preemption.
const (
	PreemptAny           PreemptionScope = "Any"
	PreemptLowerPriority PreemptionScope = "LowerPriority"
	PreemptNever         PreemptionScope = "Never"
)

// PreemptionPolicy says which gangs may be stopped to make room.
type PreemptionPolicy struct {
	// withinQueue says which gangs of its own queue a waiting gang may evict. Default: LowerPriority.
	// +optional
	// +kubebuilder:validation:Enum=LowerPriority;Never
	WithinQueue PreemptionScope `json:"withinQueue,omitempty"`
	// reclaim says which gangs of borrowing queues a waiting gang may evict to get its own queue's guarantee. Default: Any.
	// +optional
	// +kubebuilder:validation:Enum=Any;LowerPriority;Never
	Reclaim PreemptionScope `json:"reclaim,omitempty"`
	// dryRun makes the queue's waiting gangs report which gangs they would evict, without evicting any. Default: false.
	// +optional
	DryRun *bool `json:"dryRun,omitempty"`
	// minRuntimeSeconds protects this queue's gangs for this long after each admission, from eviction for priority or for another
	// queue's guarantee. Default: 60.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MinRuntimeSeconds *int32 `json:"minRuntimeSeconds,omitempty"`
}

// BackfillPolicy says how jobs may use the nodes and quota that are booked for a blocked gang.
type BackfillPolicy struct {
	// evictable lets the queue's jobs use nodes that are booked for a blocked gang, at the risk of being evicted by that gang. It
	// applies to a job that has no deadline. It also applies to a job that has a deadline, if the booking has no known start time. A
	// job's batchlifecycle.dev/evictable annotation overrides this field. Default: false.
	// +optional
	Evictable *bool `json:"evictable,omitempty"`
	// maxIdleSeconds is how long a booking first keeps its nodes idle as they come free. This period is called a hold. When a hold
	// ends, the idle nodes are lent to other gangs, and the next hold is twice as long. A booking lends nothing while its start time
	// is known and within maxIdleSeconds. Default: 3600.
	// +optional
	// +kubebuilder:validation:Minimum=1
	MaxIdleSeconds *int32 `json:"maxIdleSeconds,omitempty"`
}

// LifecyclePolicy holds the limits and timeouts of a queue's jobs.
type LifecyclePolicy struct {
	// backoffLimit is the number of retries for a job that sets no backoff limit. Default: 6.
	// +optional
	// +kubebuilder:validation:Minimum=0
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`
	// maxBackoffLimit caps every job's retries. Default: no cap.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxBackoffLimit *int32 `json:"maxBackoffLimit,omitempty"`
	// activeDeadlineSeconds is the deadline for a job that sets none: the longest that the job may run, summed
	// over its attempts. Default: no deadline.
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
	// recoveryTimeoutSeconds is how long a running gang may be short of members, or have a member on a node that is not ready.
	// Default: a replacement pod may take any time while it makes progress.
	// +optional
	// +kubebuilder:validation:Minimum=0
	RecoveryTimeoutSeconds *int32 `json:"recoveryTimeoutSeconds,omitempty"`
	// progressTimeoutSeconds is how long a running job may go with no line of log and no checkpoint before it has hung. It does not
	// apply to single pods or to work that never ends by itself. 0 means for ever. Default: for ever.
	// +optional
	// +kubebuilder:validation:Minimum=0
	ProgressTimeoutSeconds *int32 `json:"progressTimeoutSeconds,omitempty"`
	// forceDeleteAfterSeconds is the time from a stop until leftover pods are killed and removed. It also caps the termination grace
	// period of new pods. Default: 600.
	// +optional
	// +kubebuilder:validation:Minimum=0
	ForceDeleteAfterSeconds *int32 `json:"forceDeleteAfterSeconds,omitempty"`
	// retryDelaySeconds is the delay before a retry after a job's first failure. The delay doubles with each further failure, plus
	// up to 10% of jitter. Default: 10.
	// +optional
	// +kubebuilder:validation:Minimum=0
	RetryDelaySeconds *int32 `json:"retryDelaySeconds,omitempty"`
	// maxRetryDelaySeconds is the longest delay before a retry. Default: 600.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxRetryDelaySeconds *int32 `json:"maxRetryDelaySeconds,omitempty"`
}

// The types of a Queue's conditions.
const (
	// QueueAdmitting says whether the queue admits gangs.
	QueueAdmitting = "Admitting"
	// QueueOverpromised is present on a parent and on its children while the children's guarantees add up to more than the parent has.
	QueueOverpromised = "Overpromised"
	// QueueFlavorUnusable is present while one of the queue's flavors does not exist, or is invalid.
	QueueFlavorUnusable = "FlavorUnusable"
)

// QueueStatus shows the policy in effect for a queue, and what its gangs use. The usage includes the queues below it.
type QueueStatus struct {
	// conditions holds Admitting, whose reason is Open, Paused, BudgetSpent or Invalid. It also holds Overpromised while this queue, or its
	// parent, guarantees its children more than it has, and FlavorUnusable while one of its flavors is missing or invalid.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// admitted counts the gangs that hold nodes or quota.
	// +optional
	Admitted int32 `json:"admitted"`
	// waiting counts the gangs that are queued, backing off or paused.
	// +optional
	Waiting int32 `json:"waiting"`
	// usage is the resources that count against the limit. It sums the requests of the gangs that hold nodes or quota, and of the
	// gangs that have a reservation while their victims stop.
	// +optional
	Usage corev1.ResourceList `json:"usage,omitempty"`
	// flavors divides the usage by flavor. It lists the queue's flavors in their order, and then any other flavor that is in use.
	// +optional
	// +listType=map
	// +listMapKey=name
	Flavors []FlavorUsage `json:"flavors,omitempty"`
	// budget shows how much of the queue's own budget is spent.
	// +optional
	Budget *BudgetStatus `json:"budget,omitempty"`

	// usageHalfLifeSeconds is the half-life in effect, which may be inherited.
	// +optional
	UsageHalfLifeSeconds *int32 `json:"usageHalfLifeSeconds,omitempty"`
	// maxPriority is the priority cap in effect, which may be inherited.
	// +optional
	MaxPriority *int32 `json:"maxPriority,omitempty"`
	// capacity is the capacity setting in effect, which may be inherited.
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
