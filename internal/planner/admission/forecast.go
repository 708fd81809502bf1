package admission

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	forecastInterval = 5 * time.Second
	// A forecast covers up to maxForecast gangs. Each takes longer on a large cluster, so gangs times nodes stay within forecastBudget.
	maxForecast, minForecast, forecastBudget = 32, 4, 16_000
	// forecastBudgets is how many budgets of a turn a forecast has. The gangs after that get no estimate.
	forecastBudgets = 2
)

// forecaster estimates when the waiting gangs start.
type forecaster struct {
	// last is the time of the last forecast. stale says that the cluster has changed since.
	last  time.Time
	stale bool
}

// estimateStarts puts an estimated start in each waiting gang's outlook.
// A booking's start is exact, and is taken in every cycle. The other starts are forecast every few seconds.
func (f *forecaster) estimateStarts(ctx context.Context, c *cycle) {
	if c.skipped == 0 && f.stale && slices.ContainsFunc(c.waiting, waiter.blocked) && c.clock.Reached(f.last.Add(forecastInterval)) {
		f.stale, f.last = false, c.clock.Now
		c.forecast(ctx)
	}
	c.fillOutlooks()
}

func (w waiter) blocked() bool { return blocked(w.Reason) }

// forecast gives each blocked gang in turn its earliest start, with no backfill. At least one gang must be blocked.
func (c *cycle) forecast(ctx context.Context) {
	budget := min(max(minForecast, forecastBudget/max(1, c.cluster.Size())), maxForecast)
	work := c.newBudgets(forecastBudgets)
	c.whatIf(func(w *whatIf) {
		t := w.timelineFor(c.waiting[slices.IndexFunc(c.waiting, waiter.blocked)].entry, c.clock.Now)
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

// fillOutlooks copies the estimates and the holds into the waiting gangs' decisions.
func (c *cycle) fillOutlooks() {
	for _, b := range c.bookings.made {
		b.owner.estimate = b.Start
	}
	for i := range c.waiting {
		w := &c.waiting[i]
		if w.Outlook.Hold = w.holds.Last; !w.blocked() {
			w.estimate = time.Time{}
		} else if !w.estimate.IsZero() && !w.estimate.Equal(gangs.Never) {
			w.Outlook.EstimatedStart = &metav1.Time{Time: w.estimate.Truncate(time.Second)}
		}
	}
}
