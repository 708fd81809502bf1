package integration

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("A watch that lags", Serial, Label("long"), func() {
	It("fails no wrapper for a child that it has only just created", Label("field"), func(ctx context.Context) {
		behindProxy(ctx).Lag("jobs", 2*time.Second)
		w := newWorld(2)
		for _, f := range []*form{mcadForm, wrapperForm} {
			j := f.of(w, f.slug(), 1, 8).set("backoffLimit", 0).start()
			j.finish()
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
			Expect(j.podsEverSeen()).To(HaveLen(1))
		}
	})

	It("restarts no job whose parts are seen to start before it is", func(ctx context.Context) {
		proxy, w := behindProxy(ctx), newWorld(2)
		var all []*job
		for _, f := range formsOf(false) {
			if f != jobForm {
				proxy.Lag(f.resource(), 2*time.Second)
				all = append(all, f.of(w, f.slug(), 1, 1).set("backoffLimit", 0).submit())
			}
		}
		for _, j := range all {
			j.awaitAttempt(1).finish()
		}
		for _, j := range all {
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))), j.form.title)
		}
	})

	It("suspends a job that is preempted before it is seen to be resumed", func(ctx context.Context) {
		proxy, w := behindProxy(ctx), newWorld(1)
		blocker := w.job("blocker", 1, 8).start()
		j := pyTorchForm.of(w, "brief", 1, 8).submit()
		j.await(v1.GangQueued, v1.ReasonNoRoom)
		proxy.Lag(pyTorchForm.resource(), 6*time.Second)
		blocker.finish()
		Eventually(j.workers).ShouldNot(BeEmpty())
		w.job("urgent", 1, 8).priority("high").succeedsAfter("100ms").submit().awaitSuccess()
		proxy.Lag(pyTorchForm.resource(), 0)
		Expect(j.awaitAttempt(2).status().History[0].Reason).To(Equal(v1.ReasonPreempted))
	})

	It("leaves no pod of a job that is deleted before its binding is seen", func(ctx context.Context) {
		proxy, w := behindProxy(ctx), newWorld(1, forceDeleteAfter(2))
		proxy.Lag("pods", 5*time.Second)
		j := jobSetForm.of(w, "fleeting", 1, 8).hangsFor(3600).submit()
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes))
		w.remove(j.object)
		Eventually(w.gangs).Should(BeEmpty())
		Expect(j.livePods()).To(BeEmpty())
	})

	It("lets no pod outlast a stop by changing all the time", func(ctx context.Context) {
		proxy := behindProxy(ctx)
		j := groupForm.of(newWorld(1), "restless", 1, 8).start()
		pod := j.livePods()[0]
		proxy.Lag("pods", 2*time.Second)
		change := func() error {
			return cluster.Patch(ctx, &pod, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {"example.com/now": %q}}}`, time.Now())))
		}
		Expect(change()).To(Succeed())
		j.setPaused(true)
		Eventually(change).Should(MatchError(apierrors.IsNotFound, "NotFound"))
	})

	It("costs a job that succeeded no pod that it keeps for its log", func(ctx context.Context) {
		proxy := behindProxy(ctx)
		j := newWorld(1).mpiJob("done", 1, 8).set("cleanPodPolicy", "Running").start()
		proxy.Lag("pods", 5*time.Second)
		j.finish()
		j.awaitSuccess()
		Expect(j.allPods()).To(ConsistOf(HaveField("Status.Phase", corev1.PodSucceeded)))
	})

	It("costs a PodGroup no pod that an attempt marked and never bound", func(ctx context.Context) {
		behindProxy(ctx).Lag("pods", 5*time.Second)
		j := groupForm.of(newWorld(1), "kept", 1, 8).pods(gated).submit()
		Eventually(j.livePods).Should(ConsistOf(HaveField("Labels", HaveKey(v1.GangLabel))))
		j.requeue()
		Eventually(j.livePods).Should(And(HaveLen(1), ofAttempt("2")))
		ungate(j, j.livePods()...)
		Expect(j.awaitAttempt(2).podsEverSeen()).To(HaveLen(1))
	})

	It("heeds the exit code of a pod that is seen to fail and to be deleted at once", func(ctx context.Context) {
		proxy := behindProxy(ctx)
		j := rayClusterForm.of(newWorld(1), "hopeless", 1, 8).start()
		// The manager can't look at the gang while it waits for a write.
		var waits atomic.Bool
		held, release := context.WithCancel(ctx)
		proxy.Intercept(func(_ context.Context, write sandbox.Write, deliver func() int) bool {
			if write.Resource == "gangs" && write.Namespace == j.name {
				waits.Store(true)
				<-held.Done()
			}
			return deliver() != 0
		})
		Expect(j.patch(`{"metadata": {"annotations": {%q: "64"}}}`, v1.TerminalExitCodesAnnotation)).To(Succeed())
		Eventually(waits.Load).Should(BeTrue())
		pod := j.workers()[0]
		j.exit(pod, 64)
		Eventually(j.allPods).ShouldNot(ContainElement(HaveField("UID", pod.UID)))
		release()
		Expect(j.awaitFailure(v1.ReasonTerminalExitCode).Message).To(ContainSubstring("exited with code 64"))
	})

	DescribeTable("gives away no room of a pod that is force-deleted within its grace period", func(ctx context.Context, lagging string) {
		proxy := behindProxy(ctx)
		w := newWorld(1)
		victim := w.job("victim", 1, 8).hangsFor(12).start()
		w.editQueue(forceDeleteAfter(0))
		Eventually(victim.status).Should(HaveField("Limits.ForceDeleteAfterSeconds.Value", BeZero()))

		proxy.Lag(lagging, time.Second)
		admitted := w.job("urgent", 1, 8).priority("high").start().status().History[0].AdmittedAt
		Expect(admitted.Sub(victim.status().History[0].StoppedAt.Time)).To(BeNumerically(">", 12*time.Second))
	}, Entry("on Gangs", "gangs"), Entry("on pods", "pods"))
})
