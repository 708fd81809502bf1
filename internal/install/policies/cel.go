package policies

import (
	"fmt"
	"slices"
	"strings"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

// These methods write the CEL that differs from kind to kind.

// byKind returns an expression that has each kind's own value.
func (k kinds) byKind(value func(description) string) string {
	values := k.Suspendable().collect(func(d description) []string { return []string{value(d)} })
	var text strings.Builder
	for _, each := range values[1:] {
		having := k.Suspendable().where(func(d description) bool { return value(d) == each })
		fmt.Fprintf(&text, "request.kind.kind in %s ? %s : ", list(having.Kinds()), each)
	}
	return text.String() + values[0]
}

// optional returns an expression for a field that may be missing. An index takes any name, even one that CEL reserves.
func optional(of string, steps []string) string {
	for _, step := range steps {
		of += "[?'" + step + "']"
	}
	return of
}

func pointer(steps []string) string { return "'/" + strings.Join(steps, "/") + "'" }

// Suspended returns an expression that says whether object or oldObject is suspended.
func (k kinds) Suspended(object string) string {
	return "(" + strings.Join(k.Suspendable().collect(func(d description) []string {
		return []string{optional("dyn("+object+")", jobkind.Steps(d.Suspend)) + ".orValue(false)"}
	}), " || ") + ")"
}

// SuspendField returns an expression for the name of the suspend field.
func (k kinds) SuspendField() string {
	return k.byKind(func(d description) string { return "'" + jobkind.Steps(d.Suspend)[len(d.RunPolicy())] + "'" })
}

// RunPolicyPath returns an expression for the JSON pointer to the object that holds the suspend field and the limits.
func (k kinds) RunPolicyPath() string {
	return k.byKind(func(d description) string { return pointer(d.RunPolicy()) })
}

// RunPolicy returns an expression for that object.
func (k kinds) RunPolicy() string {
	return k.byKind(func(d description) string { return optional("dyn(object)", d.RunPolicy()) + ".orValue({})" })
}

// MissingParents returns an expression for the JSON pointers to that object and to its parents, as far as they are missing.
func (k kinds) MissingParents() string {
	return k.byKind(func(d description) string {
		lists := []string{"[]"}
		for depth := 2; depth <= len(d.RunPolicy()); depth++ {
			parent := d.RunPolicy()[:depth]
			lists = append(lists, fmt.Sprintf("(%s.hasValue() ? [] : [%s])", optional("dyn(object)", parent), pointer(parent)))
		}
		return strings.Join(lists, " + ")
	})
}

// LimitFields returns an expression for the names of the limits that the kind has fields for.
func (k kinds) LimitFields() string {
	return k.byKind(func(d description) string { return list(k.limitNames(d)) })
}

func (kinds) limitNames(d description) (names []string) {
	for _, field := range d.Limits {
		names = append(names, string(field))
	}
	return slices.Sorted(slices.Values(names))
}

// templateList is a list of pod templates: its JSON pointer, its old and its new value, and the same for the metadata in an entry.
type templateList struct{ Path, Old, New, Inner, OldMetadata, NewMetadata string }

// TemplateLists returns the places where the kinds may have a list of pod templates.
func (k kinds) TemplateLists() (lists []templateList) {
	for _, d := range k {
		for _, set := range d.PodSets {
			if set.Each == "" {
				continue
			}
			each, metadata := jobkind.Steps(set.Each), append(jobkind.Steps(set.Template), "metadata")
			entries := optional("dyn(object)", each) + ".orValue([])"
			lists = append(lists, templateList{
				Path: pointer(each), Old: optional("dyn(oldObject)", each) + ".orValue([])", New: entries, Inner: pointer(metadata),
				OldMetadata: optional("old", metadata) + ".orValue({})", NewMetadata: optional(entries+"[i]", metadata) + ".orValue({})",
			})
		}
	}
	return lists
}
