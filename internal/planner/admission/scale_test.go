package admission_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

var busyQueues = []string{"q", "r", "s", "t"}

// busy is a full cluster, on which four queues with equal guarantees run two gangs for every five nodes.
type busy struct {
	*world
	nodes  int
	random *rand.Rand
	serial int
	// unlike gives each gang its own amount of memory.
	unlike bool
	// running are the gangs that hold room, the oldest first. waiting are the others.
	running, waiting []string
}

func newBusy(b *testing.B, nodes int) *busy {
	c := &busy{world: newWorld(b.Context(), 0, v1.QueueSpec{}), nodes: nodes, random: rand.New(rand.NewPCG(1, 0))}
	for i := range nodes {
		c.SetNode(nodeWithMemory(i))
	}
	for _, queue := range busyQueues {
		c.addQueue(queue, v1.QueueSpec{Guaranteed: fixture.GPUs(nodes)})
	}
	for i := range nodes * 2 / 5 {
		shape := [][2]int{{1, 8}, {8, 2}, {3, 8}, {8, 4}}[i%4]
		c.arrive(busyQueues[i/4%4], shape[0], shape[1])
	}
	c.settle()
	return c
}

func nodeWithMemory(number int) *corev1.Node {
	node := fixture.Node(fmt.Sprint(number), 8)
	node.Status.Allocatable[corev1.ResourceMemory] = resource.MustParse("1Ti")
	return node
}

func (c *busy) arrive(queue string, pods, gpus int) {
	c.serial++
	c.waiting = append(c.waiting, fmt.Sprint(c.serial))
	options := []option{in(queue), deadline(time.Hour + time.Duration(c.random.Int64N(int64(23*time.Hour))))}
	if c.unlike {
		options = append(options, withMemory(1+c.serial*7919%100_003))
	}
	c.submit(fmt.Sprint(c.serial), 0, pods, gpus, options...)
}

// arriveAtRandom submits a gang of 1 to 8 pods with 1 to 8 GPUs each.
func (c *busy) arriveAtRandom() {
	c.arrive(busyQueues[c.random.IntN(4)], 1+c.random.IntN(8), 1<<c.random.IntN(4))
}

// settle lets the world settle, and counts the gangs that started.
func (c *busy) settle() (started int) {
	c.Settle()
	c.waiting = slices.DeleteFunc(c.waiting, func(name string) bool {
		if c.Gang(name).Status.Placement == nil {
			return false
		}
		c.running, started = append(c.running, name), started+1
		return true
	})
	return started
}

// filterPass returns the time that kube-scheduler's filters take for one pod on every node.
func (c *busy) filterPass() time.Duration {
	var nodes []*corev1.Node
	for i := range c.nodes {
		nodes = append(nodes, nodeWithMemory(i))
	}
	var pods []*corev1.Pod
	for _, name := range c.running {
		pods = append(pods, c.Pods(name)...)
	}
	const passes = 50
	filters, pod := fixture.NewFilters(c.ctx, nodes, pods), fixture.Pod("pod", "", 8)
	began := time.Now()
	for range passes {
		filters.Accepting(c.ctx, pod)
	}
	return time.Since(began) / passes
}

func perOperation(b *testing.B) float64 { return float64(b.Elapsed()) / float64(b.N) }

// BenchmarkDecideAfterAnEnd ends a gang each second, among waiting gangs that all differ. No cycle skips a gang, and none has a budget.
// It reports the time until the first admission, and that of the whole decision with its forecasts and messages.
func BenchmarkDecideAfterAnEnd(b *testing.B) {
	for _, size := range []struct{ nodes, waiting int }{{500, 1000}, {500, 10_000}, {5000, 1000}, {5000, 10_000}} {
		b.Run(fmt.Sprintf("nodes=%d/waiting=%d", size.nodes, size.waiting), func(b *testing.B) {
			c := newBusy(b, size.nodes)
			c.Planner.NeverSkip()
			c.Planner.SetWorkPerGang(0)
			c.unlike = true
			for range size.waiting {
				c.arriveAtRandom()
			}
			c.settle()
			var ended time.Time
			var untilAdmission []time.Duration
			c.Planner.OnAdmission(func() {
				if !ended.IsZero() {
					untilAdmission, ended = append(untilAdmission, time.Since(ended)), time.Time{}
				}
			})
			for b.Loop() {
				c.Now, ended = c.Now.Add(time.Second), time.Now()
				c.Delete(c.running[0])
				c.Decide()

				b.StopTimer()
				c.running, ended = c.running[1:], time.Time{}
				for range c.settle() {
					c.arriveAtRandom()
				}
				c.settle()
				b.StartTimer()
			}
			var sum time.Duration
			for _, each := range untilAdmission {
				sum += each
			}
			pass := float64(c.filterPass())
			b.ReportMetric(float64(sum)/float64(len(untilAdmission))/pass, "filter-passes-to-admit")
			b.ReportMetric(perOperation(b)/pass, "filter-passes")
			b.ReportMetric(float64(len(untilAdmission))/float64(b.N), "admitted/op")
		})
	}
}

// benchmarkBlocked measures a step for a gang of 64 whole nodes that outranks all others, in filter passes.
func benchmarkBlocked(b *testing.B, step func(*admission.Planner, context.Context, *v1.Gang, time.Time) (found bool)) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprintf("nodes=%d/running=%d", nodes, nodes*2/5), func(b *testing.B) {
			c := newBusy(b, nodes)
			// Every running gang is a candidate, and what it would lose is left to chance.
			for _, name := range c.running {
				c.Edit(name, func(gang *v1.Gang) {
					started := metav1.NewMicroTime(c.Now.Add(-time.Duration(c.random.Int64N(int64(time.Hour)))))
					gang.Spec.Queue, gang.Status.History[0].AdmittedAt, gang.Status.History[0].StartedAt = "q", started, &started
				})
			}
			c.settle()
			c.submit("blocked", 1, 64, 8)
			for b.Loop() {
				if !step(c.Planner, b.Context(), c.Gang("blocked"), c.Now) {
					b.Fatal("no room was found")
				}
			}
			b.ReportMetric(perOperation(b)/float64(c.filterPass()), "filter-passes")
		})
	}
}

func BenchmarkDecideVictims(b *testing.B) { benchmarkBlocked(b, (*admission.Planner).FindVictims) }

func BenchmarkDecideBooking(b *testing.B) { benchmarkBlocked(b, (*admission.Planner).FindBooking) }
