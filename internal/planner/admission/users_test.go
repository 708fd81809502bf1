package admission_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func by(user string) option { return func(gang *v1.Gang) { gang.Spec.Submitter = user } }

// ranFor runs a gang of whole nodes to its end.
func (w *world) ranFor(d time.Duration, name string, nodes int, options ...option) {
	w.start(name, 0, nodes, 8, options...)
	w.Advance(d)
	w.Complete(name)
	w.Delete(name)
}

func TestOneUsersThousandJobsDoNotBuryAnothersOne(t *testing.T) {
	for _, halfLife := range []*int32{nil, new(int32(0))} {
		w := newWorld(t.Context(), 1, v1.QueueSpec{UsageHalfLifeSeconds: halfLife})
		for i := range 1000 {
			w.submit(fmt.Sprintf("%04d", i), 0, 1, 8, by("busy"))
		}
		w.Advance(time.Minute)
		w.start("one", 0, 1, 8, by("rare"))
		w.Delete("0000")
		NewWithT(t).Expect(w.states()).To(HaveKeyWithValue("one", "Running"))
	}
}

func TestWhatPastUseDecides(t *testing.T) {
	never := v1.QueueSpec{UsageHalfLifeSeconds: new(int32(0))}
	for name, c := range map[string]struct {
		parent, heavy v1.QueueSpec
		idle          time.Duration
		byUser        bool
		priority      int32
		first         string
	}{
		"between queues":              {first: "light"},
		"between users":               {byUser: true, first: "light"},
		"nothing with no half-life":   {parent: never, first: "heavy"},
		"less as it decays":           {parent: v1.QueueSpec{UsageHalfLifeSeconds: new(int32(3600))}, idle: 5 * time.Hour, first: "heavy"},
		"nothing against a guarantee": {heavy: v1.QueueSpec{Guaranteed: fixture.GPUs(1)}, first: "heavy"},
		"nothing against a priority":  {byUser: true, priority: 1, first: "heavy"},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), newWorld(t.Context(), 2, c.parent)
			c.heavy.Parent = "q"
			w.addQueue("heavy", c.heavy)
			w.addQueue("light", v1.QueueSpec{Parent: "q"})
			of := in
			if c.byUser {
				of = by
			}
			w.ranFor(24*time.Hour, "past", 2, of("heavy"))
			w.Advance(c.idle)
			w.start("present", 9, 1, 8, of("light"))
			w.start("blocker", 9, 1, 8, by("other"))
			w.start("heavy", c.priority, 1, 8, of("heavy"))
			w.start("light", 0, 1, 8, of("light"))
			g.Expect(w.stopping()).To(BeEmpty())
			w.Delete("blocker")
			g.Expect(w.states()).To(HaveKeyWithValue(c.first, "Running"))
		})
	}
}

func TestAUsersBookingOutlastsAChangeOfShares(t *testing.T) {
	w := newWorld(t.Context(), 3, v1.QueueSpec{Limit: fixture.GPUs(16)})
	w.start("running", 0, 1, 8, by("heavy"), deadline(time.Hour))
	w.start("wide", 0, 2, 8, by("heavy"))
	w.start("small", 0, 1, 8, by("light"))
	NewWithT(t).Expect(w.states()).To(Equal(states{"running": "Running", "wide": "QueueFull", "small": "RoomBooked"}))
}

func TestALimitPerUser(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 9, v1.QueueSpec{LimitPerUser: fixture.GPUs(16)})
	w.addQueue("child", v1.QueueSpec{Parent: "q"})
	w.start("running", 0, 1, 8, by("first"), in("child"), deadline(time.Hour))
	w.start("wide", 0, 2, 8, by("first"))
	w.start("small", 0, 1, 8, by("first"))
	w.start("too-wide", 0, 3, 8, by("first"))
	w.start("other", 0, 2, 8, by("second"))
	w.start("unknown", 0, 3, 8)
	g.Expect(w.states()).To(Equal(states{"running": "Running", "wide": "UserLimitReached", "small": "RoomBooked", "too-wide": "NeverFits", "other": "Running", "unknown": "Running"}))
	w.start("urgent", 1, 2, 8, by("second"))
	g.Expect(w.stopping()).To(ConsistOf("other"))
}

func TestAStreamInAnotherQueueDoesNotStarveAGangUnderTheirUsersLimit(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{LimitPerUser: fixture.GPUs(8)})
	w.addQueue("a", v1.QueueSpec{Parent: "q"})
	w.addQueue("b", v1.QueueSpec{Parent: "q"})
	w.start("running", 0, 1, 1, by("first"), in("b"), deadline(time.Hour))
	w.start("wide", 0, 1, 8, by("first"), in("a"))
	w.start("next", 0, 1, 1, by("first"), in("b"))
	g.Expect(w.states()).To(HaveKeyWithValue("next", "RoomBooked"))
}

func TestAControllerIsAnotherUserInEachNamespace(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{LimitPerUser: corev1.ResourceList{"gangs": resource.MustParse("1")}})
	for _, namespace := range []string{"a", "b"} {
		w.start("controller-"+namespace, 0, 1, 1, from(namespace), by("system:serviceaccount:tools:workflows"))
		w.start("person-"+namespace, 0, 1, 1, from(namespace), by("first"))
	}
	NewWithT(t).Expect(w.states()).To(Equal(states{"controller-a": "Running", "controller-b": "Running", "person-a": "Running", "person-b": "UserLimitReached"}))
}

func TestAnElasticGangCountsAsOneGang(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{LimitPerUser: corev1.ResourceList{"gangs": resource.MustParse("1"), fixture.GPU: resource.MustParse("5")}})
	w.start("sweep", 0, 1, 1, by("first"), members(func(set *v1.PodSet) { set.Elastic = &v1.Elasticity{Min: 1, Max: 8} }))
	NewWithT(t).Expect(w.Pods("sweep")).To(HaveLen(5))
	w.start("urgent", 1, 1, 1, by("first"))
	NewWithT(t).Expect(w.stopping()).To(ConsistOf("sweep"))
}

func TestASpentBudgetAdmitsNothingUntilItsPeriodEnds(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{Budget: &v1.Budget{Period: v1.BudgetDay, ResourceHours: fixture.GPUs(16)}, AcceptsJobs: new(false)})
	w.addQueue("child", v1.QueueSpec{Parent: "q"})
	w.start("misplaced", 0, 1, 1)
	w.start("spender", 0, 1, 8, in("child"))
	w.start("next", 0, 2, 8, in("child"))
	w.Advance(2*time.Hour + time.Second)
	w.start("urgent", 9, 2, 8, in("child"))
	g.Expect(w.states()).To(Equal(states{"misplaced": "JobsNotAccepted", "spender": "Running", "next": "BudgetSpent", "urgent": "BudgetSpent"}))
	w.Delete("spender")
	w.Advance(time.Minute)
	g.Expect(w.PlannerWake()).To(BeTemporally("==", w.Now.Truncate(24*time.Hour).Add(24*time.Hour)))
	w.Advance(w.PlannerWake().Sub(w.Now))
	g.Expect(w.states()).To(HaveKeyWithValue("urgent", "Running"))
}
