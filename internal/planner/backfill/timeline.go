// Package backfill lets later work use room ahead of a blocked gang, without delaying that gang.
// A Timeline finds when the blocked gang can start, and a Booking keeps its room until then.
//
//	        now                     booked start
//	node a  |====== running ======|#### blocked ####
//	node b  |-- backfilled --|    |#### blocked ####
//
// The package makes no API call, reads no clock, and does not know what owns an interval.
package backfill

import (
	"slices"
	"sort"
	"time"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Interval is a time for which room is in use. Either end may be gangs.Never.
type Interval struct {
	Start, End time.Time
}

// Outlasts reports whether the interval is not over when another starts.
func (i Interval) Outlasts(other Interval) bool { return i.End.After(other.Start) }

// Use is an interval with its owner.
type Use[Owner any] struct {
	Interval
	Owner Owner
}

// Cluster is a simulation from which a timeline takes an owner's room once its interval has ended.
type Cluster[Owner any] interface {
	SimulateRemoval(...Owner)
	Restore(...Owner)
}

// Timeline moves a cluster through the future, from one interval's end to the next.
//
// An interval that starts in the future counts as in use from the present. So room only grows along the timeline, and a search can bisect it.
type Timeline[Owner any] struct {
	cluster Cluster[Owner]
	now     time.Time
	// uses are in the order of their ends. The first few, as many as ended, are off the cluster.
	uses  []Use[Owner]
	ended int
}

// NewTimeline returns a timeline at the present. The cluster must hold every owner. tieBreak orders the owners that end together.
func NewTimeline[Owner any](cluster Cluster[Owner], now time.Time, uses []Use[Owner], tieBreak func(a, b Owner) int) *Timeline[Owner] {
	slices.SortFunc(uses, func(a, b Use[Owner]) int {
		if order := a.End.Compare(b.End); order != 0 {
			return order
		}
		return tieBreak(a.Owner, b.Owner)
	})
	return &Timeline[Owner]{cluster: cluster, now: now, uses: uses}
}

// Add adds an owner that the caller has just put on the cluster. It ends no earlier than the timeline's position.
func (t *Timeline[Owner]) Add(use Use[Owner]) {
	ahead := t.uses[t.ended:]
	at := t.ended + sort.Search(len(ahead), func(i int) bool { return ahead[i].End.After(use.End) })
	t.uses = slices.Insert(t.uses, at, use)
}

// Time returns the timeline's position.
func (t *Timeline[Owner]) Time() time.Time {
	if t.ended > 0 && t.uses[t.ended-1].End.After(t.now) {
		return t.uses[t.ended-1].End
	}
	return t.now
}

// LastEnded returns the owner whose end the timeline is at. At the present there is none.
func (t *Timeline[Owner]) LastEnded() (last Owner, found bool) {
	if t.ended == 0 {
		return last, false
	}
	return t.uses[t.ended-1].Owner, true
}

// Ended returns the owners that are gone at the timeline's position, with any that end at the same known time.
func (t *Timeline[Owner]) Ended() []Owner {
	var owners []Owner
	at := t.Time()
	for i, use := range t.uses {
		if i >= t.ended && (at.Equal(gangs.Never) || use.End.After(at)) {
			break
		}
		owners = append(owners, use.Owner)
	}
	return owners
}

// Search moves to the first position at which a test holds. The last call of the test that returns true is at that position.
//
// It looks outward from where it is, since the next gang's start is often near the last one's.
func (t *Timeline[Owner]) Search(holds func() bool) (found bool) {
	holdsAt := func(ended int) bool {
		t.seek(ended)
		return holds()
	}
	// The test fails at low, and holds at high.
	var low int
	high := t.ended
	if holdsAt(high) {
		for step := 1; ; step *= 2 {
			if low = max(-1, high-step); low < 0 || !holdsAt(low) {
				break
			}
			high = low
		}
	} else {
		for step := 1; ; step *= 2 {
			if high == len(t.uses) {
				return false
			}
			if low, high = high, min(len(t.uses), high+step); holdsAt(high) {
				break
			}
		}
	}
	t.seek(low + 1 + sort.Search(high-low-1, func(i int) bool { return holdsAt(low + 1 + i) }))
	return true
}

func (t *Timeline[Owner]) seek(ended int) {
	for ; t.ended < ended; t.ended++ {
		t.cluster.SimulateRemoval(t.uses[t.ended].Owner)
	}
	for ; t.ended > ended; t.ended-- {
		t.cluster.Restore(t.uses[t.ended-1].Owner)
	}
}
