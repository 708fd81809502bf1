package admission_test

import (
	"testing"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestAnEvictionThatIsNotStoredYetEndsWithItsCause(t *testing.T) {
	for name, withdraw := range map[string]func(*world){
		"a deletion": func(w *world) { w.Delete("urgent") },
		"a pause":    func(w *world) { w.Pause("urgent") },
		"a lower priority": func(w *world) {
			w.Edit("urgent", func(gang *v1.Gang) { gang.Spec.Priority = 0 })
			w.Decide()
		},
		"a pause of its queue": func(w *world) {
			w.addQueue("q", v1.QueueSpec{Paused: true})
			w.Decide()
		},
	} {
		g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
		w.start("victim", 0, 1, 8)
		w.submit("urgent", 9, 1, 8)
		w.Decide()
		g.Expect(w.Decision("victim").Action).To(Equal(gangs.Evict))
		withdraw(w)
		g.Expect(w.states()).To(HaveKeyWithValue("victim", "Running"), name)
	}
}

func TestNobodyIsEvictedForRoomThatADeletedGangOnlySeemsToHold(t *testing.T) {
	for podsGo, want := range map[bool]states{true: {"low": "Running", "urgent": "Running"}, false: {"low": "Stopping", "urgent": "Preempting"}} {
		g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
		w.start("low", 0, 1, 8)
		w.start("deleted", 0, 1, 8)
		gang, pod := w.Gang("deleted"), w.Pods("deleted")[0]
		w.Delete("deleted")
		w.Planner.SetGang(gang) // The watch of pods lags behind that of Gangs.
		w.Planner.SetPod(pod)
		w.Planner.RemoveGang(gang)
		w.start("urgent", 9, 1, 8)
		g.Expect(w.states()).To(Equal(states{"low": "Running", "urgent": "Preempting"}))
		if podsGo {
			w.Planner.RemovePod(pod)
		}
		w.Advance(admission.DeletionLag)
		g.Expect(w.states()).To(Equal(want))
	}
}

func TestTheLastAttemptsPodsDontStandForTheNext(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("retried", 0, 1, 8)
	pod := w.Pods("retried")[0]
	w.Requeue("retried")
	w.Terminate("retried")
	w.Planner.SetPod(pod) // The planner's watch of pods lags.
	w.Decide()
	w.Reconcile("retried")
	w.submit("other", 0, 1, 8)
	w.Decide()
	g.Expect(w.Decision("other").Action).To(Equal(gangs.Wait))
}

func TestAGangWhoseWholeAttemptWasMissedIsAdmittedAgain(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
	w.submit("quick", 0, 1, 8)
	w.Decide()
	w.Edit("quick", func(gang *v1.Gang) { gang.Status.Attempts++ })
	g.Expect(w.states()).To(Equal(states{"quick": "Running"}))
}
