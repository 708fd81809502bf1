package quota

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// MaxDepth is the most queues that a path from the root may have.
const MaxDepth = 16

// Lineage returns a Queue and its ancestors, nearest first. With an error, it returns the queues that it found up to the error. read
// must return nil for a Queue that doesn't exist.
func Lineage(name string, read func(name string) *v1.Queue) ([]*v1.Queue, error) {
	var lineage []*v1.Queue
	for next := name; len(lineage) == 0 || next != ""; next = lineage[len(lineage)-1].Spec.Parent {
		queue := read(next)
		switch {
		case queue == nil:
			return lineage, fmt.Errorf("parent: there is no Queue named %s", next)
		case slices.ContainsFunc(lineage, func(seen *v1.Queue) bool { return seen.Name == next }):
			return lineage, fmt.Errorf("parent: queue %s is its own ancestor", next)
		case len(lineage) == MaxDepth:
			return lineage, fmt.Errorf("parent: it is more than %d queues deep", MaxDepth)
		}
		lineage = append(lineage, queue)
	}
	return lineage, nil
}

// Tree holds every queue's policy, by name. A queue with a broken lineage has only itself on its path, and affects no other queue.
type Tree map[string]*Policy

// NewTree resolves a set of Queues.
func NewTree(queues map[string]*v1.Queue) Tree {
	tree, lineages := Tree{}, map[string][]*v1.Queue{}
	for name := range queues {
		lineage, fault := Lineage(name, func(name string) *v1.Queue { return queues[name] })
		if fault != nil {
			lineage = lineage[:1]
		}
		tree[name], lineages[name] = resolve(lineage), lineage
		tree[name].Fault = cmp.Or(fault, tree[name].Fault)
	}
	children := map[*Policy][]*Policy{}
	for _, name := range slices.Sorted(maps.Keys(lineages)) {
		policy, lineage := tree[name], lineages[name]
		for _, queue := range lineage {
			policy.Path, tree[queue.Name].Subtree = append(policy.Path, tree[queue.Name]), append(tree[queue.Name].Subtree, name)
		}
		if len(lineage) > 1 {
			children[policy.Path[1]] = append(children[policy.Path[1]], policy)
		}
	}
	for _, parent := range slices.SortedFunc(maps.Keys(children), func(a, b *Policy) int { return len(b.Path) - len(a.Path) }) {
		checkPromises(parent, children[parent])
	}
	return tree
}

// checkPromises sets Overpromise if the children's guarantees add up to more than the parent's guarantee. For a resource that the
// parent has no guarantee of, the parent's limit is used instead.
func checkPromises(parent *Policy, children []*Policy) {
	promised := Amounts{}
	for _, child := range children {
		promised.shift(child.Guaranteed, (*resource.Quantity).Add)
	}
	has := Amounts{}
	maps.Copy(has, parent.Limit)
	maps.Copy(has, parent.Guaranteed)
	excess := Exceeds(has, nil, promised)
	if excess == nil {
		return
	}
	message := fmt.Sprintf("the children of queue %s are guaranteed %s %s, and it has %s", parent.Name, &excess.Needed, excess.FlavorResource, &excess.Limit)
	for _, policy := range append(children, parent) {
		policy.Overpromise = cmp.Or(policy.Overpromise, message)
	}
}

// Payer returns the queue that a gang is charged to, which is normally the gang's own queue. If that queue was deleted or has a broken
// lineage, the nearest former ancestor is charged, so that the ancestors' limits still hold.
func (t Tree) Payer(gang *v1.Gang) string {
	rooted := func(name string) bool { return t[name] != nil && (t[name].Parent == "" || len(t[name].Path) > 1) }
	above := gang.Status.Memory.QueuesAbove
	if at := slices.IndexFunc(above, rooted); at >= 0 && !rooted(gang.Spec.Queue) {
		return above[at]
	}
	return gang.Spec.Queue
}

// Subtree returns top and the names of all queues below top. The queue top need not exist.
func (t Tree) Subtree(top string) []string {
	children := map[string][]string{}
	for name, policy := range t {
		children[policy.Parent] = append(children[policy.Parent], name)
	}
	names := []string{top}
	for i := 0; i < len(names); i++ {
		// A cycle can only lead back to the top.
		names = append(names, slices.DeleteFunc(children[names[i]], func(name string) bool { return name == top })...)
	}
	return names
}

// apart returns the parts of two queues' paths that lie below their nearest common ancestor.
func apart(a, b *Policy) (ownA, ownB []*Policy) {
	ownA, ownB = a.Path, b.Path
	for len(ownA) > 0 && len(ownB) > 0 && ownA[len(ownA)-1] == ownB[len(ownB)-1] {
		ownA, ownB = ownA[:len(ownA)-1], ownB[:len(ownB)-1]
	}
	return ownA, ownB
}
