package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Startup is how far a pod has come on its way to being ready.
type Startup struct {
	// Each time is zero until its event has happened. RanAt is when the pod's first container started.
	CreatedAt, BoundAt, RanAt, ReadyAt time.Time
	// Crashing says that a container has exited at least once and has not succeeded. A sidecar that is running again does not count.
	Crashing bool
	// Unschedulable quotes the scheduler on a pod that has no node.
	Unschedulable string
	// Stuck quotes the kubelet on an image pull error or a configuration error. Permanent says that retrying can't fix the error.
	Stuck     string
	Permanent bool
}

// The reasons for which a kubelet can't start a container.
var (
	permanentReasons = []string{"InvalidImageName", "ErrImageNeverPull"}
	stuckReasons     = append([]string{
		"ErrImagePull", "ImagePullBackOff", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed",
		"CreateContainerConfigError", "CreateContainerError",
	}, permanentReasons...)
)

func startupOf(pod *corev1.Pod) Startup {
	startup := Startup{CreatedAt: pod.CreationTimestamp.Time}
	for _, condition := range pod.Status.Conditions {
		switch holds := condition.Status == corev1.ConditionTrue; {
		case condition.Type == corev1.PodScheduled && holds:
			startup.BoundAt = condition.LastTransitionTime.Time
		case condition.Type == corev1.PodScheduled:
			startup.Unschedulable = condition.Message
		case condition.Type == corev1.PodReady && holds:
			startup.ReadyAt = condition.LastTransitionTime.Time
		}
	}
	ran := pod.Status.Phase == corev1.PodRunning || pod.Status.Phase == corev1.PodSucceeded
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			ran = startup.readContainer(&statuses[i], isSidecar(pod, statuses[i].Name)) || ran
		}
	}
	if ran && startup.RanAt.IsZero() {
		startup.RanAt = cmp.Or(pod.Status.StartTime, &pod.CreationTimestamp).Time
	}
	return startup
}

func (s *Startup) readContainer(status *corev1.ContainerStatus, sidecar bool) (ran bool) {
	note := func(startedAt time.Time) {
		if ran = true; s.RanAt.IsZero() || (!startedAt.IsZero() && startedAt.Before(s.RanAt)) {
			s.RanAt = startedAt
		}
	}
	state := &status.State
	if state.Running != nil {
		note(state.Running.StartedAt.Time)
	}
	for _, ended := range []*corev1.ContainerStateTerminated{state.Terminated, status.LastTerminationState.Terminated} {
		// A kubelet gives the reason ContainerStatusUnknown to a container that never started.
		if ended != nil && ended.Reason != "ContainerStatusUnknown" {
			note(ended.StartedAt.Time)
			recovered := (state.Terminated != nil && state.Terminated.ExitCode == 0) || (sidecar && state.Running != nil)
			s.Crashing = s.Crashing || !recovered
		}
	}
	if waiting := state.Waiting; waiting != nil && s.Stuck == "" && slices.Contains(stuckReasons, waiting.Reason) {
		s.Stuck = strings.TrimSuffix(fmt.Sprintf("container %s is in %s: %s", status.Name, waiting.Reason, waiting.Message), ": ")
		s.Permanent = slices.Contains(permanentReasons, waiting.Reason)
	}
	return ran
}
