package integration

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("Accounting", func() {
	It("frees the quota of a gang whose replacement never gets ready, and puts it back in line unasked", Label("field"), func() {
		w := newWorld(2, gpuLimit(4))
		first := w.job("first", 4, 1).annotate(v1.RecoveryTimeoutAnnotation, "3").script(sandbox.NeverStart, "true").submit()
		first.startByHand(4)
		second := w.job("second", 4, 1).priority("high-but-patient").submit()
		second.await(v1.GangQueued, v1.ReasonQueueFull)
		w.remove(&first.workers()[0])

		second.awaitAttempt(1)
		Expect(first.status()).To(And(HaveField("Placement", BeNil()), HaveField("History", ConsistOf(HaveField("Reason", v1.ReasonRecoveryTimeout)))))
		Eventually(w.gpusInUse).Should(BeEquivalentTo(4))
		second.finish()
		Eventually(first.status).Should(HaveField("Attempts", int32(2)))
	})

	It("charges a wrapper the same before and after its pods appear", Label("field"), func() {
		w := newWorld(1)
		allow := w.refusePods()
		first := mcadForm.of(w, "first", 1, 6).submit()
		first.await(v1.GangStarting, v1.ReasonAdmitted)
		second := mcadForm.of(w, "second", 1, 6).submit()
		second.await(v1.GangQueued, v1.ReasonNoRoom)
		Eventually(w.gpusInUse).Should(BeEquivalentTo(6))
		Expect(first.podsEverSeen()).To(BeEmpty())

		allow()
		Eventually(func() v1.GangPhase {
			Expect(w.gpusInUse()).To(BeEquivalentTo(6))
			return first.status().Phase
		}).Should(Equal(v1.GangRunning))
		stays(w.gpusInUse).Should(BeEquivalentTo(6))
		Expect(second.status().Attempts).To(BeZero())
	})

	It("takes neither a tainted node nor one that a plain pod fills for room", Label("field"), func() {
		w := newWorld(1)
		w.addNode(nil, corev1.Taint{Key: "node-role.kubernetes.io/control-plane", Effect: corev1.TaintEffectNoSchedule})
		plain := w.occupy(w.nodes[0], 8)
		j := mcadForm.of(w, "small", 1, 1).submit()
		j.await(v1.GangQueued, v1.ReasonNoRoom)
		Eventually(j.ownStatus).Should(HaveKeyWithValue("state", "Pending"))
		Expect(j.podsEverSeen()).To(BeEmpty())
		w.remove(plain)
		Expect(j.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes[0]))
	})

	It("charges a deleted job that a finalizer holds until its pod has ended", Label("field"), func() {
		w := newWorld(1, gpuLimit(1))
		doomed := w.job("doomed", 1, 1).hangsFor(600).start()
		w.setFinalizers(doomed.object, `["example.com/audit"]`)
		next := w.job("next", 1, 1).submit()
		w.remove(doomed.object)
		doomed.await(v1.GangStopping, v1.ReasonDeleted)
		next.await(v1.GangQueued, v1.ReasonQueueFull)
		stays(next.podsEverSeen).Should(BeEmpty())

		w.exit(doomed.workers()[0], 143)
		next.awaitAttempt(1)
		Expect(doomed.exists()).To(BeTrue())
	})

	It("counts a sidecar beside the init container that follows it", Label("field"), func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Limit = cpu("5") })
		layered := func(name string) *manifest {
			return w.job(name, 1, 0).pods(cpuEach("1")).pods(func(pod *corev1.PodSpec) {
				pod.InitContainers = []corev1.Container{
					{Name: "sidecar", Image: "simulated", RestartPolicy: new(corev1.ContainerRestartPolicyAlways), Resources: corev1.ResourceRequirements{Requests: cpu("1")}},
					{Name: "init", Image: "simulated", Resources: corev1.ResourceRequirements{Requests: cpu("2")}},
				}
			})
		}
		layered("first").start()
		Expect(layered("second").submit().await(v1.GangQueued, v1.ReasonQueueFull).Message).To(HavePrefix("needs 3 cpu; queue %s uses 3 of", w.name))
	})

	It("holds a parent's limit against the gangs of a Queue that was deleted", func() {
		w := newWorld(2, gpuLimit(8))
		child := &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: w.name + "-child"}, Spec: v1.QueueSpec{Parent: w.name}}
		w.create(child)
		m := w.job("stranded", 1, 8)
		m.meta.Labels[v1.QueueLabel] = child.Name
		stranded, next := m.start(), w.job("next", 1, 8).submit()
		next.await(v1.GangQueued, v1.ReasonQueueFull)
		w.remove(child)
		stays(next.podsEverSeen).Should(BeEmpty())
		stranded.finish()
		next.awaitAttempt(1)
	})

	It("keeps a failed member's own node for its replacement, not one that the job had given up", func() {
		w := newWorld(2)
		shrunk := w.job("shrunk", 2, 8).start()
		on := func(node string) corev1.Pod { return shrunk.workers()[slices.Index(shrunk.workerNodes(), node)] }
		w.exit(on(w.nodes[0]), 0)
		w.job("second", 1, 8).start()
		third := w.job("third", 1, 8).submit()
		third.await(v1.GangQueued, v1.ReasonNoRoom)
		failed := on(w.nodes[1])
		w.exit(failed, 1)
		Eventually(shrunk.workers).Should(ConsistOf(And(HaveField("UID", Not(Equal(failed.UID))), HaveField("Spec.NodeName", w.nodes[1]))))
		Expect(third.podsEverSeen()).To(BeEmpty())
	})

	It("binds neither of two members while one place is free, however often they come", Label("field"), func() {
		w := newWorld(2)
		plain := w.occupy(w.nodes[1], 8)
		var last *job
		for i := range 10 {
			if last != nil {
				w.remove(last.object)
			}
			last = groupForm.of(w, fmt.Sprint("pair-", i), 2, 8).submit()
			last.await(v1.GangQueued, v1.ReasonNoRoom)
		}
		Expect(w.witness.everSeen()).To(HaveEach(Or(HaveField("UID", plain.UID), HaveField("Spec.NodeName", ""))))
		w.remove(plain)
		Expect(last.awaitAttempt(1).workerNodes()).To(ConsistOf(w.nodes))
	})

	It("keeps no room from plain pods for a gang that is one place short", Label("field"), func() {
		w := newWorld(5)
		w.occupy(w.nodes[0], 4)
		j := groupForm.of(w, "ten", 10, 4).submit()
		j.await(v1.GangQueued, v1.ReasonNoRoom)
		plain := w.job("plain", 1, 4).unmanaged().submit()
		Eventually(plain.workerNodes).Should(ConsistOf(Not(BeEmpty())))
		Expect(j.workerNodes()).To(And(HaveLen(10), HaveEach("")))
	})
})
