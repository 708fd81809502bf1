package simulate

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// SetQueue adds or updates a Queue. The jobs that are submitted from then on get its limits.
func (w *World) SetQueue(queue *v1.Queue) {
	w.queues[queue.Name] = queue
	w.Planner.SetQueue(queue)
}

// SetNode adds a node, or brings back one that was lost.
func (w *World) SetNode(node *corev1.Node) {
	if w.lostNodes.Has(node.Name) {
		w.record(nodehealth.Back(node.Name, w.Now))
	}
	w.lostNodes.Delete(node.Name)
	w.nodes[node.Name] = node
	w.Planner.SetNode(node)
}

// LoseNode takes a node away. The gangs that have pods on it notice when the world settles.
func (w *World) LoseNode(node *corev1.Node) {
	w.lostNodes.Insert(node.Name)
	w.Planner.RemoveNode(node)
	w.record(nodehealth.Lost(node.Name, w.Now, ""))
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

// Reserve adds a NodeReservation. The gangs notice when the world settles.
func (w *World) Reserve(reservation *v1.NodeReservation) {
	w.reservations = append(w.reservations, *reservation)
	w.Planner.SetNodeReservation(reservation)
	w.due.Insert(w.Names()...)
}

func (w *World) reservationOf(gang *v1.Gang, members []lifecycle.Member) *lifecycle.Reservation {
	if len(w.reservations) == 0 {
		return nil
	}
	return nodereservation.First(nodereservation.Upcoming(w.reservations, w.Now), gang, nodereservation.NodesOf(members), func(node string) (labels.Set, bool) {
		return w.nodes[node].Labels, true
	})
}

// NodeRecord returns a node's record, which may be empty. The caller must not change it.
func (w *World) NodeRecord(node string) *v1.NodeRecordStatus {
	if record := w.records.ByNode[node]; record != nil {
		return &record.Status
	}
	return &v1.NodeRecordStatus{}
}

// record writes the nodes' records as their reconciler would, and tells the planner and the gangs.
func (w *World) record(notes ...nodehealth.Note) {
	for _, note := range notes {
		before := w.records.ByNode[note.Node]
		switch record, _ := w.records.Review(note.Node, []nodehealth.Note{note}, w.pools, w.Now); {
		case equality.Semantic.DeepEqual(before, record):
		case record == nil:
			delete(w.records.ByNode, note.Node)
			w.Planner.RemoveNodeRecord(before)
		default:
			w.records.ByNode[note.Node] = record
			if w.Planner.SetNodeRecord(record); record.Status.SetAside != nil {
				w.due.Insert(w.Names()...)
			}
		}
	}
}

func (w *World) pools() (nodes []*corev1.Node, pools []labels.Selector) {
	for _, policy := range quota.NewTree(w.queues) {
		pools = append(pools, policy.Nodes)
	}
	return slices.Collect(maps.Values(w.nodes)), pools
}
