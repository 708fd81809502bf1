package admission_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

type states = map[string]string

func TestAnOfferOutlivesARewriteButNotAPause(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("first", 0, 1, 8)
	w.submit("second", 0, 1, 8)
	w.Decide()
	w.Edit("first", func(gang *v1.Gang) { gang.Status.Message = "other words" })
	g.Expect(w.Decision("first").Action).To(Equal(gangs.Admit))

	w.Pause("first")
	g.Expect(w.states()).To(Equal(states{"first": "Paused", "second": "Running"}))
}

func TestAPreemptorThatLosesItsRoomBacksOff(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("old", 0, 1, 8)
	w.Advance(time.Minute)
	w.Now = w.Now.Add(time.Minute)
	w.submit("young", 0, 1, 8)
	w.Advance(time.Second)
	w.submit("urgent", 9, 1, 8)
	g.Expect(w.states()).To(Equal(states{"old": "Running", "young": "Stopping", "urgent": "Preempting"}))

	w.Planner.SetPod(fixture.Pod("intruder", w.Pods("young")[0].Spec.NodeName, 1))
	w.Terminate("young")
	w.Settle()
	w.Advance(admission.WatchLag)
	w.Advance(10*time.Second - time.Millisecond)
	g.Expect(w.states()).To(Equal(states{"old": "Running", "young": "NoRoom", "urgent": "NoRoom"}))
	w.Advance(time.Millisecond)
	g.Expect(w.states()).To(HaveKeyWithValue("old", "Stopping"))
}

func TestRoomThatIsAlreadyClearingIsNotMadeAgain(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("low", 0, 1, 8)
	w.submit("failing", 9, 1, 8)
	w.Settle()
	w.Requeue("failing")
	w.submit("urgent", 5, 1, 8)
	g.Expect(w.states()).To(Equal(states{"low": "Running", "failing": "Stopping", "urgent": "Preempting"}))
}

func TestAVictimIsNotToldOfAnotherNamespacesJob(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("low", 0, 1, 8)
	w.Settle()
	w.start("secret", 9, 1, 8, func(gang *v1.Gang) { gang.Namespace = "other" })
	NewWithT(t).Expect(w.Gang("secret").Status.Message).To(HaveSuffix("it evicts 1 job outside its namespace"))
	NewWithT(t).Expect(w.Gang("low").Status.Message).To(HavePrefix("preempted by a job in another namespace"))
}

func TestAnAssignmentThatIsRefusedTwiceIsRuledOut(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("devices", 0, 2, 1)
	w.Decide()
	w.Reconcile("devices")
	first, second := gangs.Assignment{PodSet: "main", Node: "0"}, gangs.Assignment{PodSet: "main", Node: "1"}
	fail := func(assignment gangs.Assignment) {
		gang := w.Gang("devices")
		w.Planner.BindFailed(binding.BindFailure{Gang: gangs.Key(gang), Attempt: 1, Revision: gang.Status.Placement.Revision, Assignment: assignment, Accepted: []gangs.Assignment{first}})
		w.Decide()
	}
	refuse := func(assignment gangs.Assignment) []gangs.Assignment {
		fail(assignment)
		w.Reconcile("devices")
		return gangs.Assignments(w.Gang("devices").Status.Placement)
	}
	g.Expect(refuse(first)).To(HaveExactElements(first, first))
	g.Expect(refuse(first)).To(HaveExactElements(first, second))
	refuse(second)
	fail(second)
	g.Expect(w.Decision("devices").Action).To(Equal(gangs.Unplaceable))
}

func TestNumbersThatNeverRestKeepNoGangFromBeingReworded(t *testing.T) {
	for _, waiting := range []int{10, 2 * admission.Front} {
		g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
		w.Planner.SetPod(fixture.Pod("blocker", "0", 8))
		for i := range waiting {
			w.submit(fmt.Sprint(i), 0, 1, 8)
		}
		w.Settle()
		message := func(i int) string { return w.Gang(fmt.Sprint(i)).Status.Message }
		atFirst := message(waiting - 1)

		const tick = 250 * time.Millisecond
		for i := range waiting * int(time.Second/tick) / admission.OverdueRenewals {
			before := message(0)
			w.Now = w.Now.Add(tick)
			w.Planner.SetNode(fixture.Node(fmt.Sprint("small-", i), 1)) // Each message counts the nodes.
			w.Settle()
			if i == 0 {
				g.Expect(message(0)).NotTo(Equal(before), "the front goes first")
			}
		}
		for i := range waiting {
			g.Expect(message(i)).NotTo(Equal(atFirst), "gang %d of %d", i, waiting)
		}
	}
}

func TestNewNumbersCostFewWritesAndThenNone(t *testing.T) {
	const rewordingsPerSecond = admission.FrontRenewals + admission.OverdueRenewals
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	blocker := fixture.Pod("blocker", "0", 8)
	w.Planner.SetPod(blocker)
	for i := range 100 {
		w.submit(fmt.Sprint(i), 0, 1, 8)
	}
	w.Settle()

	w.Posts = 0
	w.Planner.SetNode(fixture.Node("small", 1))
	w.Settle()
	g.Expect(w.Posts).To(Equal(admission.FrontRenewals))
	w.Advance(time.Second)
	g.Expect(w.Posts).To(Equal(admission.FrontRenewals + rewordingsPerSecond))
	for range 100/rewordingsPerSecond - 1 {
		w.Advance(time.Second)
	}
	g.Expect(w.Posts).To(Equal(100))
	g.Expect(w.PlannerWake()).To(BeZero())

	w.Planner.SetNode(fixture.Node("small", 1))
	w.Planner.SetPod(blocker.DeepCopy())
	g.Expect(w.Planner.Changed()).To(BeFalse(), "a heartbeat wakes nothing")
}

// TestAnyInterleaving lets records, pods and restarts come in any order.
func TestAnyInterleaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx := t.Context()
		nodes, limit := rapid.IntRange(1, 4).Draw(t, "nodes"), rapid.IntRange(8, 32).Draw(t, "limit")
		queue := v1.QueueSpec{Limit: fixture.GPUs(limit)}
		g, w, serial := NewWithT(t), newWorld(ctx, nodes, queue), 0
		withGang := func(act func(name string)) func(*rapid.T) {
			return func(t *rapid.T) {
				if len(w.Names()) > 0 {
					act(rapid.SampledFrom(w.Names()).Draw(t, "gang"))
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				serial++
				w.submit(fmt.Sprint(serial), rapid.Int32Range(0, 2).Draw(t, "priority"), rapid.IntRange(1, 3).Draw(t, "pods"), rapid.SampledFrom([]int{1, 3, 4, 8}).Draw(t, "gpus"))
			},
			"decide": func(*rapid.T) { w.Decide() },
			"settle": func(*rapid.T) { w.Settle() },
			"obey":   withGang(func(name string) { w.Reconcile(name) }),
			"bind":   withGang(func(name string) { w.Bind(name) }),
			"stop":   withGang(func(name string) { w.Terminate(name) }),
			"delete": withGang(func(name string) { w.Delete(name) }),
			"restart": func(*rapid.T) {
				g.Expect(w.RestartPlanner()).To(Succeed())
				w.equip(nodes, queue)
			},
			"": func(*rapid.T) { expectNoOvercommit(g, w, limit) },
		})

		for range 3 * len(w.Names()) {
			w.Settle() // A gang whose pods were not created for an hour would have failed to start.
			w.Advance(time.Hour)
			for _, name := range w.Names() {
				w.Terminate(name)
			}
			expectNoOvercommit(g, w, limit)
		}
		expectRest(g, w, nodes, limit)
	})
}

func gpusOf(gang *v1.Gang) int {
	gpus := gang.Spec.PodSets[0].Requests[fixture.GPU]
	return int(gpus.Value())
}

// gpusUsed sums the GPUs of the chosen gangs' placements, for each node and in all.
func gpusUsed(w *world, counts func(*v1.Gang) bool) (byNode map[string]int, total int) {
	byNode = map[string]int{}
	for gang := range w.Gangs() {
		assignments := gangs.Assignments(gang.Status.Placement)
		if gang.Status.Phase == v1.GangStopping && len(w.Pods(gang.Name)) == 0 {
			total += len(assignments) * gpusOf(gang) // It was stopped before it was bound.
			continue
		}
		if counts(gang) {
			for _, assignment := range assignments {
				byNode[assignment.Node] += gpusOf(gang)
				total += gpusOf(gang)
			}
		}
	}
	return byNode, total
}

func expectNoOvercommit(g *WithT, w *world, limit int) {
	byNode, total := gpusUsed(w, func(*v1.Gang) bool { return true })
	g.Expect(total).To(BeNumerically("<=", limit))
	for _, gpus := range byNode {
		g.Expect(gpus).To(BeNumerically("<=", 8))
	}
}

// expectRest checks that the cluster has settled, and that the first in line would not fit even by preempting.
func expectRest(g *WithT, w *world, nodes, limit int) {
	for name, state := range w.states() {
		g.Expect(state).To(BeElementOf("Running", "NoRoom", "QueueFull", "NeverFits", "RoomBooked"))
		if gang := w.Gang(name); state != "Running" && gang.Status.Outlook.Position <= 1 {
			byNode, total := gpusUsed(w, func(other *v1.Gang) bool { return other.Spec.Priority >= gang.Spec.Priority })
			room := 0
			for node := range nodes {
				room += (8 - byNode[fmt.Sprint(node)]) / gpusOf(gang)
			}
			g.Expect(slices.Min([]int{room, (limit - total) / gpusOf(gang)})).To(BeNumerically("<", gangs.Size(gang)), "%s could run", name)
		}
	}
}

func TestGangsThatNeverFitAreRewordedLast(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.addQueue("growing", v1.QueueSpec{Capacity: v1.CapacityAutoscaled})
	for i := range 40 {
		w.submit(fmt.Sprint(i), 0, 1, 16)
	}
	w.start("scales", 0, 9, 8, in("growing"))
	w.Planner.SetPod(fixture.Pod("blocker", "0", 8))
	w.start("next", 0, 1, 8)
	for nodes := 2; nodes < 6; nodes++ {
		w.Planner.SetNode(fixture.Node(fmt.Sprint("small-", nodes), 1)) // Each message counts the nodes.
		w.Advance(time.Second)
		for _, name := range []string{"scales", "next"} {
			g.Expect(w.Gang(name).Status.Message).To(ContainSubstring("%d Insufficient", nodes), name)
		}
	}
}
