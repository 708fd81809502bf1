// Package integration tests the manager as a process, under its shipped RBAC,
// against a real API server, Job controller and operators.
package integration

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var (
	// cluster is the sandbox that the running spec uses. legacy has the CRDs that can't share a cluster with those of the first.
	cluster, legacy *sandbox.Cluster
	// managers is set in the first process only, which is where Serial specs run. Its keys are kubeconfigs.
	managers = map[string]*managerProcess{}
)

type managerProcess struct {
	*sandbox.Process
	box *sandbox.Sandbox
}

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Integration")
}

var _ = SynchronizedBeforeSuite(func(ctx context.Context) []byte {
	first := startSandbox(ctx)
	Expect(errors.Join(first.StartMPIOperator(ctx), first.StartOperators(ctx, "PyTorchJob", "TFJob", "JobSet"),
		first.InstallAppWrappers(ctx, ""), first.InstallPodGroups(ctx))).To(Succeed())
	second := startSandbox(ctx)
	Expect(errors.Join(second.StartOperators(ctx, "MPIJob"), second.InstallAppWrappers(ctx, "v1beta1"))).To(Succeed())
	return []byte(first.Kubeconfig + "\n" + second.Kubeconfig)
}, func(kubeconfigs []byte) {
	first, second, _ := strings.Cut(string(kubeconfigs), "\n")
	var firstErr, secondErr error
	cluster, firstErr = sandbox.Connect(first)
	legacy, secondErr = sandbox.Connect(second)
	Expect(errors.Join(firstErr, secondErr)).To(Succeed())
})

// startSandbox starts the manager before any job's CRD is installed, so every spec of such a kind shows that it picks them up.
func startSandbox(ctx context.Context) *sandbox.Sandbox {
	GinkgoHelper()
	box, err := sandbox.Start(ctx, sandbox.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(box.Stop)
	managers[box.Kubeconfig] = &managerProcess{box: box}
	managers[box.Kubeconfig].start(ctx)
	Expect(box.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
	return box
}

// use has the rest of the spec run in another sandbox.
func use(other *sandbox.Cluster) {
	before := cluster
	cluster = other
	DeferCleanup(func() { cluster = before })
}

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

func (m *managerProcess) start(ctx context.Context) {
	GinkgoHelper()
	var err error
	m.Process, err = m.box.StartManager(ctx)
	Expect(err).NotTo(HaveOccurred())
}

// withoutManager kills the manager, does something meanwhile, and starts it again.
func withoutManager(meanwhile func()) {
	GinkgoHelper()
	manager := managers[cluster.Kubeconfig]
	manager.Kill()
	defer manager.start(context.Background())
	meanwhile()
}
