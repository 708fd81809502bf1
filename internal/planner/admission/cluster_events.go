package admission

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// SetNode adds or updates a node.
func (p *Planner) SetNode(node *corev1.Node) {
	if !p.cluster.SetNode(node) {
		return
	}
	healthy := &corev1.Node{ObjectMeta: node.ObjectMeta, Status: corev1.NodeStatus{Allocatable: node.Status.Allocatable}}
	healthy.Spec.Taints = slices.DeleteFunc(slices.Clone(node.Spec.Taints), func(taint corev1.Taint) bool {
		return strings.HasPrefix(taint.Key, "node.kubernetes.io/") // These follow a node's condition.
	})
	if p.empty.SetNode(healthy) {
		p.epochs.all++
	}
	p.roomLog.add(roomChange{node: node.Name, kind: nodeChanged})
	p.changed = true
}

// RemoveNode forgets a node.
func (p *Planner) RemoveNode(node *corev1.Node) {
	p.cluster.RemoveNode(node.Name)
	p.empty.RemoveNode(node.Name)
	p.nextEpoch()
}

// StorageChanged notes a change to something that the volume plugins list for themselves.
func (p *Planner) StorageChanged() {
	p.cluster.StorageChanged()
	p.empty.StorageChanged()
	p.epochs.storage++
	p.changed = true
}

// SetQueue adds or updates a Queue.
func (p *Planner) SetQueue(queue *v1.Queue) {
	if before := p.queues[queue.Name]; before == nil || !equality.Semantic.DeepEqual(before.Spec, queue.Spec) {
		p.queues[queue.Name], p.treeIsCurrent = queue, false
		p.nextEpoch()
	}
}

// RemoveQueue forgets a Queue. Its running gangs keep their room, and are charged to the Queue that was above it.
func (p *Planner) RemoveQueue(queue *v1.Queue) {
	delete(p.queues, queue.Name)
	p.treeIsCurrent = false
	p.nextEpoch()
}

// SetNamespace adds or updates a namespace.
func (p *Planner) SetNamespace(namespace *corev1.Namespace) {
	if known, found := p.namespaces[namespace.Name]; found && !maps.Equal(known, namespace.Labels) {
		p.epochs.all++ // A term of pod affinity may select by them.
	}
	p.namespaces[namespace.Name] = namespace.Labels
	p.cluster.SetNamespace(namespace.Name, namespace.Labels)
	p.changed = true
}

// RemoveNamespace forgets a namespace.
func (p *Planner) RemoveNamespace(namespace *corev1.Namespace) {
	delete(p.namespaces, namespace.Name)
	p.cluster.SetNamespace(namespace.Name, nil)
}

// SetPriorityClass adds or updates a PriorityClass.
func (p *Planner) SetPriorityClass(class *schedulingv1.PriorityClass) {
	p.tolerations[class.Name] = preemption.TolerationOf(class)
	p.changed = true
}

// RemovePriorityClass forgets a PriorityClass.
func (p *Planner) RemovePriorityClass(class *schedulingv1.PriorityClass) {
	delete(p.tolerations, class.Name)
	p.changed = true
}

// SetFlavor adds or updates a Flavor.
func (p *Planner) SetFlavor(flavor *v1.Flavor) {
	if before := p.flavors[flavor.Name]; before == nil || !equality.Semantic.DeepEqual(before.Spec, flavor.Spec) {
		p.flavors[flavor.Name] = flavor
		p.flavorsChanged()
	}
}

// RemoveFlavor forgets a Flavor. The gangs that run on it keep their room and their charge.
func (p *Planner) RemoveFlavor(flavor *v1.Flavor) {
	delete(p.flavors, flavor.Name)
	p.flavorsChanged()
}

func (p *Planner) flavorsChanged() {
	flavors := placement.FlavorsOf(slices.Collect(maps.Values(p.flavors)))
	p.cluster.SetFlavors(flavors)
	p.empty.SetFlavors(flavors)
	p.nextEpoch()
}
