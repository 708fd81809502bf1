package admission

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/runtimes"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// snapshot is the cluster as the planner sees it: what the watches have shown, and the decisions that are not stored yet.
// Each event edits it in place.
type snapshot struct {
	clusters
	// now is when the last cycle began.
	now   time.Time
	meter *placement.Meter
	// workPerGang is the least budget of a gang's turn. If it is zero, turns have no limit.
	workPerGang placement.Work
	epochs      epochs
	// roomLog tells a gang that was rejected what has happened since.
	roomLog roomLog

	queues map[string]*v1.Queue
	// tree is built from the queues when a cycle begins.
	tree          quota.Tree
	treeIsCurrent bool
	usage         *quota.Usage
	history       *accounting.History
	// spent holds the queues whose budgets were spent when the cycle began.
	spent         map[*quota.Policy]accounting.Spending
	runTimes      runtimes.Learner
	flavors       map[string]*v1.Flavor
	flavorDevices perEpoch[map[string]sets.Set[corev1.ResourceName]]

	nodeReservations map[string]v1.NodeReservation
	// windows are those of allWindows that have nodes and have not ended.
	allWindows  perEpoch[[]window]
	windows     []window
	nodeRecords map[string]*v1.NodeRecord
	standing    nodeStanding

	tolerations       map[string]preemption.Toleration
	namespaces        map[string]labels.Set
	disruptionBudgets map[string]map[string]disruptionBudget
	knownPods
	knownClaims
	resourceQuotas *resourcequota.Quotas
	// staleQuotas are the namespaces whose ResourceQuotas have changed since the last cycle.
	staleQuotas sets.Set[string]

	entries map[types.NamespacedName]*entry
	// inLine holds the gangs that lack only room, by queue.
	inLine map[string]line
	// holders are the gangs that hold room. promised are in line, and have room for their next attempt.
	holders, promised entrySet
	// booked are the gangs whose bookings bind other queues. bookedInQueue are those whose bookings bind their queues' other users.
	booked, bookedInQueue entrySet
	// surging are the pods that were admitted beside an older pod of their Deployment.
	surging entrySet
	// needReplan are the admitted gangs that need a new placement. needSync are the gangs whose assumed pods and charge are out of date.
	// needDraft are the gangs that wait for a Task.
	needReplan, needSync, needDraft entrySet
	deleted                         map[types.NamespacedName]*deletedGang
	// backfilledPast holds the running gangs that were backfilled ahead of each blocked job.
	backfilledPast map[types.UID]entrySet
	// promises counts the times that a gang was given room.
	promises uint64

	decisions *Decisions
	// changed says that a decision might come out otherwise than in the last cycle. revision counts the cycles that began so.
	changed  bool
	revision int
}

// clusters are the two views of the nodes.
type clusters struct {
	// cluster holds the nodes, the bound pods, and an assumed pod for each member that has room but no node yet.
	cluster *placement.Cluster
	// empty holds the same nodes, healthy and with no pods. A gang that doesn't fit there never will.
	empty *placement.Cluster
}

type entrySet = sets.Set[*entry]

func newSnapshot(on clusters, decisions *Decisions) *snapshot {
	meter := &placement.Meter{}
	on.cluster.Reset(meter)
	on.empty.Reset(meter)
	return &snapshot{
		clusters: on, meter: meter, workPerGang: workPerGang, epochs: epochs{all: 1}, decisions: decisions,
		queues: map[string]*v1.Queue{}, usage: quota.NewUsage(), history: accounting.NewHistory(), flavors: map[string]*v1.Flavor{},
		tolerations: map[string]preemption.Toleration{}, namespaces: map[string]labels.Set{}, disruptionBudgets: map[string]map[string]disruptionBudget{},
		nodeReservations: map[string]v1.NodeReservation{}, nodeRecords: map[string]*v1.NodeRecord{},
		knownPods: newKnownPods(), knownClaims: newKnownClaims(),
		resourceQuotas: resourcequota.New(on.cluster.Devices().ExtendedResourceCache), staleQuotas: sets.New[string](),
		entries: map[types.NamespacedName]*entry{}, inLine: map[string]line{}, bookedInQueue: entrySet{},
		holders: entrySet{}, promised: entrySet{}, booked: entrySet{}, surging: entrySet{}, needReplan: entrySet{}, needSync: entrySet{}, needDraft: entrySet{},
		deleted: map[types.NamespacedName]*deletedGang{}, backfilledPast: map[types.UID]entrySet{},
	}
}

// refresh does the work that the events have put off until a cycle begins.
func (s *snapshot) refresh(now time.Time) {
	s.now = now
	if !s.treeIsCurrent {
		s.buildQueueTree()
	}
	s.refreshShapes()
	s.refreshQuotas()
	s.refreshWindows()
	s.refreshStanding()
	for len(s.needSync) > 0 {
		for e := range s.needSync {
			s.sync(e)
		}
	}
}

func (s *snapshot) buildQueueTree() {
	s.tree, s.treeIsCurrent = quota.NewTree(s.queues), true
	s.usage.SetTree(s.tree)
	maps.Copy(s.needSync, s.holders) // Another queue may pay for them now.
	for _, line := range s.inLine {
		for _, ofUser := range line {
			slices.SortFunc(ofUser, s.aheadInLine) // A maxPriority may have changed.
			each(ofUser, s.classify)
		}
	}
}

// policy returns the policy of a gang's queue, or nil if the Queue doesn't exist.
func (s *snapshot) policy(e *entry) *quota.Policy { return s.tree[e.gang.Spec.Queue] }

// priority returns a gang's priority, capped by its queue.
func (s *snapshot) priority(e *entry) int64 { return s.policy(e).Priority(int64(e.gang.Spec.Priority)) }

// share returns the largest fraction of any of the cluster's resources that the amounts come to.
func (s *snapshot) share(amounts quota.Amounts) float64 { return amounts.Share(s.cluster.Capacity()) }
