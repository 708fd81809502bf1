package admission_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
)

// taughtWorld has two nodes, and has learned that "long" jobs take 10 hours, and "short" ones 10 minutes. A long job has one node, and
// a gang "wide" waits for both.
func taughtWorld(t *testing.T) *world {
	w := newWorld(t.Context(), 2, v1.QueueSpec{})
	for range 2 {
		w.ranFor(10*time.Hour, "long-0", 1)
		w.ranFor(10*time.Minute, "short-0", 1)
	}
	w.start("long-1", 0, 1, 8)
	w.start("wide", 0, 2, 8)
	return w
}

// backfilledOnAGuess reports whether a running gang was backfilled on a guess, and whether one has outlived it.
func (w *world) backfilledOnAGuess() (guessed, outlived bool) {
	for _, gang := range w.where(running) {
		ran := w.Now.Sub(gang.Status.History[len(gang.Status.History)-1].AdmittedAt.Time)
		for _, terms := range gang.Status.Memory.Passed {
			if terms.GuessSeconds != nil {
				guessed, outlived = true, outlived || ran >= time.Duration(*terms.GuessSeconds)*time.Second
			}
		}
	}
	return guessed, outlived
}

func TestJobsWithNoDeadlineAreBackfilledOnAGuess(t *testing.T) {
	g, w := NewWithT(t), taughtWorld(t)
	w.Advance(time.Minute)
	w.start("long-2", 0, 1, 8)
	w.start("new", 0, 1, 8)
	for range 3 {
		w.start("short-1", 0, 1, 8)
		g.Expect(w.states()).To(HaveKeyWithValue("short-1", "Running"))
		w.Advance(10 * time.Minute)
		w.Delete("short-1")
	}
	w.Advance(admission.ForecastInterval)
	g.Expect(w.states()).To(And(HaveKeyWithValue("new", "RoomBooked"), HaveKeyWithValue("long-2", "RoomBooked")))
}

func TestJobsThatAreBackfilledOnAGuessDoNotMakeRoomForEachOther(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	for range 2 {
		w.ranFor(10*time.Hour, "long-0", 1)
		w.ranFor(time.Hour, "medium-0", 1)
		w.ranFor(10*time.Minute, "short-0", 1)
	}
	w.start("long-1", 0, 1, 8)
	w.start("wide", 0, 2, 8)
	w.start("medium-1", 0, 1, 8)
	w.Delete("long-1")
	w.start("short-1", 0, 1, 8)
	g.Expect(w.states()).To(Equal(states{"medium-1": "Running", "short-1": "RoomBooked", "wide": "NoRoom"}))
}

func TestAWrongGuessStopsNothingAndIsNotRepeated(t *testing.T) {
	g, w := NewWithT(t), taughtWorld(t)
	w.start("short-1", 0, 1, 8)
	w.Advance(12 * time.Minute)
	w.Delete("short-1")
	g.Expect(w.RestartPlanner()).To(Succeed())
	w.equip(2, v1.QueueSpec{})
	w.Planner.SetGang(ended(w, "short-8", 10*time.Minute))
	w.Planner.SetGang(ended(w, "short-9", 10*time.Minute))
	w.start("short-2", 0, 1, 8)
	g.Expect(w.states()).To(HaveKeyWithValue("short-2", "RoomBooked"))

	w = taughtWorld(t)
	w.start("short-1", 0, 1, 8)
	w.Delete("long-1")
	w.Advance(100 * time.Hour)
	g.Expect(w.states()).To(Equal(states{"short-1": "Running", "wide": "NoRoom"}))
}

// ended returns a stored Gang like long-1 that has succeeded.
func ended(w *world, name string, ran time.Duration) *v1.Gang {
	gang := w.Gang("long-1").DeepCopy()
	gang.Name, gang.Spec.Job.Name = name, name
	gang.Status = v1.GangStatus{Phase: v1.GangSucceeded, Attempts: 1, ActiveSeconds: int64(ran.Seconds()), FinishedAt: &gang.Spec.QueuedAt}
	return gang
}

func TestALikelyStartIsCorrectedAsAJobOutlivesItsGuess(t *testing.T) {
	g, w := NewWithT(t), taughtWorld(t)
	started := w.Now
	likely := func(hours time.Duration) OmegaMatcher {
		return And(HaveField("LikelyStart.Time", BeTemporally("~", started.Add(hours*time.Hour), 5*time.Minute)), HaveField("EstimatedStart", BeNil()))
	}
	w.Advance(admission.ForecastInterval)
	g.Expect(w.Gang("wide").Status.Outlook).To(likely(10))
	for w.Now.Before(started.Add(11 * time.Hour)) {
		w.Advance(min(time.Hour, w.PlannerWake().Sub(w.Now)))
	}
	g.Expect(w.Gang("wide").Status.Outlook.LikelyStart.Time).To(BeTemporally(">", started.Add(14*time.Hour)))
}

func TestALikelyStartAllowsForOverstatedDeadlines(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	for range 2 {
		w.ranFor(time.Hour, "first", 1, deadline(4*time.Hour))
	}
	for _, name := range []string{"first", "second", "third"} {
		w.start(name, 0, 1, 8, deadline(8*time.Hour))
	}
	w.Advance(admission.ForecastInterval)
	in := func(d time.Duration) OmegaMatcher { return BeTemporally("~", w.Now.Add(d), time.Minute) }
	NewWithT(t).Expect(w.Gang("third").Status.Outlook).To(And(HaveField("LikelyStart.Time", in(4*time.Hour)), HaveField("EstimatedStart.Time", in(16*time.Hour))))
}

func TestALargeGangMayBorrowFromTheSecondHoldToTheFifth(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	for range 2 {
		w.ranFor(100*time.Hour, "long-0", 1)
	}
	w.start("long-1", 0, 1, 8)
	w.start("wide", 0, 2, 8)
	for hold, large := range []string{"RoomBooked", "Running", "Running", "Running", "Running", "RoomBooked"} {
		w.start("small", 0, 1, 7)
		w.start("large", 0, 1, 8)
		g.Expect(w.states()).To(HaveKeyWithValue("large", large), "in hold %d", hold+1)
		w.Delete("large")
		g.Expect(w.states()).To(HaveKeyWithValue("small", "RoomBooked"))
		w.Advance(time.Hour<<hold + time.Second)
		w.Advance(2 * time.Minute)
		w.Delete("small")
	}
}
