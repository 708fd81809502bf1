package integration

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// stays asserts that something holds for a while.
func stays(value any) AsyncAssertion { return Consistently(value, 2*time.Second, 200*time.Millisecond) }

func cpu(amount string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(amount)}
}

func cpuEach(amount string) func(*corev1.PodSpec) {
	return func(pod *corev1.PodSpec) { pod.Containers[0].Resources.Requests = cpu(amount) }
}

func (w *world) setFinalizers(object client.Object, list string) {
	GinkgoHelper()
	Expect(cluster.Patch(w.ctx, object, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": `+list+`}}`)))).To(Succeed())
}

// startByHand has so many pods that never start by themselves run, once they are bound.
func (j *job) startByHand(pods int) {
	GinkgoHelper()
	Eventually(j.workerNodes).Should(And(HaveLen(pods), Not(ContainElement(""))))
	for _, pod := range j.workers() {
		j.setStatus(pod, func(status *corev1.PodStatus) {
			status.Phase, status.Conditions = corev1.PodRunning, []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		})
	}
	j.await(v1.GangRunning, v1.ReasonRunning)
}

// refusePods has the API server refuse the world's pods, but not their dry runs, until the function that it returns is called.
func (w *world) refusePods() (allow func()) {
	GinkgoHelper()
	w.apply(`---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: WORLD}, spec: {
  matchConstraints: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: WORLD}}, resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]},
  validations: [{expression: "request.dryRun && object.metadata.name != 'probe'"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: WORLD}, spec: {policyName: WORLD, validationActions: [Deny]}}`)
	Eventually(func() error {
		return cluster.Create(w.ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "probe"}, Spec: podOf(0).Spec}, client.DryRunAll)
	}).ShouldNot(Succeed())
	return func() {
		Expect(w.kubectl("", "delete", "validatingadmissionpolicybinding", w.name)).Error().NotTo(HaveOccurred())
	}
}
