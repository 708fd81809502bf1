// Package placement finds where a whole gang fits, by running kube-scheduler's
// own filter plugins and device allocator on a private snapshot. It makes no API call.
package placement

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
)

// Cluster is a set of nodes with their occupants. It is not safe for concurrent use.
type Cluster struct {
	snapshot *snapshot
	filters  *filters
	meter    *Meter
	flavors  []Flavor
	// advertised sums the nodes' allocatable resources. capacity adds the devices of DRA. It is nil after either has changed.
	advertised, capacity map[corev1.ResourceName]float64
	mostOnANode          map[string]int
}

// NewCluster returns a cluster with no nodes. The options give the plugins their listers.
func NewCluster(ctx context.Context, options ...frameworkruntime.Option) (*Cluster, error) {
	c := &Cluster{snapshot: &snapshot{}}
	var err error
	if c.filters, err = newFilters(ctx, c.snapshot, options); err != nil {
		return nil, err
	}
	c.Reset(&Meter{})
	return c, nil
}

// Reset empties the cluster, and has it count its work on a meter. The plugins are kept, as they can't be shut down.
func (c *Cluster) Reset(meter *Meter) {
	c.snapshot.reset()
	c.filters.memos.Clear()
	c.filters.meter = meter
	*c = Cluster{snapshot: c.snapshot, filters: c.filters, meter: meter, advertised: map[corev1.ResourceName]float64{}}
}

// SetNamespace gives the labels of a namespace, for the terms of preferred pod affinity. Nil labels forget the namespace.
func (c *Cluster) SetNamespace(name string, of labels.Set) {
	if c.snapshot.namespaces[name] = of; of == nil {
		delete(c.snapshot.namespaces, name)
	}
}

// Occupant is a pod that takes room on a node: a bound pod, or an assumed pod for a planned member.
type Occupant struct {
	node  string
	info  *framework.PodInfo
	token uint64
	// demand is set for an assumed pod that needs devices. A bound pod's devices are those of its claims.
	demand *devices.Demand
	order  uint64
}

// Node returns the name of the occupant's node.
func (o Occupant) Node() string { return o.node }

// Bound returns the occupant for a pod that has a node.
func Bound(pod *corev1.Pod) Occupant { return PodOn(pod, pod.Spec.NodeName) }

// PodOn returns the occupant for a pod that has a node, or is nominated for one.
func PodOn(pod *corev1.Pod, node string) Occupant {
	// As in kube-scheduler, a pod with a selector that doesn't parse still takes its room.
	info, _ := framework.NewPodInfo(pod)
	return Occupant{node: node, info: info, token: rand.Uint64()}
}

// Add puts an occupant on its node, whether or not there is room.
func (c *Cluster) Add(occupant Occupant) {
	c.meter.Total += occupantWork
	if occupant.demand != nil {
		c.snapshot.devices.Assume(occupant.demand, occupant.node, occupant.order)
	}
	c.snapshot.edit(occupant.node, func(n *node) {
		n.info.AddPodInfo(occupant.info)
		c.snapshot.pods++
		c.snapshot.antiAffinityTerms += len(occupant.info.RequiredAntiAffinityTerms)
		n.version += occupant.token
	})
}

// Remove takes away an occupant that was added.
func (c *Cluster) Remove(occupant Occupant) {
	c.meter.Total += occupantWork
	if occupant.demand != nil {
		c.snapshot.devices.Forget(occupant.demand, occupant.node, occupant.order)
	}
	c.snapshot.edit(occupant.node, func(n *node) {
		if err := n.info.RemovePod(klog.Background(), occupant.info.Pod); err != nil {
			panic(err) // The caller has lost track of its occupants, so every later answer would be wrong.
		}
		n.version -= occupant.token
		c.snapshot.pods--
		c.snapshot.antiAffinityTerms -= len(occupant.info.RequiredAntiAffinityTerms)
		// Used ports are a set, and a reservation may claim the same ports as its victim. So add the remaining pods' ports back.
		if len(schedulerutil.GetHostPorts(occupant.info.Pod)) > 0 {
			for _, other := range n.info.Pods {
				for _, port := range schedulerutil.GetHostPorts(other.GetPod()) {
					n.info.UsedPorts.Add(port.HostIP, string(port.Protocol), port.HostPort)
				}
			}
		}
	})
}

// SetNode adds or updates a node, and reports whether that could change any placement.
func (c *Cluster) SetNode(object *corev1.Node) (changed bool) {
	c.snapshot.edit(object.Name, func(n *node) {
		before := n.info.Node()
		if changed = before == nil || !placesAlike(before, object); !changed {
			return
		}
		c.countCapacity(before, -1)
		c.countCapacity(object, +1)
		n.info.SetNode(object)
		n.flavor, n.supplies = c.flavorOf(object), suppliesOf(n.info.Allocatable)
		c.snapshot.devices.NodeChanged(object.Name)
		token := rand.Uint64()
		n.version, n.token = n.version-n.token+token, token
	})
	return changed
}

// RemoveNode takes a node away. Its occupants stay until they are removed.
func (c *Cluster) RemoveNode(name string) {
	c.snapshot.edit(name, func(n *node) {
		c.countCapacity(n.info.Node(), -1)
		n.info.RemoveNode()
	})
	c.snapshot.devices.NodeChanged(name)
	c.Forget()
}

// Nodes returns the nodes, by name.
func (c *Cluster) Nodes() []*corev1.Node {
	objects := make([]*corev1.Node, len(c.snapshot.listed))
	for i, n := range c.snapshot.listed {
		objects[i] = n.info.Node()
	}
	return objects
}

// Forget drops the cached filter results.
func (c *Cluster) Forget() { c.filters.memos.Clear() }

// StorageChanged drops the cached filter results of the shapes that have volumes.
func (c *Cluster) StorageChanged() { c.filters.storageVersion++ }

// Capacity returns the sum of the nodes' allocatable resources and of their devices. The caller must not change it.
func (c *Cluster) Capacity() map[corev1.ResourceName]float64 {
	if c.capacity != nil {
		return c.capacity
	}
	var byClass map[string]int
	c.capacity = maps.Clone(c.advertised)
	byClass, c.mostOnANode = c.snapshot.devices.Census()
	for class, count := range byClass {
		// Classes that count as one resource select the same devices, or some of them.
		name := c.snapshot.devices.ChargedAs(class)
		c.capacity[name] = max(c.capacity[name], c.advertised[name]+float64(count))
	}
	return c.capacity
}

// share returns the dominant share of a list: the largest fraction of the cluster's capacity that it takes in any resource.
func (c *Cluster) share(resources corev1.ResourceList) float64 {
	var share float64
	for name, amount := range resources {
		if total := c.Capacity()[name]; total > 0 {
			share = max(share, amount.AsApproximateFloat64()/total)
		}
	}
	return share
}

// Overlaps reports whether a placement has a node in a pool.
func (c *Cluster) Overlaps(pool labels.Selector, placement *v1.Placement) bool {
	return placement != nil && slices.ContainsFunc(placement.Nodes, func(name string) bool {
		if pool.Empty() {
			return true
		}
		object := c.snapshot.object(name)
		return object != nil && pool.Matches(labels.Set(object.Labels))
	})
}

// HasRoom reports whether a node's free resources would hold one more member of a shape.
func (c *Cluster) HasRoom(shape *Shape, node string) bool {
	n := c.snapshot.byName[node]
	return n != nil && n.info.Node() != nil && atMost(shape, n) > 0
}

// Size returns the number of nodes.
func (c *Cluster) Size() int { return len(c.snapshot.listed) }

func (c *Cluster) countCapacity(object *corev1.Node, sign float64) {
	if object == nil {
		return
	}
	for name, amount := range object.Status.Allocatable {
		c.advertised[name] += sign * amount.AsApproximateFloat64()
	}
	c.capacity = nil
}

func placesAlike(a, b *corev1.Node) bool {
	same := equality.Semantic.DeepEqual
	return Ready(a) == Ready(b) && same(a.Labels, b.Labels) && same(a.Spec, b.Spec) &&
		same(a.Status.Allocatable, b.Status.Allocatable) && same(a.Status.DeclaredFeatures, b.Status.DeclaredFeatures)
}

// Ready reports whether a node is ready. A node with no Ready condition counts as ready.
func Ready(object *corev1.Node) bool {
	for _, condition := range object.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition.Status == corev1.ConditionTrue
		}
	}
	return true
}
