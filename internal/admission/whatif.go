package admission

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"time"

	corev1 "k8s.io/api/core/v1"

	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
)

// holding is room that a gang has: that of its present attempt or, if it is in line, what is promised for its next.
type holding struct {
	*entry
	next bool
}

// lift takes holdings off the cluster and their queues, for a what-if. What-ifs may nest and overlap.
func (p *pass) lift(holdings ...holding) {
	for _, h := range holdings {
		if p.lifted[h]++; p.lifted[h] == 1 {
			p.move(h, p.cluster.Remove, p.usage.Remove)
		}
	}
}

// lower undoes lift.
func (p *pass) lower(holdings ...holding) {
	for _, h := range holdings {
		if p.lifted[h]--; p.lifted[h] == 0 {
			p.move(h, p.cluster.Add, p.usage.Add)
		}
	}
}

func (p *pass) move(h holding, occupy func(placement.Occupant), charge func(string, corev1.ResourceList)) {
	if !h.next {
		for member := range p.members[h.key] {
			occupy(member.occupant)
		}
	}
	if h.next != h.gang.Status.Memory.InLine {
		return // Its stand-ins and charge are the other holding's.
	}
	for standIn, count := range h.standIns {
		for range count {
			occupy(standIn)
		}
	}
	charge(h.chargedTo, h.charge)
}

// suppose puts a waiting gang on seats, until the holding that it returns is lifted.
func (p *pass) suppose(e *entry, seats []gangs.Seat) holding {
	h := holding{next: e.gang.Status.Memory.InLine, entry: &entry{gang: e.gang, standIns: e.standInsFor(seats), charge: e.demand, chargedTo: e.gang.Spec.Queue}}
	p.move(h, p.cluster.Add, p.usage.Add)
	return h
}

// never is the end of a holding with no deadline.
var never = time.Unix(1<<40, 0)

// endIfStarted returns when a waiting gang would meet its deadline, if it started at an instant.
func endIfStarted(e *entry, start time.Time) time.Time {
	if left, limited := gangs.RunTimeLeft(e.gang); limited && !start.Equal(never) {
		return start.Add(left)
	}
	return never
}

// end returns when a holding is given up at the latest, its pods' grace aside.
func (p *pass) end(h holding) time.Time {
	switch {
	case h.next:
		return endIfStarted(h.entry, p.now)
	case h.leaving(), gangs.Lingers(h.gang):
		return p.now
	case h.gang.Status.Memory.Inherited:
		return never
	default:
		return endIfStarted(h.entry, p.runsFrom(h.entry))
	}
}

// runsFrom returns when an admitted gang's run time began, or the earliest that it can.
func (p *pass) runsFrom(e *entry) time.Time {
	if since, started := gangs.RunningSince(e.gang); started {
		return since
	}
	return p.now
}

// timeline is the future by the deadlines: every holding, in the order in which they end.
type timeline struct {
	*pass
	ends []ending
	// past counts the holdings that are lifted.
	past int
	// supposed are those of gangs that have not started.
	supposed []holding
}

type ending struct {
	holding
	at time.Time
}

// timelineFor returns the timeline as a waiting gang sees it: those that it may evict as passers are as good as gone. Close it when done.
func (p *pass) timelineFor(e *entry) *timeline {
	t := &timeline{pass: p}
	for other := range p.holders {
		h := holding{entry: other}
		if other == e || (gangs.Active(other.gang) && p.owesRoom(other, e)) {
			t.ends = append(t.ends, ending{h, p.now})
		} else {
			t.ends = append(t.ends, ending{h, slices.MinFunc([]time.Time{p.end(h), p.overtimeFrom(other, e)}, time.Time.Compare)})
		}
	}
	for other := range p.promised {
		h := holding{entry: other, next: true}
		t.ends = append(t.ends, ending{h, p.end(h)})
	}
	// Of those with no deadline, the oldest is taken to end first.
	slices.SortFunc(t.ends, func(a, b ending) int {
		return cmp.Or(a.at.Compare(b.at), a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time), cmp.Compare(a.gang.UID, b.gang.UID))
	})
	return t
}

// seek lifts exactly the first so many holdings.
func (t *timeline) seek(past int) {
	for ; t.past < past; t.past++ {
		t.lift(t.ends[t.past].holding)
	}
	for ; t.past > past; t.past-- {
		t.lower(t.ends[t.past-1].holding)
	}
}

// expect adds a gang that is to start at an instant. It counts as there from now until its own deadline.
func (t *timeline) expect(e *entry, seats []gangs.Seat, start time.Time) {
	next := ending{t.suppose(e, seats), endIfStarted(e, start)}
	at := t.past + sort.Search(len(t.ends)-t.past, func(i int) bool { return t.ends[t.past+i].at.After(next.at) })
	t.ends, t.supposed = slices.Insert(t.ends, at, next), append(t.supposed, next.holding)
}

func (t *timeline) close() {
	t.seek(0)
	t.lift(t.supposed...)
}

// earliest moves to the first moment at which a gang fits, and returns its seats then, or nil. Sums find the way, and the filters go on from there.
func (t *timeline) earliest(ctx context.Context, e *entry) (seats []gangs.Seat, at time.Time) {
	request := e.request(t.policy(e), nil)
	gauge := t.cluster.Gauge(ctx, request)
	defer gauge.Close()
	mightFit := func() bool { return gauge.MightFit() && t.withinLimits(e)() }
	found := t.search(mightFit) && t.search(func() bool {
		if !mightFit() {
			return false
		}
		then, shortfall := t.cluster.Place(ctx, request)
		if shortfall == nil {
			seats = then
		}
		return shortfall == nil
	})
	if !found {
		return nil, never
	}
	return seats, t.moment()
}

// moment returns the time that the timeline is at.
func (t *timeline) moment() time.Time {
	if t.past > 0 && t.ends[t.past-1].at.After(t.now) {
		return t.ends[t.past-1].at
	}
	return t.now
}

// search moves to the first moment at which a test holds, which is also the last at which it was seen to hold.
// It looks outward from where it is, since the next gang's moment is often near the last one's.
func (t *timeline) search(holds func() bool) (found bool) {
	holdsAt := func(past int) bool {
		t.seek(past)
		return holds()
	}
	// It fails at low, and holds at high.
	var low int
	high := t.past
	if holdsAt(high) {
		for step := 1; ; step *= 2 {
			if low = max(-1, high-step); low < 0 || !holdsAt(low) {
				break
			}
			high = low
		}
	} else {
		for step := 1; ; step *= 2 {
			if high == len(t.ends) {
				return false
			}
			if low, high = high, min(len(t.ends), high+step); holdsAt(high) {
				break
			}
		}
	}
	t.seek(low + 1 + sort.Search(high-low-1, func(i int) bool { return holdsAt(low + 1 + i) }))
	return true
}
