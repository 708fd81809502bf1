package admission_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// blockedWorld has three nodes, of which "early" and "late" take one each, and a gang "wide" that waits for two.
func blockedWorld(t *testing.T, queue v1.QueueSpec, early ...option) *world {
	w := newWorld(t.Context(), 3, queue)
	w.start("early", 0, 1, 8, early...)
	w.start("late", 0, 1, 6)
	w.start("wide", 0, 2, 8, deadline(time.Hour))
	return w
}

func TestWhoMayPass(t *testing.T) {
	hour, never := []option{deadline(time.Hour)}, v1.QueueSpec{Preemption: v1.PreemptionPolicy{WithinQueue: v1.PreemptNever}}
	for name, c := range map[string]struct {
		queue             v1.QueueSpec
		early, backfilled []option
		gpus              int
		state             string
		evicted           bool
	}{
		"a gang that ends in time":         {early: hour, backfilled: []option{deadline(59 * time.Minute)}, gpus: 8, state: "Running"},
		"not one that would end too late":  {early: hour, backfilled: []option{deadline(61 * time.Minute)}, gpus: 8, state: "RoomBooked"},
		"unless it runs on another node":   {early: hour, backfilled: []option{deadline(9 * time.Hour)}, gpus: 2, state: "Running"},
		"not one with no deadline":         {early: hour, gpus: 8, state: "RoomBooked"},
		"unless it takes the risk":         {early: hour, backfilled: []option{evictable}, gpus: 8, state: "Running", evicted: true},
		"and could be evicted":             {queue: never, early: hour, backfilled: []option{evictable}, gpus: 8, state: "RoomBooked"},
		"if no time is known, a short one": {backfilled: []option{deadline(time.Minute)}, gpus: 8, state: "Running"},
		"and no long one":                  {backfilled: []option{deadline(2 * time.Hour)}, gpus: 8, state: "RoomBooked"},
		"unless that takes the risk":       {backfilled: []option{deadline(2 * time.Hour), evictable}, gpus: 8, state: "Running", evicted: true},
		"none that would use the limit up": {queue: v1.QueueSpec{Limit: fixture.GPUs(23)}, early: hour, backfilled: []option{deadline(9 * time.Hour)}, gpus: 2, state: "RoomBooked"},
	} {
		t.Run(name, func(t *testing.T) {
			c.queue.Preemption.MinRuntimeSeconds = new(int32(9999))
			g, w := NewWithT(t), blockedWorld(t, c.queue, c.early...)
			w.submit("backfilled", 0, 1, c.gpus, c.backfilled...)
			g.Expect(w.states()).To(HaveKeyWithValue("backfilled", c.state))
			w.Delete("early")
			g.Expect(len(w.stopping()) == 1).To(Equal(c.evicted))
		})
	}
}

func TestAnExtensionHoldsOnlyAsFarAsTheBookingAllows(t *testing.T) {
	for _, scope := range []v1.PreemptionScope{"", v1.PreemptNever} {
		g, w := NewWithT(t), blockedWorld(t, v1.QueueSpec{Preemption: v1.PreemptionPolicy{WithinQueue: scope}}, deadline(time.Hour))
		w.start("backfilled", 0, 1, 8, deadline(time.Minute))
		w.Edit("backfilled", deadline(11*24*time.Hour))
		w.Advance(30 * time.Minute)
		g.Expect(w.stopping()).To(BeEmpty(), "its room is not needed yet")
		w.Delete("early")
		g.Expect(w.stopping()).To(ConsistOf("backfilled"))
	}
}

func TestABackfilledGangKeepsTheTimeThatItPassedWith(t *testing.T) {
	g, w := NewWithT(t), blockedWorld(t, v1.QueueSpec{}, deadline(time.Hour))
	w.start("backfilled", 0, 1, 8, deadline(time.Minute))
	w.Edit("backfilled", deadline(9*time.Hour))
	w.Delete("early")
	g.Expect(w.stopping()).To(BeEmpty())
	w.Advance(time.Minute)
	g.Expect(w.stopping()).To(ConsistOf("backfilled"))
}

func TestABookingOutlastsAChangeOfShares(t *testing.T) {
	g, w := NewWithT(t), blockedWorld(t, v1.QueueSpec{}, deadline(time.Hour))
	w.addQueue("idle", v1.QueueSpec{})
	w.addQueue("owed", v1.QueueSpec{Guaranteed: fixture.GPUs(8)})
	w.submit("small", 9, 1, 8, in("idle"), deadline(9*time.Hour))
	g.Expect(w.states()).To(HaveKeyWithValue("small", "RoomBooked"))
	w.submit("guaranteed", 0, 1, 8, in("owed"), deadline(9*time.Hour))
	g.Expect(w.states()).To(HaveKeyWithValue("guaranteed", "Running"))
}

func TestTheOutlook(t *testing.T) {
	g, w := NewWithT(t), blockedWorld(t, v1.QueueSpec{}, deadline(time.Hour))
	started := w.Gang("early").Status.History[0].AdmittedAt
	w.start("next", 0, 2, 8)
	w.start("last", 0, 2, 8)
	w.Advance(admission.ForecastInterval)
	outlook := func(name string) v1.Outlook { return w.Gang(name).Status.Outlook }
	at := func(hours time.Duration) OmegaMatcher {
		return HaveField("EstimatedStart.Time", BeTemporally("~", started.Add(hours*time.Hour), time.Second))
	}
	g.Expect(w.Gang("wide").Status.Message).To(HaveSuffix("expected at 2001-09-09 02:46:40 UTC, when Job early reaches its deadline"))
	g.Expect(outlook("wide")).To(And(HaveField("Position", int32(1)), at(1), HaveField("Booking.Nodes", ConsistOf("0", "2"))))
	g.Expect(outlook("next")).To(And(HaveField("Position", int32(2)), at(2)))
	g.Expect(outlook("last")).To(Equal(v1.Outlook{Position: 3}))
	g.Expect(blockedWorld(t, v1.QueueSpec{}).Gang("wide").Status.Message).To(HaveSuffix("it waits for Job early, which has no deadline"))
}

func TestALongLineMovesUpWithFewWrites(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	for i := range 1000 {
		w.submit(fmt.Sprintf("%04d", i), 0, 1, 8, deadline(time.Hour))
	}
	rest := func() {
		for w.Advance(time.Second); !w.PlannerWake().IsZero() && w.PlannerWake().Sub(w.Now) < time.Minute; {
			w.Advance(time.Second)
		}
	}
	rest()
	w.Posts = 0
	w.Now = w.Now.Add(time.Hour)
	w.Delete("0000")
	rest()
	NewWithT(t).Expect(w.Posts).To(BeNumerically("<", 20))
}

func TestABackfilledGangsDebtLapsesOnceTheBlockedGangHasStarted(t *testing.T) {
	w := blockedWorld(t, v1.QueueSpec{}, deadline(time.Hour))
	w.start("backfilled", 0, 1, 2, evictable)
	w.Delete("early")
	w.Settle()
	w.Delete("late")
	w.start("urgent", 9, 1, 8, func(gang *v1.Gang) {
		gang.Spec.PodSets[0].Constraints.NodeSelector = map[string]string{"kubernetes.io/hostname": "0"}
	})
	w.settleAndStop()
	NewWithT(t).Expect(w.states()).To(Equal(states{"urgent": "Running", "backfilled": "Running", "wide": "NoRoom"}))
}

func TestAPreemptorTakesTheRoomThatItMadeAndNotABookedOne(t *testing.T) {
	w := newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("victim", 0, 1, 6)
	w.start("endless", 9, 1, 2)
	w.start("brief", 9, 1, 4, deadline(10*time.Minute))
	w.start("wide", 5, 1, 8)
	w.start("long", 5, 1, 4, deadline(10*time.Hour))
	w.settleAndStop()
	NewWithT(t).Expect(w.nodesOf("long")).To(ConsistOf("0"))
}

func TestAnAutoscaledGangBooksItsQuota(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{Capacity: v1.CapacityAutoscaled, Limit: fixture.GPUs(16)})
	w.start("small", 0, 1, 1)
	w.start("wide", 0, 2, 8)
	w.start("next", 0, 1, 1)
	NewWithT(t).Expect(w.states()).To(Equal(states{"small": "Running", "wide": "QueueFull", "next": "RoomBooked"}))
}

func TestEachPoolOfAQueueHasItsOwnBooking(t *testing.T) {
	w := newWorld(t.Context(), 0, v1.QueueSpec{})
	w.racks(1, 1)
	for _, rack := range []string{"0", "1"} {
		there := func(gang *v1.Gang) { gang.Spec.PodSets[0].Constraints.NodeSelector = map[string]string{"rack": rack} }
		w.start("running"+rack, 0, 1, 4, there, deadline(time.Hour))
		w.start("wide"+rack, 0, 1, 8, there)
		w.start("long"+rack, 0, 1, 4, there, deadline(9*time.Hour))
		NewWithT(t).Expect(w.states()).To(HaveKeyWithValue("long"+rack, "RoomBooked"))
	}
}

func TestAGangThatIsSlowToStartDoesNotMoveABooking(t *testing.T) {
	w := newWorld(t.Context(), 2, v1.QueueSpec{})
	admit := func(name string, pods, gpus int) gangs.Decision {
		w.submit(name, 0, pods, gpus, deadline(time.Hour))
		w.Decide()
		defer w.Reconcile(name) // Its pods are never bound.
		return w.Decision(name)
	}
	admit("pulling", 1, 1)
	admit("wide", 2, 8)
	w.Now = w.Now.Add(time.Minute)
	NewWithT(t).Expect(admit("next", 1, 1).Reason).To(Equal(v1.ReasonRoomBooked))
}
