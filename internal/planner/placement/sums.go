package placement

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// A forecast sees the cluster as tables of sums. Each node has a slot, which is its index in those tables.

// Slots returns the length of a table.
func (c *Cluster) Slots() int { return c.snapshot.slots }

// Slot returns a node's slot, if the node exists.
func (c *Cluster) Slot(name string) (slot int, exists bool) {
	n := c.snapshot.byName[name]
	if n == nil || n.info.Node() == nil {
		return 0, false
	}
	return n.slot, true
}

// Needs returns what a member counts as, with its claims. The caller must not change it.
func (s *Shape) Needs() corev1.ResourceList { return s.needs }

// Largest returns the group of a request that takes the largest share of the cluster.
func (c *Cluster) Largest(request Request) (largest Group) {
	most := -1.0
	for _, group := range request.Groups {
		if share := float64(group.Count) * c.share(group.Shape.needs); group.Count > 0 && share > most {
			largest, most = group, share
		}
	}
	return largest
}

// MarkSuitable marks the slot of each node that could take a member of a group if no other pod were there.
func (c *Cluster) MarkSuitable(ctx context.Context, request Request, group Group, suits []bool) {
	request.Groups = []Group{group}
	estimator := c.Estimator(ctx, request)
	defer estimator.Close()
	for _, room := range estimator.groups {
		for slot, on := range room.bySlot {
			suits[slot] = suits[slot] || on.domain != nil
		}
	}
}

// Free calls visit with what each node has free of a resource that a shape needs. Devices of DRA count as far as the shape can use them.
func (c *Cluster) Free(shape *Shape, name corev1.ResourceName, visit func(slot int, free float64)) {
	needed := shape.needs[name]
	for _, n := range c.snapshot.listed {
		total, taken := n.info.Allocatable, n.info.Requested
		switch {
		case name == corev1.ResourceCPU:
			visit(n.slot, float64(total.MilliCPU-taken.MilliCPU)/1000)
		case name == corev1.ResourceMemory:
			visit(n.slot, float64(total.Memory-taken.Memory))
		case name == corev1.ResourceEphemeralStorage:
			visit(n.slot, float64(total.EphemeralStorage-taken.EphemeralStorage))
		case shape.demand != nil && total.ScalarResources[name] == 0:
			visit(n.slot, n.devices.Room(shape.demand, n.info.Node())*needed.AsApproximateFloat64())
		default:
			visit(n.slot, float64(total.ScalarResources[name]-taken.ScalarResources[name]))
		}
	}
}
