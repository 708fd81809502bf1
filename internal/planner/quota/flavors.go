package quota

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// IsDevice reports whether a resource is an extended resource, or the devices of a DeviceClass. kube-scheduler has such a function,
// but the kubectl plugin uses this package, and must not link the scheduler.
func IsDevice(name corev1.ResourceName) bool {
	extended := strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
	return extended || strings.HasPrefix(string(name), resourcev1.ResourceDeviceClassPrefix)
}

// FlavorGroup is pod sets that all get one flavor.
type FlavorGroup struct {
	PodSets []string
	Devices sets.Set[corev1.ResourceName]
}

// GroupByDevices groups the pod sets that have a device in common. A pod set that asks for no device is in no group, and may run on any
// flavor. If no pod set asks for a device, they are all one group.
func GroupByDevices(podSets []v1.PodSet) (groups []FlavorGroup) {
	var all FlavorGroup
	for _, set := range podSets {
		all.PodSets = append(all.PodSets, set.Name)
		joined := FlavorGroup{PodSets: []string{set.Name}, Devices: sets.New[corev1.ResourceName]()}
		for name, amount := range OfOneMember(set) {
			if IsDevice(name) && !amount.IsZero() {
				joined.Devices.Insert(name)
			}
		}
		if len(joined.Devices) == 0 {
			continue
		}
		groups = slices.DeleteFunc(groups, func(group FlavorGroup) bool {
			shares := group.Devices.Intersection(joined.Devices).Len() > 0
			if shares {
				joined = FlavorGroup{slices.Concat(group.PodSets, joined.PodSets), group.Devices.Union(joined.Devices)}
			}
			return shares
		})
		groups = append(groups, joined)
	}
	if groups == nil {
		return []FlavorGroup{all}
	}
	return groups
}

// Bounded returns the resources of a flavor that the queue, or one of its ancestors, has a guarantee or a limit of.
func (p *Policy) Bounded(flavor string) (names []corev1.ResourceName) {
	for _, queue := range p.Path {
		for _, amounts := range []Amounts{queue.Guaranteed, queue.Limit} {
			for name := range amounts.Of(Flavor(flavor)) {
				names = append(names, name)
			}
		}
	}
	return names
}
