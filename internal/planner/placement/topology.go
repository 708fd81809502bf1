package placement

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// domain is the nodes that have the same value for a label.
type domain struct {
	value string
	nodes []*node
	// room is how many of the gang's largest members fit in the domain's free resources. Other rules may allow fewer.
	room int
	// avoided counts the domain's nodes that are in the request's Avoid.
	avoided int
	// beside says that the gang already has members in the domain.
	beside bool
}

// placeTogether places a gang that has a topology. It first tries to fit the gang in one preferred domain, within any required domain.
// Failing that, it spreads the gang over one required domain.
func (c *Cluster) placeTogether(ctx context.Context, request Request) ([]gangs.Assignment, *Shortfall) {
	required, preferred := request.Topology.Required, request.Topology.Preferred
	outer := []*domain{{nodes: c.snapshot.listed, room: request.Groups[0].Count}}
	if required != "" {
		outer = c.domains(ctx, request, c.snapshot.listed, required)
		if slices.ContainsFunc(outer, func(d *domain) bool { return d.beside }) {
			outer = outer[:1]
		}
	}
	inner := map[*domain][]*domain{}
	if preferred != "" {
		for _, d := range outer {
			inner[d] = c.domains(ctx, request, d.nodes, preferred)
		}
		var all []*domain
		for _, d := range outer {
			all = append(all, inner[d]...)
		}
		slices.SortStableFunc(all, tightestFirst)
		if assignments := c.placeInOne(ctx, request, all, nil); assignments != nil {
			return assignments, nil
		}
	}
	if assignments := c.placeInOne(ctx, request, outer, inner); assignments != nil {
		return assignments, nil
	}

	var roomiest area
	if len(outer) > 0 {
		roomiest.nodes = slices.MaxFunc(outer, func(a, b *domain) int { return a.room - b.room }).nodes
	}
	assignments, shortfall := c.placeOn(ctx, request, roomiest)
	if shortfall != nil {
		// Another domain may have refused the gang because of a rule between pods.
		shortfall.Domain, shortfall.BetweenPods = required, shortfall.BetweenPods || slices.ContainsFunc(request.Groups, func(g Group) bool { return g.Shape.DependsOnOtherPods() })
	}
	return assignments, shortfall
}

// placeInOne returns assignments in the first domain that fits the gang, or nil. parts holds each domain's preferred domains. The
// parts with the most room are filled first, so that the gang spans few parts.
func (c *Cluster) placeInOne(ctx context.Context, request Request, domains []*domain, parts map[*domain][]*domain) []gangs.Assignment {
	for _, d := range domains {
		if d.room < request.Groups[0].Count {
			continue
		}
		within := area{nodes: d.nodes, tiers: map[*node]int{}}
		roomiestLast := slices.SortedStableFunc(slices.Values(parts[d]), func(a, b *domain) int { return a.room - b.room })
		for i, part := range roomiestLast {
			for _, n := range part.nodes {
				within.tiers[n] = -1 - i // Nodes with no such label come last.
			}
		}
		if assignments, shortfall := c.placeOn(ctx, request, within); shortfall == nil {
			return assignments
		}
	}
	return nil
}

// domains groups the given nodes by a label, and returns the best domain first. Nodes outside the pool are left out.
func (c *Cluster) domains(ctx context.Context, request Request, nodes []*node, label string) []*domain {
	shape, avoid, beside := request.Groups[0].Shape, sets.New(request.Avoid...), sets.New(request.Beside...)
	s, byNode, byValue := &search{request: request}, c.filters.prepareNodeCheck(ctx, shape), map[string]*domain{}
	for _, n := range nodes {
		value, labelled := n.info.Node().Labels[label]
		if !labelled || s.offered(shape, n) == outsidePool {
			continue
		}
		d := cmp.Or(byValue[value], &domain{value: value})
		byValue[value], d.nodes, d.beside = d, append(d.nodes, n), d.beside || beside.Has(n.name)
		if byNode.run(ctx, n).IsSuccess() {
			d.room += max(1, atMost(shape, n))
			if avoid.Has(n.name) {
				d.avoided++
			}
		}
	}
	return slices.SortedFunc(maps.Values(byValue), tightestFirst)
}

// tightestFirst orders domains. Domains that already have members come first, and then domains with no node to avoid. Among equals,
// the domain with the least room comes first, which keeps large domains free.
func tightestFirst(a, b *domain) int {
	if a.beside != b.beside {
		if a.beside {
			return -1
		}
		return 1
	}
	return cmp.Or(min(1, a.avoided)-min(1, b.avoided), a.room-b.room, cmp.Compare(a.value, b.value))
}

// Suitable returns the nodes in a pool that would take some member of a gang.
func (c *Cluster) Suitable(ctx context.Context, request Request) sets.Set[string] {
	s, names := &search{request: request}, sets.New[string]()
	for _, group := range request.Groups {
		byNode := c.filters.prepareNodeCheck(ctx, group.Shape)
		for _, n := range c.snapshot.listed {
			if s.offered(group.Shape, n).IsSuccess() && byNode.run(ctx, n).IsSuccess() {
				names.Insert(n.name)
			}
		}
	}
	return names
}
