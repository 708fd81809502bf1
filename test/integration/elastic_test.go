package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// sweepForm is an indexed Job with three times as many completions as it runs at once.
var sweepForm = &form{title: "sweep", apiVersion: jobForm.apiVersion, kind: jobForm.kind, spec: func(m *manifest) fields {
	spec := jobSpec(m, fields{"completions": 3 * m.size, "completionMode": "Indexed"})
	maps.Copy(spec, m.fields)
	return spec
}}

// masterless is a PyTorchJob that has only workers, from 1 to 3.
var masterless = pyTorchForm.edited(func(spec fields) {
	delete(spec["pytorchReplicaSpecs"].(fields), "Master")
	spec["elasticPolicy"] = fields{"minReplicas": 1, "maxReplicas": 3}
})

// awaitSize waits until the job has so many GPU pods, all of them running, and no other. It returns the pods that it saw then, because
// an operator may make a replacement for a pod that was given up, which it deletes again when the job is resized.
func (j *job) awaitSize(size int) (pods []corev1.Pod) {
	GinkgoHelper()
	Eventually(func() []corev1.Pod { pods = j.workers(); return pods }).Should(And(HaveLen(size), HaveEach(Satisfy(isRunning))))
	return pods
}

func uidsOf(pods []corev1.Pod) (uids []types.UID) {
	for _, pod := range pods {
		uids = append(uids, pod.UID)
	}
	return uids
}

func (j *job) parallelism() int64 {
	GinkgoHelper()
	parallelism, _, _ := unstructured.NestedInt64(j.read().Object, "spec", "parallelism")
	return parallelism
}

var unharmed = And(HaveField("Attempts", int32(1)), HaveField("Failures", BeZero()))

var _ = Describe("An elastic job", func() {
	It("keeps 16 of a sweep's 50 running under a limit of 16, gives an urgent job exactly one, and completes each index once", func() {
		w := newWorld(3, gpuLimit(16))
		sweep := sweepForm.of(w, "sweep", 50, 1).set("completions", 200).set("backoffLimit", 0).start()
		before := sweep.awaitSize(16)

		urgent := w.job("urgent", 1, 1).priority("high").start()
		Expect(uidsOf(before)).To(ContainElements(uidsOf(sweep.awaitSize(15))))
		sweep.awaitEvent(v1.ReasonShrunk, "goes on with 15 of its 16 pods: preempted by Job urgent")
		Expect(sweep.ownStatus()).NotTo(HaveKey("failed"))
		urgent.finish()

		for done := 0; done < 200; done += 16 {
			for _, pod := range sweep.awaitSize(min(16, 200-done)) {
				w.exit(pod, 0)
			}
		}
		Expect(sweep.awaitSuccess()).To(unharmed)
		var indexes []string
		for _, pod := range sweep.podsEverSeen() {
			if pod.Status.Phase == corev1.PodSucceeded {
				indexes = append(indexes, pod.Annotations[batchv1.JobCompletionIndexAnnotation])
			}
		}
		Expect(indexes).To(HaveLen(200))
		Expect(slices.Compact(slices.Sorted(slices.Values(indexes)))).To(HaveLen(200))
	})

	It("has a Gang of the same size at 100,000 completions", func() {
		w := newWorld(1)
		sizeOf := func(j *job) int {
			gang := j.gang()
			gang.ManagedFields = nil
			encoded, err := json.Marshal(gang)
			Expect(err).NotTo(HaveOccurred())
			return len(encoded)
		}
		small, large := sweepForm.of(w, "small", 4, 1).start(), sweepForm.of(w, "large", 4, 1).set("completions", 100_000).start()
		for range 5 {
			for _, pod := range large.awaitSize(4) {
				w.exit(pod, 0)
			}
		}
		large.awaitSize(4)
		Eventually(large.ownStatus).Should(HaveKeyWithValue("succeeded", int64(20)))
		// To run them all would take hours, so the Job is told that most indexes are done.
		Expect(w.kubectl("", "patch", "job", "large", "--subresource=status", "--type=merge",
			`--patch={"status": {"succeeded": 99900, "completedIndexes": "0-19,24-99903"}}`)).Error().NotTo(HaveOccurred())
		w.exit(large.workers()[0], 0)
		Eventually(large.ownStatus).Should(HaveKeyWithValue("succeeded", int64(99901)))
		large.awaitSize(4)
		Expect(sizeOf(large)).To(BeNumerically("~", sizeOf(small), 100))
	})

	DescribeTable("is left as it is when its manifest is applied again", func(flags ...string) {
		w := newWorld(1, gpuLimit(2))
		m := sweepForm.of(w, "sweep", 4, 1)
		apply := append([]string{"apply", "--filename=-"}, flags...)
		Expect(w.kubectl(m.text(), apply...)).Error().NotTo(HaveOccurred())
		sweep := w.existing(sweepForm, "sweep").awaitAttempt(1)
		before := sweep.awaitSize(2)

		Expect(w.kubectl(m.text(), apply...)).Error().NotTo(HaveOccurred())
		Expect(sweep.parallelism()).To(BeEquivalentTo(2))
		Expect(sweep.setField("parallelism", "3")).To(MatchError(ContainSubstring("paused=true first")))
		w.editQueue(gpuLimit(8))
		Expect(uidsOf(sweep.awaitSize(4))).To(ContainElements(uidsOf(before)))
		Expect(sweep.read().GetAnnotations()).NotTo(HaveKey(v1.OwnSizeAnnotation))
		Expect(sweep.status()).To(unharmed)
	}, Entry("by the client"), Entry("by the server", "--server-side"))

	It("has its own size back while it waits, and in a copy", func() {
		w := newWorld(1, gpuLimit(2))
		sweep := sweepForm.of(w, "sweep", 4, 1).start()
		sweep.awaitSize(2)
		copied := sweepForm.of(w, "copy", 2, 1).annotate(v1.SizeAnnotation, "2").annotate(v1.OwnSizeAnnotation, "4").submit()
		Expect(copied.parallelism()).To(BeEquivalentTo(4))
		sweep.setPaused(true)
		sweep.await(v1.GangPaused, v1.ReasonPaused)
		Expect(sweep.parallelism()).To(BeEquivalentTo(4))
	})

	It("is all or nothing with as many completions as pods, unless it has min-pods", func() {
		w := newWorld(1)
		w.job("whole", 3, 4).submit().await(v1.GangQueued, v1.ReasonNeverFits)
		sweepForm.of(w, "opted-out", 3, 4).annotate(v1.MinPodsAnnotation, "3").submit().await(v1.GangQueued, v1.ReasonNeverFits)
		w.job("elastic", 3, 4).annotate(v1.MinPodsAnnotation, "2").start().awaitSize(2)
		Expect(cluster.Create(w.ctx, jobSetForm.of(w, "set", 2, 1).annotate(v1.MinPodsAnnotation, "1").object())).To(MatchError(ContainSubstring("a JobSet is all or nothing")))
	})

	It("goes on without a drained node that nothing can replace, and grows when it is back", func() {
		w := newWorld(2, untuned)
		sweep := sweepForm.of(w, "sweep", 2, 8).set("backoffLimit", 0).start()
		sweep.awaitSize(2)
		w.drain(w.nodes[1])
		sweep.awaitEvent(v1.ReasonShrunk, "there is no other room")
		sweep.awaitSize(1)
		Expect(w.kubectl("", "uncordon", w.nodes[1])).Error().NotTo(HaveOccurred())
		sweep.awaitSize(2)
		Expect(sweep.await(v1.GangRunning, v1.ReasonRunning)).To(unharmed)
	})

	DescribeTable("of Kubeflow runs between its minimum and its maximum", func(newJob func(*world) *manifest) {
		w := newWorld(3)
		blocker := w.occupy(w.nodes[2], 8)
		j := newJob(w).set("backoffLimit", 0).start()
		j.awaitSize(2)
		w.remove(blocker)
		all := j.awaitSize(3)

		urgent := w.job("urgent", 2, 8).priority("high").start()
		Expect(uidsOf(j.awaitSize(1))).To(Equal(uidsOf(all[:1])), "the first worker coordinates the others")
		urgent.finish()
		j.awaitSize(3)
		Consistently(j.status, 2*time.Second).Should(unharmed)
		j.finish()
		Expect(j.awaitSuccess()).To(unharmed)
	},
		Entry("for a PyTorchJob with an elasticPolicy", func(w *world) *manifest {
			m := pyTorchForm.of(w, "elastic", 2, 8).setInSpec("elasticPolicy", fields{"minReplicas": 2, "maxReplicas": 4})
			restartsInPlace(m)
			return m
		}),
		Entry("for an MPIJob with min-pods", func(w *world) *manifest { return w.mpiJob("elastic", 3, 8).annotate(v1.MinPodsAnnotation, "2") }))

	DescribeTable("that is a PyTorchJob with no master", func(edit func(*manifest)) {
		w := newWorld(3)
		m := masterless.of(w, "elastic", 3, 8).set("backoffLimit", 0)
		edit(m)
		j := m.start()
		all := j.awaitSize(3)
		w.job("urgent", 1, 8).priority("high").start()
		Expect(uidsOf(j.awaitSize(2))).To(Equal(uidsOf(all[:2])))
		Consistently(j.status, 2*time.Second).Should(And(be(v1.GangRunning, v1.ReasonRunning), unharmed))
	},
		Entry("has not succeeded when the worker that it gives up exits with 0", func(m *manifest) { m.script(sandbox.TermExitCode, "0") }),
		Entry("has not failed when that worker is slow to stop and is never restarted", func(m *manifest) { m.hangsFor(2) }))

	It("follows the replicas that an autoscaler sets, as far as there is room", func() {
		w := newWorld(2)
		scaled := masterless.edited(func(spec fields) {
			spec["elasticPolicy"].(fields)["metrics"] = []any{fields{"type": "Resource", "resource": fields{"name": "cpu", "target": fields{"type": "Utilization", "averageUtilization": 80}}}}
		})
		m := scaled.of(w, "scaled", 1, 8)
		restartsInPlace(m)
		j := m.set("backoffLimit", 0).start()
		for _, step := range []struct{ replicas, running int }{{3, 2}, {1, 1}} {
			Expect(w.kubectl("", "scale", "pytorchjob", "scaled", fmt.Sprint("--replicas=", step.replicas))).Error().NotTo(HaveOccurred())
			Eventually(j.running).Should(HaveLen(step.running))
			Eventually(w.gpusInUse).Should(BeEquivalentTo(8 * step.running))
			Consistently(j.status, time.Second).Should(And(HaveField("Phase", v1.GangRunning), unharmed))
		}
	})

	It("is not requeued for a worker that it can do without", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Lifecycle.RecoveryTimeoutSeconds = new(int32(1)) })
		blocker := w.occupy(w.nodes[1], 8)
		j := masterless.of(w, "elastic", 1, 8).start()
		podForm.of(w, "elastic-worker-1", 1, 0).unmanaged().submit() // It has the name that the next worker needs.
		w.remove(blocker)
		j.await(v1.GangRunning, v1.ReasonShortOfMembers)
		Consistently(j.status, 2*time.Second).Should(And(HaveField("Phase", v1.GangRunning), unharmed))
	})

	It("gives up only the worker on a silent node at its recovery timeout", Label("long"), func() {
		w := newWorld(3, func(queue *v1.QueueSpec) { queue.Lifecycle.RecoveryTimeoutSeconds = new(int32(1)) })
		m := masterless.of(w, "elastic", 3, 8)
		restartsInPlace(m)
		j := m.start()
		all := j.awaitSize(3)
		Expect(cluster.FreezeNode(w.ctx, all[2].Spec.NodeName)).To(Succeed())
		Eventually(j.running).Should(HaveLen(2))
		Consistently(j.status, 2*time.Second).Should(And(HaveField("Phase", v1.GangRunning), unharmed))
		Expect(cluster.ThawNode(w.ctx, all[2].Spec.NodeName)).To(Succeed())
	})

	It("keeps the assignment of its first worker when that worker's node is drained", func() {
		w := newWorld(3, untuned)
		m := masterless.of(w, "elastic", 3, 8)
		restartsInPlace(m)
		j := m.start()
		w.drain(j.awaitSize(3)[0].Spec.NodeName)
		j.await(v1.GangRunning, v1.ReasonShortOfMembers)
		Consistently(j.events, 3*time.Second).ShouldNot(ContainElement(ContainSubstring(string(v1.ReasonShrunk))))
	})

	It("spends no retry if the Job controller takes a pod for one too many just as it is bound", func() {
		w := newWorld(1)
		sweep := sweepForm.of(w, "sweep", 2, 1).set("backoffLimit", 0).start()
		surplus := sweep.awaitSize(2)[0]
		Expect(w.kubectl("", "patch", "pod", surplus.Name, `--patch={"metadata": {"finalizers": null}}`)).Error().NotTo(HaveOccurred())
		w.remove(&surplus)
		Eventually(sweep.running).Should(And(HaveLen(2), Not(ContainElement(HaveField("UID", surplus.UID)))))
		Expect(sweep.status()).To(unharmed)
	})

	It("gives up its pods, and no others, when the manager was killed in between", Serial, func(context.Context) {
		w := newWorld(1)
		sweep := sweepForm.of(w, "sweep", 8, 1).set("backoffLimit", 0).hangsFor(3).start()
		before := sweep.awaitSize(8)
		urgent := w.job("urgent", 1, 2).priority("high").submit()
		Eventually(sweep.status).Should(HaveField("Memory.Shed", HaveLen(2)))
		withoutManager(func() {})
		urgent.awaitAttempt(1)
		Expect(uidsOf(before)).To(ContainElements(uidsOf(sweep.awaitSize(6))))
		Expect(sweep.status()).To(unharmed)
	})
})
