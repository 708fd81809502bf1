// Package admission decides which waiting gangs start, where, and at whose
// expense. A Planner holds the state and decides; a Loop feeds it from watches.
package admission

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	resourcehelper "k8s.io/component-helpers/resource"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// Planner is the admission loop's state: the nodes, the bound pods, the gangs,
// and stand-ins for members that have room but no node yet. It is told of each
// change, and is not safe for concurrent use.
type Planner struct {
	cluster *placement.Cluster
	// bare is the same nodes, empty and healthy. What doesn't fit there never will.
	bare *placement.Cluster
	// epoch changes with anything that bare's answers depend on.
	epoch int

	verdicts *ledger.Verdicts
	// These pace the rewording of waiting gangs' records.
	frontTurns, overdueTurns *rate.Limiter

	queues map[string]*v1.Queue
	// tree is resolved from them when a decision is due.
	tree          quota.Tree
	treeIsCurrent bool
	usage         *quota.Usage

	tolerations map[string]toleration
	namespaces  map[string]labels.Set
	pods        map[types.UID]*boundPod
	// members are the bound pods that carry each gang's label. All of them go when it stops.
	members map[types.NamespacedName]sets.Set[*boundPod]

	entries map[types.NamespacedName]*entry
	// lines holds each queue's gangs that lack only room, in the order in which they are tried.
	lines map[string][]*entry
	// holders hold room, and promised are in line with room for their next attempt. booked had a booking that binds other queues.
	holders, promised, booked entrySet
	// refused need a new plan; stale need their stand-ins and charge redone.
	refused, stale entrySet
	departed       map[types.NamespacedName]*departure
	// passedBy holds the running gangs that passed each blocked one.
	passedBy map[types.UID]entrySet

	// retoldAt is the time of the last pass that skipped no gang.
	retoldAt        time.Time
	forecastAt      time.Time
	forecastIsStale bool
	// changed says that a decision might come out otherwise than at the last pass.
	changed bool
}

type entrySet = sets.Set[*entry]

type boundPod struct {
	pod      *corev1.Pod
	occupant placement.Occupant
}

// NewPlanner returns a planner that knows of nothing. The options give the filter plugins their listers.
func NewPlanner(ctx context.Context, verdicts *ledger.Verdicts, options ...frameworkruntime.Option) (*Planner, error) {
	cluster, err := placement.NewCluster(ctx, options...)
	if err != nil {
		return nil, err
	}
	bare, err := placement.NewCluster(ctx, options...)
	if err != nil {
		return nil, err
	}
	return &Planner{
		cluster: cluster, bare: bare, epoch: 1,
		verdicts:   verdicts,
		frontTurns: rate.NewLimiter(frontRewordings, frontRewordings), overdueTurns: rate.NewLimiter(overdueRewordings, overdueRewordings),
		queues: map[string]*v1.Queue{}, usage: quota.NewUsage(), tolerations: map[string]toleration{},
		namespaces: map[string]labels.Set{},
		pods:       map[types.UID]*boundPod{},
		members:    map[types.NamespacedName]sets.Set[*boundPod]{},
		entries:    map[types.NamespacedName]*entry{},
		lines:      map[string][]*entry{}, passedBy: map[types.UID]entrySet{},
		departed: map[types.NamespacedName]*departure{},
		holders:  entrySet{}, promised: entrySet{}, booked: entrySet{}, refused: entrySet{}, stale: entrySet{},
	}, nil
}

// SetNode adds or updates a node.
func (p *Planner) SetNode(node *corev1.Node) {
	if !p.cluster.SetNode(node) {
		return
	}
	healthy := &corev1.Node{ObjectMeta: node.ObjectMeta, Status: corev1.NodeStatus{Allocatable: node.Status.Allocatable}}
	healthy.Spec.Taints = slices.DeleteFunc(slices.Clone(node.Spec.Taints), func(taint corev1.Taint) bool {
		return strings.HasPrefix(taint.Key, "node.kubernetes.io/") // These follow a node's condition.
	})
	if p.bare.SetNode(healthy) {
		p.epoch++
	}
	p.changed = true
}

// RemoveNode forgets a node.
func (p *Planner) RemoveNode(node *corev1.Node) {
	p.cluster.RemoveNode(node.Name)
	p.bare.RemoveNode(node.Name)
	p.reconsider()
}

// ListersChanged notes a change to something that the filter plugins list for themselves, such as a volume.
func (p *Planner) ListersChanged() {
	p.cluster.Forget()
	p.bare.Forget()
	p.reconsider()
}

func (p *Planner) reconsider() {
	p.epoch++
	p.changed = true
}

// SetQueue adds or updates a Queue.
func (p *Planner) SetQueue(queue *v1.Queue) {
	if before := p.queues[queue.Name]; before == nil || !equality.Semantic.DeepEqual(before.Spec, queue.Spec) {
		p.queues[queue.Name], p.treeIsCurrent = queue, false
		p.reconsider()
	}
}

// RemoveQueue forgets a Queue. Its running gangs keep their room, at the charge of the Queue that was above it.
func (p *Planner) RemoveQueue(queue *v1.Queue) {
	delete(p.queues, queue.Name)
	p.treeIsCurrent = false
	p.reconsider()
}

func (p *Planner) plantTree() {
	if p.treeIsCurrent {
		return
	}
	p.tree, p.treeIsCurrent = quota.NewTree(p.queues), true
	p.usage.SetTree(p.tree)
	maps.Copy(p.stale, p.holders) // Another queue may pay for them now.
	for _, line := range p.lines {
		slices.SortFunc(line, p.aheadInLine) // A maxPriority may have changed.
	}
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

// SetPod adds or updates a pod that has not finished. Only a bound one takes room.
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
	// A member only replaces its stand-in. Any other pod may take held room, or be the company that a gang needs.
	if e := p.entries[key]; e != nil {
		p.stale.Insert(e)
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
		p.stale.Insert(e)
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
