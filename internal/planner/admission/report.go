package admission

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// These bound the writes of each second that only renew the numbers in waiting gangs' messages and outlooks.
// Otherwise each event would cost a write for every waiting gang.
const (
	// frontRenewals go to the gangs at the front of the line.
	frontRenewals = 3
	// overdueRenewals go to the gangs that were told longest ago, because the numbers at the front may never rest.
	overdueRenewals = 2
	// positionRenewals go to the first exactPositions gangs of each queue. They add up, while the lines rest, to two whole moves.
	positionRenewals, exactPositions = 2, 16
)

// fullCycleInterval is the longest time between two cycles that skip no gang.
const fullCycleInterval = time.Second

// reporter tells the waiting gangs why they wait, at a bounded rate.
type reporter struct {
	front, overdue, positions *rate.Limiter
	// lastFullCycle is the time of the last cycle that skipped no gang.
	lastFullCycle     time.Time
	fullCycleInterval time.Duration
}

func newReporter() reporter {
	return reporter{
		front: rate.NewLimiter(frontRenewals, frontRenewals), overdue: rate.NewLimiter(overdueRenewals, overdueRenewals),
		positions: rate.NewLimiter(positionRenewals, 2*exactPositions), fullCycleInterval: fullCycleInterval,
	}
}

func (r *reporter) nextFullCycle() time.Time { return r.lastFullCycle.Add(r.fullCycleInterval) }

func (r *reporter) needFullCycle() { r.lastFullCycle = time.Time{} }

// report posts the decisions on the gangs that go on waiting, unless they would tell nothing new.
func (r *reporter) report(ctx context.Context, c *cycle) {
	if c.skipped == 0 {
		r.lastFullCycle = c.clock.Now
	}
	// The gangs that await nodes are admitted, and so are ahead of the line. Those with no position, which may be many, come last.
	outdated, last := outdatedAwaiting(c), []waiter(nil)
	for _, w := range c.waiting {
		w.Message = phrase.Clip(w.Message)
		reported := w.reported()
		// A hold that is not stored would begin anew under the next manager.
		sameRoom := same(w.Placement, reported.Placement) && same(w.Outlook.Hold, reported.Outlook.Hold) && w.Outlook.GuessOutlived == reported.Outlook.GuessOutlived
		switch {
		case sameRoom && w.Reason == reported.Reason && w.Message == reported.Message && nearly(w.Outlook, reported.Outlook, c.clock.Now):
		case !sameRoom || !sameKind(w.Reason, reported.Reason) || r.renumbers(w, reported, c.clock.Now):
			c.tell(ctx, w)
		case hasPosition(w.Reason):
			outdated = append(outdated, w)
		default:
			last = append(last, w)
		}
	}
	r.renew(ctx, c, append(outdated, last...))
}

// outdatedAwaiting returns the gangs that wait for an autoscaler, and whose message no longer says what the nodes lack.
func outdatedAwaiting(c *cycle) (outdated []waiter) {
	for _, e := range c.awaiting { // The end of a long message may have been cut.
		if e.lacks != "" && e.posted.Action == gangs.Undecided && !strings.Contains(e.gang.Status.Message, e.lacks[:min(len(e.lacks), phrase.MaxMessageBytes/2)]) {
			outdated = append(outdated, waiter{e, gangs.Decision{Action: gangs.Wait, Reason: v1.ReasonAwaitingNodes, Message: e.lacks}})
		}
	}
	return outdated
}

// renumbers reports whether a gang near the front is told its new position at once, so that a short line never shows one twice.
func (r *reporter) renumbers(w waiter, reported gangs.Decision, now time.Time) bool {
	return w.Outlook.Position != reported.Outlook.Position && w.Outlook.Position <= exactPositions && r.positions.AllowN(now, 1)
}

// renew brings as many gangs' numbers up to date as the rate allows.
func (r *reporter) renew(ctx context.Context, c *cycle, outdated []waiter) {
	now := c.clock.Now
	for len(outdated) > 0 && r.front.AllowN(now, 1) {
		c.tell(ctx, outdated[0])
		outdated = outdated[1:]
	}
	// Only a cycle that has seen every gang knows which is overdue.
	for len(outdated) > 0 && c.skipped == 0 && r.overdue.AllowN(now, 1) {
		overdue := slices.MinFunc(outdated, func(a, b waiter) int { return a.reportedAt.Compare(b.reportedAt) })
		c.tell(ctx, overdue)
		outdated = slices.DeleteFunc(outdated, func(w waiter) bool { return w.entry == overdue.entry })
	}
	if len(outdated) > 0 {
		c.clock.WakeAt(now.Add(time.Second))
	}
}

func (c *cycle) tell(ctx context.Context, w waiter) {
	logWait(ctx, w)
	w.reportedAt = c.clock.Now
	c.post(w.entry, w.Decision)
}

// reported returns what a waiting Gang says, or is about to say.
func (e *entry) reported() gangs.Decision {
	if e.posted.Action != gangs.Undecided {
		return e.posted
	}
	status := &e.gang.Status
	return gangs.Decision{Action: gangs.Wait, Reason: status.Reason, Message: status.Message, Placement: status.Reservation, Outlook: status.Outlook}
}

// nearly reports whether what a gang was told is within a tenth of its outlook. So the front of a line is exact, and the back is seldom written.
func nearly(outlook, reported v1.Outlook, now time.Time) bool {
	near := func(start, told *metav1.Time) bool {
		return (start == nil) == (told == nil) && (start == nil || start.Sub(told.Time).Abs() <= max(0, start.Sub(now)/10))
	}
	off := max(outlook.Position-reported.Position, reported.Position-outlook.Position)
	return (off == 0 || (off <= outlook.Position/10 && outlook.Position > exactPositions)) &&
		near(outlook.EstimatedStart, reported.EstimatedStart) && near(outlook.LikelyStart, reported.LikelyStart) && same(outlook.Booking, reported.Booking)
}

func sameKind(a, b v1.Reason) bool { return a == b || (blocked(a) && blocked(b)) }

func same[T any](a, b *T) bool { return a == b || gangs.Same(a, b) }
