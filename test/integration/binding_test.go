package integration

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// gated holds a job's pods back from the scheduler, so that a spec can act between admission and binding.
func gated(pod *corev1.PodSpec) {
	pod.SchedulingGates = []corev1.PodSchedulingGate{{Name: "example.com/spec"}}
}

func ungate(j *job, pods ...corev1.Pod) {
	GinkgoHelper()
	for _, pod := range pods {
		Expect(cluster.Patch(j.ctx, &pod, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"schedulingGates": null}}`)))).To(Succeed())
	}
}

var _ = Describe("Binding", func() {
	It("plans again when another scheduler takes a planned node", func() {
		w := newWorld(3)
		j := w.job("racer", 2, 8).pods(gated).submit()
		Eventually(j.workers).Should(HaveLen(2))
		w.occupy(w.nodes[1], 1)
		ungate(j, j.workers()...)
		Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes[0], w.nodes[2]))
		j.awaitEvent(v1.ReasonReplanned, "Insufficient nvidia.com/gpu")
	})

	It("binds no member, and requeues at no cost, when there is no other room", func() {
		w := newWorld(2)
		j := w.job("racer", 2, 8).set("backoffLimit", 0).pods(gated).submit()
		Eventually(j.workers).Should(HaveLen(2))
		w.occupy(w.nodes[1], 1)
		ungate(j, j.workers()...)
		status := j.await(v1.GangQueued, v1.ReasonNoRoom)
		Expect(status.Failures).To(BeZero())
		Expect(status.History).To(ConsistOf(HaveField("Reason", v1.ReasonNotBound)))
		Expect(j.podsEverSeen()).To(And(HaveLen(2), HaveEach(HaveField("Spec.NodeName", ""))))

		By("leaving nothing assumed on the node that did accept a member")
		Expect(w.job("after", 1, 8).start().status().Placement.Revision).To(BeZero())
	})

	It("holds an admitted gang's room before its pods are bound", func() {
		w := newWorld(1)
		slow := w.job("slow", 2, 3).pods(gated).submit()
		Eventually(slow.workers).Should(HaveLen(2))
		w.job("other", 1, 3).submit().await(v1.GangQueued, v1.ReasonNoRoom)
		ungate(slow, slow.workers()...)
		slow.awaitAttempt(1)
	})

	It("finds the node for a volume whose claim is made with the pod", func() {
		w := newWorld(2)
		w.apply(`
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: WORLD}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: WORLD}
spec:
  storageClassName: WORLD
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /scratch}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [WORLD-1]}]}]}}`)
		j := w.job("scratch", 1, 1).pods(func(pod *corev1.PodSpec) {
			claim := corev1.PersistentVolumeClaimSpec{StorageClassName: &w.name, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}}
			claim.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
			pod.Volumes = []corev1.Volume{{Name: "scratch", VolumeSource: corev1.VolumeSource{
				Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{Spec: claim}},
			}}}
		}).start()
		Expect(j.workerNodes()).To(ConsistOf(w.nodes[1]))
	})

	It("spreads members over the nodes that have the devices that they claim", func() {
		w := newWorld(3)
		w.apply(`
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: WORLD}
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: device}
spec: {spec: {devices: {requests: [{name: one, exactly: {deviceClassName: WORLD}}]}}}`)
		for _, node := range []string{w.nodes[0], w.nodes[2]} {
			w.apply(strings.ReplaceAll(`
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: NODE}
spec: {driver: example.com, nodeName: NODE, pool: {name: NODE, generation: 1, resourceSliceCount: 1}, devices: [{name: only}]}`, "NODE", node))
		}
		j := w.job("devices", 2, 0).pods(func(pod *corev1.PodSpec) {
			pod.ResourceClaims = []corev1.PodResourceClaim{{Name: "device", ResourceClaimTemplateName: new("device")}}
		}).start()
		Expect(j.workerNodes()).To(ConsistOf(w.nodes[0], w.nodes[2]))
	})

	It("plans once more, and charges the difference, when real pods ask for more than their dry run", func() {
		w := newWorld(2)
		w.apply(`
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: WORLD}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: WORLD}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  matchConditions: [{name: real, expression: has(object.metadata.generateName)}]
  mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/containers/0/resources/requests/cpu', value: '40'}]"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: WORLD}
spec: {policyName: WORLD}`)
		Eventually(func() (corev1.ResourceList, error) {
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, GenerateName: "probe-"}, Spec: podOf(1).Spec}
			err := cluster.Create(w.ctx, pod, client.DryRunAll)
			return pod.Spec.Containers[0].Resources.Requests, err
		}).Should(HaveKey(corev1.ResourceCPU))

		j := w.job("grown", 2, 1).set("backoffLimit", 0).submit().awaitAttempt(2)
		Expect(j.workerNodes()).To(ConsistOf(w.nodes))
		Expect(j.status().History[0].Reason).To(Equal(v1.ReasonJobChanged))
		Eventually(func() string { return w.queue().Status.Usage.Cpu().String() }).Should(Equal("80"))
	})

	It("binds an MPIJob's launcher after its workers are ready, if it asks for that", func() {
		w := newWorld(1)
		j := w.mpiJob("ordered", 2, 1).setInSpec("launcherCreationPolicy", "WaitForWorkersReady").script(sandbox.NeverStart, "true").submit()
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[0], w.nodes[0]))
		Eventually(j.livePods).Should(HaveLen(3))
		Expect(j.livePods()[0]).To(And(HaveField("Name", ContainSubstring("launcher")), HaveField("Spec.NodeName", "")))
		for _, pod := range j.workers() {
			Expect(w.kubectl("", "annotate", "pod", pod.Name, sandbox.NeverStart+"-")).Error().NotTo(HaveOccurred())
		}
		j.awaitAttempt(1)
	})

	It("runs the launcher that a waiting MPIJob was edited to have", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
		m := w.mpiJob("edited", 1, 8)
		j := m.submit()
		j.await(v1.GangQueued, v1.ReasonQueuePaused)
		Expect(j.patch(`{"spec": {"mpiReplicaSpecs": {"Launcher": {"template": {"spec": {"containers": [{"name": "main", "image": "newer"}]}}}}}}`)).To(Succeed())
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
		j.await(v1.GangRunning, v1.ReasonRunning)
		Expect(j.livePods()[0].Spec.Containers[0].Image).To(Equal("newer"))
	})
})
