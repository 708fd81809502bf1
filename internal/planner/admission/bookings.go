package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// maxBookingTries bounds the unlike gangs of one queue that are considered for a booking in a cycle.
const maxBookingTries = 8

// bookings holds the bookings of one cycle, which are worked out anew each time.
type bookings struct {
	*snapshot
	clock *timing.Clock
	// made are in the order in which their owners were tried.
	made []*booking
	// tried holds the classes of the gangs that were considered, by their queue and by the namespace that blocks them, if any.
	tried map[scope][]class
}

// booking is a blocked gang's booking.
type booking struct {
	backfill.Booking
	owner *applicant
	// assignments is nil if only quota is booked, for a gang whose nodes an autoscaler is yet to add.
	assignments []gangs.Assignment
	// gone are the holdings that have ended by the booking's start.
	gone []*holding
	// ahead are the bookings that this one must not delay.
	ahead []*booking
	scope scope
	// budget is for placing the owner again, each time that another gang might be backfilled.
	budget *placement.Budget
}

// scope says which gangs must not delay a booking: those in or below a queue, and in a namespace. An empty field rules out no gang.
type scope struct{ queue, namespace string }

// bookingBudgets is how many budgets of a turn a booking has in each cycle.
const bookingBudgets = 4

func newBookings(s *snapshot, clock *timing.Clock) *bookings {
	return &bookings{snapshot: s, clock: clock, tried: map[scope][]class{}}
}

// bookIfBlocked gives a booking to the first blocked gang of each queue, on each set of nodes.
// It returns the decision, with the booking added to its outlook and its message.
func (c *cycle) bookIfBlocked(ctx context.Context, e *entry, decision gangs.Decision) gangs.Decision {
	bs := c.bookings
	bs.booked.Delete(e)
	if decision.Action != gangs.Wait || !blocked(decision.Reason) || !bs.considers(e, decision.Reason) {
		return decision
	}
	applicants, _ := c.applicantsOf(e)
	applicants = slices.DeleteFunc(slices.Clone(applicants), func(a *applicant) bool { return !bs.isFirstBlocked(ctx, a) })
	if len(applicants) == 0 {
		return decision
	}
	quotaWillDo := (decision.Reason == v1.ReasonQueueFull || decision.Reason == v1.ReasonNamespaceQuotaFull) && bs.policy(e).Capacity == v1.CapacityAutoscaled
	b, awaited := bs.earliestBooking(ctx, applicants, quotaWillDo)
	if bs.meter.Stopped(ctx) {
		e.slow = true
		bs.needDraft.Insert(e)
		return decision
	}
	bs.made = append(bs.made, b)
	if b.Nodes == nil {
		decision.Message += "; it waits for pods that no queue manages, or for nodes to come"
		return decision
	}
	maxIdle := time.Duration(*bs.policy(e).Backfill.MaxIdleSeconds) * time.Second
	b.Hold(&e.holds, maxIdle, func() bool { return bs.hasIdleRoom(b) }, bs.clock)
	if b.scope.queue != e.gang.Spec.Queue {
		decision.Outlook.Booking = gangs.Placement(b.assignments)
		bs.booked.Insert(e)
	}
	if !b.Timed() {
		decision.Message += fmt.Sprintf("; it waits for %s, which has no deadline", awaited.nameFor(e))
	} else if b.Start.After(bs.clock.Now) {
		decision.Message += fmt.Sprintf("; expected at %s, when %s reaches its deadline", phrase.Time(b.Start), awaited.nameFor(e))
	}
	return decision
}

// earliestBooking books the applicant that can start first. It also returns the holding whose end that start waits for, if any.
func (bs *bookings) earliestBooking(ctx context.Context, applicants []*applicant, quotaWillDo bool) (best *booking, awaited *holding) {
	for _, a := range applicants {
		b := &booking{owner: a, scope: bs.scopeOf(ctx, a), budget: bs.newBudgets(bookingBudgets)}
		if last := bs.findStart(ctx, b, quotaWillDo); best == nil || (b.Nodes != nil && (best.Nodes == nil || b.Start.Before(best.Start))) {
			best, awaited = b, last
		}
	}
	return best, awaited
}

// findStart fills in when and where a booking's owner can start. It returns the holding whose end that start waits for, if any.
func (bs *bookings) findStart(ctx context.Context, b *booking, quotaWillDo bool) (awaited *holding) {
	a := b.owner
	bs.whatIf(func(w *whatIf) {
		t := w.timelineFor(a.entry, bs.clock.Now)
		for _, earlier := range bs.made {
			if earlier.assignments != nil && bs.mustYield(a, earlier.owner.entry, earlier.scope) {
				b.ahead = append(b.ahead, earlier)
				t.expect(earlier.owner, earlier.assignments, earlier.Start)
			}
		}
		assignments, start := t.earliest(ctx, a)
		if assignments != nil || (quotaWillDo && t.Search(func() bool { return bs.excess(a) == nil })) {
			start, b.Nodes = t.Time(), sets.New[string]()
		}
		for _, assignment := range assignments {
			b.Nodes.Insert(assignment.Node)
		}
		b.assignments, b.Interval = assignments, a.runFrom(start)
		b.gone = slices.DeleteFunc(t.Ended(), func(h *holding) bool { return h.hypothetical })
		awaited, _ = t.LastEnded()
	})
	return awaited
}

// considers reports whether a blocked gang is the first of its class in its queue, and one of the first few classes.
func (bs *bookings) considers(e *entry, reason v1.Reason) bool {
	line := scope{queue: e.gang.Spec.Queue}
	if reason == v1.ReasonNamespaceQuotaFull {
		line.namespace = e.key.Namespace
	}
	if tried := bs.tried[line]; len(tried) >= maxBookingTries || slices.Contains(tried, e.class) {
		return false
	}
	bs.tried[line] = append(bs.tried[line], e.class)
	return true
}

// isFirstBlocked reports whether no gang of the same queue that could use the same nodes has a booking that binds this gang.
func (bs *bookings) isFirstBlocked(ctx context.Context, a *applicant) bool {
	return a.overLimit == nil && !slices.ContainsFunc(bs.made, func(b *booking) bool {
		return b.Nodes != nil && b.owner.gang.Spec.Queue == a.gang.Spec.Queue && b.scope.covers(a.key.Namespace) &&
			(b.assignments == nil || bs.contend(ctx, a, b.owner))
	})
}

func (s scope) covers(namespace string) bool { return s.namespace == "" || s.namespace == namespace }

// scopeOf returns the scope of a gang's booking.
//
// The first booking binds every queue or, if a limit blocks its owner, the queues or the namespace under that limit.
// A later booking that contends with an earlier one binds only its own queue. That keeps the queue from starving its own large gangs.
func (bs *bookings) scopeOf(ctx context.Context, a *applicant) (of scope) {
	if excess := bs.excess(a); excess != nil && excess.ResourceQuota != "" {
		of.namespace = a.key.Namespace
	} else if excess != nil && !a.awaitsNodes {
		of.queue = excess.Queue
	}
	if slices.ContainsFunc(bs.made, func(b *booking) bool {
		return b.Nodes != nil && bs.mustYield(a, b.owner.entry, b.scope) && (b.scope != scope{} || bs.contend(ctx, a, b.owner))
	}) {
		of.queue = a.gang.Spec.Queue
	}
	return of
}

// mustYield reports whether a gang must not delay another gang's booking. A gang within its queue's guarantee yields to no other queue.
func (s *snapshot) mustYield(a *applicant, owner *entry, of scope) bool {
	policy := s.policy(a.entry)
	return (of.queue == "" || policy.Below(of.queue)) && of.covers(a.key.Namespace) && !s.usage.Claim(policy, a.demand).Against(s.policy(owner))
}

func (s *snapshot) hasIdleRoom(b *booking) bool {
	return slices.ContainsFunc(b.assignments, func(assignment gangs.Assignment) bool {
		return s.cluster.HasRoom(b.owner.shapes[assignment.PodSet], assignment.Node)
	})
}
