package devices

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// claimSet is the ResourceClaims that are allocated, and the shared claims that planned pods name.
type claimSet struct {
	claims     map[types.NamespacedName]*claim
	byConsumer map[types.UID][]*claim
	// released counts the calls of Release for each pod that Retake has not undone.
	released map[types.UID]int
	planned  map[types.NamespacedName]*plannedClaim
}

// claim is an allocated ResourceClaim.
type claim struct {
	*resourcev1.ResourceClaim
	// counts says that its devices are taken. That is so unless all its consumers are released.
	counts bool
}

// plannedClaim is a shared claim that planned pods name.
type plannedClaim struct {
	users map[*node]int
	// allocation is what the first of the pods gets, if the claim has no real allocation.
	allocation *resourcev1.AllocationResult
}

// Change is what an edit of the claims has affected.
type Change struct {
	// Nodes names the nodes whose devices were taken or freed. An empty name stands for a shared pool, and so for every node.
	Nodes []string
	// Consumers are the pods that have gained or lost a claim.
	Consumers []types.UID
}

// SetClaim adds or updates a ResourceClaim. A device is free only once its claim has no allocation.
func (inv *Inventory) SetClaim(object *resourcev1.ResourceClaim) Change {
	change := inv.RemoveClaim(object)
	if object.Status.Allocation == nil {
		return change
	}
	c := &claim{ResourceClaim: object}
	inv.claims[keyOf(object)] = c
	for _, pod := range c.pods() {
		inv.byConsumer[pod], change.Consumers = append(inv.byConsumer[pod], c), append(change.Consumers, pod)
	}
	change.Nodes = append(change.Nodes, inv.setCounts(c, inv.hasConsumer(c))...)
	return change
}

// RemoveClaim forgets a ResourceClaim.
func (inv *Inventory) RemoveClaim(object *resourcev1.ResourceClaim) Change {
	c := inv.claims[keyOf(object)]
	if c == nil {
		return Change{}
	}
	delete(inv.claims, keyOf(object))
	for _, pod := range c.pods() {
		if inv.byConsumer[pod] = slices.DeleteFunc(inv.byConsumer[pod], func(other *claim) bool { return other == c }); len(inv.byConsumer[pod]) == 0 {
			delete(inv.byConsumer, pod)
		}
	}
	return Change{Nodes: inv.setCounts(c, false), Consumers: c.pods()}
}

// ClaimsOf counts the allocated claims that are reserved for a pod.
func (inv *Inventory) ClaimsOf(pod types.UID) int { return len(inv.byConsumer[pod]) }

// Release has a pod's claims count as deallocated, but for those that another consumer keeps. It returns the nodes that this affects.
func (inv *Inventory) Release(pod types.UID) []string { return inv.shiftReleases(pod, +1) }

// Retake undoes one call of Release.
func (inv *Inventory) Retake(pod types.UID) []string { return inv.shiftReleases(pod, -1) }

func (inv *Inventory) shiftReleases(pod types.UID, by int) (nodes []string) {
	count(inv.released, pod, by)
	for _, c := range inv.byConsumer[pod] {
		nodes = append(nodes, inv.setCounts(c, inv.hasConsumer(c))...)
	}
	return nodes
}

// hasConsumer is also true for a claim that is reserved for nobody, as nothing that we could stop would free it.
func (inv *Inventory) hasConsumer(c *claim) bool {
	return len(c.Status.ReservedFor) == 0 || inv.consumers(c) > 0
}

func (inv *Inventory) consumers(c *claim) (consumers int) {
	for _, consumer := range c.Status.ReservedFor {
		if inv.released[consumer.UID] == 0 {
			consumers++
		}
	}
	return consumers
}

func (inv *Inventory) setCounts(c *claim, counts bool) (nodes []string) {
	if c.counts == counts {
		return nil
	}
	sign := -1
	if c.counts = counts; counts {
		sign = +1
	}
	inv.taken.shift(c.Status.Allocation, sign)
	for _, result := range c.Status.Allocation.Devices.Results {
		if !ptr.Deref(result.AdminAccess, false) {
			count(inv.taken.claimed, idOf(result), sign)
		}
		switch p := inv.pools[poolID{result.Driver, result.Pool}]; {
		case p == nil:
		case p.node == nil:
			inv.common.undoFrom(0)
			nodes = append(nodes, "")
		default:
			if inv.ledgerOf(p.node).undoFrom(0); p.node.stock != nil {
				p.node.stock.free = nil
			}
			nodes = append(nodes, p.node.name)
		}
	}
	return slices.Compact(nodes)
}

// allocationOf returns the real or planned allocation of a shared claim, or nil.
func (inv *Inventory) allocationOf(key types.NamespacedName) *resourcev1.AllocationResult {
	if c := inv.claims[key]; c != nil && c.counts {
		return c.Status.Allocation
	}
	if planned := inv.planned[key]; planned != nil {
		return planned.allocation
	}
	return nil
}

func (c *claim) pods() (pods []types.UID) {
	for _, consumer := range c.Status.ReservedFor {
		if consumer.APIGroup == "" && consumer.Resource == "pods" {
			pods = append(pods, consumer.UID)
		}
	}
	return pods
}

func keyOf(object *resourcev1.ResourceClaim) types.NamespacedName {
	return types.NamespacedName{Namespace: object.Namespace, Name: object.Name}
}
