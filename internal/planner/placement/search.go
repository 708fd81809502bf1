package placement

import (
	"context"
	"slices"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// search is one greedy try.
type search struct {
	*Cluster
	area
	request     Request
	preferences bool
	assignments []gangs.Assignment
	assumedPods []Occupant
	betweenPods bool
}

// undoFrom takes back the members from a position on.
func (s *search) undoFrom(position int) {
	for _, assumed := range slices.Backward(s.assumedPods[position:]) {
		s.Remove(assumed)
	}
	s.assumedPods, s.assignments = s.assumedPods[:position], s.assignments[:position]
}

func (s *search) assignGroups(ctx context.Context, groups []Group, within area) *Shortfall {
	for _, group := range groups {
		if shortfall := s.assignGroup(ctx, group, within); shortfall != nil {
			return shortfall
		}
	}
	return nil
}

// assignGroup assigns each member of a group to the best-ranked node that passes the filters. It returns nil if all members fit.
func (s *search) assignGroup(ctx context.Context, group Group, within area) *Shortfall {
	shape, first := group.Shape, len(s.assignments) == 0
	if !s.meter.afford(ctx, Work(len(within.nodes))) {
		return &Shortfall{Group: group}
	}
	byNode, byPod := s.filters.prepareNodeCheck(shape), s.filters.preparePodCheck(ctx, shape)
	var open []*node
	for _, n := range within.nodes {
		if atMost(shape, n) > 0 && s.request.offers(group, n).IsSuccess() && !byNode.knownToRefuse(n) {
			open = append(open, n)
		}
	}
	var weights *affinityWeights
	if s.preferences && len(open) > 1 {
		weights = s.weigh(ctx, shape)
	}
	s.rank(shape, open, within.tiers, weights)

	for placed := range group.Count {
		var at int
		if open, at = s.firstPassing(ctx, open, byNode, byPod); at < 0 {
			return &Shortfall{
				Group: group, Placed: placed, Nodes: firstNodes(s.assignments[len(s.assignments)-placed:]),
				FilterReasons: s.filterReasons(ctx, group, within, byNode, byPod), BetweenPods: s.betweenPods, Alone: first && !s.betweenPods,
			}
		}
		chosen := open[at]
		s.assume(shape, chosen)
		if atMost(shape, chosen) == 0 {
			open = without(open, at)
		}
		if placed == group.Count-1 {
			break
		}
		byPod.add(ctx, chosen)
		if weights != nil && weights.repelsItself && s.meter.afford(ctx, filterWork*Work(len(open))) {
			weights.add(s.snapshot, shape.info, chosen)
			s.rank(shape, open, within.tiers, weights)
		}
	}
	return nil
}

func (s *search) assume(shape *Shape, on *node) {
	assumed := shape.On(on.name, Last)
	s.Add(assumed)
	s.assumedPods = append(s.assumedPods, assumed)
	s.assignments = append(s.assignments, gangs.Assignment{PodSet: shape.podSet, Node: on.name})
}

// firstPassing returns the position of the first open node that the filters and the device allocator accept, or -1.
// It also returns the nodes that are still open: more members never make a node better, unless they must be spread.
func (s *search) firstPassing(ctx context.Context, open []*node, byNode *nodeCheck, byPod *podCheck) (stillOpen []*node, at int) {
	for at < len(open) && !s.meter.Stopped(ctx) {
		if !byNode.run(ctx, open[at]).IsSuccess() {
			open = without(open, at)
			continue
		}
		refused := !byPod.run(ctx, open[at]).IsSuccess()
		s.betweenPods = s.betweenPods || refused
		switch {
		case refused && byPod.spreads:
			at++
		case refused, !s.checkDevices(ctx, byPod.shape, open[at]).IsSuccess():
			open = without(open, at)
		default:
			return open, at
		}
	}
	return open, -1
}

// without removes a node by shifting the front of the slice, as the node is nearly always near the front.
func without(nodes []*node, at int) []*node {
	copy(nodes[1:], nodes[:at])
	return nodes[1:]
}
