package admission

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

type states = map[string]string

func TestAnOfferOutlivesARewriteButNotAPause(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("first", 0, 1, 8)
	w.submit("second", 0, 1, 8)
	w.decide()
	w.write("first", func(gang *v1.Gang) { gang.Status.Message = "other words" })
	g.Expect(w.verdict("first").Decision).To(Equal(ledger.Admit))

	w.write("first", func(gang *v1.Gang) { gang.Status.Phase, gang.Status.Memory.InLine = v1.GangPaused, false })
	g.Expect(w.states()).To(Equal(states{"first": "Paused", "second": "Running"}))
}

func TestAPreemptorThatLosesItsRoomBacksOff(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("old", 0, 1, 8)
	w.pass(time.Minute)
	w.now = w.now.Add(time.Minute)
	w.submit("young", 0, 1, 8)
	w.pass(time.Second)
	w.submit("urgent", 9, 1, 8)
	g.Expect(w.states()).To(Equal(states{"old": "Running", "young": "Stopping", "urgent": "Preempting"}))

	w.SetPod(fixture.Pod("intruder", w.bound["young"][0].Spec.NodeName, 1))
	w.finishStopping("young")
	w.settleAll()
	w.pass(watchLag)
	w.pass(10*time.Second - time.Millisecond)
	g.Expect(w.states()).To(Equal(states{"old": "Running", "young": "NoRoom", "urgent": "NoRoom"}))
	w.pass(time.Millisecond)
	g.Expect(w.states()).To(HaveKeyWithValue("old", "Stopping"))
}

func TestRoomThatIsAlreadyClearingIsNotMadeAgain(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("low", 0, 1, 8)
	w.submit("failing", 9, 1, 8)
	w.settleAll()
	w.write("failing", func(gang *v1.Gang) { gang.Status.Phase = v1.GangStopping })
	w.submit("urgent", 5, 1, 8)
	g.Expect(w.states()).To(Equal(states{"low": "Running", "failing": "Stopping", "urgent": "Preempting"}))
}

func TestAVictimIsNotToldOfAnotherNamespacesJob(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("low", 0, 1, 8)
	w.settleAll()
	w.start("secret", 9, 1, 8, func(gang *v1.Gang) { gang.Namespace = "other" })
	NewWithT(t).Expect(w.records["secret"].Status.Message).To(HaveSuffix("it evicts 1 job outside its namespace"))
	NewWithT(t).Expect(w.records["low"].Status.Message).To(HavePrefix("preempted by a job in another namespace"))
}

func TestASeatThatIsRefusedTwiceIsRuledOut(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.submit("devices", 0, 2, 1)
	w.decide()
	w.obey("devices")
	first, second := gangs.Seat{PodSet: "main", Node: "0"}, gangs.Seat{PodSet: "main", Node: "1"}
	refuse := func(seat gangs.Seat) []gangs.Seat {
		gang := w.records["devices"]
		w.Refused(ledger.Refusal{Gang: gangs.Key(gang), Attempt: 1, Revision: gang.Status.Placement.Revision, Seat: seat, Accepted: []gangs.Seat{first}})
		w.decide()
		w.obey("devices")
		return gangs.Seats(w.records["devices"].Status.Placement)
	}
	g.Expect(refuse(first)).To(HaveExactElements(first, first))
	g.Expect(refuse(first)).To(HaveExactElements(first, second))
	refuse(second)
	refuse(second)
	g.Expect(w.verdict("devices").Decision).To(Equal(ledger.Unplaceable))
}

func TestNumbersThatNeverRestKeepNoGangFromBeingReworded(t *testing.T) {
	for _, waiting := range []int{10, 2 * front} {
		g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
		w.SetPod(fixture.Pod("blocker", "0", 8))
		for i := range waiting {
			w.submit(fmt.Sprint(i), 0, 1, 8)
		}
		w.settleAll()
		message := func(i int) string { return w.records[fmt.Sprint(i)].Status.Message }
		atFirst := message(waiting - 1)

		const tick = 250 * time.Millisecond
		for i := range waiting * int(time.Second/tick) / overdueRewordings {
			before := message(0)
			w.now = w.now.Add(tick)
			w.SetNode(fixture.Node(fmt.Sprint("small-", i), 1)) // Each message counts the nodes.
			w.settleAll()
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
	const rewordingsPerSecond = frontRewordings + overdueRewordings
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	blocker := fixture.Pod("blocker", "0", 8)
	w.SetPod(blocker)
	for i := range 100 {
		w.submit(fmt.Sprint(i), 0, 1, 8)
	}
	w.settleAll()

	w.posts = 0
	w.SetNode(fixture.Node("small", 1))
	w.settleAll()
	g.Expect(w.posts).To(Equal(frontRewordings))
	w.pass(time.Second)
	g.Expect(w.posts).To(Equal(frontRewordings + rewordingsPerSecond))
	for range 100/rewordingsPerSecond - 1 {
		w.pass(time.Second)
	}
	g.Expect(w.posts).To(Equal(100))
	g.Expect(w.wake).To(BeZero())

	w.SetNode(fixture.Node("small", 1))
	w.SetPod(blocker.DeepCopy())
	g.Expect(w.Changed()).To(BeFalse(), "a heartbeat wakes nothing")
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
				if len(w.records) > 0 {
					act(rapid.SampledFrom(w.names()).Draw(t, "gang"))
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				serial++
				w.submit(fmt.Sprint(serial), rapid.Int32Range(0, 2).Draw(t, "priority"), rapid.IntRange(1, 3).Draw(t, "pods"), rapid.SampledFrom([]int{1, 3, 4, 8}).Draw(t, "gpus"))
			},
			"decide": func(*rapid.T) { w.decide() },
			"settle": func(*rapid.T) { w.settleAll() },
			"obey":   withGang(func(name string) { w.obey(name) }),
			"bind":   withGang(func(name string) { w.bind(name) }),
			"stop":   withGang(func(name string) { w.finishStopping(name) }),
			"delete": withGang(func(name string) { w.delete(name) }),
			"restart": func(*rapid.T) {
				old := w
				w = newWorld(ctx, nodes, queue)
				w.now, w.records, w.bound = old.now, old.records, old.bound
				for _, name := range w.names() {
					w.SetGang(w.records[name])
					for _, pod := range w.bound[name] {
						w.SetPod(pod)
					}
				}
			},
			"": func(*rapid.T) { expectNoOvercommit(g, w, limit) },
		})

		for range 3 * len(w.records) {
			w.pass(time.Hour)
			for _, name := range w.names() {
				w.finishStopping(name)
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
	for name, gang := range w.records {
		seats := gangs.Seats(gang.Status.Placement)
		if gang.Status.Phase == v1.GangStopping && len(w.bound[name]) == 0 {
			total += len(seats) * gpusOf(gang) // It was stopped before it was bound.
			continue
		}
		if counts(gang) {
			for _, seat := range seats {
				byNode[seat.Node] += gpusOf(gang)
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
		if gang := w.records[name]; state != "Running" && gang.Status.Outlook.Position <= 1 {
			byNode, total := gpusUsed(w, func(other *v1.Gang) bool { return other.Spec.Priority >= gang.Spec.Priority })
			room := 0
			for node := range nodes {
				room += (8 - byNode[fmt.Sprint(node)]) / gpusOf(gang)
			}
			g.Expect(slices.Min([]int{room, (limit - total) / gpusOf(gang)})).To(BeNumerically("<", gangs.Size(gang)), "%s could run", name)
		}
	}
}
