package controller

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/plugin"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// bind hands the scheduler the attempt's next wave, unless the last is still its business or the plan is out of date.
func (r *GangReconciler) bind(ctx context.Context, v *view, gang *v1.Gang) {
	unbound := map[types.UID]bool{}
	for _, pod := range v.members {
		unbound[pod.UID] = plugin.Unbound(pod)
	}
	if r.Waves.Busy(gang, unbound) {
		return
	}
	guests := plugin.NextWave(gang, v.members)
	if len(guests) > 0 {
		vacancy := vacancyOf(v, gang)
		if vacancy.Unfit = r.unfit(ctx, gang, guests, vacancy); vacancy.Unfit != "" || gang.Status.Memory.Replan {
			r.Planner.Vacated(vacancy)
			guests = nil
		}
	}
	r.Waves.Open(gang, guests)
}

func vacancyOf(v *view, gang *v1.Gang) ledger.Vacancy {
	status := &gang.Status
	vacancy := ledger.Vacancy{
		Gang: gangs.Key(gang), Attempt: status.Attempts, Revision: status.Placement.Revision, Bound: map[gangs.Seat]int{}, Avoid: status.Memory.AvoidNodes,
	}
	for _, pod := range v.members {
		if pod.Spec.NodeName != "" && !podutil.IsPodTerminal(pod) {
			vacancy.Bound[gangs.Seat{PodSet: pod.Labels[v1.PodSetLabel], Node: pod.Spec.NodeName}]++
		}
	}
	if rejections := status.Memory.Rejections; rejections != nil && v.seen.Now.Sub(rejections.At.Time) < lifecycle.RejectionPause {
		vacancy.Exclude = rejections.Nodes
	}
	return vacancy
}

// unfit returns why a planned seat breaks a rule that kube-scheduler doesn't know, or "".
func (r *GangReconciler) unfit(ctx context.Context, gang *v1.Gang, guests []ledger.Guest, vacancy ledger.Vacancy) string {
	pool, required := quota.Pool(gang.Spec.Queue, queueReader(ctx, r.Client)), gang.Spec.Topology.Required
	domains := sets.New[string]()
	for seat := range vacancy.Bound {
		if node, err := r.nodes.Get(seat.Node); err == nil && labels.Set(node.Labels).Has(required) {
			domains.Insert(node.Labels[required])
		}
	}
	for _, guest := range guests {
		name := guest.Seat.Node
		node, err := r.nodes.Get(name)
		if err != nil || !placement.Ready(node) {
			return fmt.Sprintf("the planned node %s is gone or not ready", name)
		}
		domain, labelled := node.Labels[required]
		if domains.Len() == 0 {
			domains.Insert(domain)
		}
		switch {
		case slices.Contains(vacancy.Exclude, name):
			return gang.Status.Memory.Rejections.Message
		case !pool.Matches(labels.Set(node.Labels)):
			return fmt.Sprintf("the planned node %s has left the pool of queue %s", name, gang.Spec.Queue)
		case required != "" && (!labelled || !domains.Has(domain)):
			return fmt.Sprintf("the planned node %s is no longer in the gang's %s", name, required)
		}
	}
	return ""
}
