package gang

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	nodeutil "k8s.io/component-helpers/node/util"
	"k8s.io/kubernetes/pkg/util/taints"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

func (r *Reconciler) nodeState(name string) lifecycle.NodeState {
	node, err := r.nodes.Get(name)
	if err != nil {
		return lifecycle.NodeGone
	}
	return stateOfNode(node)
}

func stateOfNode(node *corev1.Node) lifecycle.NodeState {
	switch {
	case !placement.Ready(node) && taints.TaintKeyExists(node.Spec.Taints, corev1.TaintNodeOutOfService):
		return lifecycle.NodeGone
	case !placement.Ready(node):
		return lifecycle.NodeNotReady
	case node.Spec.Unschedulable || node.DeletionTimestamp != nil:
		return lifecycle.NodeRetiring
	default:
		return lifecycle.NodeHealthy
	}
}

// mostNodesSilent reports whether more than half of the nodes, and more than one, are not ready.
func (r *Reconciler) mostNodesSilent() bool {
	nodes, _ := r.nodes.List(labels.Everything()) // Listing from a cache can't fail.
	silent := 0
	for _, node := range nodes {
		if stateOfNode(node) == lifecycle.NodeNotReady {
			silent++
		}
	}
	return silent > max(1, len(nodes)/2)
}

func (r *Reconciler) readySince(name string) time.Time {
	if node, err := r.nodes.Get(name); err == nil {
		if _, ready := nodeutil.GetNodeCondition(&node.Status, corev1.NodeReady); ready != nil {
			return ready.LastTransitionTime.Time
		}
	}
	return time.Time{}
}

// readHeartbeats lists the nodes' leases. They change too often, and are needed too seldom, to be watched.
func (r *Reconciler) readHeartbeats(ctx context.Context) (map[string]time.Time, error) {
	var leases coordinationv1.LeaseList
	if err := r.Live.List(ctx, &leases, client.InNamespace(corev1.NamespaceNodeLease)); err != nil {
		return nil, fmt.Errorf("reading node heartbeats: %w", err)
	}
	heartbeats := make(map[string]time.Time, len(leases.Items))
	for _, lease := range leases.Items {
		if lease.Spec.RenewTime != nil {
			heartbeats[lease.Name] = lease.Spec.RenewTime.Time
		}
	}
	return heartbeats, nil
}

// isSetAside reports whether a node is set aside for a gang's owner, or is on trial.
func (r *Reconciler) isSetAside(ctx context.Context, gang *v1.Gang, node string) bool {
	record := &v1.NodeRecord{}
	return r.Client.Get(ctx, types.NamespacedName{Name: node}, record) == nil && nodehealth.Concerns(record.Status.SetAside, nodehealth.OwnerOf(gang))
}
