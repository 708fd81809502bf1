package admission

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// watchLag is how long a reservation must seem lost before it is given up. The watches of pods and Gangs run apart.
const watchLag = 2 * time.Second

// preemptorState is what the planner remembers of a gang that has made room for itself.
type preemptorState struct {
	// reserved is the room that is held for the gang while its victims stop.
	reserved *reservation
	// victims are the gangs that this manager chose for that reservation, if any.
	victims []*entry
	// seemsLostSince is when the reservation first seemed to be taken by another pod.
	seemsLostSince time.Time
	// lostReservations counts the reservations in a row that were lost. The gang then backs off until mayEvictAt.
	lostReservations int32
	mayEvictAt       time.Time
}

// reservation is room that is held for a gang. It is replaced, and never edited.
type reservation struct {
	assignments []gangs.Assignment
	flavors     map[string]string
}

// isFor reports whether a reservation, which may be nil, is on an applicant's flavors.
func (r *reservation) isFor(a *applicant) bool { return r != nil && maps.Equal(r.flavors, a.flavors) }

// evictor makes room for the gangs of one cycle.
type evictor struct {
	*snapshot
	clock    *timing.Clock
	bookings *bookings
	// candidates holds the candidate sets that were found since room last changed hands.
	candidates map[candidateKey]*candidateSet
}

func newEvictor(bs *bookings) *evictor {
	return &evictor{snapshot: bs.snapshot, clock: bs.clock, bookings: bs, candidates: map[candidateKey]*candidateSet{}}
}

func (v *evictor) forgetCandidates() { clear(v.candidates) }

// makeRoom evicts victims for a gang that was rejected, if it will then fit, and reserves the room for it.
//
// It is repeated in each cycle until the gang is admitted. Victims that are already leaving count as gone, so no more are chosen.
func (v *evictor) makeRoom(ctx context.Context, a *applicant, reserved *reservation, rejection result, mode preemptionMode) result {
	e, candidates := a.entry, v.candidatesFor(a)
	if reserved == nil {
		e.victims, e.seemsLostSince = nil, time.Time{}
		if !candidates.worthSearching() {
			rejection.Message += candidates.explain(e)
			return rejection
		}
	}
	hasEvicted := e.victims != nil
	found := v.search(ctx, a, candidates, searchOptions{hadReservation: reserved != nil, mayEvict: !hasEvicted && !v.clock.Now.Before(e.mayEvictAt)})
	rejection.basis = rejection.then(found.basis)

	// A dry run spares every gang but those that have overrun a deadline.
	spared := func(victim *entry) bool { return candidates.reasons[victim] != preemption.Overtime }
	switch {
	case v.meter.Stopped(ctx): // The search may have taken more victims than it needs.
	case *v.policy(e).Preemption.DryRun && slices.ContainsFunc(found.victims, spared):
		report := wait(v1.ReasonWouldPreempt, "%s; but for its queue's dryRun it would evict %s", rejection.Message, listVictims(found.victims, e))
		report.specific = true
		return report
	case found.Placement != nil && mode == nameVictims:
		found.Decision = gangs.Decision{Action: gangs.Wait, Reason: v1.ReasonPreempting, Message: rejection.Message, Placement: found.Placement, Flavors: a.flavors}
		return found
	case found.Placement != nil:
		v.evict(ctx, e, found, candidates)
		e.seemsLostSince = time.Time{}
		held := v.reserve(e, &reservation{gangs.Assignments(found.Placement), a.flavors})
		held.victims, held.taken = found.victims, found.taken
		return held
	case hasEvicted && !v.giveUpReservation(e):
		return v.reserve(e, reserved)
	case !v.clock.Reached(e.mayEvictAt):
		rejection.Message += "; the room that it had made was taken, so it evicts nothing before " + phrase.Time(e.mayEvictAt)
	default:
		rejection.Message += candidates.explain(e)
	}
	return rejection
}

func (v *evictor) evict(ctx context.Context, e *entry, found result, candidates *candidateSet) {
	victims := found.victims
	for _, victim := range victims {
		v.logEviction(ctx, e, victim, candidates)
		message := v.preemptorOf(e).Explain(e.nameFor(victim), v.candidateOf(victim, v.policy(e)), candidates.reasons[victim])
		if shares := found.taken[victim]; shares != nil {
			v.shrink(victim, shares, message)
		} else {
			v.post(victim, gangs.Decision{Action: gangs.Evict, Message: message, Compulsory: victim.gang.Spec.Unresumable})
		}
	}
	if len(victims) > 0 {
		e.victims = victims
		v.changed = true // What the victims free beyond this gang's need may let other gangs in.
	}
}

// reserve holds room for a gang while the gangs in its way stop.
func (s *snapshot) reserve(e *entry, reserved *reservation) result {
	e.reserved = reserved
	s.sync(e)
	room := gangs.Placement(reserved.assignments)
	held := wait(v1.ReasonPreempting, "room for %s on %s is held while the gangs in its way stop",
		phrase.Count(len(reserved.assignments), "pod"), phrase.Count(len(room.Nodes), "node"))
	if e.victims != nil {
		held.Message += "; it evicts " + listVictims(e.victims, e)
	}
	held.Placement, held.Flavors = room, reserved.flavors
	return held
}

// giveUpReservation reports whether a preemptor has lost the room that it made, to a pod that we don't manage.
// The preemptor then backs off, or two schedulers could empty the cluster between them.
func (v *evictor) giveUpReservation(e *entry) bool {
	e.seemsLostSince = cmp.Or(e.seemsLostSince, v.clock.Now)
	if !v.clock.Reached(e.seemsLostSince.Add(watchLag)) {
		return false
	}
	policy := v.policy(e).Lifecycle
	first, longest := time.Duration(*policy.RetryDelaySeconds)*time.Second, time.Duration(*policy.MaxRetryDelaySeconds)*time.Second
	e.victims = nil
	e.lostReservations++
	e.mayEvictAt = v.clock.Now.Add(timing.Doubled(first, e.lostReservations, longest))
	return true
}

// listVictims names the first few victims in the reader's namespace, and counts the others.
func listVictims(victims []*entry, reader *entry) string {
	const mostNamed = 5
	var names []string
	for _, victim := range victims {
		if victim.gang.Namespace == reader.gang.Namespace {
			names = append(names, victim.nameFor(reader))
		}
	}
	slices.Sort(names)
	foreign := len(victims) - len(names)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	if foreign > 0 {
		names = append(names, phrase.Count(foreign, "job")+" outside its namespace")
	}
	return strings.Join(names, ", ")
}
