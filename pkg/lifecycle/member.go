package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// FailureAction says how the job's own rules treat a member's failure.
type FailureAction int

// The failure actions. The default, CountFailure, counts the failure against the job.
const (
	CountFailure FailureAction = iota
	// IgnoreFailure means that the job says to ignore the failure.
	IgnoreFailure
	// AwaitJobStatus means that the pod is being deleted, and that it is too early to tell whether it failed. For example, the
	// deletion may be the clean-up after a success.
	AwaitJobStatus
	// PartFinished means that the member belongs to a part of the job that has finished.
	PartFinished
	// RetryInPart means that a part of the job retries the failure under a limit of its own.
	RetryInPart
	// FailJob means that the job says not to retry the failure.
	FailJob
)

// NoAttempt is the Attempt of a pod that has a gang's label and a node, but does not belong to the gang's job.
const NoAttempt = -1

// Member is what the state machine knows of one pod.
type Member struct {
	UID     types.UID
	Name    string
	PodSet  string
	Attempt int32
	// Node is empty until the pod is bound.
	Node  string
	Phase corev1.PodPhase
	// Ready says that the pod is running, and that each container is ready or has succeeded.
	Ready    bool
	Restarts int32
	// ExitCodes holds the latest exit code of each container, except for sidecars and codes of 0.
	ExitCodes []int32
	// Trouble describes what went wrong with the pod, or what the pod is waiting for.
	Trouble               string
	StartedAt, FinishedAt time.Time
	// Container names the first container to fail or, if none failed, the first main container that ran. Exit is
	// how that container last ended.
	Container string
	Exit      Exit
	// Disruption is the reason for which the cluster, and not the job, ended the pod. It is empty if the pod was not disrupted.
	Disruption string
	// Rejected says that the kubelet refused to admit the pod.
	Rejected      bool
	FailureAction FailureAction
	// Replaceable says that the job's operator replaces the pod if it is lost, and that the other members can keep running.
	Replaceable bool
	Startup

	// DeletedAt is when the pod's deletion was requested. GraceEnds is the pod's deletionTimestamp.
	DeletedAt, GraceEnds time.Time
	// EndedBeforeDelete says that the pod succeeded or failed before any request to delete it. The pod's timestamps can't always
	// show the order: they are whole seconds, and come from two clocks.
	EndedBeforeDelete bool
	// Untracked says that the pod lost the Job controller's finalizer before it ended or was deleted.
	Untracked bool
	// Removed says that the pod was deleted with a grace period of 0, so its removal does not wait for the kubelet.
	Removed    bool
	Finalizers []string
	// Gone says that the pod no longer exists. The other fields hold its last known state.
	Gone bool
}

// Exit is the end of one run of a container. Code is nil if the container has never exited.
type Exit struct {
	Code                 *int32
	At                   time.Time
	OOMKilled, Restarted bool
}

func (e Exit) failed() bool { return e.Code != nil && *e.Code != 0 }

// failedAt returns when the member was lost or its container restarted, as far as that is known.
func (m *Member) failedAt(otherwise time.Time) time.Time {
	if m.killed() {
		return cmp.Or(m.DeletedAt, otherwise)
	}
	return cmp.Or(m.Exit.At, m.FinishedAt, otherwise)
}

func (m *Member) assignment() gangs.Assignment {
	return gangs.Assignment{PodSet: m.PodSet, Node: m.Node}
}
func (m *Member) bound() bool   { return m.Node != "" }
func (m *Member) deleted() bool { return m.Gone || !m.DeletedAt.IsZero() }

// live reports whether the member is running, or may still run.
func (m *Member) live() bool {
	return !m.Gone && m.Phase != corev1.PodSucceeded && m.Phase != corev1.PodFailed
}

// succeeded reports whether the member finished its work. An exit code of 0 in answer to a deletion does not count.
func (m *Member) succeeded() bool {
	return m.Phase == corev1.PodSucceeded && (m.EndedBeforeDelete || m.DeletedAt.IsZero() || !m.FinishedAt.After(m.DeletedAt))
}

// killed reports whether a deletion, and not its own exit, ended the member.
func (m *Member) killed() bool {
	return m.deleted() && !m.EndedBeforeDelete && (m.FinishedAt.IsZero() || (!m.DeletedAt.IsZero() && !m.FinishedAt.Before(m.DeletedAt)))
}

// lost reports whether the member was given a node and will not finish its work there.
func (m *Member) lost() bool {
	return m.bound() && !m.succeeded() && !m.scaledDown() && m.FailureAction != AwaitJobStatus && m.FailureAction != PartFinished &&
		(m.Phase == corev1.PodFailed || m.deleted())
}

// scaledDown reports whether the Job controller deleted the member as one too many. It may not have seen the member's binding yet.
func (m *Member) scaledDown() bool { return m.Untracked && m.killed() }

// tracked reports whether the Job controller would still count the member's exit.
func (m *Member) tracked() bool { return slices.Contains(m.Finalizers, batchv1.JobTrackingFinalizer) }

// onlyFinalizersRemain reports whether only finalizers keep the pod, so that another deletion would do nothing. A pod with no
// finalizer never qualifies: the API server removes a pod in two writes, and a pod that is left between them needs another deletion.
func (m *Member) onlyFinalizersRemain() bool {
	return !m.Gone && m.Removed && !m.live() && len(m.Finalizers) > 0
}

// terminating reports whether the member is waiting for its kubelet, or for the manager, to remove it.
func (m *Member) terminating() bool { return m.deleted() && !m.Gone && !m.onlyFinalizersRemain() }

// MemberOf returns the Member that describes a pod. The caller sets the fields that the pod alone can't show: FailureAction,
// Replaceable, EndedBeforeDelete, Untracked and Gone.
func MemberOf(pod *corev1.Pod) Member {
	attempt, _ := strconv.ParseInt(pod.Annotations[v1.AttemptAnnotation], 10, 32) // A pod with no annotation gets attempt 0.
	member := Member{
		UID:        pod.UID,
		Name:       pod.Name,
		PodSet:     pod.Labels[v1.PodSetLabel],
		Attempt:    int32(attempt),
		Node:       pod.Spec.NodeName,
		Phase:      pod.Status.Phase,
		Ready:      pod.Status.Phase == corev1.PodRunning,
		Disruption: disruption(pod),
		Rejected:   rejected(pod),
		Finalizers: pod.Finalizers,
		Startup:    startupOf(pod),
	}
	if pod.Status.StartTime != nil {
		member.StartedAt = pod.Status.StartTime.Time
	}
	if pod.Status.Reason != "" {
		member.Trouble = strings.TrimSuffix(pod.Status.Reason+": "+pod.Status.Message, ": ")
	}
	if pod.DeletionTimestamp != nil {
		member.DeletedAt, member.GraceEnds = DeletedAt(pod), pod.DeletionTimestamp.Time
		member.Removed = member.DeletedAt.Equal(member.GraceEnds)
	}
	for i := range pod.Status.InitContainerStatuses {
		status := &pod.Status.InitContainerStatuses[i]
		sidecar := isSidecar(pod, status.Name)
		member.readContainer(pod, status, sidecar)
		if !sidecar {
			member.readExit(status, false)
		}
	}
	for i := range pod.Status.ContainerStatuses {
		status := &pod.Status.ContainerStatuses[i]
		member.readContainer(pod, status, false)
		member.readExit(status, true)
		done := status.State.Terminated != nil && status.State.Terminated.ExitCode == 0
		member.Ready = member.Ready && (status.Ready || done)
	}
	return member
}

// DeletedAt returns when a pod's deletion was last requested, or the zero time. A later request with a shorter grace period, such as
// the kubelet's own request, changes the result.
func DeletedAt(pod *corev1.Pod) time.Time {
	if pod.DeletionTimestamp == nil {
		return time.Time{}
	}
	return pod.DeletionTimestamp.Add(-time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second)
}

func (m *Member) readContainer(pod *corev1.Pod, status *corev1.ContainerStatus, sidecar bool) {
	// Under restartPolicy Never, only sidecars restart. As in the Job controller, those restarts are not failures.
	if pod.Spec.RestartPolicy != corev1.RestartPolicyNever {
		m.Restarts += status.RestartCount
	}
	if ended := status.State.Terminated; ended != nil && !m.live() && ended.FinishedAt.After(m.FinishedAt) {
		m.FinishedAt = ended.FinishedAt.Time
	}
	// A sidecar is killed when the other containers end, so its exit code says nothing about the job.
	if exit := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); exit != nil && exit.ExitCode != 0 && !sidecar {
		m.ExitCodes = append(m.ExitCodes, exit.ExitCode)
		trouble := fmt.Sprintf("container %s exited with code %d", status.Name, exit.ExitCode)
		if exit.Reason != "" && exit.Reason != "Error" {
			trouble += " (" + exit.Reason + ")"
		}
		m.Trouble = cmp.Or(m.Trouble, trouble)
	} else if waiting := status.State.Waiting; waiting != nil && waiting.Reason != "PodInitializing" && m.live() && m.Trouble == "" {
		m.Trouble = fmt.Sprintf("container %s is in %s", status.Name, waiting.Reason)
	}
}

// readExit chooses the container to record: the first container to fail or, if none has failed, the first main container that ran.
func (m *Member) readExit(status *corev1.ContainerStatus, main bool) {
	var exit Exit
	if ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); ended != nil {
		// While a container waits to restart, the kubelet still serves the log of its last run as the current log.
		exit = Exit{Code: &ended.ExitCode, At: ended.FinishedAt.Time, OOMKilled: ended.Reason == "OOMKilled", Restarted: status.State.Running != nil}
	}
	ran := exit.Code != nil || status.State.Running != nil
	if (exit.failed() && (!m.Exit.failed() || exit.At.Before(m.Exit.At))) || (m.Container == "" && main && ran) {
		m.Container, m.Exit = status.Name, exit
	}
}

func isSidecar(pod *corev1.Pod, name string) bool {
	return slices.ContainsFunc(pod.Spec.InitContainers, func(container corev1.Container) bool {
		return container.Name == name && ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
	})
}

// rejected reports whether the kubelet refused to admit the pod. It must agree with the admission policy excuse-members. A kubelet
// gives many reasons for a rejection, but begins the message in the same way.
func rejected(pod *corev1.Pod) bool {
	status := &pod.Status
	return status.Phase == corev1.PodFailed &&
		(strings.HasPrefix(status.Message, "Pod was rejected") || strings.HasPrefix(status.Reason, "OutOf") || status.Reason == "UnexpectedAdmissionError")
}

func disruption(pod *corev1.Pod) string {
	switch {
	case rejected(pod):
		return pod.Status.Reason
	case pod.Status.Reason == "Evicted":
		// A kubelet evicts pods that outgrow their requests. If that eviction cost no retry, such a job would retry for ever.
		return ""
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.DisruptionTarget && condition.Status == corev1.ConditionTrue {
			return cmp.Or(condition.Reason, string(corev1.DisruptionTarget))
		}
	}
	return ""
}
