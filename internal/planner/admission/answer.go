package admission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Answer returns what would be decided about a gang if it joined its line now. No other gang's fate changes.
func (p *Planner) Answer(ctx context.Context, gang *v1.Gang, now time.Time) v1.Plan {
	var last *cycle
	for p.changed = true; p.changed; {
		p.outlooks.needFullCycle() // The answer's position counts every gang.
		last = p.runCycle(ctx, now)
	}
	p.changed = true // The caller has yet to learn when that cycle wants to be woken.
	e := newEntry(gangs.Key(gang))
	p.update(e, gang)
	p.joinLine(e)
	defer p.leaveLine(e)
	defer p.needDraft.Delete(e)
	return p.cycleUpTo(e, last).answer(ctx, e)
}

// cycleUpTo returns a cycle that has come to a gang which has just joined its line. It keeps the last cycle's decisions
// on the gangs ahead, because the newcomer could change the order of the queues, and so admit one of them.
func (p *Planner) cycleUpTo(e *entry, last *cycle) *cycle {
	c := p.newCycle(last.clock.Now)
	ahead := entrySet{}
	for other := c.lines.next(); other != e; other = c.lines.next() {
		ahead.Insert(other)
	}
	c.bookings.made = slices.DeleteFunc(last.bookings.made, func(b *booking) bool { return !ahead.Has(b.owner.entry) })
	c.waiting = slices.DeleteFunc(last.waiting, func(w waiter) bool { return !ahead.Has(w.entry) })
	return c
}

func (c *cycle) answer(ctx context.Context, e *entry) v1.Plan {
	var r result
	var decision gangs.Decision
	c.meter.Within(c.newBudgets(1), func() {
		r = c.decide(ctx, e, nameVictims)
		decision = c.bookIfBlocked(ctx, e, r.Decision)
	})
	c.unbook(e)
	plan := v1.Plan{Reason: decision.Reason, Message: phrase.Clip(decision.Message), Queue: e.gang.Spec.Queue, Placement: decision.Placement, Flavors: decision.Flavors}
	switch {
	case decision.Action == gangs.Admit && decision.Placement.Pending:
		plan.Reason, plan.Placement = v1.ReasonAwaitingNodes, nil
	case decision.Action == gangs.Admit:
		plan.Reason = v1.ReasonAdmitted
		if set := e.elastic(); set != nil && set.Elastic.Max > set.Count {
			plan.Message = fmt.Sprintf("it needs only these pods to start, and grows by up to %d more as room allows", set.Elastic.Max-set.Count)
		}
	case blocked(decision.Reason):
		c.waiting, e.blockedBy = append(c.waiting, waiter{e, decision}), decision.Reason
		for _, w := range c.waiting {
			if w.gang.Spec.Queue == plan.Queue && hasPosition(w.Reason) {
				plan.Position++
			}
		}
		outlook := c.outlookOfLast(ctx)
		plan.LikelyStart, plan.EstimatedStart = outlook.LikelyStart, outlook.EstimatedStart
	}
	for _, victim := range r.victims {
		plan.Victims = append(plan.Victims, v1.Victim{
			UID: victim.gang.UID, Queue: victim.gang.Spec.Queue, Pods: int32(cmp.Or(len(r.taken[victim]), gangs.Size(victim.gang))),
			UnsavedSeconds: int64(gangs.Unsaved(victim.gang, c.clock.Now).Seconds()),
		})
	}
	slices.SortFunc(plan.Victims, func(a, b v1.Victim) int {
		return cmp.Or(cmp.Compare(b.UnsavedSeconds, a.UnsavedSeconds), cmp.Compare(a.UID, b.UID))
	})
	return plan
}

// outlookOfLast forecasts the starts of the last gang that waits, and leaves every other gang's as they were.
func (c *cycle) outlookOfLast(ctx context.Context) v1.Outlook {
	kept := map[*entry][2]time.Time{}
	for _, e := range c.entries {
		if e.blockedBy != "" {
			kept[e] = [2]time.Time{e.estimate, e.likelyStart}
		}
	}
	c.forecastLatest(ctx)
	c.forecastLikely(ctx, everyGang)
	c.fillOutlooks()
	for e, starts := range kept {
		e.estimate, e.likelyStart = starts[0], starts[1]
	}
	return c.waiting[len(c.waiting)-1].Outlook
}
