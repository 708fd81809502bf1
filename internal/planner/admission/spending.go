package admission

import (
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

// reviewSpending finds the spent budgets that waiting gangs are under, and has the clock wake when that changes.
func (s *snapshot) reviewSpending(clock *timing.Clock) {
	s.spent = map[*quota.Policy]accounting.Spending{}
	for _, queue := range s.tree {
		if queue.Budget == nil {
			continue
		}
		spending := s.history.Spending(queue.Name, queue.Subtree, queue.Budget, clock.Now)
		if spending.Spent() {
			s.spent[queue] = spending
		}
		for _, below := range queue.Subtree {
			if len(s.inLine[below]) > 0 {
				clock.WakeAt(spending.ChangesAt)
			}
		}
	}
}

// spentBudget returns the nearest spent budget that keeps a gang out. A gang that has its pods already, or has evicted others, may go on.
func (s *snapshot) spentBudget(e *entry) (accounting.Spending, bool) {
	if len(s.spent) > 0 && !e.awaitsNodes && e.victims == nil && e.gang.Status.Reservation == nil {
		for _, queue := range s.policy(e).Path {
			if spending, spent := s.spent[queue]; spent {
				return spending, true
			}
		}
	}
	return accounting.Spending{}, false
}
