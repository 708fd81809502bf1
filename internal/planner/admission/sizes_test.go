package admission_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func newWorldWithMemory(t *rapid.T, nodes int, queue v1.QueueSpec) *world {
	w := newWorld(t.Context(), 0, queue)
	for i := range nodes {
		w.SetNode(nodeWithMemory(i))
	}
	return w
}

func TestPassingOverLargerGangsStartsTheSameOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, random := NewWithT(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		queue := v1.QueueSpec{Limit: fixture.GPUs(rapid.SampledFrom([]int{20, 100}).Draw(t, "limit"))}
		hasty, thorough := newWorldWithMemory(t, 3, queue), newWorldWithMemory(t, 3, queue)
		for serial := range admission.Front + 30 {
			// The small gangs come last, where they may be passed over.
			pods, gpus := 1+random.IntN(3), 1+random.IntN(8)
			if serial < admission.Front {
				pods, gpus = 2+random.IntN(2), 6
			}
			options := []option{withMemory(1 + random.IntN(600<<10)), deadline(time.Duration(1+random.IntN(4)) * time.Hour)}[:1+min(1, random.IntN(4))]
			hasty.submit(fmt.Sprint(serial), 0, pods, gpus, options...)
			thorough.submit(fmt.Sprint(serial), 0, pods, gpus, options...)
		}
		names := func(w *world) (names []string) {
			w.Settle()
			for _, gang := range w.where(placed) {
				names = append(names, gang.Name)
			}
			return names
		}
		for range 4 {
			thorough.Planner.ForgetRejections()
			running := names(thorough)
			g.Expect(names(hasty)).To(Equal(running))
			ending := running[random.IntN(len(running))]
			hasty.Delete(ending)
			thorough.Delete(ending)
		}
	})
}

func TestALargerGangFarBackLearnsItsNumbersLate(t *testing.T) {
	g, w := NewWithT(t), newFullWorld(t, 3)
	for serial := range 2 * admission.Front {
		w.submit(fmt.Sprint(serial), 0, 3, 8, withMemory(1+serial))
	}
	w.rest()
	last := fmt.Sprint(2*admission.Front - 1)
	w.Delete("running-0")
	w.Advance(2 * time.Second)
	g.Expect(w.Gang("0").Status.Message).To(ContainSubstring("there is room for 1"))
	g.Expect(w.Gang(last).Status.Message).To(ContainSubstring("there is room for 0"))
	w.rest()
	g.Expect(w.Gang(last).Status.Message).To(ContainSubstring("there is room for 1"))
}
