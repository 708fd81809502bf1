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

// FailureAction says whether a member's failure is the job's, by the job's own rules.
type FailureAction int

// The kinds of blame.
const (
	CountFailure FailureAction = iota
	// IgnoreFailure is a failure that the job says to ignore.
	IgnoreFailure
	// AwaitJobStatus is a deletion that may yet prove to be the clean-up after a success.
	AwaitJobStatus
	// PartFinished is a member of a part of the job that has finished.
	PartFinished
	// RetryInPart is a failure that a part of the job retries under a limit of its own.
	RetryInPart
	// FailJob is a failure that the job says not to retry.
	FailJob
)

// NoAttempt is the attempt of a pod that has a gang's label and a node, but is not the job's.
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
	// Ready says that it runs, and that each container is ready or has succeeded.
	Ready    bool
	Restarts int32
	// ExitCodes are the last non-zero ones of its containers.
	ExitCodes []int32
	// Trouble words what went wrong, or what it waits for.
	Trouble               string
	StartedAt, FinishedAt time.Time
	// Container is the first of its containers to fail, or else the first that has run; Exit is how that last ended.
	Container string
	Exit      Exit
	// Disruption says how the cluster, and not the job, ended it.
	Disruption string
	// Rejected says that its kubelet refused to admit it.
	Rejected      bool
	FailureAction FailureAction
	// Replaceable says that, if it is lost, the job's operator makes another and the other members can run on.
	Replaceable bool
	Startup

	// DeletedAt is when its deletion was asked for; GraceEnds is its deletionTimestamp.
	DeletedAt, GraceEnds time.Time
	// SucceededBeforeDelete says that it succeeded before that. Its times are whole seconds, and can't always tell.
	SucceededBeforeDelete bool
	// Removed says that it was deleted with no grace, and waits for no kubelet.
	Removed    bool
	Finalizers []string
	// Gone marks the last sight of a pod that no longer exists.
	Gone bool
}

// Exit is the end of one run of a container. Code is nil if there has been none.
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

// live reports whether the member runs, or may yet.
func (m *Member) live() bool {
	return !m.Gone && m.Phase != corev1.PodSucceeded && m.Phase != corev1.PodFailed
}

// succeeded reports whether the member finished its work. An exit code of 0 in answer to a deletion is not that.
func (m *Member) succeeded() bool {
	return m.Phase == corev1.PodSucceeded && (m.DeletedAt.IsZero() || !m.FinishedAt.After(m.DeletedAt))
}

// killed reports whether a deletion, and not its own exit, ended the member.
func (m *Member) killed() bool {
	return m.deleted() && (m.FinishedAt.IsZero() || (!m.DeletedAt.IsZero() && !m.FinishedAt.Before(m.DeletedAt)))
}

// lost reports whether the member was given a node and will not finish its work there.
func (m *Member) lost() bool {
	return m.bound() && !m.succeeded() && m.FailureAction != AwaitJobStatus && m.FailureAction != PartFinished && (m.Phase == corev1.PodFailed || m.deleted())
}

// tracked reports whether the Job controller would still count the member's exit.
func (m *Member) tracked() bool { return slices.Contains(m.Finalizers, batchv1.JobTrackingFinalizer) }

// onlyFinalizersRemain reports whether no deletion can do more to the member. The API server
// removes a pod in two writes: with no finalizer, one that it left half way needs another deletion.
func (m *Member) onlyFinalizersRemain() bool {
	return !m.Gone && m.Removed && !m.live() && len(m.Finalizers) > 0
}

// terminating reports whether the member waits for its kubelet, or for us, to remove it.
func (m *Member) terminating() bool { return m.deleted() && !m.Gone && !m.onlyFinalizersRemain() }

// MemberOf reads a pod.
func MemberOf(pod *corev1.Pod) Member {
	attempt, _ := strconv.ParseInt(pod.Annotations[v1.AttemptAnnotation], 10, 32) // Unmarked, it is of no attempt.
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

// DeletedAt returns when a pod's deletion was last asked for, or zero. A later
// request with a shorter grace period, such as the kubelet's own, moves it.
func DeletedAt(pod *corev1.Pod) time.Time {
	if pod.DeletionTimestamp == nil {
		return time.Time{}
	}
	return pod.DeletionTimestamp.Add(-time.Duration(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)) * time.Second)
}

func (m *Member) readContainer(pod *corev1.Pod, status *corev1.ContainerStatus, sidecar bool) {
	// As in the Job controller, restarts under Never, which only sidecars have, are no failures.
	if pod.Spec.RestartPolicy != corev1.RestartPolicyNever {
		m.Restarts += status.RestartCount
	}
	if ended := status.State.Terminated; ended != nil && !m.live() && ended.FinishedAt.After(m.FinishedAt) {
		m.FinishedAt = ended.FinishedAt.Time
	}
	// A sidecar is killed when the others end, so its exit code says nothing.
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

// readExit takes a container for the one to record if it is the first to fail or, if none has, the first main one that ran.
func (m *Member) readExit(status *corev1.ContainerStatus, main bool) {
	var exit Exit
	if ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); ended != nil {
		// While a container waits to restart, a kubelet still serves its last run as the current one.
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

// rejected agrees with the policy excuse-members. A kubelet has many reasons for a rejection, and one wording.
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
		// A kubelet evicts the pods that outgrow their requests: for free, such a job would retry for ever.
		return ""
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.DisruptionTarget && condition.Status == corev1.ConditionTrue {
			return cmp.Or(condition.Reason, string(corev1.DisruptionTarget))
		}
	}
	return ""
}
