// Package registry pairs every described kind of job with its adapter.
package registry

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/appwrapper"
)

// Kinds lists the built-in kinds of job.
var Kinds = KindsOf(jobkind.All)

// KindsOf returns the kinds that have the given descriptions.
func KindsOf(descriptions []jobkind.Description) (kinds []adapter.Kind) {
	for _, d := range descriptions {
		if d.Group == appwrapper.Group && d.Kind == appwrapper.Kind {
			kinds = append(kinds, appwrapper.NewKind(d))
		} else {
			kinds = append(kinds, adapter.KindOf(d))
		}
	}
	return kinds
}

// KindOf returns the built-in kind that a reference names.
func KindOf(job v1.JobReference) (adapter.Kind, bool) {
	at := slices.IndexFunc(Kinds, func(kind adapter.Kind) bool {
		return kind.GroupVersionKind == schema.FromAPIVersionAndKind(job.APIVersion, job.Kind)
	})
	if at < 0 {
		return adapter.Kind{}, false
	}
	return Kinds[at], true
}
