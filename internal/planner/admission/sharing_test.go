package admission_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// fill starts a gang of one whole node for each name, a minute apart.
func (w *world) fill(queue string, names ...string) {
	for _, name := range names {
		w.start(name, 0, 1, 8, in(queue))
		w.Advance(time.Minute)
	}
}

func (w *world) stopping() (names []string) {
	w.Settle()
	for _, name := range w.Names() {
		if w.Gang(name).Status.Phase == v1.GangStopping {
			names = append(names, name)
		}
	}
	return names
}

func TestIdleRoomIsSharedByWeightAtEachLevel(t *testing.T) {
	w := newWorld(t.Context(), 12, v1.QueueSpec{})
	w.addQueue("lab", v1.QueueSpec{Weight: new(int32(3))})
	w.addQueue("vision", v1.QueueSpec{Parent: "lab", Weight: new(int32(2))})
	w.addQueue("speech", v1.QueueSpec{Parent: "lab"})
	for _, queue := range []string{"q", "speech", "vision"} {
		for i := range 12 {
			w.submit(fmt.Sprint(queue, i), 0, 1, 8, in(queue))
		}
	}
	running := map[string]int{}
	for name, state := range w.states() {
		if state == "Running" {
			running[w.Gang(name).Spec.Queue]++
		}
	}
	NewWithT(t).Expect(running).To(Equal(map[string]int{"q": 3, "speech": 3, "vision": 6}))
}

func TestWhoIsEvicted(t *testing.T) {
	guaranteed := func(gpus int) v1.QueueSpec { return v1.QueueSpec{Guaranteed: fixture.GPUs(gpus)} }
	withPolicy := func(spec v1.QueueSpec, policy v1.PreemptionPolicy) v1.QueueSpec {
		spec.Preemption = policy
		return spec
	}
	tolerant := func(seconds string) func(*world) {
		return func(w *world) {
			w.Planner.SetPriorityClass(&schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "tolerant", Annotations: map[string]string{
				"preemption-toleration.scheduling.x-k8s.io/minimum-preemptable-priority": "10", "preemption-toleration.scheduling.x-k8s.io/toleration-seconds": seconds,
			}}})
			w.Edit("a3", func(gang *v1.Gang) { gang.Spec.PriorityClassName = "tolerant" })
		}
	}
	// Queue a runs a1, a2 and a3, and then b runs b1. The newcomer has priority 5.
	for name, c := range map[string]struct {
		a, b, c v1.QueueSpec
		queue   string
		nodes   int
		prepare func(*world)
		want    []string
	}{
		"nobody, by priority across queues":      {queue: "c", nodes: 1},
		"the youngest borrower":                  {c: guaranteed(8), queue: "c", nodes: 1, want: []string{"b1"}},
		"nobody, for more than is guaranteed":    {c: guaranteed(8), queue: "c", nodes: 2},
		"none within its guarantee":              {b: guaranteed(8), c: guaranteed(8), queue: "c", nodes: 1, want: []string{"a3"}},
		"no more of a queue than it borrows":     {a: guaranteed(16), b: guaranteed(8), c: guaranteed(16), queue: "c", nodes: 2},
		"nobody under reclaim: Never":            {c: withPolicy(guaranteed(8), v1.PreemptionPolicy{Reclaim: v1.PreemptNever}), queue: "c", nodes: 1},
		"nobody in a dry run":                    {c: withPolicy(guaranteed(8), v1.PreemptionPolicy{DryRun: new(true)}), queue: "c", nodes: 1},
		"none that its own queue still protects": {b: withPolicy(v1.QueueSpec{}, v1.PreemptionPolicy{MinRuntimeSeconds: new(int32(600))}), c: guaranteed(8), queue: "c", nodes: 1, want: []string{"a3"}},
		"nobody, with a priority that is capped": {a: v1.QueueSpec{MaxPriority: new(int32(0))}, queue: "a", nodes: 1},
		"none that tolerates it":                 {queue: "a", nodes: 1, prepare: tolerant("-1"), want: []string{"a2"}},
		"one whose toleration has run out":       {queue: "a", nodes: 1, prepare: tolerant("30"), want: []string{"a3"}},
		"outsiders, on a parent's guarantee":     {b: guaranteed(16), c: v1.QueueSpec{Parent: "b"}, queue: "c", nodes: 1, want: []string{"a3"}},
		"a sibling, under their parent's limit":  {a: v1.QueueSpec{Limit: fixture.GPUs(24)}, c: v1.QueueSpec{Parent: "a", Guaranteed: fixture.GPUs(8)}, queue: "c", nodes: 1, want: []string{"a3"}},
		"only a lower priority, if reclaim says so": {c: withPolicy(guaranteed(8), v1.PreemptionPolicy{Reclaim: v1.PreemptLowerPriority}), queue: "c", nodes: 1, want: []string{"a3"},
			prepare: func(w *world) { w.Edit("b1", func(gang *v1.Gang) { gang.Spec.Priority = 5 }) }},
		"no older gang for having saved its work": {queue: "a", nodes: 1, want: []string{"a3"},
			prepare: func(w *world) {
				w.Edit("a1", func(gang *v1.Gang) { gang.Status.LastCheckpointAt = &metav1.Time{Time: w.Now} })
			}},
		"none of a Queue that was deleted": {c: guaranteed(8), queue: "c", nodes: 1, want: []string{"a3"},
			prepare: func(w *world) { w.Planner.RemoveQueue(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "b"}}) }},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t.Context(), 4, v1.QueueSpec{})
			for queue, spec := range map[string]v1.QueueSpec{"a": c.a, "b": c.b, "c": c.c} {
				w.addQueue(queue, spec)
			}
			w.fill("a", "a1", "a2", "a3")
			w.fill("b", "b1")
			if c.prepare != nil {
				c.prepare(w)
			}
			w.submit("newcomer", 5, c.nodes, 8, in(c.queue))
			NewWithT(t).Expect(w.stopping()).To(Equal(c.want), w.Gang("newcomer").Status.Message)
		})
	}
}

func TestABrokenLineageStallsNoOtherQueue(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	for name, parent := range map[string]string{"egg": "hen", "hen": "egg", "orphan": "missing"} {
		w.addQueue(name, v1.QueueSpec{Parent: parent})
		w.submit(name, 9, 1, 8, in(name))
	}
	w.submit("fine", 0, 1, 8)
	NewWithT(t).Expect(w.states()).To(Equal(states{"egg": "QueueInvalid", "hen": "QueueInvalid", "orphan": "QueueInvalid", "fine": "Running"}))
}

// racks puts the nodes in racks of the given sizes, in order.
func (w *world) racks(sizes ...int) {
	next := 0
	for rack, size := range sizes {
		for range size {
			node := fixture.Node(fmt.Sprint(next), 8)
			node.Labels["rack"] = fmt.Sprint(rack)
			w.Planner.SetNode(node)
			next++
		}
	}
}

func (w *world) nodesOf(name string) []string {
	w.Settle()
	if placement := w.Gang(name).Status.Placement; placement != nil {
		return placement.Nodes
	}
	return nil
}

func inOneRack(gang *v1.Gang)    { gang.Spec.Topology.Required = "rack" }
func ratherInRack(gang *v1.Gang) { gang.Spec.Topology.Preferred = "rack" }

func TestAGangGoesToTheTightestDomain(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 0, v1.QueueSpec{})
	w.racks(1, 4, 2, 3)
	w.submit("pair", 0, 2, 8, inOneRack)
	g.Expect(w.nodesOf("pair")).To(ConsistOf("5", "6"))
	w.start("wide", 0, 5, 8, inOneRack)
	g.Expect(w.Gang("wide").Status).To(And(HaveField("Reason", v1.ReasonNeverFits), HaveField("Message", ContainSubstring("each in one rack; there is room for 4"))))
	w.submit("spread", 0, 6, 8, ratherInRack)
	g.Expect(w.nodesOf("spread")).To(ConsistOf("1", "2", "3", "4", "7", "8"))
}

func TestVictimsAndBookingsComeFromOneDomain(t *testing.T) {
	for name, topology := range map[string]option{"required": inOneRack, "preferred": ratherInRack} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), newWorld(t.Context(), 0, v1.QueueSpec{})
			w.racks(2, 2)
			for i, age := range []time.Duration{9, 1, 3, 2} {
				w.start(fmt.Sprint(i), 0, 1, 8, deadline(age*time.Hour))
				w.Edit(fmt.Sprint(i), func(gang *v1.Gang) { gang.Status.History[0].StartedAt.Time = w.Now.Add(-age * time.Minute) })
			}
			w.start("patient", 0, 2, 8, inOneRack)
			g.Expect(w.Gang("patient").Status.Outlook.Booking.Nodes).To(ConsistOf("2", "3"))
			w.submit("urgent", 5, 2, 8, topology)
			g.Expect(w.stopping()).To(ConsistOf("2", "3"))
		})
	}
}

func TestAnAutoscaledGangHoldsQuotaUntilAllItsNodesCome(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 0, v1.QueueSpec{Capacity: v1.CapacityAutoscaled, Limit: fixture.GPUs(16)})
	w.start("first", 0, 2, 8)
	w.start("second", 0, 1, 8)
	w.Planner.SetNode(fixture.Node("0", 8))
	g.Expect(w.states()).To(Equal(states{"first": "Starting", "second": "QueueFull"}))
	g.Expect(gangs.AwaitsNodes(w.Gang("first"))).To(BeTrue())
	w.Planner.SetNode(fixture.Node("1", 8))
	g.Expect(w.nodesOf("first")).To(ConsistOf("0", "1"))
}
