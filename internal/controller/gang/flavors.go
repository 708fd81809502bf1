package gang

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func (r *Reconciler) policyOf(ctx context.Context, gang *v1.Gang) *quota.Policy {
	return quota.Resolve(gang.Spec.Queue, queuecontroller.Reader(ctx, r.Client))
}

// marksOf returns the marks of a gang's attempt, with the selectors and tolerations that its Queue and its Flavors have now.
func (r *Reconciler) marksOf(ctx context.Context, v *view, gang *v1.Gang) adapter.Marks {
	queue := r.policyOf(ctx, gang).Rules
	return adapter.MarksOf(gang, v.job.Object(), func(name string) noderules.Rules {
		rules, flavor := queue, &v1.Flavor{}
		if name != "" && r.Client.Get(ctx, types.NamespacedName{Name: name}, flavor) == nil {
			_ = rules.Add(flavor.Spec.NodeSelector, flavor.Spec.Tolerations) // The Queue's status reports a Flavor that is invalid.
		}
		return rules
	})
}

// recordFlavors charges a running gang to the flavors of its nodes, if it was admitted before its Queue had flavors.
// Pod sets that share a device take the flavor that most of their members are on.
func (r *Reconciler) recordFlavors(ctx context.Context, gang *v1.Gang) error {
	if gang.Status.Phase != v1.GangRunning || gang.Status.Flavors != nil {
		return nil
	}
	var list v1.FlavorList
	if err := r.Client.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil || len(list.Items) == 0 || r.policyOf(ctx, gang).Flavors == nil {
		return err
	}
	var objects []*v1.Flavor
	for i := range list.Items {
		objects = append(objects, &list.Items[i])
	}
	flavors, recorded := placement.FlavorsOf(objects), map[string]string{}
	for _, group := range quota.GroupByDevices(gang.Spec.PodSets) {
		members := map[string]int{}
		for _, assignment := range gangs.Assignments(gang.Status.Placement) {
			if node, err := r.nodes.Get(assignment.Node); err == nil && len(group.Devices) > 0 && slices.Contains(group.PodSets, assignment.PodSet) {
				members[placement.FlavorOf(flavors, node)]++
			}
		}
		if delete(members, ""); len(members) == 0 {
			continue
		}
		most := slices.MaxFunc(slices.Sorted(maps.Keys(members)), func(a, b string) int { return members[a] - members[b] })
		for _, set := range group.PodSets {
			recorded[set] = most
		}
	}
	if len(recorded) > 0 {
		gang.Status.Flavors = recorded
	}
	return nil
}
