package admission

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// holding is room that a gang has, on the nodes and in its queue.
type holding struct {
	*entry
	// isNext marks the room that is promised for the gang's next attempt, as opposed to that of its present one.
	isNext bool
	// hypothetical marks room that exists only within one what-if.
	hypothetical bool
	// removals counts the what-ifs that have the holding off the snapshot. They may nest.
	removals int
}

// whatIf is a set of edits to the snapshot that last only while one function runs.
type whatIf struct {
	snapshot *snapshot
	removed  sets.Set[*holding]
	assumed  []*holding
}

// whatIf runs a function, and then undoes every edit that the function made through the what-if.
func (s *snapshot) whatIf(try func(*whatIf)) {
	w := &whatIf{snapshot: s, removed: sets.New[*holding]()}
	try(w)
	for h := range w.removed {
		w.Restore(h)
	}
	for _, h := range w.assumed {
		s.apply(h, s.cluster.Remove, s.usage.Remove)
	}
}

// SimulateRemoval takes holdings off their nodes and their queues.
func (w *whatIf) SimulateRemoval(holdings ...*holding) {
	s := w.snapshot
	for _, h := range holdings {
		if w.removed.Has(h) {
			continue
		}
		w.removed.Insert(h)
		if h.removals++; h.removals == 1 {
			s.apply(h, s.cluster.Remove, s.usage.Remove)
		}
	}
}

// Restore puts back holdings that this what-if has removed.
func (w *whatIf) Restore(holdings ...*holding) {
	s := w.snapshot
	for _, h := range holdings {
		delete(w.removed, h)
		if h.removals--; h.removals == 0 {
			s.apply(h, s.cluster.Add, s.usage.Add)
		}
	}
}

// assume charges a waiting gang to its queue, and puts its members on the given nodes.
func (w *whatIf) assume(e *entry, assignments []gangs.Assignment) *holding {
	s := w.snapshot
	ghost := &entry{gang: e.gang, footprint: footprint{assumedPods: e.assumedPodsFor(assignments), charge: e.demand, chargedTo: e.gang.Spec.Queue}}
	h := &holding{entry: ghost, hypothetical: true}
	s.apply(h, s.cluster.Add, s.usage.Add)
	w.assumed = append(w.assumed, h)
	return h
}

// apply adds or removes the pods and the charge of a holding.
func (s *snapshot) apply(h *holding, occupy func(placement.Occupant), charge func(string, quota.Amounts)) {
	if !h.isNext {
		for member := range s.members[h.key] {
			occupy(member.occupant)
		}
	}
	if h.isNext != h.inLine {
		return // The gang's assumed pods and its charge belong to its other holding.
	}
	for pod, count := range h.assumedPods {
		for range count {
			occupy(pod)
		}
	}
	charge(h.chargedTo, h.charge)
}
