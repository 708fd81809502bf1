package placement

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
)

// MightFit is false only where Place would fail. It goes by sums alone, and so is far cheaper.
func (c *Cluster) MightFit(request Request) bool {
	return !slices.ContainsFunc(request.Groups, func(group Group) bool {
		missing := group.Count
		for _, n := range c.snapshot.listed {
			if missing <= 0 {
				break
			}
			if room := atMost(group.Shape, n); room > 0 && request.Pool.Matches(labels.Set(n.info.Node().Labels)) {
				missing -= room
			}
		}
		return missing > 0
	})
}

// atMost bounds the members of a shape that a node can take.
func atMost(shape *Shape, n *node) int {
	wants, total, taken := shape.info.CalculateResource().Resource, n.info.Allocatable, n.info.Requested
	room := int64(total.AllowedPodNumber - len(n.info.Pods))
	bound := func(total, taken, wanted int64) {
		// A resource that the node has none of may be served through DRA.
		if wanted > 0 && total > 0 {
			room = min(room, (total-taken)/wanted)
		}
	}
	bound(total.MilliCPU, taken.MilliCPU, wants.GetMilliCPU())
	bound(total.Memory, taken.Memory, wants.GetMemory())
	for name, wanted := range wants.GetScalarResources() {
		bound(total.ScalarResources[name], taken.ScalarResources[name], wanted)
	}
	return int(max(0, room))
}
