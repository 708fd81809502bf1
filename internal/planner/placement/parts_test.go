package placement

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// withRacks returns idle racks of the given sizes, named from "a". A node's name begins with its rack's.
func withRacks(t *testing.T, sizes ...int) *Cluster {
	cluster := must(NewCluster(t.Context(), fixture.Listers()...))
	for i, size := range sizes {
		for j := range size {
			rack := string(rune('a' + i))
			node := fixture.Node(fmt.Sprint(rack, j), 8)
			node.Labels["rack"] = rack
			cluster.SetNode(node)
		}
	}
	return cluster
}

func racksOf(assignments []gangs.Assignment) (racks string) {
	for _, assignment := range assignments {
		racks += assignment.Node[:1]
	}
	return racks
}

func labelled(app string, count, gpus int, affinity corev1.Affinity) v1.PodSet {
	set := fixture.PodSet(app, count, gpus)
	set.Labels, set.Constraints.Affinity = map[string]string{"app": app}, &affinity
	return set
}

func TestAffinityTriesEachDomain(t *testing.T) {
	weighted := func(key, app string) []corev1.WeightedPodAffinityTerm {
		return []corev1.WeightedPodAffinityTerm{{Weight: 10, PodAffinityTerm: term(key, app)[0]}}
	}
	requires := func(app string) corev1.Affinity {
		return corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: term("rack", app)}}
	}
	prefers := func(app string) corev1.Affinity {
		return corev1.Affinity{PodAffinity: &corev1.PodAffinity{PreferredDuringSchedulingIgnoredDuringExecution: weighted("rack", app)}}
	}
	shuns := corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: weighted("rack", "x")}}

	for name, c := range map[string]struct {
		racks   []int
		cacheOn string
		podSets []v1.PodSet
		want    string
	}{
		"required, in the rack that holds it":  {racks: []int{2, 4}, podSets: []v1.PodSet{labelled("x", 3, 8, requires("x"))}, want: "bbb"},
		"required, in the tightest that does":  {racks: []int{2, 5, 3}, podSets: []v1.PodSet{labelled("x", 3, 8, requires("x"))}, want: "ccc"},
		"required, and no rack holds it":       {racks: []int{2, 2}, podSets: []v1.PodSet{labelled("x", 3, 8, requires("x"))}},
		"required, to the launcher":            {racks: []int{2, 4}, podSets: []v1.PodSet{labelled("l", 1, 0, corev1.Affinity{}), labelled("x", 3, 8, requires("l"))}, want: "bbbb"},
		"required, for each of two sets":       {racks: []int{1, 3, 3}, podSets: []v1.PodSet{labelled("x", 3, 8, requires("x")), labelled("y", 3, 8, requires("y"))}, want: "bbbccc"},
		"required, and another set goes apart": {racks: []int{1, 3}, podSets: []v1.PodSet{labelled("x", 3, 8, requires("x")), labelled("y", 1, 8, corev1.Affinity{})}, want: "bbba"},
		"preferred, in the rack that holds it": {racks: []int{2, 4}, podSets: []v1.PodSet{labelled("x", 3, 8, prefers("x"))}, want: "bbb"},
		"preferred, over as few as it can":     {racks: []int{1, 2, 3}, podSets: []v1.PodSet{labelled("x", 5, 8, prefers("x"))}, want: "cccbb"},
		"preferred, to a pod of another job":   {racks: []int{2, 2}, cacheOn: "b1", podSets: []v1.PodSet{labelled("x", 2, 8, prefers("cache"))}, want: "bb"},
		"preferred, away from its own members": {racks: []int{2, 2, 2}, podSets: []v1.PodSet{labelled("x", 3, 1, shuns)}, want: "abc"},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := withRacks(t, c.racks...)
			if c.cacheOn != "" {
				cache := fixture.Pod("cache", c.cacheOn, 0)
				cache.Labels = map[string]string{"app": "cache"}
				cluster.Add(Bound(cache))
			}
			assignments, _ := cluster.Place(t.Context(), requestFor(c.podSets...))
			NewWithT(t).Expect(racksOf(assignments)).To(Equal(c.want))
		})
	}
}

func TestAnExclusiveSetGivesEachGroupADomain(t *testing.T) {
	g, cluster := NewWithT(t), withRacks(t, 1, 4, 2)
	set := fixture.PodSet("main", 4, 8)
	set.Exclusive = &v1.ExclusiveTopology{Key: "rack", Pods: 2}
	assignments, _ := cluster.Place(t.Context(), requestFor(set))
	g.Expect(racksOf(assignments)).To(Equal("ccbb"))

	set.Count = 6
	_, shortfall := cluster.Place(t.Context(), requestFor(set))
	g.Expect(shortfall.String()).To(Equal("needs 6 main pods with 8 nvidia.com/gpu each, and a rack to itself for every 2 of them; there is room for 4"))

	set.Count = 1
	request := requestFor(set)
	request.Beside = assignments[:3]
	for _, kept := range request.Beside {
		cluster.Add(request.Groups[0].Shape.On(kept.Node, 1))
	}
	assignments, _ = cluster.Place(t.Context(), request)
	g.Expect(racksOf(assignments)).To(Equal("b"), "a replacement joins its group")
}

func TestASpentBudgetLeavesNoFalseMemory(t *testing.T) {
	g, cluster, request := NewWithT(t), withRacks(t, 20), requestFor(fixture.PodSet("main", 20, 8))
	budget := NewBudget(100)
	cluster.meter.Within(budget, func() {
		assignments, _ := cluster.Place(t.Context(), request)
		g.Expect(assignments).To(BeEmpty())
	})
	g.Expect(budget.Spent()).To(BeTrue())
	assignments, _ := cluster.Place(t.Context(), request)
	g.Expect(assignments).To(HaveLen(20))
}
