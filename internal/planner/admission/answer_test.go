package admission_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
)

func TestAnAnswerChangesNothingAndComesTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, queues := NewWithT(t), drawTree(t)
		w := newWorld(t.Context(), rapid.IntRange(2, 5).Draw(t, "nodes"), v1.QueueSpec{})
		for name, spec := range queues {
			w.addQueue(name, spec)
		}
		for serial := range 15 {
			w.Now = w.Now.Add(time.Minute)
			w.settleAndStop()
			name := fmt.Sprint(serial)
			drawGang(t, w, name, rapid.Int32Range(0, 2).Draw(t, "priority"), in(rapid.SampledFrom(slices.Sorted(maps.Keys(queues))).Draw(t, "queue")))
			gang := w.Gang(name)
			w.Delete(name)

			before := w.states()
			plan := w.Planner.Answer(w.ctx, gang, w.Now)
			g.Expect(w.states()).To(Equal(before))
			holdings := w.where(placed)

			w.Submit(gang)
			w.Settle()
			// Its place in line may let a gang ahead of it in, which then has the first claim.
			if slices.ContainsFunc(w.where(func(status *v1.GangStatus) bool { return placed(status) || status.Reservation != nil }), func(other *v1.Gang) bool {
				return other.Name != name && !slices.ContainsFunc(holdings, func(held *v1.Gang) bool { return held.Name == other.Name })
			}) {
				continue
			}
			status, victims := w.Gang(name).Status, []string{}
			for _, victim := range plan.Victims {
				victims = append(victims, string(victim.UID))
			}
			if status.Reason == v1.ReasonRunning {
				status.Reason = v1.ReasonAdmitted // Its pods have started since.
			}
			g.Expect(status.Reason).To(Equal(plan.Reason))
			g.Expect(w.stopping()).To(ConsistOf(victims))
			if plan.Reason == v1.ReasonAdmitted { // A preemptor's nodes are chosen anew while its victims leave.
				g.Expect(status.Placement).To(Equal(plan.Placement))
			}
		}
	})
}

func TestAnAnswerHasAPositionAndAnEstimate(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("runs", 0, 1, 8, deadline(time.Hour))
	w.start("ahead", 0, 1, 8, deadline(2*time.Hour))
	w.submit("supposed", 0, 1, 8)
	gang := w.Gang("supposed")
	w.Delete("supposed")
	NewWithT(t).Expect(w.Planner.Answer(w.ctx, gang, w.Now)).To(And(HaveField("Position", int32(2)), HaveField("EstimatedStart.Time", BeTemporally("~", w.Now.Add(3*time.Hour), time.Second))))
}

func TestAnAnswerCountsOnTheEvictionOfBackfilledGangsAndMovesNoEstimate(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("runs", 0, 1, 8, deadline(time.Hour))
	w.start("blocked", 0, 2, 8, deadline(time.Hour))
	w.start("backfilled", 0, 1, 8, evictable)
	w.start("behind", 0, 2, 8, deadline(time.Hour))
	w.Advance(admission.ForecastInterval)
	w.submit("supposed", 0, 2, 8)
	gang, promised := w.Gang("supposed"), w.Gang("behind").Status.Outlook.EstimatedStart
	w.Delete("supposed")

	g.Expect(w.Planner.Answer(w.ctx, gang, w.Now)).To(HaveField("EstimatedStart.Time", BeTemporally("~", w.Now.Add(3*time.Hour), time.Minute)))
	w.Settle()
	g.Expect(w.Gang("behind").Status.Outlook.EstimatedStart).To(And(Not(BeNil()), Equal(promised)))
}
