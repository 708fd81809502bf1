package admission_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// upTo makes a gang elastic, with the number of pods that it was given as its minimum.
func upTo(most int) option {
	return members(func(set *v1.PodSet) { set.Elastic = &v1.Elasticity{Min: set.Count, Max: int32(most)} })
}

var ranked = members(func(set *v1.PodSet) { set.Elastic.Ranked = true })

// sizes lets every victim stop, and gives the number of pods that each gang then runs.
func (w *world) sizes() map[string]int {
	for range 100 {
		w.Settle()
		terminating := slices.DeleteFunc(w.Names(), func(name string) bool { return len(w.terminating(name)) == 0 })
		if len(terminating) == 0 {
			sizes := map[string]int{}
			for _, name := range w.Names() {
				sizes[name] = len(w.Pods(name))
			}
			return sizes
		}
		for _, name := range terminating {
			w.Terminate(name)
		}
	}
	panic("gangs take room from each other in turn")
}

func (w *world) terminating(gang string) (names []string) {
	for _, pod := range w.Pods(gang) {
		if pod.DeletionTimestamp != nil {
			names = append(names, pod.Name)
		}
	}
	return names
}

func TestAnElasticGangStartsSmallAndGrowsAsRoomComes(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 3, v1.QueueSpec{Limit: fixture.GPUs(16)})
	w.start("rigid", 0, 3, 4)
	w.start("sweep", 0, 1, 1, upTo(50))
	g.Expect(w.sizes()).To(Equal(map[string]int{"rigid": 3, "sweep": 4}))
	w.Complete("rigid")
	g.Expect(w.sizes()).To(HaveKeyWithValue("sweep", 16))
	g.Expect(w.Gang("sweep").Status).To(And(HaveField("Attempts", int32(1)), HaveField("Message", "attempt 1 runs with 16 pods")))
}

func TestAnElasticGangWaitsForItsMinimum(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("rigid", 0, 1, 6)
	w.start("elastic", 0, 3, 1, upTo(6))
	g.Expect(w.states()).To(HaveKeyWithValue("elastic", "NoRoom"))
	w.Complete("rigid")
	g.Expect(w.sizes()).To(HaveKeyWithValue("elastic", 6))
}

func TestAnElasticGangShrinksByJustWhatAPreemptorNeeds(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 3, v1.QueueSpec{Limit: fixture.GPUs(16)})
	w.start("sweep", 0, 1, 1, upTo(50))
	w.start("urgent", 1, 1, 3)
	g.Expect(w.terminating("sweep")).To(HaveLen(3))
	g.Expect(w.states()).To(Equal(map[string]string{"sweep": "Running", "urgent": "Preempting"}), "the pods count until they have ended")
	w.start("second", 1, 1, 1)
	g.Expect(w.terminating("sweep")).To(HaveLen(4))
	g.Expect(w.sizes()).To(Equal(map[string]int{"sweep": 12, "urgent": 1, "second": 1}))
	w.Complete("urgent")
	g.Expect(w.sizes()).To(HaveKeyWithValue("sweep", 15))
	g.Expect(w.Gang("sweep").Status).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", BeZero())))
}

func TestOneMemberOfASweepIsCheaperThanAWholeJobOfItsSize(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("rigid", 0, 1, 2)
	w.start("sweep", 0, 1, 1, upTo(6))
	w.Advance(time.Hour)
	w.start("urgent", 1, 1, 1)
	g.Expect(w.sizes()).To(Equal(map[string]int{"rigid": 1, "sweep": 5, "urgent": 1}))
}

func TestAGangThatWouldFallBelowItsMinimumIsEvictedWhole(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("elastic", 0, 6, 1, upTo(8))
	w.start("urgent", 1, 1, 3)
	g.Expect(w.sizes()).To(Equal(map[string]int{"elastic": 0, "urgent": 1}))
	g.Expect(w.Gang("elastic")).To(And(HaveField("Status.Preemptions", int32(1)), WithTransform(gangs.Size, Equal(6))))
}

func TestRankedMembersGoFromTheTop(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{})
	w.start("elastic", 0, 1, 8, upTo(4), ranked)
	w.Advance(time.Hour)
	w.start("urgent", 1, 2, 8)
	g.Expect(w.terminating("elastic")).To(ConsistOf("elastic-1-2", "elastic-1-3"))
}

func TestGrowthNeverPassesAGangAheadInLine(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("first", 0, 1, 8)
	w.start("second", 0, 1, 6)
	w.start("sweep", 0, 1, 1, upTo(50), deadline(time.Minute))
	w.start("ahead", 1, 1, 8, func(gang *v1.Gang) { gang.Spec.PreemptionPolicy = corev1.PreemptNever })
	w.Complete("second")
	g.Expect(w.sizes()).To(And(HaveKeyWithValue("sweep", 2), HaveKeyWithValue("ahead", 0)))
	w.Complete("first")
	g.Expect(w.sizes()).To(And(HaveKeyWithValue("sweep", 8), HaveKeyWithValue("ahead", 1)))
}

func TestGrowthWaitsForAGangAheadThatIsStillBeingPlanned(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 4)
	w.start("rigid", 0, 3, 8, from("other"))
	w.start("sweep", 0, 1, 8, upTo(4), from("other"))
	w.HoldTasks = true
	w.submit("slow", 1, 2, 8, apartFrom("slow"), ofApp("slow"), func(gang *v1.Gang) { gang.Spec.PreemptionPolicy = corev1.PreemptNever })
	w.Complete("rigid")
	g.Expect(w.sizes()).To(And(HaveKeyWithValue("sweep", 1), HaveKeyWithValue("slow", 0)))
	w.HoldTasks = false
	w.RunTasks()
	w.Advance(time.Second)
	g.Expect(w.sizes()).To(And(HaveKeyWithValue("sweep", 2), HaveKeyWithValue("slow", 2)))
}

func TestTwoGangsShrinkRatherThanOneIsEvicted(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 8, v1.QueueSpec{})
	w.start("older", 0, 2, 8, upTo(4), ranked)
	w.Advance(time.Hour)
	w.start("newer", 0, 2, 8, upTo(4), ranked)
	w.Advance(time.Hour)
	w.start("urgent", 1, 4, 8)
	g.Expect(w.sizes()).To(Equal(map[string]int{"older": 2, "newer": 2, "urgent": 4}))
}

func TestTwoSweepsShareTheRoomThatComesFree(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{})
	w.addQueue("a", v1.QueueSpec{Parent: "q"})
	w.addQueue("b", v1.QueueSpec{Parent: "q"})
	w.start("blocker", 0, 4, 8)
	w.start("a", 0, 1, 1, upTo(100), in("a"))
	w.start("b", 0, 1, 1, upTo(100), in("b"))
	w.Complete("blocker")
	sizes := w.sizes()
	g.Expect(sizes["a"] + sizes["b"]).To(Equal(32))
	g.Expect(sizes["a"]).To(BeNumerically("~", 16, 3))
}

func TestASweepTakesBackItsGuaranteeAndNoMore(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.addQueue("owner", v1.QueueSpec{Parent: "q", Guaranteed: fixture.GPUs(11)})
	w.addQueue("guest", v1.QueueSpec{Parent: "q"})
	w.start("guest", 0, 1, 1, upTo(100), in("guest"))
	w.start("owner", 0, 1, 1, upTo(100), in("owner"))
	g.Expect(w.sizes()).To(Equal(map[string]int{"guest": 5, "owner": 11}))
}

func TestGrowthEvictsNobodyForItsPriority(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("low", 0, 1, 6)
	w.start("sweep", 9, 1, 1, upTo(8))
	g.Expect(w.sizes()).To(Equal(map[string]int{"low": 1, "sweep": 2}))
}

func TestASweepShowsAnAutoscalerThePodsThatItsLimitAllows(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{Capacity: v1.CapacityAutoscaled, Limit: fixture.GPUs(20)})
	w.start("sweep", 0, 1, 1, upTo(50))
	g.Expect(w.Gang("sweep")).To(And(WithTransform(gangs.Size, Equal(8)), WithTransform(gangs.WantedSize, BeEquivalentTo(20))))
	w.Planner.SetNode(fixture.Node("new", 8))
	w.Settle()
	g.Expect(w.Gang("sweep")).To(And(WithTransform(gangs.Size, Equal(16)), WithTransform(gangs.WantedSize, BeEquivalentTo(20))))
}

func TestElasticGangsInAnyTreeAndHistory(t *testing.T) {
	var shrunk int
	rapid.Check(t, func(t *rapid.T) {
		m := model{nodes: rapid.IntRange(2, 4).Draw(t, "nodes"), queues: drawTree(t)}
		g, w, serial := NewWithT(t), newWorld(t.Context(), m.nodes, v1.QueueSpec{}), 0
		for name, spec := range m.queues {
			w.addQueue(name, spec)
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				options := []option{in(rapid.SampledFrom(slices.Sorted(maps.Keys(m.queues))).Draw(t, "queue"))}
				if most := rapid.IntRange(-8, 20).Draw(t, "most"); most > 3 {
					options = append(options, upTo(most))
				}
				serial++
				drawGang(t, w, fmt.Sprint(serial), rapid.Int32Range(0, 2).Draw(t, "priority"), options...)
			},
			"end": func(t *rapid.T) {
				if candidates := w.where(running); len(candidates) > 0 {
					w.Delete(rapid.SampledFrom(candidates).Draw(t, "gang").Name)
				}
			},
			"wait": func(*rapid.T) { w.Now = w.Now.Add(7 * time.Minute) },
			"": func(*rapid.T) {
				w.Settle()
				m.checkPods(g, w)
				shrunk += len(w.where(func(status *v1.GangStatus) bool { return len(status.Memory.Shed) > 0 }))
				sizes := w.sizes()
				m.checkPods(g, w)
				g.Expect(w.where(func(status *v1.GangStatus) bool { return status.Reservation != nil })).To(BeEmpty(), "a preemptor did not start")
				blocked := w.where(func(status *v1.GangStatus) bool { return admission.Blocked(status.Reason) })
				for _, gang := range w.where(running) {
					g.Expect(gang.Status.Failures).To(BeZero())
					if set := gangs.ElasticSet(gang.Spec.PodSets); set != nil {
						g.Expect(int32(sizes[gang.Name])).To(And(Equal(set.Count), BeNumerically(">=", set.Elastic.Min), BeNumerically("<=", set.Elastic.Max)))
						one := gang.DeepCopy()
						one.Spec.PodSets[0].Count = 1
						g.Expect(len(blocked) == 0 && set.Count < set.Elastic.Max && m.fits(one, w.where(running))).To(BeFalse(), "%s could grow", gang.Name)
					}
				}
			},
		})
	})
	NewWithT(t).Expect(shrunk).To(BeNumerically(">", 0))
}

// checkPods sums the pods that exist, terminating or not.
func (m model) checkPods(g *WithT, w *world) {
	byNode, byQueue := map[string]int{}, map[string]int{}
	for gang := range w.Gangs() {
		for _, pod := range w.Pods(gang.Name) {
			byNode[pod.Spec.NodeName] += gpusOf(gang)
			for _, queue := range m.path(gang.Spec.Queue) {
				byQueue[queue] += gpusOf(gang)
			}
		}
	}
	for _, gpus := range byNode {
		g.Expect(gpus).To(BeNumerically("<=", 8))
	}
	for queue := range m.queues {
		g.Expect(m.withinLimits(byQueue, queue, 0)).To(BeTrue(), "queue %s is over a limit", queue)
	}
}

func TestARolloutIsAtMostOnePodOverItsLimitAndNotForLong(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{Limit: fixture.GPUs(2)})
	replacing := func(old string) option {
		return func(gang *v1.Gang) { gang.Spec.Surge = &v1.Surge{Replaces: old, Seconds: 600} }
	}
	w.start("old-1", 0, 1, 1)
	w.start("old-2", 0, 1, 1)
	w.start("other", 0, 1, 1)
	w.start("new-1", 0, 1, 1, replacing("old-1"))
	w.start("new-2", 0, 1, 1, replacing("old-1"))
	g.Expect(w.sizes()).To(Equal(map[string]int{"old-1": 1, "old-2": 1, "other": 0, "new-1": 1, "new-2": 0}))

	// The Deployment deletes another old pod than the one that was named.
	w.Advance(599 * time.Second)
	w.Delete("old-2")
	g.Expect(w.sizes()).To(Equal(map[string]int{"old-1": 1, "other": 0, "new-1": 1, "new-2": 1}))
	w.Advance(599 * time.Second)
	g.Expect(w.stopping()).To(BeEmpty())
	w.Advance(time.Second)
	g.Expect(w.stopping()).To(ConsistOf("new-2"))
	g.Expect(w.Gang("new-2").Status.Reason).To(Equal(v1.ReasonSurgeExpired))
}
