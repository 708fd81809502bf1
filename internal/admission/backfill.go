package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// maxBookingTries bounds the unlike gangs of one queue that are considered for a booking.
const maxBookingTries = 8

// booking is the room that a blocked gang is to get, and when. Unlike a
// preemptor's reservation it holds nothing: others may use the room until then.
type booking struct {
	*entry
	// at is never if a gang with no deadline is in its way.
	at time.Time
	// nodes is nil if it waits for pods that are not ours. seats is nil then, and also if
	// only quota is booked, for a gang whose nodes an autoscaler is yet to add.
	seats []gangs.Seat
	nodes sets.Set[string]
	// gone are the holdings that have ended by then.
	gone []holding
	// ahead are the bookings that it heeds itself.
	ahead []*booking
	// scope names the queue whose gangs, with those below it, must heed it. Empty, all must.
	scope string
}

func (b *booking) timed() bool { return !b.at.Equal(never) }

// book gives the first blocked gang of each queue, on each set of nodes, a booking. The first of all
// binds every queue or, if a limit is what blocks it, those under that limit. A later
// one that contends with it binds only its own, which keeps that from starving its own large gangs.
func (p *pass) book(ctx context.Context, e *entry, verdict *ledger.Verdict) {
	p.booked.Delete(e)
	if verdict.Decision != ledger.Wait || !crowded(verdict.Reason) || !p.isFirstBlocked(ctx, e) {
		return
	}
	scope, leads := p.scopeOf(ctx, e)
	b, t := &booking{entry: e, scope: scope}, p.timelineFor(e)
	for _, earlier := range p.bookings {
		if earlier.seats != nil && p.heeds(e, earlier.entry, earlier.scope) {
			b.ahead = append(b.ahead, earlier)
			t.expect(earlier.entry, earlier.seats, earlier.at)
		}
	}
	b.seats, b.at = t.earliest(ctx, e)
	quotaOnly := b.seats == nil && verdict.Reason == v1.ReasonQueueFull && p.policy(e).Capacity == v1.CapacityAutoscaled && t.search(p.withinLimits(e))
	if quotaOnly {
		b.at = t.moment()
	}
	var last holding
	for i, ending := range t.ends {
		// Those that end at the same instant are gone as well.
		if i < t.past || (b.timed() && !ending.at.After(b.at)) {
			b.gone = append(b.gone, ending.holding)
		}
		if i == t.past-1 {
			last = ending.holding
		}
	}
	t.close()

	p.bookings = append(p.bookings, b)
	if b.seats == nil && !quotaOnly {
		verdict.Message += "; it waits for pods that no queue manages, or for nodes to come"
		return
	}
	b.nodes = sets.New[string]()
	for _, seat := range b.seats {
		b.nodes.Insert(seat.Node)
	}
	if leads {
		verdict.Outlook.Booking = gangs.Placement(b.seats)
		p.booked.Insert(e)
	}
	verdict.Message += b.describe(last, p.now)
}

// isFirstBlocked reports whether no gang of its queue that could use the same nodes has a booking.
func (p *pass) isFirstBlocked(ctx context.Context, e *entry) bool {
	queue := e.gang.Spec.Queue
	if tried := p.bookingTries[queue]; len(tried) >= maxBookingTries || slices.Contains(tried, e.class) {
		return false
	}
	p.bookingTries[queue] = append(p.bookingTries[queue], e.class)
	return !slices.ContainsFunc(p.bookings, func(b *booking) bool {
		return b.nodes != nil && b.gang.Spec.Queue == queue && (b.seats == nil || p.contend(ctx, e, b.entry))
	})
}

func (p *pass) withinLimits(e *entry) func() bool {
	return func() bool { return p.usage.Excess(p.policy(e), e.demand) == nil }
}

func (b *booking) describe(last holding, now time.Time) string {
	switch {
	case !b.timed():
		return fmt.Sprintf("; it waits for %s, which has no deadline", last.nameFor(b.entry))
	case b.at.After(now):
		return fmt.Sprintf("; expected at %s, when %s reaches its deadline", phrase.Time(b.at), last.nameFor(b.entry))
	default:
		return ""
	}
}

// scopeOf returns the scope of a gang's booking, and whether that binds other queues.
func (p *pass) scopeOf(ctx context.Context, e *entry) (scope string, leads bool) {
	policy := p.policy(e)
	if excess := p.usage.Excess(policy, e.demand); excess != nil && !gangs.AwaitsNodes(e.gang) {
		scope = excess.Queue
	}
	if slices.ContainsFunc(p.bookings, func(b *booking) bool {
		return b.nodes != nil && p.heeds(e, b.entry, b.scope) && (b.scope != "" || p.contend(ctx, e, b.entry))
	}) {
		scope = policy.Name
	}
	return scope, scope != policy.Name
}

// contend reports whether two gangs could use the same node.
func (p *pass) contend(ctx context.Context, a, b *entry) bool {
	for _, e := range []*entry{a, b} {
		if e.suitableEpoch != p.epoch {
			e.suitable, e.suitableEpoch = p.bare.Suitable(ctx, e.request(p.policy(e), nil)), p.epoch
		}
	}
	for node := range a.suitable {
		if b.suitable.Has(node) {
			return true
		}
	}
	return false
}

// heeds reports whether a gang must heed a booking. One that its queue's guarantee covers heeds no other queue's.
func (p *pass) heeds(e, blocked *entry, scope string) bool {
	policy := p.policy(e)
	return (scope == "" || policy.Below(scope)) && p.usage.Claim(policy, p.policy(blocked), e.demand) == nil
}

// bookedBefore returns a larger gang that had a booking after the last pass, and so has its turn before this one.
// Shares change with every start and end, and a booking that went with them would never come due.
func (p *pass) bookedBefore(e *entry) (holder *entry) {
	if len(p.undecidedBookings) == 0 || p.policy(e) == nil {
		return nil
	}
	size := p.cluster.Share(e.demand)
	for other := range p.undecidedBookings {
		if p.policy(other) != nil && p.cluster.Share(other.demand) > size && p.heeds(e, other, "") && (holder == nil || other.key.String() < holder.key.String()) {
			holder = other
		}
	}
	return holder
}

// offer admits a gang if it fits, and delays no gang that was tried before it.
func (p *pass) offer(ctx context.Context, e *entry, request placement.Request) ledger.Verdict {
	end := endIfStarted(e, p.now)
	for _, b := range p.bookings {
		if (!b.timed() || end.After(b.at)) && p.heeds(e, b.entry, b.scope) {
			request.Avoid = slices.Concat(request.Avoid, b.nodes.UnsortedList())
		}
	}
	seats, blocked := p.fit(ctx, e, request)
	if seats == nil {
		return blocked
	}
	passed, hindered := p.passBookings(ctx, e, seats)
	if hindered != nil {
		return hindered.refuse(e)
	}
	return ledger.Verdict{Decision: ledger.Admit, Placement: gangs.Placement(seats), Passed: passed}
}

// passBookings returns the terms on which a gang may take seats now, or the booking that it would delay.
func (p *pass) passBookings(ctx context.Context, e *entry, seats []gangs.Seat) (passed []v1.Passing, hindered *booking) {
	end, deadline := endIfStarted(e, p.now), e.gang.Status.Limits.ActiveDeadlineSeconds
	for _, b := range p.bookings {
		if p.claimant || !p.heeds(e, b.entry, b.scope) {
			continue
		}
		terms := v1.Passing{UID: b.gang.Spec.Job.UID, Attempts: b.gang.Status.Attempts}
		revocable := !p.evicting && (deadline == nil || !b.timed()) && p.mayEvictPasser(b.entry, e) && p.wouldBorrow(e, b.entry)
		switch harmless := (b.timed() && !end.After(b.at)) || p.outlasts(ctx, b, e, seats); {
		case harmless && deadline != nil:
			terms.DeadlineSeconds = &deadline.Value
			passed = append(passed, terms)
		// A gang that has lost work once doesn't risk it again, and none does for room that is free in a moment.
		case revocable && (harmless || (e.gang.Status.Preemptions == 0 && b.at.After(p.now))):
			passed = append(passed, terms)
		case !harmless:
			p.refusedByBooking = true
			return nil, b
		}
	}
	return passed, nil
}

// outlasts reports whether a booking still comes due on time if a gang keeps seats past it.
func (p *pass) outlasts(ctx context.Context, b *booking, e *entry, seats []gangs.Seat) bool {
	if b.nodes == nil {
		return true
	}
	touches := slices.ContainsFunc(seats, func(seat gangs.Seat) bool { return b.nodes.Has(seat.Node) })
	sharesLimit := slices.ContainsFunc(p.policy(b.entry).Path, func(queue *quota.Policy) bool { return len(queue.Limit) > 0 && p.policy(e).Below(queue.Name) })
	if !touches && !sharesLimit && !b.mindsOthers() && !e.mindsOthers() {
		return true
	}
	// What was admitted since, and ends in time, is gone by then too.
	gone := slices.Clone(b.gone)
	for other := range p.promised {
		if h := (holding{entry: other, next: true}); (b.timed() && !p.end(h).After(b.at)) || owes(other.verdict.Passed, other, b.entry) {
			gone = append(gone, h)
		}
	}
	present := []holding{p.suppose(e, seats)}
	for _, earlier := range b.ahead {
		if end := endIfStarted(earlier.entry, earlier.at); end.After(b.at) {
			present = append(present, p.suppose(earlier.entry, earlier.seats))
		}
	}
	p.lift(gone...)
	defer p.lift(present...)
	defer p.lower(gone...)
	if b.seats == nil {
		return p.withinLimits(b.entry)()
	}
	then, _ := p.fit(ctx, b.entry, b.request(p.policy(b.entry), nil))
	for _, seat := range then {
		if !p.evicting { // A trial must give the same answer each time.
			b.nodes.Insert(seat.Node) // It may have had to move.
		}
	}
	return then != nil
}

func (b *booking) refuse(e *entry) ledger.Verdict {
	if !b.timed() {
		return wait(v1.ReasonRoomBooked, "the room that it needs is booked for %s, which is ahead of it", b.nameFor(e))
	}
	return wait(v1.ReasonRoomBooked, "the room that it needs is booked for %s, which is ahead of it; a job with a short enough deadline may use it until then", b.nameFor(e))
}

// mayEvictPasser reports whether a blocked gang's policy would let it evict a gang for having passed it.
func (p *pass) mayEvictPasser(blocked, passer *entry) bool {
	policy := p.policy(blocked).Preemption
	scope := policy.Reclaim
	if blocked.gang.Spec.Queue == passer.gang.Spec.Queue {
		scope = policy.WithinQueue
	}
	return scope != v1.PreemptNever && !*policy.DryRun && blocked.gang.Spec.PreemptionPolicy != corev1.PreemptNever &&
		p.policy(blocked).Capacity != v1.CapacityAutoscaled && !passer.gang.Spec.Unresumable && p.tolerance(passer, blocked) == 0
}

// wouldBorrow reports whether no guarantee would shield a waiting gang from a blocked one, once it ran.
func (p *pass) wouldBorrow(e, blocked *entry) bool {
	p.usage.Add(e.gang.Spec.Queue, e.demand)
	defer p.usage.Remove(e.gang.Spec.Queue, e.demand)
	return p.usage.Borrows(p.policy(e), p.policy(blocked), e.demand)
}

// owesRoom reports whether a running gang passed a blocked one on terms that let that evict it.
func (p *pass) owesRoom(passer, blocked *entry) bool {
	return owes(passer.gang.Status.Memory.Passed, passer, blocked) && p.mayEvictPasser(blocked, passer) && p.borrows(passer, blocked)
}

func owes(passed []v1.Passing, passer, blocked *entry) bool {
	deadline := passer.gang.Status.Limits.ActiveDeadlineSeconds
	return slices.ContainsFunc(passed, func(terms v1.Passing) bool {
		return terms.UID == blocked.gang.Spec.Job.UID && terms.Attempts == blocked.gang.Status.Attempts &&
			(terms.DeadlineSeconds == nil || deadline == nil || deadline.Value > *terms.DeadlineSeconds)
	})
}
