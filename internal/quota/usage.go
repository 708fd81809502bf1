package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Usage is what each queue of a tree uses.
type Usage struct {
	// own is what a queue's own gangs use, also if it doesn't exist. total adds those of the queues below it.
	own   map[string]corev1.ResourceList
	total map[*Policy]corev1.ResourceList
	tree  Tree
}

// NewUsage returns the usage of no queues.
func NewUsage() *Usage { return &Usage{own: map[string]corev1.ResourceList{}} }

// SetTree sums the usage up anew, for another tree.
func (u *Usage) SetTree(tree Tree) {
	u.tree, u.total = tree, map[*Policy]corev1.ResourceList{}
	for name, policy := range tree {
		for _, ancestor := range policy.Path {
			shift(u.total, ancestor, u.own[name], (*resource.Quantity).Add)
		}
	}
}

// Add charges a queue.
func (u *Usage) Add(queue string, charge corev1.ResourceList) {
	u.move(queue, charge, (*resource.Quantity).Add)
}

// Remove takes back a charge.
func (u *Usage) Remove(queue string, charge corev1.ResourceList) {
	u.move(queue, charge, (*resource.Quantity).Sub)
}

func (u *Usage) move(queue string, charge corev1.ResourceList, by func(*resource.Quantity, resource.Quantity)) {
	shift(u.own, queue, charge, by)
	if policy := u.tree[queue]; policy != nil {
		for _, ancestor := range policy.Path {
			shift(u.total, ancestor, charge, by)
		}
	}
}

func shift[K comparable](sums map[K]corev1.ResourceList, key K, charge corev1.ResourceList, by func(*resource.Quantity, resource.Quantity)) {
	if len(charge) == 0 {
		return
	}
	if sums[key] == nil {
		sums[key] = corev1.ResourceList{}
	}
	for name, amount := range charge {
		sum := sums[key][name].DeepCopy()
		if by(&sum, amount); sum.IsZero() {
			delete(sums[key], name)
		} else {
			sums[key][name] = sum
		}
	}
	if len(sums[key]) == 0 {
		delete(sums, key)
	}
}

// Excess returns the nearest limit on a queue's path that a demand would pass, or nil. A nil Usage is that of an empty cluster.
func (u *Usage) Excess(queue *Policy, demand corev1.ResourceList) *Excess {
	for _, ancestor := range queue.Path {
		var used corev1.ResourceList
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

// Claim returns the queue whose guarantee covers a demand against another queue's gangs, or nil.
// Only a guarantee that the two don't share counts.
func (u *Usage) Claim(queue, against *Policy, demand corev1.ResourceList) *Policy {
	own, _ := apart(queue, against)
	at := slices.IndexFunc(own, func(p *Policy) bool { return u.covers(p, demand) })
	if at < 0 {
		return nil
	}
	return own[at]
}

// Covering names the queues on a path whose guarantees cover a demand. Demands with the same answer have the same claims.
func (u *Usage) Covering(queue *Policy, demand corev1.ResourceList) (names string) {
	for _, ancestor := range queue.Path {
		if u.covers(ancestor, demand) {
			names += ancestor.Name + " "
		}
	}
	return names
}

func (u *Usage) covers(queue *Policy, demand corev1.ResourceList) bool {
	return draws(demand, queue.Guaranteed) && u.within(queue, demand)
}

// Borrows reports whether a running gang is open to a claim. It is not if its queue is within a
// guarantee, unless it uses none of that and some of what is claimed. So a gang that starts
// on a claim is safe from the queues that it took from, and no two evict each other in turn.
func (u *Usage) Borrows(queue, claimant *Policy, charge corev1.ResourceList) bool {
	own, claimants := apart(queue, claimant)
	claimed := slices.ContainsFunc(claimants, func(p *Policy) bool { return draws(charge, p.Guaranteed) })
	return !slices.ContainsFunc(own, func(p *Policy) bool {
		return len(p.Guaranteed) > 0 && u.within(p, nil) && (draws(charge, p.Guaranteed) || !claimed)
	})
}

func (u *Usage) within(queue *Policy, more corev1.ResourceList) bool {
	for name, guaranteed := range queue.Guaranteed {
		total := u.total[queue][name].DeepCopy()
		if total.Add(more[name]); total.Cmp(guaranteed) > 0 {
			return false
		}
	}
	return true
}

func draws(demand, from corev1.ResourceList) bool {
	for name := range from {
		if amount := demand[name]; !amount.IsZero() {
			return true
		}
	}
	return false
}

// Standing is how much a queue has, against its siblings. The lowest goes first.
type Standing struct {
	// Name is empty for a queue's own gangs, which stand beside its children with a weight of 1.
	Name string
	// Share is its dominant share beyond its guarantee, over its weight. Below the guarantee it is negative.
	Share float64
}

// Standings returns a queue's standing at each level, from the root down to its own gangs. dominant gives a list's largest share of the cluster.
func (u *Usage) Standings(queue *Policy, dominant func(corev1.ResourceList) float64) []Standing {
	standings := make([]Standing, 0, len(queue.Path)+1)
	for _, ancestor := range slices.Backward(queue.Path) {
		share := dominant(u.total[ancestor]) - dominant(ancestor.Guaranteed)
		if share > 0 {
			share /= float64(ancestor.Weight)
		}
		standings = append(standings, Standing{Name: ancestor.Name, Share: share})
	}
	return append(standings, Standing{Share: dominant(u.own[queue.Name])})
}
