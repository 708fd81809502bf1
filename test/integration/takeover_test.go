package integration

import (
	"context"
	"sync/atomic"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// replica is a manager that stands for election, behind a proxy of its own.
type replica struct {
	*sandbox.Process
	*sandbox.Proxy
}

// startReplicas starts a sandbox with two managers, and a world of two nodes in it.
func startReplicas(ctx context.Context, edits ...func(*v1.QueueSpec)) (w *world, leader, standby replica) {
	GinkgoHelper()
	own := ownSandbox(ctx, sandbox.Options{})
	Expect(own.StartMPIOperator(ctx)).To(Succeed())
	Expect(own.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
	start := func() replica {
		proxy, err := own.StartProxy(ctx)
		Expect(err).NotTo(HaveOccurred())
		process, err := own.StartManager(ctx, "--leader-elect=true", proxy.Flag)
		Expect(err).NotTo(HaveOccurred())
		return replica{process, proxy}
	}
	leader = start()
	Eventually(func() error { return own.Get(ctx, client.ObjectKeyFromObject(lease()), lease()) }).Should(Succeed())
	w = newWorld(2, edits...)
	return w, leader, start()
}

// lease names the managers' lease. Removing it saves a standby the wait for a dead leader's to run out.
func lease() *coordinationv1.Lease {
	return &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: install.Name, Name: install.Name}}
}

var _ = Describe("A new leader whose watch lags", Serial, func() {
	const lag = 10 * time.Second

	It("doesn't give away what the last one did", func(ctx context.Context) {
		w, leader, standby := startReplicas(ctx, gpuLimit(8))
		standby.Lag("gangs", lag)

		// A gang that the standby sees by its job alone, and that it would put behind the next.
		w.job("first", 1, 8).start()
		leader.Kill()
		late := w.job("late", 1, 8).priority("high-but-patient").submit()
		w.remove(lease())
		late.await(v1.GangQueued, v1.ReasonQueueFull)
	})

	DescribeTable("doesn't stop an attempt that the last one started", func(ctx context.Context, resource string) {
		w, leader, standby := startReplicas(ctx)
		j := w.mpiJob("moved", 1, 8).hangsFor(1).start()
		standby.Lag(resource, lag)
		j.requeue()
		j.awaitAttempt(2)
		leader.Kill()
		w.remove(lease())

		// This comes down the same watch, after all of the above.
		w.mpiJob("probe", 1, 1).start()
		Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(2)), HaveField("Failures", int32(0))))
	}, Entry("on Gangs", "gangs"), Entry("on jobs", "mpijobs"))

	It("charges nothing for a drain that no manager saw", func(ctx context.Context) {
		w, leader, standby := startReplicas(ctx)
		j := w.mpiJob("drained", 1, 8).set("backoffLimit", 0).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		standby.Lag("nodes", lag)
		leader.Kill()
		w.drain(j.workerNodes()[0])
		w.remove(lease())
		Expect(j.awaitAttempt(2).status().Failures).To(BeZero())
	})
})

var _ = Describe("A leader that was frozen past its lease", Serial, func() {
	It("exits when it wakes, and touches no job", func(ctx context.Context) {
		w, leader, _ := startReplicas(ctx)
		j := w.mpiJob("moved", 1, 8).set("backoffLimit", 0).start()
		Expect(syscall.Kill(leader.PID(), syscall.SIGSTOP)).To(Succeed())
		// It will wake to a running attempt none of whose pods it has seen.
		leader.Lag("pods", time.Minute)
		j.requeue()
		j.awaitAttempt(2)

		var writes atomic.Int32
		leader.Intercept(func(_ context.Context, write sandbox.Write, deliver func() int) bool {
			// The freeze may have caught an Event, a Queue's status or a renewal on its way out.
			if write.Resource != "events" && write.Resource != "queues" && write.Resource != "leases" {
				writes.Add(1)
			}
			deliver()
			return true
		})
		Expect(syscall.Kill(leader.PID(), syscall.SIGCONT)).To(Succeed())
		Eventually(leader.Exited()).Should(BeClosed())
		Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(2)), HaveField("Failures", int32(0))))
		Expect(writes.Load()).To(BeZero())
	})
})
