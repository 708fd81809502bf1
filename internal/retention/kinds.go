package retention

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
)

// errUnknownKind marks a name that doesn't resolve to exactly one kind that can be swept.
var errUnknownKind = errors.New("can't be swept")

// Resolve returns the served version of each named kind. A name is Kind or Kind.group, in upper or lower case. If some names fail,
// Resolve returns an error together with the other kinds.
func (s *Sweeper) Resolve(names []string) ([]schema.GroupVersionKind, error) {
	served, gap := discovery.ServerPreferredNamespacedResources(s.discovery)
	if gap != nil && !discovery.IsGroupDiscoveryFailedError(gap) {
		return nil, fmt.Errorf("listing the cluster's kinds: %w", gap)
	}
	var kinds []schema.GroupVersionKind
	var failures []error
	for _, name := range names {
		if kind, err := resolve(strings.TrimSpace(name), served); err != nil && gap != nil {
			failures = append(failures, fmt.Errorf("looking for %q: %w", name, gap))
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%q %w: %w", name, errUnknownKind, err))
		} else if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds, errors.Join(failures...)
}

func resolve(name string, served []*metav1.APIResourceList) (schema.GroupVersionKind, error) {
	wanted := schema.ParseGroupKind(name)
	// A supported kind's name always means the supported group, even if only another group's kind of that name is installed.
	if at := slices.IndexFunc(registry.Kinds, func(kind adapter.Kind) bool { return strings.EqualFold(kind.Kind, name) }); at >= 0 {
		wanted.Group = registry.Kinds[at].Group
	}
	anyGroup := wanted.Group == "" && !strings.HasSuffix(name, ".")
	var matches []schema.GroupVersionKind
	for _, list := range served {
		for _, resource := range list.APIResources {
			kind := schema.FromAPIVersionAndKind(list.GroupVersion, resource.Kind)
			if strings.EqualFold(kind.Kind, wanted.Kind) && (anyGroup || strings.EqualFold(kind.Group, wanted.Group)) {
				matches = append(matches, kind)
			}
		}
	}
	switch {
	case len(matches) == 0:
		return schema.GroupVersionKind{}, errors.New("the cluster has no namespaced kind of that name")
	case len(matches) > 1:
		groups := []string{matches[0].Kind + "." + matches[0].Group, matches[1].Kind + "." + matches[1].Group}
		return schema.GroupVersionKind{}, fmt.Errorf("it could be %q or %q", slices.Min(groups), slices.Max(groups))
	case matches[0].Group == v1.GroupVersion.Group:
		return schema.GroupVersionKind{}, errors.New("a Gang goes with its job")
	default:
		return matches[0], nil
	}
}
