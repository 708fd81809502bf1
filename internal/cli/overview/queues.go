package overview

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// Queue is one queue of the tree. Its numbers include the queues below it.
type Queue struct {
	Name string `json:"name"`
	// Depth is 0 for a root.
	Depth    int    `json:"depth"`
	State    string `json:"state"`
	Problem  string `json:"problem"`
	Admitted int32  `json:"admitted"`
	Waiting  int32  `json:"waiting"`
	Uses     []Use  `json:"uses"`
}

// Use is a queue's use of one resource. Guaranteed and Limit are nil if the queue doesn't set them.
type Use struct {
	Resource corev1.ResourceName `json:"resource"`
	// Flavor is empty for the use on all hardware together.
	Flavor     string             `json:"flavor"`
	Used       resource.Quantity  `json:"used"`
	Guaranteed *resource.Quantity `json:"guaranteed"`
	Limit      *resource.Quantity `json:"limit"`
	Bar        Bar                `json:"bar"`
}

// Bar holds the use and the guarantee as fractions of a bar. The whole bar is the largest of the limit, the use and the guarantee.
type Bar struct {
	Used       float64 `json:"used"`
	Guaranteed float64 `json:"guaranteed"`
}

// Tree lists the queues, each before its children. A queue whose parent is missing, or that is part of a cycle, is shown as a root.
func Tree(queues []*v1.Queue) (rows []Queue) {
	queues = slices.SortedFunc(slices.Values(queues), func(a, b *v1.Queue) int { return cmp.Compare(a.Name, b.Name) })
	children, listed := map[string][]*v1.Queue{}, map[string]bool{}
	for _, queue := range queues {
		children[queue.Spec.Parent] = append(children[queue.Spec.Parent], queue)
	}
	var list func(siblings []*v1.Queue, depth int)
	list = func(siblings []*v1.Queue, depth int) {
		for _, queue := range siblings {
			if !listed[queue.Name] {
				listed[queue.Name], rows = true, append(rows, describeQueue(queue, depth))
				list(children[queue.Name], depth+1)
			}
		}
	}
	list(children[""], 0)
	list(queues, 0)
	return rows
}

func describeQueue(queue *v1.Queue, depth int) Queue {
	spec, status := &queue.Spec, &queue.Status
	row := Queue{Name: queue.Name, Depth: depth, State: "Unknown", Admitted: status.Admitted, Waiting: status.Waiting}
	if admitting := meta.FindStatusCondition(status.Conditions, v1.QueueAdmitting); admitting != nil {
		row.State, row.Problem = admitting.Reason, admitting.Message
	}
	for _, kind := range []string{v1.QueueFlavorUnusable, v1.QueueOverpromised} {
		if warning := meta.FindStatusCondition(status.Conditions, kind); warning != nil && row.Problem == "" {
			row.State, row.Problem = kind, warning.Message
		}
	}
	total := quota.FlavorRow{FlavorQuota: v1.FlavorQuota{Guaranteed: spec.Guaranteed, Limit: spec.Limit}, Usage: status.Usage}
	for _, flavor := range append([]quota.FlavorRow{total}, quota.FlavorsOf(queue)...) {
		row.Uses = append(row.Uses, usesOf(flavor)...)
	}
	return row
}

func usesOf(flavor quota.FlavorRow) (uses []Use) {
	shown := resources.Max(resources.Max(flavor.Guaranteed, flavor.Limit), scarcest(flavor.Usage))
	for _, name := range slices.Sorted(maps.Keys(shown)) {
		use := Use{Resource: name, Flavor: flavor.Name, Used: flavor.Usage[name], Guaranteed: amountOf(flavor.Guaranteed, name), Limit: amountOf(flavor.Limit, name)}
		guaranteed, longest := flavor.Guaranteed[name], shown[name]
		if length := max(longest.AsApproximateFloat64(), use.Used.AsApproximateFloat64()); length > 0 {
			use.Bar = Bar{Used: use.Used.AsApproximateFloat64() / length, Guaranteed: guaranteed.AsApproximateFloat64() / length}
		}
		uses = append(uses, use)
	}
	return uses
}

func amountOf(list corev1.ResourceList, name corev1.ResourceName) *resource.Quantity {
	if amount, set := list[name]; set {
		return &amount
	}
	return nil
}
