package quota

import (
	"iter"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// ResourceGangs is the resource of which each gang takes one, in a limit per user.
const ResourceGangs corev1.ResourceName = "gangs"

var oneGang = Amounts{{Resource: ResourceGangs}: *resource.NewQuantity(1, resource.DecimalSI)}

// Payer is whom a charge goes to.
type Payer struct {
	Queue string
	User  gangs.User
	// Part says that the charge is for some members of a gang that is counted already.
	Part bool
}

type userInQueue struct {
	queue string
	user  gangs.User
}

func (p Payer) known() bool { return p.User != gangs.User{} }

func (p Payer) gangs() Amounts {
	if p.Part {
		return nil
	}
	return oneGang
}

// Limit is one limit that applies to a gang.
type Limit struct {
	Queue string
	// User is set for a limit per user.
	User                  gangs.User
	Allowed, Used, Needed Amounts
}

// Limits yields the limits that a payer's demand in a queue is under, the nearest first. A user's limits come before the queues', so that
// a gang which its own user holds up books nothing against others. A nil Usage stands for an empty cluster.
func (u *Usage) Limits(queue *Policy, payer Payer, demand Amounts) iter.Seq[Limit] {
	if u == nil {
		u = &Usage{}
	}
	return func(yield func(Limit) bool) {
		for _, ancestor := range queue.Path {
			if len(ancestor.LimitPerUser) > 0 && payer.known() && !yield(u.limitOfUser(ancestor, payer, demand)) {
				return
			}
		}
		for _, ancestor := range queue.Path {
			if len(ancestor.Limit) > 0 && !yield(Limit{Queue: ancestor.Name, Allowed: ancestor.Limit, Used: u.total[ancestor], Needed: demand}) {
				return
			}
		}
	}
}

func (u *Usage) limitOfUser(queue *Policy, payer Payer, demand Amounts) Limit {
	limit := Limit{Queue: queue.Name, User: payer.User, Allowed: queue.LimitPerUser, Used: Amounts{}, Needed: Amounts{}}
	for _, below := range queue.Subtree {
		limit.Used.include(u.byUser[userInQueue{below, payer.User}])
	}
	maps.Copy(limit.Needed, demand)
	maps.Copy(limit.Needed, payer.gangs())
	return limit
}

// Excess returns the first of those limits that the demand would exceed, or nil.
func (u *Usage) Excess(queue *Policy, payer Payer, demand Amounts) *Excess {
	for limit := range u.Limits(queue, payer, demand) {
		if excess := Exceeds(limit.Allowed, limit.Used, limit.Needed); excess != nil {
			excess.Queue, excess.PerUser = limit.Queue, limit.User != gangs.User{}
			return excess
		}
	}
	return nil
}
