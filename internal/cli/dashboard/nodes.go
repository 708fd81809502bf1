package dashboard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// What the nodes can be grouped by, besides their labels. Neither could be a label's key.
const byState, byFlavor = "(state)", "(flavor)"

// cluster is the nodes that match the filter.
type cluster struct {
	Groups []group `json:"groups"`
	Total  int     `json:"total"`
	// Groupings lists what the nodes can be grouped by.
	Groupings []string `json:"groupings"`
	// Unseen is set if the user may not see all that takes room. It says what is missing.
	Unseen string `json:"unseen,omitempty"`
}

type group struct {
	Title string  `json:"title"`
	Nodes []*node `json:"nodes"`
}

type node struct {
	Name  string   `json:"name"`
	State []string `json:"state"`
	// Use words the amount that is taken, and Taken is its share of the node.
	Use   string  `json:"use"`
	Taken float64 `json:"taken"`
	Boxes []box   `json:"boxes"`

	surveyed    overview.Node
	labels      labels.Set
	flavor      string
	allocatable corev1.ResourceList
	// claimable counts the devices in the node's ResourceSlices.
	claimable int
}

// survey describes every node that the user may read, or that a gang names.
func (b *Board) survey(all []v1.Gang, v view, now time.Time) map[string]*node {
	objects, flavors, nodes := items[corev1.Node](b.Nodes), items[v1.Flavor](b.Flavors), map[string]*node{}
	reservations := items[v1.NodeReservation](b.Reservations)
	for _, surveyed := range overview.Survey(objects, items[v1.NodeRecord](b.Records), reservations, nil, now) {
		if b.Nodes != nil {
			nodes[surveyed.Name] = &node{Name: surveyed.Name, State: surveyed.State, surveyed: surveyed}
		}
	}
	slices.SortFunc(flavors, func(a, b v1.Flavor) int { return cmp.Compare(b.Name, a.Name) }) // The first by name wins.
	for i := range flavors {
		selector, err := noderules.Nodes(flavors[i].Name, &flavors[i])
		for j := range objects {
			if err == nil && selector.Matches(labels.Set(objects[j].Labels)) {
				nodes[objects[j].Name].flavor = flavors[i].Name
			}
		}
	}
	for i := range objects {
		n := nodes[objects[i].Name]
		n.labels, n.allocatable = objects[i].Labels, objects[i].Status.Allocatable
	}
	for _, slice := range items[resourcev1.ResourceSlice](b.Slices) {
		if slice.Spec.NodeName != nil && nodes[*slice.Spec.NodeName] != nil {
			nodes[*slice.Spec.NodeName].claimable += len(slice.Spec.Devices)
		}
	}
	b.occupy(nodes, all, nodereservation.Upcoming(reservations, now), v, now)
	return nodes
}

func (n *node) valueOf(grouping string) string {
	switch grouping {
	case byState:
		return strings.Join(n.State, ", ")
	case byFlavor:
		return n.flavor
	default:
		return n.labels[grouping]
	}
}

// arrange filters and groups the nodes.
func (b *Board) arrange(nodes map[string]*node, v view) cluster {
	c := cluster{Groups: []group{}, Total: len(nodes), Groupings: groupings(nodes)}
	if b.Nodes == nil {
		c.Unseen = "You may not read Nodes, so these are only the nodes of your jobs. Their sizes, their states and what else runs on them are not known."
	} else if b.Pods == nil {
		c.Unseen = "You may not read every namespace's pods, so room that looks free may be taken."
	}
	byValue := map[string][]*node{}
	for _, name := range slices.SortedFunc(maps.Keys(nodes), gangs.ByRank) {
		if n := nodes[name]; v.nodeWords.match(n.Name, n.valueOf(byState), n.flavor, n.valueOf(v.group)) {
			byValue[n.valueOf(v.group)] = append(byValue[n.valueOf(v.group)], n)
		}
	}
	for _, value := range slices.SortedFunc(maps.Keys(byValue), gangs.ByRank) {
		g := group{Nodes: byValue[value]}
		if v.group != "" {
			g.Title = fmt.Sprintf("%s: %s", cmp.Or(value, "none"), phrase.Count(len(g.Nodes), "node"))
		}
		c.Groups = append(c.Groups, g)
	}
	return c
}

// groupings lists what tells some of the nodes from others, without giving each a group of its own.
func groupings(nodes map[string]*node) []string {
	values := map[string]sets.Set[string]{byFlavor: sets.New[string]()}
	for _, n := range nodes {
		values[byFlavor].Insert(n.flavor)
		for key, value := range n.labels {
			if values[key] == nil {
				values[key] = sets.New[string]()
			}
			values[key].Insert(value)
		}
	}
	maps.DeleteFunc(values, func(_ string, seen sets.Set[string]) bool { return len(seen) < 2 || len(seen) == len(nodes) })
	return append([]string{byState}, slices.Sorted(maps.Keys(values))...)
}

func nodePanel(nodes map[string]*node, name string, now time.Time) *panel {
	n := nodes[name]
	if n == nil {
		return &panel{Title: "This node is gone."}
	}
	p := &panel{Title: "node/" + n.Name}
	for _, fact := range []overview.Fact{
		{Label: "State", Text: n.valueOf(byState)}, {Label: "Taken", Text: n.Use}, {Label: "Flavor", Text: n.flavor},
		{Label: "Reservation", Text: n.surveyed.Reservation.String()}, {Label: "Record", Text: n.surveyed.Summary(now)},
	} {
		if fact.Text != "" {
			p.Facts = append(p.Facts, fact)
		}
	}
	for _, box := range n.Boxes {
		if box.Kind != reserved {
			p.Jobs = append(p.Jobs, link{box.Key, box.Name + ": " + box.Note})
		}
	}
	return p
}
