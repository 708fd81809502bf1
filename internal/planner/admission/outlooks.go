package admission

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// outlooks tells the gangs that go on waiting after a cycle why they wait, and until when. No decision depends on that.
type outlooks interface {
	clusterChanged()
	tell(context.Context, *cycle)
	// nextFullCycle returns the time until which a cycle may skip the back of a long line.
	nextFullCycle() time.Time
	needFullCycle()
}

// liveOutlooks keeps every waiting Gang up to date.
type liveOutlooks struct {
	reporter
	// lastForecast is when the starts were last forecast. stale says that the cluster has changed since.
	lastForecast time.Time
	stale        bool
}

const (
	forecastInterval = 5 * time.Second
	// overdueInterval is the time between two forecasts that only move on a likely start which has passed.
	overdueInterval = time.Minute
)

func newLiveOutlooks() *liveOutlooks { return &liveOutlooks{reporter: newReporter()} }

func (o *liveOutlooks) clusterChanged() { o.stale = true }

func (o *liveOutlooks) tell(ctx context.Context, c *cycle) {
	if c.skipped == 0 && slices.ContainsFunc(c.waiting, waiter.blocked) && o.forecastIsDue(c) {
		o.stale, o.lastForecast = false, c.clock.Now
		c.forecastLatest(ctx)
		c.forecastLikely(ctx, everyGang)
		o.forecastIsDue(c)
	}
	c.fillOutlooks()
	o.report(ctx, c)
}

// forecastIsDue also has the clock wake for the next forecast.
func (o *liveOutlooks) forecastIsDue(c *cycle) bool {
	if o.stale {
		return c.clock.Reached(o.lastForecast.Add(forecastInterval))
	}
	return slices.ContainsFunc(c.waiting, func(w waiter) bool {
		return !w.likelyStart.IsZero() && c.clock.Reached(w.likelyStart.Add(overdueInterval))
	})
}

// TellOnce has the planner tell a waiting gang only that it is blocked, and its first likely start. It is for a replay, in which
// nobody reads the rest. It changes no decision.
func (p *Planner) TellOnce() { p.outlooks = firstOutlooks{} }

type firstOutlooks struct{}

func (firstOutlooks) clusterChanged()          {}
func (firstOutlooks) needFullCycle()           {}
func (firstOutlooks) nextFullCycle() time.Time { return gangs.Never }

func (firstOutlooks) tell(ctx context.Context, c *cycle) {
	untold := func(w waiter) bool { return w.blocked() && w.reported().Outlook.LikelyStart == nil }
	// A gang that is far back gets its first likely start with a newcomer near the front.
	if slices.ContainsFunc(c.waiting[:min(len(c.waiting), front+1)], func(w waiter) bool { return untold(w) && !w.reportedBlocked }) {
		c.forecastLikely(ctx, func(e *entry) bool { return e.reported().Outlook.LikelyStart == nil })
	}
	c.fillOutlooks()
	for _, w := range c.waiting {
		reported := w.reported()
		if !sameKind(w.Reason, reported.Reason) || !same(w.Placement, reported.Placement) || (untold(w) && w.Outlook.LikelyStart != nil) {
			c.tell(ctx, w)
		}
	}
}

// fillOutlooks copies the starts and the holds into the waiting gangs' decisions. A booking's start is taken in every cycle.
func (c *cycle) fillOutlooks() {
	for _, b := range c.bookings.made {
		b.owner.estimate = b.Latest()
	}
	shown := func(start time.Time) *metav1.Time {
		if start.IsZero() || start.Equal(gangs.Never) {
			return nil
		}
		return &metav1.Time{Time: start.Truncate(time.Second)}
	}
	for i := range c.waiting {
		w := &c.waiting[i]
		if !w.blocked() {
			w.estimate, w.likelyStart = time.Time{}, time.Time{}
		}
		w.Outlook.Hold, w.Outlook.GuessOutlived = w.holds.Last, w.holds.GuessOutlived
		w.Outlook.EstimatedStart, w.Outlook.LikelyStart = shown(w.estimate), shown(w.likelyStart)
		if latest, likely := w.Outlook.EstimatedStart, w.Outlook.LikelyStart; latest != nil && likely != nil && latest.Before(likely) {
			w.Outlook.LikelyStart = latest
		}
	}
}
