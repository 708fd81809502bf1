package v1

const prefix = "batchlifecycle.dev/"

// SchedulerName is the scheduler that binds every member of a gang.
const SchedulerName = "batch-lifecycle"

// Labels that users set.
const (
	// QueueLabel, on a job, names the Queue that it runs through.
	QueueLabel = prefix + "queue"
	// DefaultQueueLabel, on a namespace, supplies QueueLabel to new jobs there.
	DefaultQueueLabel = prefix + "default-queue"
)

// Annotations that users set on a job.
const (
	// ActiveDeadlineAnnotation bounds the run time, summed over attempts, where the job's own field is unset.
	ActiveDeadlineAnnotation = prefix + "active-deadline-seconds"
	// BackoffLimitAnnotation bounds the failures where the job's own field is unset.
	BackoffLimitAnnotation = prefix + "backoff-limit"
	// TTLAnnotation deletes the job this long after its gang ends, where the job's own field is unset.
	TTLAnnotation = prefix + "ttl-seconds-after-finished"
	// StartTimeoutAnnotation overrides the Queue's startTimeoutSeconds.
	StartTimeoutAnnotation = prefix + "start-timeout-seconds"
	// RecoveryTimeoutAnnotation overrides the Queue's recoveryTimeoutSeconds.
	RecoveryTimeoutAnnotation = prefix + "recovery-timeout-seconds"
	// ForceDeleteAfterAnnotation shortens the Queue's forceDeleteAfterSeconds.
	ForceDeleteAfterAnnotation = prefix + "force-delete-after-seconds"
	// OnPodFailureAnnotation holds a PodFailureAction.
	OnPodFailureAnnotation = prefix + "on-pod-failure"
	// TerminalExitCodesAnnotation lists, with commas, the exit codes that fail the job with no retry.
	TerminalExitCodesAnnotation = prefix + "terminal-exit-codes"
	// PausedAnnotation, when "true", stops the job and keeps it out of line.
	PausedAnnotation = prefix + "paused"
	// RequeueAnnotation numbers an attempt that is to be stopped, at no cost, for another to follow.
	RequeueAnnotation = prefix + "requeue-attempt"
	// TopologyRequiredAnnotation names a node label whose value all members must share.
	TopologyRequiredAnnotation = prefix + "topology-required"
	// TopologyPreferredAnnotation names one whose value they share if there is room.
	TopologyPreferredAnnotation = prefix + "topology-preferred"
	// LastCheckpointAnnotation, on the job or on a member, holds the RFC 3339 time at which it last saved its work.
	LastCheckpointAnnotation = prefix + "last-checkpoint"
	// EvictableAnnotation, "true" or "false", overrides the Queue's backfill.evictable.
	EvictableAnnotation = prefix + "evictable"
	// KeepAnnotation, when "true", keeps the job from being deleted for its age.
	KeepAnnotation = prefix + "keep"
)

// Annotations in which the admission policy keeps a job's own limits. The
// job's fields hold a placeholder meanwhile, as its operator would apply them
// to a single attempt. An empty value means that the job names no such limit.
const (
	OwnActiveDeadlineAnnotation = prefix + "own-active-deadline-seconds"
	OwnBackoffLimitAnnotation   = prefix + "own-backoff-limit"
	OwnTTLAnnotation            = prefix + "own-ttl-seconds-after-finished"
)

// Annotations in which the admission policy keeps what a job's owner has written to its suspend field.
const (
	// OwnSuspendAnnotation is "true" while the job is paused by that field.
	OwnSuspendAnnotation = prefix + "own-suspend"
	// CreatedSuspendedAnnotation names the field manager that created the job suspended. Its applying that again pauses nothing.
	CreatedSuspendedAnnotation = prefix + "created-suspended"
)

// SubmitterAnnotation holds, as JSON, the user whose rights an AppWrapper's
// objects are checked against. The admission policy alone writes it.
const SubmitterAnnotation = prefix + "submitter"

// ManagerName is the managedBy of the AppWrappers that have a queue.
const ManagerName = prefix + "manager"

// AdmissionGate is the scheduling gate that holds a PodGroup's pods until they are admitted.
const AdmissionGate = prefix + "admission"

// Marks that the manager puts on an admitted job's pods.
const (
	// GangLabel names the pod's Gang.
	GangLabel = prefix + "gang"
	// PodSetLabel names the pod's set within its Gang.
	PodSetLabel = prefix + "pod-set"
	// AttemptAnnotation numbers the attempt that the pod belongs to, from 1.
	// An AppWrapper or a PodGroup has it too, while that attempt lasts.
	AttemptAnnotation = prefix + "attempt"
	// MaxGraceAnnotation caps the pod's terminationGracePeriodSeconds.
	MaxGraceAnnotation = prefix + "max-grace-seconds"
)
