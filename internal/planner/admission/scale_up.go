package admission

import (
	"context"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// scaleUp admits a gang with no nodes, on the first flavors that have quota for it. Otherwise it puts the reasons in the rejections.
// After each attempt that got no nodes, the next flavor is tried first.
func (c *cycle) scaleUp(ctx context.Context, applicants []*applicant, rejections []result) *result {
	for turn := range applicants {
		i := (turn + int(applicants[0].gang.Status.Memory.Setbacks)) % len(applicants)
		a, rejection := applicants[i], rejections[i]
		if a.overLimit != nil || (rejection.Reason != v1.ReasonNoRoom && rejection.Reason != v1.ReasonNeverFits) {
			continue
		}
		if excess := c.excess(a); excess != nil {
			rejections[i] = overQuota(excess).after(rejection.basis)
			continue
		}
		// The gang takes no node yet, but it does take quota that another gang may have booked.
		offer := c.bookings.backfill(ctx, a, nil, offerOptions{}).after(rejection.basis)
		if rejections[i] = offer; offer.Action == gangs.Admit {
			offer.Placement, offer.Message = &v1.Placement{Pending: true}, rejection.Message
			if rejection.shortfall != nil {
				offer.Message = rejection.shortfall.String()
			}
			return &offer
		}
	}
	return nil
}

// placeOnNewNodes places a gang whose pods wait for an autoscaler, once all of them fit. It evicts nobody.
//
// The pods of a later step don't exist yet, so no autoscaler adds nodes for them. If they don't fit, they are placed when they come.
func (c *cycle) placeOnNewNodes(ctx context.Context, a *applicant) (offer result) {
	later := func(set v1.PodSet) bool { return set.Arrival == v1.ArriveLater }
	if a.pinned != nil && a.pinned.pin == nil {
		return a.pinned.rejection
	}
	c.whatIf(func(w *whatIf) {
		w.SimulateRemoval(&a.current)
		offer = c.bookings.offer(ctx, a, c.request(a), offerOptions{})
		if offer.Reason == v1.ReasonNoRoom && slices.ContainsFunc(a.gang.Spec.PodSets, later) && !c.meter.Stopped(ctx) {
			offer = c.bookings.offer(ctx, a, leaveOut(c.request(a), a.gang, later), offerOptions{})
		}
	})
	if a.lacks = ""; offer.shortfall != nil {
		a.lacks = offer.shortfall.String()
	}
	if offer.Action == gangs.Admit {
		offer.Action, offer.Placement.Revision = gangs.Replan, a.gang.Status.Placement.Revision+1
		offer.Unplaced = unplaced(a.gang, offer.Placement, later)
	}
	return offer
}

// unplaced names the pod sets that match, and that have members but no place in a placement.
func unplaced(gang *v1.Gang, in *v1.Placement, matches func(v1.PodSet) bool) (names []string) {
	placed := gangs.CountByPodSet(in)
	for _, set := range gang.Spec.PodSets {
		if matches(set) && set.Count > 0 && placed[set.Name] == 0 {
			names = append(names, set.Name)
		}
	}
	return names
}
