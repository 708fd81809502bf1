package integration

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func (w *world) deleteNamespace() {
	GinkgoHelper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}}
	w.remove(namespace)
	Eventually(func() error { return cluster.Get(w.ctx, client.ObjectKeyFromObject(namespace), namespace) }).Should(Satisfy(apierrors.IsNotFound))
}

func (j *job) requeue() {
	GinkgoHelper()
	Expect(j.patch(`{"metadata": {"annotations": {%q: "%d"}}}`, v1.RequeueAnnotation, j.status().Attempts)).To(Succeed())
}

var _ = Describe("What gets stuck elsewhere", Label("field"), func() {
	It("forces a dead node's pod out after forceDeleteAfterSeconds, and starts afresh under the same names", func() {
		w := newWorld(3, forceDeleteAfter(5))
		j := pyTorchForm.of(w, "ranks", 2, 8).set("backoffLimit", 0).hangsFor(5).start()
		first := j.livePods()
		Expect(cluster.FreezeNode(w.ctx, w.nodes[1])).To(Succeed())
		j.await(v1.GangRunning, v1.ReasonShortOfMembers)
		j.requeue()
		Eventually(j.workers).Should(HaveEach(HaveField("DeletionTimestamp", Not(BeNil()))))
		graceEnds := j.workers()[0].DeletionTimestamp.Time
		Eventually(j.status).Should(HaveField("Attempts", int32(2)))
		Expect(j.status().History[1].AdmittedAt.Sub(graceEnds)).To(And(BeNumerically(">", 0), BeNumerically("<", 15*time.Second)))

		Expect(j.await(v1.GangRunning, v1.ReasonRunning).Failures).To(BeZero())
		for _, old := range first {
			Expect(j.allPods()).To(ContainElement(And(HaveField("Name", old.Name), HaveField("UID", Not(Equal(old.UID))))))
		}
	})

	It("names the pod that a finalizer holds, and spends no retry on the wait", func() {
		w := newWorld(2, forceDeleteAfter(1))
		j := pyTorchForm.of(w, "ranks", 2, 8).set("backoffLimit", 0).start()
		pod := j.workers()[0]
		w.setFinalizers(&pod, `["example.com/audit"]`)
		j.requeue()
		Expect(j.await(v1.GangStopping, v1.ReasonPodsRemain)).To(And(HaveField("Message", ContainSubstring(pod.Name)), HaveField("Attempts", int32(1))))
		w.setFinalizers(&pod, "null")
		Expect(j.awaitAttempt(2).status().Failures).To(BeZero())
	})

	It("lets others start while a victim's pod won't go, and forces that out in time", func() {
		w := newWorld(2, forceDeleteAfter(10))
		w.occupy(w.nodes[1], 4)
		victim := w.job("victim", 1, 8).hangsFor(3600).start()
		urgent := w.job("urgent", 1, 8).priority("high").submit()
		victim.await(v1.GangStopping, v1.ReasonPreempted)
		small := w.job("small", 1, 4).start()
		Expect(small.status().History[0].AdmittedAt.Time).To(BeTemporally("<", urgent.awaitAttempt(1).status().History[0].AdmittedAt.Time))
	})

	It("lets go of a wrapper around a kind that isn't installed, and of its namespace", func() {
		use(legacy)
		w := newWorld(1)
		j := oldMCADForm.of(w, "hopeful", 2, 0).wrap(pyTorchForm.of(w, "hopeful", 1, 8)).submit()
		Expect(j.await(v1.GangFailed, v1.ReasonInvalidJob).Message).To(ContainSubstring("the cluster has no kind PyTorchJob"))
		Expect(w.gpusInUse()).To(BeZero())
		w.remove(j.object)
		Eventually(j.exists).Should(BeFalse())
		w.deleteNamespace()
	})

	It("lets a namespace with running, waiting and half-preempted jobs be deleted, and gives their room to others", func() {
		w, other := newWorld(2, forceDeleteAfter(8)), newWorld(0)
		w.mpiJob("running", 1, 8).priority("high").hangsFor(3600).start()
		victim := w.job("victim", 1, 8).hangsFor(3600).start()
		w.job("urgent", 1, 8).priority("medium").submit()
		victim.await(v1.GangStopping, v1.ReasonPreempted)
		w.job("waiting", 1, 8).submit()
		m := other.job("elsewhere", 2, 8)
		m.meta.Labels[v1.QueueLabel] = w.name
		elsewhere := m.submit()
		w.deleteNamespace()
		elsewhere.awaitAttempt(1)
	})

	It("charges the survivors of an evicted worker until they are gone", func() {
		w := newWorld(2, gpuLimit(6), forceDeleteAfter(3))
		j := w.mpiJob("evicted", 3, 2).set("cleanPodPolicy", "Running").set("backoffLimit", 0).hangsFor(3600).start()
		next := w.job("next", 1, 2).submit()
		next.await(v1.GangQueued, v1.ReasonQueueFull)
		w.setStatus(j.workers()[0], func(status *corev1.PodStatus) { status.Phase, status.Reason = corev1.PodFailed, "Evicted" })
		Eventually(next.podsEverSeen).ShouldNot(BeEmpty())
		Expect(j.livePods()).To(BeEmpty())
		Expect(j.await(v1.GangFailed, v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(1))))
	})

	It("runs jobs with the longest names, or says why not, and holds no room for those", func() {
		w := newWorld(1)
		twins := []*job{w.job(strings.Repeat("n", 62)+"a", 1, 1).start(), w.job(strings.Repeat("n", 62)+"b", 1, 1).start()}
		Expect(twins[0].gang().Name).NotTo(Equal(twins[1].gang().Name))
		for _, f := range []*form{mcadForm, wrapperForm} {
			m := f.of(w, "short", 1, 1).wrap(w.job("short", 1, 1))
			m.meta.Name = f.slug() + strings.Repeat("n", 253-len(f.slug()))
			Expect(m.submit().await(v1.GangFailed, v1.ReasonInvalidJob)).To(And(HaveField("Message", ContainSubstring("63")), HaveField("Attempts", int32(0))))
		}
	})
})
