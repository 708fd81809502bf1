package placement

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper"
)

// standing is how well a node suits a shape. Its fields are compared in order, and lower is better.
type standing struct {
	// tier is that of its domain, where a gang must spread over several.
	tier int
	// avoided is 1 where the gang failed before, or another is to start.
	avoided int
	// discouraged is 1 under a PreferNoSchedule taint that the shape doesn't tolerate.
	discouraged int
	// unpreferred is the negated weight of the shape's preferred node affinity.
	unpreferred int64
	// idleDevices counts free devices that the shape has no use for, and might strand.
	idleDevices int64
	// room is how many members would fit, with the fraction. Filling the fullest nodes keeps whole nodes free.
	room float64
	// position makes the order total, by name.
	position int

	node *node
}

// rank sorts nodes from the best for a shape to the worst.
func (s *search) rank(shape *Shape, nodes []*node) {
	standings, avoid := make([]standing, len(nodes)), sets.New(s.request.Avoid...)
	for i, n := range nodes {
		standings[i] = standing{tier: s.tiers[n], position: i, node: n}
		standings[i].room, standings[i].idleDevices = measure(shape, n)
		if !s.preferences {
			continue
		}
		standings[i].unpreferred = -shape.preferred.Score(n.info.Node())
		if avoid.Has(n.name) {
			standings[i].avoided = 1
		}
		if discouraged(shape, n) {
			standings[i].discouraged = 1
		}
	}
	slices.SortFunc(standings, func(a, b standing) int {
		return cmp.Or(a.tier-b.tier, a.avoided-b.avoided, a.discouraged-b.discouraged, cmp.Compare(a.unpreferred, b.unpreferred),
			cmp.Compare(a.idleDevices, b.idleDevices), cmp.Compare(a.room, b.room), a.position-b.position)
	})
	for i := range standings {
		nodes[i] = standings[i].node
	}
}

func measure(shape *Shape, n *node) (room float64, idleDevices int64) {
	wants, total, taken := shape.info.CalculateResource().Resource, n.info.Allocatable, n.info.Requested
	room = math.Inf(1)
	bound := func(free, wanted int64) {
		if wanted > 0 {
			room = min(room, float64(free)/float64(wanted))
		}
	}
	bound(int64(total.AllowedPodNumber-len(n.info.Pods)), 1)
	bound(total.MilliCPU-taken.MilliCPU, wants.GetMilliCPU())
	bound(total.Memory-taken.Memory, wants.GetMemory())
	for name, amount := range total.ScalarResources {
		free, wanted := amount-taken.ScalarResources[name], wants.GetScalarResources()[name]
		bound(free, wanted)
		if wanted == 0 && !helper.IsNativeResource(name) {
			idleDevices += free
		}
	}
	return room, idleDevices
}

func discouraged(shape *Shape, n *node) bool {
	_, found := corev1helpers.FindMatchingUntoleratedTaint(klog.Background(), n.info.Node().Spec.Taints, shape.info.Pod.Spec.Tolerations,
		func(taint *corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule }, false)
	return found
}
