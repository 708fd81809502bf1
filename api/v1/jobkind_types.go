package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// JobKind describes a kind of job, so that its jobs can be queued. It has the name of the kind's CRD, such as
// xgboostjobs.kubeflow.org. Apply it together with the policies and the RBAC that `batch-lifecycle kind` prints.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster,categories=batch-lifecycle
// +kubebuilder:printcolumn:name="Kind",type=string,JSONPath=`.spec.kind`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type JobKind struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec describes the kind.
	Spec JobKindSpec `json:"spec"`
	// status says whether the manager queues the kind's jobs.
	// +optional
	Status JobKindStatus `json:"status,omitzero"`
}

// JobKindSpec describes a kind of job.
type JobKindSpec struct {
	// version is the API version that the paths refer to, such as v1.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="version can't be changed; delete the JobKind and create it again"
	Version string `json:"version"`
	// kind is the kind's name, such as XGBoostJob.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="kind can't be changed; delete the JobKind and create it again"
	Kind string `json:"kind"`

	JobLayout `json:",inline"`
}

// JobLayout says where a job keeps its pod templates, its counts and its suspend field, and how it ends.
type JobLayout struct {
	// suspend is the path of the boolean that keeps the job's operator from running pods, such as spec.runPolicy.suspend.
	Suspend FieldPath `json:"suspend"`
	// limits names the fields beside suspend that hold the job's own limits. The manager enforces these in place of the operator.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=3
	Limits []LimitField `json:"limits,omitempty"`

	// podSets say where the job's pod templates are. Set either podSets or roles.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	PodSets []PodSetLayout `json:"podSets,omitempty"`
	// leader names the pod set whose success is the job's success. The operator may then delete the other pods at no cost.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Leader string `json:"leader,omitempty"`
	// succeeded says how the job's status shows a success. If unset, the job runs until it is deleted or meets its deadline, and
	// has no backoff limit by default.
	// +optional
	Succeeded *StatusMatch `json:"succeeded,omitempty"`
	// failed says how the job's status shows a failure. The manager writes it too, when it ends a job. Default: the condition Failed.
	// +optional
	Failed *StatusMatch `json:"failed,omitempty"`
	// suspended says how the job's status shows that the operator has obeyed suspend. If set, no attempt starts before that.
	// +optional
	Suspended *StatusMatch `json:"suspended,omitempty"`

	// roles describes a kind of Kubeflow's training-operator, in place of podSets, leader and the three matches.
	// +optional
	Roles *KubeflowRoles `json:"roles,omitempty"`

	// revivable is true if the operator runs a job again once its condition Failed is removed. Such a job can be retried after its
	// operator has given up, and it shows Failed only when no retry is left.
	// +optional
	Revivable bool `json:"revivable,omitempty"`
}

// FieldPath leads to a field. It is a list of field names, separated by dots.
// +kubebuilder:validation:MaxLength=256
// +kubebuilder:validation:Pattern=`^[A-Za-z][-_A-Za-z0-9]*(\.[A-Za-z][-_A-Za-z0-9]*)*$`
type FieldPath string

// LimitField is the name of a field that holds one of a job's limits.
// +kubebuilder:validation:Enum=activeDeadlineSeconds;backoffLimit;ttlSecondsAfterFinished
type LimitField string

// The limits that a job may have fields for.
const (
	DeadlineField     LimitField = "activeDeadlineSeconds"
	BackoffLimitField LimitField = "backoffLimit"
	TTLField          LimitField = "ttlSecondsAfterFinished"
)

// PodSetLayout says where one pod template is, or where a list or a map of them is.
type PodSetLayout struct {
	// each is the path of a list or a map in which every entry is a pod set. The other paths then begin at the entry.
	// +optional
	Each FieldPath `json:"each,omitempty"`
	// name is the name of the pod set, if each is unset.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name,omitempty"`
	// nameFrom is the path of the pod set's name. Default: the entry's key or index. Names are put in lower case.
	// +optional
	NameFrom FieldPath `json:"nameFrom,omitempty"`
	// template is the path of the pod template. A job that has nothing there has no such pods.
	Template FieldPath `json:"template"`
	// count lists the paths of the numbers whose product is the number of pods. A number that a job leaves out counts as 1.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=4
	Count []FieldPath `json:"count,omitempty"`
	// arrival must be set if the operator creates these pods only after other pods run.
	// +optional
	Arrival Arrival `json:"arrival,omitempty"`
}

// StatusMatch recognises a state in a job's status. Set either condition, or field and value.
type StatusMatch struct {
	// condition is the type of a condition in status.conditions that is True in this state.
	// +optional
	// +kubebuilder:validation:MaxLength=316
	Condition string `json:"condition,omitempty"`
	// field is the path of a string in the status, such as status.phase.
	// +optional
	Field FieldPath `json:"field,omitempty"`
	// value is what that string is in this state.
	// +optional
	// +kubebuilder:validation:MaxLength=256
	Value string `json:"value,omitempty"`
}

// KubeflowRoles describes a job whose spec maps each role to its replicas, its restart policy and its pod template.
type KubeflowRoles struct {
	// field is the field of the spec that holds that map, such as pytorchReplicaSpecs.
	// +kubebuilder:validation:MaxLength=63
	Field string `json:"field"`
	// restartPolicy is the policy of a role that names none.
	// +optional
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy,omitempty"`
	// defaultWorkers is the number of workers if the role names none. Other roles have one replica.
	// +optional
	DefaultWorkers int32 `json:"defaultWorkers,omitempty"`
	// leaders are the roles, in lower case, whose success is the job's success. The first of them that a job has is its leader.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Leaders []string `json:"leaders,omitempty"`
	// firstWorkerLeads is true if worker 0 leads a job that has no leader, unless the job's successPolicy is AllWorkers.
	// +optional
	FirstWorkerLeads bool `json:"firstWorkerLeads,omitempty"`
	// container is the container whose exit code the restart policy ExitCode reads.
	// +optional
	Container string `json:"container,omitempty"`
	// initRole is the role to which the operator adds an init container, if the job has a leader.
	// +optional
	InitRole string `json:"initRole,omitempty"`
	// initRequests are the requests of that init container.
	// +optional
	InitRequests corev1.ResourceList `json:"initRequests,omitempty"`
}

// JobKindStatus says whether the manager queues a kind's jobs.
type JobKindStatus struct {
	// conditions holds Ready. If that is False, its message says what to change.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// JobKindList is a list of JobKinds.
// +kubebuilder:object:root=true
type JobKindList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []JobKind `json:"items"`
}
