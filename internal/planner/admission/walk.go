package admission

import (
	"cmp"
	"slices"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// lineWalk hands out the waiting gangs of one cycle, in the order in which they are tried.
type lineWalk struct {
	*snapshot
	shares *quota.Shares
	queues map[string]*queueWalk
	// turns orders the queues. It is nil when their usage has changed since.
	turns []string
	// These are the snapshot's booked gangs of the last cycle that have not had their turn in this one.
	bookedBefore, bookedInQueueBefore entrySet
}

func newLineWalk(s *snapshot, now time.Time) *lineWalk {
	w := &lineWalk{
		snapshot: s, shares: s.usage.SharesAt(now, s.history, s.cluster.Capacity()), queues: make(map[string]*queueWalk, len(s.inLine)),
		bookedBefore: s.booked.Clone(), bookedInQueueBefore: s.bookedInQueue.Clone(),
	}
	for queue, line := range s.inLine {
		w.queues[queue] = newQueueWalk(s, w.shares, line)
	}
	return w
}

// next returns the first gang of the queue that is furthest below its fair share, or nil at the end.
func (w *lineWalk) next() *entry {
	if w.turns == nil {
		w.turns = w.byFairShare()
	}
	for len(w.turns) > 0 && w.queues[w.turns[0]].Len() == 0 {
		w.turns = w.turns[1:]
	}
	if len(w.turns) == 0 {
		return nil
	}
	q := w.queues[w.turns[0]]
	if owner := w.largerBooking(q.first()); owner != nil {
		q = w.queues[owner.gang.Spec.Queue]
	}
	u := q.users[cmp.Or(w.largerBookingInQueue(q), q.first()).user]
	e := u.next()
	q.advance(u, 1)
	w.bookedBefore.Delete(e)
	w.bookedInQueueBefore.Delete(e)
	return e
}

// reorder has the queues and the users compared again, after a gang has gained room.
func (w *lineWalk) reorder(e *entry) {
	w.queues[e.gang.Spec.Queue].reweigh(e)
	if len(w.queues) > 1 {
		w.turns = nil
	}
}

// putBack gives the gang that has just had its turn another one, when its queue and its user are next.
func (w *lineWalk) putBack(e *entry) {
	q := w.queues[e.gang.Spec.Queue]
	q.advance(q.users[e.user], -1)
	q.reweigh(e)
	w.turns = nil
}

// skipWhile drops the next gangs of a queue that match, and returns their number. It never drops a gang that had a booking.
func (w *lineWalk) skipWhile(queue string, matches func(*entry) bool) (skipped int32) {
	for q := w.queues[queue]; q.Len() > 0; {
		u := q.heap[0]
		left := u.gangs[u.served:]
		run := slices.IndexFunc(left, func(e *entry) bool { return !matches(e) || w.bookedInQueueBefore.Has(e) || w.bookedBefore.Has(e) })
		if run == 0 {
			break
		} else if run < 0 {
			run = len(left)
		}
		q.advance(u, run)
		skipped += int32(run)
	}
	return skipped
}

// largerBookingInQueue is largerBooking for the users of one queue. A higher rank still goes first.
func (w *lineWalk) largerBookingInQueue(q *queueWalk) (owner *entry) {
	if q.Len() < 2 {
		return nil
	}
	e := q.first()
	for other := range w.bookedInQueueBefore {
		if other.gang.Spec.Queue == e.gang.Spec.Queue && w.rank(other) >= w.rank(e) && w.share(other.total) > w.share(e.total) && (owner == nil || older(other, owner) < 0) {
			owner = other
		}
	}
	return owner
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
	for queue, q := range w.queues {
		if q.Len() == 0 {
			continue
		}
		queues, shares[queue] = append(queues, queue), []quota.FairShare{{Name: queue}}
		if policy := w.tree[queue]; policy != nil && len(w.queues) > 1 {
			shares[queue] = w.shares.OfQueue(policy)
		}
		for depth := range shares[queue] {
			at, since := levelOf(shares[queue], depth), q.first().gang.Spec.QueuedAt.Time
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
