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
	// risky says that the gang would not fit without the nodes that have a bad record.
	risky bool
	// beside says that the gang already has members in the domain. preferred says that it has nodes kept or reserved there.
	beside, preferred bool
}

// placeTogether places a gang that has a topology. It first tries to fit the gang in one preferred domain, within any required domain.
// Failing that, it spreads the gang over one required domain.
func (c *Cluster) placeTogether(ctx context.Context, request Request) ([]gangs.Assignment, *Shortfall) {
	required, preferred := request.Topology.Required, request.Topology.Preferred
	outer := []*domain{{nodes: c.snapshot.listed, room: request.Groups[0].Count}}
	if required != "" {
		outer = c.domains(ctx, request, request.Groups[0], c.snapshot.listed, byLabels(required))
		if slices.ContainsFunc(outer, func(d *domain) bool { return d.beside }) {
			outer = outer[:1]
		}
	}
	inner := map[*domain][]*domain{}
	if preferred != "" {
		for _, d := range outer {
			inner[d] = c.domains(ctx, request, request.Groups[0], d.nodes, byLabels(preferred))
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
		shortfall.Domain, shortfall.BetweenPods = cmp.Or(shortfall.Domain, required), shortfall.BetweenPods || slices.ContainsFunc(request.Groups, func(g Group) bool { return g.Shape.DependsOnOtherPods() })
	}
	return assignments, shortfall
}

// placeInOne returns assignments in the first domain that fits the gang, or nil. inner holds each domain's preferred domains.
func (c *Cluster) placeInOne(ctx context.Context, request Request, domains []*domain, inner map[*domain][]*domain) []gangs.Assignment {
	for _, d := range domains {
		if d.room < request.Groups[0].Count {
			continue
		}
		if assignments, shortfall := c.placeOn(ctx, request, area{nodes: d.nodes, tiers: roomiestFirst(inner[d])}); shortfall == nil {
			return assignments
		}
	}
	return nil
}

// roomiestFirst returns tiers that fill the domains with the most room first, so that a gang spans few of them.
func roomiestFirst(domains []*domain) map[*node]int {
	tiers := map[*node]int{}
	for i, d := range slices.SortedStableFunc(slices.Values(domains), func(a, b *domain) int { return a.room - b.room }) {
		for _, n := range d.nodes {
			tiers[n] = -1 - i // Nodes in no domain come last.
		}
	}
	return tiers
}

// domainFunc names a node's domain, if it has one.
type domainFunc func(*node) (value string, found bool)

// byLabels puts nodes in one domain if they have the same value for each of the labels.
func byLabels(keys ...string) domainFunc {
	return func(n *node) (joined string, found bool) {
		for i, key := range keys {
			value, labelled := n.info.Node().Labels[key]
			if !labelled {
				return "", false
			} else if i > 0 {
				joined += " "
			}
			joined += value
		}
		return joined, true
	}
}

// domains divides nodes into domains, and returns the best domain for a group first. Nodes outside the pool are left out.
func (c *Cluster) domains(ctx context.Context, request Request, group Group, nodes []*node, domainOf domainFunc) []*domain {
	if !c.meter.afford(ctx, filterWork*Work(len(nodes))) {
		return nil
	}
	avoid, beside := sets.New(request.Avoid...), sets.New[string]()
	for _, kept := range request.Beside {
		beside.Insert(kept.Node)
	}
	byNode, byValue, trusted := c.filters.prepareNodeCheck(group.Shape), map[string]*domain{}, map[*domain]int{}
	for _, n := range nodes {
		value, found := domainOf(n)
		offer := request.offers(group, n)
		if !found || offer == outsidePool {
			continue
		}
		d := cmp.Or(byValue[value], &domain{value: value})
		byValue[value], d.nodes, d.beside = d, append(d.nodes, n), d.beside || beside.Has(n.name)
		if room := atMost(group.Shape, n); room > 0 && (offer == nil || offer == excluded) && byNode.run(ctx, n).IsSuccess() {
			d.room += room
			if avoid.Has(n.name) {
				d.avoided++
			}
			if !request.Access.distrusts(n.name) {
				trusted[d] += room
			}
			d.preferred = d.preferred || inAny(request.Access.Preferred, n.name)
		}
	}
	for _, d := range byValue {
		d.risky = trusted[d] < min(d.room, group.Count)
	}
	return slices.SortedFunc(maps.Values(byValue), tightestFirst)
}

// tightestFirst orders domains. Domains that already have members come first, then those with preferred nodes, and then those with no
// node to avoid. Among equals, the domain with the least room comes first, which keeps large domains free.
func tightestFirst(a, b *domain) int {
	return cmp.Or(firstIf(a.beside, b.beside), firstIf(a.preferred, b.preferred), min(1, a.avoided)-min(1, b.avoided), firstIf(b.risky, a.risky),
		a.room-b.room, cmp.Compare(a.value, b.value))
}

// firstIf orders true before false.
func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// Suitable returns the nodes in a pool that would take some member of a gang.
func (c *Cluster) Suitable(ctx context.Context, request Request) sets.Set[string] {
	if request.Pin != nil {
		return request.Pin.nodeNames()
	}
	names := sets.New[string]()
	for _, group := range request.Groups {
		byNode := c.filters.prepareNodeCheck(group.Shape)
		for _, n := range c.snapshot.listed {
			if request.offers(group, n).IsSuccess() && atMost(group.Shape, n) > 0 && byNode.run(ctx, n).IsSuccess() {
				names.Insert(n.name)
			}
		}
	}
	return names
}
