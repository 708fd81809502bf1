package devices

import (
	"cmp"
	"maps"
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
)

type poolID struct{ driver, name string }

// pool is the slices that a driver publishes under one pool name.
type pool struct {
	slices map[string]*resourcev1.ResourceSlice
	// node is the only node that reaches the pool. It is nil for a shared pool, such as one of devices on a network.
	node *node
}

// node is one node's own pools, with the pods that are planned on it.
type node struct {
	name  string
	pools sets.Set[*pool]
	own   ledger
	// planned counts the node's planned pods, by demand. refused counts those that have no devices yet, as on a preemptor's node.
	planned map[*Demand]int
	refused int
	// stock is nil until it is needed, and again after a slice or a class has changed.
	stock *stock
}

func (inv *Inventory) node(name string) *node {
	if inv.nodes[name] == nil {
		inv.nodes[name] = &node{name: name, pools: sets.New[*pool](), own: ledger{inventory: inv}, planned: map[*Demand]int{}}
	}
	return inv.nodes[name]
}

func (inv *Inventory) dropIfUnused(n *node) {
	if len(n.pools) == 0 && len(n.planned) == 0 {
		delete(inv.nodes, n.name)
	}
}

func (inv *Inventory) ledgerOf(n *node) *ledger { return cmp.Or(inv.common, &n.own) }

// SetSlice adds or updates a ResourceSlice. The slice must have the taints of the DeviceTaintRules already.
func (inv *Inventory) SetSlice(slice *resourcev1.ResourceSlice) {
	inv.RemoveSlice(slice)
	inv.slices[slice.Name] = slice
	inv.editPool(slice, func(p *pool) { p.slices[slice.Name] = slice })
}

// RemoveSlice forgets a ResourceSlice.
func (inv *Inventory) RemoveSlice(slice *resourcev1.ResourceSlice) {
	if known := inv.slices[slice.Name]; known != nil {
		delete(inv.slices, slice.Name)
		inv.editPool(known, func(p *pool) { delete(p.slices, slice.Name) })
	}
}

// editPool changes the slices of a slice's pool, and works out again which nodes reach the pool.
func (inv *Inventory) editPool(of *resourcev1.ResourceSlice, edit func(*pool)) {
	id := poolID{of.Spec.Driver, of.Spec.Pool.Name}
	p := cmp.Or(inv.pools[id], &pool{slices: map[string]*resourcev1.ResourceSlice{}})
	wasShared := inv.sharedPools.Has(p)
	inv.sharedPools.Delete(p)
	if n := p.node; n != nil {
		p.node, n.stock = nil, nil
		n.pools.Delete(p)
		inv.ledgerOf(n).undoFrom(0)
		inv.dropIfUnused(n)
	}

	edit(p)
	inv.pools[id] = p
	nodes := sets.New[string]()
	for _, slice := range p.slices {
		nodes.Insert(ptr.Deref(slice.Spec.NodeName, ""))
	}
	switch {
	case len(nodes) == 0:
		delete(inv.pools, id)
	case len(nodes) > 1 || nodes.Has(""):
		inv.sharedPools.Insert(p)
	default:
		p.node = inv.node(nodes.UnsortedList()[0])
		p.node.stock = nil
		p.node.pools.Insert(p)
		inv.ledgerOf(p.node).undoFrom(0)
	}
	if wasShared || inv.sharedPools.Has(p) {
		inv.resetAll()
	}
}

// slicesFor returns the slices of every pool that a node may reach.
func (inv *Inventory) slicesFor(n *node) (found []*resourcev1.ResourceSlice) {
	for _, pools := range []sets.Set[*pool]{n.pools, inv.sharedPools} {
		for p := range pools {
			found = slices.AppendSeq(found, maps.Values(p.slices))
		}
	}
	return found
}

// current returns the pool's slices of its newest generation. A driver replaces the slices one by one.
func (p *pool) current() (found []*resourcev1.ResourceSlice) {
	for _, slice := range p.slices {
		switch {
		case len(found) == 0 || slice.Spec.Pool.Generation > found[0].Spec.Pool.Generation:
			found = []*resourcev1.ResourceSlice{slice}
		case slice.Spec.Pool.Generation == found[0].Spec.Pool.Generation:
			found = append(found, slice)
		}
	}
	return found
}

// HasSharedPools reports whether pods on different nodes may compete for a device.
func (inv *Inventory) HasSharedPools() bool { return len(inv.sharedPools) > 0 }
