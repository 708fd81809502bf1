package quota

import (
	"slices"
	"time"

	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	defaultHalfLife = 7 * 24 * time.Hour
	// pastWeight is how much more the average of the past counts than the present. With the present alone, nothing is remembered. With
	// the past alone, the queue that is a little behind would take every free node at once.
	pastWeight = 10
)

// Shares compares queues, and the users of a queue, at one instant. The lowest share goes first.
type Shares struct {
	usage    *Usage
	history  *accounting.History
	capacity accounting.Amounts
	now      time.Time
	// past remembers the averages, which no decision changes.
	past map[pastOf]float64
}

type pastOf struct {
	queue *Policy
	// own leaves out the queues below.
	own bool
}

// SharesAt returns the shares at an instant. They follow later changes to the usage.
func (u *Usage) SharesAt(now time.Time, history *accounting.History, capacity accounting.Amounts) *Shares {
	return &Shares{usage: u, history: history, capacity: capacity, now: now, past: map[pastOf]float64{}}
}

// FairShare is how much a queue uses, for comparison with its siblings.
type FairShare struct {
	// Name is empty for a queue's own gangs, which compete with the queue's children at a weight of 1.
	Name string
	// Share is the queue's dominant share beyond its guarantee, now and in the past, divided by its weight. Below the guarantee it is
	// negative, whatever the past.
	Share float64
}

// OfQueue returns a queue's fair share at each level, from the root down to its own gangs.
func (s *Shares) OfQueue(queue *Policy) []FairShare {
	shares, halfLife := make([]FairShare, 0, len(queue.Path)+1), defaultHalfLife
	for _, ancestor := range slices.Backward(queue.Path) {
		guaranteed := ancestor.Guaranteed.Share(s.capacity)
		share := s.usage.total[ancestor].Share(s.capacity) - guaranteed
		if share >= 0 {
			share += pastWeight * max(0, s.average(pastOf{queue: ancestor}, ancestor.Subtree, halfLife)-guaranteed)
			share /= float64(ancestor.Weight)
		}
		shares, halfLife = append(shares, FairShare{Name: ancestor.Name, Share: share}), ancestor.UsageHalfLife
	}
	past := s.average(pastOf{queue, true}, []string{queue.Name}, halfLife)
	return append(shares, FairShare{Share: s.usage.own[queue.Name].Share(s.capacity) + pastWeight*past})
}

func (s *Shares) average(of pastOf, queues []string, halfLife time.Duration) float64 {
	average, known := s.past[of]
	if !known {
		average = s.history.AverageOfQueues(queues, halfLife, s.now).Share(s.capacity)
		s.past[of] = average
	}
	return average
}

// UserShare is how much a user has of a queue.
type UserShare struct {
	Share float64
	// LastActive breaks ties, so that users take turns even where the past doesn't count.
	LastActive time.Time
}

// OfUser returns a user's share of a queue.
func (s *Shares) OfUser(queue *Policy, user gangs.User) UserShare {
	past, lastActive := s.history.AverageOfUser(queue.Name, user, queue.UsageHalfLife, s.now)
	return UserShare{s.usage.byUser[userInQueue{queue.Name, user}].Share(s.capacity) + pastWeight*past.Share(s.capacity), lastActive}
}

// Spendings returns where each queue on a queue's path that has a budget stands in it, the nearest first.
func Spendings(queue *Policy, history *accounting.History, now time.Time) (spendings []accounting.Spending) {
	for _, ancestor := range queue.Path {
		if ancestor.Budget != nil {
			spendings = append(spendings, history.Spending(ancestor.Name, ancestor.Subtree, ancestor.Budget, now))
		}
	}
	return spendings
}
