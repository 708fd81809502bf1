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
	// ManagerStart is when this manager took over. No timeout counts from an earlier time.
	ManagerStart time.Time
	Job          Job
	Members      []Member
	// Node returns the state of any node. ReadySince returns when a node last became ready.
	Node       func(name string) NodeState
	ReadySince func(name string) time.Time
	// MostNodesSilent reports whether most of the cluster's nodes are not ready. That suggests a fault in the
	// network or the control plane.
	MostNodesSilent func() bool
	// Heartbeats holds the time of each node's last heartbeat. It is nil unless [NeedsHeartbeats] returns true.
	Heartbeats map[string]time.Time
	// SetAside reports whether a node is set aside for this gang, or is on trial. It may be nil.
	SetAside func(name string) bool
	// Reservation is the first NodeReservation that leaves the gang out and has a node of one of its live members, or nil.
	Reservation *Reservation
	// LogCheck is the answer to the latest [Result.CheckLogs] of this attempt.
	LogCheck LogCheck
	// PendingCause says why members have not been created or have no node, as far as that is known.
	PendingCause PendingCause
	Decision     gangs.Decision
}

// PendingCause quotes the API server or a controller on a pod that can't be created or bound.
type PendingCause struct {
	Message string
	// Definite says that the API server has refused the pod, and would refuse it again.
	Definite bool
}

// NodeState is how a node is doing.
type NodeState int

// The states of a node.
const (
	NodeHealthy NodeState = iota
	// NodeRetiring means that the node is ready, but is cordoned or being deleted.
	NodeRetiring
	NodeNotReady
	// NodeGone means that the node is deleted, or is tainted as out of service.
	NodeGone
)

func (s NodeState) lost() bool { return s == NodeNotReady || s == NodeGone }

// Cause is a reason with its message.
type Cause struct {
	Reason  v1.Reason
	Message string
}

// Outcome is a job's success or failure, as the job's own status shows it.
type Outcome struct {
	Succeeded bool
	Cause
}

// CleanPodPolicy says what becomes of a job's pods after its last attempt.
type CleanPodPolicy int

// The clean-up policies.
const (
	// CleanLive deletes live pods, and keeps terminated pods for their logs.
	CleanLive CleanPodPolicy = iota
	CleanAll
	CleanNone
)

// Job is the state of a job, in terms that every kind shares.
type Job struct {
	Traits

	// Deleted says that the job is gone or is being deleted.
	Deleted bool
	// Suspended says that the job is told to run no pods. SuspendObserved says that the job's operator has acted on the suspension.
	Suspended, SuspendObserved bool
	// Attempt is the attempt that the job's pod templates are marked for.
	Attempt int32
	// Paused says that the job's owner wants it stopped and kept out of line.
	Paused bool
	// Cancelled, if set, says why the job is to be ended on its owner's behalf.
	Cancelled string
	// Requeue is the number of the attempt that the job's owner has asked to requeue, or 0.
	Requeue int32
	// Keep says that the job must not be deleted for its age.
	Keep bool
	// Changed says that the job differs from what its Gang's spec describes.
	Changed bool
	// Inadmissible is why the job can't be admitted as it is, or nil.
	Inadmissible *Cause
	// Refused, if set, says why the API server refuses the objects that the admitted job has to create.
	Refused string
	// NeedsCleanup says that the last attempt left objects which must be removed before the next attempt. Leftover, if set,
	// describes such an object.
	NeedsCleanup bool
	Leftover     string
	// MissingPrerequisites says that some objects must still be created before the job can be planned.
	MissingPrerequisites bool
	// Inherited says that another controller started the job, so the manager does not place its pods.
	Inherited bool

	// Unrendered says that the job's pod templates are not known until its operator has written them.
	Unrendered bool
	// Size is how many pods of its elastic set the job keeps at once. It is 0 if the manager doesn't set that number.
	Size int32

	// Outcome is set once the job's own status shows its end.
	Outcome *Outcome
	// StatusLags says that the job's status is written from its Gang, and shows no end yet. The Gang must outlast that.
	StatusLags bool
	// OperatorFailure, if set, says why the job's operator has given up. A new attempt revives the job.
	OperatorFailure string
	// Final is set if the operator gave up because of a rule that says not to retry. The job then fails, provided that the last
	// attempt ended through the job's own fault.
	Final *Cause
	// CreatesNoMorePods says that the job's operator is done with the job, and will create no more pods for it.
	CreatesNoMorePods bool
	// Retention is set while the job has objects that are to be removed some time after its end.
	Retention *Retention
	// FailedIndexes lists the indexes that have failed for good.
	FailedIndexes string
	// FailedPods and SucceededPods are the counts from which the Job controller computes its back-off.
	FailedPods, SucceededPods int32
	// OperatorRestarts counts the times that the operator has restarted the whole job after a failure. It is nil for an operator
	// that never restarts a whole job.
	OperatorRestarts *int32
}

// Traits say how a job behaves. They follow from the job's kind and spec. The zero value suits a job whose pods all run at once.
type Traits struct {
	// PodsExist says that the job's pods are created before it is planned.
	PodsExist bool
	// SinglePod says that the job is one pod, which ends with its first attempt that binds it.
	SinglePod bool
	// SequentialPods says that the job creates new pods as earlier pods succeed.
	SequentialPods bool
	// FixedNames says that a replacement pod reuses the old pod's name, so it can't be created while the terminated pod exists.
	FixedNames bool
	// RunsOnce, if set, says why the job may not be able to go on after a stop.
	RunsOnce string
	// EndsIfSuspended says that a suspension completes the job once a pod has succeeded.
	EndsIfSuspended bool
	// NeedsDisruptionTarget says that the job's own rules would count stopped pods as failures, unless the pods have the
	// DisruptionTarget condition.
	NeedsDisruptionTarget bool
	// Leader names the pod set, or the pod, whose success is the job's success.
	Leader string
	// Deferred names the pod sets that start only after other pod sets have completed. No timeout applies while they are missing.
	Deferred []string
	// FailsIfPodsMissing says that it costs a retry if the job's pods are not created in time.
	FailsIfPodsMissing bool
	// CreateWithin, if above 0, is the time in seconds within which the job's pods must be created. It matters
	// only if it is shorter than the start timeout.
	CreateWithin int32
	// Quorum, if set, lets members fail without costing a retry while at least this many members are running or have succeeded.
	Quorum *int32
	// ToleratesFailures lets members fail without costing a retry, if the gang has all its members again within the recovery timeout.
	ToleratesFailures bool
	// MaxStreak, if above 0, caps the number of consecutive failures from which the Job controller's back-off is computed.
	MaxStreak int32
	// CleanPodPolicy says what becomes of the job's pods after its last attempt.
	CleanPodPolicy CleanPodPolicy
}

// Retention says how long a job's objects are kept after the job ends.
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
	// CleanUpJob removes what an attempt left behind, and creates the objects that must exist before the next attempt.
	CleanUpJob
	// EndJob ends the job for good, so that its operator creates no more pods. The Gang's status.memory.stop gives the outcome.
	EndJob
	DeleteJob
	// ResizeJob sets the size of the job's elastic set to [gangs.WantedSize].
	ResizeJob
)

// Event is something that the job's owner should hear of.
type Event struct {
	Warning bool
	Cause
}

// Result is the next version of a Gang, and the actions to carry out after that version is stored.
type Result struct {
	Gang   *v1.Gang
	Events []Event
	Job    JobAction
	// Bind says that the attempt's unbound members may be bound.
	Bind bool
	// Unschedulable says that the unbound members are to be marked Unschedulable, so that an autoscaler sees them.
	Unschedulable bool
	// MarkDisrupted lists the members to mark as disrupted, before the action on the job is carried out. Delete lists the members to
	// delete gracefully. Force lists the members to force-delete.
	MarkDisrupted, Delete, Force []types.UID
	// MarkReserved lists the members to mark as disrupted with the reason [v1.ReasonNodeReserved].
	MarkReserved []types.UID
	// Shed lists the members of an elastic gang to delete in a way that the job doesn't count as a failure.
	Shed []types.UID
	// Logs lists the container logs to read into the Gang before the Gang is stored.
	Logs []LogRequest
	// CheckLogs asks the caller to find out when a member last logged a line, and then to call Step again.
	CheckLogs bool
	// KeepFinalizer says that the Gang must keep its finalizer even if it holds no room, because some of its pods
	// may still have to be force-deleted.
	KeepFinalizer bool
	// DeleteGang says that the Gang is to be deleted, because its job and its pods are gone.
	DeleteGang bool
	// Wake is when to call Step again if nothing changes. The zero time means never.
	Wake time.Time
}
