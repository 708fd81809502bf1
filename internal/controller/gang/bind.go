package gang

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// bind hands the attempt's next wave to the scheduler, unless the last wave is still busy. If the plan is out of date, bind asks for a
// new plan instead.
func (r *Reconciler) bind(ctx context.Context, v *view, gang *v1.Gang) {
	unbound := map[types.UID]bool{}
	for _, pod := range v.members {
		unbound[pod.UID] = gangs.Unbound(pod)
	}
	if r.Waves.Busy(gang, unbound) {
		return
	}
	assigned := binding.NextWave(gang, v.members, r.labelOf)
	if len(assigned) > 0 || len(gang.Status.Memory.Unplaced) > 0 {
		request := replanRequest(v, gang)
		if request.Unfit = r.unfit(ctx, v, gang, assigned, request); request.Unfit != "" || (gang.Status.Memory.Replan && len(assigned) > 0) {
			r.Planner.RequestReplan(request)
			assigned = nil
		}
	}
	r.Waves.Open(gang, assigned)
}

func replanRequest(v *view, gang *v1.Gang) admission.ReplanRequest {
	status := &gang.Status
	request := admission.ReplanRequest{
		Gang: gangs.Key(gang), Attempt: status.Attempts, Revision: status.Placement.Revision, Bound: map[gangs.Assignment]int{}, Avoid: status.Memory.AvoidNodes,
		Waiting: map[string]*corev1.Pod{},
	}
	for _, pod := range v.members {
		if pod.Spec.NodeName != "" && !podutil.IsPodTerminal(pod) {
			request.Bound[gangs.Assignment{PodSet: pod.Labels[v1.PodSetLabel], Node: pod.Spec.NodeName}]++
		} else if set := pod.Labels[v1.PodSetLabel]; gangs.Unbound(pod) && !exclusive(gang, set) {
			request.Waiting[set] = pod
		}
	}
	if rejections := status.Memory.Rejections; rejections != nil && v.seen.Now.Sub(rejections.At.Time) < lifecycle.RejectionPause {
		request.Exclude = rejections.Nodes
	}
	return request
}

// exclusive reports whether the pods of a set differ in their selectors, each naming its own domain.
func exclusive(gang *v1.Gang, name string) bool {
	return slices.ContainsFunc(gang.Spec.PodSets, func(set v1.PodSet) bool { return set.Name == name && set.Exclusive != nil })
}

func (r *Reconciler) labelOf(name, key string) string {
	if node, err := r.nodes.Get(name); err == nil {
		return node.Labels[key]
	}
	return ""
}

// unfit returns why an assignment can no longer be used, or "". It checks the rules that kube-scheduler doesn't know: node readiness,
// recent rejections, NodeReservations, the queue's pool and the required topology.
func (r *Reconciler) unfit(ctx context.Context, v *view, gang *v1.Gang, assigned []binding.PodAssignment, request admission.ReplanRequest) string {
	for _, set := range gang.Status.Memory.Unplaced {
		if request.Waiting[set] != nil {
			return fmt.Sprintf("its %s pods have been created", set)
		}
	}
	pool, required := r.policyOf(ctx, gang).Nodes, gang.Spec.Topology.Required
	domains := sets.New[string]()
	for assignment := range request.Bound {
		if node, err := r.nodes.Get(assignment.Node); err == nil && labels.Set(node.Labels).Has(required) {
			domains.Insert(node.Labels[required])
		}
	}
	for _, member := range assigned {
		name := member.Assignment.Node
		node, err := r.nodes.Get(name)
		if err != nil || !placement.Ready(node) {
			return fmt.Sprintf("the planned node %s is gone or not ready", name)
		}
		domain, labelled := node.Labels[required]
		if domains.Len() == 0 {
			domains.Insert(domain)
		}
		switch {
		case slices.Contains(request.Exclude, name):
			return gang.Status.Memory.Rejections.Message
		case r.reservedNow(v, name) != "":
			return fmt.Sprintf("the planned node %s is taken by NodeReservation %s", name, r.reservedNow(v, name))
		case !pool.Matches(labels.Set(node.Labels)):
			return fmt.Sprintf("the planned node %s has left the pool of queue %s", name, gang.Spec.Queue)
		case required != "" && (!labelled || !domains.Has(domain)):
			return fmt.Sprintf("the planned node %s is no longer in the gang's %s", name, required)
		}
	}
	return ""
}
