package admission

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

const (
	forecastInterval = 5 * time.Second
	// A forecast covers so many gangs, and fewer on a large cluster, where each takes longer.
	maxForecast, minForecast, forecastBudget = 32, 4, 16_000
)

// forecast estimates starts. A booking's is exact, and is taken at every pass. The
// others are made every few seconds, by playing the line forward on the deadlines.
func (p *pass) forecast(ctx context.Context) {
	if p.forecastIsStale && slices.ContainsFunc(p.waiting, waiter.crowded) && p.reached(p.forecastAt.Add(forecastInterval)) {
		p.forecastIsStale, p.forecastAt = false, p.now
		p.playForward(ctx)
	}
}

// tellEstimates puts the estimates and the holds into the waiting gangs' verdicts.
func (p *pass) tellEstimates() {
	for _, b := range p.bookings {
		b.estimate = b.at
	}
	for i := range p.waiting {
		w := &p.waiting[i]
		if w.verdict.Outlook.Hold = w.hold; !w.crowded() {
			w.estimate = time.Time{}
		} else if !w.estimate.IsZero() && !w.estimate.Equal(never) {
			w.verdict.Outlook.EstimatedStart = &metav1.Time{Time: w.estimate.Truncate(time.Second)}
		}
	}
}

// playForward gives each gang in turn its earliest start, with no backfill. At least one must be crowded out.
func (p *pass) playForward(ctx context.Context) {
	t := p.timelineFor(p.waiting[slices.IndexFunc(p.waiting, waiter.crowded)].entry)
	defer t.close()
	budget := min(max(minForecast, forecastBudget/max(1, p.cluster.Size())), maxForecast)
	for _, w := range p.waiting {
		if w.estimate = (time.Time{}); budget == 0 || !w.crowded() {
			continue
		}
		budget--
		var seats []gangs.Seat
		if seats, w.estimate = t.earliest(ctx, w.entry); seats != nil {
			t.expect(w.entry, seats, w.estimate)
		}
	}
}
