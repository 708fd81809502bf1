package admission

import (
	"cmp"
	"container/heap"
	"slices"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// line holds the gangs of one queue that lack only room. Each user's gangs are in the order of aheadInLine.
type line map[gangs.User][]*entry

// rank returns a gang's priority with its seniority.
func (s *snapshot) rank(e *entry) int64 {
	return s.policy(e).Priority(s.priority(e) + int64(e.gang.Spec.Seniority))
}

// aheadInLine orders gangs by rank, and then by age.
func (s *snapshot) aheadInLine(a, b *entry) int {
	return cmp.Or(cmp.Compare(s.rank(b), s.rank(a)), older(a, b))
}

func older(a, b *entry) int {
	return cmp.Or(a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time), cmp.Compare(a.gang.UID, b.gang.UID))
}

func (s *snapshot) joinLine(e *entry) {
	s.classify(e)
	queue := e.gang.Spec.Queue
	if s.inLine[queue] == nil {
		s.inLine[queue] = line{}
	}
	ofUser := s.inLine[queue][e.user]
	at, _ := slices.BinarySearchFunc(ofUser, e, s.aheadInLine)
	s.inLine[queue][e.user] = slices.Insert(ofUser, at, e)
}

func (s *snapshot) leaveLine(e *entry) {
	line := s.inLine[e.gang.Spec.Queue]
	switch at, found := slices.BinarySearchFunc(line[e.user], e, s.aheadInLine); {
	case !found:
	case len(line[e.user]) > 1:
		line[e.user] = slices.Delete(line[e.user], at, at+1)
	case len(line) > 1:
		delete(line, e.user)
	default:
		delete(s.inLine, e.gang.Spec.Queue)
	}
}

// userWalk is one user's part of a line, of which the first few gangs have had their turn.
type userWalk struct {
	gangs  []*entry
	served int
	quota.UserShare
	// rank is that of the next gang. index is the place in the heap, or -1 once every gang has had its turn.
	rank  int64
	index int
}

func (u *userWalk) next() *entry { return u.gangs[u.served] }

// queueWalk hands out the gangs of one line: by rank, then by their users' shares, and then by age. It is a heap of the users who have
// gangs left.
type queueWalk struct {
	*snapshot
	shares *quota.Shares
	users  map[gangs.User]*userWalk
	heap   []*userWalk
}

func newQueueWalk(s *snapshot, shares *quota.Shares, line line) *queueWalk {
	q := &queueWalk{snapshot: s, shares: shares, users: make(map[gangs.User]*userWalk, len(line))}
	for user, ofUser := range line {
		q.users[user] = &userWalk{gangs: ofUser, index: -1}
	}
	for _, u := range q.users {
		q.reweigh(u.gangs[0])
	}
	return q
}

// first returns the gang that is next. The walk must not be at its end.
func (q *queueWalk) first() *entry { return q.heap[0].next() }

// advance moves on by some of a user's gangs, or back.
func (q *queueWalk) advance(u *userWalk, by int) {
	switch u.served += by; {
	case u.served == len(u.gangs) && u.index >= 0:
		heap.Remove(q, u.index)
	case u.served == len(u.gangs):
	case u.index < 0:
		u.rank = q.rank(u.next())
		heap.Push(q, u)
	case len(q.users) > 1:
		u.rank = q.rank(u.next())
		heap.Fix(q, u.index)
	}
}

// reweigh takes the share of a gang's user anew.
func (q *queueWalk) reweigh(e *entry) {
	u := q.users[e.user]
	if policy := q.policy(e); policy != nil && len(q.users) > 1 {
		u.UserShare = q.shares.OfUser(policy, e.user)
	}
	q.advance(u, 0)
}

func (q *queueWalk) Len() int { return len(q.heap) }

func (q *queueWalk) Less(i, j int) bool {
	a, b := q.heap[i], q.heap[j]
	if order := cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.Share, b.Share), a.LastActive.Compare(b.LastActive)); order != 0 {
		return order < 0
	}
	return older(a.next(), b.next()) < 0
}

func (q *queueWalk) Swap(i, j int) {
	q.heap[i], q.heap[j] = q.heap[j], q.heap[i]
	q.heap[i].index, q.heap[j].index = i, j
}

func (q *queueWalk) Push(user any) {
	u := user.(*userWalk)
	u.index, q.heap = len(q.heap), append(q.heap, u)
}

func (q *queueWalk) Pop() any {
	last := q.heap[len(q.heap)-1]
	last.index, q.heap = -1, q.heap[:len(q.heap)-1]
	return last
}
