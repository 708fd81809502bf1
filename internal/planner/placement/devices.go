package placement

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	fwk "k8s.io/kube-scheduler/framework"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
)

// Devices returns the cluster's devices, to read them or to edit their claims. Classes and slices are edited through the cluster.
func (c *Cluster) Devices() *devices.Inventory { return c.snapshot.devices }

// EditDevices changes the DeviceClasses or the ResourceSlices. After a change of a class, every shape must be made again.
func (c *Cluster) EditDevices(edit func(*devices.Inventory)) {
	edit(c.snapshot.devices)
	c.capacity = nil
}

// MostOnANode returns, for each DeviceClass, the most devices that one node can reach. The result is never changed.
func (c *Cluster) MostOnANode() map[string]int {
	c.Capacity()
	return c.mostOnANode
}

// ReleaseClaims has the claims of a pod count as deallocated, until RetakeClaims.
func (c *Cluster) ReleaseClaims(pod types.UID) { c.measure(c.snapshot.devices.Release(pod)) }

// RetakeClaims undoes one call of ReleaseClaims.
func (c *Cluster) RetakeClaims(pod types.UID) { c.measure(c.snapshot.devices.Retake(pod)) }

func (c *Cluster) measure(nodes []string) {
	for _, name := range nodes {
		if n := c.snapshot.byName[name]; n != nil {
			c.snapshot.measure(n)
		}
	}
}

// checkDevices asks the allocator whether a node can serve one more member.
func (c *Cluster) checkDevices(ctx context.Context, shape *Shape, n *node) *fwk.Status {
	if shape.demand == nil {
		return nil
	}
	var refusal string
	if !c.meter.Stopped(ctx) {
		c.meter.timed(ctx, func(ctx context.Context) { _, refusal = c.snapshot.devices.Allocate(ctx, shape.demand, n.info.Node()) })
	}
	switch {
	case c.meter.Stopped(ctx):
		return unfinished
	case refusal != "":
		return fwk.NewStatus(fwk.Unschedulable, refusal)
	default:
		return nil
	}
}
