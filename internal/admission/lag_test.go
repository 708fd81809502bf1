package admission

import (
	"testing"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

func TestAnEvictionThatIsNotStoredYetEndsWithItsCause(t *testing.T) {
	for name, withdraw := range map[string]func(*world){
		"a deletion": func(w *world) { w.delete("urgent") },
		"a pause": func(w *world) {
			w.write("urgent", func(gang *v1.Gang) { gang.Status.Phase, gang.Status.Memory.InLine = v1.GangPaused, false })
		},
	} {
		g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
		w.start("victim", 0, 1, 8)
		w.submit("urgent", 9, 1, 8)
		w.decide()
		g.Expect(w.verdict("victim").Decision).To(Equal(ledger.Evict))
		withdraw(w)
		g.Expect(w.states()).To(HaveKeyWithValue("victim", "Running"), name)
	}
}

func TestNobodyIsEvictedForRoomThatADeletedGangOnlySeemsToHold(t *testing.T) {
	for podsGo, want := range map[bool]states{true: {"low": "Running", "urgent": "Running"}, false: {"low": "Stopping", "urgent": "Preempting"}} {
		g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
		w.start("low", 0, 1, 8)
		w.start("deleted", 0, 1, 8)
		w.RemoveGang(w.records["deleted"])
		delete(w.records, "deleted")
		w.start("urgent", 9, 1, 8)
		g.Expect(w.states()).To(Equal(states{"low": "Running", "urgent": "Preempting"}))
		if podsGo {
			w.removePods("deleted")
		}
		w.pass(departureLag)
		g.Expect(w.states()).To(Equal(want))
	}
}

func TestTheLastAttemptsPodsDontStandForTheNext(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("retried", 0, 1, 8)
	w.write("retried", backInLine)
	w.decide()
	w.obey("retried")
	w.submit("other", 0, 1, 8)
	w.decide()
	g.Expect(w.verdict("other").Decision).To(Equal(ledger.Wait))
}

func TestAGangWhoseWholeAttemptWasMissedIsAdmittedAgain(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("quick", 0, 1, 8)
	w.decide()
	w.write("quick", func(gang *v1.Gang) { gang.Status.Attempts++ })
	g.Expect(w.states()).To(Equal(states{"quick": "Running"}))
}
