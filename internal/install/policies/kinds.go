package policies

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

// kinds is a selection of the kinds of job. The templates call its exported methods.
type kinds []jobkind.Description

type description = jobkind.Description

func (k kinds) where(matches func(description) bool) kinds {
	return slices.DeleteFunc(slices.Clone(k), func(d description) bool { return !matches(d) })
}

func (k kinds) Only(names ...string) kinds {
	return k.where(func(d description) bool { return slices.Contains(names, d.Kind) })
}

func (k kinds) Except(names ...string) kinds {
	return k.where(func(d description) bool { return !slices.Contains(names, d.Kind) })
}

func (k kinds) Suspendable() kinds {
	return k.where(func(d description) bool { return d.Suspend != "" })
}

func (k kinds) StartedByManager() kinds {
	return k.where(func(d description) bool { return d.Suspend == "" && d.Kind != jobkind.Pod.Kind })
}

func (k kinds) Elastic() kinds   { return k.where(description.CanBeElastic) }
func (k kinds) WithRoles() kinds { return k.where(func(d description) bool { return d.Roles != nil }) }
func (k kinds) Revivable() kinds { return k.where(func(d description) bool { return d.Revivable }) }
func (k kinds) CreatingJobs() kinds {
	return k.where(func(d description) bool { return d.CreatesJobs })
}
func (k kinds) Parents() kinds { return k.where(description.IsParent) }

// collect returns the distinct names that the kinds have, in alphabetical order.
func (k kinds) collect(names func(description) []string) []string {
	found := sets.New[string]()
	for _, d := range k {
		found.Insert(names(d)...)
	}
	return sets.List(found)
}

func (k kinds) Kinds() []string {
	return k.collect(func(d description) []string { return []string{d.Kind} })
}

func (k kinds) GroupKinds() []string {
	return k.collect(func(d description) []string { return []string{d.Group + "/" + d.Kind} })
}

func (k kinds) RolesFields() []string {
	return k.WithRoles().collect(func(d description) []string { return []string{d.Roles.Field} })
}

// SizeFields returns the fields of the spec that hold a job's size and its pod templates.
func (k kinds) SizeFields() []string {
	return append(k.collect(func(d description) []string {
		if slices.Contains([]schema.GroupVersionKind{jobkind.JobSet.GroupVersionKind, jobkind.RayJob.GroupVersionKind, jobkind.RayCluster.GroupVersionKind}, d.GroupVersionKind) {
			return nil // A JobSet's own webhook sees to this, and Ray's kinds have a rule of their own.
		}
		fields := slices.Clone(d.SizeFields)
		for _, set := range d.PodSets {
			paths := append([]v1.FieldPath{set.Template}, set.Count...)
			if set.Each != "" {
				paths = []v1.FieldPath{set.Each}
			}
			for _, path := range paths {
				fields = append(fields, jobkind.Steps(path)[1])
			}
		}
		return fields
	}), k.RolesFields()...)
}

func (k kinds) versions() []string {
	return k.collect(func(d description) []string { return []string{d.Version} })
}

func (k kinds) resources(subresource string) []string {
	return k.collect(func(d description) []string { return []string{d.Resource() + subresource} })
}

func (k kinds) byGroup() (groups []kinds) {
	for _, group := range k.collect(func(d description) []string { return []string{d.Group} }) {
		groups = append(groups, k.where(func(d description) bool { return d.Group == group }))
	}
	return groups
}
