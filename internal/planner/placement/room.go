package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
)

// room returns how many members of a shape fit in a node's free resources and devices. The result is not rounded.
func room(shape *Shape, n *node) float64 {
	members := n.supplies.room(shape)
	if shape.demand != nil {
		members = min(members, n.devices.Room(shape.demand, n.info.Node()))
	}
	return members
}

// atMost returns an upper bound on the members of a shape that a node can take. The filters may allow fewer.
func atMost(shape *Shape, n *node) int {
	if !n.supplies.hold(shape) {
		return 0
	}
	return max(0, int(room(shape, n)))
}

// Gain returns an upper bound on how many more members of a shape a node holds, now that some occupants have left it. With no
// occupants, the node itself has changed. ignored, if not nil, picks pods to count as absent both before and after.
func (c *Cluster) Gain(shape *Shape, name string, left []Occupant, ignored func(*corev1.Pod) bool) int {
	n := c.snapshot.byName[name]
	if n == nil || n.info.Node() == nil {
		return 0
	}
	if ignored == nil && !n.supplies.hold(shape) {
		return 0
	}
	taken, pods := n.info.Requested, len(n.info.Pods)
	if ignored != nil {
		taken, pods = &framework.Resource{}, 0
		for _, pod := range n.info.Pods {
			if !ignored(pod.GetPod()) {
				addRequests(taken, pod)
				pods++
			}
		}
	}
	now := max(0, int(n.supplies.beside(taken, pods).room(shape)))
	if shape.demand != nil && ignored == nil {
		now = min(now, atMost(shape, n))
	}
	// An occupant may also have stood in the way by a port or a device.
	if now == 0 || len(left) == 0 || len(shape.ports) > 0 || (shape.demand != nil && slices.ContainsFunc(left, func(o Occupant) bool { return o.demand != nil })) {
		return now
	}
	taken = taken.Clone()
	for _, occupant := range left {
		addRequests(taken, occupant.info)
	}
	return max(0, now-max(0, int(n.supplies.beside(taken, pods+len(left)).room(shape))))
}

func addRequests(sum *framework.Resource, pod fwk.PodInfo) {
	requests := pod.CalculateResource().Resource
	sum.MilliCPU += requests.GetMilliCPU()
	sum.Memory += requests.GetMemory()
	sum.EphemeralStorage += requests.GetEphemeralStorage()
	for name, amount := range requests.GetScalarResources() {
		sum.SetScalar(name, sum.ScalarResources[name]+amount)
	}
}
