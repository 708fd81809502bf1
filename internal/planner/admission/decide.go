package admission

import (
	"context"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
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

// decide admits a gang, makes room for it, or says why it waits. If the meter stops, the gang keeps what it had, and is put off.
func (c *cycle) decide(ctx context.Context, e *entry, mode preemptionMode) (r result) {
	reserved := e.reserved
	if reserved != nil {
		e.reserved = nil
		c.sync(e)
	}
	if e.inKeptTurn = c.releaseKeptRoom(e); e.inKeptTurn {
		defer func() { c.endKeptTurn(e, r) }()
	}
	applicants, r := c.applicantsOf(e)
	switch {
	case applicants == nil:
		return r
	case e.awaitsNodes:
		r = c.placeOnNewNodes(ctx, applicants[0])
	default:
		r = c.decideAmong(ctx, applicants, reserved, mode)
	}
	if r.Placement == nil && c.meter.Stopped(ctx) {
		return c.putOff(e, reserved)
	}
	return r
}

// decideAmong first looks for free room on each choice of flavors, then for victims, and then for an autoscaler.
func (c *cycle) decideAmong(ctx context.Context, applicants []*applicant, reserved *reservation, mode preemptionMode) result {
	if !slices.ContainsFunc(applicants, reserved.isFor) {
		reserved = nil // Its queue has dropped the flavor.
	}
	rejections := make([]result, len(applicants))
	for i, a := range applicants {
		if rejections[i] = c.offerFreeRoom(ctx, a, reserved); rejections[i].Placement != nil {
			return rejections[i]
		}
	}
	for i, a := range applicants {
		// A gang that has evicted others for one flavor evicts nobody for another.
		if rejections[i].settled || (reserved != nil && !reserved.isFor(a)) {
			continue
		}
		if rejections[i] = c.offerOthersRoom(ctx, a, reserved, rejections[i], mode); rejections[i].Placement != nil {
			return rejections[i]
		}
	}
	if c.policy(applicants[0].entry).Capacity == v1.CapacityAutoscaled && !c.meter.Stopped(ctx) {
		if admitted := c.scaleUp(ctx, applicants, rejections); admitted != nil {
			return *admitted
		}
	}
	return anyOf(applicants, rejections)
}

// offerFreeRoom admits a gang if it can start without evicting anyone.
func (c *cycle) offerFreeRoom(ctx context.Context, a *applicant, reserved *reservation) result {
	if a.overLimit != nil {
		return overLimit(a.overLimit).final()
	}
	if a.pinned != nil && a.pinned.pin == nil {
		return a.pinned.rejection.final()
	}
	c.reviewSetAside(ctx, a)
	if reserved == nil && c.stillRejected(a) {
		return a.standing.result.final()
	}
	offer := c.bookings.offer(ctx, a, c.request(a), offerOptions{hadReservation: reserved.isFor(a) || a.resumes()})
	if offer.Action != gangs.Admit {
		return offer
	}
	// Other room may be booked, or spread over several domains. To take it would make the evictions needless.
	awaitsVictims := reserved != nil && slices.ContainsFunc(a.victims, func(victim *entry) bool { return c.holders.Has(victim) && (victim.leaving() || victim.sheds()) })
	if awaitsVictims && (len(c.bookings.made) > 0 || a.gang.Spec.Topology.Preferred != "") {
		return c.reserve(a.entry, reserved)
	}
	a.lostReservations, offer.Passed = 0, slices.Concat(offer.Passed, a.termsKept())
	return offer
}

// offerOthersRoom makes room for a gang that found none free, if any victims would do.
func (c *cycle) offerOthersRoom(ctx context.Context, a *applicant, reserved *reservation, offer result, mode preemptionMode) (r result) {
	switch shortfall := c.shortfallOnEmptyNodes(ctx, a); {
	case shortfall != nil:
		r = wait(v1.ReasonNeverFits, "even on empty nodes, it %s", shortfall)
		if len(a.largestNode) > 0 {
			r.Message += "; no node has more than " + phrase.Resources(a.largestNode)
		}
		r.specific, r.shortfall = shortfall.BetweenPods, shortfall
		r = r.after(offer.basis)
	case mode == evictNobody:
		offer.specific = true
		return offer
	default:
		r = c.evictor.makeRoom(ctx, a, reserved, offer, mode)
	}
	if reserved == nil && !c.meter.Stopped(ctx) {
		c.noteRejection(a, r)
	}
	return r
}

// applicantsOf returns the ways in which a gang could run. If there are none, it returns the rejection.
func (c *cycle) applicantsOf(e *entry) ([]*applicant, result) {
	if rejection, rejected := c.checkQueue(e); rejected {
		return nil, rejection
	}
	switch choices := c.choicesOf(e); {
	case choices.applicants == nil && !e.awaitsNodes:
		return nil, wait(v1.ReasonFlavorNotFound, "%s", choices.problem)
	case e.slow:
		return c.applicantsFromDraft(e, c.clock)
	case e.awaitsNodes:
		return []*applicant{c.applicantWith(e, e.gang.Status.Flavors)}, result{} // Its pods have that flavor's selector.
	default:
		return choices.applicants, result{}
	}
}

// checkQueue rejects a gang that its queue would keep out however much room there is.
func (s *snapshot) checkQueue(e *entry) (rejection result, rejected bool) {
	queue, policy := e.gang.Spec.Queue, s.policy(e)
	switch {
	case e.fault != nil:
		return wait(v1.ReasonInvalidJob, "%v", e.fault), true
	case policy == nil:
		return wait(v1.ReasonQueueNotFound, "there is no Queue named %s%s", queue, s.suggestQueue(e)), true
	case policy.Fault != nil:
		return wait(v1.ReasonQueueInvalid, "queue %s is invalid: %v", queue, policy.Fault), true
	case !policy.Namespaces.Matches(s.namespaces[e.gang.Namespace]):
		return wait(v1.ReasonNamespaceNotAllowed, "queue %s takes jobs only from namespaces with %s", queue, policy.Namespaces), true
	case !policy.AcceptsJobs && !e.active && e.extends == nil:
		return wait(v1.ReasonJobsNotAccepted, "queue %s has acceptsJobs: false; name one of the queues below it", queue), true
	case policy.PausedBy != "":
		return wait(v1.ReasonQueuePaused, "queue %s is paused", policy.PausedBy), true
	}
	if spending, spent := s.spentBudget(e); spent {
		return wait(v1.ReasonBudgetSpent, "%s", spending.Explain()), true
	}
	return result{}, false
}
