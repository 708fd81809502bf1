package integration

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// A story takes a job to its end in a world of one node. The manager crashes from the call of arm on.
type story func(w *world, f *form, arm func())

var stories = map[string]story{
	"admission": func(w *world, f *form, arm func()) {
		arm()
		j := f.of(w, "admitted", 2, 4).set("backoffLimit", 0).start()
		j.finish()
		j.awaitSuccess()
	},
	"preemption": func(w *world, f *form, arm func()) {
		victim := f.of(w, "victim", 2, 4).set("backoffLimit", 0).hangsFor(3600).start()
		arm()
		urgent := w.job("urgent", 1, 8).priority("high").start()
		urgent.finish()
		urgent.awaitSuccess()
		victim.awaitAttempt(2)
	},
	"retry": func(w *world, f *form, arm func()) {
		j := f.of(w, "retried", 2, 4).set("backoffLimit", 1).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		arm()
		j.crash()
		j.awaitAttempt(2).crash()
		j.awaitFailure(v1.ReasonBackoffLimitExceeded)
		Eventually(j.livePods).Should(BeEmpty())
	},
	"deadline": func(w *world, f *form, arm func()) {
		j := f.of(w, "overdue", 2, 4).start()
		arm()
		Expect(j.patch(`{"metadata": {"annotations": {%q: "1"}}}`, v1.ActiveDeadlineAnnotation)).To(Succeed())
		j.awaitFailure(v1.ReasonDeadlineExceeded)
		Eventually(j.livePods).Should(BeEmpty())
	},
	"deletion": func(w *world, f *form, arm func()) {
		j := f.of(w, "deleted", 2, 4).hangsFor(3600).start()
		arm()
		w.remove(j.object)
		Eventually(w.gangs).Should(BeEmpty())
		Eventually(j.allPods).Should(BeEmpty())
	},
	"sweep": func(w *world, f *form, arm func()) {
		j := f.of(w, "swept", 2, 4).withBarePods().start()
		j.finish()
		j.awaitSuccess()
		arm()
		w.retain(v1.RetentionSpec{Kinds: []string{f.kind}, TTLSecondsAfterFinished: atOnce})
		Eventually(j.exists).Should(BeFalse())
		Eventually(w.gangs).Should(BeEmpty())
		Eventually(j.allPods).Should(BeEmpty())
	},
}

// podStories are for the kinds whose every pod is a job. Such a pod is never retried or force-deleted.
var podStories = map[string]story{
	"admission": func(w *world, f *form, arm func()) {
		arm()
		j := f.of(w, "admitted", 1, 8).submit()
		j.onlyPod().awaitAttempt(1)
		j.finish()
		Eventually(j.livePods).Should(BeEmpty())
	},
	"preemption": func(w *world, f *form, arm func()) {
		owner, guest := w.child("owner", v1.QueueSpec{Guaranteed: fixture.GPUs(8)}), w.child("guest", v1.QueueSpec{})
		j := f.of(w, "victim", 1, 8).in(guest.Name).submit()
		victim := j.onlyPod().awaitAttempt(1)
		arm()
		owed := w.job("owed", 1, 8).in(owner.Name).start()
		owed.finish()
		owed.awaitSuccess()
		if Eventually(victim.gang).Should(HaveField("Name", "")); f != podForm {
			j.onlyPod().awaitAttempt(1)
		}
	},
	"deadline": func(w *world, f *form, arm func()) {
		j := f.of(w, "overdue", 1, 8).submit()
		pod := j.onlyPod().awaitAttempt(1)
		arm()
		Expect(pod.patch(`{"metadata": {"annotations": {%q: "1"}}}`, v1.ActiveDeadlineAnnotation)).To(Succeed())
		if Eventually(pod.gang).Should(HaveField("Name", "")); f != podForm {
			j.onlyPod().awaitAttempt(1)
		}
	},
	"deletion": func(w *world, f *form, arm func()) {
		j := f.of(w, "deleted", 1, 8).submit()
		j.onlyPod().awaitAttempt(1)
		arm()
		w.remove(j.object)
		Eventually(w.gangs).Should(BeEmpty())
		Eventually(j.allPods).Should(BeEmpty())
	},
}

func storiesOf(f *form) map[string]story {
	if slices.Contains(podForms, f) {
		return podStories
	}
	return stories
}

// outcome words all that should not depend on crashes.
func (w *world) outcome() []string {
	GinkgoHelper()
	lines := []string{fmt.Sprint("GPUs in use: ", w.gpusInUse())}
	for _, gang := range w.gangs() {
		s := gang.Status
		name, _, _ := strings.Cut(gang.Spec.Job.Name, "-") // A replica's name has a random end.
		line := fmt.Sprintf("%s: %s/%s, %d attempts, %d failures, %d preemptions, finalizers %v, stops:", name, s.Phase, s.Reason, s.Attempts, s.Failures, s.Preemptions, gang.Finalizers)
		for _, attempt := range s.History {
			line += " " + string(attempt.Reason)
		}
		lines = append(lines, line)
	}
	return slices.Sorted(slices.Values(lines))
}

// settled reports whether the world's Queue is charged for its running gangs, and for nothing else.
func (w *world) settled() bool {
	var want int64
	for _, gang := range w.gangs() {
		if gang.Status.Phase == v1.GangRunning {
			want += 8
		} else if gang.Status.FinishedAt == nil || len(gang.Finalizers) > 0 {
			return false
		}
	}
	return w.gpusInUse() == want
}

// telling is one story, of one kind of job, in a world of its own.
type telling struct {
	story   string
	form    *form
	when    moment
	crashes *crashes
	outcome []string
}

// tell starts every story for every form at once. The channel is closed when all have ended.
func tell(c *crasher, forms []*form, moments ...moment) ([]*telling, <-chan struct{}) {
	var tellings []*telling
	var running, preparing sync.WaitGroup
	for _, f := range forms {
		preparing.Add(len(storiesOf(f)) * len(moments))
	}
	for _, f := range forms {
		for _, name := range slices.Sorted(maps.Keys(storiesOf(f))) {
			for _, when := range moments {
				t := &telling{story: name, form: f, when: when}
				tellings = append(tellings, t)
				running.Go(func() {
					defer GinkgoRecover()
					prepared := sync.OnceFunc(preparing.Done)
					defer prepared()
					w := newWorld(1, forceDeleteAfter(1))
					GinkgoWriter.Printf("%s is the %s of a %s, with a crash %s\n", w.name, name, f.title, when)
					storiesOf(f)[name](w, f, func() {
						prepared()
						preparing.Wait() // One series of kills then serves them all.
						t.crashes = c.arm(w, when)
					})
					Eventually(w.settled).Should(BeTrue())
					t.outcome = w.outcome()
				})
			}
		}
	}
	done := make(chan struct{})
	go func() {
		running.Wait()
		close(done)
	}()
	return tellings, done
}

var _ = DescribeTable("A manager that crashes at every write comes to the same outcome as one that never does", Serial, Label("crash", "long"),
	func(ctx context.Context, inLegacy bool) {
		// A manager's workers hang in the worlds that are cut off, so another world may get no turn for many managers.
		const patience = 15 * time.Minute
		slowDown(patience)
		own := uncheckedSandbox(ctx, sandbox.Options{Measured: true})
		check(own, checker.Options{Patience: patience, Lag: 30 * time.Second})
		forms := installKinds(ctx, own, inLegacy)
		proxy, err := own.StartProxy(ctx)
		Expect(err).NotTo(HaveOccurred())
		c, manager := newCrasher(proxy), &managerProcess{box: own}
		manager.start(ctx, proxy.Flag)

		told := forms
		if inLegacy {
			told = slices.Concat(forms, podForms) // This sandbox has fewer kinds, and pods need no CRD.
		}
		calm, done := tell(c, told, never)
		Expect(c.run(ctx, manager, proxy, done)).To(BeZero())
		crashed, done := tell(c, told, beforeEachWrite, afterEachWrite)
		kills := c.run(ctx, manager, proxy, done)
		proxy.Intercept(nil)
		manager.Kill()
		manager.start(ctx)

		points, crashedAt := 0, map[moment]sets.Set[string]{}
		for i, t := range crashed {
			base := calm[i/2]
			Expect(t.outcome).To(And(Not(BeEmpty()), Equal(base.outcome)), "the %s of a %s, with a crash %s", t.story, t.form.title, t.when)
			points += t.crashes.count
			crashedAt[t.when] = t.crashes.kinds.Union(crashedAt[t.when])
		}
		// Some other writes are made only by a manager that is quicker than the garbage collector.
		certain := []string{"create gangs", "update gangs", "create pods/binding", "patch pods/status", "delete pods"}
		for _, f := range forms {
			certain = append(certain, "patch "+f.resource(), "patch "+f.resource()+"/status")
			if !f.endless {
				certain = append(certain, "delete "+f.resource())
			}
		}
		for _, when := range []moment{beforeEachWrite, afterEachWrite} {
			Expect(sets.List(crashedAt[when])).To(ContainElements(sets.List(sets.New(certain...))), string(when))
		}
		AddReportEntry("Crashes", fmt.Sprintf("%d kills, at %d writes of %d kinds, in %d stories", kills, points, crashedAt[afterEachWrite].Len(), len(crashed)))
	},
	Entry("for the kinds of the first sandbox", false), Entry("for those of the second", true))
