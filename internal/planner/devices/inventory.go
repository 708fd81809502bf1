// Package devices plans the devices that pods claim through dynamic resource allocation (DRA), with Kubernetes' own allocator.
//
// An Inventory holds the DeviceClasses, the ResourceSlices and the allocated ResourceClaims. It also holds the demands of pods that
// are planned but not bound yet. The allocator is deterministic, so a planned pod needs only a node: its devices follow from the
// allocations before it. The package makes no API call.
package devices

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/dynamic-resource-allocation/cel"
	"k8s.io/dynamic-resource-allocation/deviceclass/extendedresourcecache"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/dynamicresources"
	schedulerfeature "k8s.io/kubernetes/pkg/scheduler/framework/plugins/feature"
)

// compiledSelectors is how many compiled CEL expressions are cached.
const compiledSelectors = 256

// Inventory is a cluster's devices, with what is allocated and planned on them. It is not safe for concurrent use.
type Inventory struct {
	// ExtendedResourceCache maps extended resources to classes, as kube-scheduler does.
	*extendedresourcecache.ExtendedResourceCache
	features structured.Features
	cel      *cel.Cache
	nodeOf   func(name string) *corev1.Node

	classes classes
	slices  map[string]*resourcev1.ResourceSlice
	pools   map[poolID]*pool
	// sharedPools are the pools that more than one node may reach. sharedClasses caches the classes of their devices.
	sharedPools   sets.Set[*pool]
	sharedClasses map[string]int
	nodes         map[string]*node

	claimSet
	// taken holds the devices of the claims that count, and of the planned pods that are allocated.
	taken taken
	// common plans for all nodes together, while there is a shared pool. Otherwise each node has a ledger of its own.
	common *ledger
}

// NewInventory returns an inventory with no devices. nodeOf reads a node, and returns nil if there is none.
func NewInventory(nodeOf func(name string) *corev1.Node) *Inventory {
	gates := schedulerfeature.NewSchedulerFeaturesFromGates(feature.DefaultFeatureGate)
	return &Inventory{
		ExtendedResourceCache: extendedresourcecache.NewExtendedResourceCache(klog.Background()),
		features:              dynamicresources.AllocatorFeatures(gates), nodeOf: nodeOf,
		cel: cel.NewCache(compiledSelectors, cel.Features{
			EnableConsumableCapacity: gates.EnableDRAConsumableCapacity, EnableListTypeAttributes: gates.EnableDRAListTypeAttributes,
		}),
		classes: classes{}, slices: map[string]*resourcev1.ResourceSlice{}, pools: map[poolID]*pool{}, sharedPools: sets.New[*pool](),
		nodes: map[string]*node{}, taken: newTaken(),
		claimSet: claimSet{
			claims: map[types.NamespacedName]*claim{}, byConsumer: map[types.UID][]*claim{}, released: map[types.UID]int{},
			planned: map[types.NamespacedName]*plannedClaim{},
		},
	}
}

// classes implements structured.DeviceClassLister.
type classes map[string]*resourcev1.DeviceClass

func (c classes) List() ([]*resourcev1.DeviceClass, error) {
	return slices.Collect(maps.Values(c)), nil
}

func (c classes) Get(name string) (*resourcev1.DeviceClass, error) {
	if c[name] == nil {
		return nil, apierrors.NewNotFound(resourcev1.Resource("deviceclasses"), name)
	}
	return c[name], nil
}

// SetClass adds or updates a DeviceClass.
func (inv *Inventory) SetClass(class *resourcev1.DeviceClass) {
	if before := inv.classes[class.Name]; before != nil {
		inv.OnUpdate(before, class)
	} else {
		inv.OnAdd(class, false)
	}
	inv.classes[class.Name] = class
	inv.resetAll()
}

// RemoveClass forgets a DeviceClass.
func (inv *Inventory) RemoveClass(class *resourcev1.DeviceClass) {
	inv.OnDelete(class)
	delete(inv.classes, class.Name)
	// Another class may name the same extended resource, and take over.
	for _, other := range inv.classes {
		inv.OnAdd(other, false)
	}
	inv.resetAll()
}

// NodeChanged notes that a node was added, changed or removed. Its labels and its resources decide what a pod on it is allocated.
func (inv *Inventory) NodeChanged(name string) {
	if n := inv.nodes[name]; n != nil {
		inv.ledgerOf(n).undoFrom(0)
	} else if inv.common != nil {
		inv.common.undoFrom(0)
	}
}

// Classes returns the DeviceClasses.
func (inv *Inventory) Classes() []*resourcev1.DeviceClass {
	return slices.Collect(maps.Values(inv.classes))
}

// Slices returns the ResourceSlices.
func (inv *Inventory) Slices() []*resourcev1.ResourceSlice {
	return slices.Collect(maps.Values(inv.slices))
}

// resetAll drops every cached answer, and gives each planned pod to the ledger that the pools now call for.
func (inv *Inventory) resetAll() {
	var all []*plannedPod
	empty := func(l *ledger) {
		l.undoFrom(0)
		all, l.pods = append(all, l.pods...), nil
	}
	for _, n := range inv.nodes {
		empty(&n.own)
		n.stock = nil
	}
	if inv.common != nil {
		empty(inv.common)
	}
	if inv.common, inv.sharedClasses = nil, nil; len(inv.sharedPools) > 0 {
		inv.common = &ledger{inventory: inv}
	}
	for _, pod := range all {
		inv.ledgerOf(pod.node).insert(pod)
	}
}
