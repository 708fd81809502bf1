package integration

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// edited returns a form whose spec is edited after it is written.
func (f *form) edited(edit func(spec fields)) *form {
	edited := *f
	edited.spec = func(m *manifest) fields {
		spec := f.spec(m)
		edit(spec)
		return spec
	}
	return &edited
}

func workerGroup(cluster any) fields { return cluster.(fields)["workerGroupSpecs"].([]any)[0].(fields) }

// submitter returns the pod that submits a RayJob.
func (w *world) submitter() corev1.Pod {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(cluster.List(w.ctx, &pods, client.InNamespace(w.name), client.MatchingLabels{"ray.io/originated-from-crd": "RayJob"})).To(Succeed())
	Expect(pods.Items).To(HaveLen(1))
	return pods.Items[0]
}

// asWritten is a RayJob as KubeRay's own examples write it: with no submitter, and with its cluster kept. Each worker is two hosts.
var asWritten = rayJobForm.edited(func(spec fields) {
	delete(spec, "submitterPodTemplate")
	delete(spec, "shutdownAfterJobFinishes")
	workerGroup(spec["rayClusterSpec"])["numOfHosts"] = 2
})

var _ = Describe("Ray", func() {
	It("runs a RayJob that names no submitter, with all its hosts, and can have its manifest applied again", func() {
		w := newWorld(2, untuned)
		m := asWritten.of(w, "plain", 1, 8)
		w.apply(m.text())
		j := w.existing(rayJobForm, "plain").awaitAttempt(1)
		Expect(j.workerNodes()).To(ConsistOf(w.nodes))
		w.apply(m.text())
		Expect(j.patch(`{"spec": {"clusterSelector": {"ray.io/cluster": "own"}}}`)).To(MatchError(ContainSubstring("can't be given a clusterSelector")))
		w.exit(w.submitter(), 0)
		Expect(j.awaitSuccess()).To(unharmed)
		Eventually(j.allPods).Should(BeEmpty())
	})

	It("retries a RayJob whose driver has failed, and shows Failed only at the end", func() {
		w := newWorld(1)
		j := rayJobForm.of(w, "failing", 1, 1).set("backoffLimit", 1).start()
		fail := func() {
			Eventually(j.conditions).Should(HaveKey("Running"))
			Expect(w.kubectl("", "patch", "rayjob", "failing", "--subresource=status", "--type=merge", "--output=jsonpath={.status.jobDeploymentStatus}",
				`--patch={"status": {"jobDeploymentStatus": "Failed", "reason": "AppFailed", "message": "out of memory"}}`)).To(Equal("AttemptFailed"))
		}
		fail()
		j.awaitAttempt(2)
		fail()
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded).Message).To(ContainSubstring("out of memory"))
		Eventually(j.livePods).Should(BeEmpty())
	})

	It("charges a cluster that is kept after its job, until another job needs the room", func() {
		w := newWorld(1)
		j := rayJobForm.of(w, "kept", 1, 8).set("ttlSecondsAfterFinished", 3600).start()
		j.finish()
		j.awaitSuccess()
		Consistently(j.workers, 2*time.Second).Should(HaveLen(1))
		Expect(w.gpusInUse()).To(BeEquivalentTo(8))
		w.job("next", 1, 8).start()
		Eventually(func() (string, error) { return w.kubectl("", "get", "rayclusters", "--output=name") }).Should(BeEmpty())
	})

	It("gives a RayCluster that scales itself room for its maximum", func() {
		w := newWorld(2)
		scaling := func(most any) *form {
			return rayClusterForm.edited(func(spec fields) { spec["enableInTreeAutoscaling"], workerGroup(spec)["maxReplicas"] = true, most })
		}
		Expect(scaling(nil).of(w, "unbounded", 1, 4).submit().await(v1.GangQueued, v1.ReasonInvalidJob).Message).To(HaveSuffix("set maxReplicas of its group gpus"))
		j := scaling(3).of(w, "scaling", 1, 4).set("backoffLimit", 0).start()
		Eventually(w.gpusInUse).Should(BeEquivalentTo(12))
		scale := func(patch string) {
			Expect(w.kubectl("", "patch", "raycluster", "scaling", "--type=json", "--patch="+patch)).Error().NotTo(HaveOccurred())
		}
		scale(`[{"op": "replace", "path": "/spec/workerGroupSpecs/0/replicas", "value": 3}]`)
		idle := j.awaitSize(3)[0]
		scale(`[{"op": "replace", "path": "/spec/workerGroupSpecs/0/replicas", "value": 2},
			{"op": "add", "path": "/spec/workerGroupSpecs/0/scaleStrategy", "value": {"workersToDelete": ["` + idle.Name + `"]}}]`)
		j.awaitSize(2)
		Consistently(j.status, 2*time.Second).Should(And(be(v1.GangRunning, v1.ReasonRunning), unharmed))
	})

	It("runs the Job that cleans up a deleted RayCluster's Redis", func() {
		w := newWorld(1)
		j := rayClusterForm.of(w, "tolerant", 1, 1).inPool().setInSpec("gcsFaultToleranceOptions", fields{"redisAddress": "redis:6379"}).start()
		w.remove(j.object)
		var pods corev1.PodList
		Eventually(func() ([]corev1.Pod, error) {
			err := cluster.List(w.ctx, &pods, client.InNamespace(w.name), client.MatchingLabels{"ray.io/node-type": "redis-cleanup"})
			return pods.Items, err
		}).Should(ConsistOf(Satisfy(isRunning)))
		w.exit(pods.Items[0], 0)
		Eventually(j.exists).Should(BeFalse())
	})

	It("leaves a RayService's cluster alone in a namespace that has a default queue", func() {
		w := newWorld(0)
		w.queuePods()
		m := rayClusterForm.of(w, "service", 1, 1).unmanaged()
		m.meta.OwnerReferences = []metav1.OwnerReference{{APIVersion: "ray.io/v1", Kind: "RayService", Name: "service", UID: "1", Controller: new(true)}}
		Expect(w.kubectl(m.text(), "create", "--filename=-", "--dry-run=server", "--output=json")).To(And(ContainSubstring("service"), Not(ContainSubstring(v1.QueueLabel))))
	})

	DescribeTable("counts a wrapped cluster that scales itself, and is declared with its first size", func(most any, gpus int) {
		w := newWorld(1)
		inner := rayClusterForm.edited(func(spec fields) { spec["enableInTreeAutoscaling"], workerGroup(spec)["maxReplicas"] = true, most }).of(w, "inner", 1, 1).unmanaged()
		declared := wrapperForm.edited(func(spec fields) {
			spec["components"].([]any)[0].(fields)["podSets"] = []any{fields{"replicas": 1, "path": "template.spec.workerGroupSpecs[0].template"}}
		})
		declared.of(w, "inner", 0, 0).wrap(inner).start()
		Eventually(w.gpusInUse).Should(BeEquivalentTo(gpus))
	}, Entry("with its maximum", 3, 3), Entry("with that size, if it has no maximum", nil, 1))

	It("lets a RayCluster's pods fail any number of times by default, and refuses to resize it", func() {
		w := newWorld(1, untuned)
		j := rayClusterForm.of(w, "lasting", 1, 1).start()
		Expect(j.status().Limits.BackoffLimit.Value).To(BeNumerically(">", 1_000_000))
		Expect(w.refusal("patch", "raycluster", "lasting", "--type=json", `--patch=[{"op": "replace", "path": "/spec/workerGroupSpecs/0/replicas", "value": 2}]`)).
			To(MatchError(ContainSubstring("paused=true first")))
	})
})

var _ = Describe("A wrapper", func() {
	DescribeTable("runs a job of another operator, starts it again after a preemption, and ends with it", func(f *form, pods int32) {
		w := newWorld(2)
		inner := f.of(w, "inner", pods, 8)
		inner.meta.Labels = nil
		j := wrapperForm.of(w, "inner", 0, 0).set("backoffLimit", 0).wrap(inner).start()
		Expect(j.workerNodes()).To(ConsistOf(w.nodes))
		w.job("urgent", 1, 8).priority("high").start().finish()
		Expect(j.awaitAttempt(2).livePods()).To(ofAttempt("2"))
		Expect(w.gangs()).To(HaveLen(2))
		switch f {
		case rayClusterForm:
			w.remove(j.object)
			Eventually(j.allPods).Should(BeEmpty())
			return
		case asWritten:
			w.exit(w.submitter(), 0)
		default:
			j.finish()
		}
		Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(2)), HaveField("Failures", BeZero())))
		Eventually(w.gpusInUse).Should(BeZero())
		Eventually(func() (string, error) { return w.kubectl("", "get", "rayclusters", "--output=name") }).Should(BeEmpty())
	}, Entry("for a RayJob", asWritten, int32(1)), Entry("for a RayCluster", rayClusterForm, int32(2)), Entry("for a TrainJob", trainJobForm, int32(2)))

	DescribeTable("gets rid of a job whose operator replaces its pods while it is being deleted", func(stop func(*job)) {
		w := newWorld(2)
		inner := trainJobForm.of(w, "inner", 2, 8)
		inner.meta.Labels = nil
		j := wrapperForm.of(w, "inner", 0, 0).set("backoffLimit", 0).wrap(inner).start()
		first := inner.object()
		Expect(cluster.Get(w.ctx, client.ObjectKeyFromObject(first), first)).To(Succeed())
		// The garbage collector races with the operator. A dependent that can't go makes it lose every time.
		blocker := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "blocker", Finalizers: []string{"example.com/kept"},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(first, first.GetObjectKind().GroupVersionKind())}}}
		w.create(blocker)
		DeferCleanup(func(ctx context.Context) error {
			return client.IgnoreNotFound(cluster.Patch(ctx, blocker, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))))
		})
		stop(j)
		Eventually(w.kubectl).WithArguments("", "get", "trainjobs", "--output=jsonpath={.items[*].metadata.uid}").
			ShouldNot(ContainSubstring(string(first.GetUID())))
	}, Entry("before the next attempt", func(j *job) {
		j.world.job("urgent", 1, 8).priority("high").start().finish()
		Expect(j.awaitAttempt(2).livePods()).To(ofAttempt("2"))
	}), Entry("at its end", func(j *job) {
		Expect(j.patch(`{"metadata": {"annotations": {%q: "true"}}}`, v1.CancelledAnnotation)).To(Succeed())
		j.awaitFailure(v1.ReasonCancelled)
	}))
})

var _ = Describe("A TrainJob", func() {
	It("can have its deadline extended, though its own field can't change", func() {
		j := trainJobForm.of(newWorld(1), "extended", 1, 1).set("activeDeadlineSeconds", 600).start()
		Expect(j.setField("activeDeadlineSeconds", "900")).To(Succeed())
		Eventually(j.status).Should(HaveField("Limits.ActiveDeadlineSeconds.Value", int32(900)))
	})

	It("can have its manifest applied again, with runtimePatches of its own", func() {
		w := newWorld(1)
		own := fields{"manager": "example.com/user", "trainingRuntimeSpec": fields{"template": fields{"metadata": fields{"labels": fields{"a": "b"}}}}}
		text := trainJobForm.of(w, "patched", 1, 1).setInSpec("runtimePatches", []any{own}).text()
		Expect(w.kubectl(text, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
		j := w.existing(trainJobForm, "patched").awaitAttempt(1)
		Expect(w.kubectl(text, "apply", "--filename=-", "--output=jsonpath={.spec.runtimePatches[*].manager}")).To(Equal("example.com/user " + v1.ManagerName))
		Expect(j.status()).To(unharmed)
	})

	It("is one gang with its JobSet in a namespace that has a default queue, and is deleted after its TTL", func() {
		w := newWorld(1)
		w.queuePods()
		j := trainJobForm.of(w, "defaulted", 2, 1).unmanaged().annotate(v1.TTLAnnotation, "0").start()
		Expect(w.gangs()).To(HaveLen(1))
		patches, _, _ := unstructured.NestedSlice(j.read().Object, "spec", "runtimePatches")
		Expect(patches).To(ConsistOf(HaveKeyWithValue("manager", v1.ManagerName)))
		j.finish()
		Eventually(j.exists).Should(BeFalse())
	})
})
