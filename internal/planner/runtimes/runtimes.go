// Package runtimes guesses how long a gang will run, from the gangs like it that have ended. It reads no clock.
package runtimes

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// window is how many of the latest run times a series keeps.
	window = 100
	// A series is trusted once it has enough run times. Two will do if they are within a factor of two, give or take slack.
	enough = 10
	slack  = 5 * time.Second
	// maxSeries bounds the memory, at about 40 MB.
	maxSeries = 20_000
	// The longer guesses are a tenth more than the run times that these parts of the like gangs stay within.
	longQuantile, longestQuantile, margin = 0.85, 0.97, 1.1
)

// Learner keeps the run times of the gangs that have ended. The zero Learner knows of none.
type Learner struct {
	series map[key]*series
}

// key names a series. A series of fractions holds the part of its deadline for which each gang ran, and any other series holds seconds.
type key struct {
	group     uint64
	fractions bool
}

type series struct {
	// latest are in the order in which the gangs ended. sorted has the same values in ascending order.
	latest []sample
	sorted []float64
}

type sample struct {
	endedAt int64
	value   float64
}

// Learn takes in a gang that has just been seen to have ended. Only a gang that has succeeded, or has met its deadline, says how long its
// work takes.
func (l *Learner) Learn(gang *v1.Gang, like Likeness) {
	status := &gang.Status
	if (status.Phase != v1.GangSucceeded && status.Reason != v1.ReasonDeadlineExceeded) || status.Attempts == 0 || status.FinishedAt == nil || status.Memory.Inherited {
		return
	}
	if l.series == nil {
		l.series = map[key]*series{}
	}
	seconds, at := float64(max(1, status.ActiveSeconds)), status.FinishedAt.UnixMicro()
	for _, group := range like {
		l.add(key{group: group}, sample{at, seconds})
		if deadline := status.Limits.ActiveDeadlineSeconds; deadline != nil && deadline.Value > 0 {
			l.add(key{group, true}, sample{at, seconds / float64(deadline.Value)})
		}
	}
	if len(l.series) > maxSeries {
		l.forgetOlderHalf()
	}
}

func (l *Learner) add(to key, added sample) {
	s := cmp.Or(l.series[to], &series{})
	l.series[to] = s
	// A manager that starts is told of the stored Gangs in any order.
	s.latest = slices.Insert(s.latest, sort.Search(len(s.latest), func(i int) bool { return s.latest[i].endedAt > added.endedAt }), added)
	s.sorted = slices.Insert(s.sorted, sort.SearchFloat64s(s.sorted, added.value), added.value)
	if len(s.latest) > window {
		at := sort.SearchFloat64s(s.sorted, s.latest[0].value)
		s.latest, s.sorted = slices.Delete(s.latest, 0, 1), slices.Delete(s.sorted, at, at+1)
	}
}

func (l *Learner) forgetOlderHalf() {
	lastEnd := func(of key) int64 { return l.series[of].latest[len(l.series[of].latest)-1].endedAt }
	keys := slices.SortedFunc(maps.Keys(l.series), func(a, b key) int { return cmp.Compare(lastEnd(a), lastEnd(b)) })
	for _, old := range keys[:len(keys)/2] {
		delete(l.series, old)
	}
}

// Guess is how long an attempt will run in all.
type Guess struct {
	// Likely is as often too short as too long. Long is seldom too short, and Longest hardly ever.
	Likely, Long, Longest time.Duration
}

// Guess returns a guess for a gang whose attempt has run for some time. Its parts are longer than that time, but never
// longer than the gang's deadline allows. known is false if too few like gangs have ended.
func (l *Learner) Guess(gang *v1.Gang, like Likeness, ran time.Duration) (guess Guess, known bool) {
	left, limited := gangs.RunTimeLeft(gang)
	unit := time.Second
	if limited {
		unit *= time.Duration(gang.Status.Limits.ActiveDeadlineSeconds.Value)
	}
	for _, group := range like {
		if s := l.series[key{group, limited}]; s.trusted(unit) {
			if guess = s.guess(ran, unit); limited {
				guess = Guess{min(guess.Likely, left), min(guess.Long, left), min(guess.Longest, left)}
			}
			return guess, true
		}
	}
	return Guess{}, false
}

func (s *series) trusted(unit time.Duration) bool {
	return s != nil && unit > 0 && (len(s.sorted) >= enough || (len(s.sorted) >= 2 && times(unit, s.sorted[len(s.sorted)-1]-2*s.sorted[0]) <= slack))
}

// guess looks only at the gangs that ran for longer than this gang has. If there are none, the guess grows with the time that it has run.
func (s *series) guess(ran, unit time.Duration) Guess {
	longer := s.sorted[sort.Search(len(s.sorted), func(i int) bool { return times(unit, s.sorted[i]) > ran }):]
	if len(longer) == 0 {
		return Guess{ran + ran/2 + time.Second, 2*ran + time.Second, 2*ran + time.Second}
	}
	quantile := func(part float64) float64 { return longer[int(part*float64(len(longer)-1)+0.5)] }
	return Guess{times(unit, quantile(0.5)), times(unit, margin*quantile(longQuantile)), times(unit, margin*quantile(longestQuantile))}
}

func times(unit time.Duration, factor float64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(float64(unit)*factor, float64(century)))
}
