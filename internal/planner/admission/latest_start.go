package admission

import (
	"context"
	"slices"
	"time"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// A forecast covers up to maxForecast gangs. Each takes longer on a large cluster, so gangs times nodes stay within forecastBudget.
	maxForecast, minForecast, forecastBudget = 32, 4, 16_000
	// forecastBudgets is how many budgets of a turn a forecast has. The gangs after that get no estimate.
	forecastBudgets = 2
)

func (w waiter) blocked() bool { return blocked(w.Reason) }

func (s *snapshot) forecastSize() int {
	return min(max(minForecast, forecastBudget/max(1, s.cluster.Size())), maxForecast)
}

// forecastLatest gives each blocked gang in turn its earliest start by the deadlines, with no backfill. At least one gang must be blocked.
func (c *cycle) forecastLatest(ctx context.Context) {
	budget := c.forecastSize()
	work := c.newBudgets(forecastBudgets)
	c.whatIf(func(w *whatIf) {
		t := w.timelineFor(c.waiting[slices.IndexFunc(c.waiting, waiter.blocked)].entry, c.clock.Now, byDeadlines)
		for _, w := range c.waiting {
			if w.estimate = (time.Time{}); budget == 0 || !w.blocked() {
				continue
			}
			budget--
			c.meter.Within(work, func() { w.estimate = c.expectEarliest(ctx, t, w.entry) })
		}
	})
}

// expectEarliest puts a gang on the timeline with the flavors that let it start first, and returns that start.
func (c *cycle) expectEarliest(ctx context.Context, t timeline, e *entry) time.Time {
	applicants, _ := c.applicantsOf(e)
	var best *applicant
	var assignments []gangs.Assignment
	start := gangs.Never
	for _, a := range applicants {
		if placed, at := t.earliest(ctx, a); placed != nil && (best == nil || at.Before(start)) {
			best, assignments, start = a, placed, at
		}
	}
	if best == nil || c.meter.Stopped(ctx) {
		return gangs.Never
	}
	if best != applicants[len(applicants)-1] {
		t.earliest(ctx, best) // The timeline has moved since.
	}
	t.expect(best, assignments, start)
	return start
}
