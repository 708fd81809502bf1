package simulate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// SetQueue adds or updates a Queue. The jobs that are submitted from then on get its limits.
func (w *World) SetQueue(queue *v1.Queue) {
	w.queues[queue.Name] = queue
	w.Planner.SetQueue(queue)
}

// SetNode adds a node, or brings back one that was lost.
func (w *World) SetNode(node *corev1.Node) {
	w.lostNodes.Delete(node.Name)
	w.Planner.SetNode(node)
}

// LoseNode takes a node away. The gangs that have pods on it notice when the world settles.
func (w *World) LoseNode(node *corev1.Node) {
	w.lostNodes.Insert(node.Name)
	w.Planner.RemoveNode(node)
	for name, j := range w.jobs {
		if slices.ContainsFunc(j.pods, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node.Name }) {
			w.due.Insert(name)
		}
	}
}

func (w *World) nodeState(name string) lifecycle.NodeState {
	if w.lostNodes.Has(name) {
		return lifecycle.NodeGone
	}
	return lifecycle.NodeHealthy
}
