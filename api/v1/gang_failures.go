package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KeptRoom is the room that a gang keeps between a failure and its next attempt.
type KeptRoom struct {
	// placement is the part of the last attempt's placement that is on nodes which still take pods.
	Placement Placement `json:"placement"`
	// failedNode names the node on which the first member failed. It is used again only if no other node has room.
	// +optional
	FailedNode string `json:"failedNode,omitempty"`
	// until is when the room is given up, if the next attempt has not begun by then.
	Until metav1.Time `json:"until"`
}

// Goodput divides the time for which a gang has had room. A single pod's loss counts as its share of the gang.
type Goodput struct {
	// startupSeconds sums the time from admission until all members ran, over the attempts that have stopped.
	// +optional
	StartupSeconds int64 `json:"startupSeconds,omitempty"`
	// runningSeconds sums the rest of those attempts.
	// +optional
	RunningSeconds int64 `json:"runningSeconds,omitempty"`
	// preemptionSeconds is the running time that was lost to preemptions and NodeReservations: the time since the last checkpoint.
	// +optional
	PreemptionSeconds int64 `json:"preemptionSeconds,omitempty"`
	// faultSeconds is the running time that was lost to crashes, hangs, drains and lost nodes.
	// +optional
	FaultSeconds int64 `json:"faultSeconds,omitempty"`
}

// NodeFailure is a node on which a member of the gang was the first to fail, or was rejected.
type NodeFailure struct {
	// node names the node.
	Node string `json:"node"`
	// at is when the gang last failed there.
	At metav1.Time `json:"at"`
	// message describes the failure.
	Message string `json:"message"`
	// rejected is true if the node's kubelet refused the pod.
	// +optional
	Rejected bool `json:"rejected,omitempty"`
	// ranSeconds is how long the member had run.
	// +optional
	RanSeconds int32 `json:"ranSeconds,omitempty"`
	// failures is how many failures the node has cost. They are refunded if the node is set aside.
	// +optional
	Failures int32 `json:"failures,omitempty"`
	// restarts is how many of those failures were container restarts.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// refunded is true once they have been refunded, which happens once for each node.
	// +optional
	Refunded bool `json:"refunded,omitempty"`
	// blame is Node once the gang has run well without the node. It is Other if the gang has failed on another node too, or has run
	// well on this one. It is unset until then.
	// +optional
	Blame Blame `json:"blame,omitempty"`
}

// Blame says what has caused a failure, as far as the gang's later runs show.
// +kubebuilder:validation:Enum=Node;Other
type Blame string

// What may be to blame.
const (
	BlameNode  Blame = "Node"
	BlameOther Blame = "Other"
)
