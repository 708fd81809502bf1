package admission_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func maxIdle(d time.Duration) v1.QueueSpec {
	return v1.QueueSpec{Backfill: v1.BackfillPolicy{MaxIdleSeconds: new(int32(d / time.Second))}}
}

func TestEachHoldIsTwiceAsLongAsTheLast(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, maxIdle(10*time.Minute))
	w.start("endless", 0, 1, 1)
	w.start("wide", 0, 2, 8)
	for _, hold := range []time.Duration{10 * time.Minute, 20 * time.Minute, 40 * time.Minute} {
		w.start("borrower", 0, 1, 8)
		w.Advance(hold - time.Second)
		g.Expect(w.states()).To(HaveKeyWithValue("borrower", "RoomBooked"))
		w.Advance(2 * time.Second)
		g.Expect(w.states()).To(HaveKeyWithValue("borrower", "Running"))
		w.Advance(time.Hour)
		w.Delete("borrower")
	}
	w.Delete("endless")
	g.Expect(w.states()).To(Equal(states{"wide": "Running"}))
}

func TestIdlingIsBoundedWhateverWaits(t *testing.T) {
	patient := func(gang *v1.Gang) { gang.Spec.PreemptionPolicy = corev1.PreemptNever }
	g, w := NewWithT(t), newWorld(t.Context(), 4, maxIdle(10*time.Minute))
	w.addQueue("other", v1.QueueSpec{})
	w.start("endless", 0, 1, 1)
	w.start("wide", 0, 4, 8, patient)
	w.start("wider", 0, 4, 8)
	for i := range 8 {
		w.start(fmt.Sprint(i), 0, 1, 4)
	}
	w.start("brief", 0, 1, 4, in("other"), deadline(time.Minute))
	g.Expect(w.states()).To(And(HaveKeyWithValue("brief", "Running"), HaveKeyWithValue("0", "RoomBooked")))
	w.Delete("brief")
	w.Advance(10*time.Minute + time.Second)
	g.Expect(w.where(running)).To(HaveLen(8))
	g.Expect(w.states()).To(HaveKeyWithValue("7", "NoRoom"), "the newest is the one that waits")
	w.Delete("endless")
	g.Expect(w.stopping()).To(BeEmpty())
}

// Jobs of one priority, with no deadlines, arrive for ever, and keep more than the pool busy.
func TestAWideGangOutlastsAnyStream(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const idle = 10 * time.Minute
		nodes, longest := rapid.IntRange(2, 4).Draw(t, "nodes"), rapid.IntRange(1, 90).Draw(t, "minutes")
		g, w := NewWithT(t), newWorld(t.Context(), nodes, maxIdle(idle))
		learns := rapid.Bool().Draw(t, "learns")
		runs, gpus := map[string]time.Duration{}, map[string]int{}
		waiting := func() []*v1.Gang { return w.where(func(status *v1.GangStatus) bool { return status.Memory.InLine }) }
		refill := func() {
			for len(waiting()) < 4 {
				name := fmt.Sprintf("%04d", len(runs))
				runs[name], gpus[name] = time.Duration(rapid.IntRange(1, longest).Draw(t, "runs"))*time.Minute, rapid.SampledFrom([]int{4, 8}).Draw(t, "gpus")
				w.start(name, 0, 1, gpus[name])
			}
		}
		refill()
		w.start("wide", 0, nodes, 8)
		// Those ahead of it start one by one. The holds then double until one is as long as a job, with a loan after each.
		due := w.Now.Add(15*time.Duration(longest)*time.Minute + 2*idle)
		if learns {
			due = due.Add(31 * idle) // Large gangs may borrow during the first five holds.
		}
		for !running(&w.Gang("wide").Status) {
			g.Expect(w.Now).To(BeTemporally("<", due))
			w.Now = w.Now.Add(time.Minute)
			for _, gang := range w.where(running) {
				if w.Now.Sub(admitted(gang)) < runs[gang.Name] {
					continue
				}
				if learns {
					w.Complete(gang.Name)
				}
				w.Delete(gang.Name)
			}
			g.Expect(w.stopping()).To(BeEmpty())
			refill()
			for _, gang := range waiting() {
				g.Expect(slices.ContainsFunc(w.where(running), func(other *v1.Gang) bool {
					return gpus[other.Name] == gpus[gang.Name] && other.Name > gang.Name
				})).To(BeFalse(), "a newer job has passed %s, which is like it", gang.Name)
			}
		}
	})
}
