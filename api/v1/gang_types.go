package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Gang is the record of one job: what it needs, where it runs and what it has
// used. The manager alone writes it. There is no status subresource, so that
// each step of a job's life is a single write.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:categories=batch-lifecycle
// +kubebuilder:selectablefield:JSONPath=`.spec.job.name`
// +kubebuilder:selectablefield:JSONPath=`.spec.queue`
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Queue",type=string,JSONPath=`.spec.queue`
// +kubebuilder:printcolumn:name="Priority",type=integer,JSONPath=`.spec.priority`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Attempts",type=integer,JSONPath=`.status.attempts`
// +kubebuilder:printcolumn:name="Failures",type=integer,JSONPath=`.status.failures`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Position",type=integer,JSONPath=`.status.outlook.position`,priority=1
// +kubebuilder:printcolumn:name="Estimated start",type=string,JSONPath=`.status.outlook.estimatedStart`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type Gang struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is what the job needs.
	Spec GangSpec `json:"spec"`
	// status is where the job is in its life.
	// +optional
	Status GangStatus `json:"status,omitzero"`
}

// GangSpec is what a job needs, as the manager read it from the job.
type GangSpec struct {
	// job is the job that this gang records.
	Job JobReference `json:"job"`
	// queue names the job's Queue.
	Queue string `json:"queue"`
	// queuedAt is the gang's place in line among those of its priority. It is kept across attempts.
	QueuedAt metav1.MicroTime `json:"queuedAt"`
	// priority is the highest priority among the job's pod templates.
	// +optional
	Priority int32 `json:"priority"`
	// priorityClassName names the PriorityClass that gave it.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// seniority is added to the priority for the gang's place in line. It evicts nobody.
	// +optional
	Seniority int32 `json:"seniority,omitempty"`
	// preemptionPolicy is that of the PriorityClass that gave the priority.
	// +optional
	PreemptionPolicy corev1.PreemptionPolicy `json:"preemptionPolicy,omitempty"`
	// evictable says that the job or its Queue lets it use booked room at the risk of eviction.
	// +optional
	Evictable bool `json:"evictable,omitempty"`
	// unresumable says that the job could not go on after a stop. Only a guarantee that has no other victim evicts it.
	// +optional
	Unresumable bool `json:"unresumable,omitempty"`
	// topology keeps the members close together.
	// +optional
	Topology Topology `json:"topology,omitzero"`
	// podSets are the gang's members, grouped by pod template.
	// +optional
	// +listType=atomic
	PodSets []PodSet `json:"podSets,omitempty"`
	// fingerprint identifies the inputs that podSets were derived from.
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Topology names node labels. The nodes that have the same value for one are a domain, such as a rack.
type Topology struct {
	// required is a label of which all members must share a domain.
	// +optional
	Required string `json:"required,omitempty"`
	// preferred is a label of which they share one if there is room, and otherwise use few.
	// +optional
	Preferred string `json:"preferred,omitempty"`
}

// JobReference names a job in its Gang's namespace.
type JobReference struct {
	// apiVersion is the job's API group and version.
	APIVersion string `json:"apiVersion"`
	// kind is the job's kind.
	Kind string `json:"kind"`
	// name is the job's name.
	Name string `json:"name"`
	// uid is the job's UID.
	UID types.UID `json:"uid"`
}

// PodSet is a group of identical members.
type PodSet struct {
	// name is unique within the gang.
	Name string `json:"name"`
	// count is how many members have yet to finish, of those that run at once.
	// Once the gang has ended, it is the most that an attempt had.
	// +kubebuilder:validation:Minimum=0
	Count int32 `json:"count"`
	// wave orders binding: a set is bound once every set of an earlier wave is ready.
	// +optional
	Wave int32 `json:"wave,omitempty"`
	// arrival says how the operator creates the members. Unset, they come with the rest of their wave.
	// +optional
	Arrival Arrival `json:"arrival,omitempty"`
	// requests is what one member takes from its node, as the API server would admit it.
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`
	// labels are a member's labels, for rules between pods.
	// +optional
	// +mapType=atomic
	Labels map[string]string `json:"labels,omitempty"`
	// constraints holds the other parts of a member's pod spec that decide where it can run.
	// +optional
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	Constraints corev1.PodSpec `json:"constraints,omitzero"`
}

// Arrival says how an operator creates the members of a pod set, and so which of them are bound together.
// +kubebuilder:validation:Enum=Later;OneByOne
type Arrival string

const (
	// ArriveLater is for members that are created together once other sets have come far enough.
	ArriveLater Arrival = "Later"
	// ArriveOneByOne is for members of which each may wait for the last to run.
	ArriveOneByOne Arrival = "OneByOne"
)

// GangPhase is where a gang is in its life.
// +kubebuilder:validation:Enum=Queued;Starting;Running;Stopping;Backoff;Paused;Succeeded;Failed
type GangPhase string

// The phases of a gang.
const (
	GangQueued    GangPhase = "Queued"
	GangStarting  GangPhase = "Starting"
	GangRunning   GangPhase = "Running"
	GangStopping  GangPhase = "Stopping"
	GangBackoff   GangPhase = "Backoff"
	GangPaused    GangPhase = "Paused"
	GangSucceeded GangPhase = "Succeeded"
	GangFailed    GangPhase = "Failed"
)

// The types of a Gang's conditions. They appear when it ends.
const (
	ConditionFinished  = "Finished"
	ConditionSucceeded = "Succeeded"
	ConditionFailed    = "Failed"
)

// GangStatus is where a job is in its life, and what it has used.
type GangStatus struct {
	// phase is where the gang is in its life.
	// +optional
	Phase GangPhase `json:"phase,omitempty"`
	// reason says in one word why it is there.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// message says the same with numbers.
	// +optional
	Message string `json:"message,omitempty"`
	// conditions holds Finished, and Succeeded or Failed, once the gang has ended.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// attempts counts the times that the gang was admitted.
	// +optional
	Attempts int32 `json:"attempts"`
	// failures counts what was charged against the backoff limit.
	// +optional
	Failures int32 `json:"failures"`
	// restarts counts the failures that were container restarts under Replace.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// failedIndexes lists an indexed Job's indexes that have failed for good, such as "1,3-5", in up to 1 KiB.
	// +optional
	FailedIndexes string `json:"failedIndexes,omitempty"`
	// preemptions counts the times that the gang was a victim.
	// +optional
	Preemptions int32 `json:"preemptions"`
	// activeSeconds sums the run time of the attempts that have stopped.
	// +optional
	ActiveSeconds int64 `json:"activeSeconds"`
	// limits are the limits in effect, each with its source.
	// +optional
	Limits Limits `json:"limits,omitzero"`
	// history holds the last five attempts, oldest first.
	// +optional
	// +listType=atomic
	History []Attempt `json:"history,omitempty"`

	// placement is the room that the gang holds.
	// +optional
	Placement *Placement `json:"placement,omitempty"`
	// reservation is the room that is held for the gang while its victims stop.
	// +optional
	Reservation *Placement `json:"reservation,omitempty"`
	// outlook says where a waiting gang stands.
	// +optional
	Outlook Outlook `json:"outlook,omitzero"`
	// lastCheckpointAt is when the job last said that it had saved its work, in this attempt.
	// +optional
	LastCheckpointAt *metav1.Time `json:"lastCheckpointAt,omitempty"`
	// notBefore is the end of the gang's retry delay.
	// +optional
	NotBefore *metav1.MicroTime `json:"notBefore,omitempty"`
	// finishedAt is when the gang ended.
	// +optional
	FinishedAt *metav1.MicroTime `json:"finishedAt,omitempty"`

	// memory is what the manager remembers of the gang, such as whether it is in line and which stop is under way.
	// +optional
	Memory Memory `json:"memory,omitzero"`
}

// Outlook says where a waiting gang stands. It is rewritten only when it is off by a tenth.
type Outlook struct {
	// position counts from 1 in the gang's own queue.
	// +optional
	Position int32 `json:"position,omitempty"`
	// estimatedStart supposes that running gangs, and those ahead, run until their deadlines. It is unset where that tells nothing.
	// +optional
	EstimatedStart *metav1.Time `json:"estimatedStart,omitempty"`
	// booking is the room that the first blocked gang is to get. Others use it only where they don't delay that.
	// +optional
	Booking *Placement `json:"booking,omitempty"`
	// hold is the latest time for which the gang's booking has kept nodes idle.
	// +optional
	Hold *Hold `json:"hold,omitempty"`
}

// Hold is a time for which a booking keeps nodes idle as they come free.
type Hold struct {
	// number counts from 1. Each hold lasts twice as long as the one before.
	Number int32 `json:"number"`
	// until is when the idle nodes may be lent out.
	Until metav1.Time `json:"until"`
	// lentAt is when the first of them was lent out.
	// +optional
	LentAt *metav1.Time `json:"lentAt,omitempty"`
}

// Placement gives each member of a gang a node.
type Placement struct {
	// revision grows each time that an attempt is planned again.
	// +optional
	Revision int32 `json:"revision,omitempty"`
	// pending says that the gang has its quota and its pods, and waits for an autoscaler to add nodes.
	// +optional
	Pending bool `json:"pending,omitempty"`
	// nodes names each node once.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
	// podSets lists the members in the order in which they are bound.
	// +optional
	// +listType=atomic
	PodSets []PodSetPlacement `json:"podSets,omitempty"`
}

// PodSetPlacement places members of one pod set.
type PodSetPlacement struct {
	// name is the pod set's.
	Name string `json:"name"`
	// nodeIndexes holds, for each member, an index into the placement's nodes.
	// +listType=atomic
	NodeIndexes []int32 `json:"nodeIndexes"`
}

// GangList is a list of Gangs.
// +kubebuilder:object:root=true
type GangList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Gang `json:"items"`
}
