package placement

import (
	"math"
	"slices"
	"unique"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/kubernetes/pkg/scheduler/framework"
)

// Resources are compared here, by the rules of the plugin NodeResourcesFit. They are all that tells most shapes apart, so the other
// filters' answers can then be shared. A search reads them for every node, so they are kept in short lists, and not in maps.

// resourceName compares as quickly as a pointer.
type resourceName = unique.Handle[corev1.ResourceName]

var (
	podsName    = unique.Make(corev1.ResourcePods)
	cpuName     = unique.Make(corev1.ResourceCPU)
	memoryName  = unique.Make(corev1.ResourceMemory)
	storageName = unique.Make(corev1.ResourceEphemeralStorage)
)

// amountOf returns one resource of a sum over some pods, in kube-scheduler's units.
func amountOf(name resourceName, sum *framework.Resource, pods int) int64 {
	switch name {
	case podsName:
		return int64(pods)
	case cpuName:
		return sum.MilliCPU
	case memoryName:
		return sum.Memory
	case storageName:
		return sum.EphemeralStorage
	default:
		return sum.ScalarResources[name.Value()]
	}
}

// namesIn returns the resources of which a sum has any. Devices come first, as they run out first.
func namesIn(sum *framework.Resource, pods int) []resourceName {
	names := make([]resourceName, 0, len(sum.ScalarResources)+4)
	for name := range sum.ScalarResources {
		names = append(names, unique.Make(name))
	}
	return slices.DeleteFunc(append(names, cpuName, memoryName, storageName, podsName), func(name resourceName) bool { return amountOf(name, sum, pods) <= 0 })
}

// want is how much of a resource one member requests.
type want struct {
	name   resourceName
	amount int64
	// mapped says that a DeviceClass can supply the resource.
	mapped bool
}

// supply is how much of a resource a node has.
type supply struct {
	name        resourceName
	total, free int64
	isDevice    bool
}

type supplies []supply

func suppliesOf(allocatable *framework.Resource) (all supplies) {
	for _, name := range namesIn(allocatable, allocatable.AllowedPodNumber) {
		all = append(all, supply{name: name, total: amountOf(name, allocatable, allocatable.AllowedPodNumber), isDevice: !helper.IsNativeResource(name.Value())})
	}
	return all
}

// recount sets what is free beside some pods.
func (all supplies) recount(taken *framework.Resource, pods int) {
	for i := range all {
		all[i].free = all[i].total - amountOf(all[i].name, taken, pods)
	}
}

// beside returns a copy with what would be free beside some other pods.
func (all supplies) beside(taken *framework.Resource, pods int) supplies {
	all = slices.Clone(all)
	all.recount(taken, pods)
	return all
}

// of returns the supply for a want, which may be none. On a node that doesn't advertise a mapped resource, DRA supplies it, and the
// node's resources set no bound.
func (all supplies) of(wanted want) (_ supply, bounds bool) {
	for _, each := range all {
		if each.name == wanted.name {
			return each, true
		}
	}
	return supply{}, !wanted.mapped
}

func (all supplies) lack(wanted want) bool {
	for i := range all {
		if all[i].name == wanted.name {
			return all[i].free < wanted.amount
		}
	}
	return !wanted.mapped
}

// hold reports whether one more member of a shape fits.
func (all supplies) hold(shape *Shape) bool { return !slices.ContainsFunc(shape.wants, all.lack) }

// neverHold reports whether a member of a shape would not fit even if nothing were taken.
func (all supplies) neverHold(shape *Shape) bool {
	return slices.ContainsFunc(shape.wants, func(wanted want) bool {
		has, bounds := all.of(wanted)
		return bounds && has.total < wanted.amount
	})
}

// room returns how many members of a shape fit. The result is not rounded.
func (all supplies) room(shape *Shape) float64 {
	members := math.Inf(1) // Each member wants one of the node's pods, which bounds it.
	for _, wanted := range shape.wants {
		if has, bounds := all.of(wanted); bounds {
			members = min(members, float64(has.free)/float64(wanted.amount))
		}
	}
	return members
}

// refusal words the lack of a resource as kube-scheduler does.
func (w want) refusal() string {
	if w.name == podsName {
		return "Too many pods"
	}
	return "Insufficient " + string(w.name.Value())
}
