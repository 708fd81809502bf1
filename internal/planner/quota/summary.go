package quota

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Summarize returns a Queue's state and room.
func Summarize(queue *v1.Queue) v1.QueueSummary {
	spec, status := &queue.Spec, &queue.Status
	summary := v1.QueueSummary{Name: queue.Name, Parent: spec.Parent, State: "Unknown", Admitted: status.Admitted, Waiting: status.Waiting}
	if admitting := meta.FindStatusCondition(status.Conditions, v1.QueueAdmitting); admitting != nil {
		summary.State, summary.Problem = admitting.Reason, admitting.Message
	}
	for _, kind := range []string{v1.QueueFlavorUnusable, v1.QueueOverpromised} {
		if warning := meta.FindStatusCondition(status.Conditions, kind); warning != nil && summary.Problem == "" {
			summary.State, summary.Problem = kind, warning.Message
		}
	}
	total := FlavorRow{FlavorQuota: v1.FlavorQuota{Guaranteed: spec.Guaranteed, Limit: spec.Limit}, Usage: status.Usage}
	for _, flavor := range append([]FlavorRow{total}, FlavorsOf(queue)...) {
		for _, name := range slices.Sorted(maps.Keys(resources.Max(resources.Max(flavor.Guaranteed, flavor.Limit), Scarcest(flavor.Usage)))) {
			summary.Uses = append(summary.Uses, v1.QueueUse{
				Resource: name, Flavor: flavor.Name, Used: flavor.Usage[name], Guaranteed: amountOf(flavor.Guaranteed, name), Limit: amountOf(flavor.Limit, name),
			})
		}
	}
	return summary
}

func amountOf(list corev1.ResourceList, name corev1.ResourceName) *resource.Quantity {
	if amount, set := list[name]; set {
		return &amount
	}
	return nil
}

// Scarcest returns the extended resources in a list, such as GPUs. If there are none, it returns the CPUs.
func Scarcest(all corev1.ResourceList) corev1.ResourceList {
	devices := corev1.ResourceList{}
	for name, amount := range all {
		if strings.Contains(string(name), "/") && !amount.IsZero() {
			devices[name] = amount
		}
	}
	if cpu, found := all[corev1.ResourceCPU]; found && len(devices) == 0 {
		devices[corev1.ResourceCPU] = cpu
	}
	return devices
}

// Refusing returns the nearest queue of a lineage whose submitters leave a user out, or nil.
func Refusing(lineage []*v1.Queue, user v1.Submitter) *v1.Queue {
	for _, queue := range lineage {
		allowed := queue.Spec.Submitters
		if len(allowed.Users)+len(allowed.Groups) > 0 && !slices.Contains(allowed.Users, user.Username) &&
			!slices.ContainsFunc(user.Groups, func(group string) bool { return slices.Contains(allowed.Groups, group) }) {
			return queue
		}
	}
	return nil
}
