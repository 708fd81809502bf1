package admission

import (
	"context"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// snapshot is the cluster as the planner sees it: what the watches have shown, and the decisions that are not stored yet.
// Each event edits it in place.
type snapshot struct {
	// cluster holds the nodes, the bound pods, and an assumed pod for each member that has room but no node yet.
	cluster *placement.Cluster
	// empty holds the same nodes, healthy and with no pods. A gang that doesn't fit there never will.
	empty *placement.Cluster
	// epoch changes with anything that the answers of empty depend on.
	epoch int

	queues map[string]*v1.Queue
	// tree is built from the queues when a cycle begins.
	tree          quota.Tree
	treeIsCurrent bool
	usage         *quota.Usage

	tolerations map[string]preemption.Toleration
	namespaces  map[string]labels.Set
	pods        map[types.UID]*boundPod
	// members are the bound pods that carry each gang's label. All of them go when the gang stops.
	members map[types.NamespacedName]sets.Set[*boundPod]

	entries map[types.NamespacedName]*entry
	// inLine holds each queue's gangs that lack only room, in the order in which they are tried.
	inLine map[string][]*entry
	// holders are the gangs that hold room. promised are in line, and have room for their next attempt.
	holders, promised entrySet
	// booked are the gangs whose bookings bind other queues.
	booked entrySet
	// needReplan are the admitted gangs that need a new placement. needSync are the gangs whose assumed pods and charge are out of date.
	needReplan, needSync entrySet
	deleted              map[types.NamespacedName]*deletedGang
	// backfilledPast holds the running gangs that were backfilled ahead of each blocked job.
	backfilledPast map[types.UID]entrySet

	decisions *Decisions
	// changed says that a decision might come out otherwise than in the last cycle.
	changed bool
}

type entrySet = sets.Set[*entry]

type boundPod struct {
	pod      *corev1.Pod
	occupant placement.Occupant
}

func newSnapshot(ctx context.Context, decisions *Decisions, options []frameworkruntime.Option) (*snapshot, error) {
	cluster, clusterErr := placement.NewCluster(ctx, options...)
	empty, emptyErr := placement.NewCluster(ctx, options...)
	return &snapshot{
		cluster: cluster, empty: empty, epoch: 1, decisions: decisions,
		queues: map[string]*v1.Queue{}, usage: quota.NewUsage(),
		tolerations: map[string]preemption.Toleration{}, namespaces: map[string]labels.Set{},
		pods: map[types.UID]*boundPod{}, members: map[types.NamespacedName]sets.Set[*boundPod]{},
		entries: map[types.NamespacedName]*entry{}, inLine: map[string][]*entry{},
		holders: entrySet{}, promised: entrySet{}, booked: entrySet{}, needReplan: entrySet{}, needSync: entrySet{},
		deleted: map[types.NamespacedName]*deletedGang{}, backfilledPast: map[types.UID]entrySet{},
	}, errors.Join(clusterErr, emptyErr)
}

// refresh does the work that the events have put off until a cycle begins.
func (s *snapshot) refresh() {
	if !s.treeIsCurrent {
		s.buildQueueTree()
	}
	for e := range s.needSync {
		s.sync(e)
	}
}

func (s *snapshot) buildQueueTree() {
	s.tree, s.treeIsCurrent = quota.NewTree(s.queues), true
	s.usage.SetTree(s.tree)
	maps.Copy(s.needSync, s.holders) // Another queue may pay for them now.
	for _, line := range s.inLine {
		slices.SortFunc(line, s.aheadInLine) // A maxPriority may have changed.
	}
}

// policy returns the policy of a gang's queue, or nil if the Queue doesn't exist.
func (s *snapshot) policy(e *entry) *quota.Policy { return s.tree[e.gang.Spec.Queue] }

// priority returns a gang's priority, capped by its queue.
func (s *snapshot) priority(e *entry) int64 { return s.policy(e).Priority(int64(e.gang.Spec.Priority)) }

// share returns the largest fraction of any of the cluster's resources that the amounts come to.
func (s *snapshot) share(amounts quota.Amounts) float64 { return amounts.Share(s.cluster.Capacity()) }
