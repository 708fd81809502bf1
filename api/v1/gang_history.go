package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Attempt is one run of a gang, from admission to stop.
type Attempt struct {
	// number counts from 1.
	Number int32 `json:"number"`
	// admittedAt is when the gang was given its room.
	AdmittedAt metav1.MicroTime `json:"admittedAt"`
	// startedAt is when its first container started. Its run time counts from then.
	// +optional
	StartedAt *metav1.MicroTime `json:"startedAt,omitempty"`
	// runningAt is when all its members first ran.
	// +optional
	RunningAt *metav1.MicroTime `json:"runningAt,omitempty"`
	// stoppedAt is when it was told to stop, or ended by itself.
	// +optional
	StoppedAt *metav1.MicroTime `json:"stoppedAt,omitempty"`
	// reason is why it stopped.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// message says the same with numbers.
	// +optional
	Message string `json:"message,omitempty"`
	// nodes names the first 16 nodes that it was placed on.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
	// silentNodes names up to 16 nodes from which a pod was force-deleted while they were not ready. Its process may live on there.
	// +optional
	// +listType=atomic
	SilentNodes []string `json:"silentNodes,omitempty"`
	// members describes up to 8 of its pods as they were when it stopped. The first to fail comes first.
	// +optional
	// +listType=atomic
	Members []MemberRecord `json:"members,omitempty"`
}

// MemberRecord is what outlives one pod of an attempt.
type MemberRecord struct {
	// pod is the pod's name.
	Pod string `json:"pod"`
	// node is where it ran.
	Node string `json:"node"`
	// failed says that it had failed, restarted or been deleted before the attempt was stopped.
	// +optional
	Failed bool `json:"failed,omitempty"`
	// container is the one that the exit and the log are of: the first to fail, or else the first.
	// +optional
	Container string `json:"container,omitempty"`
	// exitCode is set if the container had exited.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`
	// oomKilled says that it was killed for using too much memory.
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
	// log is the end of the container's log, as plain text of up to 60 lines and 4 KiB. The first three members have one.
	// +optional
	Log string `json:"log,omitempty"`
	// logError says why the log is missing or incomplete.
	// +optional
	LogError string `json:"logError,omitempty"`
}
