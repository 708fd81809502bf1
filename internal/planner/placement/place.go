package placement

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Group is a number of members of one shape.
type Group struct {
	Shape *Shape
	Count int
	// Flavor, if set, keeps the members on that flavor's nodes.
	Flavor string
}

// Request is a gang to be placed.
type Request struct {
	Groups []Group
	// Pool selects the nodes that may be used.
	Pool labels.Selector
	// Avoid names the nodes to use last. Exclude holds the assignments that must not be made.
	Avoid   []string
	Exclude sets.Set[gangs.Assignment]
	Access  Access
	// Topology keeps the members together. Beside holds the assignments that the gang's other members already have.
	Topology v1.Topology
	Beside   []gangs.Assignment
	// Pin, if set, is the only placement to try.
	Pin *Pin
	// Unexplained saves the work of finding a shortfall's FilterReasons.
	Unexplained bool
}

var (
	outsidePool   = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) didn't match the queue's nodeSelector")
	outsideFlavor = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were not of this flavor")
	excluded      = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) refused the pod at binding")
)

// offers checks a node against the request's pool, the group's flavor, the excluded assignments and the closures.
func (r *Request) offers(group Group, n *node) *fwk.Status {
	switch {
	case !r.Pool.Empty() && !r.Pool.Matches(labels.Set(n.info.Node().Labels)):
		return outsidePool
	case group.Flavor != "" && group.Flavor != n.flavor:
		return outsideFlavor
	case r.Exclude.Has(gangs.Assignment{PodSet: group.Shape.podSet, Node: n.name}):
		return excluded
	default:
		return r.Access.Closed.refusal(n.name)
	}
}

// Place returns an assignment for every member, or else a shortfall. The members pass the filters if they are bound in the returned
// order. Place leaves the cluster unchanged.
//
// The search is greedy. It may miss a packing of different pod sets, but any placement that it returns is valid. A shortfall means
// nothing if the meter has stopped.
func (c *Cluster) Place(ctx context.Context, request Request) ([]gangs.Assignment, *Shortfall) {
	if request.Pin != nil {
		return c.placePinned(request)
	}
	// Place large members first, because small members fit in the room that is left.
	request.Groups = slices.DeleteFunc(slices.Clone(request.Groups), func(group Group) bool { return group.Count == 0 })
	slices.SortStableFunc(request.Groups, func(a, b Group) int { return cmp.Compare(c.share(b.Shape.needs), c.share(a.Shape.needs)) })
	if request.Topology != (v1.Topology{}) && len(request.Groups) > 0 {
		assignments, shortfall := c.placeTogether(ctx, request)
		if shortfall != nil && request.Topology.Required != "" {
			shortfall.Alone = false
		}
		return assignments, shortfall
	}
	return c.placeOn(ctx, request, area{nodes: c.snapshot.listed})
}

// firstFew is how many nodes Fits tries first, beyond one for each member.
const firstFew = 32

// Fits returns the shortfall of Place. If any nodes will do for the members, it ranks no more than the first few.
func (c *Cluster) Fits(ctx context.Context, request Request) *Shortfall {
	if len(request.Groups) == 1 && request.Topology == (v1.Topology{}) && request.Pin == nil && !request.Groups[0].Shape.DependsOnOtherPods() {
		quick, nodes := request, c.snapshot.listed
		quick.Unexplained = true
		if few := request.Groups[0].Count + firstFew; few < len(nodes)/2 {
			if _, shortfall := c.placeOn(ctx, quick, area{nodes: nodes[:few]}); shortfall == nil {
				return nil
			}
		}
	}
	_, shortfall := c.Place(ctx, request)
	return shortfall
}

// area is the nodes that a search may use. tiers, if set, ranks the nodes ahead of every other preference.
type area struct {
	nodes []*node
	tiers map[*node]int
}

func (c *Cluster) placeOn(ctx context.Context, request Request, within area) ([]gangs.Assignment, *Shortfall) {
	groups := slices.Clone(request.Groups)
	assignments, shortfall := c.try(ctx, request, within, groups, true)
	if shortfall == nil || shortfall.Alone || c.meter.Stopped(ctx) {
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

func (c *Cluster) try(ctx context.Context, request Request, within area, groups []Group, preferences bool) ([]gangs.Assignment, *Shortfall) {
	s := &search{Cluster: c, area: within, request: request, preferences: preferences}
	defer s.undoFrom(0)
	for _, p := range s.partsOf(ctx, groups) {
		if shortfall := s.assignPart(ctx, p); shortfall != nil {
			return nil, shortfall
		}
	}
	return s.assignments, nil
}
