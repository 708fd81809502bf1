package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	poolLabel       = "example.com/pool"
	worldNameLength = 7
)

// world is one spec's own namespace, Queue and pool of nodes, which share a name. Specs can't disturb each other.
type world struct {
	ctx     context.Context
	name    string
	nodes   []string
	witness *witness
}

// newWorld returns a world whose nodes have 8 GPUs each, and whose Queue preempts and retries at once.
func newWorld(nodes int, edits ...func(*v1.QueueSpec)) *world {
	GinkgoHelper()
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)
	w := &world{ctx: ctx, name: "w" + rand.String(worldNameLength-1)}
	w.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}})
	queue := &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: w.name}, Spec: v1.QueueSpec{
		NodeSelector: &metav1.LabelSelector{MatchLabels: map[string]string{poolLabel: w.name}},
		Preemption:   v1.PreemptionPolicy{MinRuntimeSeconds: new(int32(0))},
		Lifecycle:    v1.LifecyclePolicy{RetryDelaySeconds: new(int32(0))},
	}}
	for _, edit := range edits {
		edit(&queue.Spec)
	}
	w.create(queue)
	for range nodes {
		w.addNode(nil)
	}
	Eventually(func() error { return cluster.Get(ctx, w.key("default"), &corev1.ServiceAccount{}) }).Should(Succeed())
	w.witness = watchPods(ctx, w.name)
	DeferCleanup(w.close)
	if queue.Spec.Capacity == v1.CapacityAutoscaled {
		// Once its nodes are gone, a gang would otherwise be admitted again and again to wait for new ones.
		DeferCleanup(w.editQueue, func(queue *v1.QueueSpec) { queue.Paused = true })
	}
	return w
}

// untuned takes back what newWorld has changed of a Queue's defaults.
func untuned(queue *v1.QueueSpec) {
	queue.Preemption, queue.Lifecycle = v1.PreemptionPolicy{}, v1.LifecyclePolicy{}
}

func gpuLimit(gpus int64) func(*v1.QueueSpec) {
	return func(queue *v1.QueueSpec) {
		queue.Limit = corev1.ResourceList{sandbox.GPU: *resource.NewQuantity(gpus, resource.DecimalSI)}
	}
}

func forceDeleteAfter(seconds int32) func(*v1.QueueSpec) {
	return func(queue *v1.QueueSpec) { queue.Lifecycle.ForceDeleteAfterSeconds = &seconds }
}

func retryDelay(seconds int32) func(*v1.QueueSpec) {
	return func(queue *v1.QueueSpec) { queue.Lifecycle.RetryDelaySeconds = &seconds }
}

func (w *world) close() {
	if CurrentSpecReport().Failed() {
		w.report()
	}
	for _, node := range w.nodes {
		Expect(client.IgnoreNotFound(cluster.Delete(w.ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node}}))).To(Succeed())
	}
}

func (w *world) report() {
	for _, args := range [][]string{
		{"get", "gangs,jobs,pods", "-o", "wide"}, {"events"}, {"get", "gangs", "-o", "jsonpath={.items[*].status}"},
		{"get", "nodes", "-l", poolLabel + "=" + w.name, "-o", "custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key"},
	} {
		output, _ := w.kubectl("", args...)
		GinkgoWriter.Println(output)
	}
	log, _ := os.ReadFile(filepath.Join(filepath.Dir(cluster.Kubeconfig), "batch-lifecycle.log"))
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, w.name) || strings.HasPrefix(line, "panic") {
			GinkgoWriter.Print(line)
		}
	}
}

func (w *world) key(name string) types.NamespacedName {
	return types.NamespacedName{Namespace: w.name, Name: name}
}

func (w *world) kubectl(stdin string, args ...string) (string, error) {
	return cluster.Kubectl(w.ctx, stdin, append(args, "--namespace="+w.name)...)
}

// refusal returns the error of a kubectl command, which includes its output.
func (w *world) refusal(args ...string) error {
	_, err := w.kubectl("", args...)
	return err
}

func (w *world) create(object client.Object) {
	GinkgoHelper()
	Expect(cluster.Create(w.ctx, object)).To(Succeed())
}

// apply applies manifests in which WORLD stands for the world's name.
func (w *world) apply(manifests string) {
	GinkgoHelper()
	Expect(w.kubectl(strings.ReplaceAll(manifests, "WORLD", w.name), "apply", "--filename=-")).Error().NotTo(HaveOccurred())
}

func (w *world) remove(object client.Object, options ...client.DeleteOption) {
	GinkgoHelper()
	options = append([]client.DeleteOption{client.PropagationPolicy(metav1.DeletePropagationBackground)}, options...)
	Expect(cluster.Delete(w.ctx, object, options...)).To(Succeed())
}

// addNode adds a node to the pool. Nodes are named, and so filled, in the order in which they are added.
func (w *world) addNode(labels map[string]string, taints ...corev1.Taint) string {
	GinkgoHelper()
	meta := metav1.ObjectMeta{Name: fmt.Sprintf("%s-%d", w.name, len(w.nodes)), Labels: labels}
	metav1.SetMetaDataLabel(&meta, poolLabel, w.name)
	w.nodes = append(w.nodes, meta.Name)
	Expect(cluster.AddNode(w.ctx, meta.Name, 8, meta.Labels, taints...)).To(Succeed())
	return meta.Name
}

// occupy binds a plain pod to a node, as another scheduler would.
func (w *world) occupy(node string, gpus int64) *corev1.Pod {
	GinkgoHelper()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, GenerateName: "plain-"}, Spec: podOf(gpus).Spec}
	pod.Spec.NodeName = node
	w.create(pod)
	return pod
}

func (w *world) editQueue(edit func(*v1.QueueSpec)) {
	GinkgoHelper()
	Expect(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		queue := w.queue()
		edit(&queue.Spec)
		return cluster.Update(w.ctx, queue)
	})).To(Succeed())
}

func (w *world) queue() *v1.Queue {
	GinkgoHelper()
	queue := &v1.Queue{}
	Expect(cluster.Get(w.ctx, types.NamespacedName{Name: w.name}, queue)).To(Succeed())
	return queue
}

func (w *world) gangs() []v1.Gang {
	GinkgoHelper()
	var gangs v1.GangList
	Expect(cluster.List(w.ctx, &gangs, client.InNamespace(w.name))).To(Succeed())
	return gangs.Items
}

func (w *world) gpusInUse() int64 {
	used := w.queue().Status.Usage[sandbox.GPU]
	return used.Value()
}

// drain cordons a node and evicts its pods, with the real kubectl.
func (w *world) drain(node string) {
	GinkgoHelper()
	Expect(w.kubectl("", "drain", "--force", "--delete-emptydir-data", node)).Error().NotTo(HaveOccurred())
}
