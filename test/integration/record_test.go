package integration

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// serveLogs points the world's nodes at a kubelet on loopback that does nothing but answer for logs.
func (w *world) serveLogs(handler http.HandlerFunc) {
	GinkgoHelper()
	kubelet := httptest.NewTLSServer(handler)
	DeferCleanup(kubelet.Close)
	for _, node := range w.nodes {
		Expect(cluster.SetKubelet(w.ctx, node, kubelet.Listener.Addr())).To(Succeed())
	}
}

func echoPath(out http.ResponseWriter, request *http.Request) {
	_, _ = fmt.Fprintf(out, "%s\x00\xff\x1b[31m%s\x1b[0m\n", strings.Repeat("é", 100_000), request.URL.Path)
}

var _ = Describe("An attempt's record", func() {
	It("has the first member to fail, its exit and the ends of the logs, once the pods are gone", func() {
		w := newWorld(2)
		w.serveLogs(echoPath)
		j := w.mpiJob("doomed", 10, 1).set("backoffLimit", 0).set("cleanPodPolicy", "All").start()
		culprit := j.workers()[7]
		w.setStatus(culprit, func(status *corev1.PodStatus) {
			status.Phase = corev1.PodFailed
			status.ContainerStatuses[0].State = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 137, Reason: "OOMKilled", FinishedAt: metav1.Now()}}
		})
		members := j.awaitFailure(v1.ReasonBackoffLimitExceeded).History[0].Members
		Eventually(j.allPods).Should(BeEmpty())

		Expect(members).To(HaveLen(8))
		Expect(members[0]).To(And(HaveField("Pod", culprit.Name), HaveField("Node", culprit.Spec.NodeName), HaveField("Failed", true), HaveField("OOMKilled", true),
			HaveField("ExitCode", HaveValue(BeEquivalentTo(137))), HaveField("StartedAt", Not(BeNil())), HaveField("FinishedAt", Not(BeNil()))))
		Expect(members[0].Log).To(And(HavePrefix("éé"), HaveSuffix("é\ufffd\ufffd/containerLogs/%s/%s/main\n", w.name, culprit.Name)))
		Expect(len(members[0].Log)).To(BeNumerically("~", 4095, 1))
		Expect(members[1].Log).To(ContainSubstring("doomed-launcher"))
		Expect(members[3:]).To(HaveEach(HaveField("Log", "")))
	})

	It("doesn't keep a stop waiting for a kubelet that never answers", func() {
		w := newWorld(1)
		w.serveLogs(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() })
		victim := w.job("victim", 2, 4).start()
		w.job("urgent", 1, 8).priority("high").start()
		Expect(victim.status().History[0].Members).To(And(HaveLen(2), HaveEach(HaveField("LogError", "the kubelet did not answer within 3s"))))
	})

	It("has no logs if the admin has turned them off", Serial, func(ctx context.Context) {
		Expect(ownSandbox(ctx, sandbox.Options{}).StartManager(ctx, "--capture-logs=false")).Error().NotTo(HaveOccurred())
		w := newWorld(1)
		w.serveLogs(echoPath)
		j := w.job("private", 1, 1).set("backoffLimit", 0).crashes(3).submit()
		Expect(j.awaitFailure(v1.ReasonBackoffLimitExceeded).History[0].Members).To(ConsistOf(And(
			HaveField("ExitCode", HaveValue(BeEquivalentTo(3))), HaveField("Log", ""), HaveField("LogError", ""))))
	})
})
