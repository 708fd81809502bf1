package integration

import (
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Stopping", func() {
	It("holds a force-deleted pod's room until the longer grace of its first delete ends", func() {
		w := newWorld(1)
		victim := w.job("victim", 1, 8).hangsFor(8).start()
		w.editQueue(forceDeleteAfter(0))
		Eventually(victim.status).Should(HaveField("Limits.ForceDeleteAfterSeconds", v1.Limit{Value: 0, Source: v1.FromQueue}))

		urgent := w.job("urgent", 1, 8).priority("high").submit()
		Eventually(victim.status).Should(HaveField("Message", ContainSubstring("may run until")))
		Eventually(victim.allPods).Should(BeEmpty())
		admitted := urgent.awaitAttempt(1).status().History[0].AdmittedAt
		Expect(admitted.Sub(victim.status().History[0].StoppedAt.Time)).To(BeNumerically(">", 8*time.Second))
	})

	It("reports a foreign finalizer, gives the room back, and waits to start again", func() {
		w := newWorld(1, forceDeleteAfter(1))
		victim := w.mpiJob("victim", 1, 8).start()
		pod := victim.workers()[0]
		w.setFinalizers(&pod, `["example.com/audit"]`)

		w.job("urgent", 1, 8).priority("high").succeedsAfter("100ms").submit().awaitSuccess()
		Expect(victim.await(v1.GangStopping, v1.ReasonPodsRemain).Message).To(ContainSubstring("victim-worker-0 is held by the finalizer example.com/audit"))
		w.setFinalizers(&pod, "null")
		Expect(victim.awaitAttempt(2).status().Failures).To(BeZero())
		Expect(victim.events()).To(ContainElement(HavePrefix("PodsRemain")))
	})

	It("keeps a pod valid when the cap is shorter than its preStop sleep", func() {
		w := newWorld(1)
		j := w.job("sleeper", 1, 1).annotate(v1.ForceDeleteAfterAnnotation, "7").pods(func(pod *corev1.PodSpec) {
			pod.Containers[0].Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 20}}}
		}).start()
		Expect(j.workers()[0].Spec).To(And(
			HaveField("TerminationGracePeriodSeconds", HaveValue(BeEquivalentTo(7))),
			HaveField("Containers", ConsistOf(HaveField("Lifecycle.PreStop.Sleep.Seconds", int64(7))))))
	})

	forEachKind(func(newJob kind) {
		DescribeTable("charges a deleted job until its pods are gone, and then leaves nothing", func(cascade metav1.DeletionPropagation) {
			w := newWorld(2, gpuLimit(8), forceDeleteAfter(2))
			doomed := newJob(w, "doomed", 1, 8).hangsFor(3600).start()
			next := w.job("next", 1, 8).submit()
			next.await(v1.GangQueued, v1.ReasonQueueFull)

			w.remove(doomed.object, client.PropagationPolicy(cascade))
			next.awaitAttempt(1)
			Expect(doomed.livePods()).To(BeEmpty())
			Eventually(doomed.gang).Should(HaveField("Name", ""))
		},
			Entry("in the background", metav1.DeletePropagationBackground),
			Entry("as orphans", metav1.DeletePropagationOrphan),
		)

		It("pauses and resumes at no cost", func() {
			w := newWorld(1)
			j := newJob(w, "restless", 2, 4).set("backoffLimit", 0).start()
			for attempt := int32(2); attempt <= 3; attempt++ {
				j.setPaused(true)
				j.await(v1.GangPaused, v1.ReasonPaused)
				Expect(j.livePods()).To(BeEmpty())
				j.setPaused(false)
				j.awaitAttempt(attempt)
			}
			Expect(j.status().Failures).To(BeZero())
		})

		It("counts a TTL from the gang's end, and then deletes the job", func() {
			w := newWorld(1)
			brief := newJob(w, "brief", 1, 1).set("ttlSecondsAfterFinished", 0).succeedsAfter("1s").submit()
			kept := newJob(w, "kept", 1, 1).set("ttlSecondsAfterFinished", 0).annotate(v1.KeepAnnotation, "true").succeedsAfter("100ms").submit()
			kept.awaitSuccess()
			Eventually(func() error { return cluster.Get(w.ctx, w.key("brief"), brief.object.DeepCopy()) }).Should(Satisfy(apierrors.IsNotFound))
			Expect(kept.read().GetDeletionTimestamp()).To(BeNil())
		})
	})

	It("starts a job afresh if its Gang is deleted", func() {
		w := newWorld(1)
		j := w.job("orphan", 1, 8).start()
		w.remove(new(j.gang()))
		j.awaitAttempt(2)
	})

	Describe("with cleanPodPolicy", func() {
		It("All deletes terminated pods too", func() {
			j := newWorld(1).mpiJob("tidy", 2, 4).set("cleanPodPolicy", "All").succeedsAfter("500ms").submit()
			Expect(j.awaitSuccess().Failures).To(BeZero())
			Eventually(j.allPods).Should(BeEmpty())
		})

		It("None keeps live pods, charged, until a gang needs the room", func() {
			w := newWorld(1)
			j := w.mpiJob("untidy", 2, 3).set("cleanPodPolicy", "None").succeedsAfter("500ms").submit()
			j.awaitSuccess()
			w.job("small", 1, 2).start()
			Expect(j.workers()).To(HaveLen(2))
			Eventually(w.gpusInUse).Should(BeEquivalentTo(8))

			w.job("large", 1, 6).start()
			Expect(j.livePods()).To(BeEmpty())
			Expect(j.status()).To(be(v1.GangSucceeded, v1.ReasonCompleted))
		})

		It("None keeps them no longer than the deadline", func() {
			j := newWorld(1).mpiJob("untidy", 1, 8).set("cleanPodPolicy", "None").set("activeDeadlineSeconds", 3600).succeedsAfter("100ms").submit()
			status := j.awaitSuccess()
			Expect(status.Placement).NotTo(BeNil())
			Expect(j.setField("activeDeadlineSeconds", strconv.FormatInt(status.ActiveSeconds+3, 10))).To(Succeed())
			Eventually(j.livePods).Should(BeEmpty())
		})
	})
})
