package placement

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
)

// part is the groups of a gang that are tied to each other, by pod affinity or by a shared claim.
//
// Placed one by one, such members follow the first into its domain, which may be too small for them. So each domain that could hold
// the whole part is tried.
type part struct {
	groups []Group
	// required and preferred are the topology keys of the terms that tie the groups.
	required  sets.Set[string]
	preferred map[string]int32
	// sharesClaim says that all the members must reach the same devices.
	sharesClaim bool
}

// partsOf divides groups into parts, in the order of each part's first group.
func (s *search) partsOf(ctx context.Context, groups []Group) []*part {
	partOf := make([]*part, len(groups))
	for i, group := range groups {
		partOf[i] = &part{groups: []Group{group}}
	}
	for i, group := range groups {
		info := group.Shape.info
		terms := len(info.RequiredAffinityTerms) + len(info.PreferredAffinityTerms)
		if (terms == 0 && group.Shape.demand == nil) || group.Shape.exclusive != nil || !s.meter.afford(ctx, Work(terms*len(groups))) {
			continue
		}
		for j, other := range groups {
			if other.Shape.exclusive == nil && s.tie(partOf[i], group.Shape, other.Shape) && partOf[i] != partOf[j] {
				merge(partOf, partOf[i], partOf[j])
			}
		}
	}
	var parts []*part
	for _, p := range partOf {
		if !slices.Contains(parts, p) {
			position := func(group Group) int { return slices.Index(groups, group) }
			slices.SortFunc(p.groups, func(a, b Group) int { return position(a) - position(b) })
			parts = append(parts, p)
		}
	}
	return parts
}

// tie notes in a part what draws one of its shapes to another shape, and reports whether anything does.
func (s *search) tie(p *part, shape, other *Shape) (tied bool) {
	draws := func(term *fwk.AffinityTerm) bool {
		matches := s.snapshot.matches(term, other.info.Pod)
		if tied = tied || matches; matches && p.required == nil {
			p.required, p.preferred = sets.New[string](), map[string]int32{}
		}
		return matches
	}
	for _, term := range shape.info.RequiredAffinityTerms {
		if draws(&term) {
			p.required.Insert(term.TopologyKey)
		}
	}
	for _, term := range shape.info.PreferredAffinityTerms {
		if s.preferences && draws(&term.AffinityTerm) {
			p.preferred[term.TopologyKey] = max(p.preferred[term.TopologyKey], term.Weight)
		}
	}
	if shape.demand != nil && other.demand != nil && sets.New(shape.demand.Shared...).HasAny(other.demand.Shared...) {
		tied, p.sharesClaim = true, true
	}
	return tied
}

func merge(partOf []*part, into, from *part) {
	into.groups, into.sharesClaim = append(into.groups, from.groups...), into.sharesClaim || from.sharesClaim
	into.required = into.required.Union(from.required)
	preferred := map[string]int32{}
	for _, p := range []*part{into, from} {
		for key, weight := range p.preferred {
			preferred[key] = max(preferred[key], weight)
		}
	}
	into.preferred = preferred
	for i := range partOf {
		if partOf[i] == from {
			partOf[i] = into
		}
	}
}

// levels returns the ways to divide the nodes into domains, from the one that meets every preference to the one that meets none.
func (s *search) levels(p *part) (levels []domainFunc) {
	if len(p.required)+len(p.preferred) == 0 && !p.sharesClaim {
		return nil
	}
	required, preferred := sets.List(p.required), sets.List(sets.KeySet(p.preferred))
	slices.SortStableFunc(preferred, func(a, b string) int { return cmp.Compare(p.preferred[b], p.preferred[a]) })
	var keys [][]string
	if len(preferred) > 1 {
		keys = append(keys, slices.Concat(required, preferred))
	}
	for _, key := range preferred {
		keys = append(keys, slices.Concat(required, []string{key}))
	}
	if len(required) > 0 || p.sharesClaim {
		keys = append(keys, required)
	}
	for _, labels := range keys {
		if !p.sharesClaim {
			levels = append(levels, byLabels(labels...))
			continue
		}
		// The claim may get devices that several nodes reach, or those of one node.
		levels = append(levels, within(byLabels(labels...), func(n *node) string { return s.snapshot.devices.SharedPools(n.info.Node()) }),
			within(byLabels(labels...), func(n *node) string { return n.name }))
	}
	return levels
}

// within divides the domains of another function further. A node with an empty key is in no domain.
func within(outer domainFunc, keyOf func(*node) string) domainFunc {
	return func(n *node) (string, bool) {
		value, found := outer(n)
		key := keyOf(n)
		return strings.Join([]string{value, key}, " "), found && key != ""
	}
}

// assignPart places a part in one domain if it can. It returns nil if all members fit.
func (s *search) assignPart(ctx context.Context, p *part) *Shortfall {
	if group := p.groups[0]; group.Shape.exclusive != nil {
		return s.assignExclusive(ctx, group)
	}
	spread := s.area
	for i, level := range s.levels(p) {
		domains := s.domains(ctx, s.request, p.groups[0], s.nodes, level)
		slices.SortStableFunc(domains, s.mostPreferredFirst(ctx, p.groups[0].Shape, domains))
		for _, d := range domains {
			if d.room >= p.groups[0].Count && s.assignInEitherOrder(ctx, p.groups, area{nodes: d.nodes, tiers: s.tiers}) {
				return nil
			}
		}
		// The filters have the last word. Other pods may satisfy the terms in several domains.
		if s.betweenPods = true; i == 0 && len(s.tiers) == 0 {
			spread.tiers = roomiestFirst(domains)
		}
	}
	return s.assignGroups(ctx, p.groups, spread)
}

// mostPreferredFirst orders domains by the best weight that the shape's preferences give one of their nodes.
func (s *search) mostPreferredFirst(ctx context.Context, shape *Shape, domains []*domain) func(a, b *domain) int {
	best, weights := map[*domain]int64{}, s.weigh(ctx, shape)
	for _, d := range domains {
		for i, n := range d.nodes {
			if weight := shape.preferred.Score(n.info.Node()) + weights.of(n); i == 0 || weight > best[d] {
				best[d] = weight
			}
		}
	}
	return func(a, b *domain) int {
		return cmp.Or(firstIf(a.beside, b.beside), min(1, a.avoided)-min(1, b.avoided), cmp.Compare(best[b], best[a]))
	}
}

// assignInEitherOrder also tries the small members first, as the large ones may be drawn to them. It undoes a failed try.
func (s *search) assignInEitherOrder(ctx context.Context, groups []Group, within area) bool {
	orders := [][]Group{groups}
	if len(groups) > 1 {
		orders = append(orders, slices.Clone(groups))
		slices.Reverse(orders[1])
	}
	placed := len(s.assignments)
	for _, order := range orders {
		if s.assignGroups(ctx, order, within) == nil {
			return true
		}
		s.undoFrom(placed)
	}
	return false
}
