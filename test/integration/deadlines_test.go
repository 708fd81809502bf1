package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("Deadlines", func() {
	forEachKind(func(newJob kind) {
		It("sums run time over attempts, and fails the job in its own status", func() {
			w := newWorld(1)
			j := newJob(w, "long", 1, 8).set("activeDeadlineSeconds", 3600).start()
			w.job("meanwhile", 1, 0).succeedsAfter("2s").submit().awaitSuccess()
			urgent := w.job("urgent", 1, 8).priority("high").start()
			deadline := time.Duration(j.status().ActiveSeconds+2) * time.Second
			Expect(j.setField("activeDeadlineSeconds", fmt.Sprint(deadline.Seconds()))).To(Succeed())
			w.job("while-it-waits", 1, 0).succeedsAfter("3s").submit().awaitSuccess()
			urgent.finish()

			status := j.awaitFailure(v1.ReasonDeadlineExceeded)
			Expect(status.History).To(HaveExactElements(HaveField("Reason", v1.ReasonPreempted), HaveField("Reason", v1.ReasonDeadlineExceeded)))
			second := status.History[1]
			Expect(second.StoppedAt.Sub(second.AdmittedAt.Time)).To(And(BeNumerically(">=", 2*time.Second), BeNumerically("<", deadline)))
			Expect(j.livePods()).To(BeEmpty())
			j.awaitEvent(v1.ReasonDeadlineExceeded, "in 2 attempts; its deadline is "+deadline.String())
		})

		DescribeTable("ends a quiet job of each kind on time, however long it had waited", Label("field"), func(inLegacy bool) {
			if inLegacy {
				use(legacy)
			}
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
			var quiet []*job
			for _, f := range formsOf(inLegacy) {
				quiet = append(quiet, f.of(w, f.slug(), 1, 1).set("activeDeadlineSeconds", 5).submit())
			}
			for _, j := range quiet {
				j.await(v1.GangQueued, v1.ReasonQueuePaused)
			}
			Consistently(w.gangs, 6*time.Second, time.Second).Should(HaveEach(HaveField("Status.Phase", v1.GangQueued)))
			w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
			for _, j := range quiet {
				Expect(j.awaitFailure(v1.ReasonDeadlineExceeded).ActiveSeconds).To(BeNumerically("~", 7, 2), j.form.title)
			}
		}, Entry("of the first sandbox", false), Entry("of the second", true))

		It("gives each attempt its whole start timeout, from its own admission", Label("field"), func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
			j := w.job("pulling", 2, 4).annotate(v1.StartTimeoutAnnotation, "12").script(sandbox.NeverStart, "true").submit()
			j.await(v1.GangQueued, v1.ReasonQueuePaused)
			Consistently(j.status, 8*time.Second, time.Second).Should(HaveField("Attempts", int32(0)))
			w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
			j.await(v1.GangStarting, v1.ReasonAdmitted)
			Consistently(j.status, 6*time.Second, time.Second).Should(be(v1.GangStarting, v1.ReasonAdmitted))
			j.startByHand(2)
			Expect(j.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
		})

		It("applies an edited deadline at once, even to a job that waits", func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.MaxActiveDeadlineSeconds = new(int32(3600)) })
			j := newJob(w, "edited", 1, 8).set("activeDeadlineSeconds", 7200).start()
			Expect(j.status().Limits.ActiveDeadlineSeconds).To(HaveValue(Equal(v1.Limit{Value: 3600, Source: v1.FromQueue})))
			j.setPaused(true)
			j.await(v1.GangPaused, v1.ReasonPaused)

			Expect(j.setField("activeDeadlineSeconds", "0")).To(Succeed())
			Expect(j.awaitFailure(v1.ReasonDeadlineExceeded).Attempts).To(BeEquivalentTo(1))
		})
	})
})
