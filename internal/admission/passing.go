package admission

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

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
		return hindered.refuse(e, p.now)
	}
	return ledger.Verdict{Decision: ledger.Admit, Placement: gangs.Placement(seats), Passed: passed}
}

// passBookings returns the terms on which a gang may take seats now, or the booking that it would delay.
func (p *pass) passBookings(ctx context.Context, e *entry, seats []gangs.Seat) (passed []v1.Passing, hindered *booking) {
	deadline := e.gang.Status.Limits.ActiveDeadlineSeconds
	for _, b := range p.bookings {
		if p.claimant || !p.heeds(e, b.entry, b.scope) {
			continue
		}
		terms := v1.Passing{UID: b.gang.Spec.Job.UID, Attempts: b.gang.Status.Attempts}
		evictable := !p.evicting && (deadline == nil || !b.timed()) && p.mayEvictPasser(b.entry, e) && p.wouldBorrow(e, b.entry)
		switch harmless := p.harmless(ctx, b, e, seats); {
		case deadline != nil && (harmless || (b.lends && !evictable)):
			terms.DeadlineSeconds = &deadline.Value
			passed = append(passed, terms)
		// No gang risks its work for room that the blocked one gets in a moment.
		case evictable && (harmless || b.at.After(p.now)):
			passed = append(passed, terms)
		case !harmless && !b.lends:
			p.refusedBy = b
			return nil, b
		}
	}
	return passed, nil
}

// harmless reports whether a gang on seats ends in time for a booking, or leaves it its room.
func (p *pass) harmless(ctx context.Context, b *booking, e *entry, seats []gangs.Seat) bool {
	return !endIfStarted(e, p.now).After(b.passBy) || p.outlasts(ctx, b, e, seats)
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
		if h := (holding{entry: other, next: true}); !p.end(h).After(b.passBy) || owes(other.verdict.Passed, other, b.entry) {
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

func (b *booking) refuse(e *entry, now time.Time) ledger.Verdict {
	const booked = "the room that it needs is booked for %s, which is ahead of it; "
	switch {
	case !b.timed():
		return wait(v1.ReasonRoomBooked, booked+"the room is lent out at %s, and a job whose deadline ends before then and within %s may use it now",
			b.nameFor(e), phrase.Time(b.holdEnds), b.maxIdle)
	case b.at.Sub(b.holdEnds) > b.maxIdle && b.holdEnds.After(now):
		return wait(v1.ReasonRoomBooked, booked+"the room is lent out at %s, and a job with a short enough deadline may use it now", b.nameFor(e), phrase.Time(b.holdEnds))
	default:
		return wait(v1.ReasonRoomBooked, booked+"a job with a short enough deadline may use it until then", b.nameFor(e))
	}
}

// mayEvictPasser reports whether a gang has agreed to be evicted for having passed a blocked one, and that one's policy lets it evict.
func (p *pass) mayEvictPasser(blocked, passer *entry) bool {
	policy := p.policy(blocked).Preemption
	scope := policy.Reclaim
	if blocked.gang.Spec.Queue == passer.gang.Spec.Queue {
		scope = policy.WithinQueue
	}
	return passer.gang.Spec.Evictable && !passer.gang.Spec.Unresumable && p.tolerance(passer, blocked) == 0 &&
		scope != v1.PreemptNever && !*policy.DryRun && blocked.gang.Spec.PreemptionPolicy != corev1.PreemptNever &&
		p.policy(blocked).Capacity != v1.CapacityAutoscaled && blocked.gang.Status.Memory.StartFailure == nil
}

// wouldBorrow reports whether no guarantee would shield a waiting gang from a blocked one, once it ran.
func (p *pass) wouldBorrow(e, blocked *entry) bool {
	p.usage.Add(e.gang.Spec.Queue, e.demand)
	defer p.usage.Remove(e.gang.Spec.Queue, e.demand)
	return p.usage.Borrows(p.policy(e), p.policy(blocked), e.demand)
}

// owesRoom reports whether a running gang passed a blocked one on terms that let that evict it at any time.
func (p *pass) owesRoom(passer, blocked *entry) bool {
	return owes(passer.gang.Status.Memory.Passed, passer, blocked) && p.mayEvictPasser(blocked, passer) && p.borrows(passer, blocked)
}

func owes(passed []v1.Passing, passer, blocked *entry) bool {
	terms := termsWith(passed, blocked)
	return terms != nil && terms.DeadlineSeconds == nil && passer.gang.Spec.Evictable
}

func termsWith(passed []v1.Passing, blocked *entry) *v1.Passing {
	for i, terms := range passed {
		if terms.UID == blocked.gang.Spec.Job.UID && terms.Attempts == blocked.gang.Status.Attempts {
			return &passed[i]
		}
	}
	return nil
}

// overtimeFrom returns when a running gang passes the deadline that a blocked one's booking counts on.
// That is never, unless it has extended its deadline since.
func (p *pass) overtimeFrom(running, blocked *entry) time.Time {
	status := &running.gang.Status
	terms := termsWith(status.Memory.Passed, blocked)
	if terms == nil || terms.DeadlineSeconds == nil || !gangs.Active(running.gang) || status.Memory.Inherited {
		return never
	}
	if deadline := status.Limits.ActiveDeadlineSeconds; (deadline != nil && deadline.Value <= *terms.DeadlineSeconds) || !p.borrows(running, blocked) {
		return never
	}
	return p.runsFrom(running).Add(time.Duration(int64(*terms.DeadlineSeconds)-status.ActiveSeconds) * time.Second)
}
