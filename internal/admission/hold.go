package admission

import (
	"context"
	"math"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// A booking whose start is unknown, or far off, keeps nodes idle only for a time:
//
//	hold 1        lending  hold 2                      lending  hold 3
//	|--maxIdle--|---------|--------2 × maxIdle--------|-------|----- ...
//
// A hold begins once the booking has idle room. After its end the room is open to all, and the next hold
// begins a moment after the first loan. The gang starts when a hold outlasts the jobs in its way.

const (
	// lendingTime is how long after the first loan the other idle nodes stay open, so that jobs which are submitted together start together.
	lendingTime = time.Minute
	longestHold = math.MaxInt32 * time.Second
)

// applyHold works out whether a new booking holds or lends, and by when a gang must end to pass it.
func (p *pass) applyHold(b *booking) {
	b.maxIdle = time.Duration(*p.policy(b.entry).Backfill.MaxIdleSeconds) * time.Second
	switch last := b.hold; {
	case last == nil:
		b.nextHold = p.newHold(1, b.maxIdle)
	case last.LentAt != nil && p.reached(last.LentAt.Add(min(lendingTime, b.maxIdle))):
		b.nextHold = p.newHold(last.Number+1, b.maxIdle)
	}
	near := b.timed() && b.at.Sub(p.now) <= b.maxIdle
	if b.nextHold != nil {
		b.holdEnds = b.nextHold.Until.Time
	} else {
		b.holdEnds = b.hold.Until.Time
		b.lends = p.reached(b.holdEnds) && !near
	}
	b.passBy = b.at
	if !b.timed() {
		// The jobs in its way may end at any time, and a gang that passes then delays it.
		b.passBy = p.now.Add(min(b.maxIdle, b.holdEnds.Sub(p.now)))
	}
	if !near && p.hasIdleRoom(b) {
		p.beginHold(b)
	}
}

func (p *pass) newHold(number int32, first time.Duration) *v1.Hold {
	return &v1.Hold{Number: number, Until: ceilSecond(p.now.Add(lifecycle.Doubled(first, number, longestHold)))}
}

// ceilSecond returns an instant as the API stores it, but no earlier.
func ceilSecond(instant time.Time) metav1.Time {
	return metav1.NewTime(instant.Add(time.Second - 1).Truncate(time.Second))
}

func (p *pass) hasIdleRoom(b *booking) bool {
	if b.nextHold == nil {
		return false
	}
	for _, seat := range b.seats {
		if p.cluster.HasRoom(b.shapes[seat.PodSet], seat.Node) {
			return true
		}
	}
	return false
}

// beginHold begins the booking's next hold, if one is due.
func (p *pass) beginHold(b *booking) {
	if b.nextHold != nil {
		b.hold, b.nextHold = b.nextHold, nil
		p.reached(b.holdEnds)
	}
}

// noteLoans notes, in each booking that lends, that a gang has taken its room.
func (p *pass) noteLoans(ctx context.Context, e *entry, seats []gangs.Seat) {
	for _, b := range p.bookings {
		if b.lends && b.hold.LentAt == nil && p.heeds(e, b.entry, b.scope) && !p.harmless(ctx, b, e, seats) {
			b.hold = &v1.Hold{Number: b.hold.Number, Until: b.hold.Until, LentAt: new(ceilSecond(p.now))}
			p.reached(b.hold.LentAt.Add(min(lendingTime, b.maxIdle)))
		}
	}
}
