package overview

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/nodereservation"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Node is one node, as the queues see it.
type Node struct {
	Name string `json:"name"`
	// State lists all that keeps gangs off the node, or is just Ready.
	State []string `json:"state"`
	// Jobs are those that have room on the node, each as namespace/kind/name.
	Jobs []string `json:"jobs,omitempty"`
	// Reservation is the node's present or next NodeReservation.
	Reservation *Reservation `json:"reservation,omitempty"`
	Risk        float64      `json:"risk"`

	v1.NodeRecordStatus `json:",inline"`
}

// Reservation is a NodeReservation that has not ended.
type Reservation struct {
	Name  string    `json:"name"`
	Queue string    `json:"queue,omitempty"`
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

func (r *Reservation) String() string {
	if r == nil {
		return ""
	}
	name := r.Name
	if r.Queue != "" {
		name += " for queue " + r.Queue
	}
	return fmt.Sprintf("%s, %s to %s", name, phrase.Time(r.Start), phrase.Time(r.End))
}

// Survey describes each node, and each record whose node is gone, in the order of their names.
func Survey(nodes []corev1.Node, records []v1.NodeRecord, reservations []v1.NodeReservation, all []v1.Gang, now time.Time) []Node {
	byName, windows := map[string]*Node{}, nodereservation.Upcoming(reservations, now)
	for i := range nodes {
		byName[nodes[i].Name] = describeNode(&nodes[i], windows, now)
	}
	for i := range records {
		record := &records[i]
		n := cmp.Or(byName[record.Name], &Node{Name: record.Name, State: []string{"Gone"}})
		byName[record.Name], n.NodeRecordStatus, n.Risk = n, record.Status, nodehealth.Risk(&record.Status, now)
		if state := nodehealth.StateOf(&record.Status, now); state != nodehealth.Trusted {
			n.State = append(n.State, string(state))
		}
	}
	for i := range all {
		for _, name := range nodesHeldBy(&all[i]) {
			if n := byName[name]; n != nil {
				n.Jobs = append(n.Jobs, all[i].Namespace+"/"+JobName(&all[i]))
			}
		}
	}
	var described []Node
	for _, n := range byName {
		if n.State == nil {
			n.State = []string{"Ready"}
		}
		described = append(described, *n)
	}
	slices.SortFunc(described, func(a, b Node) int { return gangs.ByRank(a.Name, b.Name) })
	return described
}

func describeNode(node *corev1.Node, windows []nodereservation.Window, now time.Time) *Node {
	n := &Node{Name: node.Name}
	if slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	}) {
		n.State = append(n.State, "NotReady")
	}
	if node.Spec.Unschedulable {
		n.State = append(n.State, "Cordoned")
	}
	if at := slices.IndexFunc(windows, func(w nodereservation.Window) bool { return w.Selector.Matches(labels.Set(node.Labels)) }); at >= 0 {
		w := windows[at]
		if n.Reservation = (&Reservation{w.Name, w.Queue, w.Start, w.End}); !now.Before(w.Start) {
			n.State = append(n.State, "Reserved")
		}
	}
	return n
}

func nodesHeldBy(gang *v1.Gang) []string {
	switch status := &gang.Status; {
	case status.Placement != nil:
		return status.Placement.Nodes
	case status.KeptRoom != nil:
		return status.KeptRoom.Placement.Nodes
	default:
		return nil
	}
}

// Summary words a node's record in one line.
func (n *Node) Summary(now time.Time) string {
	if aside := n.SetAside; nodehealth.IsSetAside(&n.NodeRecordStatus, now) {
		return fmt.Sprintf("set aside%s until %s: %s", nodehealth.Scope(aside), phrase.Time(aside.Until.Time), aside.Message)
	}
	counted := slices.DeleteFunc(slices.Clone(n.Incidents), func(incident v1.NodeIncident) bool { return !nodehealth.Counts(&incident) })
	if len(counted) == 0 {
		return ""
	}
	last := counted[len(counted)-1]
	return fmt.Sprintf("%s; the latest at %s: %s", phrase.Count(len(counted), "incident"), phrase.Time(last.At.Time), last.Message)
}
