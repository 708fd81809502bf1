package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// NodeRecord is what has gone wrong on one node, and has that node's name. The manager creates it at the first incident, and deletes
// it once the last has been forgotten.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:printcolumn:name="Set aside until",type=string,JSONPath=`.status.setAside.until`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type NodeRecord struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec is what an admin has said of the node.
	// +optional
	Spec NodeRecordSpec `json:"spec,omitzero"`
	// status is the record. Only the manager writes it.
	// +optional
	Status NodeRecordStatus `json:"status,omitzero"`
}

// NodeRecordSpec is what an admin has said of a node.
type NodeRecordSpec struct {
	// clearedUntil has the manager forget all that happened up to this time. The command `kubectl batch nodes clear` sets it.
	// +optional
	ClearedUntil *metav1.Time `json:"clearedUntil,omitempty"`
}

// NodeRecordStatus is a node's record.
type NodeRecordStatus struct {
	// incidents holds up to 64 incidents, oldest first.
	// +optional
	// +listType=atomic
	Incidents []NodeIncident `json:"incidents,omitempty"`
	// setAside is present while the node is set aside, and while it is on trial afterwards.
	// +optional
	SetAside *SetAside `json:"setAside,omitempty"`
}

// NodeIncidentKind says what has gone wrong on a node.
// +kubebuilder:validation:Enum=NotReady;DevicesLost;Condition;Taint;PodRejected;FailedFirst
type NodeIncidentKind string

// The kinds of incident. The last two concern a job.
const (
	IncidentNotReady    NodeIncidentKind = "NotReady"
	IncidentDevicesLost NodeIncidentKind = "DevicesLost"
	IncidentCondition   NodeIncidentKind = "Condition"
	IncidentTaint       NodeIncidentKind = "Taint"
	IncidentPodRejected NodeIncidentKind = "PodRejected"
	IncidentFailedFirst NodeIncidentKind = "FailedFirst"
)

// NodeIncident is one thing that has gone wrong on a node.
type NodeIncident struct {
	// kind is NotReady, DevicesLost, Condition, Taint, PodRejected or FailedFirst.
	Kind NodeIncidentKind `json:"kind"`
	// at is when it happened.
	At metav1.Time `json:"at"`
	// endedAt is when a node that was not ready came back. The incident fades from then.
	// +optional
	EndedAt *metav1.Time `json:"endedAt,omitempty"`
	// message describes the incident.
	Message string `json:"message"`
	// job is set for the kinds PodRejected and FailedFirst.
	// +optional
	Job *IncidentJob `json:"job,omitempty"`
}

// IncidentJob is a job that has failed on a node.
type IncidentJob struct {
	// uid is the job's UID.
	UID types.UID `json:"uid"`
	// owner says whose job it is.
	Owner JobOwner `json:"owner"`
	// usedDevices is true if the job uses GPUs or other devices.
	// +optional
	UsedDevices bool `json:"usedDevices,omitempty"`
	// ranElsewhere is true once the job has run well on other nodes. Until then, the incident does not count against the node.
	// +optional
	RanElsewhere bool `json:"ranElsewhere,omitempty"`
	// outweighedBy is the UID of a later job that has succeeded on the node. The incident then no longer counts.
	// +optional
	OutweighedBy types.UID `json:"outweighedBy,omitempty"`
}

// JobOwner says whose job something is.
type JobOwner struct {
	// namespace is the job's namespace.
	Namespace string `json:"namespace"`
	// submitter names the user who submitted the job. It is unset if that is not known.
	// +optional
	Submitter string `json:"submitter,omitempty"`
}

// SetAside is a time for which gangs are kept off a node.
type SetAside struct {
	// since is when the time began.
	Since metav1.Time `json:"since"`
	// until is when the time ends. The node is then on trial, until a job succeeds on it.
	Until metav1.Time `json:"until"`
	// number counts the times in a row that the node was set aside. Each lasts twice as long as the last.
	Number int32 `json:"number"`
	// onlyFor is set if all the evidence comes from one user's jobs. The node is then set aside for that user alone.
	// +optional
	OnlyFor *JobOwner `json:"onlyFor,omitempty"`
	// message gives the evidence.
	Message string `json:"message"`
}

// NodeRecordList is a list of NodeRecords.
// +kubebuilder:object:root=true
type NodeRecordList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []NodeRecord `json:"items"`
}
