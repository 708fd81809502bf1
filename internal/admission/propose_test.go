package admission

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

// proposal has the planner decide on a gang that is not stored. store then creates it as it was proposed.
func (w *world) proposal(name string, priority int32, nodes int) (e *entry, store func()) {
	w.submit(name, priority, nodes, 8)
	gang := w.records[name]
	w.delete(name)
	e = w.propose(gang.DeepCopy())
	w.settleAll()
	return e, func() {
		w.records[name] = gang
		w.SetGang(gang)
	}
}

func TestAProposalHoldsItsRoomUntilItIsRetracted(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	e, _ := w.proposal("proposed", 0, 1)
	g.Expect(e.verdict.Decision).To(Equal(ledger.Admit))
	g.Expect(w.posts).To(BeZero(), "a post would have its write tried again at once")
	g.Expect(w.propose(e.gang.DeepCopy())).To(BeNil())

	w.submit("next", 0, 1, 8)
	g.Expect(w.states()).To(Equal(map[string]string{"next": "NoRoom"}))
	w.retract(e.key)
	g.Expect(w.states()).To(Equal(map[string]string{"next": "Running"}))
}

func TestAProposalThatIsStoredInLineKeepsItsAdmission(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	e, store := w.proposal("proposed", 0, 1)
	w.submit("next", 0, 1, 8)
	store()
	w.retract(e.key)
	NewWithT(t).Expect(w.states()).To(Equal(map[string]string{"proposed": "Running", "next": "NoRoom"}))
}

func TestAProposalEvictsNobodyUntilItIsStored(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("victim", 0, 1, 8)
	_, store := w.proposal("urgent", 1, 1)
	g.Expect(w.states()).To(Equal(map[string]string{"victim": "Running"}))
	store()
	g.Expect(w.states()).To(Equal(map[string]string{"victim": "Stopping", "urgent": "Preempting"}))
}

func TestAProposalMayEvictThoseThatPassedIt(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("runs", 0, 1, 8, deadline(time.Hour))
	_, store := w.proposal("blocked", 0, 2)
	w.start("passer", 0, 1, 8, evictable)
	store()
	g.Expect(w.states()).To(HaveKeyWithValue("passer", "Running"))
	w.delete("runs")
	g.Expect(w.states()).To(Equal(map[string]string{"passer": "Stopping", "blocked": "Preempting"}))
}
