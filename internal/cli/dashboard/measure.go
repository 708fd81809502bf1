package dashboard

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// nearlyFull is the share of a node's CPU or memory from which few jobs would fit beside it.
const nearlyFull = 0.9

// scale is one resource of a node, by which its boxes may be sized. size is 0 if it is not known.
type scale struct {
	unit     string
	size     float64
	amountOf func(corev1.ResourceList) float64
}

func (s scale) shareOf(list corev1.ResourceList) float64 { return s.amountOf(list) / s.size }

func (n *node) scaleOf(name corev1.ResourceName) scale {
	amountOf := func(list corev1.ResourceList) float64 {
		return list.Name(name, resource.DecimalSI).AsApproximateFloat64()
	}
	return scale{string(name), amountOf(n.allocatable), amountOf}
}

// deviceScale returns the node's fullest kind of device. On an idle node, that is the kind that it has fewest of.
func (n *node) deviceScale(used corev1.ResourceList) scale {
	fullest := scale{"devices", float64(n.claimable), func(list corev1.ResourceList) (count float64) {
		for name, amount := range list {
			if quota.IsDevice(name) && n.scaleOf(name).size == 0 {
				count += amount.AsApproximateFloat64()
			}
		}
		return count
	}}
	for _, name := range slices.Sorted(slices.Values(resources.ResourceNames(n.allocatable))) {
		other := n.scaleOf(name)
		if quota.IsDevice(name) && other.size > 0 &&
			(fullest.size == 0 || cmp.Or(cmp.Compare(other.shareOf(used), fullest.shareOf(used)), cmp.Compare(fullest.size, other.size)) > 0) {
			fullest = other
		}
	}
	return fullest
}

// measure gives each box its share of the node's devices or, if the node has none, of its CPUs. If CPU or memory is what fills the
// node, it goes by that.
func (n *node) measure() {
	slices.SortFunc(n.Boxes, func(a, b box) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key)) })
	var used corev1.ResourceList
	for _, box := range n.Boxes {
		if box.Kind != booked {
			used = resources.Add(used, box.requests)
		}
	}
	by := n.deviceScale(used)
	for _, other := range []scale{n.scaleOf(corev1.ResourceCPU), n.scaleOf(corev1.ResourceMemory)} {
		if other.size > 0 && (by.size == 0 || (other.shareOf(used) >= nearlyFull && other.shareOf(used) > by.shareOf(used))) {
			by = other
		}
	}
	if by.size > 0 {
		if n.Taken, n.Use = min(1, by.shareOf(used)), fmt.Sprintf("%.4g of %.4g %s", by.amountOf(used), by.size, by.unit); by.unit == string(corev1.ResourceMemory) {
			n.Use = phrase.Percent(n.Taken) + " of memory"
		}
	}
	for i := range n.Boxes {
		box := &n.Boxes[i]
		box.Note = phrase.Resources(quota.Scarcest(box.requests)) + box.Note
		if whole := cmp.Or(by.size, max(by.amountOf(used), by.amountOf(box.requests))); whole > 0 {
			box.Share = min(1, by.amountOf(box.requests)/whole)
		}
	}
}
