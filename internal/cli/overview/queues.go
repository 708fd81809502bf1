package overview

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// Queue is one queue of the tree.
type Queue struct {
	v1.QueueSummary `json:",inline"`
	// Depth is 0 for a root.
	Depth int `json:"depth"`
	// Bars has one bar for each of the summary's uses.
	Bars []Bar `json:"bars"`
}

// Bar holds the use and the guarantee as fractions of a bar. The whole bar is the largest of the limit, the use and the guarantee.
type Bar struct {
	Used       float64 `json:"used"`
	Guaranteed float64 `json:"guaranteed"`
}

// Summarize returns the summary of each Queue.
func Summarize(queues []v1.Queue) (summaries []v1.QueueSummary) {
	for i := range queues {
		summaries = append(summaries, quota.Summarize(&queues[i]))
	}
	return summaries
}

// Tree lists the queues, each before its children. A queue whose parent is missing, or that is part of a cycle, is shown as a root.
func Tree(queues []v1.QueueSummary) (rows []Queue) {
	queues = slices.SortedFunc(slices.Values(queues), func(a, b v1.QueueSummary) int { return cmp.Compare(a.Name, b.Name) })
	children, listed := map[string][]v1.QueueSummary{}, map[string]bool{}
	for _, queue := range queues {
		children[queue.Parent] = append(children[queue.Parent], queue)
	}
	var list func(siblings []v1.QueueSummary, depth int)
	list = func(siblings []v1.QueueSummary, depth int) {
		for _, queue := range siblings {
			if !listed[queue.Name] {
				listed[queue.Name], rows = true, append(rows, Queue{queue, depth, barsOf(queue.Uses)})
				list(children[queue.Name], depth+1)
			}
		}
	}
	list(children[""], 0)
	list(queues, 0)
	return rows
}

func barsOf(uses []v1.QueueUse) []Bar {
	number := func(amount *resource.Quantity) float64 {
		return cmp.Or(amount, &resource.Quantity{}).AsApproximateFloat64()
	}
	bars := make([]Bar, len(uses))
	for i, use := range uses {
		if length := max(number(&use.Used), number(use.Guaranteed), number(use.Limit)); length > 0 {
			bars[i] = Bar{Used: number(&use.Used) / length, Guaranteed: number(use.Guaranteed) / length}
		}
	}
	return bars
}
