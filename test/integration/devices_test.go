package integration

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// driver names the world's own DRA driver, and its DeviceClass. The class maps the resource deviceResource.
func (w *world) driver() string { return w.name + ".example.com" }

func (w *world) deviceResource() corev1.ResourceName { return corev1.ResourceName(w.driver() + "/gpu") }

// withDevices publishes devices on some of the world's nodes, and creates their class.
func (w *world) withDevices(each int, nodes ...string) *world {
	GinkgoHelper()
	class := fixture.Class(w.driver())
	class.Spec.ExtendedResourceName = new(string(w.deviceResource()))
	w.create(class)
	for _, node := range nodes {
		w.create(fixture.Slice(w.driver(), node, each))
	}
	return w
}

func newDeviceWorld(nodes, each int) *world {
	GinkgoHelper()
	w := newWorld(nodes)
	return w.withDevices(each, w.nodes...)
}

func claimTemplate(namespace, name string, devices resourcev1.DeviceClaim) *resourcev1.ResourceClaimTemplate {
	return &resourcev1.ResourceClaimTemplate{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       resourcev1.ResourceClaimTemplateSpec{Spec: resourcev1.ResourceClaimSpec{Devices: devices}},
	}
}

// template creates a claim template for a number of the world's devices, and returns its name.
func (w *world) template(devices int) string {
	GinkgoHelper()
	template := claimTemplate(w.name, fmt.Sprint("devices-", devices), fixture.Devices(w.driver(), devices))
	w.create(template)
	return template.Name
}

func (m *manifest) claims(template string) *manifest {
	m.members.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "devices", ResourceClaimTemplateName: &template}}
	return m
}

func (w *world) devicesInUse() int64 {
	used := w.queue().Status.Usage[w.deviceResource()]
	return used.Value()
}

var _ = Describe("A gang with claims", func() {
	forEach([]*form{jobForm, mpiJobForm, groupForm}, func(newJob kind) {
		It("starts at once on the nodes that have its devices, and is charged for them", func() {
			w := newDeviceWorld(8, 4)
			j := newJob(w, "six", 6, 0).claims(w.template(4)).start()
			Expect(j.workerNodes()).To(ConsistOf(w.nodes[:6]))
			Expect(j.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Placement.Revision", BeZero())))
			Eventually(w.devicesInUse).Should(BeEquivalentTo(24))
		})
	})

	It("takes devices by one preemption, once their claims are deallocated, and the victim runs again", func() {
		w := newDeviceWorld(2, 4)
		template := w.template(4)
		bystander := w.job("bystander", 1, 0).claims(template).priority("medium").start()
		victim := w.job("victim", 1, 0).claims(template).start()
		Expect(w.admin().start(w.job("urgent", 1, 0).claims(template).priority("high").text(), "plan", "--filename=-")).To(
			WithTransform(succeeded, ContainSubstring("would evict 1 job")))
		urgent := w.job("urgent", 1, 0).claims(template).priority("high").start()
		Expect(urgent.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Placement.Revision", BeZero())))
		urgent.finish()
		Expect(victim.awaitAttempt(2).status().Preemptions).To(BeEquivalentTo(1))
		Expect(bystander.status().Attempts).To(BeEquivalentTo(1))
	})

	It("evicts nobody for a device that no node has, or that is tainted", func() {
		w := newDeviceWorld(1, 1)
		lesser := w.job("lesser", 1, 8).start()
		w.job("urgent", 1, 8).claims(w.template(2)).priority("high").submit().await(v1.GangQueued, v1.ReasonNeverFits)

		rule := &resourcev1.DeviceTaintRule{ObjectMeta: metav1.ObjectMeta{Name: w.name}, Spec: resourcev1.DeviceTaintRuleSpec{
			DeviceSelector: &resourcev1.DeviceTaintSelector{Driver: new(w.driver())},
			Taint:          resourcev1.DeviceTaint{Key: "example.com/worn", Effect: resourcev1.DeviceTaintEffectNoSchedule},
		}}
		waiting := w.job("waiting", 1, 8).claims(w.template(1)).submit()
		waiting.await(v1.GangQueued, v1.ReasonNoRoom)
		w.create(rule)
		waiting.await(v1.GangQueued, v1.ReasonNeverFits)
		Expect(lesser.status().Preemptions).To(BeZero())
		lesser.finish()
		w.remove(rule)
		waiting.awaitAttempt(1)
	})

	It("waits for its template, and starts when that appears", func() {
		w := newDeviceWorld(1, 4)
		j := w.job("early", 1, 0).claims("devices-4").submit()
		Expect(j.await(v1.GangQueued, v1.ReasonClaimNotFound).Message).To(Equal("there is no ResourceClaimTemplate named devices-4"))
		w.template(4)
		j.awaitAttempt(1)
	})

	It("shares one claim on one node, and is charged for it once", func() {
		w := newDeviceWorld(2, 4)
		w.occupy(w.nodes[0], 4)
		w.create(&resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "ours"}, Spec: resourcev1.ResourceClaimSpec{Devices: fixture.Devices(w.driver(), 3)}})
		j := w.job("sharing", 3, 2).pods(func(pod *corev1.PodSpec) {
			pod.ResourceClaims = []corev1.PodResourceClaim{{Name: "devices", ResourceClaimName: new("ours")}}
		}).start()
		Expect(j.workerNodes()).To(HaveEach(w.nodes[1]))
		Expect(j.status().Attempts).To(BeEquivalentTo(1))
		Eventually(w.devicesInUse).Should(BeEquivalentTo(3))
	})

	It("is planned from the template that its wrapper brings", func() {
		w := newDeviceWorld(2, 4)
		template := fmt.Sprintf(`{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: own},
  spec: {spec: {devices: {requests: [{name: all, exactly: {deviceClassName: %s, allocationMode: All}}]}}}}`, w.driver())
		j := wrapperForm.of(w, "wrapped", 2, 0).wrap(template, w.job("wrapped", 2, 0).claims("own")).start()
		Expect(j.workerNodes()).To(ConsistOf(w.nodes))
		Eventually(w.devicesInUse).Should(BeEquivalentTo(8))
	})
})

var _ = Describe("An extended resource that a DeviceClass maps", func() {
	It("is only on the nodes that have the devices, under either of its names", func() {
		w := newWorld(3)
		w.withDevices(4, w.nodes[1:]...)
		asking := func(name string, of corev1.ResourceName, count int64) *manifest {
			return w.job(name, 1, 0).pods(func(pod *corev1.PodSpec) {
				pod.Containers[0].Resources.Limits = corev1.ResourceList{of: *resource.NewQuantity(count, resource.DecimalSI)}
			})
		}
		asking("absurd", w.deviceResource(), 1000).submit().await(v1.GangQueued, v1.ReasonNeverFits)
		Expect(asking("explicit", w.deviceResource(), 4).start().workerNodes()).To(ConsistOf(w.nodes[1]))
		Expect(asking("implicit", corev1.ResourceName(resourcev1.ResourceDeviceClassPrefix+w.driver()), 3).start().workerNodes()).To(ConsistOf(w.nodes[2]))
		asking("late", w.deviceResource(), 2).submit().await(v1.GangQueued, v1.ReasonNoRoom)
		Eventually(w.devicesInUse).Should(BeEquivalentTo(7))
	})
})
