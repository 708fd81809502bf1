package admission

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/sets"
	resourcehelper "k8s.io/component-helpers/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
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
		p.epoch++
	}
	p.changed = true
}

// RemoveNode forgets a node.
func (p *Planner) RemoveNode(node *corev1.Node) {
	p.cluster.RemoveNode(node.Name)
	p.empty.RemoveNode(node.Name)
	p.nextEpoch()
}

// ListersChanged notes a change to something that the filter plugins list for themselves, such as a volume.
func (p *Planner) ListersChanged() {
	p.cluster.Forget()
	p.empty.Forget()
	p.nextEpoch()
}

func (p *Planner) nextEpoch() {
	p.epoch++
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
	p.namespaces[namespace.Name] = namespace.Labels
	p.changed = true
}

// RemoveNamespace forgets a namespace.
func (p *Planner) RemoveNamespace(namespace *corev1.Namespace) {
	delete(p.namespaces, namespace.Name)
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

// SetPod adds or updates a pod that has not finished. Only a bound pod takes room.
func (p *Planner) SetPod(pod *corev1.Pod) {
	known := p.pods[pod.UID]
	if pod.Spec.NodeName == "" || (known != nil && occupiesAlike(known.pod, pod)) {
		return
	}
	p.RemovePod(pod)
	bound := &boundPod{pod: pod, occupant: placement.Bound(pod)}
	p.pods[pod.UID] = bound
	p.cluster.Add(bound.occupant)
	key, labelled := gangs.KeyOfPod(pod)
	if labelled {
		if p.members[key] == nil {
			p.members[key] = sets.New[*boundPod]()
		}
		p.members[key].Insert(bound)
	}
	// A member only replaces its assumed pod. Any other pod may take reserved room, or meet a gang's pod affinity.
	if e := p.entries[key]; e != nil {
		p.needSync.Insert(e)
	} else {
		p.changed = true
	}
}

// RemovePod forgets a pod that has finished or is gone.
func (p *Planner) RemovePod(pod *corev1.Pod) {
	bound := p.pods[pod.UID]
	if bound == nil {
		return
	}
	delete(p.pods, pod.UID)
	p.cluster.Remove(bound.occupant)
	key, _ := gangs.KeyOfPod(bound.pod)
	if p.members[key].Delete(bound).Len() == 0 {
		delete(p.members, key)
	}
	if e := p.entries[key]; e != nil {
		p.needSync.Insert(e)
	}
	p.changed = true
}

func occupiesAlike(a, b *corev1.Pod) bool {
	requests := func(pod *corev1.Pod) corev1.ResourceList {
		return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{UseStatusResources: true})
	}
	return (a.DeletionTimestamp == nil) == (b.DeletionTimestamp == nil) && maps.Equal(a.Labels, b.Labels) &&
		equality.Semantic.DeepEqual(requests(a), requests(b))
}
