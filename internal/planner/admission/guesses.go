package admission

import (
	"math"
	"slices"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// For a gang with no deadline, bookings and backfill count on a guessed run time. A guess never stops a gang.

// byGuesses is byDeadlines, with a guess for a gang that has no deadline.
func (s *snapshot) byGuesses(e *entry, start, now time.Time) time.Time {
	if !e.hasDeadline && !start.Equal(gangs.Never) {
		if guess, known := s.runTimes.Guess(e.gang, e.like, max(0, now.Sub(start))); known {
			return start.Add(guess.Long)
		}
	}
	return byDeadlines(e, start, now)
}

// bookedRunTime returns the run time that a booking would judge a waiting gang by. It is the longest duration if there is none.
func (s *snapshot) bookedRunTime(e *entry) time.Duration {
	if e.hasDeadline {
		return e.runTimeLeft
	}
	if guess, known := s.runTimes.Guess(e.gang, e.like, 0); known {
		return guess.Longest // One guess that is too short ends all backfill on a guess for the booking.
	}
	return math.MaxInt64
}

// endsByGuess reports whether a gang is guessed to end in time for a booking. It must end before one of the gangs that the booking
// waits for, and that was not itself backfilled on a guess. Otherwise each such gang would put the start off for the next.
func (bs *bookings) endsByGuess(a *applicant, b *booking) bool {
	now, runTime, owner := bs.clock.Now, bs.bookedRunTime(a.entry), bs.preemptorOf(b.owner.entry)
	return runTime <= min(b.EndBy.Sub(now), longestGuess) && slices.ContainsFunc(b.gone, func(h *holding) bool {
		passed := h.gang.Status.Memory.Passed
		if h.isNext && h.posted.Action == gangs.Admit {
			passed = h.posted.Passed
		}
		_, guessed := owner.Guess(passed)
		return !guessed && runTime <= h.end(now, bs.byGuesses).Sub(now)
	})
}

// knownEnds reports whether any gang that holds room has a deadline, and whether any has a guess instead.
func (s *snapshot) knownEnds() (deadlines, guesses bool) {
	for _, set := range []entrySet{s.holders, s.promised} {
		for e := range set {
			deadlines, guesses = deadlines || e.hasDeadline, guesses || (!e.hasDeadline && s.bookedRunTime(e) < math.MaxInt64)
		}
	}
	return deadlines, guesses
}

// checkGuesses notes if a gang that was backfilled ahead of a waiting gang has outlived its guess.
func (s *snapshot) checkGuesses(e *entry, clock *timing.Clock) {
	if len(s.backfilledPast) == 0 || e.holds.GuessOutlived || s.policy(e) == nil {
		return
	}
	for other := range s.backfilledPast[e.gang.Spec.Job.UID] {
		if guess, guessed := s.preemptorOf(e).Guess(other.passed); guessed && other.active && clock.Reached(other.runningSince().Add(guess)) {
			e.holds.GuessOutlived = true
		}
	}
}
