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

	// spec is the question.
	Spec PlanRequestSpec `json:"spec"`
	// status is the answer.
	// +optional
	Status Plan `json:"status,omitzero"`
}

// PlanRequestSpec holds a job that has not been submitted.
type PlanRequestSpec struct {
	// job is the job as the API server returns it from a dry run, in the request's namespace.
	// +kubebuilder:pruning:PreserveUnknownFields
	Job runtime.RawExtension `json:"job"`
}

// Plan is what the planner would decide about a job.
type Plan struct {
	// reason is the one that its Gang would show: Admitted, Preempting, AwaitingNodes, or why it would wait.
	Reason Reason `json:"reason"`
	// message says the same with numbers.
	// +optional
	Message string `json:"message,omitempty"`
	// queue names its Queue.
	// +optional
	Queue string `json:"queue,omitempty"`
	// position would be its place in that queue's line.
	// +optional
	Position int32 `json:"position,omitempty"`
	// estimatedStart is as in a Gang's outlook.
	// +optional
	EstimatedStart *metav1.Time `json:"estimatedStart,omitempty"`
	// placement is where it would run, at once or when its victims have stopped.
	// +optional
	Placement *Placement `json:"placement,omitempty"`
	// victims are the gangs that it would evict.
	// +optional
	// +listType=atomic
	Victims []Victim `json:"victims,omitempty"`
}

// Victim is a gang that a plan would evict. It is not named, as it may be in a namespace that the reader can't see.
type Victim struct {
	// uid is its Gang's.
	UID types.UID `json:"uid"`
	// queue names its Queue.
	Queue string `json:"queue"`
	// pods counts its members.
	Pods int32 `json:"pods"`
	// unsavedSeconds is the time since its start or its last checkpoint.
	UnsavedSeconds int64 `json:"unsavedSeconds"`
}

// PlanRequestList is a list of PlanRequests.
// +kubebuilder:object:root=true
type PlanRequestList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []PlanRequest `json:"items"`
}
