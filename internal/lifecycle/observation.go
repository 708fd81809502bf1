package lifecycle

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

// Observation is everything outside a Gang that its next step depends on.
type Observation struct {
	Now time.Time
	// ManagerStart is when this manager took over. No timeout runs from before it.
	ManagerStart time.Time
	Job          Job
	Members      []Member
	// Node returns the state of any node; ReadySince, when it last turned ready.
	Node       func(name string) NodeState
	ReadySince func(name string) time.Time
	// MostNodesSilent reports whether most of the cluster's nodes are not ready, which points to the network or the control plane.
	MostNodesSilent func() bool
	// Heartbeats holds each node's last heartbeat. It is nil unless NeedsHeartbeats holds.
	Heartbeats map[string]time.Time
	// Hindrance is what is known of why members have not been created or have no node.
	Hindrance Hindrance
	Verdict   ledger.Verdict
}

// Hindrance quotes the API server or a controller on a pod that can't be created or bound.
type Hindrance struct {
	Message string
	// Definite says that the API server has judged the pod, and would answer the same again.
	Definite bool
}

// NodeState is how a node is doing.
type NodeState int

// The states of a node.
const (
	NodeHealthy NodeState = iota
	// NodeRetiring is ready, but cordoned or being deleted.
	NodeRetiring
	NodeNotReady
	// NodeGone is deleted, or tainted as out of service.
	NodeGone
)

func (s NodeState) lost() bool { return s == NodeNotReady || s == NodeGone }

// Cause is a reason with its message.
type Cause struct {
	Reason  v1.Reason
	Message string
}

// Outcome is an end that the job's own status shows.
type Outcome struct {
	Succeeded bool
	Cause
}

// CleanPodPolicy says what becomes of a job's pods after its last attempt.
type CleanPodPolicy int

// The clean-up policies.
const (
	// CleanLive deletes live pods, and leaves terminated ones for their logs.
	CleanLive CleanPodPolicy = iota
	CleanAll
	CleanNone
)

// Job is the state of a job, in terms that every kind shares.
type Job struct {
	// Deleted says that the job is gone or going.
	Deleted      bool
	Suspended    bool
	Paused, Keep bool
	// Attempt is the attempt that its pod templates are marked for.
	Attempt int32
	// Requeue is the attempt that its owner has asked to have stopped, or 0.
	Requeue int32
	// Changed says that it no longer is what its Gang's spec describes.
	Changed bool
	// Obstacle is why it can't be admitted as it is.
	Obstacle *Cause
	// Quiet says that its operator has acted on its suspension.
	Quiet bool
	// Untidy says that it has leftovers which would spoil a new attempt. Leftover, if set, names one.
	Untidy   bool
	Leftover string
	// Unprepared says that objects which must exist before it is planned have yet to be created.
	Unprepared bool
	// RunsOnce, if set, says why it may not be able to go on after a stop. EndsIfSuspended says that it would be reported as complete.
	RunsOnce        string
	EndsIfSuspended bool
	// FailedIndexes lists the indexes that have failed for good.
	FailedIndexes string
	// PodsExist says that its pods were created before it was planned.
	// Inherited says that another controller started it, and that they are not ours to place.
	PodsExist, Inherited bool

	Outcome *Outcome
	// Broken, if set, says why its operator has given up. A new attempt revives it.
	Broken string
	// Final is set if it did so by a rule that says not to retry. That ends the job, unless the attempt's end was not the job's fault.
	Final *Cause
	// Sealed says that its operator will create no more pods for it.
	Sealed bool

	// Turnover says that members which succeed are followed by new ones.
	Turnover bool
	// FixedNames says that a terminated pod keeps its replacement from being created.
	FixedNames bool
	// WantsNotice says that its own rules would blame it for the pods of a stop, unless they are marked as disrupted.
	WantsNotice bool
	// Decider names the pod set, or the pod, whose success is the job's, if there is one.
	Decider string
	// Deferred names the pod sets that start only once others have completed, and so may take any time.
	Deferred []string
	// AnswersForPods says that it is its own failure if its pods are not created in time.
	AnswersForPods bool
	// CreateWithin, if above 0, is that time in seconds, where it is shorter than the start timeout.
	CreateWithin int32

	// Quorum, if set, lets members fail at no cost while that many are running or have succeeded.
	Quorum *int32
	// Patient lets members fail at no cost if the gang is whole again within the recovery timeout.
	Patient bool

	CleanPodPolicy CleanPodPolicy
	// Remains is set while it has objects that are to be removed some time after its end.
	Remains *Remains

	// FailedPods and SucceededPods are the counts that the Job controller backs
	// off by. MaxStreak, if above 0, bounds the failures in a row that it sees.
	FailedPods, SucceededPods, MaxStreak int32
}

// Remains says how long a job's objects outlast its end.
type Remains struct {
	AfterSuccess, AfterFailure time.Duration
}

// JobAction is what to do to the job itself.
type JobAction int

// The actions on a job. Each may be repeated without harm.
const (
	LeaveJob JobAction = iota
	ResumeJob
	SuspendJob
	// TidyJob removes what an attempt left behind, and creates what must exist before the next.
	TidyJob
	// EndJob seals the job, as the Gang's stop says.
	EndJob
	DeleteJob
)

// Event is something that the job's owner should hear of.
type Event struct {
	Warning bool
	Cause
}

// Result is a Gang's next record, and what to do once that is stored.
type Result struct {
	Gang   *v1.Gang
	Events []Event
	Job    JobAction
	// Bind says that the attempt's unbound members may be bound.
	Bind bool
	// Unschedulable says that they are to be marked so, for an autoscaler.
	Unschedulable bool
	// Notify lists members to mark as disrupted before the job is acted on;
	// Delete, those to delete gracefully; Force, those to remove at once.
	Notify, Delete, Force []types.UID
	// Logs are to be read into the record before it is stored.
	Logs []LogRequest
	// Clearing says that the Gang must outlast pods which may still have to be forced out, though they hold no room.
	Clearing bool
	// Discard says that the Gang has no job and no pods left.
	Discard bool
	// Wake is when to look again if nothing happens. Zero means never.
	Wake time.Time
}
