package placement

import (
	"context"
	"slices"
)

// Estimator bounds the room for a request by sums. It follows the cluster's
// occupants as they come and go, at a cost that does not grow with the nodes.
type Estimator struct {
	snapshot *snapshot
	groups   []*groupRoom
}

// groupRoom is the room for one group, taken by itself.
type groupRoom struct {
	Group
	// bySlot has the nodes' shares. ample counts the domains that hold the whole group.
	bySlot []nodeRoom
	ample  int
}

// nodeRoom is a node's part in the room of its domain, which is nil if no eviction would make the node suit.
type nodeRoom struct {
	room   int
	domain *int
}

// Estimator returns a gauge for a request. Close it before any node changes.
func (c *Cluster) Estimator(ctx context.Context, request Request) *Estimator {
	g, s := &Estimator{snapshot: c.snapshot}, &search{request: request}
	for _, group := range request.Groups {
		if group.Count == 0 {
			continue
		}
		room := &groupRoom{Group: group, bySlot: make([]nodeRoom, c.snapshot.slots)}
		byNode, domains := c.filters.prepareNodeCheck(ctx, group.Shape), map[string]*int{}
		for _, n := range c.snapshot.listed {
			var domain string
			if label := request.Topology.Required; label != "" {
				var labelled bool
				if domain, labelled = n.info.Node().Labels[label]; !labelled {
					continue
				}
			}
			if !s.offered(group.Shape, n).IsSuccess() || byNode.unresolvable(ctx, n) {
				continue
			}
			if domains[domain] == nil {
				domains[domain] = new(int)
			}
			room.bySlot[n.slot].domain = domains[domain]
			room.measure(n)
		}
		g.groups = append(g.groups, room)
	}
	c.snapshot.estimators = append(c.snapshot.estimators, g)
	return g
}

// MightFit is false only where Place would fail.
func (g *Estimator) MightFit() bool {
	return !slices.ContainsFunc(g.groups, func(room *groupRoom) bool { return room.ample == 0 })
}

// Close stops the gauge from following the cluster.
func (g *Estimator) Close() {
	g.snapshot.estimators = slices.DeleteFunc(g.snapshot.estimators, func(open *Estimator) bool { return open == g })
}

func (r *groupRoom) measure(n *node) {
	if n.slot >= len(r.bySlot) || r.bySlot[n.slot].domain == nil {
		return
	}
	share, room := &r.bySlot[n.slot], atMost(r.Shape, n)
	wasAmple := *share.domain >= r.Count
	*share.domain, share.room = *share.domain+room-share.room, room
	switch ample := *share.domain >= r.Count; {
	case ample && !wasAmple:
		r.ample++
	case wasAmple && !ample:
		r.ample--
	}
}
