package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func (m *manifest) after(jobs string) *manifest { return m.annotate(v1.AfterAnnotation, jobs) }

func (j *job) awaitDependency(text string) {
	GinkgoHelper()
	Eventually(j.status).Should(And(be(v1.GangQueued, v1.ReasonDependency), HaveField("Message", ContainSubstring(text))))
}

var _ = Describe("A job that runs after others", func() {
	It("waits out of line for jobs of any kind, even for one that doesn't exist yet", func() {
		w := newWorld(2)
		last := w.job("last", 2, 8).priority("high").after("prep, mpijob/train").submit()
		last.awaitDependency("waits for prep to succeed, and its namespace has no such job yet")
		prep, train := w.job("prep", 1, 8).start(), w.mpiJob("train", 1, 8).after("prep").submit()
		last.awaitDependency("waits for job/prep to succeed; it waits for 1 more")
		w.job("unrelated", 1, 1).start().finish()
		Expect(last.status()).To(And(HaveField("Outlook", BeZero()), HaveField("Memory.InLine", false)))

		prep.finish()
		train.awaitAttempt(1)
		last.awaitDependency("waits for mpijob/train to succeed")
		train.finish()
		Expect(last.awaitAttempt(1).status().Dependencies).To(ConsistOf(HaveField("Job.UID", prep.object.GetUID()), HaveField("Job.UID", train.object.GetUID())))
	})

	It("fails with the job that had to succeed, and so does the next, while after-any runs", func() {
		w := newWorld(1)
		prep := w.job("prep", 1, 1).set("backoffLimit", 0).start()
		train, next := w.job("train", 1, 1).after("prep").submit(), podForm.of(w, "next", 1, 1).after("train").submit()
		tidy := w.job("tidy", 1, 1).annotate(v1.AfterAnyAnnotation, "prep").submit()
		tidy.awaitDependency("waits for job/prep to end")
		prep.crash()
		Expect(train.awaitFailure(v1.ReasonDependencyFailed)).To(And(HaveField("Attempts", BeZero()), HaveField("Message", HaveSuffix("job/prep, which failed with BackoffLimitExceeded"))))
		next.await(v1.GangFailed, v1.ReasonDependencyFailed)
		Expect(next.ownStatus()).To(HaveKeyWithValue("phase", "Failed"))
		tidy.awaitAttempt(1)
	})

	It("keeps a Deployment's pod waiting when the job has failed, since a failed pod would be replaced for ever", func() {
		w := newWorld(1)
		prep := w.job("prep", 1, 1).set("backoffLimit", 0).start()
		server := deploymentForm.of(w, "server", 1, 1).after("prep").submit()
		prep.crash()
		Eventually(w.reasons).Should(ContainElement(v1.ReasonDependencyFailed))
		Consistently(server.allPods, 2*time.Second).Should(ConsistOf(HaveField("Status.Phase", corev1.PodPending)))
	})

	It("loses nothing to a TTL of 0, even if it was submitted while no manager ran", Serial, func() {
		w := newWorld(1)
		prep, slow := w.job("prep", 1, 1).set("ttlSecondsAfterFinished", 0).start(), w.job("slow", 1, 1).start()
		var train *job
		withoutManager(func() {
			train = w.job("train", 1, 1).after("prep, slow").submit()
			prep.finish()
			Eventually(prep.conditions).Should(HaveKey("Complete"))
		})
		Eventually(prep.exists).Should(BeFalse())
		withoutManager(slow.finish)
		train.awaitAttempt(1)
	})

	It("counts nothing for yesterday's job of the same name, once that is deleted", func() {
		w := newWorld(1)
		yesterday := w.job("prep", 1, 1).succeedsAfter("100ms").submit()
		yesterday.awaitSuccess()
		w.remove(yesterday.object)
		train := w.job("train", 1, 1).after("prep").submit()
		train.awaitDependency("no such job yet")

		abandoned := w.job("prep", 1, 1).start()
		train.awaitDependency("waits for job/prep")
		w.remove(abandoned.object)
		train.awaitDependency("job/prep was deleted before it was seen to end")
		w.job("prep", 1, 1).start().finish()
		train.awaitAttempt(1)
	})

	It("waits for a job that has no queue too, and sees its end although its TTL is 0", func() {
		w := newWorld(1)
		prep, train := w.job("prep", 1, 1).unmanaged().set("ttlSecondsAfterFinished", 0).submit(), w.job("train", 1, 1).after("jobs/prep").submit()
		train.awaitDependency("waits for job/prep to succeed")
		prep.awaitSize(1)
		prep.finish()
		train.awaitAttempt(1)
	})

	It("names a cycle, and goes on once that is broken", func() {
		w := newWorld(1)
		a, b, c := w.job("a", 1, 1).after("c").submit(), w.job("b", 1, 1).after("a").submit(), w.job("c", 1, 1).after("b").submit()
		Expect(a.await(v1.GangQueued, v1.ReasonDependencyCycle).Message).To(HaveSuffix("job/a after job/c after job/b after job/a"))
		b.await(v1.GangQueued, v1.ReasonDependencyCycle)
		c.await(v1.GangQueued, v1.ReasonDependencyCycle)
		Expect(a.patch(`{"metadata": {"annotations": {%q: null}}}`, v1.AfterAnnotation)).To(Succeed())
		a.awaitAttempt(1)
		b.awaitDependency("waits for job/a")
		c.awaitDependency("waits for job/b")
		Consistently(b.status, time.Second).Should(HaveField("Attempts", BeZero()))
	})

	It("is refused if its list is malformed", func() {
		w := newWorld(0)
		Expect(cluster.Create(w.ctx, w.job("train", 1, 1).after("prep; fetch").object())).To(MatchError(ContainSubstring("must be the names of up to 64 jobs")))
	})
})
