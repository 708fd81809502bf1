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
	// tried holds, for each queue, the classes of the gangs that were considered.
	tried map[string][]class
}

// booking is a blocked gang's booking.
type booking struct {
	backfill.Booking
	owner *entry
	// assignments is nil if only quota is booked, for a gang whose nodes an autoscaler is yet to add.
	assignments []gangs.Assignment
	// gone are the holdings that have ended by the booking's start.
	gone []*holding
	// ahead are the bookings that this one must not delay.
	ahead []*booking
	// scope names the queue whose gangs, with those below it, must not delay the booking. If it is empty, no gang may.
	scope string
}

func newBookings(s *snapshot, clock *timing.Clock) *bookings {
	return &bookings{snapshot: s, clock: clock, tried: map[string][]class{}}
}

// bookIfBlocked gives a booking to the first blocked gang of each queue, on each set of nodes.
// It returns the decision, with the booking added to its outlook and its message.
func (bs *bookings) bookIfBlocked(ctx context.Context, e *entry, decision gangs.Decision) gangs.Decision {
	bs.booked.Delete(e)
	if decision.Action != gangs.Wait || !blocked(decision.Reason) || !bs.isFirstBlocked(ctx, e) {
		return decision
	}
	b := &booking{owner: e, scope: bs.scopeOf(ctx, e)}
	quotaWillDo := decision.Reason == v1.ReasonQueueFull && bs.policy(e).Capacity == v1.CapacityAutoscaled
	awaited := bs.findStart(ctx, b, quotaWillDo)
	bs.made = append(bs.made, b)
	if b.Nodes == nil {
		decision.Message += "; it waits for pods that no queue manages, or for nodes to come"
		return decision
	}
	maxIdle := time.Duration(*bs.policy(e).Backfill.MaxIdleSeconds) * time.Second
	b.Hold(&e.holds, maxIdle, func() bool { return bs.hasIdleRoom(b) }, bs.clock)
	if b.scope != e.gang.Spec.Queue {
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

// findStart fills in when and where a booking's owner can start. It returns the holding whose end that start waits for, if any.
func (bs *bookings) findStart(ctx context.Context, b *booking, quotaWillDo bool) (awaited *holding) {
	e := b.owner
	bs.whatIf(func(w *whatIf) {
		t := w.timelineFor(e, bs.clock.Now)
		for _, earlier := range bs.made {
			if earlier.assignments != nil && bs.mustYield(e, earlier.owner, earlier.scope) {
				b.ahead = append(b.ahead, earlier)
				t.expect(earlier.owner, earlier.assignments, earlier.Start)
			}
		}
		assignments, start := t.earliest(ctx, e)
		if assignments != nil || (quotaWillDo && t.Search(func() bool { return bs.excess(e) == nil })) {
			start, b.Nodes = t.Time(), sets.New[string]()
		}
		for _, assignment := range assignments {
			b.Nodes.Insert(assignment.Node)
		}
		b.assignments, b.Interval = assignments, e.runFrom(start)
		b.gone = slices.DeleteFunc(t.Ended(), func(h *holding) bool { return h.hypothetical })
		awaited, _ = t.LastEnded()
	})
	return awaited
}

// isFirstBlocked reports whether no gang of the same queue that could use the same nodes has a booking.
func (bs *bookings) isFirstBlocked(ctx context.Context, e *entry) bool {
	queue := e.gang.Spec.Queue
	if tried := bs.tried[queue]; len(tried) >= maxBookingTries || slices.Contains(tried, e.class) {
		return false
	}
	bs.tried[queue] = append(bs.tried[queue], e.class)
	return !slices.ContainsFunc(bs.made, func(b *booking) bool {
		return b.Nodes != nil && b.owner.gang.Spec.Queue == queue && (b.assignments == nil || bs.contend(ctx, e, b.owner))
	})
}

// scopeOf returns the scope of a gang's booking.
//
// The first booking binds every queue or, if a limit blocks its owner, the queues under that limit.
// A later booking that contends with an earlier one binds only its own queue. That keeps the queue from starving its own large gangs.
func (bs *bookings) scopeOf(ctx context.Context, e *entry) string {
	if slices.ContainsFunc(bs.made, func(b *booking) bool {
		return b.Nodes != nil && bs.mustYield(e, b.owner, b.scope) && (b.scope != "" || bs.contend(ctx, e, b.owner))
	}) {
		return e.gang.Spec.Queue
	}
	if excess := bs.excess(e); excess != nil && !e.awaitsNodes {
		return excess.Queue
	}
	return ""
}

// mustYield reports whether a gang must not delay another gang's booking. A gang within its queue's guarantee yields to no other queue.
func (s *snapshot) mustYield(e, owner *entry, scope string) bool {
	policy := s.policy(e)
	return (scope == "" || policy.Below(scope)) && !s.usage.Claim(policy, e.demand).Against(s.policy(owner))
}

func (s *snapshot) hasIdleRoom(b *booking) bool {
	return slices.ContainsFunc(b.assignments, func(assignment gangs.Assignment) bool {
		return s.cluster.HasRoom(b.owner.shapes[assignment.PodSet], assignment.Node)
	})
}
