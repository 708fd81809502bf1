package integration

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

func (w *world) recordOf(node string) v1.NodeRecordStatus {
	GinkgoHelper()
	record := &v1.NodeRecord{}
	Expect(client.IgnoreNotFound(cluster.Get(w.ctx, types.NamespacedName{Name: node}, record))).To(Succeed())
	return record.Status
}

var _ = Describe("A bad node", func() {
	It("crashes three of eight jobs, is set aside, refunds what it cost, and is forgotten on request", Serial, func(ctx context.Context) {
		box := managers[cluster.Kubeconfig].box
		w := newWorld(3)
		bad, users, crashes := w.nodes[0], []client.Client{w.clientOf("first"), w.clientOf("second")}, 0
		w.occupy(bad, 1) // It now packs best.
		// run has each attempt crash that is on the bad node. It returns the job once it runs elsewhere.
		run := func(name string, user client.Client) *job {
			j := w.job(name, 1, 2).set("backoffLimit", 1).annotate(v1.OnPodFailureAnnotation, "Requeue").submitBy(user).awaitAttempt(1)
			if j.workerNodes()[0] == bad {
				crashes++
				j.crash()
				j.awaitAttempt(2)
			}
			return j
		}
		for i := range 8 {
			j := run(fmt.Sprint("job-", i), users[i%2])
			j.finish()
			j.awaitSuccess()
		}
		Expect(crashes).To(Equal(3))
		Eventually(w.recordOf).WithArguments(bad).Should(HaveField("SetAside", HaveValue(HaveField("OnlyFor", BeNil()))))
		Eventually(func() (string, error) { return cluster.Kubectl(ctx, "", "events", "--for=node/"+bad) }).Should(MatchRegexp("NodeSetAside.*3 jobs of 2 users failed on it first"))

		withoutManager(func() {})
		token := w.scraperToken()
		Eventually(scrape).WithArguments(box, token).Should(ContainSubstring(`batchlifecycle_node_set_aside{node=%q} 1`, bad))
		Expect(w.admin().batch("nodes", bad)).To(hasLines(bad+" SetAside - - [23].* set aside until .*3 jobs of 2 users", bad+" 20.* FailedFirst yes second in "+w.name+" pod job-1-.*code 1"))
		Expect(w.taintsOf(bad)).To(BeEmpty())
		w.job("filler", 2, 8).start()
		waiting := w.job("waiting", 1, 1).submit()
		Expect(waiting.await(v1.GangQueued, v1.ReasonNoRoom).Message).To(ContainSubstring("1 node(s) were set aside until"))

		By("letting a job that needs that very node have it, at no cost")
		w.remove(waiting.object)
		pinned := w.mpiJob("pinned", 1, 1).set("backoffLimit", 0).pods(func(spec *corev1.PodSpec) { spec.NodeSelector = map[string]string{corev1.LabelHostname: bad} }).start()
		pinned.crash()
		Expect(pinned.awaitAttempt(2).status().Failures).To(BeZero())
		pinned.awaitEvent(v1.ReasonFailureRefunded, "has been set aside")
		Eventually(w.recordOf).WithArguments(bad).Should(HaveField("Incidents", HaveLen(4)))

		waiting = w.job("again", 1, 1).submit()
		Expect(w.admin().batch("nodes", "clear", bad)).To(Equal("node/" + bad + " cleared\n"))
		waiting.awaitAttempt(1)
		withoutManager(func() {})
		w.job("afterwards", 1, 1).start()
		Expect(w.recordOf(bad)).To(BeZero())
	})

	It("is used last by a large gang once it has shown a fault", func() {
		w := newWorld(5)
		status := func(node, patch string) {
			Expect(w.kubectl("", "patch", "node", node, "--subresource=status", "--patch="+patch)).Error().NotTo(HaveOccurred())
		}
		status(w.nodes[0], `{"status": {"conditions": [{"type": "KernelDeadlock", "status": "False"}]}}`)
		status(w.nodes[0], `{"status": {"conditions": [{"type": "KernelDeadlock", "status": "True", "reason": "TaskHung"}]}}`)
		status(w.nodes[1], fmt.Sprintf(`{"status": {"allocatable": {%q: "7"}}}`, sandbox.GPU))
		Expect(w.kubectl("", "taint", "node", w.nodes[2], "example.com/gpu-unhealthy=xid-79:NoSchedule")).Error().NotTo(HaveOccurred())
		Expect(w.kubectl("", "taint", "node", w.nodes[2], "example.com/gpu-unhealthy-")).Error().NotTo(HaveOccurred())
		for i, kind := range []v1.NodeIncidentKind{v1.IncidentCondition, v1.IncidentDevicesLost, v1.IncidentTaint} {
			Eventually(w.recordOf).WithArguments(w.nodes[i]).Should(And(HaveField("Incidents", ConsistOf(HaveField("Kind", kind))), HaveField("SetAside", BeNil())))
		}
		// The planner's watch of the records may lag behind this one.
		Eventually(func() string { return succeeded(w.admin().start(w.job("large", 2, 7).text(), "plan", "--filename=-")) }).Should(And(ContainSubstring(w.nodes[3]), ContainSubstring(w.nodes[4])))
	})

	It("is not made of a job that crashes everywhere", func() {
		w := newWorld(3)
		w.mpiJob("buggy", 1, 8).set("backoffLimit", 3).crashes(1).submit().awaitFailure(v1.ReasonBackoffLimitExceeded)
		for _, node := range w.nodes {
			Eventually(w.recordOf).WithArguments(node).Should(BeZero())
		}
	})
})

var _ = Describe("A retry", func() {
	It("keeps its healthy nodes from small jobs, and replaces the bad one", func() {
		w := newWorld(4, untuned)
		spare := w.occupy(w.nodes[3], 8)
		j := w.mpiJob("big", 3, 8).start()
		small := w.job("small", 1, 8).submit()
		small.await(v1.GangQueued, v1.ReasonNoRoom)
		j.crash()
		Expect(j.await(v1.GangBackoff, v1.ReasonMemberFailed).Message).To(HaveSuffix("its room on 3 nodes is kept"))
		Expect(w.admin().batch("why", "big")).To(hasLines("Keeps: 3 nodes"))
		Expect(j.awaitAttempt(2).workerNodes()).To(ConsistOf(w.nodes[:3]))
		Expect(small.status().Attempts).To(BeZero())

		w.remove(small.object)
		w.remove(spare)
		w.editQueue(retryDelay(0))
		Eventually(j.status).Should(HaveField("Limits.RetryDelaySeconds.Value", BeZero()))
		failed := j.workers()[1]
		w.exit(failed, 1)
		Expect(j.awaitAttempt(3).workerNodes()).To(And(HaveLen(3), Not(ContainElement(failed.Spec.NodeName))))
	})
})

var _ = Describe("A job with a progress timeout", func() {
	// logs answers as a kubelet does. Only the pod with the infix logs, until it falls silent.
	logs := func(infix string, silentSince *atomic.Pointer[time.Time], reads *atomic.Int32) http.HandlerFunc {
		return func(out http.ResponseWriter, request *http.Request) {
			reads.Add(1)
			last := time.Now()
			if since := silentSince.Load(); since != nil {
				last = *since
			}
			if strings.Contains(request.URL.Path, infix) && request.URL.Query().Get("timestamps") == "true" {
				_, _ = fmt.Fprint(out, last.UTC().Format(time.RFC3339Nano), " ")
			}
			if strings.Contains(request.URL.Path, infix) {
				_, _ = fmt.Fprintln(out, "step 41")
			}
		}
	}

	It("runs while one member logs, and is requeued with its last lines once none does", func() {
		var silentSince atomic.Pointer[time.Time]
		var reads atomic.Int32
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.ProgressTimeoutSeconds = new(int32(2)) })
		w.serveLogs(logs("launcher", &silentSince, &reads))
		j := w.mpiJob("hangs", 4, 1).set("backoffLimit", 1).start()
		Eventually(reads.Load).Should(BeNumerically(">=", 8))
		Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1))))

		silentSince.Store(new(time.Now()))
		status := j.awaitFailure(v1.ReasonBackoffLimitExceeded)
		Expect(status.History).To(And(HaveLen(2), HaveEach(And(HaveField("Reason", v1.ReasonProgressTimeout), HaveField("Members", ContainElement(HaveField("Log", "step 41\n")))))))
		Expect(status.Goodput.FaultSeconds).To(BeNumerically(">=", 4))
		Expect(w.admin().batch("why", "hangs")).To(hasLines(`Goodput: .* kept; lost 0s to preemption, \d+s to faults`))
	})

	It("has not hung if its logs can't be read", func() {
		var reads atomic.Int32
		w := newWorld(1)
		w.serveLogs(func(out http.ResponseWriter, _ *http.Request) {
			reads.Add(1)
			http.Error(out, "the disk is away", http.StatusInternalServerError)
		})
		j := w.job("unreadable", 2, 1).annotate(v1.ProgressTimeoutAnnotation, "1").start()
		Eventually(reads.Load).Should(BeNumerically(">=", 8))
		Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1))))
	})
})
