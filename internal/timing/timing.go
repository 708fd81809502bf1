// Package timing holds the arithmetic of time that the state machine, the planner and the reconcilers share.
package timing

import "time"

// Clock is the time at which a decision is taken, and the earliest time at which to take it again.
type Clock struct {
	Now time.Time
	// Wake is zero until something has asked to be woken.
	Wake time.Time
}

// Reached reports whether an instant has come. If it has not, the clock wakes then.
func (c *Clock) Reached(instant time.Time) bool {
	if !c.Now.Before(instant) {
		return true
	}
	c.WakeAt(instant)
	return false
}

// WakeAt has the clock wake no later than an instant. It ignores the zero time.
func (c *Clock) WakeAt(instant time.Time) {
	if !instant.IsZero() && (c.Wake.IsZero() || instant.Before(c.Wake)) {
		c.Wake = instant
	}
}

// Doubled returns the nth of the delays first, 2×first, 4×first and so on, up to a ceiling.
func Doubled(first time.Duration, n int32, ceiling time.Duration) time.Duration {
	delay := first
	for ; n > 1 && delay > 0 && delay < ceiling; n-- {
		delay *= 2
	}
	return min(delay, ceiling)
}
