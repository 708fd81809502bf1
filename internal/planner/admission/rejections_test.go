package admission_test

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
)

func TestSkippingGangsThatWereToldStartsTheSameOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hasty, thorough := newWorld(t.Context(), 3, v1.QueueSpec{}), newWorld(t.Context(), 3, v1.QueueSpec{})
		thorough.Planner.NeverSkip()
		skipped := map[*world]int32{}
		both := func(act func(*world)) {
			for _, w := range []*world{hasty, thorough} {
				act(w)
				skipped[w] += w.Planner.DecideAndCountSkipped(w.ctx, w.Now)
				w.settleAndStop()
			}
		}
		for serial := range 2 * admission.Front {
			pods, gpus := rapid.IntRange(1, 3).Draw(t, "pods"), rapid.SampledFrom([]int{3, 8}).Draw(t, "gpus")
			limit := deadline(time.Duration(rapid.IntRange(1, 4).Draw(t, "hours")) * time.Hour)
			for _, w := range []*world{hasty, thorough} {
				w.submit(fmt.Sprint(serial), 0, pods, gpus, limit)
			}
		}
		both(func(*world) {})
		names := func(w *world) (names []string) {
			for _, gang := range w.where(placed) {
				names = append(names, gang.Name)
			}
			return names
		}
		for range 8 {
			ending := rapid.SampledFrom(names(hasty)).Draw(t, "ending")
			both(func(w *world) { w.Delete(ending) })
			NewWithT(t).Expect(names(hasty)).To(Equal(names(thorough)))
		}
		NewWithT(t).Expect(skipped[hasty]).To(BeNumerically(">", 0))
		NewWithT(t).Expect(skipped[thorough]).To(BeZero())
	})
}

func TestTheBackOfALongLineLearnsItsPositionWithinASecond(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	for serial := range 2 * admission.Front {
		w.submit(fmt.Sprint(serial), 0, 1, 8)
	}
	w.Settle()
	last := fmt.Sprint(2*admission.Front - 1)
	for serial := admission.Front + 1; serial < 2*admission.Front-1; serial++ {
		w.Delete(fmt.Sprint(serial))
	}
	w.Settle()
	g.Expect(w.Gang(last).Status.Outlook.Position).To(BeEquivalentTo(2*admission.Front - 1))
	w.Advance(admission.FullCycleInterval)
	g.Expect(w.Gang(last).Status.Outlook.Position).To(BeEquivalentTo(admission.Front + 1))
}

func TestAGangThatShunsANodeDoesNotKeepItsLikeFromIt(t *testing.T) {
	w := newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("short", 0, 1, 5, deadline(10*time.Minute))
	w.start("long", 0, 1, 5, deadline(10*time.Hour))
	w.start("blocked", 0, 1, 8)
	w.submit("failed-before", 0, 1, 3, deadline(2*time.Hour), func(gang *v1.Gang) { gang.Status.Memory.AvoidNodes = []string{"1"} })
	w.submit("fresh", 0, 1, 3, deadline(2*time.Hour))
	NewWithT(t).Expect(w.states()).To(HaveKeyWithValue("fresh", "Running"))
}

func TestAPodThatIsTooLargeIsToldTheLargestNode(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("large", 0, 1, 16)
	w.start("wide", 0, 3, 8)
	g.Expect(w.Gang("large").Status.Message).To(HaveSuffix("; no node has more than 8 nvidia.com/gpu"))
	g.Expect(w.Gang("wide").Status.Message).To(HaveSuffix("2 Insufficient nvidia.com/gpu)"))
}
