package devices

import (
	"context"
	"slices"
	"sort"
	"time"
)

// replayTimeout bounds the allocation for a pod that is planned already. Another gang is waiting for the answer.
const replayTimeout = 500 * time.Millisecond

// ledger holds planned pods in the order in which they will be bound, and so allocated.
//
// A pod is allocated only when somebody asks about its node, and again after anything before it has changed. So a pod may be planned
// on devices that are still in use, as a preemptor's is.
type ledger struct {
	inventory *Inventory
	pods      []*plannedPod
	// settled counts the first pods, whose allocations are in the inventory's taken devices.
	settled int
	// answers caches what one more pod would get.
	answers map[question]*answer
}

type question struct{ demand, node string }

type plannedPod struct {
	demand *Demand
	node   *node
	order  uint64
	answer *answer
}

// Assume plans a pod on a node. Pods are allocated by their order, and then in the order of the calls.
func (inv *Inventory) Assume(d *Demand, on string, order uint64) {
	n := inv.node(on)
	n.planned[d]++
	for _, key := range d.Shared {
		if inv.planned[key] == nil {
			inv.planned[key] = &plannedClaim{users: map[*node]int{}}
		}
		inv.planned[key].users[n]++
	}
	inv.ledgerOf(n).insert(&plannedPod{demand: d, node: n, order: order})
}

// Forget undoes one call of Assume.
func (inv *Inventory) Forget(d *Demand, on string, order uint64) {
	n := inv.nodes[on]
	l := inv.ledgerOf(n)
	at := l.after(order) - 1
	for l.pods[at].demand != d || l.pods[at].node != n {
		at--
	}
	l.undoFrom(at)
	l.pods = slices.Delete(l.pods, at, at+1)
	for _, key := range d.Shared {
		users := inv.planned[key].users
		if count(users, n, -1); len(users) == 0 {
			delete(inv.planned, key)
		}
	}
	count(n.planned, d, -1)
	inv.dropIfUnused(n)
}

func (l *ledger) after(order uint64) int {
	return sort.Search(len(l.pods), func(i int) bool { return l.pods[i].order > order })
}

func (l *ledger) insert(pod *plannedPod) {
	at, known := l.after(pod.order), l.answers[question{pod.demand.Key, pod.node.name}]
	last := at == len(l.pods) && at == l.settled
	l.undoFrom(at)
	l.pods = slices.Insert(l.pods, at, pod)
	if known != nil && last {
		l.settleNext(known) // The caller has just asked.
	}
}

// undoFrom takes back the allocations of the pods from a position on, and drops the cached answers.
func (l *ledger) undoFrom(position int) {
	for l.answers = nil; l.settled > position; {
		l.settled--
		l.shift(l.pods[l.settled], -1)
	}
}

// settle allocates the pods that have no allocation.
func (l *ledger) settle(ctx context.Context) {
	for l.settled < len(l.pods) {
		pod, got := l.pods[l.settled], &answer{refusal: tooSlow}
		if !pod.demand.slow {
			limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), replayTimeout)
			got = l.inventory.allocate(limited, pod.demand, pod.node)
			cancel()
			pod.demand.slow = got.refusal == tooSlow
		}
		l.settleNext(got)
	}
}

func (l *ledger) settleNext(got *answer) {
	l.pods[l.settled].answer = got
	l.shift(l.pods[l.settled], +1)
	l.settled++
}

func (l *ledger) shift(pod *plannedPod, sign int) {
	if pod.answer.refusal != "" {
		pod.node.refused += sign
	}
	for i := range pod.answer.allocations {
		allocation := &pod.answer.allocations[i]
		l.inventory.taken.shift(allocation, sign)
		if claim := pod.answer.claims[i]; claim.shared {
			planned := l.inventory.planned[keyOf(claim.ResourceClaim)]
			if planned.allocation = nil; sign > 0 {
				planned.allocation = allocation
			}
		}
	}
}
