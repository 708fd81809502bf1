package placement

import (
	"context"
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/devices"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

const linkDriver = "link.example.com"

// equipped is a cluster with devices, beside the unmodified plugin with the same.
type equipped struct {
	*Cluster
	nodes  map[string]*corev1.Node
	plugin *fixture.Allocator
}

func equip(ctx context.Context, nodes []*corev1.Node, published []*resourcev1.ResourceSlice) *equipped {
	classes := []*resourcev1.DeviceClass{fixture.Class(fixture.Driver), fixture.Class(linkDriver)}
	classes[0].Spec.ExtendedResourceName = new(string(fixture.GPU))
	c := &equipped{Cluster: must(NewCluster(ctx, fixture.Listers()...)), nodes: map[string]*corev1.Node{}, plugin: fixture.NewAllocator(ctx, classes, published)}
	for _, node := range nodes {
		c.nodes[node.Name] = node
		c.SetNode(node)
	}
	c.EditDevices(func(inventory *devices.Inventory) {
		for _, class := range classes {
			inventory.SetClass(class)
		}
		for _, slice := range published {
			inventory.SetSlice(slice)
		}
	})
	return c
}

// drawSlices returns a node's GPUs, of two models on two NUMA nodes. Some are tainted, or are the parts of one larger device.
func drawSlices(t *rapid.T, node string) []*resourcev1.ResourceSlice {
	slice := fixture.Slice(fixture.Driver, node, rapid.IntRange(2, 8).Draw(t, "devices"))
	for i := range slice.Spec.Devices {
		device := &slice.Spec.Devices[i]
		device.Attributes = map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{
			"model": {StringValue: new(rapid.SampledFrom([]string{"a", "b"}).Draw(t, "model"))}, "numa": {IntValue: new(int64(i % 2))},
		}
		if rapid.IntRange(0, 7).Draw(t, "taint") == 7 {
			device.Taints = []resourcev1.DeviceTaint{{Key: "example.com/worn", Effect: resourcev1.DeviceTaintEffectNoSchedule}}
		}
	}
	if rapid.IntRange(0, 2).Draw(t, "partitioned") < 2 {
		return []*resourcev1.ResourceSlice{slice}
	}
	memory := func(units int) map[string]resourcev1.Counter {
		return map[string]resourcev1.Counter{"memory": {Value: *resource.NewQuantity(int64(units), resource.DecimalSI)}}
	}
	for i := range slice.Spec.Devices {
		slice.Spec.Devices[i].ConsumesCounters = []resourcev1.DeviceCounterConsumption{{CounterSet: "chip", Counters: memory(1 + i%3)}}
	}
	counters := fixture.Slice(fixture.Driver, node, 0)
	counters.Name, counters.Spec.SharedCounters = counters.Name+"-counters", []resourcev1.CounterSet{{Name: "chip", Counters: memory(6)}}
	slice.Spec.Pool.ResourceSliceCount, counters.Spec.Pool.ResourceSliceCount = 2, 2
	return []*resourcev1.ResourceSlice{slice, counters}
}

// drawLinks returns devices that the nodes of zone 0 reach over a network, or one that each node has and that claims can share.
func drawLinks(t *rapid.T, nodes []*corev1.Node) (published []*resourcev1.ResourceSlice) {
	if rapid.Bool().Draw(t, "networked") {
		slice := fixture.Slice(linkDriver, "fabric", 3)
		slice.Spec.NodeName, slice.Spec.NodeSelector = nil, &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "zone", Operator: corev1.NodeSelectorOpIn, Values: []string{"0"}}},
		}}}
		return []*resourcev1.ResourceSlice{slice}
	}
	for _, node := range nodes {
		slice := fixture.Slice(linkDriver, node.Name, 1)
		slice.Spec.Devices[0].AllowMultipleAllocations = new(true)
		slice.Spec.Devices[0].Capacity = map[resourcev1.QualifiedName]resourcev1.DeviceCapacity{"lanes": {
			Value: resource.MustParse("3"), RequestPolicy: &resourcev1.CapacityRequestPolicy{Default: new(resource.MustParse("1"))},
		}}
		published = append(published, slice)
	}
	return published
}

func drawClaiming(t *rapid.T, name string) v1.PodSet {
	count := rapid.IntRange(1, 3).Draw(t, "devices")
	set := fixture.Claiming(name, rapid.IntRange(1, 3).Draw(t, "pods"), count)
	claim, ofModelA := &set.Claims[0], fixture.Selectors(`device.attributes["`+fixture.Driver+`"].model == "a"`)
	request := &claim.Devices.Requests[0]
	switch rapid.IntRange(0, 9).Draw(t, "claim") {
	case 1:
		request.Exactly.Selectors = ofModelA
	case 2:
		claim.Devices.Constraints = []resourcev1.DeviceConstraint{{MatchAttribute: new(resourcev1.FullyQualifiedName(fixture.Driver + "/numa"))}}
	case 3:
		best := resourcev1.DeviceSubRequest{Name: "best", DeviceClassName: fixture.Driver, AllocationMode: request.Exactly.AllocationMode, Count: int64(count), Selectors: ofModelA}
		request.Exactly, request.FirstAvailable = nil, []resourcev1.DeviceSubRequest{best, {Name: "any", DeviceClassName: fixture.Driver, AllocationMode: best.AllocationMode, Count: 1}}
	case 4:
		request.Exactly.Tolerations = []resourcev1.DeviceToleration{{Key: "example.com/worn", Operator: resourcev1.DeviceTolerationOpExists}}
	case 5:
		request.Exactly.AllocationMode, request.Exactly.Count, request.Exactly.Selectors = resourcev1.DeviceAllocationModeAll, 0, ofModelA
	case 6:
		*claim = v1.DeviceClaim{Name: "shared-gpus", Shared: true, Devices: fixture.Devices(fixture.Driver, 2)}
	case 7:
		set.Claims = append(set.Claims, v1.DeviceClaim{Name: "link", Shared: rapid.Bool().Draw(t, "shared"), Devices: fixture.Devices(linkDriver, 1)})
	case 8:
		set.Claims, set.Requests = nil, fixture.GPUs(count)
	}
	return set
}

// plannedMember is a member whose gang is admitted, with the devices that the plan expects it to get.
type plannedMember struct {
	set      v1.PodSet
	occupant Occupant
	devices  []string
}

func devicesOf(allocations ...resourcev1.AllocationResult) (names []string) {
	for _, allocation := range allocations {
		for _, result := range allocation.Devices.Results {
			names = append(names, result.Driver+"/"+result.Pool+"/"+result.Device)
		}
	}
	return names
}

// admit plans a gang, and keeps its members as assumed pods.
func (c *equipped) admit(ctx context.Context, g *WithT, request Request, podSets []v1.PodSet, assignments []gangs.Assignment) (members []plannedMember) {
	for _, assignment := range assignments {
		at := slices.IndexFunc(podSets, func(set v1.PodSet) bool { return set.Name == assignment.PodSet })
		shape := request.Groups[at].Shape
		allocations, refusal := c.Devices().Allocate(ctx, shape.demand, c.nodes[assignment.Node])
		g.Expect(refusal).To(BeEmpty())
		member := plannedMember{podSets[at], shape.On(assignment.Node, 1), devicesOf(allocations...)}
		c.Add(member.occupant)
		members = append(members, member)
	}
	return members
}

// bind has the plugin allocate a member, expects the planned devices, and replaces the assumed pod with the real one.
func (c *equipped) bind(ctx context.Context, g *WithT, member plannedMember) {
	pod := c.plugin.Member(member.set)
	claims, err := c.plugin.Allocate(ctx, pod, c.nodes[member.occupant.node])
	g.Expect(err).NotTo(HaveOccurred())
	var got []string
	c.Remove(member.occupant)
	for _, claim := range claims {
		if len(claim.Status.ReservedFor) == 1 {
			got = append(got, devicesOf(*claim.Status.Allocation)...)
		}
		c.Devices().SetClaim(claim)
	}
	g.Expect(got).To(ConsistOf(member.devices))
	c.Add(PodOn(pod, member.occupant.node))
}

func TestPlannedDevicesAreThoseThatThePluginAllocates(t *testing.T) {
	var bound, refused int
	rapid.Check(t, func(t *rapid.T) {
		ctx, g := t.Context(), NewWithT(t)
		var nodes []*corev1.Node
		var published []*resourcev1.ResourceSlice
		for i := range rapid.IntRange(2, 4).Draw(t, "nodes") {
			node := fixture.Node(fmt.Sprint(i), rapid.SampledFrom([]int{0, 0, 0, 4}).Draw(t, "advertised"))
			node.Labels["zone"] = fmt.Sprint(i / 2)
			nodes, published = append(nodes, node), append(published, drawSlices(t, node.Name)...)
		}
		c := equip(ctx, nodes, append(published, drawLinks(t, nodes)...))
		var unbound []plannedMember
		bindNext := func() {
			c.bind(ctx, g, unbound[0])
			unbound, bound = unbound[1:], bound+1
		}
		for range rapid.IntRange(1, 8).Draw(t, "gangs") {
			for range rapid.IntRange(0, len(unbound)).Draw(t, "bound") {
				bindNext()
			}
			podSets := []v1.PodSet{drawClaiming(t, "first"), drawClaiming(t, "second")}[:rapid.IntRange(1, 2).Draw(t, "sets")]
			request := requestOn(c.Cluster, podSets...)
			estimator := c.Estimator(ctx, request)
			assignments, shortfall := c.Place(ctx, request)
			g.Expect(shortfall != nil || estimator.MightFit()).To(BeTrue(), "the counts rule out a gang that fits")
			estimator.Close()
			unbound = append(unbound, c.admit(ctx, g, request, podSets, assignments)...)
			if shortfall == nil || len(podSets) > 1 || shortfall.Placed > 0 || podSets[0].Claims == nil {
				continue
			}
			for refused++; len(unbound) > 0; {
				bindNext()
			}
			pod := c.plugin.Member(podSets[0])
			for _, node := range nodes {
				g.Expect(c.plugin.Accepts(ctx, pod, node)).To(BeFalse(), "node %s was overlooked", node.Name)
			}
		}
		for len(unbound) > 0 {
			bindNext()
		}
	})
	NewWithT(t).Expect([]int{bound, refused}).To(HaveEach(BeNumerically(">", 10)), "the cases must reach both outcomes")
}

func TestMembersThatShareAClaimGoWhereAllFit(t *testing.T) {
	g, small, large := NewWithT(t), fixture.Node("small", 0), fixture.Node("large", 0)
	small.Status.Allocatable[corev1.ResourcePods] = resource.MustParse("2")
	c := equip(t.Context(), []*corev1.Node{small, large}, []*resourcev1.ResourceSlice{fixture.Slice(fixture.Driver, "small", 1), fixture.Slice(fixture.Driver, "large", 1)})
	set := fixture.Claiming("main", 3, 1)
	set.Claims[0].Shared = true
	assignments, _ := c.Place(t.Context(), requestOn(c.Cluster, set))
	g.Expect(assignments).To(And(HaveLen(3), HaveEach(HaveField("Node", "large"))))

	large = large.DeepCopy()
	large.Status.Allocatable[corev1.ResourcePods] = resource.MustParse("999")
	c.SetNode(large)
	set.Count = resourcev1.ResourceClaimReservedForMaxSize + 1
	_, shortfall := c.Place(t.Context(), requestOn(c.Cluster, set))
	g.Expect(shortfall).To(Not(BeNil()), "a claim has only so many consumers")
}

func TestAMappedResourceIsOnlyWhereItsDevicesAre(t *testing.T) {
	g := NewWithT(t)
	c := equip(t.Context(), []*corev1.Node{fixture.Node("bare", 0), fixture.Node("dra", 0), fixture.Node("plugin", 4)}, []*resourcev1.ResourceSlice{fixture.Slice(fixture.Driver, "dra", 4)})
	assignments, _ := c.Place(t.Context(), requestOn(c.Cluster, fixture.PodSet("main", 2, 4)))
	g.Expect(assignments).To(ConsistOf(HaveField("Node", "dra"), HaveField("Node", "plugin")))
	_, shortfall := c.Place(t.Context(), requestOn(c.Cluster, fixture.PodSet("main", 1, 1000)))
	g.Expect(shortfall.String()).To(HaveSuffix("(for one more: 1 Insufficient nvidia.com/gpu, 2 node(s) had too few free devices of class gpu.example.com)"))
	g.Expect(c.Capacity()).To(HaveKeyWithValue(fixture.GPU, 8.0))

	assignments, _ = c.Place(t.Context(), requestOn(c.Cluster, fixture.PodSet("launcher", 1, 0)))
	g.Expect(assignments).To(ConsistOf(HaveField("Node", "bare")), "a pod that needs no device keeps off idle ones")
}
