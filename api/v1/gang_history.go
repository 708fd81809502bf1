package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Attempt is one run of a gang, from admission to stop.
type Attempt struct {
	// number is the attempt's number. The first attempt is 1.
	Number int32 `json:"number"`
	// admittedAt is when the gang was admitted for this attempt.
	AdmittedAt metav1.MicroTime `json:"admittedAt"`
	// startedAt is when the attempt's first container started. The attempt's run time counts from this time.
	// +optional
	StartedAt *metav1.MicroTime `json:"startedAt,omitempty"`
	// runningAt is when all the gang's members were first running.
	// +optional
	RunningAt *metav1.MicroTime `json:"runningAt,omitempty"`
	// stoppedAt is when the attempt was told to stop, or ended by itself.
	// +optional
	StoppedAt *metav1.MicroTime `json:"stoppedAt,omitempty"`
	// reason says in one word why the attempt stopped.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// message explains in detail why the attempt stopped.
	// +optional
	Message string `json:"message,omitempty"`
	// nodes names the first 16 nodes that the attempt was placed on.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
	// silentNodes names up to 16 nodes that were not ready when a pod was force-deleted from them. The pod's
	// processes may still be running on such a node.
	// +optional
	// +listType=atomic
	SilentNodes []string `json:"silentNodes,omitempty"`
	// members describes up to 8 of the attempt's pods, as they were when they failed or when the attempt stopped.
	// The first pod to fail is listed first.
	// +optional
	// +listType=atomic
	Members []MemberRecord `json:"members,omitempty"`
	// unrecordedFailures counts the pod failures that the attempt outlived, and that members has no room for.
	// +optional
	UnrecordedFailures int32 `json:"unrecordedFailures,omitempty"`
}

// MemberRecord describes one pod of an attempt. The record remains after the pod is deleted.
type MemberRecord struct {
	// pod is the pod's name.
	Pod string `json:"pod"`
	// node names the node that the pod ran on.
	Node string `json:"node"`
	// failed is true if the pod had failed, restarted or been deleted before the attempt was stopped.
	// +optional
	Failed bool `json:"failed,omitempty"`
	// container names the container that exitCode and log describe. It is the first container to fail or, if none
	// failed, the first main container that ran.
	// +optional
	Container string `json:"container,omitempty"`
	// exitCode is the container's exit code. It is unset if the container had not exited.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`
	// oomKilled is true if the container was killed for using too much memory.
	// +optional
	OOMKilled bool `json:"oomKilled,omitempty"`
	// restarts counts the restarts of the pod's containers.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// startedAt is when the pod started.
	// +optional
	StartedAt *metav1.Time `json:"startedAt,omitempty"`
	// finishedAt is when the container exited.
	// +optional
	FinishedAt *metav1.Time `json:"finishedAt,omitempty"`
	// log is the end of the container's log, as plain text of up to 60 lines and 4 KiB. At most five
	// members in an attempt's record have a log.
	// +optional
	Log string `json:"log,omitempty"`
	// logError says why the log is missing or incomplete.
	// +optional
	LogError string `json:"logError,omitempty"`
}
