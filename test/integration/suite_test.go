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
	setPace(time.Minute, 100*time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Integration")
}

var _ = SynchronizedBeforeSuite(func(ctx context.Context) []byte {
	if standsAlone() {
		return nil
	}
	return []byte(startSandbox(ctx, false).Kubeconfig + "\n" + startSandbox(ctx, true).Kubeconfig)
}, func(kubeconfigs []byte) {
	if standsAlone() {
		return
	}
	first, second, _ := strings.Cut(string(kubeconfigs), "\n")
	var firstErr, secondErr error
	cluster, firstErr = sandbox.Connect(first)
	legacy, secondErr = sandbox.Connect(second)
	Expect(errors.Join(firstErr, secondErr)).To(Succeed())
})

// standsAlone reports whether this is a run that needs neither of the shared sandboxes.
func standsAlone() bool { return *soakJobs > 0 || *sampleFile != "" }

// startSandbox starts the manager before any job's CRD is installed, so every spec of such a kind shows that it picks them up.
func startSandbox(ctx context.Context, legacy bool) *sandbox.Sandbox {
	GinkgoHelper()
	box, err := sandbox.Start(ctx, sandbox.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(box.Stop)
	check(box, patient)
	managers[box.Kubeconfig] = &managerProcess{box: box}
	managers[box.Kubeconfig].start(ctx)
	installKinds(ctx, box, legacy)
	DeferCleanup(expectNoneStarting, box)
	return box
}

// ownSandbox gives a spec a sandbox of its own, for what would disturb the others. Its worlds are made there.
func ownSandbox(ctx context.Context, options sandbox.Options) *sandbox.Sandbox {
	GinkgoHelper()
	own := uncheckedSandbox(ctx, options)
	check(own, patient)
	return own
}

func uncheckedSandbox(ctx context.Context, options sandbox.Options) *sandbox.Sandbox {
	GinkgoHelper()
	own, err := sandbox.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(own.Stop)
	use(own.Cluster)
	return own
}

// installKinds installs the kinds of the first sandbox, or of the legacy one, and returns their forms.
func installKinds(ctx context.Context, box *sandbox.Sandbox, legacy bool) []*form {
	GinkgoHelper()
	if legacy {
		Expect(errors.Join(box.InstallJobKinds(ctx, "examples/kinds/xgboostjob.yaml", ""),
			box.StartOperators(ctx, operatedKinds(legacy)...), box.InstallAppWrappers(ctx, "v1beta1"))).To(Succeed())
	} else {
		Expect(errors.Join(box.StartMPIOperator(ctx), box.StartKubeRay(ctx), box.StartOperators(ctx, operatedKinds(legacy)...),
			box.InstallAppWrappers(ctx, ""), box.InstallPodGroups(ctx))).To(Succeed())
	}
	Expect(box.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
	return formsOf(legacy)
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

func (m *managerProcess) start(ctx context.Context, flags ...string) {
	GinkgoHelper()
	var err error
	m.Process, err = m.box.StartManager(ctx, flags...)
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

// behindProxy has the manager connect through a proxy for the rest of a Serial spec.
func behindProxy(ctx context.Context) *sandbox.Proxy {
	GinkgoHelper()
	manager := managers[cluster.Kubeconfig]
	proxy, err := manager.box.StartProxy(ctx)
	Expect(err).NotTo(HaveOccurred())
	manager.Kill()
	DeferCleanup(withoutManager, func() {})
	manager.start(ctx, proxy.Flag)
	return proxy
}

// pollInterval is how often a condition is looked at.
var pollInterval time.Duration

func setPace(timeout, interval time.Duration) {
	SetDefaultEventuallyTimeout(timeout)
	SetDefaultEventuallyPollingInterval(interval)
	pollInterval = interval
}

// slowDown is for a spec that waits for dozens of things at once, and whose polling would take the processor from them.
func slowDown(timeout time.Duration) {
	DeferCleanup(setPace, time.Minute, pollInterval)
	setPace(timeout, time.Second)
}
