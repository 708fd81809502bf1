package admission

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// draftState is what the planner remembers of a gang whose planning exceeds the budget of a turn.
//
// A Task plans such a gang on a copy of the snapshot, and leaves a draft. The gang's turns then try only the draft's nodes, which is
// quick. Quotas, bookings and the rules of preemption apply to it as to any gang.
type draftState struct {
	slow  bool
	draft *draft
	// drafting is set in the gang's copy, on the copy of the snapshot.
	drafting bool
	// draftedLength is then how long the gang is taken to run, as the copy has learned no run times.
	draftedLength time.Duration
	// mayDraftAt is the end of the rest after the gang's last Task.
	mayDraftAt time.Time
	// rest is set if the next Task is to place only some members of an admitted gang.
	rest *restRequest
}

// draft is the outcome of a Task.
type draft struct {
	// pin holds the nodes on which the gang fits, now or later. It is nil if there are none.
	pin     *placement.Pin
	flavors map[string]string
	// awaits holds the attempts that must have stopped first. A pin can't tell that a rule between pods is in the way.
	awaits map[types.NamespacedName]int32
	// victims are those of them that the gang is to evict.
	victims []types.NamespacedName
	// rejection says why the gang didn't fit at once, if it didn't.
	rejection result
	// rest is the request that the draft answers, if the gang is admitted already.
	rest *restRequest
	// revision is that of the snapshot that was copied.
	revision int
}

// restRequest asks for room for the members of an admitted gang, but for those that it keeps.
type restRequest struct {
	kept    []gangs.Assignment
	request placement.Request
}

// putOff ends a turn that has run out of its budget.
func (c *cycle) putOff(e *entry, reserved *reservation) result {
	e.slow, e.draft = true, nil
	if reserved == nil {
		c.needDraft.Insert(e)
		return stillPlanning()
	}
	// The gang has evicted others for this room, so it keeps to it.
	e.draft = &draft{pin: c.cluster.Pin(reserved.assignments), flavors: reserved.flavors, awaits: attemptsOf(e.victims)}
	return c.reserve(e, reserved)
}

func stillPlanning() result {
	planning := wait(v1.ReasonPlanning, "its size and its placement rules take long to plan; other gangs go on meanwhile")
	planning.specific = true
	return planning
}

// applicantsFromDraft returns a slow gang as an applicant for its draft, and asks for a new draft if the cluster has changed.
func (s *snapshot) applicantsFromDraft(e *entry, clock *timing.Clock) ([]*applicant, result) {
	if e.draft == nil || e.draft.rest != nil {
		s.needDraft.Insert(e)
		return nil, stillPlanning()
	}
	if e.draft.revision != s.revision && e.victims == nil && clock.Reached(e.mayDraftAt) {
		s.needDraft.Insert(e)
	}
	choices := s.choicesOf(e).applicants
	if !e.awaitsNodes && !slices.ContainsFunc(choices, (&reservation{flavors: e.draft.flavors}).isFor) {
		return nil, stillPlanning()
	}
	a := *s.applicantWith(e, e.draft.flavors)
	a.pinned, a.suitable, a.emptyShortfall, a.standing = e.draft, nil, nil, nil
	return []*applicant{&a}, result{}
}

// awaitsOthers reports whether a gang that a draft counts on being gone is still there.
func (s *snapshot) awaitsOthers(d *draft) bool {
	for key, attempt := range d.awaits {
		if e := s.entries[key]; e != nil && s.holders.Has(e) && e.current.removals == 0 && e.gang.Status.Attempts == attempt {
			return true
		}
	}
	return false
}

func attemptsOf(entries []*entry) map[types.NamespacedName]int32 {
	attempts := map[types.NamespacedName]int32{}
	for _, e := range entries {
		if e.leaving() { // An elastic victim may go on.
			attempts[e.key] = e.gang.Status.Attempts
		}
	}
	return attempts
}

// makeDraft plans one gang with no limit of work. It is called on a copy of the snapshot.
func (p *Planner) makeDraft(ctx context.Context, e *entry, rest *restRequest, now time.Time) *draft {
	if rest != nil {
		return p.draftRest(ctx, e, rest)
	}
	c := p.newCycle(now)
	e.drafting = true
	r := c.decide(ctx, e, nameVictims)
	d := &draft{flavors: r.Flavors, rejection: wait(r.Reason, "%s", r.Message)}
	d.rejection.specific = true
	var room []gangs.Assignment
	var awaited []*holding
	switch applicants, _ := c.applicantsOf(e); {
	case applicants == nil:
	case r.Placement != nil && r.Placement.Pending:
		d.rejection.Reason = v1.ReasonNoRoom
	case r.Reason == v1.ReasonPreempting:
		room, awaited = gangs.Assignments(r.Placement), c.evictor.candidatesFor(c.applicantWith(e, r.Flavors)).leaving
		for _, victim := range r.victims {
			d.victims, awaited = append(d.victims, victim.key), append(awaited, &victim.current)
		}
	case r.Placement != nil:
		room = gangs.Assignments(r.Placement)
	case blocked(r.Reason):
		b, _ := c.bookings.earliestBooking(ctx, applicants, false)
		d.flavors, room, awaited = b.owner.flavors, b.assignments, b.gone
	default:
		d.flavors = applicants[0].flavors
	}
	if room != nil {
		d.pin, d.awaits = p.cluster.Pin(room), map[types.NamespacedName]int32{}
	}
	for _, h := range awaited {
		if room != nil && !h.isNext && h.entry != e && h.shareOf == nil {
			d.awaits[h.key] = h.gang.Status.Attempts
		}
	}
	return d
}

func (p *Planner) draftRest(ctx context.Context, e *entry, rest *restRequest) *draft {
	// The shapes belong to the other goroutine, so the request gets this snapshot's own.
	request := rest.request
	request.Groups = p.keepOnly(e, rest.kept).Groups
	for i := range request.Groups {
		request.Groups[i].Count = rest.request.Groups[i].Count
	}
	d := &draft{rest: rest}
	if assignments, shortfall := p.cluster.Place(ctx, request); shortfall == nil {
		d.pin = p.cluster.Pin(assignments)
	}
	return d
}
