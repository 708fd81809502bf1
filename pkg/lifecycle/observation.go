package lifecycle

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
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
	// PendingCause is what is known of why members have not been created or have no node.
	PendingCause PendingCause
	Decision     gangs.Decision
}

// PendingCause quotes the API server or a controller on a pod that can't be created or bound.
type PendingCause struct {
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
	Traits

	// Deleted says that the job is gone or going.
	Deleted bool
	// Suspended says that the job is told to run no pods. SuspendObserved says that its operator has acted on that.
	Suspended, SuspendObserved bool
	// Attempt is the attempt that the job's pod templates are marked for.
	Attempt int32
	// Paused says that the job's owner wants it stopped and kept out of line.
	Paused bool
	// Requeue is the attempt that the job's owner has asked to have stopped, or 0.
	Requeue int32
	// Keep says that the job must not be deleted for its age.
	Keep bool
	// Changed says that the job differs from what its Gang's spec describes.
	Changed bool
	// Inadmissible is why the job can't be admitted as it is, or nil.
	Inadmissible *Cause
	// Refused, if set, says why the API server refuses the objects that the admitted job has to create.
	Refused string
	// NeedsCleanup says that the last attempt left objects which would spoil the next. Leftover, if set, names one.
	NeedsCleanup bool
	Leftover     string
	// MissingPrerequisites says that objects which must exist before the job is planned have yet to be created.
	MissingPrerequisites bool
	// Inherited says that another controller started the job, so its pods are not ours to place.
	Inherited bool

	// Outcome is set once the job's own status shows its end.
	Outcome *Outcome
	// OperatorFailure, if set, says why the job's operator has given up. A new attempt revives the job.
	OperatorFailure string
	// Final is set if the operator gave up by a rule that says not to retry. That ends the job, if the job was at fault.
	Final *Cause
	// CreatesNoMorePods says that the job's operator is done with it.
	CreatesNoMorePods bool
	// Retention is set while the job has objects that are to be removed some time after its end.
	Retention *Retention
	// FailedIndexes lists the indexes that have failed for good.
	FailedIndexes string
	// FailedPods and SucceededPods are the counts that the Job controller backs off by.
	FailedPods, SucceededPods int32
	// OperatorRestarts counts the times that the operator has restarted the whole job for a failure. It is nil if the operator never does.
	OperatorRestarts *int32
}

// Traits say how a job behaves. They follow from its kind and its spec. The zero value suits a job whose pods all run at once.
type Traits struct {
	// PodsExist says that the job's pods are created before it is planned.
	PodsExist bool
	// SequentialPods says that new pods follow those that succeed.
	SequentialPods bool
	// FixedNames says that a terminated pod keeps its replacement from being created.
	FixedNames bool
	// RunsOnce, if set, says why the job may not be able to go on after a stop.
	RunsOnce string
	// EndsIfSuspended says that a suspension completes the job once a pod has succeeded.
	EndsIfSuspended bool
	// NeedsDisruptionTarget says that the job's own rules would count the pods of a stop, unless they have that condition.
	NeedsDisruptionTarget bool
	// Leader names the pod set, or the pod, whose success is the job's success.
	Leader string
	// Deferred names the pod sets that start only once others have completed, and so may take any time.
	Deferred []string
	// FailsIfPodsMissing says that it costs a retry if the job's pods are not created in time.
	FailsIfPodsMissing bool
	// CreateWithin, if above 0, is that time in seconds, where it is shorter than the start timeout.
	CreateWithin int32
	// Quorum, if set, lets members fail at no cost while that many are running or have succeeded.
	Quorum *int32
	// ToleratesFailures lets members fail at no cost if the gang is whole again within the recovery timeout.
	ToleratesFailures bool
	// MaxStreak, if above 0, bounds the failures in a row that the Job controller backs off by.
	MaxStreak int32
	// CleanPodPolicy says what becomes of the job's pods after its last attempt.
	CleanPodPolicy CleanPodPolicy
}

// Retention says how long a job's objects outlast its end.
type Retention struct {
	AfterSuccess, AfterFailure time.Duration
}

// JobAction is what to do to the job itself.
type JobAction int

// The actions on a job. Each may be repeated without harm.
const (
	LeaveJob JobAction = iota
	ResumeJob
	SuspendJob
	// CleanUpJob removes what an attempt left behind, and creates what must exist before the next.
	CleanUpJob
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
	// MarkDisrupted lists members to mark as disrupted before the job is acted on;
	// Delete, those to delete gracefully; Force, those to remove at once.
	MarkDisrupted, Delete, Force []types.UID
	// Logs are to be read into the record before it is stored.
	Logs []LogRequest
	// KeepFinalizer says that the Gang must outlast pods which may still have to be forced out, though they hold no room.
	KeepFinalizer bool
	// DeleteGang says that the Gang has no job and no pods left.
	DeleteGang bool
	// Wake is when to look again if nothing happens. Zero means never.
	Wake time.Time
}
