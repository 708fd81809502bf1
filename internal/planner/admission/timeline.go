package admission

import (
	"cmp"
	"context"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// timeline is the future of the snapshot by the gangs' deadlines. It lasts as long as its what-if.
type timeline struct {
	*backfill.Timeline[*holding]
	whatIf *whatIf
}

// timelineFor returns the timeline as a waiting gang sees it. The backfilled gangs that it may evict are as good as gone.
func (w *whatIf) timelineFor(e *entry, now time.Time) timeline {
	s := w.snapshot
	preemptor, backfilled := s.preemptorOf(e), s.backfilledPast[e.gang.Spec.Job.UID]
	uses := make([]backfill.Use[*holding], 0, len(s.holders)+len(s.promised)+1)
	add := func(h *holding, end time.Time) {
		uses = append(uses, backfill.Use[*holding]{Owner: h, Interval: backfill.Interval{Start: now, End: end}})
	}
	if len(s.departed) > 0 {
		add(s.deallocation, now)
	}
	for other := range s.holders {
		end := other.current.end(now)
		if other == e {
			end = now
		} else if backfilled.Has(other) {
			candidate := s.candidateOf(other, s.policy(e))
			if other.active && preemptor.MayEvictBackfilled(candidate) {
				end = now
			} else if overtime := preemptor.OvertimeAt(candidate, now); overtime.Before(end) {
				end = overtime
			}
		}
		add(&other.current, end)
	}
	for other := range s.promised {
		add(&other.next, other.next.end(now))
	}
	// Of the gangs that have no deadline, the oldest is taken to end first.
	oldestFirst := func(a, b *holding) int {
		return cmp.Or(a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time), cmp.Compare(a.gang.UID, b.gang.UID))
	}
	return timeline{backfill.NewTimeline(w, now, uses, oldestFirst), w}
}

// end returns when a holding is given up at the latest, not counting its pods' grace period.
func (h *holding) end(now time.Time) time.Time {
	switch {
	case h.isNext:
		return h.runFrom(now).End
	case h.leaving(), h.keepsPods:
		return now
	case h.gang.Status.Memory.Inherited:
		return gangs.Never
	}
	if since, started := gangs.RunningSince(h.gang); started {
		return h.runFrom(since).End
	}
	// A gang that has yet to start counts from its admission. If it counted from now, a booking would move on with the clock,
	// and a stream of like gangs that are slow to start would be backfilled for ever.
	return h.runFrom(gangs.LastAttempt(h.gang).AdmittedAt.Time).End
}

// expect adds a gang that is to start at an instant.
func (t timeline) expect(a *applicant, assignments []gangs.Assignment, start time.Time) {
	t.Add(backfill.Use[*holding]{Owner: t.whatIf.assume(a, assignments), Interval: a.runFrom(start)})
}

// earliest moves to the first moment at which a gang fits, and returns its assignments then. They are nil if it never fits.
// Sums of free resources find the way, and the filters go on from there.
func (t timeline) earliest(ctx context.Context, a *applicant) (assignments []gangs.Assignment, start time.Time) {
	s := t.whatIf.snapshot
	if a.emptyShortfall != nil || (a.pinned != nil && a.pinned.pin == nil) {
		return nil, gangs.Never
	}
	request := s.request(a)
	estimator := s.cluster.Estimator(ctx, request)
	defer estimator.Close()
	mightFit := func() bool { return estimator.MightFit() && s.excess(a) == nil }
	fits := func() bool {
		if !mightFit() || s.meter.Stopped(ctx) {
			return false
		}
		placed, shortfall := s.place(ctx, a, request)
		if shortfall == nil {
			assignments = placed
		}
		return shortfall == nil
	}
	if !t.Search(mightFit) || !t.Search(fits) {
		return nil, gangs.Never
	}
	return assignments, t.Time()
}
