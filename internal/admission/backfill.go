package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// maxBookingTries bounds the unlike gangs of one queue that are considered for a booking.
const maxBookingTries = 8

// booking is the room that a blocked gang is to get, and when. Unlike a
// preemptor's reservation it takes no room: others may use that until then.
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

	// passBy is when a gang must have ended to use the room.
	passBy time.Time
	// holdEnds is the end of its present hold, or of nextHold if that is yet to begin. lends says that its room is open to all.
	holdEnds time.Time
	nextHold *v1.Hold
	maxIdle  time.Duration
	lends    bool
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
	p.applyHold(b)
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
