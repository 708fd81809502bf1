package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("What a job's owner asks for", func() {
	forEach([]*form{jobForm, mpiJobForm, jobSetForm}, func(newJob kind) {
		It("by suspend pauses a running job, and resumes it", func() {
			j := newJob(newWorld(1), "suspended", 1, 8).set("backoffLimit", 0).start()
			Expect(j.setField("suspend", "true")).To(Succeed())
			j.await(v1.GangPaused, v1.ReasonPaused)
			Expect(j.setField("suspend", "false")).To(Succeed())
			Expect(j.awaitAttempt(2).status().Failures).To(BeZero())
		})
	})

	DescribeTable("by a manifest that was created suspended is answered, and pauses nothing when that is applied again", func(flags ...string) {
		w := newWorld(1)
		apply := append([]string{"apply", "--filename=-"}, flags...)
		manifest := w.job("ported", 1, 8).set("suspend", true).text()
		_, err := w.kubectl(manifest, append(apply, "--warnings-as-errors")...)
		Expect(err).To(MatchError(ContainSubstring("suspended only until its queue admits it")))
		j := w.existing(jobForm, "ported").awaitAttempt(1)
		Expect(w.kubectl(manifest, apply...)).Error().NotTo(HaveOccurred())
		Expect(j.read().GetAnnotations()).NotTo(HaveKey(v1.OwnSuspendAnnotation))
		Expect(w.kubectl("", "patch", "job", "ported", `--patch={"spec": {"suspend": true}}`)).Error().NotTo(HaveOccurred())
		j.await(v1.GangPaused, v1.ReasonPaused)
	}, Entry("on the client"), Entry("on the server", "--server-side", "--force-conflicts"))

	It("by a failure policy can be applied again", func() {
		w := newWorld(1)
		manifest := w.job("ruled", 1, 8).set("podFailurePolicy", batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
			Action: "FailJob", OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: "In", Values: []int32{2}},
		}}}).text()
		w.apply(manifest)
		j := w.existing(jobForm, "ruled").awaitAttempt(1)
		w.apply(manifest)
		j.awaitAttempt(1)
	})

	It("by a copy of a job that has lost its queue is refused with the cause", func() {
		w := newWorld(1)
		j := w.job("original", 1, 1).succeedsAfter("100ms").submit()
		j.awaitSuccess()
		var original batchv1.Job
		Expect(cluster.Get(w.ctx, w.key("original"), &original)).To(Succeed())
		copied := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "copy", Annotations: original.Annotations}, Spec: original.Spec}
		copied.Spec.Selector = nil
		copied.Spec.Template.Labels = map[string]string{jobLabel: "copy", v1.GangLabel: original.Spec.Template.Labels[v1.GangLabel]}
		Expect(cluster.Create(w.ctx, copied.DeepCopy())).To(MatchError(ContainSubstring("this is a copy of a queued job")))
		copied.Labels = map[string]string{v1.QueueLabel: w.name}
		w.create(copied)
		w.existing(jobForm, "copy").awaitSuccess()
	})

	It("by a pod with our scheduler and no gang is answered in an Event", func() {
		w := newWorld(1)
		w.apply(`{apiVersion: v1, kind: Pod, metadata: {name: stray}, spec: {schedulerName: batch-lifecycle, containers: [{name: main, image: simulated}]}}`)
		Eventually(func() (string, error) { return w.kubectl("", "events", "--for=pod/stray") }).Should(ContainSubstring("this pod belongs to none"))
	})

	DescribeTable("by a reserved PriorityClass gains nothing, and is answered", func(class string) {
		w := newWorld(1)
		running := w.job("running", 1, 8).start()
		j := w.job("pretender", 1, 8).priority(class).submit()
		j.await(v1.GangQueued, v1.ReasonNoRoom)
		j.awaitEvent(v1.ReasonPriorityIgnored, class)
		running.finish()
		Expect(j.awaitAttempt(1).workers()).To(HaveEach(HaveField("Spec", And(HaveField("PriorityClassName", ""), HaveField("Priority", HaveValue(BeZero()))))))
		Expect(running.status().Preemptions).To(BeZero())
	}, Entry("of the system", "system-node-critical"), Entry("of the manager", "batch-lifecycle"))

	DescribeTable("by a forged owner gets round no default queue", func(ownerForm *form) {
		w := newWorld(1, gpuLimit(1))
		owner := ownerForm.of(w, "owner", 1, 1).annotate(v1.PausedAnnotation, "true").submit()
		Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
		Expect(w.kubectl("", "create", "rolebinding", "edit", "--clusterrole=edit", "--user=forger")).Error().NotTo(HaveOccurred())
		m := w.job("forged", 1, 8)
		m.meta.Labels, m.members.Labels[v1.GangLabel] = map[string]string{v1.GangLabel: "any"}, "any"
		m.meta.OwnerReferences = []metav1.OwnerReference{{APIVersion: ownerForm.apiVersion, Kind: ownerForm.kind, Name: "owner", UID: owner.object.GetUID(), Controller: new(true)}}
		Eventually(func() (string, error) {
			return w.kubectl(m.text(), "create", "--as=forger", "--filename=-", "--dry-run=server", "--output=jsonpath={.metadata.labels}")
		}).Should(ContainSubstring(v1.QueueLabel))
		Expect(w.kubectl(m.text(), "create", "--as=forger", "--filename=-")).Error().NotTo(HaveOccurred())
		w.existing(jobForm, "forged").await(v1.GangQueued, v1.ReasonNeverFits)
	}, Entry("of any kind", jobForm), Entry("of a kind whose operator makes Jobs", mpiJobForm), Entry("of a wrapper", wrapperForm))

	It("by forging all of a gang's labels gets pods that are never bound, and can't be undone", func() {
		w := newWorld(1)
		owner := w.job("owner", 1, 1).start()
		Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
		m := w.job("forged", 1, 1)
		m.meta.Labels, m.members.Labels[v1.GangLabel], m.members.Labels[v1.PodSetLabel] = nil, "any", "main"
		m.meta.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner.object, owner.object.GroupVersionKind())}
		j := m.submit()
		Eventually(func() (string, error) { return w.kubectl("", "events") }).Should(ContainSubstring(`the Gang "any"`))
		Expect(j.workerNodes()).To(ConsistOf(""))
		Expect(j.setField("suspend", "true")).To(Succeed())
		Eventually(func() error {
			return j.patch(`{"spec": {"template": {"metadata": {"labels": {%q: null}}}}}`, v1.GangLabel)
		}).
			Should(MatchError(ContainSubstring("can't be removed")))
	})

	It("by a TTL is done, though the Gang has been deleted", func() {
		w := newWorld(1)
		j := w.job("expiring", 1, 1).set("ttlSecondsAfterFinished", 4).succeedsAfter("100ms").submit()
		j.awaitSuccess()
		w.remove(new(j.gang()))
		Eventually(j.exists).Should(BeFalse())
	})

	It("is not cut short by a default deadline that its Queue gets later", func() {
		w := newWorld(1)
		older := w.job("older", 1, 1).start()
		w.editQueue(func(queue *v1.QueueSpec) { queue.Lifecycle.ActiveDeadlineSeconds = new(int32(1)) })
		w.job("newer", 1, 1).submit().awaitFailure(v1.ReasonDeadlineExceeded)
		Expect(older.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Limits.ActiveDeadlineSeconds", BeNil())))
	})

	It("of an autoscaler stands, and is otherwise to leave its nodes alone", func() {
		const karpenter, autoscaler = "karpenter.sh/do-not-disrupt", "cluster-autoscaler.kubernetes.io/safe-to-evict"
		w := newWorld(1)
		j := w.job("pinned", 1, 1).script(karpenter, "false").start()
		Expect(j.workers()[0].Annotations).To(And(HaveKeyWithValue(karpenter, "false"), HaveKeyWithValue(autoscaler, "false")))
		endless := wrapperForm.of(w, "endless", 1, 0).wrap(replicated("Deployment", "endless", 1)).start()
		Expect(endless.workers()[0].Annotations).NotTo(Or(HaveKey(karpenter), HaveKey(autoscaler)))
	})
})
