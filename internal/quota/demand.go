package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

// Demand sums the requests of every member of the pod sets.
func Demand(sets []v1.PodSet) corev1.ResourceList {
	total := corev1.ResourceList{}
	for _, set := range sets {
		total = resources.Add(total, times(set.Requests, int64(set.Count)))
	}
	return total
}

// Charge sums the requests of the members that the seats are for.
func Charge(sets []v1.PodSet, seats []gangs.Seat) corev1.ResourceList {
	seated := map[string]int32{}
	for _, seat := range seats {
		seated[seat.PodSet]++
	}
	sets = slices.Clone(sets)
	for i := range sets {
		sets[i].Count = min(sets[i].Count, seated[sets[i].Name])
	}
	return Demand(sets)
}

// Recorded returns what a Gang's record says that it uses of its queue.
func Recorded(gang *v1.Gang) corev1.ResourceList {
	status := &gang.Status
	switch {
	case status.Placement != nil && (status.Memory.Inherited || status.Placement.Pending):
		return Demand(gang.Spec.PodSets)
	case status.Placement != nil:
		return Charge(gang.Spec.PodSets, gangs.Seats(status.Placement))
	case status.Memory.Undead != nil:
		return Charge(gang.Spec.PodSets, gangs.Seats(&status.Memory.Undead.Placement))
	case status.Reservation != nil:
		return Charge(gang.Spec.PodSets, gangs.Seats(status.Reservation))
	default:
		return nil
	}
}

func times(requests corev1.ResourceList, pods int64) corev1.ResourceList {
	if pods == 0 {
		return nil
	}
	product := corev1.ResourceList{}
	for name, amount := range requests {
		amount = amount.DeepCopy()
		amount.Mul(pods) // On overflow it goes on in arbitrary precision.
		product[name] = amount
	}
	product[corev1.ResourcePods] = *resource.NewQuantity(pods, resource.DecimalSI)
	return product
}

// Excess is a resource of which a gang needs more than its queue has left.
type Excess struct {
	Queue               string
	Resource            corev1.ResourceName
	Needed, Used, Limit resource.Quantity
}

// Exceeds returns the first resource, by name, that demand would take past the
// limit. A queue that is over its limit in one resource still admits gangs that
// need none of it.
func Exceeds(limit, used, demand corev1.ResourceList) *Excess {
	var first *Excess
	for name, ceiling := range limit {
		needed := demand[name]
		total := needed.DeepCopy()
		total.Add(used[name])
		if !needed.IsZero() && total.Cmp(ceiling) > 0 && (first == nil || name < first.Resource) {
			first = &Excess{Resource: name, Needed: needed, Used: used[name], Limit: ceiling}
		}
	}
	return first
}
