package jobkind

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// These patterns keep a JobKind's text from meaning anything else in the CEL and the YAML that are generated from it.
var (
	kindName  = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,62}$`)
	fieldName = regexp.MustCompile(`^[A-Za-z][-_A-Za-z0-9]{0,62}$`)
)

const (
	maxPathSteps, maxLayouts = 8, 16
	// maxNameLength leaves room for the prefix and the suffix of the policies' names.
	maxNameLength = 200
)

// Describe returns the description in a JobKind, or everything that is wrong with it.
func Describe(kind *v1.JobKind) (Description, error) {
	resource := schema.ParseGroupResource(kind.Name)
	d := Description{
		GroupVersionKind: schema.GroupVersionKind{Group: resource.Group, Version: kind.Spec.Version, Kind: kind.Spec.Kind},
		Plural:           resource.Resource, JobLayout: kind.Spec.JobLayout,
	}
	var c checks
	spec := field.NewPath("spec")
	c.require(len(validation.IsDNS1123Subdomain(kind.Name)) == 0 && len(kind.Name) <= maxNameLength && strings.Contains(d.Group, "."),
		field.NewPath("metadata", "name"), kind.Name, "must be the name of a CRD, such as xgboostjobs.kubeflow.org")
	c.require(len(validation.IsDNS1035Label(d.Version)) == 0, spec.Child("version"), d.Version, "must be an API version, such as v1")
	c.require(kindName.MatchString(d.Kind), spec.Child("kind"), d.Kind, "must be the name of a kind, such as XGBoostJob")
	c.require(d.Group != v1.GroupVersion.Group && !slices.Contains(GroupKinds(All), d.GroupKind()), spec.Child("kind"), d.Kind, "is built in, and needs no JobKind")
	c.path(spec.Child("suspend"), d.Suspend, "spec")
	for i, limit := range d.Limits {
		c.require(slices.Contains(allLimits, limit), spec.Child("limits").Index(i), limit, "must be activeDeadlineSeconds, backoffLimit or ttlSecondsAfterFinished")
	}
	if d.Roles != nil {
		c.roles(spec, &d.JobLayout)
	} else {
		c.podSets(spec, &d.JobLayout)
	}
	return d, c.errors.ToAggregate()
}

// Installed returns the built-in kinds, and those of the cluster's valid JobKinds. A caller who may not list JobKinds gets the
// built-in kinds.
func Installed(ctx context.Context, c client.Reader) ([]Description, error) {
	var list v1.JobKindList
	if err := c.List(ctx, &list); err != nil && !meta.IsNoMatchError(err) && !apierrors.IsForbidden(err) && !apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("listing the JobKinds: %w", err)
	}
	all := slices.Clone(All)
	for i := range list.Items {
		if d, err := Describe(&list.Items[i]); err == nil {
			all = append(all, d)
		}
	}
	return all, nil
}

type checks struct{ errors field.ErrorList }

func (c *checks) require(holds bool, at *field.Path, value any, rule string) {
	if !holds {
		c.errors = append(c.errors, field.Invalid(at, value, rule))
	}
}

// path checks a path that begins with root, or with any field if root is empty.
func (c *checks) path(at *field.Path, path v1.FieldPath, root string) {
	steps := strings.Split(string(path), ".")
	c.require(len(steps) <= maxPathSteps && !slices.ContainsFunc(steps, func(step string) bool { return !fieldName.MatchString(step) }),
		at, path, "must be up to 8 field names, separated by dots")
	c.require(root == "" || strings.HasPrefix(string(path), root+"."), at, path, "must begin with "+root+".")
}

func (c *checks) roles(spec *field.Path, layout *v1.JobLayout) {
	c.require(fieldName.MatchString(layout.Roles.Field), spec.Child("roles", "field"), layout.Roles.Field, "must be the name of a field")
	c.require(layout.Suspend == kubeflowSuspend, spec.Child("suspend"), layout.Suspend, "must be "+kubeflowSuspend+" with roles")
	c.require(layout.Revivable, spec.Child("revivable"), false, "must be true with roles")
	c.require(layout.PodSets == nil && layout.Leader == "" && layout.Succeeded == nil && layout.Failed == nil && layout.Suspended == nil,
		spec.Child("roles"), field.OmitValueType{}, "can't be set together with podSets, leader, succeeded, failed or suspended")
}

func (c *checks) podSets(spec *field.Path, layout *v1.JobLayout) {
	c.require(len(layout.PodSets) > 0 && len(layout.PodSets) <= maxLayouts, spec.Child("podSets"), len(layout.PodSets), "must have 1 to 16 entries, unless roles is set")
	for i, set := range layout.PodSets {
		at, root := spec.Child("podSets").Index(i), "spec"
		if set.Each != "" {
			c.path(at.Child("each"), set.Each, root)
			c.require(set.Name == "", at.Child("name"), set.Name, "can't be set together with each; use nameFrom")
			root = ""
		} else {
			c.require(len(validation.IsDNS1123Label(set.Name)) == 0, at.Child("name"), set.Name, "must be a name in lower case, unless each is set")
			c.require(set.NameFrom == "", at.Child("nameFrom"), set.NameFrom, "needs each")
		}
		if set.NameFrom != "" {
			c.path(at.Child("nameFrom"), set.NameFrom, "")
		}
		c.path(at.Child("template"), set.Template, root)
		for j, count := range set.Count {
			c.path(at.Child("count").Index(j), count, root)
		}
		c.require(slices.Contains([]v1.Arrival{"", v1.ArriveLater, v1.ArriveOneByOne}, set.Arrival), at.Child("arrival"), set.Arrival, "must be Later or OneByOne")
	}
	c.require(layout.Leader == strings.ToLower(layout.Leader), spec.Child("leader"), layout.Leader, "must be in lower case")
	c.match(spec.Child("succeeded"), layout.Succeeded)
	c.match(spec.Child("failed"), layout.Failed)
	c.match(spec.Child("suspended"), layout.Suspended)
	c.require(!layout.Revivable || layout.Failed == nil || layout.Failed.Condition == "Failed", spec.Child("revivable"), true, "needs a kind that fails with the condition Failed")
}

func (c *checks) match(at *field.Path, match *v1.StatusMatch) {
	if match == nil {
		return
	}
	c.require((match.Condition == "") != (match.Field == "") && (match.Field == "") == (match.Value == ""), at, field.OmitValueType{}, "must have either condition, or field and value")
	if match.Field != "" {
		c.path(at.Child("field"), match.Field, "status")
	}
}
