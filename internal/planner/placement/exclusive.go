package placement

import (
	"context"
)

// assignExclusive places a pod set whose members come in groups that each need a domain to themselves. The shape's own anti-affinity
// keeps it out of other jobs' domains. It returns nil if all members fit.
func (s *search) assignExclusive(ctx context.Context, group Group) *Shortfall {
	s.betweenPods = true
	key, each := group.Shape.exclusive.Key, int(group.Shape.exclusive.Pods)
	held := map[string]int{}
	for _, kept := range s.request.Beside {
		if object := s.snapshot.object(kept.Node); object != nil && kept.PodSet == group.Shape.podSet {
			held[object.Labels[key]]++
		}
	}
	follower := Group{Shape: group.Shape.follower, Flavor: group.Flavor}
	domains, left := s.domains(ctx, s.request, follower, s.nodes, byLabels(key)), group.Count

	// A group that has members can be made whole only in the domain that it has.
	for _, d := range domains {
		if follower.Count = min(each-held[d.value], left); held[d.value] == 0 || follower.Count <= 0 {
			continue
		}
		if shortfall := s.assignGroup(ctx, follower, area{nodes: d.nodes}); shortfall != nil {
			shortfall.Domain = key
			return shortfall
		}
		left -= follower.Count
	}
	for _, d := range domains {
		one := Group{Shape: group.Shape, Flavor: group.Flavor, Count: min(each, left)}
		if left > 0 && held[d.value] == 0 && d.room >= one.Count && s.assignInEitherOrder(ctx, []Group{one}, area{nodes: d.nodes}) {
			left -= one.Count
		}
	}
	if left == 0 {
		return nil
	}
	return &Shortfall{Group: group, Placed: group.Count - left, BetweenPods: true, Domain: key, PerDomain: each}
}
