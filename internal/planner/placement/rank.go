package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// score is how well a node suits a shape. Its fields are compared in order, and lower is better.
type score struct {
	// tier is the rank of the node's domain, when a gang must spread over several domains.
	tier int
	// foreign is 0 on a node that is kept or reserved for the gang, and that it trusts.
	foreign int
	// avoided counts 1 on a node where the gang failed before or that is booked for another gang, and 2 on one that it distrusts.
	avoided int
	// discouraged is 1 under a PreferNoSchedule taint that the shape doesn't tolerate.
	discouraged int
	// unpreferred is the negated weight of the shape's preferred affinity, to nodes and to pods.
	unpreferred int64
	// idleDevices counts the node's free devices that the shape doesn't use. A member there might leave them unusable.
	idleDevices int64
	// cautiousRisk is the risk for a cautious gang, and otherwise 0.
	cautiousRisk float64
	// room is how many members would fit. Filling the fullest nodes keeps whole nodes free.
	room float64
	// risk weighs the node's past faults.
	risk float64
}

// rank sorts nodes from the best for a shape to the worst. Nodes with the same score keep their order.
func (s *search) rank(shape *Shape, nodes []*node, tiers map[*node]int, weights *affinityWeights) {
	// Many nodes have the same score, so it is the scores that are sorted.
	byScore, avoid := map[score][]*node{}, sets.New(s.request.Avoid...)
	for _, n := range nodes {
		scored := s.score(shape, n, avoid)
		scored.tier, scored.unpreferred = tiers[n], scored.unpreferred-weights.of(n)
		byScore[scored] = append(byScore[scored], n)
	}
	scores := slices.SortedFunc(maps.Keys(byScore), func(a, b score) int {
		return cmp.Or(a.tier-b.tier, a.foreign-b.foreign, a.avoided-b.avoided, a.discouraged-b.discouraged, cmp.Compare(a.unpreferred, b.unpreferred),
			cmp.Compare(a.idleDevices, b.idleDevices), cmp.Compare(a.cautiousRisk, b.cautiousRisk), cmp.Compare(a.room, b.room), cmp.Compare(a.risk, b.risk))
	})
	for _, scored := range scores {
		nodes = nodes[copy(nodes, byScore[scored]):]
	}
}

func (s *search) score(shape *Shape, n *node, avoid sets.Set[string]) score {
	scored := score{idleDevices: idleDevices(shape, n), room: room(shape, n)}
	if !s.preferences {
		return scored
	}
	scored.unpreferred = -shape.preferred.Score(n.info.Node())
	if avoid.Has(n.name) {
		scored.avoided = 1
	}
	access := &s.request.Access
	if scored.foreign = 1; access.distrusts(n.name) {
		scored.avoided += 2
	} else if inAny(access.Preferred, n.name) {
		scored.foreign = 0
	}
	if scored.risk = access.Risk[n.name]; access.Cautious {
		scored.cautiousRisk = scored.risk
	}
	if discouraged(shape, n) {
		scored.discouraged = 1
	}
	return scored
}

// ExplainNodes describes, for the log, the scores of the first few nodes that Place has chosen for a request.
func (c *Cluster) ExplainNodes(request Request, assignments []gangs.Assignment) []string {
	const mostExplained = 8
	s, avoid := &search{request: request, preferences: true}, sets.New(request.Avoid...)
	var explained []string
	for _, assignment := range slices.Compact(slices.Clone(assignments)) {
		at := slices.IndexFunc(request.Groups, func(group Group) bool { return group.Shape.podSet == assignment.PodSet })
		scored := s.score(request.Groups[at].Shape, c.snapshot.byName[assignment.Node], avoid)
		explained = append(explained, fmt.Sprintf("%s on %s: avoided=%d preferNoSchedule=%d affinityWeight=%d idleDevices=%d roomForPods=%.2f risk=%.2f",
			assignment.PodSet, assignment.Node, scored.avoided, scored.discouraged, -scored.unpreferred, scored.idleDevices, scored.room, scored.risk))
		if len(explained) == mostExplained {
			break
		}
	}
	return explained
}

func idleDevices(shape *Shape, n *node) (idle int64) {
	for _, has := range n.supplies {
		if has.isDevice && !slices.ContainsFunc(shape.wants, func(wanted want) bool { return wanted.name == has.name }) {
			idle += has.free
		}
	}
	if shape.demand == nil {
		idle += int64(n.devices.Idle(n.info.Node()))
	}
	return idle
}

func discouraged(shape *Shape, n *node) bool {
	_, found := corev1helpers.FindMatchingUntoleratedTaint(klog.Background(), n.info.Node().Spec.Taints, shape.info.Pod.Spec.Tolerations,
		func(taint *corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule }, false)
	return found
}
