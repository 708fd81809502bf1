package admission_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func apartFrom(app string) option {
	return members(func(set *v1.PodSet) { set.Constraints.Affinity = fixture.MostAntiAffinity(app) })
}

func ofApp(app string) option {
	return members(func(set *v1.PodSet) { set.Labels = map[string]string{"app": app} })
}

// newTightWorld returns a world in which a turn is enough for a plain gang, and not for one with many rules.
func newTightWorld(t *testing.T, nodes int) *world {
	w := newWorld(t.Context(), nodes, v1.QueueSpec{})
	w.Planner.SetWorkPerGang(1)
	for i := range 20 * nodes {
		w.Planner.SetPod(fixture.Pod(fmt.Sprint("daemon-", i), fmt.Sprint(i%nodes), 0))
	}
	return w
}

func TestTheLargestGangCostsACycleLittle(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 90, v1.QueueSpec{})
	w.HoldTasks = true
	w.submit("huge", 0, gangs.MaxMembers, 0, apartFrom("other"), from("tenant"))
	w.start("small", 0, 1, 8)
	g.Expect(w.states()).To(HaveKeyWithValue("small", "Running"))
	g.Expect(w.Planner.Work()).To(BeNumerically("<", 2*w.Planner.TurnWork()))
	w.RunTasks()
	g.Expect(w.states()).To(HaveKeyWithValue("huge", "NeverFits"))
}

func TestAGangOverItsBudgetIsPlannedLater(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 4)
	w.HoldTasks = true
	w.submit("slow", 0, 2, 8, apartFrom("slow"), ofApp("slow"))
	w.submit("quick", 0, 1, 8, from("other"))
	g.Expect(w.states()).To(Equal(map[string]string{"slow": "Planning", "quick": "Running"}))

	// The draft's nodes are taken before it is done.
	w.start("thief", 0, 1, 8, from("other"))
	w.RunTasks()
	g.Expect(w.states()).To(HaveKeyWithValue("slow", "NoRoom"))
	w.HoldTasks = false
	w.Advance(time.Second)
	g.Expect(w.states()).To(HaveEach("Running"))
	g.Expect(append(w.nodesOf("slow"), w.nodesOf("quick")[0], w.nodesOf("thief")[0])).To(ConsistOf("0", "1", "2", "3"))
}

func TestASlowGangEvictsForARuleBetweenPods(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 2)
	w.start("rival", 0, 2, 5, ofApp("rival"))
	w.start("bystander", 0, 1, 1)
	w.start("slow", 1, 1, 1, apartFrom("rival"))
	g.Expect(w.states()).To(Equal(map[string]string{"rival": "Stopping", "bystander": "Running", "slow": "Preempting"}))
	w.Advance(time.Minute)
	g.Expect(w.states()).To(HaveKeyWithValue("slow", "Preempting"), "the GPUs are free, but the rival's pods are still there")
	g.Expect(w.stopVictims()).To(And(HaveKeyWithValue("slow", "Running"), HaveKeyWithValue("bystander", "Running")))
}

func TestASlowGangHasABooking(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 2)
	w.start("first", 0, 1, 8, deadline(time.Minute))
	w.start("slow", 0, 2, 8, apartFrom("other"))
	w.start("later", 0, 1, 8, from("other"))
	g.Expect(w.states()).To(Equal(map[string]string{"first": "Running", "slow": "NoRoom", "later": "RoomBooked"}))
	w.Complete("first")
	g.Expect(w.states()).To(HaveKeyWithValue("slow", "Running"))
}

func TestASlowGangGetsAReplacementPlanned(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 3)
	w.start("slow", 0, 2, 8, apartFrom("other"))
	nodes := w.nodesOf("slow")
	w.Planner.RemovePod(w.Pods("slow")[1])
	w.HoldTasks = true
	w.Planner.RequestReplan(admission.ReplanRequest{
		Gang: gangs.Key(w.Gang("slow")), Attempt: 1, Bound: map[gangs.Assignment]int{{PodSet: "main", Node: nodes[0]}: 1}, Exclude: nodes[1:], Unfit: "a node is gone",
	})
	w.Decide()
	g.Expect(w.Decision("slow").Action).To(Equal(gangs.Undecided))
	w.RunTasks()
	w.Decide()
	g.Expect(w.Decision("slow").Placement.Nodes).To(Equal([]string{nodes[0], "2"}))
}

func withMemory(mebibytes int) option {
	return members(func(set *v1.PodSet) {
		set.Requests[corev1.ResourceMemory] = *resource.NewQuantity(int64(mebibytes)<<20, resource.BinarySI)
	})
}

// newFullWorld returns a world whose nodes have memory, and each run one gang that takes all their GPUs.
func newFullWorld(t testing.TB, nodes int) *world {
	w := newWorld(t.Context(), 0, v1.QueueSpec{})
	for i := range nodes {
		node := fixture.Node(fmt.Sprint(i), 8)
		node.Status.Allocatable[corev1.ResourceMemory] = resource.MustParse("1Ti")
		w.Planner.SetNode(node)
		w.submit(fmt.Sprint("running-", i), 0, 1, 8, deadline(1000*time.Hour))
	}
	w.rest()
	return w
}

// rest goes on until the planner has given every gang its turn.
func (w *world) rest() {
	for w.Settle(); !w.PlannerWake().IsZero() && w.PlannerWake().Sub(w.Now) < time.Second; {
		w.Advance(w.PlannerWake().Sub(w.Now))
	}
}

func TestOneNamespacesGangsShareABudget(t *testing.T) {
	g, w := NewWithT(t), newFullWorld(t, 10)
	w.Planner.SetWorkPerGang(1)
	for i := range 200 {
		w.submit(fmt.Sprint(i), 0, 1, 8, withMemory(1+i), from("flood"))
	}
	w.submit("small", 0, 1, 0)
	before := w.Planner.Work()
	w.Planner.Decide(t.Context(), w.Now)
	g.Expect(w.Decision("small").Action).To(Equal(gangs.Admit))
	g.Expect(w.Decision("199").Action).To(Equal(gangs.Undecided))
	g.Expect(w.Planner.Work() - before).To(BeNumerically("<", 6*w.Planner.TurnWork()))
	w.rest()
	for i := range 200 {
		g.Expect(w.Gang(fmt.Sprint(i)).Status.Reason).To(Equal(v1.ReasonNoRoom))
	}
}

func TestAnEventReopensOnlyTheGangsThatItCouldHelp(t *testing.T) {
	costOf := func(waiting int, event func(*world)) int {
		w := newFullWorld(t, 10)
		for i := range waiting {
			w.submit(fmt.Sprint(i), 0, 1, 8, withMemory(1+i))
		}
		w.rest()
		before := w.Planner.Work()
		event(w)
		w.Decide()
		return int(w.Planner.Work() - before)
	}
	for name, event := range map[string]func(*world){
		"an unrelated pod comes and goes": func(w *world) {
			w.Planner.SetPod(fixture.Pod("passing", "0", 0))
			w.Decide()
			w.Planner.RemovePod(fixture.Pod("passing", "0", 0))
		},
		"a volume changes":      func(w *world) { w.Planner.StorageChanged() },
		"a driver publishes":    func(w *world) { w.Planner.SetResourceSlice(fixture.Slice(fixture.Driver, "0", 1)) },
		"one gang's room frees": func(w *world) { w.Delete("running-0") },
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(costOf(200, event)).To(BeNumerically("<", 2*costOf(20, event)))
		})
	}
}

// TestStandingRejectionsHideNoStart compares a planner with one that forgets its rejections before each cycle.
func TestStandingRejectionsHideNoStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, serial := NewWithT(t), 0
		w, forgetful := newWorld(t.Context(), 3, v1.QueueSpec{}), newWorld(t.Context(), 3, v1.QueueSpec{})
		both := func(act func(*world)) {
			act(w)
			act(forgetful)
		}
		pods, nodes := rapid.SampledFrom([]string{"a", "b", "c", "d"}), rapid.SampledFrom([]string{"0", "1", "2"})
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				serial++
				priority, size, gpus := rapid.Int32Range(0, 1).Draw(t, "priority"), rapid.IntRange(1, 4).Draw(t, "pods"), rapid.IntRange(1, 8).Draw(t, "gpus")
				options := []option{withSet(fixture.PodSet("second", 1, 3))}[:rapid.IntRange(0, 1).Draw(t, "more sets")]
				both(func(w *world) { w.submit(fmt.Sprint(serial), priority, size, gpus, options...) })
			},
			"delete": func(t *rapid.T) {
				if len(w.Names()) > 0 {
					name := rapid.SampledFrom(w.Names()).Draw(t, "gang")
					both(func(w *world) { w.Delete(name) })
				}
			},
			"a plain pod comes": func(t *rapid.T) {
				pod := fixture.Pod(pods.Draw(t, "pod"), nodes.Draw(t, "node"), rapid.IntRange(0, 4).Draw(t, "gpus"))
				both(func(w *world) { w.Planner.SetPod(pod) })
			},
			"a plain pod goes": func(t *rapid.T) {
				pod := fixture.Pod(pods.Draw(t, "pod"), "", 0)
				both(func(w *world) { w.Planner.RemovePod(pod) })
			},
			"cordon": func(t *rapid.T) {
				node := fixture.Node(nodes.Draw(t, "node"), 8)
				node.Spec.Unschedulable = rapid.Bool().Draw(t, "cordoned")
				both(func(w *world) { w.Planner.SetNode(node) })
			},
			"": func(*rapid.T) {
				forgetful.Planner.ForgetRejections()
				g.Expect(w.stopVictims()).To(Equal(forgetful.stopVictims()))
			},
		})
	})
}

func TestNodesThatOthersTakeAddUpToNoRoom(t *testing.T) {
	costOf := func(waiting int) int {
		w := newFullWorld(t, 10)
		for i := range waiting {
			w.submit(fmt.Sprint(i), 0, 2, 8, withMemory(1+i), deadline(1000*time.Hour))
		}
		w.rest()
		before := w.Planner.Work()
		for i := range 6 {
			w.Delete(fmt.Sprint("running-", i))
			w.Settle()
		}
		NewWithT(t).Expect(w.Gang("2").Status.Phase).To(Equal(v1.GangRunning))
		return int(w.Planner.Work() - before)
	}
	NewWithT(t).Expect(costOf(200)).To(BeNumerically("<", 2*costOf(20)))
}

func TestASlowGangKeepsItsRoomWhileItIsPlanned(t *testing.T) {
	g, w := NewWithT(t), newTightWorld(t, 2)
	w.start("slow", 0, 2, 8, apartFrom("slow"), ofApp("slow"))
	w.start("small", 0, 1, 8, from("other"))
	w.Crash("slow", "1")
	w.settleAndStop()
	w.HoldTasks = true
	w.Advance(11 * time.Second)
	g.Expect(w.states()).To(Equal(states{"slow": "Planning", "small": "NoRoom"}))
	w.HoldTasks = false
	w.RunTasks()
	w.Advance(time.Second)
	g.Expect(w.states()).To(Equal(states{"slow": "Running", "small": "NoRoom"}))
}
