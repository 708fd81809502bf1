package admission

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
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

// Vacated notes that an attempt's members which have no node are to be planned again.
func (p *Planner) Vacated(vacancy ledger.Vacancy) {
	if e := p.entries[vacancy.Gang]; e != nil {
		e.vacancy, p.changed = &vacancy, true
		p.refused.Insert(e)
	}
}

// comparePlan compares a gang's record with a plan of one of its attempts. It is above 0 if the gang has moved past
// that plan. The record may also lag behind it, as the controller binds from its own write.
func comparePlan(gang *v1.Gang, attempt, revision int32) int {
	status := &gang.Status
	switch {
	case status.Attempts != attempt:
		return cmp.Compare(status.Attempts, attempt)
	case !gangs.Active(gang):
		return 1
	default:
		return cmp.Compare(status.Placement.Revision, revision)
	}
}

// replanRefused comes before the line, since these gangs are admitted already.
func (p *pass) replanRefused(ctx context.Context) {
	for _, e := range slices.SortedFunc(maps.Keys(p.refused), p.aheadInLine) {
		if e.refusal != nil && comparePlan(e.gang, e.refusal.Attempt, e.refusal.Revision) > 0 {
			e.refusal = nil
		}
		if e.vacancy != nil && comparePlan(e.gang, e.vacancy.Attempt, e.vacancy.Revision) > 0 {
			e.vacancy = nil
		}
		switch {
		case e.refusal == nil && e.vacancy == nil:
			p.refused.Delete(e)
		case e.verdict.Decision == ledger.Evict, e.verdict.Decision == ledger.Replan: // The request is kept, in case that verdict is taken back.
		case e.vacancy != nil && comparePlan(e.gang, e.vacancy.Attempt, e.vacancy.Revision) == 0 && p.reached(e.replanTime):
			p.replanVacancy(ctx, e)
		case e.refusal != nil && comparePlan(e.gang, e.refusal.Attempt, e.refusal.Revision) == 0 && p.reached(e.replanTime):
			p.replanRefusal(ctx, e)
		}
	}
}

// replanRefusal keeps the seats that are bound or were accepted, and places the other members anew.
func (p *pass) replanRefusal(ctx context.Context, e *entry) {
	refusal := e.refusal
	keep := e.seatsOf(p.members[e.key])
	for _, seat := range refusal.Accepted {
		keep[seat]++
	}
	kept, request := p.keepSeats(e, keep)
	for seat, strikes := range e.strikes {
		if strikes >= maxStrikes {
			request.Exclude.Insert(seat)
		}
	}
	refused := fmt.Sprintf("a %s pod could not be bound to node %s (%s)", refusal.Seat.PodSet, refusal.Seat.Node, refusal.Message)
	if p.placeRest(ctx, e, kept, request, refused+"; it has a new plan") {
		return
	}
	// If the nodes that refused it look good to the planner, it would make the same mistake again.
	refusers := sets.New[string]()
	for seat := range request.Exclude {
		refusers.Insert(seat.Node)
	}
	request.Exclude = nil
	if _, shortfall := p.cluster.Place(ctx, request); shortfall != nil {
		refusers = nil
	}
	p.giveUp(e, refused, sets.List(refusers))
}

// replanVacancy keeps the seats that are bound, and places the other members anew.
func (p *pass) replanVacancy(ctx context.Context, e *entry) {
	vacancy := e.vacancy
	kept, request := p.keepSeats(e, vacancy.Bound)
	request.Avoid = vacancy.Avoid
	for _, node := range vacancy.Exclude {
		for set := range e.shapes {
			request.Exclude.Insert(gangs.Seat{PodSet: set, Node: node})
		}
	}
	var message string
	if vacancy.Unfit != "" {
		message = vacancy.Unfit + "; it has a new plan"
	}
	switch {
	case p.placeRest(ctx, e, kept, request, message):
	case vacancy.Unfit == "":
		p.postPlan(e, gangs.Seats(e.gang.Status.Placement), "")
	default:
		p.giveUp(e, vacancy.Unfit, nil)
	}
}

// keepSeats gives up an admitted gang's other seats, and returns those that it keeps and a request for the rest.
func (p *pass) keepSeats(e *entry, keep map[gangs.Seat]int) ([]gangs.Seat, placement.Request) {
	kept, _ := gangs.Split(gangs.Seats(e.gang.Status.Placement), keep)
	p.setStandIns(e, gangs.Vacant(e.gang.Spec.PodSets, kept, e.seatsOf(p.members[e.key])))
	request := e.request(p.policy(e), kept)
	request.Exclude = sets.New[gangs.Seat]()
	return kept, request
}

func (p *pass) placeRest(ctx context.Context, e *entry, kept []gangs.Seat, request placement.Request, message string) (placed bool) {
	seats, shortfall := p.cluster.Place(ctx, request)
	if placed = shortfall == nil && len(kept)+len(seats) > 0; placed {
		p.postPlan(e, append(kept, seats...), message)
	}
	return placed
}

func (p *pass) postPlan(e *entry, seats []gangs.Seat, message string) {
	room := gangs.Placement(seats)
	room.Revision = e.gang.Status.Placement.Revision + 1
	p.post(e, ledger.Verdict{Decision: ledger.Replan, Placement: room, Message: message})
}

// giveUp says that there is no new plan. A running gang lives on, short of a member, and is tried again.
func (p *pass) giveUp(e *entry, cause string, refusedBy []string) {
	e.strikes, e.replanTime = nil, p.now.Add(replanPause)
	p.reached(e.replanTime)
	p.post(e, ledger.Verdict{Decision: ledger.Unplaceable, Message: cause + ", and there is no other room", RefusedBy: refusedBy})
}
