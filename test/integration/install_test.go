package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("Starting up", Serial, func() {
	It("refuses a cluster older than 1.36", func(ctx context.Context) {
		_, err := ownSandbox(ctx, sandbox.Options{EmulatedVersion: "1.35", Bare: true}).Run(ctx, "batch-lifecycle", "", "run", "--health-probe-bind-address=0")
		Expect(err).To(MatchError(ContainSubstring("the cluster is Kubernetes 1.35, and batch-lifecycle needs 1.36 or later")))
	})

	It("runs on 1.36, but not without its policies", func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{EmulatedVersion: "1.36"})
		Expect(own.StartMPIOperator(ctx)).To(Succeed())
		Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
		Expect(own.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
		w := newWorld(2)
		victim := w.job("victim", 2, 8).start()
		w.mpiJob("urgent", 2, 8).priority("high").succeedsAfter("500ms").submit().awaitSuccess()
		victim.awaitAttempt(2)

		w.remove(install.Bindings()[2])
		_, err := own.StartManager(ctx)
		Expect(err).To(MatchError(ContainSubstring("the cluster lacks MutatingAdmissionPolicyBinding route-members.batchlifecycle.dev")))
	})
})

var _ = Describe("Leader election", Serial, Label("long"), func() {
	It("keeps a standby from acting, and stops a leader that loses its lease", func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{})
		first, err := own.StartManager(ctx)
		Expect(err).NotTo(HaveOccurred())
		w := newWorld(1)
		admitted := w.job("admitted", 1, 1).pods(gated).submit()
		Eventually(admitted.workers).Should(HaveLen(1))
		Eventually(w.gpusInUse).Should(BeEquivalentTo(1))
		first.Kill()

		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: install.Name, Name: install.Name}}
		lease.Spec = coordinationv1.LeaseSpec{HolderIdentity: new("another"), LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NowMicro())}
		w.create(lease)
		standby, err := own.StartManager(ctx, "--leader-elect=true")
		Expect(err).NotTo(HaveOccurred())
		queue, gang := w.queue(), admitted.gang()
		ungate(admitted, admitted.workers()...)
		late := w.job("late", 1, 1).submit()
		Consistently(func(g Gomega) {
			g.Expect(admitted.workerNodes()).To(ConsistOf(""))
			g.Expect(admitted.gang().ResourceVersion).To(Equal(gang.ResourceVersion))
			g.Expect(w.queue().ResourceVersion).To(Equal(queue.ResourceVersion))
			g.Expect(late.gang().Name).To(BeEmpty())
		}, 3*time.Second, 300*time.Millisecond).Should(Succeed())

		w.remove(lease)
		admitted.awaitAttempt(1)
		late.awaitAttempt(1)

		Expect(own.Patch(ctx, lease, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"holderIdentity": "another", "leaseDurationSeconds": 3600}}`)))).To(Succeed())
		Eventually(standby.Exited()).Should(BeClosed())
		Expect(standby.Log()).To(ContainSubstring("leader election lost"))
	})
})

var _ = Describe("batch-lifecycle release", Serial, func() {
	It("gives every job its own limits back, and strands nothing", func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{})
		Expect(own.StartMPIOperator(ctx)).To(Succeed())
		Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
		w := newWorld(3)
		drained := w.job("drained", 1, 8).set("backoffLimit", 0).start()
		w.drain(w.nodes[0])
		Eventually(drained.workerNodes).Should(ConsistOf(w.nodes[1]))
		// The Job controller may count a pod that costs no retry, as when it is lost with its node.
		Expect(w.kubectl("", "patch", "job", "drained", "--subresource=status", "--type=merge", `--patch={"status": {"failed": 1}}`)).Error().NotTo(HaveOccurred())
		mpi := w.mpiJob("mpi", 1, 4).set("activeDeadlineSeconds", 900).start()
		unbound := w.job("unbound", 1, 4).set("backoffLimit", 0).pods(gated).submit()
		Eventually(unbound.workers).Should(HaveLen(1))
		waiting := w.job("waiting", 1, 8).set("ttlSecondsAfterFinished", 60).submit()
		waiting.await(v1.GangQueued, v1.ReasonNoRoom)
		running := append(drained.livePods(), mpi.livePods()...)

		release := func(flags ...string) string {
			GinkgoHelper()
			output, err := own.Run(ctx, "batch-lifecycle", "", append([]string{"release"}, flags...)...)
			Expect(err).NotTo(HaveOccurred())
			return output
		}
		listed := And(
			MatchRegexp(`job/drained +running +backoffLimit=1\n`), MatchRegexp(`mpijob/mpi +running +activeDeadlineSeconds=900\n`),
			MatchRegexp(`job/waiting +held +backoffLimit=6 ttlSecondsAfterFinished=60\n`), ContainSubstring("4 jobs, replacing 1 pod"))
		before := waiting.read()
		Expect(release("--dry-run")).To(And(listed, ContainSubstring("Nothing was changed")))
		Expect(waiting.read()).To(Equal(before))
		Expect(install.CheckPolicies(ctx, own)).To(Succeed())
		Expect(mpi.gang().Finalizers).NotTo(BeEmpty())

		Expect(release()).To(listed)
		var launcher batchv1.Job
		Expect(own.Get(ctx, w.key("mpi-launcher"), &launcher)).To(Succeed())
		Expect(launcher.Spec).To(And(HaveField("BackoffLimit", HaveValue(BeEquivalentTo(6))), HaveField("ActiveDeadlineSeconds", HaveValue(BeEquivalentTo(900)))))
		Expect(mpi.read().Object["spec"]).To(HaveKeyWithValue("runPolicy", And(HaveKeyWithValue("activeDeadlineSeconds", int64(900)), Not(HaveKey("backoffLimit")))))
		Expect(waiting.read().GetAnnotations()).To(BeEmpty())
		Eventually(unbound.workers).Should(ConsistOf(HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName)))

		By("leaving running jobs alone, even with a manager that was not stopped")
		Eventually(func() (string, error) { return w.kubectl("", "get", "gangs", "--output=name") }).Should(BeEmpty())
		Expect(release()).To(ContainSubstring("Released 0 jobs"))
		Expect(append(drained.livePods(), mpi.livePods()...)).To(Equal(running))
		Expect(waiting.setField("suspend", "false")).To(Succeed())
		Eventually(waiting.livePods).Should(ConsistOf(HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName)))
		Expect(drained.conditions()).To(BeEmpty())
		Expect(unbound.conditions()).To(BeEmpty())
	})
})
