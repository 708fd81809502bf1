package gangspec

import (
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

// podSetsOf returns a job's pod sets. An elastic set has its range, and its minimum as its count.
func podSetsOf(job adapter.Job) []v1.PodSet {
	sets := job.PodSets()
	if elastic, may := job.(adapter.Elastic); may {
		name, elasticity := elastic.Elasticity()
		if at := slices.IndexFunc(sets, func(set v1.PodSet) bool { return set.Name == name }); at >= 0 && elasticity != nil {
			sets[at].Count, sets[at].Elastic = elasticity.Min, elasticity
		}
	}
	return sets
}
