package backfill

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Booking is room that a blocked gang is to get, and when. It takes no room: other gangs may use the nodes until then.
type Booking struct {
	// Interval starts at gangs.Never if something is in the way that has no deadline and no guessed run time.
	Interval
	// Guessed says that the start rests on guessed run times.
	Guessed bool
	// Nodes is empty if only quota is booked. It is nil if no end that we know of would make room.
	Nodes sets.Set[string]
	// EndBy is when a gang must have ended to use the room without harm.
	EndBy time.Time

	hold
}

// Timed reports whether the booking's start is known or guessed.
func (b *Booking) Timed() bool { return !b.Start.Equal(gangs.Never) }

// Latest returns the booking's start if deadlines ensure it, or else gangs.Never.
func (b *Booking) Latest() time.Time {
	if b.Guessed {
		return gangs.Never
	}
	return b.Start
}

// Applicant is a gang that would start ahead of a booking.
type Applicant struct {
	HasDeadline bool
	// Evictable says that the booking's owner could evict the gang.
	Evictable bool
	// Harmless says that the gang ends by EndBy, or leaves the booking enough room.
	Harmless bool
	// EndsByGuess says that the gang has no deadline, and that its guessed run time ends by EndBy.
	EndsByGuess bool
	// Large says that the gang is at least half as large as the booking's owner.
	Large bool
}

// Terms are the conditions on which a gang may start ahead of a booking.
type Terms int

// The terms of a backfill.
const (
	// Unconditional lets the gang run for as long as it likes.
	Unconditional Terms = iota
	// UntilDeadline holds the gang to the deadline that it has now.
	UntilDeadline
	// UntilEvicted lets the booking's owner evict the gang at any time.
	UntilEvicted
	// OnAGuess lets the gang run for as long as it likes. If it outlives its guess, no other gang gets these terms.
	OnAGuess
	// Denied keeps the gang waiting.
	Denied
)

// TermsFor decides whether a gang may start ahead of the booking.
func (b *Booking) TermsFor(gang Applicant, now time.Time) Terms {
	// Against a known start, a gang with a deadline is judged by that deadline alone.
	evictable := gang.Evictable && (!gang.HasDeadline || !b.Timed() || b.Guessed)
	lends := b.lends || (b.lendsToLarge && gang.Large)
	switch {
	case gang.HasDeadline && (gang.Harmless || (lends && !evictable)):
		return UntilDeadline
	// No gang risks its work for room that the owner gets in a moment.
	case evictable && (gang.Harmless || b.Start.After(now)):
		return UntilEvicted
	case gang.EndsByGuess && !b.holds.GuessOutlived && !b.lends:
		return OnAGuess
	case gang.Harmless, lends:
		return Unconditional
	default:
		return Denied
	}
}

// ExplainDenial tells a gang that was denied what would let it start.
func (b *Booking) ExplainDenial(owner string, now time.Time) string {
	booked := fmt.Sprintf("the room that it needs is booked for %s, which is ahead of it; ", owner)
	switch {
	case b.Guessed && b.holds.GuessOutlived:
		return booked + "a job has outlived the run time that was guessed for it there, so only a job with a short enough deadline may use it until it is lent out"
	case !b.Timed():
		return booked + fmt.Sprintf("the room is lent out at %s, and a job whose deadline ends before then and within %s may use it now", phrase.Time(b.ends), b.maxIdle)
	case b.Start.Sub(b.ends) > b.maxIdle && b.ends.After(now):
		return booked + fmt.Sprintf("the room is lent out at %s, and a job with a short enough deadline may use it now", phrase.Time(b.ends))
	default:
		return booked + "a job with a short enough deadline may use it until then"
	}
}
