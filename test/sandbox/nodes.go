package sandbox

import (
	"context"
	"fmt"
	"maps"
	"net"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GPU is the resource that simulated nodes offer.
const GPU corev1.ResourceName = "nvidia.com/gpu"

// Annotations that tell a simulated pod how to behave. With none, it runs until it is deleted.
const (
	// RunFor is how long it runs before it exits, such as "3s".
	RunFor = "sandbox.batchlifecycle.dev/run-for"
	// ExitCode is what it then exits with. Unless its restart policy is Never, a failed container is restarted.
	ExitCode = "sandbox.batchlifecycle.dev/exit-code"
	// NeverTerminate has it outlast any deletion, as under a kubelet that is stuck.
	NeverTerminate = "sandbox.batchlifecycle.dev/never-terminate"
	// TermExitCode is what it exits with when it is deleted, in place of 143.
	TermExitCode = "sandbox.batchlifecycle.dev/term-exit-code"
	// NeverStart leaves it Pending on its node, as during a pull. Any value but "true" is the reason that its containers wait for.
	NeverStart = "sandbox.batchlifecycle.dev/never-start"
)

const frozenLabel = "sandbox.batchlifecycle.dev/frozen"

// Node returns a simulated node with 64 CPUs, 512 GiB and the given GPUs.
func Node(name string, gpus int64, labels map[string]string) *corev1.Node {
	capacity := corev1.ResourceList{
		corev1.ResourceCPU:              resource.MustParse("64"),
		corev1.ResourceMemory:           resource.MustParse("512Gi"),
		corev1.ResourceEphemeralStorage: resource.MustParse("1Ti"),
		corev1.ResourcePods:             resource.MustParse("110"),
		GPU:                             *resource.NewQuantity(gpus, resource.DecimalSI),
	}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: maps.Clone(labels)},
		Status:     corev1.NodeStatus{Capacity: capacity, Allocatable: capacity},
	}
	metav1.SetMetaDataLabel(&node.ObjectMeta, corev1.LabelHostname, name)
	return node
}

// ReadyNode returns a Node that takes pods at once in a measured sandbox, with none of the writes that would make it so.
func ReadyNode(name string, gpus int64, labels map[string]string) *corev1.Node {
	node := Node(name, gpus, labels)
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastHeartbeatTime: metav1.Now()}}
	return node
}

// AddNode adds a Node, and waits until it takes pods.
func (c *Cluster) AddNode(ctx context.Context, name string, gpus int64, labels map[string]string, taints ...corev1.Taint) error {
	node := Node(name, gpus, labels)
	node.Spec.Taints = taints
	if err := c.Create(ctx, node); err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, startTimeout, true, func(ctx context.Context) (bool, error) {
		node := &corev1.Node{}
		err := c.Get(ctx, types.NamespacedName{Name: name}, node)
		tainted := slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeNotReady })
		return len(node.Status.Conditions) > 0 && !tainted, err
	})
}

// SetKubelet has the API server ask a TLS server of the caller's for a node's logs.
func (c *Cluster) SetKubelet(ctx context.Context, node string, kubelet net.Addr) error {
	host, port, err := net.SplitHostPort(kubelet.String())
	if err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `{"status": {"addresses": [{"type": "InternalIP", "address": %q}], "daemonEndpoints": {"kubeletEndpoint": {"Port": %s}}}}`, host, port)
	return c.Status().Patch(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: node}}, client.RawPatch(types.MergePatchType, patch))
}

// ThawNode undoes FreezeNode.
func (c *Cluster) ThawNode(ctx context.Context, name string) error {
	patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: null}}}`, frozenLabel)
	return c.Patch(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}, client.RawPatch(types.MergePatchType, patch))
}

// FreezeNode stops a node's heartbeats and all work on its pods, as if it had lost power.
func (c *Cluster) FreezeNode(ctx context.Context, name string) error {
	patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: "true"}}}`, frozenLabel)
	return c.Patch(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}, client.RawPatch(types.MergePatchType, patch))
}
