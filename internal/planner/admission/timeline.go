package admission

import (
	"context"
	"slices"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// timeline is the future of the snapshot by the gangs' ends. It lasts as long as its what-if.
type timeline struct {
	*backfill.Timeline[*holding]
	whatIf *whatIf
	now    time.Time
	endOf  ends
}

// ends returns when a gang ends that starts, or has started, at an instant.
type ends func(e *entry, start, now time.Time) time.Time

func byDeadlines(e *entry, start, _ time.Time) time.Time { return e.runFrom(start).End }

// timelineFor returns the timeline as a waiting gang sees it. The backfilled gangs that it may evict are as good as gone.
func (w *whatIf) timelineFor(e *entry, now time.Time, endOf ends) timeline {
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
		end := other.current.end(now, endOf)
		if other == e {
			end = now
		} else if backfilled.Has(other) {
			candidate := s.candidateOf(other, s.policy(e))
			if (other.active || other.keepsRoom) && preemptor.MayEvictBackfilled(candidate) {
				end = now
			} else if overtime := preemptor.OvertimeAt(candidate, now); overtime.Before(end) {
				end = overtime
			}
		}
		add(&other.current, end)
	}
	for other := range s.promised {
		add(&other.next, other.next.end(now, endOf))
	}
	for _, reserved := range s.windows {
		add(reserved.ending, reserved.End)
	}
	// Of the gangs whose end is not known, the oldest is taken to end first.
	oldestFirst := func(a, b *holding) int { return older(a.entry, b.entry) }
	return timeline{backfill.NewTimeline(w, now, uses, oldestFirst), w, now, endOf}
}

// end returns when a holding is given up, not counting its pods' grace period.
func (h *holding) end(now time.Time, endOf ends) time.Time {
	switch {
	case h.isNext, h.holdsKeptRoom() && !h.leaving():
		return endOf(h.entry, now, now)
	case h.leaving(), h.keepsPods:
		return now
	case h.gang.Status.Memory.Inherited:
		return gangs.Never
	}
	end := endOf(h.entry, h.runningSince(), now)
	if h.reservedUnix != 0 && h.reservedUnix < end.Unix() {
		return time.Unix(h.reservedUnix, 0)
	}
	return end
}

// runningSince returns the start of an active gang's attempt. A gang that has yet to start counts from its admission. If it counted
// from now, a booking would move on with the clock, and a stream of like gangs that are slow to start would be backfilled for ever.
func (e *entry) runningSince() time.Time {
	if since, started := gangs.RunningSince(e.gang); started {
		return since
	}
	return gangs.LastAttempt(e.gang).AdmittedAt.Time
}

// expect adds a gang that is to start at an instant, and returns its end.
func (t timeline) expect(a *applicant, assignments []gangs.Assignment, start time.Time) time.Time {
	end := t.endOf(a.entry, start, t.now)
	t.Add(backfill.Use[*holding]{Owner: t.whatIf.assume(a, assignments), Interval: backfill.Interval{Start: start, End: end}})
	return end
}

// maxWindowsAwaited bounds the ends of NodeReservations that one gang's search looks at.
const maxWindowsAwaited = 8

// earliest moves to the first moment at which a gang fits, and returns its assignments then. They are nil if it never fits.
//
// Room only grows along the timeline, but a NodeReservation closes nodes and opens them again. So the search is made from the present,
// and again from the end of each window that was in the way.
func (t timeline) earliest(ctx context.Context, a *applicant) (assignments []gangs.Assignment, start time.Time) {
	if a.emptyShortfall != nil || (a.pinned != nil && a.pinned.pin == nil) {
		return nil, gangs.Never
	}
	from, best := t.now, t.now
	assignments, start, opens := t.earliestFrom(ctx, a, from)
	for range maxWindowsAwaited {
		if !opens.Before(start) {
			break
		}
		var later []gangs.Assignment
		var at time.Time
		from = opens
		if later, at, opens = t.earliestFrom(ctx, a, from); later != nil && (assignments == nil || at.Before(start)) {
			assignments, start, best = later, at, from
		}
	}
	if assignments != nil && !best.Equal(from) {
		assignments, start, _ = t.earliestFrom(ctx, a, best) // The timeline has moved since.
	}
	return assignments, start
}

// earliestFrom is earliest for a start that is not before an instant. It also returns the first end of a window that was in the way.
func (t timeline) earliestFrom(ctx context.Context, a *applicant, from time.Time) (assignments []gangs.Assignment, start, opens time.Time) {
	s := t.whatIf.snapshot
	request := s.plainRequest(a)
	request.Access, request.Unexplained = s.accessAt(a, from), true
	for met := true; met; {
		assignments, start = t.search(ctx, a, request, from)
		met = false
		for _, closure := range s.reservedFrom(a.entry, start) {
			if !slices.Contains(request.Access.Closed, closure) {
				request.Access.Closed, met = append(request.Access.Closed, closure), true
			}
		}
	}
	opens = gangs.Never
	for _, w := range s.windows {
		if slices.Contains(request.Access.Closed, w.Closure) && w.End.Before(opens) {
			opens = w.End
		}
	}
	return assignments, start, opens
}

// search finds the way by sums of free resources, and the filters go on from there.
func (t timeline) search(ctx context.Context, a *applicant, request placement.Request, from time.Time) (assignments []gangs.Assignment, start time.Time) {
	s := t.whatIf.snapshot
	estimator := s.cluster.Estimator(ctx, request)
	defer estimator.Close()
	mightFit := func() bool { return !t.Time().Before(from) && estimator.MightFit() && s.excess(a) == nil }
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
