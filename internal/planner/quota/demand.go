package quota

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Demand sums what every member of the pod sets counts as. A claim that members share counts once.
func Demand(sets []v1.PodSet) corev1.ResourceList {
	total, shared := corev1.ResourceList{}, map[string]bool{}
	for _, set := range sets {
		if set.Count == 0 {
			continue
		}
		total = resources.Add(total, Times(ownCharge(set), int64(set.Count)))
		total = resources.Add(total, corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(int64(set.Count), resource.DecimalSI)})
		for _, claim := range set.Claims {
			if claim.Shared && !shared[claim.Name] {
				total, shared[claim.Name] = resources.Add(total, claim.Charge), true
			}
		}
	}
	return total
}

// OfOneMember returns what a member of a pod set would count as if it were the gang's only member, without the resource "pods".
func OfOneMember(set v1.PodSet) corev1.ResourceList {
	charge := ownCharge(set)
	for _, claim := range set.Claims {
		if claim.Shared {
			charge = resources.Add(charge, claim.Charge)
		}
	}
	return charge
}

// ownCharge returns a member's requests, with the claims that it has to itself.
func ownCharge(set v1.PodSet) corev1.ResourceList {
	charge := set.Requests
	for requested, charged := range set.ChargedAs {
		charge = resources.Add(charge, corev1.ResourceList{charged: set.Requests[requested]})
		delete(charge, requested)
	}
	for _, claim := range set.Claims {
		if !claim.Shared {
			charge = resources.Add(charge, claim.Charge)
		}
	}
	return charge
}

// ByFlavor returns the demand of pod sets as amounts: all of it as AnyFlavor, and each flavor's part of it again under that flavor.
func ByFlavor(sets []v1.PodSet, flavors map[string]string) Amounts {
	amounts := AmountsOf(AnyFlavor, Demand(sets))
	for _, flavor := range slices.Compact(slices.Sorted(maps.Values(flavors))) {
		given := slices.DeleteFunc(slices.Clone(sets), func(set v1.PodSet) bool { return flavors[set.Name] != flavor })
		maps.Copy(amounts, AmountsOf(Flavor(flavor), Demand(given)))
	}
	return amounts
}

// Assigned returns the pod sets cut down to the members that have an assignment. The sets that are named as unplaced stay whole.
func Assigned(sets []v1.PodSet, assignments []gangs.Assignment, unplaced ...string) []v1.PodSet {
	assigned := map[string]int32{}
	for _, assignment := range assignments {
		assigned[assignment.PodSet]++
	}
	sets = slices.Clone(sets)
	for i := range sets {
		if !slices.Contains(unplaced, sets[i].Name) {
			sets[i].Count = min(sets[i].Count, assigned[sets[i].Name])
		}
	}
	return sets
}

// Recorded returns how much of its queue's quota a Gang uses, according to the Gang's status.
func Recorded(gang *v1.Gang) Amounts {
	status, sets := &gang.Status, gang.Spec.PodSets
	switch {
	case status.Placement != nil && (status.Memory.Inherited || status.Placement.Pending):
	case status.Placement != nil:
		sets = Assigned(sets, gangs.Assignments(status.Placement), status.Memory.Unplaced...)
		if set := gangs.ElasticSet(sets); set != nil {
			set.Count += int32(len(status.Memory.Shed))
		}
	case status.KeptRoom != nil:
		sets = Assigned(sets, gangs.Assignments(&status.KeptRoom.Placement))
	case status.Memory.Undead != nil:
		sets = Assigned(sets, gangs.Assignments(&status.Memory.Undead.Placement))
	case status.Reservation != nil:
		sets = Assigned(sets, gangs.Assignments(status.Reservation))
	default:
		return nil
	}
	return ByFlavor(sets, status.Flavors)
}

// Times multiplies a list of resources.
func Times(list corev1.ResourceList, factor int64) corev1.ResourceList {
	product := make(corev1.ResourceList, len(list))
	for name, amount := range list {
		amount = amount.DeepCopy()
		amount.Mul(factor) // On overflow, Mul switches to arbitrary precision.
		product[name] = amount
	}
	return product
}
