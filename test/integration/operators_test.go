package integration

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// existing returns the handle of a job that something else has created.
func (w *world) existing(f *form, name string) *job {
	GinkgoHelper()
	j := &job{world: w, form: f, object: &unstructured.Unstructured{Object: fields{"apiVersion": f.apiVersion, "kind": f.kind}}}
	Expect(cluster.Get(w.ctx, w.key(name), j.object)).To(Succeed())
	return j
}

var _ = Describe("training-operator's jobs", func() {
	byExitCode := func(pod *corev1.PodSpec) { pod.RestartPolicy = "ExitCode" }

	forEach([]*form{pyTorchForm, tfForm}, func(newJob kind) {
		It("count failures under ExitCode, where no restart count survives", func() {
			j := newJob(newWorld(1), "killed", 1, 8).set("backoffLimit", 2).pods(byExitCode).crashes(137).submit()
			Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(3))))
			j.expectNothingRuns()
		})

		It("count them under Replace too, in one attempt", func() {
			w := newWorld(1)
			j := newJob(w, "replaced", 1, 8).set("backoffLimit", 1).annotate(v1.OnPodFailureAnnotation, "Replace").pods(byExitCode).start()
			first := j.workers()[0]
			w.exit(first, 137)
			Eventually(j.workers).Should(ConsistOf(And(HaveField("UID", Not(Equal(first.UID))), HaveField("Status.Phase", corev1.PodRunning))))
			w.exit(j.workers()[0], 137)
			Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded).Failures).To(BeEquivalentTo(2))
		})

		It("keep ExitCode's rule that a code below 128 is final", func() {
			j := newJob(newWorld(1), "buggy", 1, 8).pods(byExitCode).crashes(1).submit()
			Expect(j.awaitFailure(v1.ReasonTerminalExitCode).Attempts).To(BeEquivalentTo(1))
		})

		DescribeTable("apply cleanPodPolicy after the last attempt only", func(policy string, left OmegaMatcher) {
			w := newWorld(1)
			j := newJob(w, "cleaned", 2, 4).set("backoffLimit", 1).set("cleanPodPolicy", policy).start()
			w.exit(j.workers()[0], 1)
			Expect(j.awaitAttempt(2).allPods()).To(ofAttempt("2"))
			w.exit(j.workers()[0], 1)
			j.awaitFailure(v1.ReasonBackoffLimitExceeded)
			Eventually(j.allPods).Should(left)
		},
			Entry("All", "All", BeEmpty()),
			Entry("Running", "Running", ConsistOf(HaveField("Status.Phase", corev1.PodFailed))),
			Entry("None", "None", HaveLen(3)),
		)
	})

	It("plans for the init container that a v1 MPIJob's launcher gets", func() {
		use(legacy)
		j := mpiV1Form.of(newWorld(1), "delivered", 1, 1).start()
		Expect(j.gang().Spec.PodSets).To(ContainElement(HaveField("Requests", HaveKey(corev1.ResourceEphemeralStorage))))
	})

	It("takes worker 0's success for that of a TFJob with no chief", func() {
		w := newWorld(1)
		m := tfForm.of(w, "headless", 2, 4).set("backoffLimit", 0).set("cleanPodPolicy", "Running")
		roles := m.object().Object["spec"].(fields)["tfReplicaSpecs"].(fields)
		delete(roles, "Chief")
		j := m.setInSpec("tfReplicaSpecs", roles).start()
		w.exit(j.workers()[0], 0)
		Expect(j.awaitSuccess().Failures).To(BeZero())
	})
})

var _ = Describe("A JobSet", func() {
	// staged has a set of one pod and then a set of two, with whatever orders them.
	staged := func(w *world, second fields) *manifest {
		m := jobSetForm.of(w, "staged", 1, 4)
		second["name"], second["template"] = "second", fields{"spec": fields{"template": plain(&m.members), "parallelism": 2, "completions": 2}}
		m.script(sandbox.NeverStart, "true")
		return m.setInSpec("replicatedJobs", []any{fields{"name": "first", "template": fields{"spec": jobSpec(m, nil)}}, second})
	}
	letStart := func(j *job) {
		GinkgoHelper()
		Eventually(j.workerNodes).Should(ConsistOf(Not(BeEmpty())), "the first pod is bound before the others exist")
		Expect(j.kubectl("", "annotate", "pod", j.workers()[0].Name, sandbox.NeverStart+"-")).Error().NotTo(HaveOccurred())
	}

	It("starts its jobs in order", func() {
		j := staged(newWorld(2), fields{}).setInSpec("startupPolicy", fields{"startupPolicyOrder": "InOrder"}).submit()
		letStart(j)
		Expect(j.awaitAttempt(1).workers()).To(HaveLen(3))
	})

	It("runs a job that depends on another's completion, however long that takes", func() {
		w := newWorld(2)
		j := staged(w, fields{"dependsOn": []any{fields{"name": "first", "status": "Complete"}}}).submit()
		letStart(j)
		Expect(j.awaitAttempt(1).workers()).To(HaveLen(1))
		j.finish()
		Eventually(j.workers).Should(And(HaveLen(2), HaveEach(HaveField("Status.Phase", corev1.PodRunning))))
		Eventually(w.gpusInUse).Should(BeEquivalentTo(8))

		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		j.setPaused(false)
		Expect(j.awaitAttempt(2).workers()).To(HaveLen(2), "the first job stays complete")
		j.finish()
		Expect(j.awaitSuccess().Failures).To(BeZero())
	})

	It("is revived when its operator has failed it for want of a failure policy", func() {
		w := newWorld(1)
		j := jobSetForm.of(w, "plain", 2, 4).start()
		w.exit(j.workers()[0], 1)
		Expect(j.awaitAttempt(2).status().Failures).To(BeEquivalentTo(1))
		Expect(j.conditions()).NotTo(HaveKey("Failed"))
	})

	It("keeps the outcome of a FailJobSet rule", func() {
		j := jobSetForm.of(newWorld(1), "ruled", 1, 8).crashes(1).
			setInSpec("failurePolicy", fields{"maxRestarts": 5, "rules": []any{fields{"name": "fatal", "action": "FailJobSet"}}}).submit()
		Expect(j.awaitFailure("FailJobSetFailurePolicyAction").Attempts).To(BeEquivalentTo(1))
	})
})

var _ = Describe("Applying a running job's manifest again", func() {
	forEach([]*form{pyTorchForm, jobSetForm, mcadForm, wrapperForm}, func(newJob kind) {
		DescribeTable("changes nothing", func(side string) {
			w := newWorld(1)
			m := newJob(w, "declared", 1, 8).set("backoffLimit", 2)
			apply := func() (string, error) { return w.kubectl(m.text(), "apply", "--server-side="+side, "--filename=-") }
			Expect(apply()).Error().NotTo(HaveOccurred())
			j := w.existing(m.form, "declared").awaitAttempt(1)
			before := j.read()
			Expect(apply()).Error().NotTo(HaveOccurred())
			// A JobSet loses the empty objects that its webhook gave it at creation. That webhook would refuse any other change.
			if m.form != jobSetForm {
				Expect(j.read().Object["spec"]).To(Equal(before.Object["spec"]))
			}
			Expect(j.read().GetAnnotations()[v1.AttemptAnnotation]).To(Equal(before.GetAnnotations()[v1.AttemptAnnotation]))
			j.awaitAttempt(1)
		}, Entry("on the client", "false"), Entry("on the server", "true"))
	})
})

var _ = Describe("A CronJob's Job", func() {
	It("is a gang of its own, before and after it is admitted", func() {
		w := newWorld(1)
		spec, err := (&unstructured.Unstructured{Object: w.job("nightly-1", 1, 8).object().Object["spec"].(fields)}).MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		w.apply(fmt.Sprintf(`{"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly"},
			"spec": {"schedule": "0 0 1 1 *", "suspend": true, "jobTemplate": {"metadata": {"labels": {%q: "WORLD"}}, "spec": %s}}}`, v1.QueueLabel, spec))
		Expect(w.kubectl("", "create", "job", "nightly-1", "--from=cronjob/nightly")).Error().NotTo(HaveOccurred())
		j := w.existing(jobForm, "nightly-1").awaitAttempt(1)
		Expect(j.object.GetOwnerReferences()).To(ConsistOf(HaveField("Kind", "CronJob")))

		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		Expect(j.setField("suspend", "false")).To(Succeed())
		var held batchv1.Job
		Expect(cluster.Get(w.ctx, w.key("nightly-1"), &held)).To(Succeed())
		Expect(held.Spec.Suspend).To(HaveValue(BeTrue()))
		j.setPaused(false)
		j.awaitAttempt(2).finish()
		j.awaitSuccess()
	})
})

var _ = Describe("A PodGroup", func() {
	pod := func(name, group, scheduler string, gpus int) string {
		return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q, "labels": {"scheduling.x-k8s.io/pod-group": %q, %q: %q}},
			"spec": {"schedulerName": %q, "nodeSelector": {%q: "WORLD"},
			"containers": [{"name": "main", "image": "simulated", "resources": {"limits": {"nvidia.com/gpu": %d}}}]}}`, name, group, jobLabel, group, scheduler, poolLabel, gpus)
	}
	group := func(w *world, m *manifest) *job {
		w.create(m.object())
		return w.existing(groupForm, m.meta.Name)
	}

	It("waits for minMember, and takes unlike pods, even from before it existed", func() {
		w := newWorld(1)
		w.apply(pod("small", "mixed", v1.SchedulerName, 2))
		j := group(w, groupForm.of(w, "mixed", 2, 0))
		Eventually(j.status).Should(And(be(v1.GangQueued, v1.ReasonWaitingForPods), HaveField("Message", HavePrefix("has 1 of the 2 pods"))))
		w.apply(pod("large", "mixed", "", 6))
		Expect(j.awaitAttempt(1).gang().Spec.PodSets).To(HaveLen(2))
	})

	It("runs the pods that come after its admission in the room that others leave", func() {
		w := newWorld(1)
		j := group(w, groupForm.of(w, "relay", 1, 0))
		w.apply(pod("first", "relay", v1.SchedulerName, 1))
		first := j.awaitAttempt(1).livePods()[0]
		w.apply(pod("second", "relay", v1.SchedulerName, 1))
		Eventually(j.livePods).Should(And(HaveLen(2), ofAttempt("1")))
		w.exit(first, 0)
		Eventually(j.livePods).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
		j.finish()
		Expect(j.awaitSuccess().Attempts).To(BeEquivalentTo(1))
	})

	It("succeeds though each of its pods is deleted once it has, and keeps the others running", func() {
		w := newWorld(1)
		j := groupForm.of(w, "tidied", 3, 1).set("backoffLimit", 0).start()
		for i, pod := range j.livePods() {
			w.exit(pod, 0)
			w.remove(&pod)
			if left := int32(2 - i); left > 0 {
				Eventually(j.gang).Should(And(HaveField("Status.Memory.Succeeded", HaveLen(i+1)), HaveField("Spec.PodSets", ConsistOf(HaveField("Count", left)))))
			}
		}
		Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
	})

	It("notices a pod that went unseen beside one that has succeeded, and then needs only one more", Serial, func() {
		w := newWorld(3)
		j := group(w, groupForm.of(w, "halved", 2, 0).set("backoffLimit", 0))
		w.apply(pod("done", "halved", v1.SchedulerName, 8))
		w.apply(pod("drained", "halved", v1.SchedulerName, 8))
		pods := j.awaitAttempt(1).livePods()
		withoutManager(func() {
			w.exit(pods[0], 0)
			w.drain(pods[1].Spec.NodeName)
		})
		j.await(v1.GangQueued, v1.ReasonWaitingForPods)

		w.apply(pod("again", "halved", v1.SchedulerName, 8))
		j.awaitAttempt(2)
		w.remove(&pods[0])
		j.finish()
		Expect(j.awaitSuccess().Failures).To(BeZero())
	})

	It("says so if a pod got past it, and leaves the pods of a group with no queue alone", func() {
		w := newWorld(1)
		w.apply(pod("early", "late", "", 1))
		late := group(w, groupForm.of(w, "late", 1, 0))
		Eventually(late.status).Should(HaveField("Message", HavePrefix("pod early was not held")))

		m := groupForm.of(w, "free", 1, 0)
		m.meta.Labels = nil
		free := group(w, m)
		w.apply(pod("free", "free", "", 1))
		Eventually(free.livePods).Should(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
		Expect(w.gangs()).To(HaveLen(1))
	})

	It("of bare pods is told that it runs once, and is spared by a higher priority", func() {
		w := newWorld(1)
		j := groupForm.of(w, "bare", 1, 8).withBarePods().start()
		j.awaitEvent(v1.ReasonRunsOnce, "no controller would create again")
		w.job("urgent", 1, 8).priority("high").submit().await(v1.GangQueued, v1.ReasonNoRoom)
		j.setPaused(true)
		j.await(v1.GangRunning, v1.ReasonCannotResume)
		j.finish()
		j.awaitSuccess()
	})

	It("keeps the pods of an attempt that was never bound", func() {
		w := newWorld(1)
		j := group(w, groupForm.of(w, "kept", 1, 0))
		w.apply(strings.Replace(pod("precious", "kept", v1.SchedulerName, 1), `"spec": {`, `"spec": {"schedulingGates": [{"name": "example.com/wait"}], `, 1))
		Eventually(j.livePods).Should(ConsistOf(HaveField("Labels", HaveKey(v1.GangLabel))))
		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		Expect(cluster.Patch(w.ctx, &j.livePods()[0], client.RawPatch("application/merge-patch+json", []byte(`{"spec": {"schedulingGates": null}}`)))).To(Succeed())
		j.setPaused(false)
		Expect(j.awaitAttempt(2).livePods()).To(ConsistOf(HaveField("Name", "precious")))
	})
})
