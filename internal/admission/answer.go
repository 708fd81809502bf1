package admission

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// Answer returns what would be decided about a gang if it joined its line now. No other gang's fate changes.
func (p *Planner) Answer(ctx context.Context, gang *v1.Gang, now time.Time) v1.Plan {
	var settled *pass
	for p.changed = true; p.changed; {
		p.retoldAt = time.Time{} // Its position counts every gang.
		settled = p.decideAll(ctx, now)
	}
	p.changed = true // The caller has yet to learn when that decision wants to be woken.

	e := &entry{key: gangs.Key(gang), supposed: true}
	e.update(gang)
	return settled.upTo(e).answer(ctx, e)
}

// upTo returns a pass that has come to a supposed gang. Those ahead of it are not decided
// on again, since its presence may change the order of the queues, and so admit one of them.
func (p *pass) upTo(e *entry) *pass {
	next := p.newPass(p.now)
	next.lifted = p.lifted // The bookings that it inherits count on these.
	line := p.lines[e.gang.Spec.Queue]
	at, _ := slices.BinarySearchFunc(line, e, p.aheadInLine)
	next.ahead[e.gang.Spec.Queue] = slices.Insert(slices.Clone(line), at, e)
	ahead := entrySet{}
	for other := next.next(); other != e; other = next.next() {
		ahead.Insert(other)
	}
	next.bookings = slices.DeleteFunc(p.bookings, func(b *booking) bool { return !ahead.Has(b.entry) })
	next.waiting = slices.DeleteFunc(p.waiting, func(w waiter) bool { return !ahead.Has(w.entry) })
	return next
}

func (p *pass) answer(ctx context.Context, e *entry) v1.Plan {
	verdict := p.decide(ctx, e)
	p.book(ctx, e, &verdict)
	p.booked.Delete(e)

	plan := v1.Plan{Reason: verdict.Reason, Message: phrase.Clip(verdict.Message), Queue: e.gang.Spec.Queue, Placement: verdict.Placement}
	switch {
	case verdict.Decision == ledger.Admit && verdict.Placement.Pending:
		plan.Reason, plan.Placement = v1.ReasonAwaitingNodes, nil
	case verdict.Decision == ledger.Admit:
		plan.Reason = v1.ReasonAdmitted
	case crowded(verdict.Reason):
		p.waiting = append(p.waiting, waiter{e, verdict})
		for _, w := range p.waiting {
			if w.gang.Spec.Queue == plan.Queue && competes(w.verdict.Reason) {
				plan.Position++
			}
		}
		plan.EstimatedStart = p.estimateLast(ctx)
	}
	for _, victim := range e.victims {
		plan.Victims = append(plan.Victims, v1.Victim{
			UID: victim.gang.UID, Queue: victim.gang.Spec.Queue, Pods: int32(gangs.Size(victim.gang)),
			UnsavedSeconds: int64(gangs.Unsaved(victim.gang, p.now).Seconds()),
		})
	}
	slices.SortFunc(plan.Victims, func(a, b v1.Victim) int {
		return cmp.Or(cmp.Compare(b.UnsavedSeconds, a.UnsavedSeconds), cmp.Compare(a.UID, b.UID))
	})
	return plan
}

// estimateLast returns the start of the last gang that waits, and leaves every estimate as it was.
func (p *pass) estimateLast(ctx context.Context) *metav1.Time {
	kept := map[*entry]time.Time{}
	for _, w := range p.waiting {
		kept[w.entry] = w.estimate
	}
	p.playForward(ctx)
	p.tellEstimates()
	for e, estimate := range kept {
		e.estimate = estimate
	}
	return p.waiting[len(p.waiting)-1].verdict.Outlook.EstimatedStart
}
