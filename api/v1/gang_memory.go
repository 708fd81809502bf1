package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Memory is what the manager remembers of a gang, so that a restart loses nothing and counts nothing twice.
// Other programs may read it, like the rest of the status.
type Memory struct {
	AttemptMemory `json:",inline"`

	// queuesAbove are the ancestors of the gang's queue, nearest first. They are charged even if that is deleted.
	// +optional
	// +listType=atomic
	QueuesAbove []string `json:"queuesAbove,omitempty"`
	// inLine says that the gang lacks nothing but room.
	// +optional
	InLine bool `json:"inLine,omitempty"`
	// inherited says that another controller started the job. It is charged, and otherwise left alone.
	// +optional
	Inherited bool `json:"inherited,omitempty"`
	// startFailure is why the last attempt could not start. The gang evicts nobody while it is set.
	// +optional
	StartFailure *StartFailure `json:"startFailure,omitempty"`
	// sizes holds the most members that an attempt has had, by pod set.
	// +optional
	// +mapType=atomic
	Sizes map[string]int32 `json:"sizes,omitempty"`
	// setbacks counts the attempts in a row that could not be bound.
	// +optional
	Setbacks int32 `json:"setbacks,omitempty"`
	// avoidNodes are the last nodes that members failed on.
	// +optional
	// +listType=atomic
	AvoidNodes []string `json:"avoidNodes,omitempty"`
	// refundable holds the failures that the loss of a node would still explain.
	// +optional
	Refundable *Refundable `json:"refundable,omitempty"`
	// operatorBackoff follows the Job controller's own delay before new pods.
	// +optional
	OperatorBackoff OperatorBackoff `json:"operatorBackoff,omitzero"`
	// stop is the stop that is under way, or that ended the gang.
	// +optional
	Stop *Stop `json:"stop,omitempty"`
	// undead is the room of force-deleted pods whose processes may still run.
	// +optional
	Undead *Undead `json:"undead,omitempty"`
}

// AttemptMemory is the part of a gang's memory that lasts for one attempt. A stop clears all of it.
type AttemptMemory struct {
	// passed holds the blocked gangs whose bookings count on this attempt's end.
	// +optional
	// +listType=atomic
	Passed []Passing `json:"passed,omitempty"`
	// succeeded holds the pod set of each of this attempt's plain pods that has succeeded, by
	// the same digest. A PodGroup has no count of its own, and its pods may be deleted before it ends.
	// +optional
	// +mapType=atomic
	Succeeded map[string]string `json:"succeeded,omitempty"`
	// replan says that a member has failed since the placement was made, so that its replacement prefers another node.
	// +optional
	Replan bool `json:"replan,omitempty"`
	// rejections are the kubelets' refusals of this attempt's pods.
	// +optional
	Rejections *Rejections `json:"rejections,omitempty"`
	// shortSince is when a running gang began to lack a member.
	// +optional
	ShortSince *metav1.MicroTime `json:"shortSince,omitempty"`
	// idleSince is since when no member has run, of a job whose pods follow one another.
	// +optional
	IdleSince *metav1.MicroTime `json:"idleSince,omitempty"`
	// silentSince is since when a member has been on a node that is not ready.
	// +optional
	SilentSince *metav1.MicroTime `json:"silentSince,omitempty"`
	// stuckSince is since when a member has been in a pull or configuration error.
	// +optional
	StuckSince *metav1.MicroTime `json:"stuckSince,omitempty"`
	// unreadySince is when a waiting gang began to wait for its operator or for old pods.
	// +optional
	UnreadySince *metav1.MicroTime `json:"unreadySince,omitempty"`
	// brokenSince is when the job's operator was seen to have given up on this attempt.
	// +optional
	BrokenSince *metav1.MicroTime `json:"brokenSince,omitempty"`
	// disruptedAt is when the attempt last outlived the loss of a member that was not its fault.
	// +optional
	DisruptedAt *metav1.MicroTime `json:"disruptedAt,omitempty"`
	// incident is the latest failure that was charged, with the members that went down in it.
	// +optional
	Incident *Incident `json:"incident,omitempty"`
	// operatorRestarts is how often the job's operator had restarted the whole job when the manager last looked.
	// +optional
	OperatorRestarts *int32 `json:"operatorRestarts,omitempty"`
	// tallied holds how many failures of each of this attempt's pods have been
	// dealt with, by a digest of the pod's UID.
	// +optional
	// +mapType=atomic
	Tallied map[string]int32 `json:"tallied,omitempty"`
}

// Incident is one failure, and the members that it took down.
type Incident struct {
	// at is when it was charged.
	At metav1.MicroTime `json:"at"`
	// members holds a digest of each pod's name.
	// +optional
	// +listType=atomic
	Members []string `json:"members,omitempty"`
}

// Rejections are kubelets' refusals to admit pods.
type Rejections struct {
	// at is when the last was seen.
	At metav1.MicroTime `json:"at"`
	// message quotes it.
	Message string `json:"message"`
	// nodes names the nodes that have refused a pod.
	// +listType=atomic
	Nodes []string `json:"nodes"`
}

// StartFailure is why an attempt could not start, and what that depended on.
type StartFailure struct {
	// message quotes the API server, the scheduler or the kubelet.
	Message string `json:"message"`
	// nodes are those that refused a pod. There are none if the API server did.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
	// fingerprint identifies the job's pods, and the nodes, quotas and admission rules that the message names.
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`
	// overQuota says that the gang did not fit a ResourceQuota.
	// +optional
	OverQuota bool `json:"overQuota,omitempty"`
}

// Passing is the terms on which a gang runs in a blocked one's booked room.
type Passing struct {
	// uid is that of the blocked gang's job.
	UID types.UID `json:"uid"`
	// attempts is how many that had had. The terms lapse once it starts.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`
	// deadlineSeconds is the deadline that the booking counts on. The blocked gang may evict it once it
	// has run for longer. With none, the blocked gang may evict it at any time if it is evictable.
	// +optional
	DeadlineSeconds *int32 `json:"deadlineSeconds,omitempty"`
}

// Refundable is a set of recent failures.
type Refundable struct {
	// attempt is the attempt that they happened in.
	Attempt int32 `json:"attempt"`
	// at is when the last of them was seen.
	At metav1.MicroTime `json:"at"`
	// failures is how many were charged.
	Failures int32 `json:"failures"`
	// restarts is how many of those were container restarts.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// reportedBy is the node that reported the last of them, and so was alive.
	// +optional
	ReportedBy string `json:"reportedBy,omitempty"`
	// nodes are the nodes whose loss would explain them.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
}

// OperatorBackoff mirrors a record that the Job controller keeps to itself.
type OperatorBackoff struct {
	// failed is the count of failed pods that the job's status last showed.
	// +optional
	Failed int32 `json:"failed,omitempty"`
	// streak counts the failed pods since the last success.
	// +optional
	Streak int32 `json:"streak,omitempty"`
	// succeeded is the count of succeeded pods when the streak began.
	// +optional
	Succeeded int32 `json:"succeeded,omitempty"`
	// until is when the controller creates pods again.
	// +optional
	Until *metav1.MicroTime `json:"until,omitempty"`
}

// Stop is a decision to stop a gang.
type Stop struct {
	// at is when it was taken.
	At metav1.MicroTime `json:"at"`
	// reason is its cause.
	Reason Reason `json:"reason"`
	// message says the same with numbers.
	Message string `json:"message"`
	// next is the phase that follows once the pods are gone.
	Next GangPhase `json:"next"`
	// spare says that live pods are kept for now, as cleanPodPolicy: None asks.
	// +optional
	Spare bool `json:"spare,omitempty"`
}

// Undead is room that stays taken after its pods were removed. A kubelet keeps
// to the grace period of the first delete, whatever happens to the pod object.
type Undead struct {
	// until is when the longest of those grace periods ends.
	Until metav1.MicroTime `json:"until"`
	// placement is where the pods ran.
	Placement Placement `json:"placement"`
}
