package admission_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// BenchmarkDecideUnlike frees one node of 1,000, and runs a cycle that skips none of the 3,000 waiting gangs.
// Gangs of one pod take the node at once. Gangs of two leave it idle, so that the numbers in every message change.
func BenchmarkDecideUnlike(b *testing.B) {
	for _, pods := range []int{1, 2} {
		var alike float64
		for _, kinds := range []int{1, 3000} {
			b.Run(fmt.Sprintf("pods=%d/kinds=%d", pods, kinds), func(b *testing.B) {
				w := newFullWorld(b, 1000)
				w.Planner.NeverSkip()
				for i := range 3000 {
					w.submit(fmt.Sprint(i), 0, pods, 8, withMemory(1+i%kinds), deadline(1000*time.Hour))
				}
				w.rest()
				for freed := 0; b.Loop(); freed++ {
					w.Now = w.Now.Add(10 * time.Millisecond)
					w.Delete(fmt.Sprint("running-", freed))
					w.Decide()
					b.StopTimer()
					w.Settle()
					b.StartTimer()
				}
				if alike == 0 {
					alike = perOperation(b)
				}
				b.ReportMetric(perOperation(b)/alike, "times-alike")
			})
		}
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkDecideTenfold tells a new planner of nodes with devices, and of gangs with claims that all differ in memory and can't fit.
// It runs until each gang has its decision. The memory is what the planner and the simulated objects hold then.
func BenchmarkDecideTenfold(b *testing.B) {
	var baseTime, baseHeap float64
	for _, size := range []struct{ nodes, devices, waiting int }{{100, 8, 100}, {1000, 8, 100}, {100, 80, 100}, {100, 8, 1000}} {
		b.Run(fmt.Sprintf("nodes=%d/devices=%d/waiting=%d", size.nodes, size.devices, size.waiting), func(b *testing.B) {
			var heap float64
			for b.Loop() {
				b.StopTimer()
				// A world's goroutines keep it in memory until its context ends.
				ctx, endWorld := context.WithCancel(b.Context())
				before, w := liveHeap(), newWorld(ctx, 0, v1.QueueSpec{})
				b.StartTimer()
				w.Planner.SetDeviceClass(fixture.Class(fixture.Driver))
				for i := range size.nodes {
					node := fixture.Node(fmt.Sprint(i), 0)
					node.Status.Allocatable[corev1.ResourceMemory] = resource.MustParse("1Ti")
					w.Planner.SetNode(node)
					w.Planner.SetResourceSlice(fixture.Slice(fixture.Driver, node.Name, size.devices))
				}
				w.start("running", 0, size.nodes-1, 0, claiming(4), onePerNode)
				for i := range size.waiting {
					w.submit(fmt.Sprint(i), 0, 2, 0, claiming(4), onePerNode, withMemory(600<<10+i))
				}
				w.rest()
				b.StopTimer()
				heap = liveHeap() - before
				if reason := w.Gang(fmt.Sprint(size.waiting - 1)).Status.Reason; reason != v1.ReasonNoRoom {
					b.Fatalf("the last gang is %s", reason)
				}
				endWorld()
				b.StartTimer()
			}
			if baseTime == 0 {
				baseTime, baseHeap = perOperation(b), heap
			}
			b.ReportMetric(perOperation(b)/baseTime, "times-the-time")
			b.ReportMetric(heap/baseHeap, "times-the-memory")
		})
	}
}

var onePerNode = members(func(set *v1.PodSet) {
	set.Requests = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("600Gi")}
})
