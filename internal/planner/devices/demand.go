package devices

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Demand is the devices that one member of a pod set needs.
type Demand struct {
	// Key is equal for demands that the allocator can't tell apart.
	Key string
	// Shared names the claims that the member shares with other pods.
	Shared []types.NamespacedName

	// claims are in the pod's order, which is the order of allocation.
	claims []demandedClaim
	mapped []mappedResource
	// exact holds the fewest devices of each class that the member's own claims take. classes names those and the mapped classes.
	exact   map[string]int
	classes []string
	// slow says that the allocator has once taken too long on this demand, for a pod that was planned already.
	slow bool
}

type demandedClaim struct {
	*resourcev1.ResourceClaim
	shared bool
}

// mappedResource is a request for an extended resource that a DeviceClass maps.
type mappedResource struct {
	Name  corev1.ResourceName
	Class string
	Count int64
}

// DemandOf returns the demand of a pod set's members, or nil if they need no device of DRA. Call it again after a class has changed.
func (inv *Inventory) DemandOf(namespace string, set v1.PodSet) *Demand {
	if len(set.Claims) == 0 && len(inv.classes) == 0 {
		return nil
	}
	d := &Demand{exact: map[string]int{}}
	for _, claim := range set.Claims {
		object := &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: claim.Name}, Spec: resourcev1.ResourceClaimSpec{Devices: claim.Devices}}
		d.claims = append(d.claims, demandedClaim{object, claim.Shared})
		if claim.Shared {
			d.Shared = append(d.Shared, keyOf(object))
			continue
		}
		for _, request := range claim.Devices.Requests {
			if exactly := request.Exactly; exactly != nil && !ptr.Deref(exactly.AdminAccess, false) {
				d.exact[exactly.DeviceClassName] += int(max(1, exactly.Count))
			}
		}
	}
	d.classes = slices.Collect(maps.Keys(d.exact))
	for _, name := range slices.Sorted(maps.Keys(set.Requests)) {
		if class, amount := inv.GetDeviceClass(name), set.Requests[name]; class != nil && !amount.IsZero() {
			d.mapped, d.classes = append(d.mapped, mappedResource{name, class.Name, amount.Value()}), append(d.classes, class.Name)
		}
	}
	if len(d.claims)+len(d.mapped) == 0 {
		return nil
	}
	slices.Sort(d.classes)
	d.Key, d.classes = gangs.Digest(set.Claims, d.mapped), slices.Compact(d.classes)
	return d
}

// Maps reports whether a DeviceClass can supply one of the member's extended resources. A nil demand maps none.
func (d *Demand) Maps(name corev1.ResourceName) bool {
	return d != nil && slices.ContainsFunc(d.mapped, func(m mappedResource) bool { return m.Name == name })
}

// appliesOn is false on a node that advertises the resource itself, where a device plugin supplies it.
func (m mappedResource) appliesOn(node *corev1.Node) bool {
	advertised := node.Status.Allocatable[m.Name]
	return advertised.IsZero()
}

// least returns the fewest devices of a class that one member takes on a node.
func (d *Demand) least(class string, on *corev1.Node) int {
	least := d.exact[class]
	for _, m := range d.mapped {
		if m.Class == class && m.appliesOn(on) {
			least += int(m.Count)
		}
	}
	return least
}

// mappedClaim returns the claim that kube-scheduler would create for the member's extended resources on a node, or nil.
// kube-scheduler splits each count by container, which gives the same devices.
func (d *Demand) mappedClaim(on *corev1.Node) *resourcev1.ResourceClaim {
	var requests []resourcev1.DeviceRequest
	for i, m := range d.mapped {
		if m.appliesOn(on) {
			requests = append(requests, resourcev1.DeviceRequest{Name: fmt.Sprint("resource-", i), Exactly: &resourcev1.ExactDeviceRequest{
				DeviceClassName: m.Class, AllocationMode: resourcev1.DeviceAllocationModeExactCount, Count: m.Count,
			}})
		}
	}
	if requests == nil {
		return nil
	}
	return &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: "extended-resources"}, Spec: resourcev1.ResourceClaimSpec{Devices: resourcev1.DeviceClaim{Requests: requests}}}
}
