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
	// tried holds the classes of the gangs that were considered, by their queue and by the namespace or user that blocks them, if any.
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
	// ahead are the bookings that this one must not delay, and that are not over by its start.
	ahead []*booking
	scope scope
	// budget is for placing the owner again, each time that another gang might be backfilled.
	budget *placement.Budget
}

// scope says which gangs must not delay a booking: those in or below a queue, in a namespace, and of a user. An empty field rules out
// no gang.
type scope struct {
	queue, namespace string
	user             gangs.User
}

// bookingBudgets is how many budgets of a turn a booking has in each cycle.
const bookingBudgets = 4

func newBookings(s *snapshot, clock *timing.Clock) *bookings {
	return &bookings{snapshot: s, clock: clock, tried: map[scope][]class{}}
}

// bookIfBlocked gives a booking to the first blocked gang of each queue, on each set of nodes.
// It returns the decision, with the booking added to its outlook and its message.
func (c *cycle) bookIfBlocked(ctx context.Context, e *entry, decision gangs.Decision) gangs.Decision {
	bs := c.bookings
	bs.unbook(e)
	if decision.Action != gangs.Wait || !blocked(decision.Reason) || !bs.considers(e, decision.Reason) {
		return decision
	}
	applicants, _ := c.applicantsOf(e)
	applicants = slices.DeleteFunc(slices.Clone(applicants), func(a *applicant) bool { return !bs.isFirstBlocked(ctx, a) })
	if len(applicants) == 0 {
		return decision
	}
	quotaWillDo := atLimit(decision.Reason) && bs.policy(e).Capacity == v1.CapacityAutoscaled
	b, awaited := bs.earliestBooking(ctx, applicants, quotaWillDo)
	if bs.meter.Stopped(ctx) {
		e.slow = true
		bs.needDraft.Insert(e)
		return decision
	}
	bs.made = append(bs.made, b)
	if b.Nodes == nil {
		decision.Message += bs.explainNoStart(e)
		return decision
	}
	maxIdle := time.Duration(*bs.policy(e).Backfill.MaxIdleSeconds) * time.Second
	b.Hold(&e.holds, maxIdle, func() bool { return bs.hasIdleRoom(b) }, bs.clock)
	if b.scope.queue != e.gang.Spec.Queue {
		decision.Outlook.Booking = gangs.Placement(b.assignments)
		bs.booked.Insert(e)
	}
	if b.scope.user == (gangs.User{}) {
		bs.bookedInQueue.Insert(e)
	}
	decision.Message += b.explainStart(awaited, bs.clock.Now)
	return decision
}

func (b *booking) explainStart(awaited *holding, now time.Time) string {
	switch {
	case !b.Start.After(now):
		return ""
	case !b.Timed():
		return fmt.Sprintf("; it waits for %s, which has no deadline", awaited.nameFor(b.owner.entry))
	case awaited.window != "":
		return fmt.Sprintf("; expected at %s, when NodeReservation %s ends", phrase.Time(b.Start), awaited.window)
	case awaited.reservedUnix == b.Start.Unix():
		return fmt.Sprintf("; expected at %s, when %s is stopped for a NodeReservation", phrase.Time(b.Start), awaited.nameFor(b.owner.entry))
	case b.Guessed:
		return "; it waits for jobs that have no deadline"
	default:
		return fmt.Sprintf("; expected at %s, when %s reaches its deadline", phrase.Time(b.Start), awaited.nameFor(b.owner.entry))
	}
}

func (s *snapshot) unbook(e *entry) {
	s.booked.Delete(e)
	s.bookedInQueue.Delete(e)
}

// earliestBooking books the applicant that can start first. It also returns the holding whose end that start waits for, if any.
// A start that deadlines ensure comes before any that is guessed.
func (bs *bookings) earliestBooking(ctx context.Context, applicants []*applicant, quotaWillDo bool) (best *booking, awaited *holding) {
	search := func(guessing bool) {
		best = nil
		for _, a := range applicants {
			b := &booking{owner: a, scope: bs.scopeOf(ctx, a), budget: bs.newBudgets(bookingBudgets)}
			if last := bs.findStart(ctx, b, quotaWillDo, guessing); best == nil || (b.Nodes != nil && (best.Nodes == nil || b.Start.Before(best.Start))) {
				best, awaited = b, last
			}
		}
	}
	deadlines, guesses := bs.knownEnds()
	if deadlines || !guesses || len(bs.windows) > 0 {
		search(false)
	}
	if guesses && (best == nil || (best.Nodes != nil && !best.Timed())) {
		search(true)
	}
	return best, awaited
}

// findStart fills in when and where a booking's owner can start. It returns the holding whose end that start waits for, if any.
func (bs *bookings) findStart(ctx context.Context, b *booking, quotaWillDo, guessing bool) (awaited *holding) {
	a, endOf, startOf := b.owner, ends(byDeadlines), (*backfill.Booking).Latest
	if guessing {
		endOf, startOf = bs.byGuesses, func(earlier *backfill.Booking) time.Time { return earlier.Start }
	}
	bs.whatIf(func(w *whatIf) {
		t, expectedEnds := w.timelineFor(a.entry, bs.clock.Now, endOf), map[*booking]time.Time{}
		for _, earlier := range bs.made {
			if earlier.assignments != nil && bs.mustYield(a, earlier.owner.entry, earlier.scope) {
				b.ahead, expectedEnds[earlier] = append(b.ahead, earlier), t.expect(earlier.owner, earlier.assignments, startOf(&earlier.Booking))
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
		b.Guessed = guessing && b.Timed() && start.After(bs.clock.Now)
		b.ahead = slices.DeleteFunc(b.ahead, func(earlier *booking) bool { return !expectedEnds[earlier].After(start) })
		b.gone = slices.DeleteFunc(t.Ended(), func(h *holding) bool { return h.hypothetical })
		awaited, _ = t.LastEnded()
	})
	return awaited
}

// considers reports whether a blocked gang is the first of its class in its queue, and one of the first few classes.
func (bs *bookings) considers(e *entry, reason v1.Reason) bool {
	line := scope{queue: e.gang.Spec.Queue}
	switch reason {
	case v1.ReasonNamespaceQuotaFull:
		line.namespace = e.key.Namespace
	case v1.ReasonUserLimitReached:
		// Hundreds of users may be at their limits, and a booking is of no use to most.
		if line.user = e.user; bs.tried[line] == nil && !bs.mayBePassed(e) {
			bs.tried[line] = []class{{spec: e.class.spec}}
		}
	default:
	}
	ofAnyUser := class{spec: e.class.spec}
	if tried := bs.tried[line]; len(tried) >= maxBookingTries || slices.Contains(tried, ofAnyUser) {
		return false
	}
	bs.tried[line] = append(bs.tried[line], ofAnyUser)
	return true
}

// mayBePassed reports whether a gang's user has a gang of another class in line, in any queue of the same tree.
func (s *snapshot) mayBePassed(e *entry) bool {
	path := s.policy(e).Path
	return slices.ContainsFunc(path[len(path)-1].Subtree, func(queue string) bool {
		return slices.ContainsFunc(s.inLine[queue][e.user], func(other *entry) bool { return other.class != e.class })
	})
}

// isFirstBlocked reports whether no gang of the same queue that could use the same nodes has a booking that binds this gang.
func (bs *bookings) isFirstBlocked(ctx context.Context, a *applicant) bool {
	return a.overLimit == nil && !slices.ContainsFunc(bs.made, func(b *booking) bool {
		return b.Nodes != nil && b.owner.gang.Spec.Queue == a.gang.Spec.Queue && b.scope.covers(a.entry) &&
			(b.assignments == nil || bs.contend(ctx, a, b.owner))
	})
}

func (s scope) covers(e *entry) bool {
	return (s.namespace == "" || s.namespace == e.key.Namespace) && (s.user == gangs.User{} || s.user == e.user)
}

// scopeOf returns the scope of a gang's booking.
//
// The first booking binds every queue or, if a limit blocks its owner, the queues, the namespace or the user under that limit.
// A later booking that contends with an earlier one binds only its own queue. That keeps the queue from starving its own large gangs.
func (bs *bookings) scopeOf(ctx context.Context, a *applicant) (of scope) {
	if excess := bs.excess(a); excess != nil && excess.ResourceQuota != "" {
		of.namespace = a.key.Namespace
	} else if excess != nil && excess.PerUser {
		of.queue, of.user = excess.Queue, a.user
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
	return (of.queue == "" || policy.Below(of.queue)) && of.covers(a.entry) && !s.usage.Claim(policy, a.demand).Against(s.policy(owner))
}

func (s *snapshot) hasIdleRoom(b *booking) bool {
	return slices.ContainsFunc(b.assignments, func(assignment gangs.Assignment) bool {
		return s.cluster.HasRoom(b.owner.shapes[assignment.PodSet], assignment.Node)
	})
}
