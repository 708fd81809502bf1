package admission

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// holding is room that a gang has, on the nodes and in its queue.
type holding struct {
	*entry
	// isNext marks the room that is promised for the gang's next attempt, as opposed to that of its present one.
	isNext bool
	// hypothetical marks room that exists only within one what-if.
	hypothetical bool
	// window names the NodeReservation whose end the holding stands for, if any.
	window string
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
		s.apply(h, removal)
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
			s.applyOnce(h, removal, addition)
		}
	}
}

// Restore puts back holdings that this what-if has removed.
func (w *whatIf) Restore(holdings ...*holding) {
	s := w.snapshot
	for _, h := range holdings {
		delete(w.removed, h)
		if h.removals--; h.removals == 0 {
			s.applyOnce(h, addition, removal)
		}
	}
}

// assume charges a waiting gang to its queue, and puts its members on the given nodes.
func (w *whatIf) assume(a *applicant, assignments []gangs.Assignment) *holding {
	s := w.snapshot
	s.promises++
	ghost := &entry{gang: a.gang, footprint: footprint{
		assumedPods: a.assumedPodsFor(assignments, s.promises), charge: a.demand, chargedTo: a.payer(), quotaUse: a.quotaDemand,
	}}
	h := &holding{entry: ghost, hypothetical: true}
	s.apply(h, addition)
	w.assumed = append(w.assumed, h)
	return h
}

// edit is either the addition of a holding, or its removal.
type edit struct {
	pod            func(*placement.Cluster, placement.Occupant)
	claims         func(*placement.Cluster, types.UID)
	charge         func(*quota.Usage, quota.Payer, quota.Amounts)
	resourceQuotas func(resourcequota.Use)
}

var (
	addition = edit{(*placement.Cluster).Add, (*placement.Cluster).RetakeClaims, (*quota.Usage).Add, resourcequota.Use.Charge}
	removal  = edit{(*placement.Cluster).Remove, (*placement.Cluster).ReleaseClaims, (*quota.Usage).Remove, resourcequota.Use.Refund}
)

// applyOnce applies an edit to a holding that may overlap with others: an elastic gang's room includes that of its shares.
func (s *snapshot) applyOnce(h *holding, do, undo edit) {
	if h.shareOf != nil && h.shareOf.current.removals > 0 {
		return
	}
	undoShares := func() {
		for _, share := range h.shares.all() {
			if !h.isNext && share.current.removals > 0 {
				s.apply(&share.current, undo)
			}
		}
	}
	// No pod may be removed twice, or added twice, even for a moment.
	if h.removals > 0 {
		undoShares()
	}
	if s.apply(h, do); h.removals == 0 {
		undoShares()
	}
}

// apply adds or removes the pods, the claims and the charges of a holding.
func (s *snapshot) apply(h *holding, do edit) {
	if h == s.deallocation {
		for pod := range s.departed {
			do.claims(s.cluster, pod)
		}
		return
	}
	if !h.isNext {
		for member := range s.membersOf(h.entry) {
			if do.pod(s.cluster, member.occupant); s.cluster.Devices().ClaimsOf(member.pod.UID) > 0 {
				do.claims(s.cluster, member.pod.UID)
			}
		}
	}
	if h.isNext != h.inLine {
		return // The gang's assumed pods and its charges belong to its other holding.
	}
	for pod, count := range h.assumedPods {
		for range count {
			do.pod(s.cluster, pod)
		}
	}
	do.charge(s.usage, h.chargedTo, h.charge)
	do.resourceQuotas(h.quotaUse)
}
