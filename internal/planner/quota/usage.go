package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Usage is what each queue of a tree uses.
type Usage struct {
	// own is what each queue's own gangs use. The queue need not exist.
	own map[string]Amounts
	// total is what each queue uses together with the queues below it.
	total map[*Policy]Amounts
	tree  Tree
}

// NewUsage returns an empty Usage.
func NewUsage() *Usage { return &Usage{own: map[string]Amounts{}} }

// SetTree replaces the tree, and computes the totals again.
func (u *Usage) SetTree(tree Tree) {
	u.tree, u.total = tree, make(map[*Policy]Amounts, len(tree))
	for _, policy := range tree {
		u.total[policy] = Amounts{}
	}
	for name, policy := range tree {
		for _, ancestor := range policy.Path {
			u.total[ancestor].shift(u.own[name], (*resource.Quantity).Add)
		}
	}
}

// Add charges a queue.
func (u *Usage) Add(queue string, charge Amounts) { u.shift(queue, charge, (*resource.Quantity).Add) }

// Remove takes back a charge.
func (u *Usage) Remove(queue string, charge Amounts) {
	u.shift(queue, charge, (*resource.Quantity).Sub)
}

func (u *Usage) shift(queue string, charge Amounts, by func(*resource.Quantity, resource.Quantity)) {
	if len(charge) == 0 {
		return
	}
	own := u.own[queue]
	if own == nil {
		own = Amounts{}
		u.own[queue] = own
	}
	if own.shift(charge, by); len(own) == 0 {
		delete(u.own, queue)
	}
	if policy := u.tree[queue]; policy != nil {
		for _, ancestor := range policy.Path {
			u.total[ancestor].shift(charge, by)
		}
	}
}

// Excess returns the nearest limit on a queue's path that a demand would exceed, or nil. A nil Usage stands for an empty cluster.
func (u *Usage) Excess(queue *Policy, demand Amounts) *Excess {
	for _, ancestor := range queue.Path {
		var used Amounts
		if u != nil {
			used = u.total[ancestor]
		}
		if excess := Exceeds(ancestor.Limit, used, demand); excess != nil {
			excess.Queue = ancestor.Name
			return excess
		}
	}
	return nil
}

// Claim says which guarantees on a queue's path cover a demand. Claims can be compared with ==.
type Claim struct {
	queue *Policy
	// nearest is the position on the path of the first queue whose guarantee covers the demand, or the length of the path.
	nearest int
}

// Claim returns the claim that a demand has on its queue's guarantees.
func (u *Usage) Claim(queue *Policy, demand Amounts) Claim {
	for i, ancestor := range queue.Path {
		if demand.drawsOn(ancestor.Guaranteed) && u.withinGuarantee(ancestor, demand, demand) {
			return Claim{queue, i}
		}
	}
	return Claim{queue, len(queue.Path)}
}

// Against reports whether the claim holds against another queue's gangs. A guarantee that both queues share does not count.
func (c Claim) Against(other *Policy) bool {
	own, _ := apart(c.queue, other)
	return c.nearest < len(own)
}

// Borrows reports whether a running gang of queue, with the given charge, may be reclaimed by the queue claimant. Only the guarantees
// below the two queues' common ancestor count.
//
// A gang is protected while its queue, or an ancestor, is within its guarantee. The exception is a gang that uses none of that
// guarantee's resources, but uses a resource of the claimant's guarantee. So a gang that starts by reclaiming is safe from the queues
// that it reclaimed from, and two gangs never evict each other in turn.
func (u *Usage) Borrows(queue, claimant *Policy, charge Amounts) bool {
	own, claimants := apart(queue, claimant)
	claimed := slices.ContainsFunc(claimants, func(p *Policy) bool { return charge.drawsOn(p.Guaranteed) })
	return !slices.ContainsFunc(own, func(p *Policy) bool {
		return u.withinGuarantee(p, charge, nil) && (charge.drawsOn(p.Guaranteed) || !claimed)
	})
}

// withinGuarantee reports whether a queue has a guarantee that concerns a gang's amounts, and is within it after taking more.
// A queue may borrow one flavor, and still be owed its guarantee of another.
func (u *Usage) withinGuarantee(queue *Policy, of, more Amounts) (within bool) {
	for key, guaranteed := range queue.Guaranteed {
		if !of.concerns(key.Flavor) {
			continue
		}
		total := u.total[queue][key].DeepCopy()
		if total.Add(more[key]); total.Cmp(guaranteed) > 0 {
			return false
		}
		within = true
	}
	return within
}

// FairShare is how much a queue uses, for comparison with its siblings. The queue with the lowest share goes first.
type FairShare struct {
	// Name is empty for a queue's own gangs, which compete with the queue's children at a weight of 1.
	Name string
	// Share is the queue's dominant share beyond its guarantee, divided by its weight. Below the guarantee it is negative.
	Share float64
}

// FairShares returns a queue's fair share at each level, from the root down to its own gangs.
func (u *Usage) FairShares(queue *Policy, capacity map[corev1.ResourceName]float64) []FairShare {
	shares := make([]FairShare, 0, len(queue.Path)+1)
	for _, ancestor := range slices.Backward(queue.Path) {
		share := u.total[ancestor].Share(capacity) - ancestor.Guaranteed.Share(capacity)
		if share > 0 {
			share /= float64(ancestor.Weight)
		}
		shares = append(shares, FairShare{Name: ancestor.Name, Share: share})
	}
	return append(shares, FairShare{Share: u.own[queue.Name].Share(capacity)})
}
