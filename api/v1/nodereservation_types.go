package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NodeReservation keeps some nodes free for a window of time, for maintenance or for one Queue.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster,categories=batch-lifecycle
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Start",type=string,JSONPath=`.spec.start`
// +kubebuilder:printcolumn:name="End",type=string,JSONPath=`.spec.end`
// +kubebuilder:printcolumn:name="Queue",type=string,JSONPath=`.spec.queue`
// +kubebuilder:printcolumn:name="Nodes",type=integer,JSONPath=`.status.nodes`
// +kubebuilder:printcolumn:name="Affected",type=integer,JSONPath=`.status.affected`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type NodeReservation struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which nodes are reserved, when, and for whom.
	Spec NodeReservationSpec `json:"spec"`
	// status shows what the reservation will stop.
	// +optional
	Status NodeReservationStatus `json:"status,omitzero"`
}

// NodeReservationSpec says which nodes are reserved, when, and for whom.
// +kubebuilder:validation:XValidation:rule="self.end > self.start",message="end must be after start"
type NodeReservationSpec struct {
	// nodeSelector picks the nodes. Default: all nodes.
	// +optional
	NodeSelector *metav1.LabelSelector `json:"nodeSelector,omitempty"`
	// start is when the nodes are free, such as 2030-01-02T08:00:00Z. The gangs on them are stopped one grace period before.
	// +kubebuilder:validation:XValidation:rule="self > timestamp('1970-01-01T00:00:00Z')",message="write a time such as 2030-01-02T08:00:00Z"
	Start metav1.Time `json:"start"`
	// end is when any gang may use the nodes again.
	// +kubebuilder:validation:XValidation:rule="self > timestamp('1970-01-01T00:00:00Z')",message="write a time such as 2030-01-02T08:00:00Z"
	End metav1.Time `json:"end"`
	// queue names the Queue that has the nodes for the window, with the queues below it. Default: no gang runs on them.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Queue string `json:"queue,omitempty"`
}

// NodeReservationPhase is where a reservation is in its window.
// +kubebuilder:validation:Enum=Pending;Active;Ended;Invalid
type NodeReservationPhase string

// The phases of a reservation. An invalid reservation reserves nothing.
const (
	ReservationPending NodeReservationPhase = "Pending"
	ReservationActive  NodeReservationPhase = "Active"
	ReservationEnded   NodeReservationPhase = "Ended"
	ReservationInvalid NodeReservationPhase = "Invalid"
)

// NodeReservationStatus shows what a reservation will stop.
type NodeReservationStatus struct {
	// phase is Pending, Active, Ended or Invalid. An invalid reservation reserves nothing.
	// +optional
	Phase NodeReservationPhase `json:"phase,omitempty"`
	// message says what is wrong with the spec, if anything.
	// +optional
	Message string `json:"message,omitempty"`
	// nodes counts the nodes that the selector picks.
	// +optional
	Nodes int32 `json:"nodes"`
	// affected counts the jobs on those nodes that will be stopped unless they end first.
	// +optional
	Affected int32 `json:"affected"`
	// affectedJobs lists the first 256 of those jobs.
	// +optional
	// +listType=atomic
	AffectedJobs []AffectedJob `json:"affectedJobs,omitempty"`
}

// AffectedJob is a job that a reservation will stop.
type AffectedJob struct {
	// namespace is the job's namespace.
	Namespace string `json:"namespace"`
	// kind is the job's kind.
	Kind string `json:"kind"`
	// name is the job's name.
	Name string `json:"name"`
	// submitter names the user who submitted the job. It is unset if that is not known.
	// +optional
	Submitter string `json:"submitter,omitempty"`
	// stopAt is when the job's pods are told to stop.
	StopAt metav1.Time `json:"stopAt"`
}

// ReservationNotice tells a gang that a NodeReservation will stop it.
type ReservationNotice struct {
	// name names the NodeReservation.
	Name string `json:"name"`
	// stopAt is when the gang's pods on the reserved nodes are told to stop.
	StopAt metav1.Time `json:"stopAt"`
}

// NodeReservationList is a list of NodeReservations.
// +kubebuilder:object:root=true
type NodeReservationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []NodeReservation `json:"items"`
}
