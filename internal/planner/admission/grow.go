package admission

import (
	"context"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// growthDivisor bounds the growth of one turn to a quarter of the gang's size, so that the queues are compared again in between.
const growthDivisor = 4

// growInTurn gives an admitted elastic gang more members, if there is room that no gang ahead of it waits for.
func (c *cycle) growInTurn(ctx context.Context, e *entry) {
	lacking := c.mayGrowBy(e)
	if lacking == 0 {
		c.dropGrowth(e)
		return
	}
	allowed, before := c.allowances.of(e.key.Namespace), c.meter.Total
	if !c.allowances.grants(e, allowed) {
		return
	}
	c.meter.Within(c.newBudgets(1), func() { c.grow(ctx, e, lacking) })
	allowed.spent, e.servedAt = allowed.spent+c.meter.Total-before, c.revision
}

// mayGrowBy returns how many more members a gang has work for, or 0 if it can't take any now.
func (c *cycle) mayGrowBy(e *entry) int32 {
	set := gangs.ElasticSet(e.sized().Spec.PodSets)
	starts := e.posted.Action == gangs.Admit && !e.posted.Placement.Pending
	runs := e.active && !e.awaitsNodes && (e.posted.Action == gangs.Undecided || e.posted.Action == gangs.Resize)
	if set == nil || (!starts && !runs) || c.needReplan.Has(e) || e.gang.Spec.Unresumable || e.failedToStart || !c.clock.Reached(e.mayReplanAt) {
		return 0
	}
	if _, rejected := c.checkQueue(e); rejected {
		return 0
	}
	return set.Elastic.Max - set.Count
}

func (c *cycle) grow(ctx context.Context, e *entry, lacking int32) {
	awaited := e.sized().Status.Memory.Awaited
	if awaited > 0 {
		lacking = min(lacking, awaited)
	}
	if e.growth != nil && e.growth.reserved != nil && c.useReservation(ctx, e, lacking) {
		return
	}
	one := c.growthBy(e, 1)
	if c.passesAnother(ctx, one) {
		c.await(e, 0)
		return
	}
	offer := c.offerFreeRoom(ctx, one, nil)
	if offer.Action == gangs.Admit {
		for step := min(lacking, int32(len(e.planned()))/growthDivisor); step > 1; step /= 2 {
			if larger := c.offerFreeRoom(ctx, c.growthBy(e, step), nil); larger.Action == gangs.Admit {
				offer = larger
				break
			}
		}
		c.extend(e, gangs.Assignments(offer.Placement))
		return
	}
	if !offer.settled && !e.proposed && !c.meter.Stopped(ctx) {
		if offer = c.reclaim(ctx, e, lacking, offer); offer.Placement != nil {
			return
		}
	}
	if c.policy(e).Capacity != v1.CapacityAutoscaled || (offer.Reason != v1.ReasonNoRoom && offer.Reason != v1.ReasonNeverFits) {
		lacking = 0
	}
	c.await(e, int32(sort.Search(int(lacking), func(more int) bool { return c.excess(c.newGrowth(e, int32(more)+1)) != nil })))
}

// passesAnother reports whether growth would take nodes or quota that a gang ahead in line waits for. Growth is never backfilled.
func (c *cycle) passesAnother(ctx context.Context, a *applicant) bool {
	for _, ahead := range c.unplanned {
		if _, rejected := c.checkQueue(ahead); !rejected && c.mustYield(a, ahead, scope{}) && (ahead.gang.Spec.Queue == a.gang.Spec.Queue ||
			slices.ContainsFunc(c.choicesOf(ahead).applicants, func(other *applicant) bool { return c.sharePool(a, other) })) {
			return true
		}
	}
	return slices.ContainsFunc(c.bookings.made, func(b *booking) bool {
		return b.Nodes != nil && c.mustYield(a, b.owner.entry, b.scope) && (c.interferes(b, a, nil) || c.contend(ctx, a, b.owner))
	})
}

// sharePool reports whether a node is in the pools of both gangs. It asks no filter, because that is what takes the other gang so long.
func (s *snapshot) sharePool(a, b *applicant) bool {
	own, other := s.plainRequest(a).Pool, s.plainRequest(b).Pool
	return slices.ContainsFunc(s.cluster.Nodes(), func(node *corev1.Node) bool {
		return own.Matches(labels.Set(node.Labels)) && other.Matches(labels.Set(node.Labels))
	})
}

// reclaim evicts for as many more members as the gang's guarantee covers and victims can be found for.
func (c *cycle) reclaim(ctx context.Context, e *entry, lacking int32, rejection result) result {
	step := sort.Search(int(lacking), func(more int) bool {
		return len(c.evictor.candidatesFor(c.newGrowth(e, int32(more)+1)).eligible) == 0
	})
	for ; step > 1; step /= 2 {
		if r := c.makeRoomToGrow(ctx, c.growthBy(e, int32(step)), nil, rejection); r.Placement != nil {
			return r
		}
	}
	return c.makeRoomToGrow(ctx, c.growthBy(e, 1), nil, rejection)
}

func (c *cycle) makeRoomToGrow(ctx context.Context, a *applicant, reserved *reservation, rejection result) result {
	r := c.offerOthersRoom(ctx, a, reserved, rejection, evictVictims)
	if r.Placement != nil {
		clear(c.rejections)
		c.lines.reorder(a.extends)
		c.evictor.forgetCandidates()
	}
	return r
}

// useReservation grows a gang into the room that it has made, or goes on holding that room. It reports whether it did either.
func (c *cycle) useReservation(ctx context.Context, e *entry, lacking int32) bool {
	reserved := e.growth.reserved
	a := c.growthBy(e, min(lacking, int32(len(reserved.assignments))))
	a.reserved = nil
	c.sync(a.entry)
	offer := c.offerFreeRoom(ctx, a, reserved)
	if offer.Action == gangs.Admit {
		c.extend(e, gangs.Assignments(offer.Placement))
		return true
	}
	held := offer.Placement != nil || (!offer.settled && c.makeRoomToGrow(ctx, a, reserved, offer).Placement != nil)
	c.changed = c.changed || !held
	return held
}

// extend adds assignments to a gang, which then has another turn.
func (c *cycle) extend(e *entry, more []gangs.Assignment) {
	c.postSize(e, slices.Concat(e.planned(), more), max(0, e.sized().Status.Memory.Awaited-int32(len(more))))
	c.evictor.forgetCandidates()
	c.lines.putBack(e)
}

// await has a gang keep some pods beyond its placement, for an autoscaler to see.
func (c *cycle) await(e *entry, pods int32) {
	if pods != e.sized().Status.Memory.Awaited {
		c.postSize(e, e.planned(), pods)
	}
}

func (c *cycle) postSize(e *entry, assignments []gangs.Assignment, awaited int32) {
	decision := e.posted
	if decision.Awaited = awaited; decision.Action != gangs.Admit {
		c.resize(e, assignments, decision)
		return
	}
	decision.Placement = gangs.Placement(assignments)
	c.post(e, decision)
}

// growthBy returns a gang's request for more members. The last request is kept, with its standing rejection and its reservation.
func (s *snapshot) growthBy(e *entry, members int32) *applicant {
	last := e.growth
	if last != nil && last.class == e.class && last.choices.epoch == s.epochOf(e) && last.gang.Spec.PodSets[0].Count == members &&
		last.awaitedPods == int(e.sized().Status.Memory.Awaited) {
		return last.choices.value.applicants[0]
	}
	a := s.newGrowth(e, members)
	if last != nil {
		a.preemptorState = last.preemptorState
		s.dropGrowth(e)
	}
	e.growth, a.choices = a.entry, perEpoch[choices]{value: choices{applicants: []*applicant{a}}, epoch: s.epochOf(e)}
	return a
}

// newGrowth returns a waiting gang that stands for more members of an elastic gang. It is never stored.
func (s *snapshot) newGrowth(e *entry, members int32) *applicant {
	set, status := oneMemberOf(e.elastic()), &e.sized().Status
	if set.Count = members; status.Memory.Awaited > 0 {
		set.Quota = nil // These pods exist, and are in their namespace's quotas already.
	}
	gang := *e.gang
	gang.Name, gang.Spec.PodSets = gang.Name+"/growth", []v1.PodSet{set}
	gang.Status = v1.GangStatus{
		Phase: v1.GangQueued, Limits: status.Limits, Attempts: status.Attempts, PriorityChange: status.PriorityChange,
		Memory: v1.Memory{InLine: true, AvoidNodes: status.Memory.AvoidNodes, QueuesAbove: status.Memory.QueuesAbove},
	}
	growth := newEntry(gangs.Key(&gang))
	growth.gang, growth.proposed, growth.extends = &gang, true, e
	growth.fromSpec, growth.fromStatus = e.fromSpec, readStatus(&gang)
	growth.total, growth.choices, growth.awaitedPods = quota.ByFlavor(gang.Spec.PodSets, nil), perEpoch[choices]{}, int(status.Memory.Awaited)
	if e.active {
		return s.newApplicant(growth, status.Flavors)
	}
	return s.newApplicant(growth, e.posted.Flavors)
}

// endGrowth is for a gang that will grow no more. It takes back the evictions for its growth that are not stored yet.
func (s *snapshot) endGrowth(e *entry) {
	if e.growth != nil {
		s.cancelEvictions(e.growth.victims)
	}
	s.dropGrowth(e)
}

// dropGrowth forgets a gang's request for more members, and frees the room that was held for it.
func (s *snapshot) dropGrowth(e *entry) {
	if growth := e.growth; growth != nil && growth.reserved != nil {
		growth.reserved, s.changed = nil, true
		s.sync(growth)
	}
	e.growth = nil
}
