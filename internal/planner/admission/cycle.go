package admission

import (
	"context"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// runCycle takes the steps of one cycle, and returns the cycle that came to the end of the lines.
func (p *Planner) runCycle(ctx context.Context, now time.Time) *cycle {
	if p.changed {
		p.outlooks.clusterChanged()
	}
	p.refresh(now)
	for {
		if p.changed {
			p.revision++
		}
		p.changed, p.drafted = false, false
		c := p.newCycle(now)
		c.waiting = p.waiters[:0]
		p.forgetDeletedGangs(c.clock)
		p.reviewSpending(c.clock)
		p.wakeForAccess(c.clock)
		p.replan(ctx, c.clock)
		p.endOverdueSurges(c.clock)
		if finished := c.schedule(ctx); !finished {
			continue
		}
		if c.allowances.endCycle() {
			c.clock.WakeAt(now.Add(roundPause))
		}
		p.outlooks.tell(ctx, c)
		p.waiters = c.waiting
		return c
	}
}

// cycle is one walk down the lines, with what it has found so far.
type cycle struct {
	*snapshot
	clock *timing.Clock

	lines      *lineWalk
	bookings   *bookings
	evictor    *evictor
	rejections rejectionCache
	// blockedSizes is keyed by the classes of gangs without their sizes.
	blockedSizes map[rejectionKey][]blockedSize
	allowances   allowances

	// waiting holds the gangs that go on waiting, in the order in which they were tried.
	waiting []waiter
	// awaiting holds the admitted gangs that go on waiting for an autoscaler.
	awaiting []*entry
	// skipUntil is the time until which the back of a long line may be left out of waiting. skipped counts the gangs that were.
	skipUntil time.Time
	skipped   int32
	// unplanned holds each queue's first gang that has not had its search, and so has no booking yet.
	unplanned map[string]*entry
}

// waiter is a gang that goes on waiting, with the reason.
type waiter struct {
	*entry
	gangs.Decision
}

func (p *Planner) newCycle(now time.Time) *cycle {
	clock := &timing.Clock{Now: now}
	bookings := newBookings(p.snapshot, clock)
	return &cycle{
		snapshot: p.snapshot, clock: clock, lines: newLineWalk(p.snapshot, now), bookings: bookings, evictor: newEvictor(bookings),
		allowances: allowances{p.snapshot, p.rounds, map[string]*allowance{}},
		rejections: rejectionCache{}, blockedSizes: map[rejectionKey][]blockedSize{}, unplanned: map[string]*entry{}, skipUntil: p.outlooks.nextFullCycle(),
	}
}

// schedule decides on each waiting gang in turn.
// It stops short if a reservation or kept room is given up, because the gangs ahead must have the first chance at that room.
func (c *cycle) schedule(ctx context.Context) (finished bool) {
	positions := map[string]int32{}
	for e := c.lines.next(); e != nil; e = c.lines.next() {
		if e.admitted() {
			c.growInTurn(ctx, e)
			continue
		}
		queue, reserved, kept := e.gang.Spec.Queue, e.reserved, e.holdsKeptRoom()
		decision := c.takeTurn(ctx, e)
		if c.unplanned[queue] == nil && (decision.Action == gangs.Undecided || decision.Reason == v1.ReasonPlanning || c.needDraft.Has(e)) {
			c.unplanned[queue] = e
		}
		switch {
		case decision.Action == gangs.Undecided:
			if c.skipped++; e.reportedBlocked {
				positions[queue]++
			}
		case decision.Action != gangs.Wait:
			c.admit(ctx, e, decision)
			if e.elastic() != nil {
				c.lines.putBack(e)
			}
		case hasPosition(decision.Reason):
			positions[queue]++
			decision.Outlook.Position = positions[queue]
		}
		if decision.Action == gangs.Wait {
			c.keepWaiting(e, decision)
		}
		if decision.Placement != nil {
			c.lines.reorder(e)
			c.evictor.forgetCandidates()
		}
		if (kept && !e.holdsKeptRoom()) || (reserved != nil && e.reserved == nil && !slices.Equal(reserved.assignments, gangs.Assignments(decision.Placement))) {
			return false
		}
		positions[queue] += c.skipRejected(queue)
	}
	return true
}

func (c *cycle) keepWaiting(e *entry, decision gangs.Decision) {
	if e.awaitsNodes {
		c.awaiting = append(c.awaiting, e)
	} else {
		c.waiting = append(c.waiting, waiter{e, decision})
	}
}

// takeTurn decides on a gang within its budget. The decision is Undecided if the gang's namespace has had its share of the cycle.
func (c *cycle) takeTurn(ctx context.Context, e *entry) (decision gangs.Decision) {
	allowed, before := c.allowances.of(e.key.Namespace), c.meter.Total
	if !c.allowances.grants(e, allowed) {
		return gangs.Decision{}
	}
	c.checkGuesses(e, c.clock)
	var budget *placement.Budget
	if !e.slow {
		budget = c.newBudgets(1)
	}
	victims := e.victims
	c.meter.Within(budget, func() { decision = c.bookIfBlocked(ctx, e, c.decideOrRecall(ctx, e)) })
	if decision.Action == gangs.Wait && e.reserved == nil {
		c.cancelEvictions(victims)
		e.victims = nil
	}
	allowed.spent, e.servedAt = allowed.spent+c.meter.Total-before, c.revision
	if e.blockedBy = ""; decision.Action == gangs.Wait && blocked(decision.Reason) {
		e.blockedBy = decision.Reason
	}
	return decision
}

// admit gives a gang the room that was found for it.
func (c *cycle) admit(ctx context.Context, e *entry, decision gangs.Decision) {
	a := c.applicantWith(e, decision.Flavors)
	c.logAdmission(ctx, a, decision)
	c.bookings.noteLoans(ctx, a, gangs.Assignments(decision.Placement))
	c.post(e, decision)
}

// blocked reports whether a gang waits only because other gangs have the room.
func blocked(reason v1.Reason) bool {
	return reason == v1.ReasonNoRoom || atLimit(reason) || reason == v1.ReasonRoomBooked || reason == v1.ReasonWouldPreempt
}

func atLimit(reason v1.Reason) bool {
	return reason == v1.ReasonQueueFull || reason == v1.ReasonNamespaceQuotaFull || reason == v1.ReasonUserLimitReached
}

// hasPosition reports whether a gang that waits for a reason counts as having a place in line.
func hasPosition(reason v1.Reason) bool { return blocked(reason) || reason == v1.ReasonPreempting }
