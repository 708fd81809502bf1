package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RetentionPolicy deletes old jobs with their pods, whether or not they have a queue.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster,categories=batch-lifecycle
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Schedule",type=string,JSONPath=`.spec.schedule`
// +kubebuilder:printcolumn:name="Last run",type=date,JSONPath=`.status.lastRun.startedAt`
// +kubebuilder:printcolumn:name="Deleted",type=integer,JSONPath=`.status.lastRun.deleted`
// +kubebuilder:printcolumn:name="Spared",type=integer,JSONPath=`.status.lastRun.spared`
// +kubebuilder:printcolumn:name="Refused",type=integer,JSONPath=`.status.lastRun.refused`
// +kubebuilder:printcolumn:name="Next run",type=string,JSONPath=`.status.nextRunAt`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`,priority=1
type RetentionPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which jobs are deleted, and when.
	Spec RetentionSpec `json:"spec"`
	// status shows the last run and the next.
	// +optional
	Status RetentionStatus `json:"status,omitzero"`
}

// RetentionSpec says which jobs are deleted, and when. If several ages are set, a job is due at the first age that it reaches.
//
// +kubebuilder:validation:XValidation:rule="has(self.ttlSecondsAfterFinished) || has(self.ttlSecondsAfterFailed) || has(self.maxAgeSeconds)",message="set at least one of ttlSecondsAfterFinished, ttlSecondsAfterFailed and maxAgeSeconds"
// +kubebuilder:validation:XValidation:rule="!self.?includeUnfinished.orValue(false) || has(self.maxAgeSeconds)",message="includeUnfinished needs maxAgeSeconds"
type RetentionSpec struct {
	// kinds lists the namespaced kinds to delete, each written as Kind or Kind.group. Whichever version the API server serves is used.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=320
	// +listType=set
	Kinds []string `json:"kinds"`
	// namespaceSelector picks the namespaces in which jobs are deleted. Default: all.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// selector picks the jobs by their labels. Default: all.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
	// ttlSecondsAfterFinished deletes a job this long after its end.
	// +optional
	// +kubebuilder:validation:Minimum=0
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
	// ttlSecondsAfterFailed deletes a failed job this long after its end. For a failed job, it replaces ttlSecondsAfterFinished.
	// +optional
	// +kubebuilder:validation:Minimum=0
	TTLSecondsAfterFailed *int32 `json:"ttlSecondsAfterFailed,omitempty"`
	// maxAgeSeconds deletes a finished job this long after its creation.
	// +optional
	// +kubebuilder:validation:Minimum=0
	MaxAgeSeconds *int32 `json:"maxAgeSeconds,omitempty"`
	// includeUnfinished lets maxAgeSeconds also delete jobs that are still waiting or running, and objects that never finish.
	// +optional
	IncludeUnfinished bool `json:"includeUnfinished,omitempty"`
	// schedule is a cron expression of five fields that says when to delete the jobs that are due. If runs are missed, one run makes
	// up for all of them. If unset, each job is deleted as soon as it is due.
	// +optional
	// +kubebuilder:validation:MaxLength=256
	Schedule string `json:"schedule,omitempty"`
	// timeZone is the IANA name of the schedule's time zone. Default: UTC.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty"`
	// dryRun makes the policy list the jobs that are due in its status, without deleting any.
	// +optional
	DryRun bool `json:"dryRun,omitempty"`
}

// RetentionReady is the type of the condition that says whether a RetentionPolicy works as it is written.
const RetentionReady = "Ready"

// RetentionStatus shows what a policy has done, and when it acts next.
type RetentionStatus struct {
	// conditions holds Ready, whose reason is Active, Invalid, UnknownKind or SweepFailed.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// lastRun describes the last pass over the jobs. If there is no schedule, it also includes the jobs that have
	// become due since that pass.
	// +optional
	LastRun *SweepRun `json:"lastRun,omitempty"`
	// nextRunAt is when the next pass begins.
	// +optional
	NextRunAt *metav1.Time `json:"nextRunAt,omitempty"`
}

// SweepRun counts the jobs that were due, by what became of them.
type SweepRun struct {
	// startedAt is when the run began.
	StartedAt metav1.Time `json:"startedAt"`
	// deleted counts the jobs that were deleted.
	Deleted int32 `json:"deleted"`
	// wouldDelete counts the jobs that would have been deleted without dryRun.
	// +optional
	WouldDelete int32 `json:"wouldDelete,omitempty"`
	// spared counts the jobs that were old enough, but were protected from deletion.
	Spared int32 `json:"spared"`
	// refused counts the jobs that the API server refused to let the manager read or delete.
	Refused int32 `json:"refused"`
	// jobs lists the first 25 jobs of each outcome.
	// +optional
	// +listType=atomic
	Jobs []SweptJob `json:"jobs,omitempty"`
}

// SweepOutcome is what became of a job that was due.
// +kubebuilder:validation:Enum=Deleted;WouldDelete;Spared;Refused
type SweepOutcome string

// The outcomes of a sweep.
const (
	SweepDeleted     SweepOutcome = "Deleted"
	SweepWouldDelete SweepOutcome = "WouldDelete"
	SweepSpared      SweepOutcome = "Spared"
	SweepRefused     SweepOutcome = "Refused"
)

// SweptJob is one job that was due.
type SweptJob struct {
	// kind is the job's kind.
	Kind string `json:"kind"`
	// namespace is the job's namespace.
	Namespace string `json:"namespace"`
	// name is the job's name.
	Name string `json:"name"`
	// outcome is what became of the job.
	Outcome SweepOutcome `json:"outcome"`
	// message explains the outcome.
	Message string `json:"message"`
}

// RetentionPolicyList is a list of RetentionPolicies.
// +kubebuilder:object:root=true
type RetentionPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []RetentionPolicy `json:"items"`
}
