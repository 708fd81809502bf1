// Package e2e tests the shipped image and manifests on a kind cluster, where pods are real processes.
package e2e

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	clusterName   = "batch-lifecycle-e2e"
	controlPlane  = clusterName + "-control-plane"
	firstWorker   = clusterName + "-worker"
	secondWorker  = clusterName + "-worker2"
	operatorImage = "batch-lifecycle-e2e-mpi-operator:dev"

	bin       = "../../bin/"
	artifacts = bin + "e2e/artifacts"
)

var (
	nodes        = []string{controlPlane, firstWorker, secondWorker}
	managerImage = cmp.Or(os.Getenv("IMAGE"), "batch-lifecycle:dev")
	busyboxImage = cmp.Or(os.Getenv("BUSYBOX_IMAGE"), "busybox:1.37")
	mpiImage     = cmp.Or(os.Getenv("MPI_IMAGE"), "batch-lifecycle-e2e-mpi:dev")

	cluster *sandbox.Cluster
	failed  bool
	// postMortems say what each failed spec expected, and how its gangs stood.
	postMortems []string
)

func TestEndToEnd(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(4 * time.Minute)
	SetDefaultEventuallyPollingInterval(300 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	if !RunSpecs(t, "End to end") {
		t.Log(strings.Join(postMortems, "")) // Last, as the end of a log is often all that is kept.
	}
}

var _ = BeforeSuite(func() {
	dir := GinkgoT().TempDir()
	kubeconfig := filepath.Join(dir, "kubeconfig")
	Expect(os.RemoveAll(artifacts)).To(Succeed())
	prepareImages()

	By("creating a cluster of three nodes")
	deleteCluster := func() { run(bin+"kind", "delete", "cluster", "--name="+clusterName, "--kubeconfig="+kubeconfig) }
	deleteCluster()
	DeferCleanup(deleteCluster)
	DeferCleanup(func() {
		if failed {
			run(bin+"kind", "export", "logs", "--name="+clusterName, filepath.Join(artifacts, "nodes"))
			GinkgoWriter.Println("Logs and objects are in bin/e2e/artifacts.")
		}
	})
	failed = true // Until the set-up is through.
	run(bin+"kind", "create", "cluster", "--name="+clusterName, "--kubeconfig="+kubeconfig, "--config=testdata/kind.yaml",
		"--image="+os.Getenv("KIND_NODE_IMAGE"), "--retain")
	for _, image := range []string{managerImage, operatorImage, busyboxImage, mpiImage} {
		run(bin+"kind", "load", "docker-image", "--name="+clusterName, image)
	}
	var err error
	cluster, err = sandbox.Connect(kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	kubectl("wait", "--for=condition=Ready", "--timeout=5m", "nodes", "--all")
	kubectl("taint", "node", controlPlane, "node-role.kubernetes.io/control-plane-")
	for _, node := range nodes {
		// A slot stands for a node's GPUs: each pod of a test takes one, and so a whole node.
		kubectl("patch", "node", node, "--subresource=status", `--patch={"status": {"capacity": {"example.com/slot": "1"}}}`)
	}
	// Each kubelet offers its slot with its next report, up to 10 s later. Till then its node looks full, and draws launchers.
	kubectl("wait", `--for=jsonpath={.status.allocatable.example\.com/slot}=1`, "--timeout=5m", "nodes", "--all")

	By("installing mpi-operator and batch-lifecycle")
	kubectl("create", "namespace", "kubeflow")
	kubectl("apply", "--server-side", "--kustomize="+overlay("operator", "../mpi-operator-manifests", "mpioperator/mpi-operator", operatorImage, fmt.Sprintf(`
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --lock-namespace=kubeflow}
      - {op: add, path: /spec/template/spec/nodeName, value: %s}`, controlPlane)))
	kubectl("apply", "--server-side", "--kustomize="+overlay("manager", "../../../manifests", "batch-lifecycle", managerImage, ""))
	kubectl("apply", "--server-side", "--kustomize=manifests/appwrapper")
	kubectl("rollout", "status", "--timeout=5m", "--namespace=kubeflow", "deployment/mpi-operator")
	awaitRollout()
	kubectl("apply", "--filename=test/e2e/testdata/queue.yaml")
	for _, probe := range []job{{}, {Launcher: "true"}, {Wrapper: "v1beta1"}, {Wrapper: "v1beta2"}} {
		probe.Name, probe.Pods = "probe", 1
		Eventually(cluster.CheckHold).WithArguments(context.Background(), probe.manifest()).Should(Succeed())
	}
	failed = false
})

func prepareImages() {
	run("docker", "build", "--tag="+operatorImage, "--file=testdata/operator.Dockerfile", bin+"e2e")
	if os.Getenv("MPI_IMAGE") == "" {
		run("docker", "build", "--tag="+mpiImage, "--file=testdata/mpi.Dockerfile", "testdata")
	}
	if os.Getenv("BUSYBOX_IMAGE") == "" {
		run("docker", "pull", busyboxImage)
	}
}

// overlay writes a kustomization that points manifests at an image, and returns its path from the repository's root.
func overlay(name, base, placeholder, image, extra string) string {
	GinkgoHelper()
	colon := strings.LastIndex(image, ":")
	text := fmt.Sprintf("resources: [%s]\nimages: [{name: %s, newName: %q, newTag: %q}]%s\n", base, placeholder, image[:colon], image[colon+1:], extra)
	save(filepath.Join(bin, "e2e", name, "kustomization.yaml"), text)
	return filepath.Join("bin", "e2e", name)
}

func awaitRollout() {
	GinkgoHelper()
	kubectl("rollout", "status", "--timeout=5m", "--namespace=batch-lifecycle", "deployment/batch-lifecycle")
}

// JustAfterEach runs before a spec's clean-up, which deletes the evidence.
var _ = JustAfterEach(func(ctx context.Context) {
	report := CurrentSpecReport()
	if !report.Failed() {
		return
	}
	failed = true
	gangs, _ := cluster.Kubectl(ctx, "", "get", "gangs", "--namespace="+namespace, `--output=jsonpath={range .items[*]}`+
		`{.spec.job.name} after attempts {.status.history[*].reason} on {.status.history[*].nodes}: {.status.phase}, {.status.reason}: {.status.message}{"\n"}{end}`)
	complaint := strings.Join(strings.Fields(report.Failure.Message), " ")
	postMortems = append(postMortems, fmt.Sprintf("%.300s\n%s", complaint, strings.ReplaceAll(gangs, clusterName+"-", "")))
	for file, args := range map[string][]string{
		"objects.yaml": {"get", "--all-namespaces", "--output=yaml", "queues,gangs,mpijobs,jobs,pods,nodes"},
		"events.txt":   {"events", "--all-namespaces"},
		"manager.log":  {"logs", "--namespace=batch-lifecycle", "--selector=app.kubernetes.io/name", "--tail=-1", "--prefix", "--ignore-errors"},
	} {
		output, _ := cluster.Kubectl(ctx, "", args...) // An error is in the output too.
		save(filepath.Join(artifacts, strings.ReplaceAll(report.LeafNodeText, " ", "-"), file), output)
	}
})

func save(path, text string) {
	GinkgoHelper()
	Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	Expect(os.WriteFile(path, []byte(text), 0o644)).To(Succeed())
}

func run(program string, args ...string) string {
	GinkgoHelper()
	output, err := exec.Command(program, args...).CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s %s\n%s", program, strings.Join(args, " "), output)
	return string(output)
}

func kubectl(args ...string) string {
	GinkgoHelper()
	output, err := cluster.Kubectl(context.Background(), "", args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}
