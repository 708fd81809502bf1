package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// PlanRequest asks what would become of a job if it were submitted now. Nothing
// runs or is evicted. The manager answers once, and deletes the request a minute after its creation.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type PlanRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec holds the job to plan.
	Spec PlanRequestSpec `json:"spec"`
	// status is what the planner would decide about the job.
	// +optional
	Status Plan `json:"status,omitzero"`
}

// PlanRequestSpec holds a job that has not been submitted, or asks where one could be.
// +kubebuilder:validation:ExactlyOneOf=job;queuesOf
type PlanRequestSpec struct {
	// job is the job to plan, as the API server returns it from a dry run in the request's namespace.
	// +optional
	// +kubebuilder:pruning:PreserveUnknownFields
	// +kubebuilder:validation:Type=object
	Job runtime.RawExtension `json:"job,omitzero"`
	// queuesOf asks for the Queues that take a user's jobs in the request's namespace. It is for those who may not read Queues.
	// +optional
	QueuesOf *Submitter `json:"queuesOf,omitempty"`
}

// Submitter is a user, as the API server authenticates one.
type Submitter struct {
	// username is the user's name.
	Username string `json:"username"`
	// groups are the user's groups.
	// +optional
	// +listType=atomic
	Groups []string `json:"groups,omitempty"`
}

// Plan is what the planner would decide about a job.
type Plan struct {
	// reason is the reason that the job's Gang would show: Admitted, Preempting, AwaitingNodes, or a reason for waiting.
	// In the answer to queuesOf, it is Completed.
	Reason Reason `json:"reason"`
	// message explains the reason in detail.
	// +optional
	Message string `json:"message,omitempty"`
	// queue names the job's Queue.
	// +optional
	Queue string `json:"queue,omitempty"`
	// position is the place that the job would have among the waiting gangs of its Queue.
	// +optional
	Position int32 `json:"position,omitempty"`
	// likelyStart is when the job would start if every gang ran for as long as its like have.
	// +optional
	LikelyStart *metav1.Time `json:"likelyStart,omitempty"`
	// estimatedStart is when the job would start if the running gangs, and the gangs ahead of it, all ran until their deadlines.
	// +optional
	EstimatedStart *metav1.Time `json:"estimatedStart,omitempty"`
	// placement is where the job would run, either at once or after its victims have stopped.
	// +optional
	Placement *Placement `json:"placement,omitempty"`
	// flavors maps the name of a pod set to the flavor that it would have.
	// +optional
	// +mapType=atomic
	Flavors map[string]string `json:"flavors,omitempty"`

	// victims are the gangs that the job would evict.
	// +optional
	// +listType=atomic
	Victims []Victim `json:"victims,omitempty"`

	// queues answers queuesOf. It has the ancestors of those Queues too, as their limits apply.
	// +optional
	// +listType=atomic
	Queues []QueueSummary `json:"queues,omitempty"`
}

// Victim is a gang that a plan would evict. Its name is left out, because the gang may be in a namespace that the reader can't see.
type Victim struct {
	// uid is the UID of the victim's Gang.
	UID types.UID `json:"uid"`
	// queue names the victim's Queue.
	Queue string `json:"queue"`
	// pods is the number of the victim's members.
	Pods int32 `json:"pods"`
	// unsavedSeconds is the run time that the victim would lose: the time since its attempt started, or since its last checkpoint.
	UnsavedSeconds int64 `json:"unsavedSeconds"`
}

// PlanRequestList is a list of PlanRequests.
// +kubebuilder:object:root=true
type PlanRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []PlanRequest `json:"items"`
}
