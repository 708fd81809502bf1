package placement

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	fwk "k8s.io/kube-scheduler/framework"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
)

// Devices returns the cluster's devices, to read them or to edit their claims. Classes and slices are edited through the cluster.
func (c *Cluster) Devices() *devices.Inventory { return c.snapshot.devices }

// EditClasses changes the DeviceClasses. Every shape must then be made again.
func (c *Cluster) EditClasses(edit func(*devices.Inventory)) {
	c.EditSlices(edit)
	c.Forget() // The filters skip a resource that a class maps.
}

// EditSlices changes the ResourceSlices.
func (c *Cluster) EditSlices(edit func(*devices.Inventory)) {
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

// mappedResources tells the plugin NodeResourcesFit which resources to leave to DRA. No other plugin here asks anything of DRA.
type mappedResources struct {
	fwk.SharedDRAManager
	snapshot *snapshot
}

func (m mappedResources) DeviceClassResolver() fwk.DeviceClassResolver { return m.snapshot.devices }
