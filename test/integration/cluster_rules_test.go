package integration

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// setQuota applies the spec of the ResourceQuota "few", and waits until the API server enforces it.
func (w *world) setQuota(spec string) {
	GinkgoHelper()
	w.apply(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: few}, spec: ` + spec + `}`)
	Eventually(func(g Gomega) {
		quota := &corev1.ResourceQuota{}
		g.Expect(cluster.Get(w.ctx, w.key("few"), quota)).To(Succeed())
		g.Expect(quota.Status).To(And(HaveField("Hard", Equal(quota.Spec.Hard)), HaveField("Used", HaveLen(len(quota.Spec.Hard)))))
	}).Should(Succeed())
}

var _ = Describe("A ResourceQuota", func() {
	It("that is too small for the whole gang is named, and nobody is evicted", func() {
		w, other := newWorld(2), newWorld(0)
		victim := w.job("victim", 2, 8).start()
		other.setQuota(`{hard: {requests.nvidia.com/gpu: "8"}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}`)
		urgent := other.job("urgent", 2, 8).priority("high").in(w.name).submit()
		Expect(urgent.await(v1.GangQueued, v1.ReasonNeverFits).Message).To(ContainSubstring("ResourceQuota few allows its namespace 8"))
		Expect(victim.status().Preemptions).To(BeZero())
		other.job("out-of-scope", 2, 8).priority("medium").in(w.name).start()
	})

	It("counts the gangs that were admitted a moment ago, and their limits", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Paused = true })
		w.setQuota(`{hard: {limits.cpu: "3"}}`)
		var jobs []*job
		for _, name := range []string{"first", "second"} {
			jobs = append(jobs, w.job(name, 2, 0).pods(func(pod *corev1.PodSpec) {
				pod.Containers[0].Resources = corev1.ResourceRequirements{Requests: cpus("10m"), Limits: cpus("1")}
			}).submit())
			jobs[len(jobs)-1].await(v1.GangQueued, v1.ReasonQueuePaused)
		}
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
		jobs[0].awaitAttempt(1)
		Expect(jobs[1].await(v1.GangQueued, v1.ReasonNamespaceQuotaFull).Attempts).To(BeZero())
		jobs[0].finish()
		jobs[1].awaitAttempt(1)
	})
})

func cpus(amount string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(amount)}
}

var _ = It("A pod that kube-scheduler has nominated gets the room of both gangs that it preempts", func() {
	w := newWorld(1)
	quick := w.job("quick", 1, 4).start()
	slow := w.job("slow", 1, 4).hangsFor(3600).start()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "plain"}, Spec: podOf(8).Spec}
	pod.Spec.PriorityClassName, pod.Spec.NodeSelector = "high", map[string]string{poolLabel: w.name}
	first := quick.workers()[0].UID
	w.create(pod)
	Eventually(quick.livePods).Should(ConsistOf(HaveField("UID", Not(Equal(first)))), "the Job controller replaces the pod")
	stays(quick.livePods).ShouldNot(ContainElement(HaveField("Spec.NodeName", w.nodes[0])))
	w.job("new", 1, 4).submit().await(v1.GangQueued, v1.ReasonNoRoom)

	for _, member := range slow.allPods() {
		w.remove(&member, client.GracePeriodSeconds(0))
	}
	Eventually(func() (string, error) {
		err := cluster.Get(w.ctx, w.key("plain"), pod)
		return pod.Spec.NodeName, err
	}).Should(Equal(w.nodes[0]))
	for _, j := range []*job{quick, slow} {
		Expect(j.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", BeZero())))
		w.remove(j.object)
	}
})

var _ = It("Of two like victims, the one under a PodDisruptionBudget is spared", func() {
	w := newWorld(2)
	w.apply(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: guard}, spec: {minAvailable: 1, selector: {matchLabels: {` + jobLabel + `: guarded}}}}`)
	other := w.job("other", 1, 8).start()
	guarded := w.job("guarded", 1, 8).start() // It would lose less work.
	w.job("urgent", 1, 8).priority("high").start()
	Expect([]int32{guarded.status().Preemptions, other.status().Preemptions}).To(Equal([]int32{0, 1}))
})

var _ = It("With Kubernetes' own gang API on, a Job is bound whole, and a field that can't be honoured is refused", Serial, func(ctx context.Context) {
	own := ownSandbox(ctx, sandbox.Options{NativeGangs: true})
	Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
	w := newRacks(1, 2)
	gang := fields{"schedulingPolicy": fields{"gang": fields{}}, "schedulingConstraints": fields{"topology": []any{fields{"key": rackLabel}}}}
	j := w.job("native", 2, 8).setInSpec("scheduling", gang).start()
	Expect(j.workers()).To(HaveEach(HaveField("Spec.SchedulingGroup", Not(BeNil()))))
	Expect(j.workerNodes()).To(ConsistOf(w.nodes[1:]))
	w.job("ordinary", 1, 8).start()

	claims := fields{"resourceClaims": []any{fields{"name": "link", "resourceClaimTemplateName": "link"}}}
	Expect(cluster.Create(ctx, w.job("claiming", 1, 0).setInSpec("scheduling", claims).object())).To(MatchError(ContainSubstring("spec.scheduling.resourceClaims")))
	grouped := w.job("grouped", 1, 0).pods(func(pod *corev1.PodSpec) { pod.SchedulingGroup = &corev1.PodSchedulingGroup{PodGroupName: new("mine")} }).submit()
	Expect(grouped.await(v1.GangQueued, v1.ReasonInvalidJob).Message).To(ContainSubstring("spec.schedulingGroup"))
})
