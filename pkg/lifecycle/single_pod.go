package lifecycle

import (
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// watchPod follows a job that is a single pod. Once the pod has a node, its restarts, its readiness and its node's health are left to
// Kubernetes. A stop would delete the pod, and its replacement would be a new job that knows nothing of the failure.
func (s *step) watchPod() {
	pod := s.find(func(m *Member) bool { return s.current(m) && m.bound() })
	switch {
	case s.status.Phase != v1.GangStarting:
	case pod == nil:
		s.awaitStart()
	case pod.Phase == corev1.PodRunning:
		s.noteStart()
		gangs.LastAttempt(s.gang).RunningAt = stamp(s.Now)
		s.enterRunning()
	case pod.Stuck != "":
		s.enter(v1.GangStarting, Cause{v1.ReasonStartBlocked, "the kubelet of node " + pod.Node + " can't start it: " + pod.Stuck})
	}
}
