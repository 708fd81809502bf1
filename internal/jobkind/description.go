// Package jobkind describes each kind of job that can be queued. The adapters, the kubectl plugin, the admission policies and the RBAC
// all follow from these descriptions. The built-in kinds are in kinds.go. An admin describes any other kind in a JobKind.
package jobkind

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Description is one kind of job, in one version.
type Description struct {
	schema.GroupVersionKind
	// JobLayout is all that a kind needs if it has no adapter of its own. Suspend is empty for a kind that has no operator, and that only
	// the manager starts.
	v1.JobLayout
	// Plural is the kind's name in the API's paths, if that can't be guessed.
	Plural string
	// SizeFields are the fields of the spec that set the job's size, beside those that the layout names. They can't change while the
	// job is admitted.
	SizeFields []string
	// CreatesJobs and CreatesPodGroups say that the job's operator creates such objects as parts of the job. These parts get no Gang
	// of their own.
	CreatesJobs, CreatesPodGroups bool
}

// Steps returns the names of the fields in a path.
func Steps(path v1.FieldPath) []string {
	return strings.FieldsFunc(string(path), func(r rune) bool { return r == '.' })
}

// RunPolicy returns the path of the object that holds the kind's suspend field and its limits.
func (d Description) RunPolicy() []string {
	steps := Steps(d.Suspend)
	return slices.Clip(steps[:max(0, len(steps)-1)])
}

// Resource returns the kind's name in the API's paths and in RBAC.
func (d Description) Resource() string {
	plural, _ := meta.UnsafeGuessKindToResource(d.GroupVersionKind)
	return cmp.Or(d.Plural, plural.Resource)
}

// IsParent reports whether the job's operator creates other jobs or PodGroups.
func (d Description) IsParent() bool { return d.CreatesJobs || d.CreatesPodGroups }

// CanBeElastic reports whether a job of this kind may have the annotation min-pods.
func (d Description) CanBeElastic() bool {
	return d.Roles != nil || d.GroupVersionKind == Job.GroupVersionKind
}

// GroupKinds lists each kind once, whatever its versions.
func GroupKinds(all []Description) []schema.GroupKind {
	var kinds []schema.GroupKind
	for _, d := range all {
		if !slices.Contains(kinds, d.GroupKind()) {
			kinds = append(kinds, d.GroupKind())
		}
	}
	return kinds
}
