package placement

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/noderesources"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// drawResources returns small amounts, so that a request often equals what is free.
func drawResources(t *rapid.T, most int64) corev1.ResourceList {
	list := corev1.ResourceList{}
	for _, name := range []corev1.ResourceName{"cpu", "memory", "ephemeral-storage", "hugepages-2Mi", "nvidia.com/gpu", "example.com/nic"} {
		if amount := rapid.Int64Range(-1, most).Draw(t, string(name)); amount >= 0 {
			list[name] = *resource.NewMilliQuantity(500*amount, resource.DecimalSI)
		}
	}
	return list
}

func TestResourcesAreComparedAsByKubeScheduler(t *testing.T) {
	cluster := must(NewCluster(t.Context(), fixture.Listers()...))
	rapid.Check(t, func(t *rapid.T) {
		cluster.Reset(&Meter{})
		node, info := fixture.Node("a", 0), framework.NewNodeInfo()
		node.Status.Allocatable = drawResources(t, 12)
		node.Status.Allocatable[corev1.ResourcePods] = *resource.NewQuantity(rapid.Int64Range(0, 4).Draw(t, "pods"), resource.DecimalSI)
		cluster.SetNode(node)
		info.SetNode(node)
		for i := range rapid.IntRange(0, 3).Draw(t, "bound") {
			pod := fixture.Pod(fmt.Sprint(i), "a", 0)
			pod.Spec.Containers[0].Resources.Requests = drawResources(t, 2)
			cluster.Add(Bound(pod))
			info.AddPod(pod)
		}
		request := requestFor(v1.PodSet{Name: "main", Count: 1, Requests: drawResources(t, 2)})
		want, got, unresolvable := map[string]int{}, map[string]int{}, false
		for _, lack := range noderesources.Fits(request.Groups[0].Shape.info.Pod, info, nil, noderesources.ResourceRequestsOptions{}) {
			want[lack.Reason], unresolvable = 1, unresolvable || lack.Unresolvable || lack.Capacity == 0
		}
		if _, shortfall := cluster.Place(t.Context(), request); shortfall != nil {
			got = shortfall.FilterReasons
			NewWithT(t).Expect(got).NotTo(BeEmpty())
		}
		NewWithT(t).Expect(got).To(Equal(want))
		NewWithT(t).Expect(cluster.snapshot.byName["a"].supplies.neverHold(request.Groups[0].Shape)).To(Equal(unresolvable))
	})
}
