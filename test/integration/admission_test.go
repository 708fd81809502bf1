package integration

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Admission", func() {
	forEachKind(func(newJob kind) {
		It("runs a job to its end, and gives its room back", func() {
			w := newWorld(2)
			j := newJob(w, "train", 2, 8).start()
			Expect(j.workerNodes()).To(ConsistOf(w.nodes))
			Expect(j.livePods()).To(HaveEach(HaveField("Spec.SchedulerName", v1.SchedulerName)))

			j.finish()
			Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0)), HaveField("Placement", BeNil())))
			Expect(j.livePods()).To(BeEmpty())
			Expect(j.allPods()).NotTo(BeEmpty(), "finished pods stay for their logs")
			Expect(j.gang().Finalizers).To(BeEmpty())
			Expect(w.kubectl("", "wait", "--for=condition=Succeeded", "gang", j.gang().Name)).Error().NotTo(HaveOccurred())
			Eventually(w.gpusInUse).Should(BeZero())
		})

		It("creates no pod while the free GPUs are on too few whole nodes", func() {
			w := newWorld(4)
			blocker := w.occupy(w.nodes[2], 1)
			w.occupy(w.nodes[3], 1) // 30 of 32 GPUs are free.

			j := newJob(w, "wide", 3, 8).submit()
			Expect(j.await(v1.GangQueued, v1.ReasonNoRoom).Message).To(MatchRegexp(
				`^needs 3 \w+ pods with 8 nvidia.com/gpu each; there is room for 2 \(for one more: 4 Insufficient nvidia.com/gpu`))
			j.awaitEvent(v1.ReasonNoRoom, "there is room for 2")
			Expect(j.podsEverSeen()).To(BeEmpty())

			w.remove(blocker)
			Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes[:3]))
		})
	})

	It("creates and admits a gang that fits in one write", func() {
		w := newWorld(1)
		w.job("first", 1, 1).start() // The planner now knows the queue and the node.
		changes, err := cluster.Watch(w.ctx, &v1.GangList{}, client.InNamespace(w.name))
		Expect(err).NotTo(HaveOccurred())
		Eventually(changes.ResultChan()).Should(Receive(HaveField("Object.Spec.Job.Name", "first")))
		w.job("second", 1, 1).submit()
		Eventually(changes.ResultChan()).Should(Receive(And(
			HaveField("Type", watch.Added), HaveField("Object.Spec.Job.Name", "second"), HaveField("Object.Status.Phase", v1.GangStarting))))
	})

	It("holds no room, and evicts nobody, for a job whose Gang can't be created", func() {
		w, barred := newWorld(1), newWorld(0)
		barred.apply("{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {count/gangs.batchlifecycle.dev: 0}}}")
		Expect(barred.kubectl("", "wait", "--for=jsonpath={.status.hard}", "resourcequota/none")).Error().NotTo(HaveOccurred())
		urgent := barred.job("urgent", 1, 8).priority("high")
		urgent.meta.Labels[v1.QueueLabel] = w.name
		defer w.remove(urgent.submit().object)

		j := w.job("modest", 1, 8).start()
		Consistently(j.status, "2s").Should(HaveField("Preemptions", BeZero()))
		Expect(barred.gangs()).To(BeEmpty())
	})

	It("keeps to the queue's limit, and evicts nothing when that is lowered", func() {
		w := newWorld(2, gpuLimit(12))
		first := w.job("first", 1, 8).start()
		second := w.job("second", 1, 8).submit()
		Expect(second.await(v1.GangQueued, v1.ReasonQueueFull).Message).To(
			Equal("needs 8 nvidia.com/gpu; queue " + w.name + " uses 8 of its limit of 12; preemption is no help, as jobs of its queue have no lower priority; " +
				"it waits for Job first, which has no deadline"))
		Eventually(w.queue).Should(HaveField("Status", And(HaveField("Admitted", int32(1)), HaveField("Waiting", int32(1)))))
		Expect(w.gpusInUse()).To(BeEquivalentTo(8))

		w.editQueue(gpuLimit(4))
		second.await(v1.GangQueued, v1.ReasonNeverFits)
		w.editQueue(gpuLimit(16))
		second.awaitAttempt(1)
		first.awaitAttempt(1)
	})

	It("lets an unknown queue and a job that can never fit wait with their reasons, blocking nobody", func() {
		w := newWorld(2)
		lost := w.job("lost", 1, 1).priority("high")
		lost.meta.Labels[v1.QueueLabel] = w.name + "-missing"
		lostJob, giant := lost.submit(), w.mpiJob("giant", 1, 9).priority("high").submit()
		Expect(lostJob.await(v1.GangQueued, v1.ReasonQueueNotFound).Message).To(ContainSubstring(w.name + "-missing"))
		Expect(giant.await(v1.GangQueued, v1.ReasonNeverFits).Message).To(ContainSubstring("9 nvidia.com/gpu"))
		lostJob.awaitEvent(v1.ReasonQueueNotFound, "-missing")
		giant.awaitEvent(v1.ReasonNeverFits, "even on empty nodes")

		w.job("modest", 2, 4).start()
		Expect(lostJob.podsEverSeen()).To(BeEmpty())
		Expect(giant.podsEverSeen()).To(BeEmpty())

		w.create(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: w.name + "-missing"}, Spec: w.queue().Spec})
		lostJob.awaitAttempt(1)
	})

	It("obeys a queue's pause and namespace selector, and reports a selector that is invalid", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
		j := w.job("patient", 1, 8).submit()
		j.await(v1.GangQueued, v1.ReasonQueuePaused)

		w.editQueue(func(queue *v1.QueueSpec) {
			queue.Paused = false
			queue.NamespaceSelector = &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "team", Operator: "Is"}}}
		})
		Expect(j.await(v1.GangQueued, v1.ReasonQueueInvalid).Message).To(ContainSubstring("namespaceSelector"))
		Eventually(w.queue).Should(HaveField("Status.Conditions", ConsistOf(HaveField("Reason", "Invalid"))))

		w.editQueue(func(queue *v1.QueueSpec) {
			queue.NamespaceSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"team": "vision"}}
		})
		j.await(v1.GangQueued, v1.ReasonNamespaceNotAllowed)
		Expect(w.kubectl("", "label", "namespace", w.name, "team=vision")).Error().NotTo(HaveOccurred())
		j.awaitAttempt(1)
	})

	It("admits by priority, and then by age", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
		var line []*job
		for _, m := range []*manifest{w.job("old", 1, 8), w.job("new", 1, 8), w.job("urgent", 1, 8).priority("high")} {
			j := m.succeedsAfter("200ms").submit()
			j.await(v1.GangQueued, v1.ReasonQueuePaused)
			line = append(line, j)
		}
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
		admitted := func(j *job) time.Time { return j.awaitSuccess().History[0].AdmittedAt.Time }
		Expect(admitted(line[2])).To(BeTemporally("<", admitted(line[0])))
		Expect(admitted(line[0])).To(BeTemporally("<", admitted(line[1])))
	})

	Describe("by kube-scheduler's filters", func() {
		It("counts taints and node affinity", func() {
			w := newWorld(1)
			reserved := w.addNode(map[string]string{"model": "large"}, corev1.Taint{Key: "reserved", Effect: corev1.TaintEffectNoSchedule})
			onLarge := func(pod *corev1.PodSpec) { pod.NodeSelector = map[string]string{"model": "large"} }
			Expect(w.job("intolerant", 1, 1).pods(onLarge).submit().await(v1.GangQueued, v1.ReasonNeverFits).Message).To(ContainSubstring("untolerated taint"))
			tolerant := w.job("tolerant", 1, 1).pods(onLarge).pods(func(pod *corev1.PodSpec) {
				pod.Tolerations = []corev1.Toleration{{Key: "reserved", Operator: corev1.TolerationOpExists}}
			})
			Expect(tolerant.start().workerNodes()).To(ConsistOf(reserved))
		})

		DescribeTable("counts what keeps members apart", func(apart func(*corev1.PodSpec), refusal string) {
			w := newWorld(2)
			j := w.job("apart", 3, 1).pods(apart).submit()
			Expect(j.await(v1.GangQueued, v1.ReasonNeverFits).Message).To(And(ContainSubstring("room for 2"), ContainSubstring(refusal)))
			w.addNode(nil)
			Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes))
		},
			Entry("anti-affinity", func(pod *corev1.PodSpec) {
				pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
					TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{}, MatchLabelKeys: []string{batchv1.JobNameLabel},
				}}}}
			}, "anti-affinity"),
			Entry("host ports", func(pod *corev1.PodSpec) {
				pod.HostNetwork, pod.Containers[0].Ports = true, []corev1.ContainerPort{{ContainerPort: 2222}}
			}, "free ports"),
		)

		It("binds members in an order that keeps their spread constraint", func() {
			w := newWorld(0)
			var expected []string
			for _, zone := range []string{"a", "b", "c"} {
				node := w.addNode(map[string]string{w.name: zone})
				expected = append(expected, node, node, node, node)
			}
			j := w.job("spread", 12, 1).pods(func(pod *corev1.PodSpec) {
				pod.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
					MaxSkew: 1, TopologyKey: w.name, WhenUnsatisfiable: corev1.DoNotSchedule,
					LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{batchv1.JobNameLabel: "spread"}},
				}}
			}).start()
			Expect(j.workerNodes()).To(ConsistOf(expected))
			Expect(j.status().Placement.Revision).To(BeZero())
		})

		It("waits for a claim, and goes where its volume is", func() {
			w := newWorld(2)
			j := w.job("reader", 1, 1).pods(func(pod *corev1.PodSpec) {
				pod.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
					PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"},
				}}}
			}).submit()
			Eventually(j.status).Should(HaveField("Message", ContainSubstring(`persistentvolumeclaim "data" not found`)))

			size, modes := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}, []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
			w.create(&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: w.name}, Spec: corev1.PersistentVolumeSpec{
				Capacity: size, AccessModes: modes, StorageClassName: w.name,
				PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/data"}},
				NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
					MatchExpressions: []corev1.NodeSelectorRequirement{{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: w.nodes[1:]}},
				}}}},
			}})
			w.create(&corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "data"}, Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: modes, StorageClassName: &w.name, VolumeName: w.name, Resources: corev1.VolumeResourceRequirements{Requests: size},
			}})
			Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes[1]))
		})
	})

	Describe("of pods as the API server would admit them", func() {
		It("counts sidecars, a LimitRange's defaults and a RuntimeClass's overhead", func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Limit = cpu("1") })
			w.create(&nodev1.RuntimeClass{ObjectMeta: metav1.ObjectMeta{Name: w.name}, Handler: "vm", Overhead: &nodev1.Overhead{PodFixed: cpu("500m")}})
			j := w.job("layered", 2, 0).pods(func(pod *corev1.PodSpec) {
				pod.RuntimeClassName = &w.name
				pod.InitContainers = []corev1.Container{
					{Name: "sidecar", Image: "simulated", RestartPolicy: new(corev1.ContainerRestartPolicyAlways), Resources: corev1.ResourceRequirements{Limits: cpu("1")}},
					{Name: "init", Image: "simulated", Resources: corev1.ResourceRequirements{Requests: cpu("2")}},
				}
			}).submit()
			Eventually(j.status).Should(HaveField("Message", HavePrefix("needs 7 cpu")), "2 × (sidecar 1 + init 2 + overhead 0.5)")

			w.create(&corev1.LimitRange{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "defaults"}, Spec: corev1.LimitRangeSpec{
				Limits: []corev1.LimitRangeItem{{Type: corev1.LimitTypeContainer, DefaultRequest: cpu("4")}},
			}})
			Eventually(j.status).Should(HaveField("Message", HavePrefix("needs 11 cpu")), "2 × (sidecar 1 + main 4 + overhead 0.5)")
		})

		It("holds a job whose pods would be refused, until they would not", func() {
			w := newWorld(1)
			j := w.job("early", 1, 1).pods(func(pod *corev1.PodSpec) { pod.ServiceAccountName = "trainer" }).submit()
			Expect(j.await(v1.GangQueued, v1.ReasonPodsRefused).Message).To(ContainSubstring(`serviceaccount "trainer" not found`))
			w.create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "trainer"}})
			j.awaitAttempt(1)
		})

		It("holds absurd and invalid jobs with the cause", func() {
			w := newWorld(1)
			Expect(w.job("huge", 2_000_000_000, 1).submit().await(v1.GangQueued, v1.ReasonInvalidJob).Message).To(ContainSubstring("from 1 to 10000"))
			Expect(cluster.Create(w.ctx, w.mpiJob("huge", 2_000_000_000, 1).object())).To(MatchError(ContainSubstring("a gang has up to 10000 pods")))
			greedy := w.job("greedy", 1, 0).pods(func(pod *corev1.PodSpec) { pod.Containers[0].Resources.Requests = cpu("9e18") })
			Expect(greedy.submit().await(v1.GangQueued, v1.ReasonInvalidJob).Message).To(ContainSubstring("cpu"))
			// The operator refuses this name, since its pods' host names would be too long.
			long := w.mpiJob(strings.Repeat("n", 63), 1, 8).submit()
			long.await(v1.GangQueued, v1.ReasonWaitingForOperator)
			w.job(strings.Repeat("n", 63), 1, 8).start()
		})
	})

	It("charges a Job only for what is left to complete", func() {
		w := newWorld(1)
		j := w.job("batches", 2, 4).set("completions", 3).start()
		w.exit(j.workers()[0], 0)
		Eventually(j.workers).Should(And(HaveLen(2), HaveEach(HaveField("Status.Phase", corev1.PodRunning))))
		next := w.job("next", 1, 4).submit()
		next.await(v1.GangQueued, v1.ReasonNoRoom)

		w.exit(j.workers()[0], 0)
		next.awaitAttempt(1)
		w.exit(j.workers()[0], 0)
		Expect(j.awaitSuccess().Attempts).To(BeEquivalentTo(1))
	})

	It("keeps a finished sweep's width on record", func() {
		j := newWorld(1).job("sweep", 5, 1).set("completions", 6).succeedsAfter("500ms").submit()
		j.awaitSuccess()
		Expect(j.gang().Spec.PodSets).To(ConsistOf(HaveField("Count", int32(5))))
	})

	It("takes a Job through many short pods in one attempt", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.RecoveryTimeoutSeconds = new(int32(5)) })
		j := w.job("sweep", 4, 2).set("completions", 20).succeedsAfter("100ms").submit()
		Expect(j.awaitSuccess()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0))))
	})
})
