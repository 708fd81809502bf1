package admission

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

const (
	// maxStrikes is how often a seat is refused before it is ruled out. The
	// first refusal may come of the scheduler's watch lagging behind ours.
	maxStrikes = 2
	// replanPause is the least time between tries for a gang that could not be placed again.
	replanPause = 2 * time.Second
)

// Refused notes that a member could not be bound to its seat.
func (p *Planner) Refused(refusal ledger.Refusal) {
	e := p.entries[refusal.Gang]
	if e == nil {
		return
	}
	if e.strikes == nil {
		e.strikes = map[gangs.Seat]int{}
	}
	e.strikes[refusal.Seat]++
	e.refusal = &refusal
	p.refused.Insert(e)
	p.changed = true
}

// overtaken reports whether a gang has moved past the plan that was refused.
// The record may also lag behind it, as the controller binds from its own write.
func overtaken(refusal *ledger.Refusal, gang *v1.Gang) bool {
	status := &gang.Status
	if status.Attempts != refusal.Attempt {
		return status.Attempts > refusal.Attempt
	}
	return !gangs.Active(gang) || status.Placement.Revision > refusal.Revision
}

// replanRefused comes before the line, since these gangs are admitted already.
func (p *pass) replanRefused(ctx context.Context) {
	for _, e := range slices.SortedFunc(maps.Keys(p.refused), p.aheadInLine) {
		status := &e.gang.Status
		switch {
		case overtaken(e.refusal, e.gang):
			e.refusal = nil
			p.refused.Delete(e)
		case e.verdict.Decision == ledger.Evict: // The refusal is kept, in case it is reprieved.
		case status.Attempts == e.refusal.Attempt && status.Placement.Revision == e.refusal.Revision && p.reached(e.replanTime):
			p.replan(ctx, e)
		}
	}
}

// replan keeps the seats that are bound or were accepted, and places the other members anew.
func (p *pass) replan(ctx context.Context, e *entry) {
	refusal := e.refusal
	taken := e.seatsOf(p.members[e.key])
	keep := maps.Clone(taken)
	for _, seat := range refusal.Accepted {
		keep[seat]++
	}
	kept, _ := gangs.Split(gangs.Seats(e.gang.Status.Placement), keep)
	p.setStandIns(e, gangs.Vacant(e.gang.Spec.PodSets, kept, taken))

	request := e.request(p.policy(e), kept)
	request.Exclude = sets.New[gangs.Seat]()
	for seat, strikes := range e.strikes {
		if strikes >= maxStrikes {
			request.Exclude.Insert(seat)
		}
	}
	seats, shortfall := p.cluster.Place(ctx, request)
	refused := fmt.Sprintf("a %s pod could not be bound to node %s (%s)", refusal.Seat.PodSet, refusal.Seat.Node, refusal.Message)

	if room := gangs.Placement(append(kept, seats...)); shortfall == nil && room != nil {
		room.Revision = refusal.Revision + 1
		e.refusal = nil
		p.refused.Delete(e)
		p.post(e, ledger.Verdict{Decision: ledger.Replan, Placement: room, Message: refused + "; it has a new plan"})
		return
	}
	// A running gang lives on, short of a member, and is tried again until its recovery timeout.
	e.strikes, e.replanTime = nil, p.now.Add(replanPause)
	p.reached(e.replanTime)
	p.post(e, ledger.Verdict{Decision: ledger.Unplaceable, Message: refused + ", and there is no other room"})
}
