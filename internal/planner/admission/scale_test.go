package admission_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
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
	// running are the gangs that hold room, the oldest first. waiting are the others.
	running, waiting []string
}

func newBusy(b *testing.B, nodes, waiting int) *busy {
	c := &busy{world: newWorld(b.Context(), nodes, v1.QueueSpec{}), nodes: nodes, random: rand.New(rand.NewPCG(1, 0))}
	for _, queue := range busyQueues {
		c.addQueue(queue, v1.QueueSpec{Guaranteed: fixture.GPUs(nodes)})
	}
	for i := range nodes * 2 / 5 {
		shape := [][2]int{{1, 8}, {8, 2}, {3, 8}, {8, 4}}[i%4]
		c.arrive(busyQueues[i/4%4], shape[0], shape[1])
	}
	c.settle()
	for range waiting {
		c.arriveAtRandom()
	}
	c.settle()
	return c
}

func (c *busy) arrive(queue string, pods, gpus int) {
	c.serial++
	c.waiting = append(c.waiting, fmt.Sprint(c.serial))
	c.submit(fmt.Sprint(c.serial), 0, pods, gpus, in(queue), deadline(time.Hour+time.Duration(c.random.Int64N(int64(23*time.Hour)))))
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
		nodes = append(nodes, fixture.Node(fmt.Sprint(i), 8))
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

// BenchmarkDecideAfterAnEnd ends a gang every 10 ms, so the work that is done each second or more seldom has its share in the mean.
func BenchmarkDecideAfterAnEnd(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		var withFew float64
		for _, waiting := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("nodes=%d/waiting=%d", nodes, waiting), func(b *testing.B) {
				c := newBusy(b, nodes, waiting)
				for b.Loop() {
					c.Now = c.Now.Add(10 * time.Millisecond)
					c.Delete(c.running[0])
					c.Decide()

					b.StopTimer()
					c.running = c.running[1:]
					arrivalsBegan := c.Now
					for range c.settle() {
						c.arriveAtRandom()
					}
					c.Now = arrivalsBegan
					c.settle()
					b.StartTimer()
				}
				if withFew == 0 {
					withFew = perOperation(b)
				}
				b.ReportMetric(perOperation(b)/withFew, "times-with-1000")
			})
		}
	}
}

// benchmarkBlocked measures a step for a gang of 64 whole nodes that outranks all others, in filter passes.
func benchmarkBlocked(b *testing.B, step func(*admission.Planner, context.Context, *v1.Gang, time.Time) (found bool)) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprintf("nodes=%d/running=%d", nodes, nodes*2/5), func(b *testing.B) {
			c := newBusy(b, nodes, 0)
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
