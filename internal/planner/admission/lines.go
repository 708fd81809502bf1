package admission

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// aheadInLine orders a queue's gangs by priority with seniority, and then by age.
func (s *snapshot) aheadInLine(a, b *entry) int {
	rank := func(e *entry) int64 { return s.policy(e).Priority(s.priority(e) + int64(e.gang.Spec.Seniority)) }
	return cmp.Or(cmp.Compare(rank(b), rank(a)), a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time), cmp.Compare(a.gang.UID, b.gang.UID))
}

// joinLine returns a line with a gang inserted at its place.
func (s *snapshot) joinLine(line []*entry, e *entry) []*entry {
	at, _ := slices.BinarySearchFunc(line, e, s.aheadInLine)
	return slices.Insert(line, at, e)
}

func (s *snapshot) leaveLine(e *entry) {
	queue := e.gang.Spec.Queue
	if at, found := slices.BinarySearchFunc(s.inLine[queue], e, s.aheadInLine); found {
		s.inLine[queue] = slices.Delete(s.inLine[queue], at, at+1)
	}
	if len(s.inLine[queue]) == 0 {
		delete(s.inLine, queue)
	}
}

// lineWalk hands out the waiting gangs of one cycle, in the order in which they are tried.
type lineWalk struct {
	*snapshot
	// left holds what is left of each queue's line.
	left map[string][]*entry
	// turns orders the queues. It is nil when their usage has changed since.
	turns []string
	// bookedBefore are the gangs that had a booking after the last cycle, and have not had their turn in this one.
	bookedBefore entrySet
}

func newLineWalk(s *snapshot) *lineWalk {
	return &lineWalk{snapshot: s, left: maps.Clone(s.inLine), bookedBefore: s.booked.Clone()}
}

// next returns the first gang of the queue that is furthest below its fair share, or nil at the end.
func (w *lineWalk) next() *entry {
	if w.turns == nil {
		w.turns = w.byFairShare()
	}
	for len(w.turns) > 0 && len(w.left[w.turns[0]]) == 0 {
		w.turns = w.turns[1:]
	}
	if len(w.turns) == 0 {
		return nil
	}
	queue := w.turns[0]
	if owner := w.largerBooking(w.left[queue][0]); owner != nil {
		queue = owner.gang.Spec.Queue
	}
	e := w.left[queue][0]
	w.left[queue] = w.left[queue][1:]
	w.bookedBefore.Delete(e)
	return e
}

// reorder has the queues compared again, after one has gained room.
func (w *lineWalk) reorder() { w.turns = nil }

// putBack gives the gang that has just had its turn another one, when its queue is next.
func (w *lineWalk) putBack(e *entry) {
	queue := e.gang.Spec.Queue
	line := w.inLine[queue]
	w.left[queue], w.turns = line[len(line)-len(w.left[queue])-1:], nil
}

// skipWhile drops the first gangs of a queue that match, and returns their number. It never drops a gang that had a booking.
func (w *lineWalk) skipWhile(queue string, matches func(*entry) bool) (skipped int32) {
	line := w.left[queue]
	for _, e := range line {
		if !matches(e) || w.bookedBefore.Has(e) {
			break
		}
		skipped++
	}
	if skipped > 0 {
		w.left[queue] = line[skipped:]
	}
	return skipped
}

// largerBooking returns a larger gang that had a booking after the last cycle, and so has its turn before this gang.
// Shares change with every start and end. A booking that moved with them would never come due.
func (w *lineWalk) largerBooking(e *entry) (owner *entry) {
	if len(w.bookedBefore) == 0 || w.policy(e) == nil {
		return nil
	}
	size, applicants := w.share(e.total), w.choicesOf(e).applicants
	for other := range w.bookedBefore {
		yields := func(a *applicant) bool { return w.mustYield(a, other, scope{}) }
		if w.policy(other) != nil && w.share(other.total) > size && slices.ContainsFunc(applicants, yields) && (owner == nil || other.key.String() < owner.key.String()) {
			owner = other
		}
	}
	return owner
}

// byFairShare orders the queues that have gangs left. It compares two queues where their paths part: by share, and then by who has waited longest.
func (w *lineWalk) byFairShare() []string {
	type level struct{ parent, name string }
	queues, shares, oldest := []string{}, map[string][]quota.FairShare{}, map[level]time.Time{}
	levelOf := func(path []quota.FairShare, depth int) level {
		if depth == 0 {
			return level{name: path[0].Name}
		}
		return level{path[depth-1].Name, path[depth].Name}
	}
	for queue, line := range w.left {
		if len(line) == 0 {
			continue
		}
		queues, shares[queue] = append(queues, queue), []quota.FairShare{{Name: queue}}
		if policy := w.tree[queue]; policy != nil {
			shares[queue] = w.usage.FairShares(policy, w.cluster.Capacity())
		}
		for depth := range shares[queue] {
			at, since := levelOf(shares[queue], depth), line[0].gang.Spec.QueuedAt.Time
			if known, found := oldest[at]; !found || since.Before(known) {
				oldest[at] = since
			}
		}
	}
	slices.SortFunc(queues, func(first, second string) int {
		a, b := shares[first], shares[second]
		for depth := range min(len(a), len(b)) {
			if a[depth].Name != b[depth].Name {
				return cmp.Or(cmp.Compare(a[depth].Share, b[depth].Share),
					oldest[levelOf(a, depth)].Compare(oldest[levelOf(b, depth)]), cmp.Compare(a[depth].Name, b[depth].Name))
			}
		}
		return 0
	})
	return queues
}
