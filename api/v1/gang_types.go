package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Gang is the record of one job: what the job needs, where it runs and what it has used. Only the manager writes a Gang. There is no
// status subresource, so that each step of a job's life is a single write.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:categories=batch-lifecycle
// +kubebuilder:selectablefield:JSONPath=`.spec.job.name`
// +kubebuilder:selectablefield:JSONPath=`.spec.queue`
// +kubebuilder:selectablefield:JSONPath=`.spec.submitter`
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Queue",type=string,JSONPath=`.spec.queue`
// +kubebuilder:printcolumn:name="Priority",type=integer,JSONPath=`.spec.priority`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Attempts",type=integer,JSONPath=`.status.attempts`
// +kubebuilder:printcolumn:name="Failures",type=integer,JSONPath=`.status.failures`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Submitter",type=string,JSONPath=`.spec.submitter`,priority=1
// +kubebuilder:printcolumn:name="Position",type=integer,JSONPath=`.status.outlook.position`,priority=1
// +kubebuilder:printcolumn:name="Likely start",type=string,JSONPath=`.status.outlook.likelyStart`,priority=1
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
	// submitter names the user who submitted the job. It is unset if that is not known.
	// +optional
	Submitter string `json:"submitter,omitempty"`
	// queuedAt orders the gang among its submitter's waiting gangs of the same priority: the oldest goes first. It is kept across attempts.
	QueuedAt metav1.MicroTime `json:"queuedAt"`
	// priority is the highest priority among the job's pod templates.
	// +optional
	Priority int32 `json:"priority"`
	// priorityClassName names the PriorityClass that the priority came from.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// seniority is added to the priority when the waiting gangs are ordered. It does not count toward preemption.
	// +optional
	Seniority int32 `json:"seniority,omitempty"`
	// preemptionPolicy is the preemption policy of the PriorityClass that the priority came from.
	// +optional
	PreemptionPolicy corev1.PreemptionPolicy `json:"preemptionPolicy,omitempty"`
	// evictable is true if the gang may use nodes that are booked for a blocked gang, at the risk of being evicted by that gang. The
	// job's evictable annotation or the Queue's backfill.evictable sets it.
	// +optional
	Evictable bool `json:"evictable,omitempty"`
	// unresumable is true if the job could not continue after a stop. Such a gang is never evicted for its priority. It is evicted
	// to reclaim a guarantee, or after an extended deadline, only if no other victim will do.
	// +optional
	Unresumable bool `json:"unresumable,omitempty"`
	// terminationGracePeriodSeconds is the longest grace period that the job's pods ask for.
	// +optional
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
	// topology asks for the members to run close together, for example in one rack.
	// +optional
	Topology Topology `json:"topology,omitzero"`
	// flavors names the only flavors that the job may use, in its order of preference. If unset, the Queue's flavors apply.
	// +optional
	// +listType=atomic
	Flavors []string `json:"flavors,omitempty"`

	// surge is set for a new pod of a Deployment while an old pod still runs.
	// +optional
	Surge *Surge `json:"surge,omitempty"`

	// podSets are the gang's members, grouped by pod template.
	// +optional
	// +listType=atomic
	PodSets []PodSet `json:"podSets,omitempty"`
	// fingerprint identifies the inputs that podSets were derived from.
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Surge lets a Deployment's new pod start beside an old pod, on the old pod's quota.
type Surge struct {
	// replaces names the old pod's Gang.
	Replaces string `json:"replaces"`
	// seconds is how long the two pods together may exceed a Queue's limit. The new pod is then evicted.
	Seconds int32 `json:"seconds"`
}

// Topology names the node labels that keep a gang's members close together. The nodes that have the same value for
// a label form a domain, such as a rack.
type Topology struct {
	// required is the key of a node label. All members must run on nodes that have the same value for this label.
	// +optional
	Required string `json:"required,omitempty"`
	// preferred is the key of a node label. The members run on nodes that have the same value for this label if there is room.
	// Otherwise they are spread over few values.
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

// The types of a Gang's conditions. The conditions appear when the gang ends.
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
	// reason says in one word why the gang is in its phase.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// message explains in detail why the gang is in its phase.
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
	// failures counts the failures that were charged against the backoff limit.
	// +optional
	Failures int32 `json:"failures"`
	// restarts counts the failures that were container restarts. It is counted only when onPodFailure is Replace.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// failedIndexes lists the indexes of an indexed Job that have failed and will not be retried, such as "1,3-5".
	// It is cut off at 1 KiB.
	// +optional
	FailedIndexes string `json:"failedIndexes,omitempty"`
	// preemptions counts the times that the gang was evicted to make room for another gang.
	// +optional
	Preemptions int32 `json:"preemptions"`
	// activeSeconds sums the run time of the attempts that have stopped.
	// +optional
	ActiveSeconds int64 `json:"activeSeconds"`
	// goodput says how much of the gang's time was spent on starting, and how much was lost.
	// +optional
	Goodput Goodput `json:"goodput,omitzero"`
	// limits are the limits in effect, each with its source.
	// +optional
	Limits Limits `json:"limits,omitzero"`
	// maxPriority is the cap that the gang's Queue puts on its priority.
	// +optional
	MaxPriority *int32 `json:"maxPriority,omitempty"`
	// priorityChange is set while the job has the annotation batchlifecycle.dev/priority-class.
	// +optional
	PriorityChange *PriorityChange `json:"priorityChange,omitempty"`
	// history holds the first attempt and the last four, oldest first.
	// +optional
	// +listType=atomic
	History []Attempt `json:"history,omitempty"`

	// dependencies are the jobs that must end before this gang joins the line.
	// +optional
	// +listType=atomic
	Dependencies []Dependency `json:"dependencies,omitempty"`

	// placement lists the nodes that the gang holds for its members.
	// +optional
	Placement *Placement `json:"placement,omitempty"`
	// reservation lists the nodes that are kept for the gang while the gangs that it has evicted stop.
	// +optional
	Reservation *Placement `json:"reservation,omitempty"`
	// keptRoom is the room that the gang keeps after a failure, for its next attempt.
	// +optional
	KeptRoom *KeptRoom `json:"keptRoom,omitempty"`
	// nodeReservation is set if a NodeReservation will stop the gang, unless it ends first.
	// +optional
	NodeReservation *ReservationNotice `json:"nodeReservation,omitempty"`
	// flavors maps the name of a pod set to the flavor that it has in the placement, the reservation or the kept room. A pod set that
	// is not listed has no flavor.
	// +optional
	// +mapType=atomic
	Flavors map[string]string `json:"flavors,omitempty"`

	// outlook shows a waiting gang's position, its likely and its latest start, and its booking.
	// +optional
	Outlook Outlook `json:"outlook,omitzero"`
	// lastCheckpointAt is the time of the latest checkpoint that the job has reported in this attempt.
	// +optional
	LastCheckpointAt *metav1.Time `json:"lastCheckpointAt,omitempty"`
	// notBefore is the end of the gang's retry delay.
	// +optional
	NotBefore *metav1.MicroTime `json:"notBefore,omitempty"`
	// finishedAt is when the gang ended.
	// +optional
	FinishedAt *metav1.MicroTime `json:"finishedAt,omitempty"`

	// memory is the state that the manager stores for the gang, such as whether the gang is in line and which stop is under way.
	// +optional
	Memory Memory `json:"memory,omitzero"`
}

// Dependency is one entry of a job's annotation after or after-any, with what is known of the job that it names.
type Dependency struct {
	// name is the entry as it is written, such as prep or mpijob/train.
	Name string `json:"name"`
	// anyEnd is true if any end of the other job will do. Otherwise that job must succeed.
	// +optional
	AnyEnd bool `json:"anyEnd,omitempty"`
	// job is the job that was found under the name. It is kept after that job is deleted.
	// +optional
	Job *JobReference `json:"job,omitempty"`
	// outcome is Succeeded or Failed once the other job has ended.
	// +optional
	Outcome GangPhase `json:"outcome,omitempty"`
	// reason is the reason with which the other job has ended.
	// +optional
	Reason Reason `json:"reason,omitempty"`
}

// Outlook shows a waiting gang's position, its likely and its latest start, and its booking. The position and the times are updated
// only when they are wrong by more than 10%.
type Outlook struct {
	// position is the gang's place among the waiting gangs of its own Queue. The first is 1.
	// +optional
	Position int32 `json:"position,omitempty"`
	// likelyStart is when the gang would start if every gang ran for as long as its like have. It is unset if there is no estimate.
	// +optional
	LikelyStart *metav1.Time `json:"likelyStart,omitempty"`
	// estimatedStart is the latest start: when the gang would start if the running gangs, and the gangs ahead of it, all ran until
	// their deadlines. It is unset if there is no estimate.
	// +optional
	EstimatedStart *metav1.Time `json:"estimatedStart,omitempty"`
	// booking lists the nodes on which this gang is planned to start, if it is the first blocked gang of its Queue. Other gangs may
	// be backfilled onto these nodes in the meantime.
	// +optional
	Booking *Placement `json:"booking,omitempty"`
	// hold is the latest period in which the gang's booking has kept nodes idle.
	// +optional
	Hold *Hold `json:"hold,omitempty"`
	// guessOutlived is true once a gang that was backfilled ahead of this gang has outlived its guessed run time. No other gang is
	// then backfilled ahead of this gang on a guess.
	// +optional
	GuessOutlived bool `json:"guessOutlived,omitempty"`
}

// Hold is a period in which a booking keeps its nodes idle as they come free.
type Hold struct {
	// number is the hold's number, from 1. Each hold lasts twice as long as the previous hold.
	Number int32 `json:"number"`
	// until is when the hold ends. The idle nodes may then be lent to other gangs.
	Until metav1.Time `json:"until"`
	// lentAt is when the first idle node was lent to another gang.
	// +optional
	LentAt *metav1.Time `json:"lentAt,omitempty"`
}

// Placement gives each member of a gang a node.
type Placement struct {
	// revision grows each time that an attempt is planned again.
	// +optional
	Revision int32 `json:"revision,omitempty"`
	// pending is true if the gang has its quota and its pods, but waits for an autoscaler to add nodes.
	// +optional
	Pending bool `json:"pending,omitempty"`
	// nodes names each node of the placement once. The nodeIndexes of the pod sets refer to this list.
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
	// name is the name of the pod set.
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
