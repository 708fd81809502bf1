package admission

import (
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
)

// No tenant may stall another, so the work of a cycle is bounded twice.
//
//   - A gang's turn has a budget. A gang that needs more is planned by a Task, on a copy of the snapshot (drafts.go).
//   - A namespace has as much again for all its gangs. Those that are left out have their turns in the next cycles.
const (
	// workPerGang is about a fifth of a second. workPerNode adds some 25 passes of the filters over the cluster.
	workPerGang placement.Work = 2_000_000
	workPerNode placement.Work = 400
	// roundPause is the rest between two cycles that only go on with a namespace's gangs.
	roundPause = 100 * time.Millisecond
)

func (s *snapshot) turnWork() placement.Work {
	return s.workPerGang + workPerNode*placement.Work(s.cluster.Size())
}

// newBudgets returns the budget of some turns, or nil for no limit.
func (s *snapshot) newBudgets(turns placement.Work) *placement.Budget {
	if s.workPerGang == 0 {
		return nil
	}
	return placement.NewBudget(turns * s.turnWork())
}

// rounds holds, for each namespace whose gangs don't fit in one cycle, the revision at which its present round of turns began.
type rounds map[string]int

// allowance is what one namespace has spent in a cycle, and what was left out.
type allowance struct {
	spent placement.Work
	// unserved says that a gang has had no turn in this round. outdated says that one has had no turn since the last change.
	unserved, outdated bool
}

// allowances share one cycle's work among the namespaces.
type allowances struct {
	*snapshot
	rounds      rounds
	byNamespace map[string]*allowance
}

// of returns a namespace's allowance.
func (as allowances) of(namespace string) *allowance {
	if as.byNamespace[namespace] == nil {
		as.byNamespace[namespace] = &allowance{}
	}
	return as.byNamespace[namespace]
}

// grants reports whether a gang has its turn in this cycle. A namespace's first gangs always do. Once they have spent one budget,
// a second goes to the gangs that have had no turn in this round. A gang that holds a booking or a reservation is never left out.
func (as allowances) grants(e *entry, allowed *allowance) bool {
	work := as.turnWork()
	if as.workPerGang == 0 || allowed.spent < work || e.reserved != nil || as.booked.Has(e) {
		return true
	}
	began, underWay := as.rounds[e.key.Namespace]
	if !underWay {
		began = as.revision
		as.rounds[e.key.Namespace] = began
	}
	served := e.servedAt >= began
	if !served && allowed.spent < 2*work {
		return true
	}
	allowed.unserved, allowed.outdated = allowed.unserved || !served, allowed.outdated || e.servedAt < as.revision
	return false
}

// endCycle ends the rounds in which every gang has had a turn. It reports whether a namespace needs another cycle.
func (as allowances) endCycle() (unfinished bool) {
	for namespace := range as.rounds {
		allowed := as.of(namespace)
		if !allowed.unserved {
			delete(as.rounds, namespace)
		}
		unfinished = unfinished || allowed.unserved || allowed.outdated
	}
	return unfinished
}
