package placement

import (
	"context"
	"time"
)

// Work is an amount of computation. One unit takes about a tenth of a microsecond. Counting work, and not time, gives the same
// decisions on a slow machine as on a fast one.
type Work int64

// What the steps of a search cost.
const (
	filterWork   Work = 15
	occupantWork Work = 20
	// unitTime converts the time of the device allocator, whose work can't be counted.
	unitTime = 100 * time.Nanosecond
)

// Budget is the work that some searches may do together. Once it is spent, each of them fails at once with an unfinished Shortfall.
type Budget struct {
	left Work
}

// NewBudget returns a budget.
func NewBudget(work Work) *Budget { return &Budget{left: work} }

// Spent reports whether a search has run out of the budget. A nil budget has no limit.
func (b *Budget) Spent() bool { return b != nil && b.left < 0 }

// Meter counts the work of the clusters that share it.
type Meter struct {
	// Total is all the work so far.
	Total  Work
	budget *Budget
}

// Within runs a function whose searches draw on a budget, in place of any outer budget.
func (m *Meter) Within(budget *Budget, run func()) {
	outer := m.budget
	m.budget = budget
	run()
	m.budget = outer
}

// Stopped reports whether a search must give up. Whatever a search has found since then is not to be trusted.
func (m *Meter) Stopped(ctx context.Context) bool { return m.budget.Spent() || ctx.Err() != nil }

// afford pays for a step before it is taken, and reports whether the step may go ahead.
func (m *Meter) afford(ctx context.Context, work Work) bool {
	if m.budget != nil {
		m.budget.left -= work
	}
	if m.Stopped(ctx) {
		return false
	}
	m.Total += work
	return true
}

// allocatorTimeout is kube-scheduler's default limit for one node.
const allocatorTimeout = 10 * time.Second

// timed runs a function with a context that ends with the budget, and pays for the time that it took.
func (m *Meter) timed(ctx context.Context, run func(context.Context)) {
	limit, began := allocatorTimeout, time.Now()
	if m.budget != nil {
		limit = min(limit, time.Duration(m.budget.left+1)*unitTime)
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	run(limited)
	took := Work(time.Since(began) / unitTime)
	if m.Total += took; m.budget != nil {
		m.budget.left -= took
	}
}
