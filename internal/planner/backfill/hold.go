package backfill

import (
	"math"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
)

// A booking whose start is unknown, or far off, keeps nodes idle only for a time, which is called a hold:
//
//	hold 1        lending  hold 2                      lending  hold 3
//	|--maxIdle--|---------|--------2 × maxIdle--------|-------|----- ...
//
// A hold begins once the booking has idle room. After the hold's end, the booking lends the room to any gang.
// The next hold begins a moment after the first loan. The owner starts when a hold outlasts the jobs in its way.
const (
	// lendingTime is how long after the first loan the other idle nodes stay open, so that jobs which are submitted together start together.
	lendingTime = time.Minute
	// After the first hold, and up to lastHoldForLarge, a start that is guessed to be far off leaves the room open to large gangs. Such
	// a gang wastes no idle time, and frees the nodes together. Small gangs would scatter them again.
	lastHoldForLarge = 5
	longestHold      = math.MaxInt32 * time.Second
)

// Holds is the part of a booking that lasts from one cycle of the planner to the next.
type Holds struct {
	// Last is the latest hold, or nil. It is replaced, and never edited.
	Last *v1.Hold
	// GuessOutlived says that a gang which was backfilled on a guess has run for longer.
	GuessOutlived bool
}

// hold is where a booking stands in its holds.
type hold struct {
	holds   *Holds
	maxIdle time.Duration
	// next is the hold that is due to begin, or nil.
	next *v1.Hold
	// ends is the end of the hold that is due, or else of the last.
	ends time.Time
	// lends says that the room is open to any gang.
	lends bool
	// lendsToLarge says that it is open to a gang of at least half the owner's size.
	lendsToLarge bool
}

// Hold works out whether a new booking holds its room or lends it, and sets EndBy.
func (b *Booking) Hold(holds *Holds, maxIdle time.Duration, hasIdleRoom func() bool, clock *timing.Clock) {
	b.hold = hold{holds: holds, maxIdle: maxIdle}
	if b.Guessed {
		clock.WakeAt(b.Start) // The guess is corrected then.
	}
	switch last := holds.Last; {
	case last == nil:
		b.next = b.newHold(1, clock.Now)
	case last.LentAt != nil && clock.Reached(b.lendingEnds()):
		b.next = b.newHold(last.Number+1, clock.Now)
	}
	near := b.Timed() && b.Start.Sub(clock.Now) <= maxIdle
	if b.next != nil {
		b.ends = b.next.Until.Time
	} else {
		b.ends = holds.Last.Until.Time
		b.lends = clock.Reached(b.ends) && !near
	}
	b.EndBy = b.Start
	if !b.Timed() || (b.Guessed && holds.GuessOutlived) {
		// The jobs in the owner's way may end at any time, and a backfilled gang would then delay it.
		b.EndBy = clock.Now.Add(min(maxIdle, b.ends.Sub(clock.Now), b.Start.Sub(clock.Now)))
	}
	if !near && b.next != nil && hasIdleRoom() {
		b.BeginHold(clock)
	}
	b.lendsToLarge = b.Guessed && !holds.GuessOutlived && !near && holds.Last != nil && holds.Last.Number > 1 && holds.Last.Number <= lastHoldForLarge
}

// BeginHold begins the next hold, if one is due.
func (h *hold) BeginHold(clock *timing.Clock) {
	if h.next != nil {
		h.holds.Last, h.next = h.next, nil
		clock.Reached(h.ends)
	}
}

// LendsToLarge reports whether a large gang may have room that a small one is denied.
func (h *hold) LendsToLarge() bool { return h.lendsToLarge }

// AwaitsLoan reports whether the booking lends its room, and no gang has taken it yet.
func (h *hold) AwaitsLoan() bool { return h.lends && h.holds.Last.LentAt == nil }

// NoteLoan notes that a gang has taken the room that the booking lends.
func (h *hold) NoteLoan(clock *timing.Clock) {
	last := h.holds.Last
	h.holds.Last = &v1.Hold{Number: last.Number, Until: last.Until, LentAt: new(ceilSecond(clock.Now))}
	clock.Reached(h.lendingEnds())
}

func (h *hold) lendingEnds() time.Time { return h.holds.Last.LentAt.Add(min(lendingTime, h.maxIdle)) }

func (h *hold) newHold(number int32, now time.Time) *v1.Hold {
	return &v1.Hold{Number: number, Until: ceilSecond(now.Add(timing.Doubled(h.maxIdle, number, longestHold)))}
}

// ceilSecond rounds an instant up to the whole seconds that the API stores.
func ceilSecond(instant time.Time) metav1.Time {
	return metav1.NewTime(instant.Add(time.Second - 1).Truncate(time.Second))
}
