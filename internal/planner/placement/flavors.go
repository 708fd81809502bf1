package placement

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	schedulerutil "k8s.io/kubernetes/pkg/scheduler/util"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
)

// Flavor is a named set of nodes.
type Flavor struct {
	Name  string
	Nodes labels.Selector
}

// FlavorsOf returns the Flavors that are valid, in the order in which they take their nodes.
func FlavorsOf(objects []*v1.Flavor) (flavors []Flavor) {
	for _, object := range objects {
		if nodes, err := noderules.Nodes(object.Name, object); err == nil {
			flavors = append(flavors, Flavor{object.Name, nodes})
		}
	}
	slices.SortFunc(flavors, func(a, b Flavor) int { return cmp.Compare(a.Name, b.Name) })
	return flavors
}

// FlavorOf returns the name of the first flavor that selects a node, or "".
func FlavorOf(flavors []Flavor, object *corev1.Node) string {
	for _, flavor := range flavors {
		if flavor.Nodes.Matches(labels.Set(object.Labels)) {
			return flavor.Name
		}
	}
	return ""
}

// SetFlavors replaces the flavors.
func (c *Cluster) SetFlavors(flavors []Flavor) {
	c.flavors = flavors
	for _, n := range c.snapshot.listed {
		n.flavor = c.flavorOf(n.info.Node())
	}
	c.Forget()
}

func (c *Cluster) flavorOf(object *corev1.Node) string { return FlavorOf(c.flavors, object) }

// DevicesByFlavor returns, for each flavor that has nodes, the resources under which their devices are charged.
func (c *Cluster) DevicesByFlavor() map[string]sets.Set[corev1.ResourceName] {
	offered := map[string]sets.Set[corev1.ResourceName]{}
	for _, n := range c.snapshot.listed {
		if offered[n.flavor] == nil {
			offered[n.flavor] = sets.New[corev1.ResourceName]()
		}
		for name, amount := range n.info.Allocatable.ScalarResources {
			if amount > 0 && schedulerutil.IsDRAExtendedResourceName(name) {
				offered[n.flavor].Insert(name)
			}
		}
		for class := range c.snapshot.devices.Counts(n.name) {
			offered[n.flavor].Insert(c.snapshot.devices.ChargedAs(class))
		}
	}
	return offered
}
