package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// podWith returns a Pod whose container has the given fields.
func podWith(container string) string {
	return `{apiVersion: v1, kind: Pod, metadata: {name: x}, spec: {containers: [{name: main, image: simulated, ` + container + `}]}}`
}

func many(item string, count int) string {
	return strings.TrimSuffix(strings.Repeat(item+",", count), ",")
}

var _ = Describe("A poisoned job", Label("poison"), func() {
	DescribeTable("is refused with the cause, and holds up no other", func(poison func(*world) *manifest, cause string) {
		w := newWorld(1)
		poisoned := poison(w).submit()
		Eventually(poisoned.status).Should(And(HaveField("Message", ContainSubstring(cause)), HaveField("Attempts", int32(0))))
		groupForm.of(w, "sound", 1, 8).start()
		w.remove(poisoned.object)
		Eventually(poisoned.gang).Should(HaveField("Name", ""))
	},
		Entry("with two billion wrapped replicas", wrapping(replicated("Deployment", "x", 2_000_000_000)), "from 1 to 10000"),
		Entry("with an exponent that would take hours to parse", wrapping(podWith(`resources: {requests: {cpu: "1e-999999999"}}`)), "too many digits"),
		Entry("with one that would take hours to add", wrapping(podWith(`resources: {limits: {cpu: "1e999999999"}}`)), "too many digits"),
		Entry("with a deep template", wrapping(podWith(`extra: `+strings.Repeat("{a: ", 2000)+"1"+strings.Repeat("}", 2000))), "more than 100 levels"),
		Entry("with a hundred thousand empty containers", wrapping(`{apiVersion: v1, kind: Pod, spec: {containers: [`+many("{}", 100_000)+`]}}`), "more than 50000 maps"),
		Entry("with ten thousand pod sets of one name", wrapping(`{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, spec: {replicatedJobs: [`+many("{name: a}", 10_000)+`]}}`), "a gang has up to 128"),
		Entry("with thousands of rules between pods", func(w *world) *manifest {
			term := corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{}}
			return w.job("poisoned", 1, 1).pods(func(pod *corev1.PodSpec) {
				pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: slices.Repeat([]corev1.PodAffinityTerm{term}, 5000)}}
			})
		}, "the most is 64"),
		Entry("with rules that would not fit in its Gang", func(w *world) *manifest {
			toleration := corev1.Toleration{Key: strings.Repeat("k", 63), Operator: corev1.TolerationOpExists}
			return w.job("poisoned", 1, 1).pods(func(pod *corev1.PodSpec) { pod.Tolerations = slices.Repeat([]corev1.Toleration{toleration}, 6000) })
		}, "a gang has room for 512"),
		Entry("with a declared path of a thousand steps", func(w *world) *manifest {
			return wrapperForm.of(w, "poisoned", 1, 1).setInSpec("components", []any{fields{
				"template": fields{"apiVersion": "v1", "kind": "ConfigMap"}, "podSets": []any{fields{"path": "template" + strings.Repeat(".a", 1000)}},
			}})
		}, "more than 32 steps"),
	)

	It("doesn't break the watch of its kind", Serial, func() {
		w := newWorld(1)
		groupForm.of(w, "poisoned", 1, 1).setInSpec("minResources", fields{"cpu": "1e1.5"}).start()
		withoutManager(func() {})
		groupForm.of(w, "sound", 1, 1).start()
	})

	It("can't get past a limit on pods by declaring that it needs none", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.Limit = corev1.ResourceList{corev1.ResourcePods: resource.MustParse("1")}
		})
		m := mcadForm.of(w, "pair", 2, 1)
		item := fields{"generictemplate": m.contents()[0], "custompodresources": []any{fields{"replicas": 2, "requests": fields{"pods": "1n"}}}}
		m.setInSpec("resources", fields{"GenericItems": []any{item}}).submit().await(v1.GangQueued, v1.ReasonNeverFits)
	})

	It("is not written again for each new wording of its refusal", func() {
		w := newWorld(1)
		w.apply(`---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: WORLD}, spec: {
  matchConstraints: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: WORLD}}, resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]},
  validations: [{expression: "false", messageExpression: "'incident ' + object.metadata.uid"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: WORLD}, spec: {policyName: WORLD, validationActions: [Deny]}}`)
		Eventually(func() error {
			return cluster.Create(w.ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "probe"}, Spec: podOf(0).Spec}, client.DryRunAll)
		}).Should(MatchError(ContainSubstring("incident ")))
		wordy := w.job("wordy", 1, 1).submit()
		Eventually(wordy.status).Should(HaveField("Message", ContainSubstring("incident ")))
		before := wordy.gang().Generation
		stays(wordy.gang).Should(HaveField("Generation", BeNumerically("<=", before+2)))
	})

	It("gets an answer when it is only asked about", func() {
		w := newWorld(1)
		for i, amount := range []string{"-1e999999999", "1e-999999999", "-1"} {
			request := wrapperForm.of(w, "supposed", 1, 1).wrap(podWith(`resources: {requests: {cpu: "`+amount+`"}}`)).annotate(v1.OwnBackoffLimitAnnotation, "").object()
			request.Object["status"] = fields{"phase": "Running"}
			raw, err := request.MarshalJSON()
			Expect(err).NotTo(HaveOccurred())
			w.create(&v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: fmt.Sprint("absurd-", i)}, Spec: v1.PlanRequestSpec{Job: runtime.RawExtension{Raw: raw}}})
		}
		Eventually(w.planRequests).Should(And(HaveLen(3), HaveEach(HaveField("Status.Reason", v1.ReasonInvalidJob))))
		w.job("sound", 1, 8).start()
	})
})

func wrapping(object string) func(*world) *manifest {
	return func(w *world) *manifest { return wrapperForm.of(w, "poisoned", 1, 0).wrap(object) }
}

var _ = DescribeTable("A Queue is refused for a quantity that can't be read", Label("poison"), func(amount string) {
	_, err := cluster.Kubectl(context.Background(), "---\n"+`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: absurd}, spec: {limit: {cpu: "`+amount+`"}}}`,
		"create", "--dry-run=server", "--filename=-")
	Expect(err).To(MatchError(ContainSubstring("spec.limit.cpu")))
}, Entry("at all", "1e1.5"), Entry("in good time", "1e-999999999"))
