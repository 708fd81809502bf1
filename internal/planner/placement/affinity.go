package placement

import (
	"context"

	fwk "k8s.io/kube-scheduler/framework"
)

// affinityWeights sums a shape's preferred terms between pods, by domain. As in kube-scheduler, each pod that a term matches adds the
// term's weight to the pod's domain, and a term of anti-affinity takes it away.
type affinityWeights struct {
	terms []fwk.WeightedAffinityTerm
	// byDomain is keyed by a node label and its value.
	byDomain map[string]map[string]int64
	// repelsItself says that each member makes its own domain a worse place for the next.
	repelsItself bool
}

// weigh returns the weights of a shape, or nil if it has no preferred terms.
func (c *Cluster) weigh(ctx context.Context, shape *Shape) *affinityWeights {
	near, apart := shape.info.PreferredAffinityTerms, shape.info.PreferredAntiAffinityTerms
	if len(near)+len(apart) == 0 || !c.meter.afford(ctx, Work((len(near)+len(apart))*c.snapshot.pods)) {
		return nil
	}
	w := &affinityWeights{byDomain: map[string]map[string]int64{}}
	w.terms = append(w.terms, near...)
	for _, term := range apart {
		term.Weight = -term.Weight
		w.terms, w.repelsItself = append(w.terms, term), w.repelsItself || c.snapshot.matches(&term.AffinityTerm, shape.info.Pod)
	}
	for _, n := range c.snapshot.listed {
		for _, pod := range n.info.Pods {
			w.add(c.snapshot, pod, n)
		}
	}
	return w
}

func (w *affinityWeights) add(s *snapshot, pod fwk.PodInfo, on *node) {
	for i := range w.terms {
		term := &w.terms[i]
		if domain, labelled := on.info.Node().Labels[term.TopologyKey]; labelled && s.matches(&term.AffinityTerm, pod.GetPod()) {
			if w.byDomain[term.TopologyKey] == nil {
				w.byDomain[term.TopologyKey] = map[string]int64{}
			}
			w.byDomain[term.TopologyKey][domain] += int64(term.Weight)
		}
	}
}

func (w *affinityWeights) of(n *node) (weight int64) {
	if w == nil {
		return 0
	}
	for label, weights := range w.byDomain {
		if domain, labelled := n.info.Node().Labels[label]; labelled {
			weight += weights[domain]
		}
	}
	return weight
}
