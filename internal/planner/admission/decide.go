package admission

import (
	"context"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// preemptionMode says what to do for a gang that fits only if others are evicted.
type preemptionMode int

const (
	evictVictims preemptionMode = iota
	// nameVictims finds the victims, and leaves them running. It is for a gang that is only asked about.
	nameVictims
	// evictNobody is for a gang that is not stored yet. It may never be, and its victims would have stopped for nothing.
	evictNobody
)

// decide admits a gang, makes room for it, or says why it waits.
func (c *cycle) decide(ctx context.Context, e *entry, mode preemptionMode) result {
	reserved := e.reserved
	if reserved != nil {
		e.reserved = nil
		c.sync(e)
	}
	if rejection, rejected := c.checkQueue(e); rejected {
		return rejection
	}
	if e.awaitsNodes {
		return c.placeOnNewNodes(ctx, e)
	}

	awaitsVictims := reserved != nil && slices.ContainsFunc(e.victims, func(victim *entry) bool { return c.holders.Has(victim) && victim.leaving() })
	offer := c.bookings.offer(ctx, e, c.request(e), offerOptions{hadReservation: reserved != nil})
	if offer.Action == gangs.Admit {
		// Other room may be booked, or spread over several domains. To take it would make the evictions needless.
		if awaitsVictims && (len(c.bookings.made) > 0 || e.gang.Spec.Topology.Preferred != "") {
			return c.reserve(e, reserved)
		}
		e.lostReservations = 0
		return offer
	}

	if shortfall := c.shortfallOnEmptyNodes(ctx, e); shortfall != nil {
		never := wait(v1.ReasonNeverFits, "even on empty nodes, it %s", shortfall)
		never.specific = shortfall.BetweenPods
		return c.orScaleUp(ctx, e, never.after(offer.basis), shortfall.String())
	}
	if mode == evictNobody {
		offer.specific = true
		return offer
	}
	room := c.evictor.makeRoom(ctx, e, reserved, offer, mode)
	if room.Reason == v1.ReasonNoRoom {
		return c.orScaleUp(ctx, e, room, offer.Message)
	}
	return room
}

// checkQueue rejects a gang that its queue would keep out however much room there is.
func (s *snapshot) checkQueue(e *entry) (rejection result, rejected bool) {
	queue, policy := e.gang.Spec.Queue, s.policy(e)
	switch {
	case e.fault != nil:
		return wait(v1.ReasonInvalidJob, "%v", e.fault), true
	case policy == nil:
		return wait(v1.ReasonQueueNotFound, "there is no Queue named %s", queue), true
	case policy.Fault != nil:
		return wait(v1.ReasonQueueInvalid, "queue %s is invalid: %v", queue, policy.Fault), true
	case !policy.Namespaces.Matches(s.namespaces[e.gang.Namespace]):
		return wait(v1.ReasonNamespaceNotAllowed, "queue %s takes jobs only from namespaces with %s", queue, policy.Namespaces), true
	case policy.PausedBy != "":
		return wait(v1.ReasonQueuePaused, "queue %s is paused", policy.PausedBy), true
	}
	if excess := (*quota.Usage)(nil).Excess(policy, e.demand); excess != nil {
		return wait(v1.ReasonNeverFits, "needs %s %s; the limit of queue %s is %s", &excess.Needed, excess.Resource, excess.Queue, &excess.Limit), true
	}
	return result{}, false
}

// orScaleUp admits a gang with no nodes if its queue has an autoscaler. Otherwise it returns the rejection.
func (c *cycle) orScaleUp(ctx context.Context, e *entry, rejection result, shortfall string) result {
	if c.policy(e).Capacity != v1.CapacityAutoscaled {
		return rejection
	}
	if excess := c.excess(e); excess != nil {
		return queueFull(excess).after(rejection.basis)
	}
	// The gang takes no node yet, but it does take quota that another gang may have booked.
	offer := c.bookings.backfill(ctx, e, nil, offerOptions{})
	if offer.Action == gangs.Admit {
		offer.Placement, offer.Message = &v1.Placement{Pending: true}, shortfall
	}
	return offer.after(rejection.basis)
}

// placeOnNewNodes places a gang whose pods wait for an autoscaler, once all of them fit. It evicts nobody.
func (c *cycle) placeOnNewNodes(ctx context.Context, e *entry) (offer result) {
	c.whatIf(func(w *whatIf) {
		w.SimulateRemoval(&e.current)
		offer = c.bookings.offer(ctx, e, c.request(e), offerOptions{})
	})
	if offer.Action == gangs.Admit {
		offer.Action, offer.Placement.Revision = gangs.Replan, e.gang.Status.Placement.Revision+1
	}
	return offer
}
