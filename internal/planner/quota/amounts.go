package quota

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Flavor names a type of hardware.
type Flavor string

// AnyFlavor stands for all hardware together. A Queue's guaranteed and limit fields are amounts of this flavor.
const AnyFlavor Flavor = ""

// FlavorResource is one resource on one type of hardware.
type FlavorResource struct {
	Flavor   Flavor
	Resource corev1.ResourceName
}

// Amounts holds a demand, a usage, a guarantee or a limit, by flavor and resource.
type Amounts map[FlavorResource]resource.Quantity

// AmountsOf returns a list of resources as amounts of one flavor.
func AmountsOf(flavor Flavor, list corev1.ResourceList) Amounts {
	if len(list) == 0 {
		return nil
	}
	amounts := make(Amounts, len(list))
	for name, amount := range list {
		amounts[FlavorResource{flavor, name}] = amount
	}
	return amounts
}

// Of returns the amounts of one flavor, or nil.
func (a Amounts) Of(flavor Flavor) (list corev1.ResourceList) {
	for key, amount := range a {
		if key.Flavor != flavor {
			continue
		}
		if list == nil {
			list = corev1.ResourceList{}
		}
		list[key.Resource] = amount
	}
	return list
}

// Share returns the dominant share: the largest fraction of the capacity that the amounts take in any resource. The flavors of a
// resource are added up.
func (a Amounts) Share(capacity map[corev1.ResourceName]float64) (share float64) {
	flavored := map[corev1.ResourceName]float64{}
	for key, amount := range a {
		value := amount.AsApproximateFloat64()
		if key.Flavor != AnyFlavor {
			flavored[key.Resource] += value
			value = flavored[key.Resource]
		}
		if total := capacity[key.Resource]; total > 0 {
			share = max(share, value/total)
		}
	}
	return share
}

// concerns reports whether a guarantee on a flavor has a say about the amounts. It has none if they are all on other flavors.
func (a Amounts) concerns(flavor Flavor) bool {
	if flavor == AnyFlavor {
		return true
	}
	elsewhere := false
	for key := range a {
		if key.Flavor == flavor {
			return true
		}
		elsewhere = elsewhere || key.Flavor != AnyFlavor
	}
	return !elsewhere
}

// String words the resource: "nvidia.com/gpu of flavor h100".
func (r FlavorResource) String() string {
	if r.Flavor == AnyFlavor {
		return string(r.Resource)
	}
	return string(r.Resource) + " of flavor " + string(r.Flavor)
}

// shift adds or subtracts other amounts in place, and drops the entries that become zero.
func (a Amounts) shift(other Amounts, by func(*resource.Quantity, resource.Quantity)) {
	var sum resource.Quantity
	for key, amount := range other {
		sum = a[key].DeepCopy()
		if by(&sum, amount); sum.IsZero() {
			delete(a, key)
		} else {
			a[key] = sum
		}
	}
}

// drawsOn reports whether the amounts include any resource that a guarantee names.
func (a Amounts) drawsOn(guarantee Amounts) bool {
	for key := range guarantee {
		if amount := a[key]; !amount.IsZero() {
			return true
		}
	}
	return false
}

// Excess is a resource of which a gang needs more than a queue has left.
type Excess struct {
	FlavorResource
	// Queue names the queue whose limit it is. For a limit of the gang's namespace, ResourceQuota is set instead.
	Queue, ResourceQuota string
	// PerUser says that it is the queue's limit for each user.
	PerUser             bool
	Needed, Used, Limit resource.Quantity
}

// Exceeds returns the first resource, by name, that a demand would take past a limit, or nil. A queue that is over its limit in one
// resource still admits gangs that don't need that resource.
func Exceeds(limit, used, demand Amounts) *Excess {
	var first *Excess
	for key, ceiling := range limit {
		needed := demand[key]
		total := needed.DeepCopy()
		total.Add(used[key])
		if needed.IsZero() || total.Cmp(ceiling) <= 0 {
			continue
		}
		if first == nil || cmp.Or(cmp.Compare(key.Resource, first.Resource), cmp.Compare(key.Flavor, first.Flavor)) < 0 {
			first = &Excess{FlavorResource: key, Needed: needed, Used: used[key], Limit: ceiling}
		}
	}
	return first
}
