package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("A TTL", Label("field"), func() {
	DescribeTable("on a wrapper's child doesn't have it run again", func(code int, phase v1.GangPhase, reason v1.Reason) {
		w := newWorld(1)
		child := w.job("brief", 1, 1).set("ttlSecondsAfterFinished", 0).set("backoffLimit", 0).crashes(code)
		j := wrapperForm.of(w, "brief", 1, 0).set("backoffLimit", 0).wrap(child).submit()
		ended := j.await(phase, reason)
		stays(j.status).Should(And(be(phase, reason), HaveField("Attempts", int32(1)), HaveField("Failures", ended.Failures)))
		Expect(j.podsEverSeen()).To(HaveLen(1))
	}, Entry("after a failure", 1, v1.GangFailed, v1.ReasonBackoffLimitExceeded), Entry("after a success", 0, v1.GangSucceeded, v1.ReasonCompleted))

	It("doesn't run while a victim waits", func() {
		w := newWorld(1)
		victim := tfForm.of(w, "victim", 1, 8).set("ttlSecondsAfterFinished", 1).start()
		urgent := w.job("urgent", 1, 8).priority("high").start()
		Consistently(victim.exists, 6*time.Second, time.Second).Should(BeTrue())
		urgent.finish()
		victim.awaitAttempt(2).finish()
		Eventually(victim.exists).Should(BeFalse())
	})

	It("spares a job that is kept, so that a loop that applies it runs it once", func() {
		w := newWorld(1)
		w.retain(v1.RetentionSpec{Kinds: []string{"Job"}, TTLSecondsAfterFinished: atOnce})
		manifest := w.job("synced", 1, 1).annotate(v1.KeepAnnotation, "true").succeedsAfter("100ms").text()
		w.apply(manifest)
		synced := w.existing(jobForm, "synced")
		synced.awaitSuccess()
		later := w.job("later", 1, 1).succeedsAfter("100ms").submit()
		Eventually(func() bool { w.apply(manifest); return later.exists() }).WithPolling(time.Second).Should(BeFalse())
		w.apply(manifest)
		Expect(synced.conditions()).To(HaveKey("Complete"))
		Expect(synced.podsEverSeen()).To(HaveLen(1))
	})
})
