package devices

import (
	"context"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/dynamic-resource-allocation/cel"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/utils/ptr"
)

// stock counts devices by class. The counts rank nodes, and rule out full ones without the allocator. They never admit a pod.
type stock struct {
	devices []device
	total   map[string]int
	// divisible holds the classes with a device that many claims may share, and that no count can rule out.
	divisible sets.Set[string]
	// free and idle count the devices that no claim has, by class and in all. free is nil after a claim has changed.
	free map[string]int
	idle int
}

type device struct {
	id      structured.DeviceID
	classes []string
}

func (inv *Inventory) takeStock(pools sets.Set[*pool]) *stock {
	s := &stock{total: map[string]int{}, divisible: sets.New[string]()}
	for p := range pools {
		for _, slice := range p.current() {
			for i := range slice.Spec.Devices {
				published := &slice.Spec.Devices[i]
				d := device{structured.MakeDeviceID(slice.Spec.Driver, slice.Spec.Pool.Name, published.Name), inv.classesOf(slice.Spec.Driver, published)}
				s.devices = append(s.devices, d)
				for _, class := range d.classes {
					s.total[class]++
				}
				if ptr.Deref(published.AllowMultipleAllocations, false) {
					s.divisible.Insert(d.classes...)
				}
			}
		}
	}
	return s
}

// classesOf names the classes that select a device. A selector that fails counts as a match, and the allocator then reports the error.
func (inv *Inventory) classesOf(driver string, d *resourcev1.Device) (names []string) {
	input := cel.Device{Driver: driver, AllowMultipleAllocations: d.AllowMultipleAllocations, Attributes: d.Attributes, Capacity: d.Capacity}
	refuses := func(selector resourcev1.DeviceSelector) bool {
		compiled := inv.cel.GetOrCompile(ptr.Deref(selector.CEL, resourcev1.CELDeviceSelector{}).Expression)
		if compiled.Error != nil {
			return false
		}
		matches, _, err := compiled.DeviceMatches(context.Background(), input)
		return err == nil && !matches
	}
	for name, class := range inv.classes {
		if !slices.ContainsFunc(class.Spec.Selectors, refuses) {
			names = append(names, name)
		}
	}
	return names
}

var noStock = &stock{}

// stockOf returns the stock of a node's own pools. The node may be nil.
func (inv *Inventory) stockOf(n *node) *stock {
	if n == nil {
		return noStock
	}
	if n.stock == nil {
		n.stock = inv.takeStock(n.pools)
	}
	if s := n.stock; s.free == nil {
		s.free, s.idle = make(map[string]int, len(s.total)), 0
		for _, d := range s.devices {
			if inv.taken.claimed[d.id] > 0 {
				continue
			}
			s.idle++
			for _, class := range d.classes {
				s.free[class]++
			}
		}
	}
	return n.stock
}

func (inv *Inventory) sharedStock() map[string]int {
	if inv.sharedClasses == nil {
		inv.sharedClasses = inv.takeStock(inv.sharedPools).total
	}
	return inv.sharedClasses
}

// Room returns an upper bound on the pods with a demand that a node's free devices could serve. The result is not rounded.
func (inv *Inventory) Room(d *Demand, on *corev1.Node) float64 {
	room, _ := inv.room(d, on)
	return room
}

// room also names the class that sets the bound.
func (inv *Inventory) room(d *Demand, on *corev1.Node) (room float64, scarcest string) {
	n := inv.nodes[on.Name]
	s := inv.stockOf(n)
	room = math.Inf(1)
	for _, class := range d.classes {
		wanted := d.least(class, on)
		if wanted == 0 || s.divisible.Has(class) || inv.sharedStock()[class] > 0 {
			continue
		}
		free := s.free[class]
		if n != nil {
			for other, pods := range n.planned {
				free -= pods * other.least(class, on)
			}
		}
		if share := float64(free) / float64(wanted); share < room {
			room, scarcest = share, class
		}
	}
	return room, scarcest
}

// Idle estimates how many of a node's own devices are neither allocated nor planned.
func (inv *Inventory) Idle(on *corev1.Node) int {
	n := inv.nodes[on.Name]
	if n == nil {
		return 0
	}
	idle := inv.stockOf(n).idle
	for d, pods := range n.planned {
		for _, class := range d.classes {
			idle -= pods * d.least(class, on)
		}
	}
	return max(0, idle)
}

// Counts returns the number of devices of each class that one node has to itself. The caller must not change the result.
func (inv *Inventory) Counts(node string) map[string]int { return inv.stockOf(inv.nodes[node]).total }

// Census returns, for each class, the number of devices in the cluster, and the most that one node can reach.
func (inv *Inventory) Census() (total, mostOnANode map[string]int) {
	total, mostOnANode = map[string]int{}, map[string]int{}
	for _, n := range inv.nodes {
		for class, count := range inv.stockOf(n).total {
			total[class], mostOnANode[class] = total[class]+count, max(mostOnANode[class], count)
		}
	}
	for class, count := range inv.sharedStock() {
		total[class], mostOnANode[class] = total[class]+count, mostOnANode[class]+count
	}
	return total, mostOnANode
}

// ChargedAs returns the resource that a device of a class counts as in a Queue.
func (inv *Inventory) ChargedAs(class string) corev1.ResourceName {
	return ResourceOf(class, inv.classes[class])
}

// ResourceOf returns the resource that a device of a class counts as in a Queue. class is nil if there is no class of that name.
func ResourceOf(name string, class *resourcev1.DeviceClass) corev1.ResourceName {
	if class != nil && class.Spec.ExtendedResourceName != nil {
		return corev1.ResourceName(*class.Spec.ExtendedResourceName)
	}
	return corev1.ResourceName(resourcev1.ResourceDeviceClassPrefix + name)
}
