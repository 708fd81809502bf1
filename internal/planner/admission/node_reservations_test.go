package admission_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func (w *world) reserve(in, lasts time.Duration, queue string, nodes ...string) v1.NodeReservationSpec {
	start := w.Now.Add(in).Truncate(time.Second)
	spec := v1.NodeReservationSpec{
		NodeSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: corev1.LabelHostname, Operator: metav1.LabelSelectorOpIn, Values: nodes}}},
		Start:        metav1.NewTime(start), End: metav1.NewTime(start.Add(lasts)), Queue: queue,
	}
	w.Reserve(&v1.NodeReservation{ObjectMeta: metav1.ObjectMeta{Name: gangs.Digest(spec)}, Spec: spec})
	return spec
}

// runUntil moves the clock from one thing that happens to the next. Pods end as soon as they are told to.
func (w *world) runUntil(end time.Time, check func()) {
	for w.settleAndStop(); w.Now.Before(end); w.settleAndStop() {
		if check(); w.Wake().Before(end) {
			w.Now = w.Wake()
		} else {
			w.Now = end
		}
	}
}

func TestWhoIsKeptOffReservedNodes(t *testing.T) {
	learned := func(length time.Duration) option {
		return func(gang *v1.Gang) { gang.Spec.Submitter = fmt.Sprint("runs for ", length) }
	}
	for name, c := range map[string]struct {
		in     time.Duration
		queue  string
		job    option
		starts bool
	}{
		"a deadline that ends in time":            {in: time.Hour, job: deadline(59 * time.Minute), starts: true},
		"one that leaves no grace period":         {in: time.Hour, job: deadline(time.Hour - 20*time.Second)},
		"a long deadline, days ahead":             {in: 72 * time.Hour, job: deadline(80 * time.Hour)},
		"no deadline, over a day ahead":           {in: 25 * time.Hour, job: in("q"), starts: true},
		"no deadline, in the last day":            {in: 23 * time.Hour, job: learned(time.Hour)},
		"a learned run time that reaches it":      {in: 30 * time.Hour, job: learned(40 * time.Hour)},
		"one that does not":                       {in: 30 * time.Hour, job: learned(time.Hour), starts: true},
		"an evictable job":                        {in: time.Minute, job: evictable, starts: true},
		"an evictable job with no time to stop":   {in: 30 * time.Second, job: evictable},
		"a job of the queue that it is for":       {queue: "q", job: in("q"), starts: true},
		"a job of any other queue, in the window": {queue: "other", job: deadline(time.Second)},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{})
			for i, length := range []time.Duration{time.Hour, time.Hour, 40 * time.Hour, 40 * time.Hour} {
				w.start(fmt.Sprint("past-", i), 0, 1, 8, learned(length))
				w.Advance(length)
				w.Complete(fmt.Sprint("past-", i))
			}
			window := w.reserve(c.in, time.Hour, c.queue, "0")
			w.start("job", 0, 1, 8, c.job)
			g.Expect(w.Gang("job").Status.Attempts == 1).To(Equal(c.starts), w.Gang("job").Status.Message)
			if !c.starts {
				g.Expect(w.Gang("job").Status.Outlook).To(And(HaveField("EstimatedStart", &window.End), HaveField("LikelyStart", &window.End)))
				w.runUntil(window.End.Time, func() {})
				g.Expect(admitted(w.Gang("job"))).To(BeTemporally("==", window.End.Time))
			}
		})
	}
}

func TestABookingGoesPastAWindowThatItsStartWouldMeet(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.start("running", 0, 1, 8, deadline(4*time.Hour))
	window := w.reserve(5*time.Hour, time.Hour, "", "1")
	w.start("wide", 0, 2, 8, deadline(2*time.Hour))
	g.Expect(w.Gang("wide").Status.Outlook.EstimatedStart).To(Equal(&window.End))
	w.start("filler", 0, 1, 8, deadline(270*time.Minute))
	g.Expect(w.states()).To(HaveKeyWithValue("filler", "Running"))
}

func TestNobodyIsEvictedFromNodesThatThePreemptorMayNotUse(t *testing.T) {
	w := newWorld(t.Context(), 1, v1.QueueSpec{})
	w.start("short", 0, 1, 8, deadline(time.Hour))
	w.reserve(2*time.Hour, time.Hour, "", "0")
	w.submit("urgent", 5, 1, 8)
	NewWithT(t).Expect(w.states()).To(Equal(states{"short": "Running", "urgent": "NoRoom"}))
}

func TestReservedNodesAreFreeAndEveryGangRuns(t *testing.T) {
	var stopped int
	rapid.Check(t, func(t *rapid.T) {
		g, w, serial := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{}), 0
		w.addQueue("other", v1.QueueSpec{})
		var windows []v1.NodeReservationSpec
		check := func() {
			for _, gang := range w.where(placed) {
				for _, window := range windows {
					if !w.Now.Before(window.Start.Time) && w.Now.Before(window.End.Time) && window.Queue != gang.Spec.Queue {
						g.Expect(gang.Status.Placement.Nodes).NotTo(ContainElement(BeElementOf(window.NodeSelector.MatchExpressions[0].Values)))
					}
				}
			}
		}
		minutes := func(t *rapid.T, name string) time.Duration {
			return time.Duration(rapid.IntRange(1, 120).Draw(t, name)) * time.Minute
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				serial++
				drawGang(t, w, fmt.Sprint(serial), rapid.Int32Range(0, 1).Draw(t, "priority"), in(rapid.SampledFrom([]string{"q", "other"}).Draw(t, "queue")))
			},
			"reserve": func(t *rapid.T) {
				nodes := rapid.SliceOfN(rapid.SampledFrom([]string{"0", "1", "2", "3"}), 1, 4).Draw(t, "nodes")
				windows = append(windows, w.reserve(minutes(t, "in"), minutes(t, "lasts"), rapid.SampledFrom([]string{"", "q"}).Draw(t, "for"), nodes...))
			},
			"wait": func(t *rapid.T) { w.runUntil(w.Now.Add(minutes(t, "minutes")), check) },
		})
		w.runUntil(w.Now.Add(4*time.Hour), check)
		for range w.Names() {
			for _, gang := range w.where(running) {
				w.Complete(gang.Name)
			}
			w.settleAndStop()
		}
		for gang := range w.Gangs() {
			g.Expect(gang.Status).To(And(HaveField("FinishedAt", Not(BeNil())), HaveField("Failures", BeZero())), gang.Status.Message)
			if slices.ContainsFunc(gang.Status.History, func(attempt v1.Attempt) bool { return attempt.Reason == v1.ReasonNodeReserved }) {
				stopped++
			}
		}
	})
	NewWithT(t).Expect(stopped).NotTo(BeZero())
}

func TestANewPlanKeepsAGangThatHasNotStartedOffReservedNodes(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.reserve(time.Hour, time.Hour, "", "1")
	w.submit("job", 0, 1, 8)
	w.Reconcile("job")
	w.Decide()
	w.Reconcile("job")
	w.Planner.RequestReplan(admission.ReplanRequest{Gang: gangs.Key(w.Gang("job")), Attempt: 1, Exclude: []string{"0"}, Unfit: "its node was taken"})
	w.Decide()
	g.Expect(w.Decision("job").Action).To(Equal(gangs.Unplaceable))
}
