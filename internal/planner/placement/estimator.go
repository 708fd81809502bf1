package placement

import (
	"context"
	"slices"
)

// Estimator keeps an upper bound on the room for a request, from sums of free resources. It is updated whenever an occupant is added
// or removed, at a cost that doesn't grow with the number of nodes.
type Estimator struct {
	snapshot *snapshot
	groups   []*groupRoom
}

// groupRoom is the room for one group, ignoring the request's other groups.
type groupRoom struct {
	Group
	// bySlot holds each node's room, by the node's slot. ample counts the domains that have room for the whole group.
	bySlot []nodeRoom
	ample  int
}

// nodeRoom is the room on one node, with a pointer to the total room of the node's domain. domain is nil if no eviction could make the
// node suitable.
type nodeRoom struct {
	room   int
	domain *int
}

// Estimator returns an estimator for a request. Close the estimator before any node is added, updated or removed.
func (c *Cluster) Estimator(ctx context.Context, request Request) *Estimator {
	e := &Estimator{snapshot: c.snapshot}
	for _, group := range request.Groups {
		if group.Count == 0 || request.Pin != nil || !c.meter.afford(ctx, Work(len(c.snapshot.listed))) {
			continue
		}
		room := &groupRoom{Group: group, bySlot: make([]nodeRoom, c.snapshot.slots)}
		byNode, domains := c.filters.prepareNodeCheck(group.Shape), map[string]*int{}
		for _, n := range c.snapshot.listed {
			var domain string
			if label := request.Topology.Required; label != "" {
				var labelled bool
				if domain, labelled = n.info.Node().Labels[label]; !labelled {
					continue
				}
			}
			if !request.offers(group, n).IsSuccess() || byNode.unresolvable(ctx, n) {
				continue
			}
			if domains[domain] == nil {
				domains[domain] = new(int)
			}
			room.bySlot[n.slot].domain = domains[domain]
			room.measure(n)
		}
		e.groups = append(e.groups, room)
	}
	c.snapshot.estimators = append(c.snapshot.estimators, e)
	return e
}

// MightFit reports whether the request may fit. If MightFit is false, Place is sure to fail.
func (e *Estimator) MightFit() bool {
	return !slices.ContainsFunc(e.groups, func(room *groupRoom) bool { return room.ample == 0 })
}

// Close stops updating the estimator.
func (e *Estimator) Close() {
	e.snapshot.estimators = slices.DeleteFunc(e.snapshot.estimators, func(open *Estimator) bool { return open == e })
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
