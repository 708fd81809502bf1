package v1

const prefix = "batchlifecycle.dev/"

// SchedulerName is the scheduler that binds every member of a gang.
const SchedulerName = "batch-lifecycle"

// Labels that users set.
const (
	// QueueLabel, on a job, names the Queue that it runs through.
	QueueLabel = prefix + "queue"
	// DefaultQueueLabel, on a namespace, names the Queue for new jobs in that namespace that have no QueueLabel.
	DefaultQueueLabel = prefix + "default-queue"
	// QueuePodsLabel, when "true" on a namespace, extends its default queue to the pods that belong to no queued job.
	QueuePodsLabel = prefix + "queue-pods"
)

// Annotations that users set on a job.
const (
	// ActiveDeadlineAnnotation limits the run time, summed over attempts. It applies if the job's own field is unset.
	ActiveDeadlineAnnotation = prefix + "active-deadline-seconds"
	// BackoffLimitAnnotation sets the number of retries. It applies if the job's own field is unset.
	BackoffLimitAnnotation = prefix + "backoff-limit"
	// TTLAnnotation has the job deleted this many seconds after its gang ends. It applies if the job's own field is unset.
	TTLAnnotation = prefix + "ttl-seconds-after-finished"
	// StartTimeoutAnnotation overrides the Queue's startTimeoutSeconds.
	StartTimeoutAnnotation = prefix + "start-timeout-seconds"
	// RecoveryTimeoutAnnotation overrides the Queue's recoveryTimeoutSeconds.
	RecoveryTimeoutAnnotation = prefix + "recovery-timeout-seconds"
	// CancelledAnnotation, if "true", ends the job as failed. The job and its Gang stay.
	CancelledAnnotation = prefix + "cancelled"
	// HeartbeatAnnotation holds an RFC 3339 time that the job's owner renews. The job is cancelled once it has not changed for ten minutes.
	HeartbeatAnnotation = prefix + "heartbeat"
	// PriorityClassAnnotation names a PriorityClass that the gang has in place of its templates'. It can be changed at any time.
	PriorityClassAnnotation = prefix + "priority-class"
	// ProgressTimeoutAnnotation overrides the Queue's progressTimeoutSeconds.
	ProgressTimeoutAnnotation = prefix + "progress-timeout-seconds"
	// ForceDeleteAfterAnnotation shortens the Queue's forceDeleteAfterSeconds.
	ForceDeleteAfterAnnotation = prefix + "force-delete-after-seconds"
	// OnPodFailureAnnotation holds a PodFailureAction.
	OnPodFailureAnnotation = prefix + "on-pod-failure"
	// TerminalExitCodesAnnotation is a comma-separated list of the exit codes that fail the job with no retry.
	TerminalExitCodesAnnotation = prefix + "terminal-exit-codes"
	// PausedAnnotation, when "true", stops the job and keeps it out of line.
	PausedAnnotation = prefix + "paused"
	// RequeueAnnotation holds the number of an attempt to stop and requeue. The requeue costs no retry.
	RequeueAnnotation = prefix + "requeue-attempt"
	// TopologyRequiredAnnotation names a node label whose value all members must share.
	TopologyRequiredAnnotation = prefix + "topology-required"
	// TopologyPreferredAnnotation names a node label whose value all members share if there is room.
	TopologyPreferredAnnotation = prefix + "topology-preferred"
	// LastCheckpointAnnotation, on the job or on a member, holds the RFC 3339 time at which the job last saved its work.
	LastCheckpointAnnotation = prefix + "last-checkpoint"
	// EvictableAnnotation, "true" or "false", overrides the Queue's backfill.evictable.
	EvictableAnnotation = prefix + "evictable"
	// FlavorsAnnotation lists the only flavors that the job may use, in order of preference and separated by commas.
	FlavorsAnnotation = prefix + "flavors"
	// MinPodsAnnotation holds the fewest pods that the job can run with.
	MinPodsAnnotation = prefix + "min-pods"
	// AfterAnnotation lists the jobs that must succeed before this job joins the line, separated by commas.
	AfterAnnotation = prefix + "after"
	// AfterAnyAnnotation lists the jobs that must end, in any way, before this job joins the line.
	AfterAnyAnnotation = prefix + "after-any"
	// KeepAnnotation, when "true", keeps the job from being deleted for its age.
	KeepAnnotation = prefix + "keep"
)

// Annotations in which the admission policy keeps a job's own limits. The job's fields hold placeholders instead, because the job's
// operator would apply the limits to a single attempt. An empty value means that the job sets no such limit.
const (
	OwnActiveDeadlineAnnotation = prefix + "own-active-deadline-seconds"
	OwnBackoffLimitAnnotation   = prefix + "own-backoff-limit"
	OwnTTLAnnotation            = prefix + "own-ttl-seconds-after-finished"
)

// Annotations in which the admission policy keeps what a job's owner has written to its suspend field.
const (
	// OwnSuspendAnnotation is "true" while the job is paused by its suspend field.
	OwnSuspendAnnotation = prefix + "own-suspend"
	// CreatedSuspendedAnnotation names the field manager that created the job with suspend set to true. If that field manager
	// applies the same value again, the job is not paused.
	CreatedSuspendedAnnotation = prefix + "created-suspended"
)

// Annotations of an elastic job that runs at another size than it was written with.
const (
	// SizeAnnotation holds the present size. The manager writes it, and an admission policy copies it into the job's own field.
	SizeAnnotation = prefix + "size"
	// OwnSizeAnnotation is where that policy keeps the value that the job's owner wrote.
	OwnSizeAnnotation = prefix + "own-size"
)

// EndedAnnotation marks a job that the manager has ended, where the job's operator might not keep that in the status.
const EndedAnnotation = prefix + "ended"

// SurgeExpiredAnnotation is on a Deployment's old pod. It holds the pod-template-hash of a rollout that may not surge beside it again.
const SurgeExpiredAnnotation = prefix + "surge-expired"

// SubmittedByAnnotation holds, as JSON, the name and the groups of the user who submitted a job. The admission policies alone write it.
// On a template, it names the user who last wrote the template.
const SubmittedByAnnotation = prefix + "submitted-by"

// SubmitterAnnotation holds, as JSON, the user whose rights an AppWrapper's
// objects are checked against. The admission policy alone writes it.
const SubmitterAnnotation = prefix + "submitter"

// ManagerName is the value of spec.managedBy in an AppWrapper that has a queue.
const ManagerName = prefix + "manager"

// AdmissionGate is the scheduling gate that holds a queued pod, or a PodGroup's pods, until they are admitted.
const AdmissionGate = prefix + "admission"

// Labels and annotations that the manager puts on an admitted job's pods.
const (
	// GangLabel names the pod's Gang. It is empty on a queued pod that has yet to be admitted.
	GangLabel = prefix + "gang"
	// PodSetLabel names the pod's set within its Gang.
	PodSetLabel = prefix + "pod-set"
	// AttemptAnnotation holds the number of the attempt that the pod belongs to, from 1. An AppWrapper or a PodGroup also has this
	// annotation while the attempt lasts.
	AttemptAnnotation = prefix + "attempt"
	// DeadlineAnnotation holds the RFC 3339 time at which the pod will be told to stop, if that is known.
	DeadlineAnnotation = prefix + "deadline"
	// MaxGraceAnnotation caps the pod's terminationGracePeriodSeconds.
	MaxGraceAnnotation = prefix + "max-grace-seconds"
	// NodeRulesAnnotation, on a pod template, holds the selectors and tolerations of the member's Queue and Flavor. An admission policy
	// moves them into each pod's spec.
	NodeRulesAnnotation = prefix + "node-rules"
)
