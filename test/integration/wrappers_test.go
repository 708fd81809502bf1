package integration

import (
	"context"
	"fmt"
	"math"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const settingsMap = `{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}`

// replicated returns a Deployment or a StatefulSet of one-GPU pods, which belong to the named job.
func replicated(kind, job string, replicas int) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: servers}, spec: {replicas: %d, selector: {matchLabels: {kind: %[1]s}},
  template: {metadata: {labels: {kind: %[1]s, %[3]s: %[4]s}}, spec: {containers: [{name: main, image: simulated, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}`,
		kind, replicas, jobLabel, job)
}

func barePod(name, job string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {%s: %s}}, spec: {restartPolicy: Never, containers: [{name: main, image: simulated}]}}`, name, jobLabel, job)
}

// uids lists the objects of some kinds that a wrapper controls.
func (j *job) uids(kinds string) string {
	GinkgoHelper()
	output, err := j.kubectl("", "get", kinds, `--output=jsonpath={.items[?(@.metadata.ownerReferences[0].kind=="AppWrapper")].metadata.uid}`)
	Expect(err).NotTo(HaveOccurred())
	return output
}

var _ = Describe("An AppWrapper", func() {
	forEach([]*form{mcadForm, wrapperForm}, func(newJob kind) {
		It("creates all its objects on admission, and has none of them between attempts", func() {
			const kinds = "configmaps,deployments,statefulsets,pods"
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
			j := newJob(w, "many", 5, 0).wrap(settingsMap, replicated("Deployment", "many", 2), replicated("StatefulSet", "many", 2), barePod("lone", "many")).submit()
			j.await(v1.GangQueued, v1.ReasonQueuePaused)
			Expect(j.uids(kinds)).To(BeEmpty())

			w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
			Expect(j.awaitAttempt(1).livePods()).To(HaveLen(5))
			j.setPaused(true)
			j.await(v1.GangPaused, v1.ReasonPaused)
			Eventually(j.uids).WithArguments(kinds).Should(BeEmpty())
			j.setPaused(false)
			Expect(j.awaitAttempt(2).allPods()).To(And(HaveLen(5), ofAttempt("2")))
		})

		It("runs an MPIJob as part of itself, though that has a queue too", Label("field"), func() {
			w := newWorld(1, gpuLimit(8))
			Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
			inner := w.mpiJob("nested", 2, 4).set("cleanPodPolicy", "Running").setInSpec("launcherCreationPolicy", "WaitForWorkersReady")
			j := newJob(w, "nested", 3, 0).set("backoffLimit", 0).wrap(inner).start()
			Expect(w.gangs()).To(HaveLen(1))
			j.finish()
			Expect(j.awaitSuccess().Failures).To(BeZero())
		})

		It("runs a child once, whatever TTL that has", func() {
			w := newWorld(1)
			j := newJob(w, "brief", 1, 0).wrap(w.job("brief", 1, 1).set("ttlSecondsAfterFinished", 0).succeedsAfter("100ms")).submit()
			Expect(j.awaitSuccess().Attempts).To(BeEquivalentTo(1))
			Expect(j.podsEverSeen()).To(HaveLen(1))
		})

		It("is retried if one of its objects is deleted", func() {
			w := newWorld(1)
			j := newJob(w, "robbed", 1, 0).wrap(settingsMap, w.job("robbed", 1, 1)).start()
			w.remove(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "settings"}})
			Expect(j.awaitAttempt(2).status().History[0].Message).To(HavePrefix("ConfigMap settings was deleted"))
		})
	})

	DescribeTable("fails with the cause, and can be deleted, if it holds", func(object, cause string) {
		w := newWorld(1)
		j := wrapperForm.of(w, "bad", 1, 0).wrap(barePod("fine", "bad"), object).submit()
		Expect(j.awaitFailure(v1.ReasonInvalidJob)).To(And(HaveField("Message", ContainSubstring(cause)), HaveField("Attempts", int32(0))))
		Expect(j.podsEverSeen()).To(BeEmpty())
		w.remove(j.object)
		Eventually(w.gangs).Should(BeEmpty())
	},
		Entry("a kind that isn't installed", `{apiVersion: example.com/v1, kind: Missing, metadata: {name: x}}`, "the cluster has no kind Missing in example.com/v1"),
		Entry("an invalid template", `{apiVersion: v1, kind: Service, metadata: {name: x}, spec: {ports: [{port: 70000}]}}`, "spec.ports[0].port"),
		Entry("a field of the wrong type", `{apiVersion: batch/v1, kind: Job, metadata: {name: x}, spec: {parallelism: many}}`, "Job x: "),
		Entry("an object for another namespace", `{apiVersion: v1, kind: ConfigMap, metadata: {name: x, namespace: kube-system}}`, "is for namespace kube-system"),
		Entry("a cluster-scoped kind", `{apiVersion: v1, kind: Namespace, metadata: {name: x}}`, "is cluster-scoped"),
		Entry("another wrapper", `{apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, metadata: {name: x}}`, "can't be nested"),
	)

	It("waits while another's object has the name of one of its own, and never touches that", func() {
		w := newWorld(1)
		w.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "settings"}})
		j := wrapperForm.of(w, "clash", 1, 0).wrap(settingsMap, barePod("lone", "clash")).submit()
		Expect(j.await(v1.GangQueued, v1.ReasonComponentRefused).Message).To(ContainSubstring("already exists"))
		Expect(w.kubectl("", "delete", "configmap", "settings")).Error().NotTo(HaveOccurred())
		j.awaitAttempt(1)
	})

	It("backs off if its objects fit a quota one by one, but not together", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.RetryDelaySeconds = new(int32(600)) })
		Expect(w.kubectl("", "create", "quota", "few", "--hard=services=1")).Error().NotTo(HaveOccurred())
		Eventually(func() (string, error) {
			return w.kubectl("", "get", "quota", "few", "--output=jsonpath={.status.used}")
		}).ShouldNot(BeEmpty())
		const service = `{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {clusterIP: None}}`
		j := wrapperForm.of(w, "pair", 0, 0).wrap(fmt.Sprintf(service, "a"), fmt.Sprintf(service, "b"), barePod("a", "pair")).submit()
		Expect(j.await(v1.GangBackoff, v1.ReasonNotBound)).To(And(HaveField("Attempts", int32(1)), HaveField("Message", ContainSubstring("exceeded quota"))))
	})

	It("keeps pods that it did not plan for from running", func() {
		w := newWorld(1)
		j := wrapperForm.of(w, "elastic", 0, 0).wrap(barePod("lone", "other"), replicated("Deployment", "elastic", 0)).start()
		servers := &appsv1.Deployment{}
		Expect(cluster.Get(w.ctx, w.key("servers"), servers)).To(Succeed())
		extra := &corev1.Pod{ObjectMeta: servers.Spec.Template.ObjectMeta, Spec: servers.Spec.Template.Spec}
		extra.Namespace, extra.Name = w.name, "extra"
		w.create(extra)
		Eventually(j.livePods).Should(ConsistOf(HaveField("Spec", And(HaveField("SchedulerName", v1.SchedulerName), HaveField("NodeName", "")))))
	})

	It("can be deleted though it has its former controller's finalizer", func() {
		w := newWorld(1)
		m := wrapperForm.of(w, "finalized", 1, 1).succeedsAfter("100ms")
		m.meta.Finalizers = []string{"workload.codeflare.dev/finalizer"}
		j := m.submit()
		j.awaitSuccess()
		w.remove(j.object)
		Eventually(func() (string, error) { return w.kubectl("", "get", "appwrappers,gangs", "--output=name") }).Should(BeEmpty())
	})

	Describe("of v1beta1", func() {
		It("keeps the status and the labels that scripts read", func() {
			w := newWorld(1)
			j := mcadForm.of(w, "classic", 2, 4).setInSpec("service", fields{"spec": fields{}}).set("backoffLimit", 1).start()
			Eventually(j.ownStatus).Should(And(HaveKeyWithValue("state", "Running"), HaveKeyWithValue("queuejobstate", "Running"),
				HaveKeyWithValue("running", int64(2)), HaveKeyWithValue("totalgpu", int64(8)), HaveKeyWithValue("canrun", true)))
			Expect(j.workers()).To(HaveEach(HaveField("Labels", And(HaveKeyWithValue("appwrapper.mcad.ibm.com", "classic"), HaveKeyWithValue("resourceName", "classic")))))
			Expect(w.kubectl("", "get", "appwrappers")).To(MatchRegexp(`classic +\w+ +Running`))

			w.exit(j.workers()[0], 1)
			w.exit(j.awaitAttempt(2).workers()[0], 1)
			j.awaitFailure(v1.ReasonBackoffLimitExceeded)
			Expect(j.ownStatus()).To(And(HaveKeyWithValue("state", "Deleted"), HaveKeyWithValue("numberOfRequeueings", int64(1))))
			Eventually(j.uids).WithArguments("jobs").Should(BeEmpty())
		})

		It("does without members above minAvailable", func() {
			w := newWorld(1)
			j := mcadForm.of(w, "spare", 2, 0).wrap(barePod("a", "spare"), barePod("b", "spare"), barePod("c", "spare")).start()
			pods := j.livePods()
			w.exit(pods[0], 1)
			Eventually(j.allPods).Should(HaveLen(2))
			Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
			w.exit(pods[1], 1)
			Expect(j.awaitAttempt(2).status().Failures).To(BeEquivalentTo(1))
		})

		It("takes its limits from requeuing", func() {
			w := newWorld(1)
			j := mcadForm.of(w, "slow", 1, 8).setInSpec("schedulingSpec", fields{"minAvailable": 1, "requeuing": fields{
				"timeInSeconds": 100, "maxTimeInSeconds": 150, "forceDeletionTimeInSeconds": 7, "pauseTimeInSeconds": 1,
			}}).start()
			own := func(value int32) v1.Limit { return v1.Limit{Value: value, Source: v1.FromJob} }
			Expect(j.status().Limits).To(And(HaveField("StartTimeoutSeconds", own(100)), HaveField("ForceDeleteAfterSeconds", own(7)),
				HaveField("RetryDelaySeconds", own(1)), HaveField("BackoffLimit", own(math.MaxInt32))))
			w.exit(j.workers()[0], 1)
			Expect(j.awaitAttempt(2).status().Limits.StartTimeoutSeconds).To(Equal(own(150)))
		})

		It("ends when the items with a completionstatus do, and takes the others' pods away", func() {
			w := newWorld(1)
			j := mcadForm.of(w, "served", 2, 0).wrap(w.job("served", 1, 1).succeedsAfter("500ms"), replicated("Deployment", "served", 1), settingsMap).submit()
			j.awaitSuccess()
			Expect(j.ownStatus()).To(HaveKeyWithValue("state", "Completed"))
			Eventually(j.uids).WithArguments("deployments").Should(BeEmpty())
			Expect(j.allPods()).To(ContainElement(HaveField("Status.Phase", corev1.PodSucceeded)))
			Expect(j.uids("configmaps")).NotTo(BeEmpty())
		})

		It("preempts by its priority, and passes by its slope without preempting", func() {
			w := newWorld(1)
			low := w.job("low", 1, 8).start()
			urgent := mcadForm.of(w, "urgent", 1, 8).setInSpec("priority", 5).start()
			aging := mcadForm.of(w, "aging", 1, 8).setInSpec("priority", -1).setInSpec("priorityslope", 2.5).submit()
			Eventually(aging.gang).Should(HaveField("Spec.Seniority", BeNumerically(">=", 25)))
			urgent.awaitAttempt(1).finish()
			Eventually(aging.status).Should(HaveField("Attempts", int32(1)))
			low.awaitAttempt(2)
		})

		DescribeTable("is charged the larger of custompodresources and its pods' requests", func(declared, charged int) {
			w := newWorld(1)
			m := mcadForm.of(w, "declared", 2, 2)
			m.setInSpec("resources", fields{"Items": []any{}, "GenericItems": []any{fields{"generictemplate": m.contents()[0], "custompodresources": []any{
				fields{"replicas": 2, "requests": fields{string(sandbox.GPU): 0}, "limits": fields{string(sandbox.GPU): declared}},
			}}}}).start()
			Eventually(w.gpusInUse).Should(BeEquivalentTo(charged))
		}, Entry("if it understates", 1, 4), Entry("if it overstates", 3, 6), Entry("if it is negative", -100, 4))

		It("is charged, and left to run to its end, if MCAD dispatched it", func() {
			use(legacy)
			w := newWorld(2, gpuLimit(8))
			unqueued := func(name string) *manifest {
				return oldMCADForm.of(w, name, 1, 8).set("activeDeadlineSeconds", 1).unmanaged()
			}
			m := unqueued("dispatched")
			m.wrapped = m.contents()
			m.wrap(`{apiVersion: v1, kind: Secret, metadata: {name: unreadable}}`, `{apiVersion: batch/v1, kind: Job, metadata: {name: expired},
  spec: {template: {spec: {containers: [{name: main, image: simulated}]}}}}`)
			dispatched, pending := m.submit(), unqueued("pending").set("activeDeadlineSeconds", 3600).submit()
			w.create(&batchv1.Job{Spec: batchv1.JobSpec{Template: m.members}, ObjectMeta: metav1.ObjectMeta{
				Namespace: w.name, Name: "dispatched", OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(dispatched.object, dispatched.object.GroupVersionKind())},
			}})
			Expect(cluster.Status().Patch(w.ctx, dispatched.object.DeepCopy(), client.RawPatch("application/merge-patch+json", []byte(`{"status": {"state": "Running"}}`)))).To(Succeed())
			Eventually(dispatched.livePods).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
			before := dispatched.livePods()
			Expect(w.gangs()).To(BeEmpty())

			Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
			dispatched.awaitAttempt(1)
			Expect(pending.await(v1.GangQueued, v1.ReasonComponentRefused).Message).To(ContainSubstring("its submitter is not known"))
			urgent := w.job("urgent", 1, 8).priority("high").succeedsAfter("100ms").submit()
			urgent.await(v1.GangQueued, v1.ReasonQueueFull)
			Expect(w.kubectl("", "annotate", "appwrapper", "pending", v1.SubmitterAnnotation+"=me")).Error().NotTo(HaveOccurred())
			pending.await(v1.GangQueued, v1.ReasonQueueFull)
			Expect(dispatched.livePods()).To(Equal(before))

			dispatched.finish()
			dispatched.awaitSuccess()
			pending.await(v1.GangRunning, v1.ReasonRunning)
		})
	})

	Describe("of v1beta2", func() {
		It("obeys suspend, and shows its phases and conditions", func() {
			w := newWorld(1)
			j := wrapperForm.of(w, "modern", 1, 8).setInSpec("suspend", true).annotate(wrapperSetting+"retryPausePeriodDuration", "1h").submit()
			j.await(v1.GangPaused, v1.ReasonPaused)
			Eventually(j.ownStatus).Should(HaveKeyWithValue("phase", "Suspended"))
			Expect(j.read().Object["spec"]).To(HaveKeyWithValue("managedBy", v1.ManagerName))

			Expect(j.setField("suspend", "false")).To(Succeed())
			Eventually(j.awaitAttempt(1).conditions).Should(And(HaveKey("QuotaReserved"), HaveKey("ResourcesDeployed"), HaveKey("PodsReady"), HaveLen(3)))
			w.exit(j.workers()[0], 1)
			j.await(v1.GangBackoff, v1.ReasonMemberFailed)
			Eventually(j.ownStatus).Should(And(HaveKeyWithValue("phase", "Resetting"), HaveKeyWithValue("resettingCount", int64(1))))
			Eventually(j.conditions).Should(And(HaveKey("Unhealthy"), HaveLen(1)))
		})

		It("is left alone if another controller manages it", func() {
			w := newWorld(1)
			foreign := wrapperForm.of(w, "foreign", 1, 1).setInSpec("managedBy", "example.com/other").submit()
			wrapperForm.of(w, "ours", 1, 1).start()
			Expect(w.gangs()).To(HaveLen(1))
			Expect(foreign.ownStatus()).To(BeEmpty())
			w.remove(foreign.object)
		})

		DescribeTable("fails at once by its exit codes", func(setting, codes string) {
			j := wrapperForm.of(newWorld(1), "coded", 1, 8).annotate(wrapperSetting+setting, codes).crashes(3).submit()
			Expect(j.awaitFailure(v1.ReasonTerminalExitCode).Attempts).To(BeEquivalentTo(1))
		}, Entry("that are terminal", "terminalExitCodes", "3,4"), Entry("that are not retryable", "retryableExitCodes", "1,2"))

		It("forgives a failed pod that is replaced within the failure grace period", func() {
			w := newWorld(1)
			j := wrapperForm.of(w, "patient", 0, 0).set("backoffLimit", 0).annotate(wrapperSetting+"failureGracePeriodDuration", "10m").wrap(replicated("Deployment", "patient", 2)).start()
			first := j.workers()[0]
			w.exit(first, 1)
			Eventually(j.workers).Should(And(HaveLen(2), HaveEach(HaveField("Status.Phase", corev1.PodRunning))))
			Expect(j.awaitAttempt(1).status().Failures).To(BeZero())
		})

		It("keeps its objects after its end for as long as it says", func() {
			w := newWorld(2)
			failed := wrapperForm.of(w, "failed", 2, 4).set("backoffLimit", 0).annotate(wrapperSetting+"deletionOnFailureGracePeriodDuration", "1h").start()
			w.exit(failed.workers()[0], 1)
			Expect(failed.awaitFailure(v1.ReasonBackoffLimitExceeded).Placement).NotTo(BeNil())
			Expect(failed.allPods()).To(ContainElements(HaveField("Status.Phase", corev1.PodFailed), HaveField("Status.Phase", corev1.PodRunning)))
			Expect(failed.patch(`{"metadata": {"annotations": {%q: "1s"}}}`, wrapperSetting+"deletionOnFailureGracePeriodDuration")).To(Succeed())

			done := wrapperForm.of(w, "done", 1, 1).annotate(wrapperSetting+"successTTLDuration", "2s").succeedsAfter("100ms").submit()
			done.awaitSuccess()
			Eventually(done.uids).WithArguments("jobs").Should(BeEmpty())
			Eventually(w.gpusInUse).Should(BeZero())
			Expect(done.ownStatus()).To(HaveKeyWithValue("phase", "Succeeded"))
		})

		It("runs under the upstream CRD", Serial, func(ctx context.Context) {
			own := ownSandbox(ctx, sandbox.Options{})
			Expect(own.InstallAppWrappers(ctx, "v1beta2")).To(Succeed())
			Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
			w := newWorld(1)
			j := wrapperForm.of(w, "upstream", 1, 8).start()
			w.exit(j.workers()[0], 1)
			j.awaitAttempt(2).finish()
			j.awaitSuccess()
		})
	})
})
