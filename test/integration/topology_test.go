package integration

import (
	"fmt"
	"maps"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// newRacks returns a world with idle racks of the given sizes.
func newRacks(sizes ...int) *world {
	GinkgoHelper()
	w := newWorld(0)
	for rack, size := range sizes {
		for range size {
			w.addNode(map[string]string{rackLabel: fmt.Sprint(w.name, "-", rack)})
		}
	}
	return w
}

var _ = DescribeTable("Pods with affinity to each other run in the rack that holds them all", func(affinity func(corev1.PodAffinityTerm) *corev1.PodAffinity) {
	w := newRacks(2, 4)
	term := corev1.PodAffinityTerm{TopologyKey: rackLabel, LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"job-name": "close"}}}
	j := w.job("close", 3, 8).pods(func(pod *corev1.PodSpec) { pod.Affinity = &corev1.Affinity{PodAffinity: affinity(term)} }).start()
	Expect(j.workerNodes()).To(ConsistOf(w.nodes[2:5]))
},
	Entry("if it is required", func(term corev1.PodAffinityTerm) *corev1.PodAffinity {
		return &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{term}}
	}),
	Entry("if it is preferred", func(term corev1.PodAffinityTerm) *corev1.PodAffinity {
		return &corev1.PodAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{Weight: 1, PodAffinityTerm: term}}}
	}))

var _ = Describe("A JobSet's placement", func() {
	replicated := func(name string, jobs, pods int, template podTemplate) fields {
		return fields{"name": name, "replicas": jobs, "template": fields{"spec": fields{"template": plain(&template), "parallelism": pods, "completions": pods}}}
	}
	exclusive := func(w *world, name string, jobs int) *manifest {
		m := jobSetForm.of(w, name, 1, 8).annotate("alpha.jobset.sigs.k8s.io/exclusive-topology", rackLabel)
		return m.setInSpec("replicatedJobs", []any{replicated("slices", jobs, 2, m.members)})
	}
	nodesByJob := func(j *job) [][]string {
		nodes := map[string][]string{}
		for _, pod := range j.workers() {
			nodes[pod.Labels["job-name"]] = append(nodes[pod.Labels["job-name"]], pod.Spec.NodeName)
		}
		return slices.Collect(maps.Values(nodes))
	}

	It("gives each Job a rack to itself, with the operator's own webhooks", func() {
		w := newRacks(1, 2, 4)
		j := exclusive(w, "sliced", 2).start()
		Expect(nodesByJob(j)).To(ConsistOf(ConsistOf(w.nodes[1:3]), ConsistOf(w.nodes[3:5])))
		other := exclusive(w, "other", 1).submit()
		Expect(other.await(v1.GangQueued, v1.ReasonNoRoom).Message).To(ContainSubstring("to itself for every 2"), "the free nodes are in a rack that is taken")

		at := slices.IndexFunc(j.workers(), func(pod corev1.Pod) bool { return pod.Spec.NodeName == w.nodes[4] })
		w.remove(&j.workers()[at], client.GracePeriodSeconds(0))
		Eventually(nodesByJob).WithArguments(j).Should(ConsistOf(ConsistOf(w.nodes[1:3]), ConsistOf(w.nodes[3], BeElementOf(w.nodes[4:]))))
		Expect(j.status().Attempts).To(BeEquivalentTo(1))
		w.remove(j.object)
		other.awaitAttempt(1)
	})

	It("lets an autoscaler see a later step that needs other nodes than the first", func() {
		w := newWorld(0, func(queue *v1.QueueSpec) { queue.Capacity = v1.CapacityAutoscaled })
		w.nodes = []string{w.name + "-cpu"}
		Expect(cluster.AddNode(w.ctx, w.nodes[0], 0, map[string]string{poolLabel: w.name})).To(Succeed())
		m := jobSetForm.of(w, "steps", 1, 8)
		prepare := podOf(0)
		prepare.Labels = m.members.Labels
		train := replicated("train", 1, 2, m.members)
		train["dependsOn"] = []any{fields{"name": "prepare", "status": "Complete"}}
		j := m.setInSpec("replicatedJobs", []any{replicated("prepare", 1, 1, prepare), train}).start()
		Eventually(w.gpusInUse).Should(BeEquivalentTo(16), "the later step has its quota from the start")

		w.exit(j.workers()[0], 0)
		Eventually(j.workers).Should(And(HaveLen(2), HaveEach(unschedulable)))
		w.addNode(nil)
		stays(j.workerNodes).Should(HaveEach(BeEmpty()))
		w.addNode(nil)
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[1:]))
		Eventually(j.workers).Should(HaveEach(HaveField("Status.Phase", corev1.PodRunning)))
		j.finish()
		Expect(j.awaitSuccess().Attempts).To(BeEquivalentTo(1))
	})
})
