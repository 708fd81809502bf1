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
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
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
	// Avoid names nodes to use last; Exclude, seats that must not be given.
	Avoid   []string
	Exclude sets.Set[gangs.Seat]
	// Topology keeps the members together; Beside names nodes that others of them have already.
	Topology v1.Topology
	Beside   []string
}

// Shortfall says why a gang doesn't fit.
type Shortfall struct {
	Group Group
	// Placed is how many of the group's members had room.
	Placed int
	// Refusals counts the nodes that refused the next one, by kube-scheduler's reason.
	Refusals map[string]int
	// BetweenPods says that a rule between pods played a part, so that a gang with other labels might fit.
	BetweenPods bool
	// Domain, if set, is the label of which the roomiest domain was tried.
	Domain string
}

// Place returns a seat for every member, in an order in which each passes the
// filters, or why there is none. It leaves the cluster as it was.
//
// The search is greedy: it may miss a packing of unlike pod sets, but what it returns always holds.
func (c *Cluster) Place(ctx context.Context, request Request) ([]gangs.Seat, *Shortfall) {
	// Large members first, as small ones fit in what they leave.
	request.Groups = slices.DeleteFunc(slices.Clone(request.Groups), func(group Group) bool { return group.Count == 0 })
	slices.SortStableFunc(request.Groups, func(a, b Group) int { return cmp.Compare(c.Share(b.Shape.requests), c.Share(a.Shape.requests)) })
	if request.Topology != (v1.Topology{}) && len(request.Groups) > 0 {
		return c.placeTogether(ctx, request)
	}
	if len(request.Groups) == 1 && len(request.Exclude) == 0 && !labels.MatchesNothing(request.Pool) {
		return c.placeAlike(ctx, request)
	}
	return c.placeOn(ctx, request, area{nodes: c.snapshot.listed})
}

// placeAlike places members of one shape. Until the cluster changes, one shortfall answers for every gang that is larger than its room.
func (c *Cluster) placeAlike(ctx context.Context, request Request) ([]gangs.Seat, *Shortfall) {
	group := request.Groups[0]
	known, pool := c.filters.memoOf(group.Shape).shortfalls, request.Pool.String()
	if last, found := known[pool]; found && last.version == c.snapshot.version && last.Placed < group.Count {
		last.Group = group
		return nil, &last.Shortfall
	}
	seats, shortfall := c.placeOn(ctx, request, area{nodes: c.snapshot.listed})
	if shortfall != nil && !shortfall.BetweenPods {
		known[pool] = datedShortfall{*shortfall, c.snapshot.version}
	}
	return seats, shortfall
}

// area is the nodes that a search may use. tiers, if set, orders them before anything else that it prefers.
type area struct {
	nodes []*node
	tiers map[*node]int
}

func (c *Cluster) placeOn(ctx context.Context, request Request, within area) ([]gangs.Seat, *Shortfall) {
	groups := slices.Clone(request.Groups)
	seats, shortfall := c.try(ctx, request, within, groups, true)
	if shortfall == nil || (len(groups) == 1 && !shortfall.BetweenPods) {
		return seats, shortfall
	}
	// A large member may have affinity to a small one, or have taken the only node that suits it.
	slices.Reverse(groups)
	seats, again := c.try(ctx, request, within, groups, false)
	if again == nil {
		return seats, nil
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
	seats       []gangs.Seat
	standIns    []Occupant
	betweenPods bool
}

func (c *Cluster) try(ctx context.Context, request Request, within area, groups []Group, preferences bool) ([]gangs.Seat, *Shortfall) {
	s := &search{Cluster: c, area: within, request: request, preferences: preferences}
	defer func() {
		for _, standIn := range s.standIns {
			c.Remove(standIn)
		}
	}()
	for _, group := range groups {
		if shortfall := s.seat(ctx, group); shortfall != nil {
			return nil, shortfall
		}
	}
	return s.seats, nil
}

// seat gives each of a group's members the first node, in order of rank, that passes the filters.
func (s *search) seat(ctx context.Context, group Group) *Shortfall {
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
		if placed == 0 || !byPod.idle() {
			byPod = prepare(ctx, s.filters.byPod, shape)
		}
		at := slices.IndexFunc(open, func(n *node) bool { return byPod.idle() || byPod.run(ctx, n).IsSuccess() })
		s.betweenPods = s.betweenPods || (at != 0 && len(open) > 0)
		if at < 0 {
			return &Shortfall{Group: group, Placed: placed, Refusals: s.refusals(ctx, byNode, &byPod), BetweenPods: s.betweenPods}
		}
		chosen := open[at]
		standIn := shape.On(chosen.name)
		s.Add(standIn)
		s.standIns = append(s.standIns, standIn)
		s.seats = append(s.seats, gangs.Seat{PodSet: shape.podSet, Node: chosen.name})
		if !byNode.run(ctx, chosen).IsSuccess() {
			copy(open[1:], open[:at]) // Closes the gap from the front, where it nearly always is.
			open = open[1:]
		}
	}
	return nil
}

var (
	outsidePool = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) didn't match the queue's nodeSelector")
	excluded    = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) refused the pod at binding")
)

// offered checks what the request itself rules out.
func (s *search) offered(shape *Shape, n *node) *fwk.Status {
	switch {
	case !s.request.Pool.Matches(labels.Set(n.info.Node().Labels)):
		return outsidePool
	case s.request.Exclude.Has(gangs.Seat{PodSet: shape.podSet, Node: n.name}):
		return excluded
	default:
		return nil
	}
}

func (s *search) refusals(ctx context.Context, byNode *nodeCheck, byPod *check) map[string]int {
	refusals := map[string]int{}
	for _, n := range s.nodes {
		status := s.offered(byNode.shape, n)
		if status.IsSuccess() {
			status = byNode.run(ctx, n)
		}
		if status.IsSuccess() {
			status = byPod.run(ctx, n)
		}
		for _, reason := range status.Reasons() {
			refusals[reason]++
		}
	}
	return refusals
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
	if len(s.Refusals) == 0 && s.Domain != "" {
		return needs + "; no node that it may use has that label"
	} else if len(s.Refusals) == 0 {
		return needs + "; the cluster has no nodes"
	}
	var refusals []string
	for _, reason := range slices.Sorted(maps.Keys(s.Refusals)) {
		refusals = append(refusals, fmt.Sprintf("%d %s", s.Refusals[reason], reason))
	}
	return fmt.Sprintf("%s; there is room for %d (for one more: %s)", needs, s.Placed, strings.Join(refusals, ", "))
}
