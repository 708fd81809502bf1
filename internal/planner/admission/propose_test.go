package admission_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// proposal is a gang that the planner has decided on before it is stored.
type proposal struct {
	gang     *v1.Gang
	decision func() gangs.Decision
}

func (w *world) propose(name string, priority int32, nodes int) proposal {
	w.submit(name, priority, nodes, 8)
	gang := w.Gang(name)
	w.Delete(name)
	p := proposal{gang, w.Planner.Propose(gang.DeepCopy())}
	w.Settle()
	return p
}

func TestAProposalHoldsItsRoomUntilItIsRetracted(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	p := w.propose("proposed", 0, 1)
	g.Expect(p.decision().Action).To(Equal(gangs.Admit))
	g.Expect(w.Posts).To(BeZero(), "a post would have its write tried again at once")
	g.Expect(w.Planner.Propose(p.gang.DeepCopy())).To(BeNil())

	w.submit("next", 0, 1, 8)
	g.Expect(w.states()).To(Equal(map[string]string{"next": "NoRoom"}))
	w.Planner.Retract(p.gang)
	g.Expect(w.states()).To(Equal(map[string]string{"next": "Running"}))
}

func TestAProposalThatIsStoredInLineKeepsItsAdmission(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	p := w.propose("proposed", 0, 1)
	w.submit("next", 0, 1, 8)
	w.Submit(p.gang)
	w.Planner.Retract(p.gang)
	NewWithT(t).Expect(w.states()).To(Equal(map[string]string{"proposed": "Running", "next": "NoRoom"}))
}

func TestAProposalEvictsNobodyUntilItIsStored(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("victim", 0, 1, 8)
	p := w.propose("urgent", 1, 1)
	g.Expect(w.states()).To(Equal(map[string]string{"victim": "Running"}))
	w.Submit(p.gang)
	g.Expect(w.states()).To(Equal(map[string]string{"victim": "Stopping", "urgent": "Preempting"}))
}

func TestAProposalMayEvictThoseThatPassedIt(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("runs", 0, 1, 8, deadline(time.Hour))
	p := w.propose("blocked", 0, 2)
	w.start("backfilled", 0, 1, 8, evictable)
	w.Submit(p.gang)
	g.Expect(w.states()).To(HaveKeyWithValue("backfilled", "Running"))
	w.Delete("runs")
	g.Expect(w.states()).To(Equal(map[string]string{"backfilled": "Stopping", "blocked": "Preempting"}))
}
