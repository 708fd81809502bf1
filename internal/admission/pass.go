package admission

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// Changed reports whether Decide might decide otherwise than it last did, time aside.
func (p *Planner) Changed() bool { return p.changed }

// Decide posts a verdict for every gang that needs one, and returns when to
// decide again if nothing changes. Zero means never.
func (p *Planner) Decide(ctx context.Context, now time.Time) (wake time.Time) {
	return p.decideAll(ctx, now).wake
}

// decideAll returns the pass that came to the end of the lines.
func (p *Planner) decideAll(ctx context.Context, now time.Time) *pass {
	p.forecastIsStale = p.forecastIsStale || p.changed
	p.plantTree()
	for e := range p.stale {
		p.settle(e)
	}
	for {
		p.changed = false
		pass := p.newPass(now)
		pass.forgetDepartures()
		pass.replanRefused(ctx)
		if pass.walkLines(ctx) {
			if !pass.skipped {
				p.retoldAt = now
				pass.forecast(ctx)
			}
			pass.tellEstimates()
			pass.deliver()
			return pass
		}
	}
}

func (p *Planner) newPass(now time.Time) *pass {
	return &pass{
		Planner: p, now: now, walk: walk{ahead: maps.Clone(p.lines)}, lifted: map[holding]int{},
		refusals: map[string]*refusals{}, fields: map[stance]field{},
		undecidedBookings: p.booked.Clone(), bookingTries: map[string][]string{},
	}
}

// pass is one walk down the lines.
type pass struct {
	*Planner
	walk
	now, wake time.Time
	// refusals holds the verdict for each class that has been refused. Room only shrinks during a pass.
	refusals map[string]*refusals
	// fields holds the surveys since room last changed hands.
	fields map[stance]field
	// personal says that the refusal being worked out holds for one gang only.
	personal bool
	// refusedBy is the booking that has played a part in it, if any.
	refusedBy *booking
	// claimant says that the gang being tried has made its room. evicting says that it is tried
	// as a preemptor, which may not pass at the risk of being evicted in its turn.
	claimant, evicting bool
	// lifted counts how often each holding is off the cluster, for a what-if.
	lifted map[holding]int

	// bookings are those made so far. undecidedBookings are the gangs that had one after the last pass, and have not had their turn.
	bookings          []*booking
	undecidedBookings entrySet
	bookingTries      map[string][]string
	// waiting holds the gangs that go on waiting, in the order in which they were tried.
	waiting []waiter
	// skipped says that some were left out of it.
	skipped bool
}

type waiter struct {
	*entry
	verdict ledger.Verdict
}

func (w waiter) crowded() bool { return crowded(w.verdict.Reason) }

// walkLines decides on each waiting gang in turn. It stops short if held room
// was given up, since those ahead must have the first chance at that.
func (p *pass) walkLines(ctx context.Context) (finished bool) {
	positions := map[string]int32{}
	for e := p.next(); e != nil; e = p.next() {
		if e.verdict.Decision != ledger.Undecided && e.verdict.Decision != ledger.Wait {
			continue
		}
		reserved := e.reserved
		verdict := p.decideOrRecall(ctx, e)
		if verdict.Decision == ledger.Wait && competes(verdict.Reason) {
			positions[e.gang.Spec.Queue]++
			verdict.Outlook.Position = positions[e.gang.Spec.Queue]
		}
		p.book(ctx, e, &verdict)
		if verdict.Decision != ledger.Wait {
			p.noteLoans(ctx, e, gangs.Seats(verdict.Placement))
			p.post(e, verdict)
		} else if !gangs.AwaitsNodes(e.gang) {
			p.waiting = append(p.waiting, waiter{e, verdict})
		}
		if verdict.Placement != nil {
			p.turns = nil
			clear(p.fields)
		}
		if reserved != nil && e.reserved == nil && !slices.Equal(reserved, gangs.Seats(verdict.Placement)) {
			return false
		}
		positions[e.gang.Spec.Queue] += p.skipTold(e.gang.Spec.Queue)
	}
	return true
}

// competes reports whether a gang that waits for a reason has a place in line.
func competes(reason v1.Reason) bool { return crowded(reason) || reason == v1.ReasonPreempting }

// crowded reports whether a reason is that others have the room.
func crowded(reason v1.Reason) bool {
	return reason == v1.ReasonNoRoom || reason == v1.ReasonQueueFull || reason == v1.ReasonRoomBooked || reason == v1.ReasonWouldPreempt
}

// decide admits a gang, makes room for it, or says why it waits.
func (p *pass) decide(ctx context.Context, e *entry) ledger.Verdict {
	reserved := e.reserved
	if reserved != nil {
		e.reserved = nil
		p.settle(e)
	}
	if verdict, barred := p.barred(e); barred {
		return verdict
	}
	if gangs.AwaitsNodes(e.gang) {
		return p.seatPending(ctx, e)
	}
	awaitsVictims := reserved != nil && slices.ContainsFunc(e.victims, func(victim *entry) bool { return p.holders.Has(victim) && victim.leaving() })
	p.claimant = reserved != nil
	verdict := p.offer(ctx, e, e.request(p.policy(e), nil))
	p.claimant = false
	// The room that is free meanwhile may be booked, or in several domains: taking it would make the evictions needless.
	if verdict.Decision == ledger.Admit && awaitsVictims && (len(p.bookings) > 0 || e.gang.Spec.Topology.Preferred != "") {
		return p.reserve(e, reserved)
	}
	if verdict.Decision == ledger.Admit {
		e.losses = 0
		return verdict
	}
	if misfit := p.misfit(ctx, e); misfit != nil {
		return p.orScaleUp(ctx, e, wait(v1.ReasonNeverFits, "even on empty nodes, it %s", misfit), misfit.String())
	}
	if e.proposed { // It may never be stored, and its victims would then have stopped for nothing.
		p.personal = true
		return verdict
	}
	lack := verdict.Message
	if verdict = p.makeRoom(ctx, e, reserved, verdict); verdict.Reason == v1.ReasonNoRoom {
		return p.orScaleUp(ctx, e, verdict, lack)
	}
	return verdict
}

// barred reports what keeps a gang out however much room there is.
func (p *pass) barred(e *entry) (ledger.Verdict, bool) {
	queue, policy := e.gang.Spec.Queue, p.policy(e)
	switch {
	case e.fault != nil:
		return wait(v1.ReasonInvalidJob, "%v", e.fault), true
	case policy == nil:
		return wait(v1.ReasonQueueNotFound, "there is no Queue named %s", queue), true
	case policy.Fault != nil:
		return wait(v1.ReasonQueueInvalid, "queue %s is invalid: %v", queue, policy.Fault), true
	case !policy.Namespaces.Matches(p.namespaces[e.gang.Namespace]):
		return wait(v1.ReasonNamespaceNotAllowed, "queue %s takes jobs only from namespaces with %s", queue, policy.Namespaces), true
	case policy.PausedBy != "":
		return wait(v1.ReasonQueuePaused, "queue %s is paused", policy.PausedBy), true
	}
	if excess := (*quota.Usage)(nil).Excess(policy, e.demand); excess != nil {
		return wait(v1.ReasonNeverFits, "needs %s %s; the limit of queue %s is %s", &excess.Needed, excess.Resource, excess.Queue, &excess.Limit), true
	}
	return ledger.Verdict{}, false
}

// fit returns seats for a gang if its queues and the nodes both have room.
func (p *pass) fit(ctx context.Context, e *entry, request placement.Request) ([]gangs.Seat, ledger.Verdict) {
	if excess := p.usage.Excess(p.policy(e), e.demand); excess != nil {
		return nil, queueFull(excess)
	}
	seats, shortfall := p.cluster.Place(ctx, request)
	if shortfall != nil {
		p.personal = p.personal || shortfall.BetweenPods
		return nil, wait(v1.ReasonNoRoom, "%s", shortfall)
	}
	return seats, ledger.Verdict{}
}

func queueFull(excess *quota.Excess) ledger.Verdict {
	return wait(v1.ReasonQueueFull, "needs %s %s; queue %s uses %s of its limit of %s", &excess.Needed, excess.Resource, excess.Queue, &excess.Used, &excess.Limit)
}

// misfit returns why a gang would not fit even on empty nodes, or nil.
func (p *pass) misfit(ctx context.Context, e *entry) *placement.Shortfall {
	for _, shape := range e.shapes {
		if shape.NeedsCompany() {
			return nil // Empty nodes lack the pods that it needs.
		}
	}
	if e.misfitEpoch != p.epoch {
		_, e.misfit = p.bare.Place(ctx, e.request(p.policy(e), nil))
		e.misfitEpoch = p.epoch
	}
	p.personal = p.personal || (e.misfit != nil && e.misfit.BetweenPods)
	return e.misfit
}

// reached reports whether an instant has come, and otherwise asks to be woken then.
func (p *pass) reached(instant time.Time) bool {
	if !p.now.Before(instant) {
		return true
	}
	if p.wake.IsZero() || instant.Before(p.wake) {
		p.wake = instant
	}
	return false
}

func wait(reason v1.Reason, format string, values ...any) ledger.Verdict {
	return ledger.Verdict{Decision: ledger.Wait, Reason: reason, Message: fmt.Sprintf(format, values...)}
}
