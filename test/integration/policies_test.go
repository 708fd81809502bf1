package integration

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("The admission policies", func() {
	forEachKind(func(newJob kind) {
		It("let an owner gain nothing by resuming a job or removing its label", func() {
			w := newWorld(1)
			running := w.job("running", 1, 8).start()
			j := newJob(w, "impatient", 1, 8).submit()
			j.await(v1.GangQueued, v1.ReasonNoRoom)
			generation := j.read().GetGeneration()

			Expect(j.setField("suspend", "false")).To(Succeed())
			Expect(j.setField("suspend", "null")).To(Succeed())
			Expect(j.patch(`{"metadata": {"annotations": {%q: null}}}`, v1.OwnBackoffLimitAnnotation)).To(Succeed())
			Expect(j.read().GetGeneration()).To(Equal(generation))
			Expect(j.read().GetAnnotations()).To(HaveKey(v1.OwnBackoffLimitAnnotation))
			Expect(j.patch(`{"metadata": {"labels": {%q: null}}}`, v1.QueueLabel)).To(MatchError(ContainSubstring("can't be removed")))
			Expect(j.patch(`{"metadata": {"ownerReferences": [{"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob", "name": "x", "uid": "x", "controller": true}]}}`)).
				To(MatchError(ContainSubstring("can't be handed to another job")))
			Expect(j.podsEverSeen()).To(BeEmpty())

			w.remove(running.object)
			j.awaitAttempt(1)
			Expect(j.patch(`{"metadata": {"labels": {%q: "other"}}}`, v1.QueueLabel)).To(MatchError(ContainSubstring("queue of an admitted job")))
			grow := `{"spec": {"parallelism": 2}}`
			if j.object.GetKind() == "MPIJob" {
				grow = `{"spec": {"mpiReplicaSpecs": {"Worker": {"replicas": 2}}}}`
			}
			Expect(j.patch("%s", grow)).To(MatchError(ContainSubstring("size and pod templates")))
			_, err := w.kubectl("", "label", "pod", j.workers()[0].Name, v1.GangLabel+"-")
			Expect(err).To(MatchError(ContainSubstring("can't be changed")))
		})

		DescribeTable("let the original manifest be applied again, to no effect", func(flags ...string) {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
			m := newJob(w, "declared", 1, 8).set("backoffLimit", 2).set("activeDeadlineSeconds", 600).set("ttlSecondsAfterFinished", 60)
			j := &job{world: w}
			apply := func() {
				GinkgoHelper()
				output, err := w.kubectl(m.text(), append([]string{"apply", "--output=json", "--filename=-"}, flags...)...)
				Expect(err).NotTo(HaveOccurred())
				j.object = &unstructured.Unstructured{}
				Expect(j.object.UnmarshalJSON([]byte(output))).To(Succeed())
			}
			reapply := func() {
				GinkgoHelper()
				before := j.read()
				apply()
				Expect(j.object.Object["spec"]).To(Equal(before.Object["spec"]))
				Expect(j.object.GetAnnotations()).To(Equal(before.GetAnnotations()))
				Expect(j.object.GetGeneration()).To(Equal(before.GetGeneration()))
			}

			apply()
			j.await(v1.GangQueued, v1.ReasonQueuePaused)
			reapply()
			w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
			j.awaitAttempt(1)
			reapply()
			Expect(j.status().Limits).To(And(
				HaveField("BackoffLimit", v1.Limit{Value: 2, Source: v1.FromJob}),
				HaveField("ActiveDeadlineSeconds", HaveValue(Equal(v1.Limit{Value: 600, Source: v1.FromJob}))),
				HaveField("TTLSecondsAfterFinished", HaveValue(Equal(v1.Limit{Value: 60, Source: v1.FromJob})))))

			By("changing one limit in the manifest and dropping another")
			delete(m.set("backoffLimit", 0).fields, "activeDeadlineSeconds")
			apply()
			Eventually(j.status).Should(HaveField("Limits", And(HaveField("BackoffLimit.Value", int32(0)), HaveField("ActiveDeadlineSeconds", BeNil()))))
			j.awaitAttempt(1)
		}, Entry("on the client"), Entry("on the server", "--server-side"))

		It("refuse a malformed annotation by name", func() {
			w := newWorld(0)
			for key, value := range map[string]string{
				v1.ActiveDeadlineAnnotation: "1h", v1.BackoffLimitAnnotation: "-1", v1.TTLAnnotation: "99999999999",
				v1.StartTimeoutAnnotation: "0", v1.RecoveryTimeoutAnnotation: "", v1.ForceDeleteAfterAnnotation: "5.0",
				v1.OnPodFailureAnnotation: "requeue", v1.TerminalExitCodesAnnotation: "1,256", v1.PausedAnnotation: "yes", v1.KeepAnnotation: "1",
				v1.TopologyRequiredAnnotation: "rack, zone", v1.LastCheckpointAnnotation: "yesterday",
				"batchlifecycle.dev/backof-limit": "1",
			} {
				Expect(cluster.Create(w.ctx, newJob(w, "typo", 1, 1).annotate(key, value).object())).To(MatchError(ContainSubstring("the annotation " + key + " ")))
			}
		})

		It("leave a job without a queue untouched", Label("field"), func() {
			w := newWorld(1)
			m := newJob(w, "free", 1, 1).set("backoffLimit", 1).annotate(v1.PausedAnnotation, "nonsense").succeedsAfter("100ms")
			j := m.unmanaged().submit()
			Eventually(j.conditions).Should(Or(HaveKey("Complete"), HaveKey("Succeeded")))

			Expect(j.read().GetGeneration()).To(BeEquivalentTo(1))
			Expect(j.read().GetAnnotations()).To(HaveLen(1))
			Expect(j.allPods()).To(HaveEach(HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName)))
			Expect(w.kubectl("", "get", "gangs", "--output=name")).To(BeEmpty())
			Expect(j.patch(`{"metadata": {"annotations": null, "labels": {%q: %q}}}`, v1.QueueLabel, w.name)).To(MatchError(ContainSubstring("only be added to a suspended job")))
		})
	})

	It("let a pod gain nothing by a forged label or owner", func() {
		w := newWorld(2)
		j := w.mpiJob("genuine", 1, 4).annotate(v1.OnPodFailureAnnotation, "Replace").start()
		member := j.workers()[0]
		forge := func(name, node string, owners []metav1.OwnerReference) *corev1.Pod {
			pod := &corev1.Pod{Spec: podOf(4).Spec, ObjectMeta: metav1.ObjectMeta{
				Namespace: w.name, Name: name, OwnerReferences: owners, Annotations: member.Annotations,
				Labels: map[string]string{v1.GangLabel: member.Labels[v1.GangLabel], v1.PodSetLabel: member.Labels[v1.PodSetLabel]},
			}}
			pod.Spec.NodeName = node
			w.create(pod)
			return pod
		}
		read := func(pod *corev1.Pod) error { return cluster.Get(w.ctx, client.ObjectKeyFromObject(pod), pod) }
		unbound := And(HaveField("SchedulerName", v1.SchedulerName), HaveField("NodeName", ""))

		By("giving the free assignment to the real replacement, not to a label")
		byLabel := forge("a", "", nil)
		w.exit(member, 1)
		Eventually(j.workers).Should(ConsistOf(And(HaveField("UID", Not(Equal(member.UID))), HaveField("Status.Phase", corev1.PodRunning))))

		By("binding no pod beyond the plan, and deleting one that took a node for itself")
		byOwner, squatter := forge("b", "", member.OwnerReferences), forge("c", w.nodes[1], nil)
		Eventually(read).WithArguments(squatter).Should(Satisfy(apierrors.IsNotFound))
		for _, pod := range []*corev1.Pod{byLabel, byOwner} {
			Expect(read(pod)).To(Succeed())
			Expect(pod.Spec).To(unbound)
		}
		Expect(j.awaitAttempt(1).status().Failures).To(BeEquivalentTo(1))
	})

	It("give a namespace's default queue to new jobs, but not to a launcher Job", func() {
		w := newWorld(1)
		Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
		m := w.mpiJob("unlabelled", 1, 8)
		m.meta.Labels = nil
		Eventually(func() (map[string]string, error) {
			object := m.object()
			err := cluster.Create(w.ctx, object, client.DryRunAll)
			return object.GetLabels(), err
		}).Should(HaveKeyWithValue(v1.QueueLabel, w.name))
		Expect(cluster.Create(w.ctx, w.job("typo", 1, 1).annotate(v1.PausedAnnotation, "yes").object())).NotTo(Succeed())

		j := m.start()
		Expect(j.status().Limits.BackoffLimit).To(Equal(v1.Limit{Value: 6, Source: v1.FromDefault}))
		Expect(w.kubectl("", "get", "gangs", "--output=name")).To(Equal("gang.batchlifecycle.dev/" + j.gang().Name + "\n"))
		Expect(w.kubectl("", "get", "jobs", "--output=name", "--selector="+v1.QueueLabel)).To(BeEmpty())
	})

	It("refuse a Queue's limit that is named as in a ResourceQuota", func() {
		queue := &v1.Queue{ObjectMeta: metav1.ObjectMeta{GenerateName: "typo-"}}
		queue.Spec.Limit = corev1.ResourceList{"requests." + sandbox.GPU: resource.MustParse("8")}
		Expect(cluster.Create(context.Background(), queue)).To(MatchError(ContainSubstring("as a pod requests it")))
	})

	It("let a namespace's admin read Gangs, but not write them", func() {
		w := newWorld(0)
		w.create(&rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "owner"},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "admin"}, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "owner"}},
		})
		can := func(verb string) func() string {
			return func() string {
				answer, _ := w.kubectl("", "auth", "can-i", verb, "gangs.batchlifecycle.dev", "--as=owner")
				return answer
			}
		}
		Eventually(can("list")).Should(Equal("yes\n"))
		for _, verb := range []string{"create", "update", "patch", "delete"} {
			Expect(can(verb)()).To(Equal("no\n"))
		}
	})
})
