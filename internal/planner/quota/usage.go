package quota

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Usage is what each queue of a tree uses.
type Usage struct {
	// own is what each queue's own gangs use. The queue need not exist.
	own map[string]Amounts
	// total is what each queue uses together with the queues below it.
	total map[*Policy]Amounts
	// byUser is what each known user's gangs use in each queue, with their number.
	byUser map[userInQueue]Amounts
	tree   Tree
}

// NewUsage returns an empty Usage.
func NewUsage() *Usage { return &Usage{own: map[string]Amounts{}, byUser: map[userInQueue]Amounts{}} }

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

// Add charges a queue and a user.
func (u *Usage) Add(payer Payer, charge Amounts) { u.shift(payer, charge, (*resource.Quantity).Add) }

// Remove takes back a charge.
func (u *Usage) Remove(payer Payer, charge Amounts) { u.shift(payer, charge, (*resource.Quantity).Sub) }

func (u *Usage) shift(payer Payer, charge Amounts, by func(*resource.Quantity, resource.Quantity)) {
	if len(charge) == 0 {
		return
	}
	shiftIn(u.own, payer.Queue, charge, by)
	if policy := u.tree[payer.Queue]; policy != nil {
		for _, ancestor := range policy.Path {
			u.total[ancestor].shift(charge, by)
		}
	}
	if payer.known() {
		shiftIn(u.byUser, userInQueue{payer.Queue, payer.User}, charge, by)
		shiftIn(u.byUser, userInQueue{payer.Queue, payer.User}, payer.gangs(), by)
	}
}

func shiftIn[Key comparable](sums map[Key]Amounts, key Key, charge Amounts, by func(*resource.Quantity, resource.Quantity)) {
	sum := sums[key]
	if sum == nil {
		sum = Amounts{}
		sums[key] = sum
	}
	if sum.shift(charge, by); len(sum) == 0 {
		delete(sums, key)
	}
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
