package placement

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
)

// podCheck runs podFilters for the members of one group, as they are placed one after another.
//
// PreFilter reads every pod of the cluster. So it is run again only where a member changes the answer in a way that the plugins
// can't take in by themselves.
type podCheck struct {
	check
	filters *filters
	// attracts and repels say that a required term of the shape matches its own members. spreads says that it must be spread.
	attracts, repels, spreads bool
	placed                    int
	// passed holds the nodes whose answer no further member can change.
	passed map[*node]bool
}

func (f *filters) preparePodCheck(ctx context.Context, shape *Shape) *podCheck {
	c := &podCheck{
		check: check{shape: shape}, filters: f,
		attracts: f.snapshot.matchAny(shape.info.RequiredAffinityTerms, shape), repels: f.snapshot.matchAny(shape.info.RequiredAntiAffinityTerms, shape),
		spreads: slices.ContainsFunc(shape.info.Pod.Spec.TopologySpreadConstraints, func(rule corev1.TopologySpreadConstraint) bool {
			return rule.WhenUnsatisfiable == corev1.DoNotSchedule
		}),
	}
	c.prepare(ctx)
	return c
}

func (s *snapshot) matches(term *fwk.AffinityTerm, pod *corev1.Pod) bool {
	return term.Matches(pod, s.namespaces[pod.Namespace])
}

func (s *snapshot) matchAny(terms []fwk.AffinityTerm, shape *Shape) bool {
	return slices.ContainsFunc(terms, func(term fwk.AffinityTerm) bool { return s.matches(&term, shape.info.Pod) })
}

func (c *podCheck) rules() Work {
	info := c.shape.info
	return Work(len(info.RequiredAffinityTerms) + len(info.RequiredAntiAffinityTerms) + len(info.Pod.Spec.TopologySpreadConstraints))
}

func (c *podCheck) prepare(ctx context.Context) {
	s := c.filters.snapshot
	if c.passed = nil; c.filters.meter.afford(ctx, c.rules()*Work(s.pods+len(s.listed))+Work(s.antiAffinityTerms)) {
		c.check = prepare(ctx, c.filters.byPod, c.shape)
	} else {
		c.status = unfinished
	}
}

// skippable reports whether every plugin has said that it has nothing to check.
func (c *podCheck) skippable() bool {
	return c.status.IsSuccess() && c.state.GetSkipFilterPlugins().Len() == len(podFilters)
}

func (c *podCheck) run(ctx context.Context, n *node) *fwk.Status {
	switch {
	case c.skippable(), c.passed[n]:
		return nil
	// Terms by hostname are matched against the node's pods here, and not in PreFilter.
	case !c.filters.meter.afford(ctx, filterWork+c.rules()*Work(1+len(n.info.Pods))):
		return unfinished
	}
	status := c.check.run(ctx, n)
	if status.IsSuccess() && !c.repels && !c.shape.HasVolumes() {
		if c.passed == nil {
			c.passed = map[*node]bool{}
		}
		c.passed[n] = true
	}
	return status
}

// add takes in a member that has been put on a node.
func (c *podCheck) add(ctx context.Context, n *node) {
	c.placed++
	switch {
	// The first member picks the domain for the others, and takes a volume that only one pod may use. PodTopologySpread tracks only
	// the two emptiest domains, so it can't follow members that go to many.
	case c.spreads, c.placed == 1 && (c.attracts || c.shape.HasVolumes()):
		c.prepare(ctx)
	case c.repels && c.status.IsSuccess():
		c.status = c.framework.RunPreFilterExtensionAddPod(ctx, c.state, c.shape.info.Pod, c.shape.info, n.info)
	}
}
