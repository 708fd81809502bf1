package integration

import (
	"context"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

func replicasSpec(m *manifest) fields {
	m.members.Spec.RestartPolicy = corev1.RestartPolicyAlways
	return fields{"replicas": m.size, "selector": fields{"matchLabels": m.members.Labels}, "template": plain(&m.members)}
}

var (
	deploymentForm  = &form{title: "Deployment", apiVersion: "apps/v1", kind: "Deployment", endless: true, spec: replicasSpec}
	statefulSetForm = &form{title: "StatefulSet", apiVersion: "apps/v1", kind: "StatefulSet", endless: true, spec: replicasSpec}
)

func (j *job) running() []corev1.Pod {
	GinkgoHelper()
	return slices.DeleteFunc(j.livePods(), func(pod corev1.Pod) bool { return !isRunning(pod) })
}

func (w *world) reasons() (reasons []v1.Reason) {
	GinkgoHelper()
	for _, gang := range w.gangs() {
		reasons = append(reasons, gang.Status.Reason)
	}
	return reasons
}

func (w *world) queuePods() {
	GinkgoHelper()
	Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name, v1.QueuePodsLabel+"=true")).Error().NotTo(HaveOccurred())
	Eventually(func() (string, error) {
		return w.kubectl("", "run", "probe", "--image=probe", "--dry-run=server", "--output=json")
	}).Should(ContainSubstring(v1.AdmissionGate))
}

func withImage(image string) OmegaMatcher {
	return HaveField("Spec.Containers", ConsistOf(HaveField("Image", image)))
}

var _ = Describe("A queued pod", func() {
	It("is not evicted for a priority if it is bare", func() {
		w := newWorld(1)
		podForm.of(w, "notebook", 1, 8).start()
		w.job("urgent", 1, 8).priority("high").submit().await(v1.GangQueued, v1.ReasonNoRoom)
	})

	It("is left alone when it restarts, can't pull, or is on a silent node", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.Lifecycle.BackoffLimit, queue.Lifecycle.RecoveryTimeoutSeconds = new(int32(0)), new(int32(1))
		})
		pod := podForm.of(w, "server", 1, 1).pods(func(spec *corev1.PodSpec) { spec.RestartPolicy = corev1.RestartPolicyAlways }).start()
		podForm.of(w, "pulling", 1, 1).script(sandbox.NeverStart, "ImagePullBackOff").submit().await(v1.GangStarting, v1.ReasonStartBlocked)
		w.restart(pod.livePods()[0])
		Expect(cluster.FreezeNode(w.ctx, w.nodes[0])).To(Succeed())
		Eventually(w.taintsOf).WithArguments(w.nodes[0]).Should(ContainSubstring(corev1.TaintNodeUnreachable))
		Consistently(w.reasons, 3*time.Second).Should(ConsistOf(v1.ReasonRunning, v1.ReasonStartBlocked))
		Expect(cluster.ThawNode(w.ctx, w.nodes[0])).To(Succeed())
		Expect(w.kubectl("", "delete", "pods", "--all")).Error().NotTo(HaveOccurred())
		Eventually(w.gangs).Should(BeEmpty())
	})

	It("is not evicted for a priority if its controller is not known to create it again", func() {
		w := newWorld(1)
		workflow := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "workflow"}}
		w.create(workflow)
		step := podForm.of(w, "step", 1, 8)
		step.meta.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(workflow, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
		step.start()
		w.job("urgent", 1, 8).priority("high").submit().await(v1.GangQueued, v1.ReasonNoRoom)
	})

	It("can't be taken out of its queue", func() {
		w := newWorld(1)
		podForm.of(w, "notebook", 1, 1).start()
		Expect(w.refusal("annotate", "pod", "notebook", v1.OwnBackoffLimitAnnotation+"-")).To(MatchError(ContainSubstring("can't be removed")))
		Expect(w.refusal("label", "pod", "notebook", v1.QueueLabel+"-")).To(MatchError(ContainSubstring("can't be removed")))
	})

	It("ends at its deadline", func() {
		pod := podForm.of(newWorld(1), "notebook", 1, 1).set("activeDeadlineSeconds", 2).submit()
		pod.awaitEvent(v1.ReasonDeadlineExceeded, "its deadline is 2")
		Eventually(pod.exists).Should(BeFalse())
	})

	It("is refused if it names its node", func() {
		w := newWorld(1)
		pinned := podForm.of(w, "pinned", 1, 1).pods(func(spec *corev1.PodSpec) { spec.NodeName = w.nodes[0] })
		Expect(cluster.Create(w.ctx, pinned.object())).To(MatchError(ContainSubstring("a queued pod can't set nodeName")))
		w.queuePods()
		Expect(cluster.Create(w.ctx, pinned.unmanaged().object())).To(MatchError(ContainSubstring("a queued pod can't set nodeName")))
	})

	It("needs no label in a namespace with queue-pods, where only a DaemonSet's own pods pass", func() {
		w := newWorld(1, gpuLimit(1))
		w.queuePods()
		podForm.of(w, "notebook", 1, 2).unmanaged().submit().await(v1.GangQueued, v1.ReasonNeverFits)
		w.job("job", 1, 1).unmanaged().start()

		daemon := (&form{apiVersion: "apps/v1", kind: "DaemonSet", spec: func(m *manifest) fields {
			spec := replicasSpec(m)
			delete(spec, "replicas")
			return spec
		}}).of(w, "daemon", 1, 0).unmanaged().submit()
		Eventually(daemon.running).Should(ConsistOf(HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName)))
		forged := podForm.of(w, "forged", 1, 2).unmanaged()
		forged.meta.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "DaemonSet", Name: "daemon", UID: daemon.object.GetUID()}}
		forged.submit().await(v1.GangQueued, v1.ReasonNeverFits)
		Expect(w.gangs()).To(HaveLen(3))
	})

	It("starts as ever with no label while the manager is down, and is freed by a release if it has one", Serial, func(ctx context.Context) {
		own := uncheckedSandbox(ctx, sandbox.Options{})
		w := newWorld(1)
		plain := podForm.of(w, "plain", 1, 1).unmanaged().submit()
		Eventually(plain.running).Should(HaveLen(1))

		guarded := podForm.of(w, "bare", 1, 1)
		guarded.meta.Finalizers = []string{"example.com/guard"}
		bare, servers := guarded.submit(), deploymentForm.of(w, "servers", 2, 1).submit()
		Eventually(servers.livePods).Should(And(HaveLen(2), HaveEach(HaveField("Spec.SchedulingGates", HaveLen(1)))))
		Expect(own.Run(ctx, "batch-lifecycle", "", "release")).To(ContainSubstring("replacing 3 pods"))
		Eventually(bare.running).Should(ConsistOf(HaveField("Finalizers", guarded.meta.Finalizers)))
		Expect(bare.patch(`{"metadata": {"finalizers": null}}`)).To(Succeed())
		Eventually(servers.running).Should(HaveLen(2))
	})
})

var _ = Describe("Queued replicas", func() {
	forEach([]*form{deploymentForm, statefulSetForm}, func(newJob kind) {
		It("are held at the limit, scale, give way to an urgent job, and are never swept", func() {
			w := newWorld(1, gpuLimit(3))
			servers := newJob(w, "servers", 4, 1).submit()
			Eventually(w.reasons).Should(ConsistOf(v1.ReasonRunning, v1.ReasonRunning, v1.ReasonRunning, v1.ReasonQueueFull))
			scale := func(replicas int) {
				Expect(w.kubectl("", "scale", servers.form.kind, "servers", fmt.Sprint("--replicas=", replicas))).Error().NotTo(HaveOccurred())
			}
			scale(2)
			Eventually(w.reasons).Should(ConsistOf(v1.ReasonRunning, v1.ReasonRunning))
			scale(3)
			before := servers.awaitSize(3)

			urgent := w.job("urgent", 1, 1).priority("high").start()
			Expect(uidsOf(before)).To(ContainElements(uidsOf(servers.running())))
			Expect(servers.running()).To(HaveLen(2))
			urgent.finish()
			servers.awaitSize(3)

			status := w.retain(v1.RetentionSpec{Kinds: []string{"Pod", servers.form.kind}, MaxAgeSeconds: atOnce, IncludeUnfinished: true})
			Eventually(status).Should(HaveField("LastRun", And(Not(BeNil()), HaveField("Deleted", BeZero()))))
			Expect(servers.running()).To(HaveLen(3))
		})

		It("roll out a new image with one replica at the limit", func() {
			w := newWorld(1, gpuLimit(1), untuned)
			server := newJob(w, "server", 1, 1).submit()
			old := server.awaitSize(1)[0]
			w.job("waiting", 1, 1).pods(func(spec *corev1.PodSpec) { spec.NodeSelector = map[string]string{"none": "such"} }).submit()
			Expect(w.kubectl("", "set", "image", server.form.kind+"/server", "main=newer")).Error().NotTo(HaveOccurred())
			Eventually(server.livePods).Should(ConsistOf(And(withImage("newer"), Satisfy(isRunning))))
			Eventually(w.gpusInUse).Should(BeEquivalentTo(1))
			if server.form == deploymentForm {
				Expect(server.podsEverSeen()).To(ConsistOf(HaveField("UID", old.UID), withImage("newer")))
			}
		})
	})

	It("keep the old pod, and stop exceeding the limit, if the new pod is never ready", func() {
		w := newWorld(1, gpuLimit(1))
		server := deploymentForm.of(w, "server", 1, 1).setInSpec("progressDeadlineSeconds", 4).submit()
		old := server.awaitSize(1)
		Expect(server.patch(`{"spec": {"template": {"metadata": {"annotations": {%q: "true"}}}}}`, sandbox.NeverStart)).To(Succeed())
		Eventually(w.gpusInUse).Should(BeEquivalentTo(2))
		Eventually(w.reasons).Should(ConsistOf(v1.ReasonRunning, v1.ReasonQueueFull))
		Eventually(w.gpusInUse).Should(BeEquivalentTo(1))
		Consistently(w.gpusInUse, 6*time.Second).Should(BeEquivalentTo(1))
		Expect(uidsOf(server.running())).To(Equal(uidsOf(old)))
	})

	It("give up the pod that is never ready, if the old pod was replaced meanwhile", func() {
		w := newWorld(1, gpuLimit(1))
		server := deploymentForm.of(w, "server", 1, 1).setInSpec("progressDeadlineSeconds", 6).submit()
		old := server.awaitSize(1)[0]
		Expect(server.patch(`{"spec": {"template": {"metadata": {"annotations": {%q: "true"}}}}}`, sandbox.NeverStart)).To(Succeed())
		Eventually(w.gpusInUse).Should(BeEquivalentTo(2))
		w.remove(&old)
		Eventually(w.reasons).Should(ConsistOf(v1.ReasonRunning, v1.ReasonQueueFull))
		Consistently(server.running, 2*time.Second).Should(HaveLen(1))
	})

	DescribeTable("stay in the queue when the label is moved to their template", func(flags ...string) {
		w := newWorld(1)
		m, apply := deploymentForm.of(w, "server", 0, 1), append([]string{"apply", "--filename=-", "--output=jsonpath={.spec.template.metadata.labels}"}, flags...)
		Expect(w.kubectl(m.text(), apply...)).To(ContainSubstring(v1.QueueLabel))
		moved := m.unmanaged().object()
		Expect(unstructured.SetNestedField(moved.Object, w.name, "spec", "template", "metadata", "labels", v1.QueueLabel)).To(Succeed())
		text, err := moved.MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		Expect(w.kubectl(string(text), apply...)).To(ContainSubstring(v1.QueueLabel))
	}, Entry("by the client"), Entry("by the server", "--server-side"))

	It("leave the queue when the label is taken off", func() {
		w := newWorld(1)
		server := deploymentForm.of(w, "server", 1, 1).pods(func(spec *corev1.PodSpec) { spec.NodeSelector = map[string]string{poolLabel: w.name} }).submit()
		server.awaitSize(1)
		Expect(w.kubectl("", "label", "deployment", "server", v1.QueueLabel+"-")).Error().NotTo(HaveOccurred())
		Eventually(w.gangs).Should(BeEmpty())
		Expect(server.awaitSize(1)).To(ConsistOf(HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName)))
	})

	It("can't be scaled or rolled out inside a wrapper", func() {
		w := newWorld(1)
		wrapperForm.of(w, "wrapped", 0, 0).wrap(replicated("Deployment", "wrapped", 1), replicated("StatefulSet", "wrapped", 1)).start()
		for _, servers := range []string{"deployment/servers", "statefulset/servers"} {
			Expect(w.refusal("scale", servers, "--replicas=2")).To(MatchError(ContainSubstring("can't be scaled, as its pods are planned as one gang")))
			Expect(w.refusal("set", "image", servers, "main=newer")).To(MatchError(ContainSubstring("planned as one gang")))
		}
	})
})

var _ = Describe("The queue label", func() {
	It("reaches the Jobs of a CronJob", func() {
		w := newWorld(1)
		cron := (&form{apiVersion: "batch/v1", kind: "CronJob", spec: func(m *manifest) fields {
			return fields{"schedule": "0 0 1 1 *", "jobTemplate": fields{"spec": jobSpec(m, nil)}}
		}}).of(w, "nightly", 1, 1).submit()
		Expect(w.kubectl("", "create", "job", "now", "--from=cronjob/"+cron.object.GetName())).Error().NotTo(HaveOccurred())
		w.existing(jobForm, "now").awaitAttempt(1)
	})

	DescribeTable("draws a warning where nothing will be held", func(manifest, warning string) {
		w := newWorld(0)
		Expect(w.kubectl(fmt.Sprintf(manifest, v1.QueueLabel), "create", "--dry-run=server", "--filename=-")).To(MatchRegexp("Warning: .*has no effect on this " + warning))
	},
		Entry("on a kind that is not queued", `{apiVersion: v1, kind: ReplicationController, metadata: {name: old, labels: {%s: q}},
  spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: main, image: simulated}]}}}}`, "ReplicationController: its kind is not queued"),
		Entry("on a namespace", `{apiVersion: v1, kind: Namespace, metadata: {name: supposed, labels: {%s: q}}}`, "Namespace: use the label"),
		Entry("on a RayJob with no cluster of its own", `{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: guest, labels: {%s: q}},
  spec: {clusterSelector: {ray.io/cluster: shared}}}`, "RayJob: it runs on the cluster"))

	It("holds no pod of a system namespace, and says so", func(ctx context.Context) {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: "system", Labels: map[string]string{v1.QueueLabel: "q"}}, Spec: podOf(0).Spec}
		Expect(cluster.Create(ctx, pod, client.DryRunAll)).To(Succeed())
		Expect(pod.Spec.SchedulingGates).To(BeEmpty())
		Expect(cluster.Kubectl(ctx, "", "label", "deployment", "batch-lifecycle", "--namespace=batch-lifecycle", v1.QueueLabel+"=q", "--dry-run=server")).
			To(ContainSubstring("the pods of a system namespace are never held"))
	})
})
