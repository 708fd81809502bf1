package placement

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withoutClasses makes the shapes for any cluster that has no DeviceClass.
var withoutClasses = must(NewCluster(context.Background(), fixture.Listers()...))

func requestFor(podSets ...v1.PodSet) Request { return requestOn(withoutClasses, podSets...) }

func requestOn(shaper *Cluster, podSets ...v1.PodSet) Request {
	request := Request{Pool: labels.Everything()}
	for _, set := range podSets {
		request.Groups = append(request.Groups, Group{Shape: must(shaper.NewShape(metav1.NamespaceDefault, set)), Count: int(set.Count)})
	}
	return request
}

func term(key, app string) []corev1.PodAffinityTerm {
	return []corev1.PodAffinityTerm{{TopologyKey: key, LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}}}
}

func withPort(set v1.PodSet) v1.PodSet {
	set.Constraints.Containers = []corev1.Container{{Ports: []corev1.ContainerPort{{HostPort: 22, Protocol: corev1.ProtocolTCP}}}}
	return set
}

func TestPlaceChoosesNodes(t *testing.T) {
	launcher := fixture.PodSet("launcher", 1, 0)
	launcher.Labels = map[string]string{"app": "launcher"}
	follower := fixture.PodSet("worker", 1, 8)
	follower.Constraints.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: term(corev1.LabelHostname, "launcher")}}
	fond := fixture.PodSet("main", 1, 1)
	fond.Constraints.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{
		Weight: 1, Preference: corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: "In", Values: []string{"c"}}}},
	}}}}
	tolerant := fixture.PodSet("main", 1, 1)
	tolerant.Constraints.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}

	for name, c := range map[string]struct {
		used    [3]int
		podSets []v1.PodSet
		request func(*Request)
		nodeA   func(*corev1.Node)
		want    []string
	}{
		"fills the fullest nodes first":        {used: [3]int{0, 4, 6}, podSets: []v1.PodSet{fixture.PodSet("main", 3, 2)}, want: []string{"c", "b", "b"}},
		"keeps a launcher off idle GPUs":       {used: [3]int{0, 1, 0}, podSets: []v1.PodSet{launcher, fixture.PodSet("worker", 1, 7)}, want: []string{"b", "b"}},
		"places large members first":           {used: [3]int{0, 8, 7}, podSets: []v1.PodSet{fixture.PodSet("small", 1, 1), fixture.PodSet("large", 1, 8)}, want: []string{"a", "c"}},
		"places a member after its company":    {podSets: []v1.PodSet{launcher, follower}, want: []string{"a", "a"}},
		"gives a host port once a node":        {podSets: []v1.PodSet{withPort(fixture.PodSet("main", 3, 1))}, want: []string{"a", "b", "c"}},
		"follows preferred node affinity":      {podSets: []v1.PodSet{fond}, want: []string{"c"}},
		"uses an avoided node last":            {podSets: []v1.PodSet{fixture.PodSet("main", 3, 8)}, request: func(r *Request) { r.Avoid = []string{"a"} }, want: []string{"b", "c", "a"}},
		"never gives an excluded node":         {podSets: []v1.PodSet{fixture.PodSet("main", 3, 8)}, request: func(r *Request) { r.Exclude = sets.New(gangs.Assignment{PodSet: "main", Node: "a"}) }},
		"keeps to the pool":                    {podSets: []v1.PodSet{fixture.PodSet("main", 2, 1)}, request: func(r *Request) { r.Pool = must(labels.Parse(corev1.LabelHostname + "=b")) }, want: []string{"b", "b"}},
		"doesn't add up GPUs across the nodes": {used: [3]int{1, 1, 1}, podSets: []v1.PodSet{fixture.PodSet("main", 1, 8)}},
		"heeds PreferNoSchedule": {podSets: []v1.PodSet{fixture.PodSet("main", 1, 1)}, want: []string{"b"}, nodeA: func(node *corev1.Node) {
			node.Spec.Taints = []corev1.Taint{{Key: "spot", Effect: corev1.TaintEffectPreferNoSchedule}}
		}},
		"shuns a node that is not ready, whatever is tolerated": {podSets: []v1.PodSet{tolerant}, want: []string{"b"}, nodeA: func(node *corev1.Node) {
			node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionUnknown}}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := must(NewCluster(t.Context(), fixture.Listers()...))
			for i, name := range []string{"a", "b", "c"} {
				node := fixture.Node(name, 8)
				if i == 0 && c.nodeA != nil {
					c.nodeA(node)
				}
				cluster.SetNode(node)
				cluster.Add(Bound(fixture.Pod("on-"+name, name, c.used[i])))
			}
			request := requestFor(c.podSets...)
			if c.request != nil {
				c.request(&request)
			}
			assignments, shortfall := cluster.Place(t.Context(), request)
			var nodes []string
			for _, assignment := range assignments {
				nodes = append(nodes, assignment.Node)
			}
			NewWithT(t).Expect(nodes).To(Equal(c.want))
			NewWithT(t).Expect(shortfall == nil).To(Equal(c.want != nil))
		})
	}
}

func TestAPortStaysTakenUntilItsLastUserGoes(t *testing.T) {
	cluster := must(NewCluster(t.Context(), fixture.Listers()...))
	cluster.SetNode(fixture.Node("a", 8))
	request := requestFor(withPort(fixture.PodSet("main", 1, 1)))
	victim := requestFor(withPort(fixture.PodSet("victim", 1, 2))).Groups[0].Shape.On("a", Last)
	cluster.Add(victim)
	cluster.Add(request.Groups[0].Shape.On("a", Last))
	cluster.Remove(victim)
	_, shortfall := cluster.Place(t.Context(), request)
	NewWithT(t).Expect(shortfall.String()).To(Equal(
		"needs 1 main pod with 1 nvidia.com/gpu; there is room for 0 (for one more: 1 node(s) didn't have free ports for the requested pod ports)"))
}

func TestEveryDefaultFilterIsRun(t *testing.T) {
	var enabled []string
	for _, plugin := range must(latest.Default()).Profiles[0].Plugins.MultiPoint.Enabled {
		enabled = append(enabled, plugin.Name)
	}
	notFilters := []string{names.SchedulingGates, names.PrioritySort, names.DefaultPreemption, names.DefaultBinder, names.ImageLocality, names.NodeResourcesBalancedAllocation}
	bySums, byAllocator, leftToBinding := []string{names.NodeResourcesFit}, []string{names.DynamicResources}, []string{names.NodeDeclaredFeatures}
	NewWithT(t).Expect(enabled).To(ConsistOf(slices.Concat(nodeFilters, podFilters, notFilters, bySums, byAllocator, leftToBinding)))
}

// model is a cluster as plain lists, judged by the unmodified filters on a fresh snapshot of kube-scheduler's own.
type model struct {
	nodes map[string]*corev1.Node
	pods  []*corev1.Pod
}

func (m *model) accepting(ctx context.Context, pod *corev1.Pod) sets.Set[string] {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pods := slices.DeleteFunc(slices.Clone(m.pods), func(pod *corev1.Pod) bool { return m.nodes[pod.Spec.NodeName] == nil })
	return sets.New(fixture.NewFilters(ctx, slices.Collect(maps.Values(m.nodes)), pods).Accepting(ctx, pod)...)
}

// roomFor counts how many copies of a pod, up to a limit, are accepted one after another.
func (m *model) roomFor(ctx context.Context, pod *corev1.Pod, limit int) int {
	trial := model{nodes: m.nodes, pods: slices.Clone(m.pods)}
	for placed := range limit {
		accepting := sets.List(trial.accepting(ctx, pod))
		if len(accepting) == 0 {
			return placed
		}
		bound := pod.DeepCopy()
		bound.UID, bound.Spec.NodeName = types.UID(fmt.Sprint("trial-", placed)), accepting[0]
		trial.pods = append(trial.pods, bound)
	}
	return limit
}

func drawPodSet(t *rapid.T, name string) v1.PodSet {
	set := fixture.PodSet(name, rapid.IntRange(1, 4).Draw(t, "count"), rapid.SampledFrom([]int{0, 1, 4, 8}).Draw(t, "gpus"))
	apps := rapid.SampledFrom([]string{"x", "y"})
	set.Labels = map[string]string{"app": apps.Draw(t, "app")}
	rule := term(rapid.SampledFrom([]string{corev1.LabelHostname, "zone"}).Draw(t, "key"), apps.Draw(t, "other"))
	switch rapid.IntRange(0, 6).Draw(t, "rule") {
	case 1:
		set = withPort(set)
	case 2:
		set.Constraints.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: rule}}
	case 3:
		set.Constraints.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: rule}}
	case 4:
		set.Constraints.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
			MaxSkew: 1, TopologyKey: rule[0].TopologyKey, LabelSelector: rule[0].LabelSelector, WhenUnsatisfiable: corev1.DoNotSchedule,
		}}
	case 5:
		set.Constraints.NodeSelector = map[string]string{"zone": "0"}
	}
	return set
}

func TestPlaceAgreesWithTheUnmodifiedFilters(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		g, cluster := NewWithT(t), must(NewCluster(ctx, fixture.Listers()...))
		m := &model{nodes: map[string]*corev1.Node{}}
		var occupants []Occupant
		serial, nodeNames := 0, rapid.SampledFrom([]string{"a", "b", "c", "d", "e"})
		setNode := func(t *rapid.T) {
			node := fixture.Node(nodeNames.Draw(t, "node"), rapid.SampledFrom([]int{4, 8}).Draw(t, "gpus"))
			node.Labels["zone"] = rapid.SampledFrom([]string{"0", "1", "2"}).Draw(t, "zone")
			node.Spec.Unschedulable = rapid.IntRange(0, 5).Draw(t, "cordon") == 5
			m.nodes[node.Name] = node
			cluster.SetNode(node)
		}
		for range 4 {
			setNode(t)
		}
		t.Repeat(map[string]func(*rapid.T){
			"set a node": setNode,
			"remove a node": func(t *rapid.T) {
				name := nodeNames.Draw(t, "node")
				delete(m.nodes, name)
				cluster.RemoveNode(name)
			},
			"remove a pod": func(t *rapid.T) {
				if len(m.pods) == 0 {
					t.Skip()
				}
				i := rapid.IntRange(0, len(m.pods)-1).Draw(t, "pod")
				cluster.Remove(occupants[i])
				m.pods, occupants = slices.Delete(m.pods, i, i+1), slices.Delete(occupants, i, i+1)
			},
			"place a gang": func(t *rapid.T) {
				podSets := []v1.PodSet{drawPodSet(t, "first"), drawPodSet(t, "second")}[:rapid.IntRange(1, 2).Draw(t, "sets")]
				request := requestFor(podSets...)
				estimator := cluster.Estimator(ctx, request)
				defer estimator.Close()
				// The gauge must follow the occupants, and a what-if must leave no false memory.
				gone := occupants[:rapid.IntRange(0, len(occupants)).Draw(t, "gone")]
				for _, change := range []func(Occupant){cluster.Remove, cluster.Add} {
					for _, occupant := range gone {
						change(occupant)
					}
					_, shortfall := cluster.Place(ctx, request)
					g.Expect(shortfall != nil || estimator.MightFit()).To(BeTrue(), "the sums rule out a gang that fits")
				}
				assignments, shortfall := cluster.Place(ctx, request)
				if shortfall != nil {
					if shape := shortfall.Group.Shape; len(podSets) == 1 && (shortfall.Placed == 0 || !shortfall.BetweenPods) {
						g.Expect(m.roomFor(ctx, shape.info.Pod, shortfall.Placed+1)).To(BeNumerically("<=", shortfall.Placed), "a node was overlooked")
					}
					return
				}
				g.Expect(assignments).To(HaveLen(gangs.Size(&v1.Gang{Spec: v1.GangSpec{PodSets: podSets}})))
				for _, assignment := range assignments {
					shape := request.Groups[slices.IndexFunc(podSets, func(set v1.PodSet) bool { return set.Name == assignment.PodSet })].Shape
					pod := shape.info.Pod.DeepCopy()
					g.Expect(m.accepting(ctx, pod)).To(HaveKey(assignment.Node))
					serial++
					pod.UID, pod.Spec.NodeName = types.UID(fmt.Sprint(serial)), assignment.Node
					m.pods, occupants = append(m.pods, pod), append(occupants, shape.On(assignment.Node, Last))
					cluster.Add(shape.On(assignment.Node, Last))
				}
			},
		})
	})
}

// BenchmarkPlace places 1,024 pods on half-full nodes, with nothing remembered, beside the filters for each pod on every node.
func BenchmarkPlace(b *testing.B) {
	for _, size := range []struct{ nodes, pods int }{{500, 102}, {5000, 1024}} {
		b.Run(fmt.Sprintf("nodes=%d/pods=%d", size.nodes, size.pods), func(b *testing.B) {
			ctx, cluster := b.Context(), must(NewCluster(b.Context(), fixture.Listers()...))
			var nodes []*corev1.Node
			var pods []*corev1.Pod
			for i := range size.nodes {
				name := fmt.Sprint(i)
				nodes, pods = append(nodes, fixture.Node(name, 8)), append(pods, fixture.Pod(name, name, i%9))
				cluster.SetNode(nodes[i])
				cluster.Add(Bound(pods[i]))
			}
			request, filters := requestFor(fixture.PodSet("main", size.pods, 4)), fixture.NewFilters(ctx, nodes, pods)
			began := time.Now()
			for range size.pods {
				filters.Accepting(ctx, request.Groups[0].Shape.info.Pod)
			}
			podByPod := time.Since(began)
			for b.Loop() {
				cluster.Forget()
				if _, shortfall := cluster.Place(ctx, request); shortfall != nil {
					b.Fatal(shortfall)
				}
			}
			b.ReportMetric(float64(podByPod)*float64(b.N)/float64(b.Elapsed()), "times-faster")
		})
	}
}
