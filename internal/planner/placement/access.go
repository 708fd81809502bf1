package placement

import (
	"hash/maphash"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
)

// Access is what decides among nodes beyond Kubernetes' own rules. The zero value treats all nodes alike.
type Access struct {
	Closed Closures
	// Preferred nodes are used first, and Avoided nodes last.
	Preferred, Avoided []sets.Set[string]
	// Risk weighs each node's past faults. It comes before packing for a gang that is Cautious, and otherwise only breaks ties.
	Risk     map[string]float64
	Cautious bool
}

// freshRisk is the risk from which a cautious gang uses a node last. A fault weighs that much for about ten days.
const freshRisk = 0.25

func (a *Access) distrusts(node string) bool {
	return inAny(a.Avoided, node) || (a.Cautious && a.Risk[node] >= freshRisk)
}

// Closure is some nodes that a gang may not use for now.
type Closure struct {
	Nodes  sets.Set[string]
	status *fwk.Status
	key    uint64
}

var closureSeed = maphash.MakeSeed()

// NewClosure returns a closure. The reason is worded like one of kube-scheduler's.
func NewClosure(nodes sets.Set[string], reason string) *Closure {
	c := &Closure{Nodes: nodes, status: fwk.NewStatus(fwk.UnschedulableAndUnresolvable, reason), key: maphash.String(closureSeed, reason)}
	for node := range nodes {
		c.key += maphash.String(closureSeed, node)
	}
	return c
}

// Closures are all that close nodes to one gang.
type Closures []*Closure

// Key is equal for lists that close the same nodes for the same reasons.
func (cs Closures) Key() (key uint64) {
	for _, c := range cs {
		key += c.key
	}
	return key
}

func (cs Closures) refusal(node string) *fwk.Status {
	for _, c := range cs {
		if c.Nodes.Has(node) {
			return c.status
		}
	}
	return nil
}

func inAny(all []sets.Set[string], node string) bool {
	return slices.ContainsFunc(all, func(nodes sets.Set[string]) bool { return nodes.Has(node) })
}
