package admission

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// searchOptions say how far a preemptor may go to find room.
type searchOptions struct {
	hadReservation bool
	// mayEvict says that new victims may be chosen. Otherwise only the room that is already coming free counts.
	mayEvict bool
}

// search returns the room that a gang would have once the leaving gangs, and any victims, are gone.
// The result's placement is nil if there is no such room.
func (v *evictor) search(ctx context.Context, a *applicant, candidates *candidateSet, options searchOptions) (found result) {
	v.whatIf(func(w *whatIf) {
		w.SimulateRemoval(candidates.leaving...)
		t := &trial{
			evictor: v, ctx: ctx, whatIf: w, preemptor: a, reasons: candidates.reasons, request: v.request(a), violators: entrySet{},
			options: offerOptions{hadReservation: options.hadReservation, preempting: true},
		}
		if !t.Fits() && options.mayEvict {
			found.victims, found.taken = t.chooseVictimsAndShares(candidates.eligible)
		}
		found.Placement, found.basis = t.room, t.basis
	})
	return found
}

// trial lets the search for victims simulate evictions on the snapshot. It implements preemption.Trial.
type trial struct {
	evictor   *evictor
	ctx       context.Context
	whatIf    *whatIf
	preemptor *applicant
	// violators are the candidates whose eviction would violate a PodDisruptionBudget.
	violators entrySet
	reasons   map[*entry]preemption.Reason
	request   placement.Request
	options   offerOptions
	estimator *placement.Estimator

	// room is the preemptor's placement at the last call of Fits that returned true.
	room  *v1.Placement
	basis basis
}

var _ preemption.Trial[*entry] = (*trial)(nil)

// maxBudgetRounds bounds the searches for victims that share a PodDisruptionBudget.
const maxBudgetRounds = 4

// chooseVictimsAndShares takes single members from the elastic gangs. A gang that can't go on without the members that are chosen is
// a candidate only as a whole, and the search is repeated.
func (t *trial) chooseVictimsAndShares(candidates []*entry) (victims []*entry, taken map[*entry][]*entry) {
	var divisible []*entry
	for _, e := range candidates {
		// A draft waits for whole gangs to stop.
		if !t.preemptor.slow && !t.preemptor.drafting && e.canShrink() {
			divisible = append(divisible, e)
		}
	}
	divided := sets.New(divisible...)
	for {
		chosen := t.chooseVictims(t.divide(candidates, divided))
		victims, taken = byGang(chosen)
		before := len(divided)
		for e := range divided {
			// Only a whole gang frees its other pod sets, the claims that its members share, and its place in its user's limit.
			holdsMore := len(e.gang.Spec.PodSets) > 1 || e.hasDevices || (e.user == t.preemptor.user && t.evictor.policy(t.preemptor.entry).LimitsUsers())
			include(divided, e, (chosen != nil || !holdsMore) && (taken[e] == nil || e.survives(taken[e])))
		}
		if len(divided) == before {
			return victims, taken
		}
		t.Restore(chosen...)
		if shares := t.chooseSpareShares(divisible, victims); shares != nil {
			return byGang(shares)
		}
	}
}

// chooseSpareShares shrinks several gangs, where the cheapest shares would take one gang below its minimum. It passes over the gangs
// that have a higher priority than those victims.
func (t *trial) chooseSpareShares(divisible, victims []*entry) []*entry {
	var shares []*entry
	for _, e := range divisible {
		if slices.ContainsFunc(victims, func(victim *entry) bool { return t.evictor.priority(victim) >= t.evictor.priority(e) }) {
			shares = append(shares, e.spareShares()...)
		}
	}
	if len(divisible) < 2 || len(shares) == 0 {
		return nil
	}
	return t.chooseVictims(shares)
}

// byGang returns the gangs that lose something, and the shares that each loses. A gang with no shares is evicted whole.
func byGang(chosen []*entry) (victims []*entry, taken map[*entry][]*entry) {
	taken = map[*entry][]*entry{}
	for _, victim := range chosen {
		if whole := victim.shareOf; whole == nil {
			victims = append(victims, victim)
		} else if taken[whole] = append(taken[whole], victim); len(taken[whole]) == 1 {
			victims = append(victims, whole)
		}
	}
	return victims, taken
}

// divide replaces some candidates by their shares.
func (t *trial) divide(candidates []*entry, divided entrySet) (units []*entry) {
	if len(divided) == 0 {
		return candidates
	}
	for _, e := range candidates {
		if divided.Has(e) {
			units = append(units, t.evictor.sharesOf(e).kept...)
		} else {
			units = append(units, e)
		}
	}
	return units
}

// chooseVictims avoids the gangs that a PodDisruptionBudget protects, but evicts them if nothing else will do, as kube-scheduler does.
func (t *trial) chooseVictims(candidates []*entry) []*entry {
	if d := t.preemptor.pinned; d != nil {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(e *entry) bool { return !slices.Contains(d.victims, e.key) })
	}
	for _, e := range candidates {
		if t.evictor.disruptionBudgets[e.key.Namespace] != nil && t.evictor.violates(e, disruptions{}) {
			t.violators.Insert(e)
		}
	}
	for round := 1; ; round++ {
		// Gangs that are each within a budget may violate it together.
		victims, known, taken := t.cheapestVictims(candidates), len(t.violators), disruptions{}
		for _, victim := range slices.Backward(victims) {
			if t.evictor.violates(victim, taken) {
				t.violators.Insert(victim)
			}
		}
		if len(t.violators) == known || round == maxBudgetRounds {
			return victims
		}
		t.Restore(victims...)
	}
}

func (t *trial) cheapestVictims(candidates []*entry) []*entry {
	defer func(request placement.Request) { t.request = request }(t.request)
	requests := []placement.Request{t.request}
	// A gang that evicts does so for a single preferred domain, if any will do.
	if topology := t.request.Topology; topology.Preferred != "" && topology.Required == "" {
		requests = slices.Insert(requests, 0, t.request)
		requests[0].Topology = v1.Topology{Required: topology.Preferred}
	}
	for _, t.request = range requests {
		t.estimator = t.evictor.cluster.Estimator(t.ctx, t.request)
		victims := preemption.Victims(t, candidates)
		t.estimator.Close()
		if victims != nil {
			return victims
		}
	}
	t.room = nil
	return nil
}

func (t *trial) Cost(e *entry) preemption.Cost {
	cost := t.evictor.cost(e)
	if e.shareOf != nil {
		cost = t.evictor.costOfShare(e, cost)
	}
	cost.ViolatesBudget = t.violators.Has(e)
	return cost
}

func (v *evictor) cost(e *entry) preemption.Cost {
	return preemption.Candidate{Gang: e.gang, Priority: v.priority(e)}.Cost(v.share(e.charge), v.clock.Now)
}

func (t *trial) Evict(entries ...*entry) {
	for _, e := range entries {
		t.whatIf.SimulateRemoval(&e.current)
	}
}

func (t *trial) Restore(entries ...*entry) {
	for _, e := range entries {
		t.whatIf.Restore(&e.current)
	}
}

func (t *trial) Shielded(e *entry) bool {
	return t.reasons[e] != preemption.Finished && !t.evictor.candidateOf(e, t.evictor.policy(t.preemptor.entry)).Borrows
}

func (t *trial) MightFit() bool {
	return t.estimator.MightFit() && t.evictor.excess(t.preemptor) == nil
}

func (t *trial) Fits() bool {
	if t.evictor.meter.Stopped(t.ctx) {
		return false
	}
	offer := t.evictor.bookings.offer(t.ctx, t.preemptor, t.request, t.options)
	t.basis = t.basis.then(offer.basis)
	if offer.Action == gangs.Admit {
		t.room = offer.Placement
	}
	return offer.Action == gangs.Admit
}
