package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/backend/cache"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
)

// snapshot is the view of the cluster that the filter plugins read. Unlike kube-scheduler's snapshot, it is edited in place, so that a
// simulation copies no node.
type snapshot struct {
	// SharedLister answers for pod groups, of which there are none here.
	fwk.SharedLister

	byName map[string]*node
	// listed holds the nodes that exist, sorted by name. infos is the same list in the form that the plugins take.
	listed []*node
	infos  []fwk.NodeInfo

	withAffinity, withAntiAffinity, withWideAntiAffinity nodeSet
	claimUsers                                           map[string]int
	// pods counts the occupants. antiAffinityTerms counts their required terms of anti-affinity.
	pods, antiAffinityTerms int
	namespaces              map[string]labels.Set
	devices                 *devices.Inventory

	// slots counts the slots that have been given to nodes. vacated holds the slots that are free again.
	slots      int
	vacated    []int
	estimators []*Estimator
}

// node is a node with its occupants. Pods may be known before their node is.
type node struct {
	name string
	info *framework.NodeInfo
	// supplies repeats the resources of info, in a form that is quick to read.
	supplies supplies
	// version is the sum of the node's token and its occupants' tokens, so it returns to its old value when a simulation is undone.
	version, token uint64
	// slot is the node's index in the bySlot tables.
	slot    int
	flavor  string
	devices *devices.Inventory
}

type nodeSet map[string]fwk.NodeInfo

func (s nodeSet) keep(n *node, pods []fwk.PodInfo) {
	if len(pods) > 0 && n.info.Node() != nil {
		s[n.name] = n.info
	} else if len(s) > 0 {
		delete(s, n.name)
	}
}

func (s *snapshot) reset() {
	*s = snapshot{
		SharedLister: cache.NewEmptySnapshot(),
		byName:       map[string]*node{},
		withAffinity: nodeSet{}, withAntiAffinity: nodeSet{}, withWideAntiAffinity: nodeSet{},
		claimUsers: map[string]int{}, namespaces: map[string]labels.Set{}, devices: devices.NewInventory(s.object),
	}
}

// object returns a node, or nil if it doesn't exist.
func (s *snapshot) object(name string) *corev1.Node {
	if n := s.byName[name]; n != nil {
		return n.info.Node()
	}
	return nil
}

// measure brings the estimators up to date with a node.
func (s *snapshot) measure(n *node) {
	for _, estimator := range s.estimators {
		for _, room := range estimator.groups {
			room.measure(n)
		}
	}
}

// edit applies a change to a node's entry, and brings every index up to date.
func (s *snapshot) edit(name string, change func(*node)) {
	n := s.byName[name]
	if n == nil {
		n = &node{name: name, info: framework.NewNodeInfo(), slot: s.takeSlot(), devices: s.devices}
		s.byName[name] = n
	}
	existed := n.info.Node() != nil
	s.countClaims(n, -1)
	change(n)
	n.supplies.recount(n.info.Requested, len(n.info.Pods))
	s.countClaims(n, +1)
	s.measure(n)

	s.withAffinity.keep(n, n.info.PodsWithAffinity)
	s.withAntiAffinity.keep(n, n.info.PodsWithRequiredAntiAffinity)
	s.withWideAntiAffinity.keep(n, n.info.PodsWithRequiredNonHostScopedAntiAffinity)
	exists := n.info.Node() != nil
	if exists != existed {
		s.relist(n, exists)
	}
	if !exists && len(n.info.Pods) == 0 {
		delete(s.byName, name)
		s.vacated = append(s.vacated, n.slot)
	}
}

func (s *snapshot) takeSlot() (slot int) {
	if last := len(s.vacated) - 1; last >= 0 {
		slot, s.vacated = s.vacated[last], s.vacated[:last]
		return slot
	}
	s.slots++
	return s.slots - 1
}

func (s *snapshot) countClaims(n *node, sign int) {
	for claim, users := range n.info.PVCRefCounts {
		if s.claimUsers[claim] += sign * users; s.claimUsers[claim] == 0 {
			delete(s.claimUsers, claim)
		}
	}
}

func (s *snapshot) relist(n *node, exists bool) {
	at, _ := slices.BinarySearchFunc(s.listed, n.name, func(listed *node, name string) int { return cmp.Compare(listed.name, name) })
	if exists {
		s.listed, s.infos = slices.Insert(s.listed, at, n), slices.Insert(s.infos, at, fwk.NodeInfo(n.info))
	} else {
		s.listed, s.infos = slices.Delete(s.listed, at, at+1), slices.Delete(s.infos, at, at+1)
	}
}

func (s *snapshot) NodeInfos() fwk.NodeInfoLister       { return s }
func (s *snapshot) StorageInfos() fwk.StorageInfoLister { return s }
func (s *snapshot) IsPVCUsedByPods(key string) bool     { return s.claimUsers[key] > 0 }
func (s *snapshot) List() ([]fwk.NodeInfo, error)       { return s.infos, nil }

func (s *snapshot) HavePodsWithAffinityList() ([]fwk.NodeInfo, error) {
	return slices.Collect(maps.Values(s.withAffinity)), nil
}

func (s *snapshot) HavePodsWithRequiredAntiAffinityList() ([]fwk.NodeInfo, error) {
	return slices.Collect(maps.Values(s.withAntiAffinity)), nil
}

func (s *snapshot) HavePodsWithRequiredNonHostScopedAntiAffinityList() ([]fwk.NodeInfo, error) {
	return slices.Collect(maps.Values(s.withWideAntiAffinity)), nil
}

func (s *snapshot) Get(name string) (fwk.NodeInfo, error) {
	if n := s.byName[name]; n != nil && n.info.Node() != nil {
		return n.info, nil
	}
	return nil, fmt.Errorf("node %q not found", name)
}
