// Package integration tests the manager as a process, under its shipped RBAC,
// against a real API server, Job controller and mpi-operator.
package integration

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var (
	cluster *sandbox.Cluster
	// box and manager are set in the first process only, which is where Serial specs run.
	box     *sandbox.Sandbox
	manager *sandbox.Process
)

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Integration")
}

var _ = SynchronizedBeforeSuite(func(ctx context.Context) []byte {
	var err error
	box, err = sandbox.Start(ctx, sandbox.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(box.Stop)

	// In this order, every MPIJob spec shows that the manager starts without the CRD and picks it up.
	startManager(ctx)
	Expect(box.StartMPIOperator(ctx)).To(Succeed())
	_, err = box.Kubectl(ctx, priorityClasses, "apply", "--filename=-")
	Expect(err).NotTo(HaveOccurred())
	return []byte(box.Kubeconfig)
}, func(kubeconfig []byte) {
	var err error
	cluster, err = sandbox.Connect(string(kubeconfig))
	Expect(err).NotTo(HaveOccurred())
})

const priorityClasses = `
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: medium}
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high-but-patient}
value: 1000
preemptionPolicy: Never
`

func startManager(ctx context.Context) {
	GinkgoHelper()
	var err error
	manager, err = box.StartManager(ctx)
	Expect(err).NotTo(HaveOccurred())
}

// withoutManager kills the manager, does something meanwhile, and starts it again.
func withoutManager(meanwhile func()) {
	GinkgoHelper()
	manager.Kill()
	defer startManager(context.Background())
	meanwhile()
}
