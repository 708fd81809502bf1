package integration

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

const modelLabel = "example.com/model"

// addFlavor creates a Flavor of the world's own with some nodes, and returns its name.
func (w *world) addFlavor(model string, nodes int, taints ...corev1.Taint) string {
	GinkgoHelper()
	name := w.name + "-" + model
	flavor := &v1.Flavor{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.FlavorSpec{NodeSelector: &metav1.LabelSelector{MatchLabels: map[string]string{modelLabel: name}}}}
	for _, taint := range taints {
		flavor.Spec.Tolerations = append(flavor.Spec.Tolerations, corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpExists})
	}
	w.create(flavor)
	for range nodes {
		w.addNode(map[string]string{modelLabel: name}, taints...)
	}
	return name
}

// setFlavors waits until the manager has seen the Queue's new flavors.
func (w *world) setFlavors(flavors ...v1.FlavorQuota) {
	GinkgoHelper()
	w.editQueue(func(queue *v1.QueueSpec) { queue.Flavors = flavors })
	Eventually(w.queue).Should(HaveField("Status.Flavors", HaveLen(len(flavors))))
}

var _ = Describe("Flavors", func() {
	dear := corev1.Taint{Key: "example.com/dear", Effect: corev1.TaintEffectNoSchedule}

	forEach([]*form{jobForm, mpiJobForm, pyTorchForm, jobSetForm, groupForm, wrapperForm}, func(newJob kind) {
		It("give the members their selectors and tolerations, anew for each attempt", func() {
			w := newWorld(0)
			h100, a100 := w.addFlavor("h100", 2, dear), w.addFlavor("a100", 2)
			w.setFlavors(v1.FlavorQuota{Name: h100}, v1.FlavorQuota{Name: a100})
			j := newJob(w, "moved", 2, 8).start()
			tolerant := HaveField("Spec.Tolerations", ContainElement(HaveField("Key", dear.Key)))
			Expect(j.workers()).To(HaveEach(And(tolerant, HaveField("Spec.NodeSelector", Equal(map[string]string{poolLabel: w.name, modelLabel: h100})))))

			w.job("urgent", 2, 8).priority("high").annotate(v1.FlavorsAnnotation, " "+h100+" ").start()
			Expect(j.awaitAttempt(2).workers()).To(HaveEach(And(Not(tolerant), HaveField("Spec.NodeSelector", HaveKeyWithValue(modelLabel, a100)))))
		})
	})

	It("narrow each of a pod's own terms, and put a long toleration ahead of the default", func() {
		inPool := metav1.LabelSelectorRequirement{Key: modelLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{"old", "older"}}
		patient := corev1.Toleration{Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(3600))}
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.NodeSelector.MatchExpressions, queue.Tolerations = []metav1.LabelSelectorRequirement{inPool, {Key: poolLabel, Operator: "Exists"}}, []corev1.Toleration{patient}
		})
		narrowed := HaveField("MatchExpressions", ContainElement(corev1.NodeSelectorRequirement{Key: modelLabel, Operator: "NotIn", Values: inPool.Values}))
		terms := "Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms"
		plainPod := w.job("plain", 1, 1).start().workers()[0]
		Expect(plainPod).To(And(HaveField(terms, ConsistOf(narrowed)), HaveField("Annotations", Not(HaveKey(v1.NodeRulesAnnotation)))))
		Expect(plainPod.Spec.Tolerations[0]).To(Equal(patient))

		j := w.job("choosy", 1, 1).pods(func(pod *corev1.PodSpec) {
			pod.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{
				{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: "absent", Operator: "Exists"}}},
				{MatchFields: []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: "In", Values: w.nodes}}},
			}}}}
		}).start()
		Expect(j.workers()[0]).To(HaveField(terms, HaveExactElements(And(narrowed, HaveField("MatchExpressions", HaveLen(3))), narrowed)))
	})

	It("are reclaimed one by one, also from gangs that began before the queue had any", func() {
		w, other := newWorld(0), newWorld(0)
		h100, a100 := w.addFlavor("h100", 3), w.addFlavor("a100", 0)
		var running []*job
		for i := range 3 {
			running = append(running, w.job(fmt.Sprint("job-", i), 1, 8).start())
		}
		for range 2 {
			w.addNode(map[string]string{modelLabel: a100})
		}
		w.setFlavors(v1.FlavorQuota{Name: h100, Guaranteed: fixture.GPUs(8)}, v1.FlavorQuota{Name: a100, Guaranteed: fixture.GPUs(16)})
		Eventually(func() string { return w.admin().batch("queues") }).Should(MatchRegexp(`nvidia.com/gpu \(%s\) +24 +8`, h100))

		other.editQueue(func(queue *v1.QueueSpec) { queue.NodeSelector = w.queue().Spec.NodeSelector })
		other.setFlavors(v1.FlavorQuota{Name: h100, Guaranteed: fixture.GPUs(16)})
		other.job("owner", 2, 8).start()
		for _, j := range running[1:] {
			Expect(j.awaitAttempt(2).status().Flavors).To(HaveKeyWithValue("main", a100))
		}
		Expect(running[0].status().Attempts).To(BeEquivalentTo(1))
		Expect(w.admin().batch("why", "job-1")).To(MatchRegexp(`Hardware: +flavor %s`, a100))
	})

	It("show an autoscaler which nodes to add", func() {
		w := newWorld(0, func(queue *v1.QueueSpec) { queue.Capacity = v1.CapacityAutoscaled })
		h100, a100 := w.addFlavor("h100", 0), w.addFlavor("a100", 0, dear)
		w.setFlavors(v1.FlavorQuota{Name: h100, Limit: fixture.GPUs(0)}, v1.FlavorQuota{Name: a100})
		j := w.job("scaling", 1, 8).submit()
		Eventually(j.workers).Should(ConsistOf(And(unschedulable, HaveField("Spec.NodeSelector", HaveKeyWithValue(modelLabel, a100)))))
		w.addNode(map[string]string{modelLabel: a100}, dear)
		j.awaitAttempt(1)
	})

	It("and claims go as the manual's examples say", func() {
		w := newWorld(0)
		for _, model := range []string{"a100", "a100", "h100", "h100"} {
			w.addNode(map[string]string{modelLabel: model})
		}
		w.withDevices(4, w.nodes...)
		w.apply(strings.ReplaceAll(example("hardware.md", "flavors"), "research", w.name+"-research"))
		w.apply(strings.NewReplacer("research", w.name+"-research", "gpu.example.com", w.driver()).Replace(example("hardware.md", "claims")))
		Expect(w.existing(jobForm, "train").awaitAttempt(1).status().Placement.Nodes).To(HaveEach(BeElementOf(w.nodes[2:])))
	})

	It("that are missing or misspelt are named", func() {
		w := newWorld(0)
		w.setFlavors(v1.FlavorQuota{Name: w.name + "-h100"})
		Expect(w.queue().Status.Conditions).To(ContainElement(And(HaveField("Type", v1.QueueFlavorUnusable), HaveField("Message", HavePrefix("there is no Flavor")))))
		Expect(cluster.Create(w.ctx, w.job("typo", 1, 8).annotate(v1.FlavorsAnnotation, "h100;a100").object())).To(MatchError(ContainSubstring("separated by commas")))
		j := w.job("early", 1, 8).submit()
		j.await(v1.GangQueued, v1.ReasonFlavorNotFound)
		w.addFlavor("h100", 1)
		j.awaitAttempt(1)
		Eventually(w.queue).Should(HaveField("Status.Conditions", HaveLen(1)))
	})
})

var unschedulable = HaveField("Status.Conditions", ContainElement(HaveField("Reason", corev1.PodReasonUnschedulable)))
