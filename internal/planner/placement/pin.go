package placement

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Pin is a placement that was found on an earlier copy of the cluster, for a gang whose search takes too long to repeat.
//
// A pinned request is checked by sums alone: its nodes must be unchanged, and have the resources, the ports and the number of devices.
// kube-scheduler applies the other rules again at binding.
type Pin struct {
	Assignments []gangs.Assignment
	nodes       []pinnedNode
}

type pinnedNode struct {
	object *corev1.Node
	// members holds the pod set of each member on the node.
	members []string
}

// Pin returns a pin for assignments that are valid in this cluster, now or once some pods have gone.
func (c *Cluster) Pin(assignments []gangs.Assignment) *Pin {
	pin, positions := &Pin{Assignments: assignments}, map[string]int{}
	for _, assignment := range assignments {
		if _, known := positions[assignment.Node]; !known {
			positions[assignment.Node] = len(pin.nodes)
			pin.nodes = append(pin.nodes, pinnedNode{object: c.snapshot.object(assignment.Node)})
		}
		n := &pin.nodes[positions[assignment.Node]]
		n.members = append(n.members, assignment.PodSet)
	}
	return pin
}

func (p *Pin) nodeNames() sets.Set[string] {
	names := sets.New[string]()
	for _, assignment := range p.Assignments {
		names.Insert(assignment.Node)
	}
	return names
}

// placePinned returns the request's pinned assignments if they still fit.
func (c *Cluster) placePinned(request Request) ([]gangs.Assignment, *Shortfall) {
	groups := map[string]Group{}
	for _, group := range request.Groups {
		groups[group.Shape.podSet] = group
	}
	for _, pinned := range request.Pin.nodes {
		if !c.holds(pinned, groups, request) {
			return nil, &Shortfall{Group: groups[pinned.members[0]], BetweenPods: true, Pinned: true}
		}
	}
	return request.Pin.Assignments, nil
}

func (c *Cluster) holds(pinned pinnedNode, groups map[string]Group, request Request) bool {
	// The cluster replaces a node's object only for a change that matters to placement.
	if pinned.object == nil || c.snapshot.object(pinned.object.Name) != pinned.object {
		return false
	}
	n := c.snapshot.byName[pinned.object.Name]
	taken := n.info.Requested.Clone()
	counts := map[string]int{}
	for i, set := range pinned.members {
		group, shape := groups[set], groups[set].Shape
		if counts[set]++; !request.offers(group, n).IsSuccess() || !n.supplies.beside(taken, len(n.info.Pods)+i).hold(shape) || atMost(shape, n) < counts[set] {
			return false
		}
		for _, port := range shape.ports {
			if n.info.UsedPorts.CheckConflict(port.HostIP, string(port.Protocol), port.HostPort) {
				return false
			}
		}
		addRequests(taken, shape.info)
	}
	c.meter.Total += Work(len(pinned.members)) * filterWork
	return true
}
