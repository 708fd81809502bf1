package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Memory is the state that the manager stores for a gang, so that a restarted manager loses nothing and counts nothing twice. Other
// programs may read it, like the rest of the status.
type Memory struct {
	AttemptMemory `json:",inline"`

	// queuesAbove names the ancestors of the gang's Queue, nearest first. The gang still counts against these
	// ancestors if its own Queue is deleted.
	// +optional
	// +listType=atomic
	QueuesAbove []string `json:"queuesAbove,omitempty"`
	// inLine is true if the gang is ready to be admitted, and waits only for nodes or quota.
	// +optional
	InLine bool `json:"inLine,omitempty"`
	// inherited is true if another controller started the job. The job counts against its Queue, and is otherwise left alone.
	// +optional
	Inherited bool `json:"inherited,omitempty"`
	// startFailure is why the last attempt could not start. While it is set, the gang does not evict other gangs.
	// +optional
	StartFailure *StartFailure `json:"startFailure,omitempty"`
	// sizes maps the name of each pod set to the most members that the set has had in any attempt.
	// +optional
	// +mapType=atomic
	Sizes map[string]int32 `json:"sizes,omitempty"`
	// setbacks counts the attempts in a row that stopped as NotBound, NotStarted or RecoveryTimeout. These stops cost no retry, but
	// each one lengthens the delay before the next attempt. The count is reset when an attempt reaches Running.
	// +optional
	Setbacks int32 `json:"setbacks,omitempty"`
	// avoidNodes names the nodes on which members most recently failed. Replacement pods and later attempts prefer other nodes.
	// +optional
	// +listType=atomic
	AvoidNodes []string `json:"avoidNodes,omitempty"`
	// nodeFailures holds up to 8 nodes on which a member was the first to fail, the latest last. The nodes' records are made of these.
	// +optional
	// +listType=atomic
	NodeFailures []NodeFailure `json:"nodeFailures,omitempty"`
	// crashes counts the attempts in a row that failed at the cost of a retry within an hour. After two, the gang keeps no room.
	// +optional
	Crashes int32 `json:"crashes,omitempty"`
	// refundable holds the recent failures that will be taken off the gang's count if one of its nodes turns out to be lost.
	// +optional
	Refundable *Refundable `json:"refundable,omitempty"`
	// operatorBackoff tracks the delay that the Job controller applies before it creates new pods after a failure.
	// +optional
	OperatorBackoff OperatorBackoff `json:"operatorBackoff,omitzero"`
	// stop describes the stop that is under way, or the stop that ended the gang.
	// +optional
	Stop *Stop `json:"stop,omitempty"`
	// undead is the capacity that is still held for force-deleted pods, because their processes may still be running.
	// +optional
	Undead *Undead `json:"undead,omitempty"`
}

// AttemptMemory is the part of a gang's memory that lasts for one attempt. A stop clears all of it, but passed lasts
// while the gang keeps its room.
type AttemptMemory struct {
	// passed lists the blocked gangs that this attempt was backfilled ahead of, or whose bookings count on its old deadline. Each
	// entry says when the blocked gang may evict this gang.
	// +optional
	// +listType=atomic
	Passed []Passing `json:"passed,omitempty"`
	// succeeded records this attempt's plain pods that have succeeded. It maps a digest of each pod's UID to the pod's set. A
	// PodGroup keeps no count of successes, and its pods may be deleted before the group ends.
	// +optional
	// +mapType=atomic
	Succeeded map[string]string `json:"succeeded,omitempty"`
	// replan is true if a member has failed since the placement was made. The gang is then planned again, so that the replacement
	// pod prefers another node.
	// +optional
	Replan bool `json:"replan,omitempty"`
	// unplaced names the pod sets that have quota but no nodes yet. Their pods are created later, and an autoscaler may then add nodes.
	// +optional
	// +listType=atomic
	Unplaced []string `json:"unplaced,omitempty"`

	// shed holds a digest of the UID of each pod that an elastic gang has given up, and that has not ended yet. These pods have no
	// assignment, and still count against the Queue.
	// +optional
	// +listType=atomic
	Shed []string `json:"shed,omitempty"`
	// awaited is how many pods an elastic gang has beyond its placement, for which an autoscaler may add nodes.
	// +optional
	Awaited int32 `json:"awaited,omitempty"`

	// checkpointSeconds is the time between the job's last two checkpoints, or from its start to its first.
	// +optional
	CheckpointSeconds int32 `json:"checkpointSeconds,omitempty"`
	// evictAt is set while an eviction waits for the job's next checkpoint. It is when the gang is stopped at the latest.
	// +optional
	EvictAt *metav1.Time `json:"evictAt,omitempty"`

	// rejections records the kubelets' refusals to admit this attempt's pods.
	// +optional
	Rejections *Rejections `json:"rejections,omitempty"`
	// shortSince is when a running gang began to lack a member.
	// +optional
	ShortSince *metav1.MicroTime `json:"shortSince,omitempty"`
	// idleSince is when the gang was first seen with no running member. It is set only for a job whose pods run one after another.
	// +optional
	IdleSince *metav1.MicroTime `json:"idleSince,omitempty"`
	// silentSince is when a member was first seen on a node that is not ready.
	// +optional
	SilentSince *metav1.MicroTime `json:"silentSince,omitempty"`
	// stuckSince is when a member was first seen with an image pull error or a configuration error.
	// +optional
	StuckSince *metav1.MicroTime `json:"stuckSince,omitempty"`
	// unreadySince is when a waiting gang began to wait for the job's operator to act, or for old pods to be removed.
	// +optional
	UnreadySince *metav1.MicroTime `json:"unreadySince,omitempty"`
	// brokenSince is when the job's operator was seen to have given up on this attempt.
	// +optional
	BrokenSince *metav1.MicroTime `json:"brokenSince,omitempty"`
	// disruptedAt is when the attempt last lost a member for a cause outside the job, such as a drain or a lost node.
	// +optional
	DisruptedAt *metav1.MicroTime `json:"disruptedAt,omitempty"`
	// incident is the latest failure that counted against the backoff limit, with the members that failed as part of it.
	// +optional
	Incident *Incident `json:"incident,omitempty"`
	// operatorRestarts is how many times the job's operator had restarted the whole job when the manager last checked.
	// +optional
	OperatorRestarts *int32 `json:"operatorRestarts,omitempty"`
	// tallied maps a digest of each pod's UID to the number of that pod's failures that the manager has already handled in this
	// attempt. It keeps a failure from being counted twice.
	// +optional
	// +mapType=atomic
	Tallied map[string]int32 `json:"tallied,omitempty"`
}

// Incident is a group of members that failed within a minute, and that count as one failure.
type Incident struct {
	// at is when the incident was counted against the backoff limit.
	At metav1.MicroTime `json:"at"`
	// members holds a digest of the name of each pod that failed in the incident.
	// +optional
	// +listType=atomic
	Members []string `json:"members,omitempty"`
}

// Rejections are kubelets' refusals to admit pods.
type Rejections struct {
	// at is when the latest rejection was seen.
	At metav1.MicroTime `json:"at"`
	// message quotes the latest rejection.
	Message string `json:"message"`
	// nodes names the nodes that have refused a pod.
	// +listType=atomic
	Nodes []string `json:"nodes"`
}

// StartFailure records why an attempt could not start, so that the manager can tell when the cause has changed.
type StartFailure struct {
	// message quotes the API server, the scheduler or the kubelet.
	Message string `json:"message"`
	// nodes names the nodes that refused a pod. It is empty if the API server refused the pod.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
	// fingerprint is a digest of the job's pods, and of the nodes, quotas and admission rules that the message names. A change in
	// the digest shows that the cause may be gone.
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`
	// overQuota is true if the gang did not fit within a ResourceQuota.
	// +optional
	OverQuota bool `json:"overQuota,omitempty"`
}

// Passing holds the terms on which a gang runs ahead of a blocked gang's booking.
type Passing struct {
	// uid is the UID of the blocked gang's job.
	UID types.UID `json:"uid"`
	// attempts is the blocked gang's number of attempts when these terms were set. The terms lapse when the blocked gang next starts.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`
	// deadlineSeconds is the running gang's deadline, as the booking counts on it. The blocked gang may evict the
	// running gang once that gang has run for longer. If neither this nor guessSeconds is set, the blocked gang may evict
	// the running gang at any time, provided that the running gang is evictable.
	// +optional
	DeadlineSeconds *int32 `json:"deadlineSeconds,omitempty"`
	// guessSeconds is the run time that was guessed for this attempt, if the gang was backfilled on a guess. The gang is not evicted
	// for outliving it.
	// +optional
	GuessSeconds *int32 `json:"guessSeconds,omitempty"`
}

// Refundable is a group of recent failures that are taken off the gang's count if a lost node turns out to explain them.
type Refundable struct {
	// attempt is the number of the attempt in which the failures happened.
	Attempt int32 `json:"attempt"`
	// at is when the latest of the failures was seen.
	At metav1.MicroTime `json:"at"`
	// failures is the number of these failures that counted against the backoff limit.
	Failures int32 `json:"failures"`
	// restarts is the number of these failures that were container restarts.
	// +optional
	Restarts int32 `json:"restarts,omitempty"`
	// reportedBy names the node that reported the latest failure. The report shows that this node was alive at the time.
	// +optional
	ReportedBy string `json:"reportedBy,omitempty"`
	// nodes names the nodes whose loss would explain the failures.
	// +optional
	// +listType=atomic
	Nodes []string `json:"nodes,omitempty"`
}

// OperatorBackoff is the manager's copy of the Job controller's back-off state, which that controller does not publish.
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
	// until is when the Job controller will create pods again.
	// +optional
	Until *metav1.MicroTime `json:"until,omitempty"`
}

// Stop is a decision to stop a gang.
type Stop struct {
	// at is when the stop began.
	At metav1.MicroTime `json:"at"`
	// reason says in one word why the gang is stopped.
	Reason Reason `json:"reason"`
	// message explains in detail why the gang is stopped.
	Message string `json:"message"`
	// next is the phase that follows once the pods are gone.
	Next GangPhase `json:"next"`
	// spare is true if the gang's running pods are kept for now, for example because the job sets cleanPodPolicy: None.
	// +optional
	Spare bool `json:"spare,omitempty"`
}

// Undead is capacity that stays in use after its pods were force-deleted. A kubelet honours the grace period of the first deletion,
// even if the pod object is removed sooner.
type Undead struct {
	// until is when the last of the force-deleted pods' grace periods ends.
	Until metav1.MicroTime `json:"until"`
	// placement is where the force-deleted pods ran.
	Placement Placement `json:"placement"`
}
