package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Demand sums the requests of every member of the pod sets.
func Demand(sets []v1.PodSet) corev1.ResourceList {
	total := corev1.ResourceList{}
	for _, set := range sets {
		total = resources.Add(total, times(set.Requests, int64(set.Count)))
	}
	return total
}

// Charge sums the requests of the members that have an assignment.
func Charge(sets []v1.PodSet, assignments []gangs.Assignment) corev1.ResourceList {
	assigned := map[string]int32{}
	for _, assignment := range assignments {
		assigned[assignment.PodSet]++
	}
	sets = slices.Clone(sets)
	for i := range sets {
		sets[i].Count = min(sets[i].Count, assigned[sets[i].Name])
	}
	return Demand(sets)
}

// Recorded returns how much of its queue's quota a Gang uses, according to the Gang's status.
func Recorded(gang *v1.Gang) corev1.ResourceList {
	status := &gang.Status
	switch {
	case status.Placement != nil && (status.Memory.Inherited || status.Placement.Pending):
		return Demand(gang.Spec.PodSets)
	case status.Placement != nil:
		return Charge(gang.Spec.PodSets, gangs.Assignments(status.Placement))
	case status.Memory.Undead != nil:
		return Charge(gang.Spec.PodSets, gangs.Assignments(&status.Memory.Undead.Placement))
	case status.Reservation != nil:
		return Charge(gang.Spec.PodSets, gangs.Assignments(status.Reservation))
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
		amount.Mul(pods) // On overflow, Mul switches to arbitrary precision.
		product[name] = amount
	}
	product[corev1.ResourcePods] = *resource.NewQuantity(pods, resource.DecimalSI)
	return product
}
