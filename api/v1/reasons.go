package v1

// Reason says in one word why a gang is in its phase. It is also the reason of
// the Event that the job gets.
type Reason string

// Why a gang waits.
const (
	ReasonSubmitted           Reason = "Submitted"
	ReasonQueueNotFound       Reason = "QueueNotFound"
	ReasonQueueInvalid        Reason = "QueueInvalid"
	ReasonQueuePaused         Reason = "QueuePaused"
	ReasonNamespaceNotAllowed Reason = "NamespaceNotAllowed"
	ReasonSubmitterNotAllowed Reason = "SubmitterNotAllowed"
	ReasonJobsNotAccepted     Reason = "JobsNotAccepted"
	ReasonBudgetSpent         Reason = "BudgetSpent"
	ReasonUserLimitReached    Reason = "UserLimitReached"
	ReasonQueueFull           Reason = "QueueFull"
	ReasonNamespaceQuotaFull  Reason = "NamespaceQuotaFull"
	ReasonFlavorNotFound      Reason = "FlavorNotFound"
	ReasonClaimNotFound       Reason = "ClaimNotFound"
	ReasonPlanning            Reason = "Planning"
	ReasonNoRoom              Reason = "NoRoom"
	ReasonNeverFits           Reason = "NeverFits"
	ReasonPreempting          Reason = "Preempting"
	ReasonWouldPreempt        Reason = "WouldPreempt"
	ReasonRoomBooked          Reason = "RoomBooked"
	ReasonInvalidJob          Reason = "InvalidJob"
	ReasonPodsRefused         Reason = "PodsRefused"
	ReasonWaitingForOperator  Reason = "WaitingForOperator"
	ReasonWaitingForPods      Reason = "WaitingForPods"
	ReasonComponentRefused    Reason = "ComponentRefused"
	ReasonPodsRemain          Reason = "PodsRemain"
	ReasonDependency          Reason = "Dependency"
	ReasonDependencyCycle     Reason = "DependencyCycle"
)

// How an attempt goes.
const (
	ReasonAdmitted       Reason = "Admitted"
	ReasonAwaitingNodes  Reason = "AwaitingNodes"
	ReasonStartBlocked   Reason = "StartBlocked"
	ReasonRunning        Reason = "Running"
	ReasonShortOfMembers Reason = "ShortOfMembers"
	ReasonCheckingNodes  Reason = "CheckingNodes"
)

// Why an attempt stopped, at the cost of a retry.
const (
	ReasonMemberFailed    Reason = "MemberFailed"
	ReasonStartTimeout    Reason = "StartTimeout"
	ReasonProgressTimeout Reason = "ProgressTimeout"
)

// Why an attempt stopped, without costing a retry.
const (
	ReasonPreempted       Reason = "Preempted"
	ReasonPaused          Reason = "Paused"
	ReasonRequeued        Reason = "Requeued"
	ReasonDisrupted       Reason = "Disrupted"
	ReasonNodeLost        Reason = "NodeLost"
	ReasonNodeReserved    Reason = "NodeReserved"
	ReasonNotBound        Reason = "NotBound"
	ReasonNotStarted      Reason = "NotStarted"
	ReasonRecoveryTimeout Reason = "RecoveryTimeout"
	ReasonSurgeExpired    Reason = "SurgeExpired"
	ReasonJobChanged      Reason = "JobChanged"
)

// Why a gang ended. A job that its operator failed keeps the operator's reason.
const (
	ReasonCompleted            Reason = "Completed"
	ReasonDeadlineExceeded     Reason = "DeadlineExceeded"
	ReasonBackoffLimitExceeded Reason = "BackoffLimitExceeded"
	ReasonTerminalExitCode     Reason = "TerminalExitCode"
	ReasonCannotResume         Reason = "CannotResume"
	ReasonCancelled            Reason = "Cancelled"
	ReasonDependencyFailed     Reason = "DependencyFailed"
	ReasonDeleted              Reason = "Deleted"
)

// Reasons that only Events have.
const (
	ReasonGraceCapped      Reason = "GraceCapped"
	ReasonForceDeleted     Reason = "ForceDeleted"
	ReasonFailureRefunded  Reason = "FailureRefunded"
	ReasonReplanned        Reason = "Replanned"
	ReasonGrown            Reason = "Grown"
	ReasonShrunk           Reason = "Shrunk"
	ReasonRunsOnce         Reason = "RunsOnce"
	ReasonExtensionLimited Reason = "ExtensionLimited"
	ReasonPriorityIgnored  Reason = "PriorityIgnored"
	ReasonStopAhead        Reason = "StopAhead"
	ReasonNodeSetAside     Reason = "NodeSetAside"
	ReasonNoGang           Reason = "NoGang"
)
