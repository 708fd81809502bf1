package placement

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Group is a number of members of one shape.
type Group struct {
	Shape *Shape
	Count int
}

// Request is a gang to be placed.
type Request struct {
	Groups []Group
	// Pool selects the nodes that may be used.
	Pool labels.Selector
	// Avoid names the nodes to use last. Exclude holds the assignments that must not be made.
	Avoid   []string
	Exclude sets.Set[gangs.Assignment]
	// Topology keeps the members together. Beside names the nodes that the gang's other members already have.
	Topology v1.Topology
	Beside   []string
}

// Shortfall says why a gang doesn't fit.
type Shortfall struct {
	Group Group
	// Placed is how many of the group's members had room.
	Placed int
	// FilterReasons counts the nodes that refused the next member, by kube-scheduler's reason.
	FilterReasons map[string]int
	// BetweenPods says that a rule between pods played a part, so that a gang with other labels might fit.
	BetweenPods bool
	// Domain is the required topology label, if any. The shortfall then describes that label's domain with the most room.
	Domain string
}

// Place returns an assignment for every member, or else a shortfall. The members pass the filters if they are bound in the returned
// order. Place leaves the cluster unchanged.
//
// The search is greedy. It may miss a packing of different pod sets, but any placement that it returns is valid.
func (c *Cluster) Place(ctx context.Context, request Request) ([]gangs.Assignment, *Shortfall) {
	// Place large members first, because small members fit in the room that is left.
	request.Groups = slices.DeleteFunc(slices.Clone(request.Groups), func(group Group) bool { return group.Count == 0 })
	slices.SortStableFunc(request.Groups, func(a, b Group) int { return cmp.Compare(c.share(b.Shape.requests), c.share(a.Shape.requests)) })
	if request.Topology != (v1.Topology{}) && len(request.Groups) > 0 {
		return c.placeTogether(ctx, request)
	}
	if len(request.Groups) == 1 && len(request.Exclude) == 0 && !labels.MatchesNothing(request.Pool) {
		return c.placeAlike(ctx, request)
	}
	return c.placeOn(ctx, request, area{nodes: c.snapshot.listed})
}

// placeAlike places members that all have one shape. It caches a shortfall, and until the cluster changes, reuses it for every gang
// that needs more members than had room.
func (c *Cluster) placeAlike(ctx context.Context, request Request) ([]gangs.Assignment, *Shortfall) {
	group := request.Groups[0]
	known, pool := c.filters.memoOf(group.Shape).shortfalls, request.Pool.String()
	if last, found := known[pool]; found && last.version == c.snapshot.version && last.Placed < group.Count {
		last.Group = group
		return nil, &last.Shortfall
	}
	assignments, shortfall := c.placeOn(ctx, request, area{nodes: c.snapshot.listed})
	if shortfall != nil && !shortfall.BetweenPods {
		known[pool] = datedShortfall{*shortfall, c.snapshot.version}
	}
	return assignments, shortfall
}

// area is the nodes that a search may use. tiers, if set, ranks the nodes ahead of every other preference.
type area struct {
	nodes []*node
	tiers map[*node]int
}

func (c *Cluster) placeOn(ctx context.Context, request Request, within area) ([]gangs.Assignment, *Shortfall) {
	groups := slices.Clone(request.Groups)
	assignments, shortfall := c.try(ctx, request, within, groups, true)
	if shortfall == nil || (len(groups) == 1 && !shortfall.BetweenPods) {
		return assignments, shortfall
	}
	// Try the reverse order. A large member may have affinity to a small member, or may have taken the only node that suits the small
	// member.
	slices.Reverse(groups)
	assignments, again := c.try(ctx, request, within, groups, false)
	if again == nil {
		return assignments, nil
	}
	shortfall.BetweenPods = shortfall.BetweenPods || again.BetweenPods
	return nil, shortfall
}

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

func (c *Cluster) try(ctx context.Context, request Request, within area, groups []Group, preferences bool) ([]gangs.Assignment, *Shortfall) {
	s := &search{Cluster: c, area: within, request: request, preferences: preferences}
	defer func() {
		for _, assumed := range s.assumedPods {
			c.Remove(assumed)
		}
	}()
	for _, group := range groups {
		if shortfall := s.assignGroup(ctx, group); shortfall != nil {
			return nil, shortfall
		}
	}
	return s.assignments, nil
}

// assignment assigns each member of a group to the best-ranked node that passes the filters. It returns nil if all members fit.
func (s *search) assignGroup(ctx context.Context, group Group) *Shortfall {
	shape := group.Shape
	byNode := s.filters.prepareNodeCheck(ctx, shape)
	var open []*node
	for _, n := range s.nodes {
		if atMost(shape, n) > 0 && s.offered(shape, n).IsSuccess() && byNode.run(ctx, n).IsSuccess() {
			open = append(open, n)
		}
	}
	s.rank(shape, open)

	var byPod check
	for placed := range group.Count {
		if placed == 0 || !byPod.skippable() {
			byPod = prepare(ctx, s.filters.byPod, shape)
		}
		at := slices.IndexFunc(open, func(n *node) bool { return byPod.skippable() || byPod.run(ctx, n).IsSuccess() })
		s.betweenPods = s.betweenPods || (at != 0 && len(open) > 0)
		if at < 0 {
			return &Shortfall{Group: group, Placed: placed, FilterReasons: s.filterReasons(ctx, byNode, &byPod), BetweenPods: s.betweenPods}
		}
		chosen := open[at]
		assumed := shape.On(chosen.name)
		s.Add(assumed)
		s.assumedPods = append(s.assumedPods, assumed)
		s.assignments = append(s.assignments, gangs.Assignment{PodSet: shape.podSet, Node: chosen.name})
		if !byNode.run(ctx, chosen).IsSuccess() {
			// Remove the node by shifting the front of the slice, as the node is nearly always near the front.
			copy(open[1:], open[:at])
			open = open[1:]
		}
	}
	return nil
}

var (
	outsidePool = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) didn't match the queue's nodeSelector")
	excluded    = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) refused the pod at binding")
)

// offered checks a node against the request's pool and excluded assignments.
func (s *search) offered(shape *Shape, n *node) *fwk.Status {
	switch {
	case !s.request.Pool.Matches(labels.Set(n.info.Node().Labels)):
		return outsidePool
	case s.request.Exclude.Has(gangs.Assignment{PodSet: shape.podSet, Node: n.name}):
		return excluded
	default:
		return nil
	}
}

func (s *search) filterReasons(ctx context.Context, byNode *nodeCheck, byPod *check) map[string]int {
	filterReasons := map[string]int{}
	for _, n := range s.nodes {
		status := s.offered(byNode.shape, n)
		if status.IsSuccess() {
			status = byNode.run(ctx, n)
		}
		if status.IsSuccess() {
			status = byPod.run(ctx, n)
		}
		for _, reason := range status.Reasons() {
			filterReasons[reason]++
		}
	}
	return filterReasons
}

// String words the shortfall: "needs 3 worker pods with 8 nvidia.com/gpu each;
// there is room for 2 (for one more: 4 Insufficient nvidia.com/gpu)".
func (s *Shortfall) String() string {
	needs := fmt.Sprintf("needs %s with %s", phrase.Count(s.Group.Count, s.Group.Shape.podSet+" pod"), phrase.Resources(s.Group.Shape.requests))
	if s.Group.Count > 1 {
		needs += " each"
	}
	if s.Domain != "" {
		needs += " in one " + s.Domain
	}
	if len(s.FilterReasons) == 0 && s.Domain != "" {
		return needs + "; no node that it may use has that label"
	} else if len(s.FilterReasons) == 0 {
		return needs + "; the cluster has no nodes"
	}
	var filterReasons []string
	for _, reason := range slices.Sorted(maps.Keys(s.FilterReasons)) {
		filterReasons = append(filterReasons, fmt.Sprintf("%d %s", s.FilterReasons[reason], reason))
	}
	return fmt.Sprintf("%s; there is room for %d (for one more: %s)", needs, s.Placed, strings.Join(filterReasons, ", "))
}
