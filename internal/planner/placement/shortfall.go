package placement

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	quota "k8s.io/apiserver/pkg/quota/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/helper"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Shortfall says why a gang doesn't fit.
type Shortfall struct {
	Group Group
	// Placed is how many of the group's members had room.
	Placed int
	// Nodes has the node of each of the first maxNodesKept of those members.
	Nodes []string
	// FilterReasons counts the nodes that refused the next member, by kube-scheduler's reason.
	FilterReasons map[string]int
	// BetweenPods says that a rule between pods played a part, so that a gang with other labels might fit.
	BetweenPods bool
	// Alone says that the group lacks room on the whole pool, whatever becomes of the gang's other groups.
	Alone bool
	// Domain is the required topology label, if any. The shortfall then describes that label's domain with the most room.
	Domain string
	// PerDomain is set for an exclusive pod set. It is the number of members that each need a domain to themselves.
	PerDomain int
	// Pinned says that only the request's pinned nodes were tried.
	Pinned bool
}

// maxNodesKept bounds a shortfall's size, as every waiting gang may keep one.
const maxNodesKept = 64

func firstNodes(assignments []gangs.Assignment) []string {
	nodes := make([]string, min(len(assignments), maxNodesKept))
	for i := range nodes {
		nodes[i] = assignments[i].Node
	}
	return nodes
}

// String words the shortfall: "needs 3 worker pods with 8 nvidia.com/gpu each;
// there is room for 2 (for one more: 4 Insufficient nvidia.com/gpu)".
func (s *Shortfall) String() string {
	needs := fmt.Sprintf("needs %s with %s", phrase.Count(s.Group.Count, s.Group.Shape.podSet+" pod"), phrase.Resources(s.Group.Shape.needs))
	if s.Group.Count > 1 {
		needs += " each"
	}
	switch {
	case s.Pinned:
		return needs + "; the nodes that were planned for it are not free"
	case s.PerDomain > 0:
		return fmt.Sprintf("%s, and a %s to itself for every %d of them; there is room for %d", needs, s.Domain, s.PerDomain, s.Placed)
	case s.Domain != "":
		needs += " in one " + s.Domain
	}
	if len(s.FilterReasons) == 0 && s.Domain != "" {
		return needs + "; no node that it may use has that label"
	} else if len(s.FilterReasons) == 0 {
		return needs + "; the cluster has no nodes"
	}
	var filterReasons []string
	for _, reason := range slices.Sorted(maps.Keys(s.FilterReasons)) {
		filterReasons = append(filterReasons, fmt.Sprintf("%d %s", s.FilterReasons[reason], reason))
	}
	return fmt.Sprintf("%s; there is room for %d (for one more: %s)", needs, s.Placed, strings.Join(filterReasons, ", "))
}

// MostAllocatable returns the most that any node of a pool has, of each resource of which one member of a shortfall needs more.
func (c *Cluster) MostAllocatable(pool labels.Selector, s *Shortfall) corev1.ResourceList {
	most := corev1.ResourceList{}
	for _, n := range c.snapshot.listed {
		if node := n.info.Node(); pool.Matches(labels.Set(node.Labels)) {
			most = quota.Max(most, node.Status.Allocatable)
		}
	}
	maps.DeleteFunc(most, func(name corev1.ResourceName, has resource.Quantity) bool {
		return has.IsZero() || s.FilterReasons["Insufficient "+string(name)] == 0 || has.Cmp(s.Group.Shape.needs[name]) >= 0
	})
	return most
}

// filterReasons counts the nodes that refuse one more member of a group, by their reasons.
func (s *search) filterReasons(ctx context.Context, group Group, within area, byNode *nodeCheck, byPod *podCheck) map[string]int {
	if s.request.Unexplained || !s.meter.afford(ctx, Work(len(within.nodes))) {
		return nil
	}
	shape := group.Shape
	counts, lacking := map[string]int{}, make([]int, len(shape.wants))
	refuses := func(status *fwk.Status) bool {
		if status.IsSuccess() {
			return false
		}
		for _, reason := range status.Reasons() {
			counts[reason]++
		}
		return true
	}
	lacks := func(n *node) (some bool) {
		for i, wanted := range shape.wants {
			if n.supplies.lack(wanted) {
				lacking[i], some = lacking[i]+1, true
			}
		}
		return some
	}
	for _, n := range within.nodes {
		_ = refuses(s.request.offers(group, n)) || refuses(byNode.run(ctx, n)) || lacks(n) || refuses(byPod.run(ctx, n)) || refuses(s.checkDevices(ctx, shape, n))
	}
	for i, nodes := range lacking {
		if nodes > 0 {
			counts[shape.wants[i].refusal()] = nodes
		}
	}
	return counts
}

var isCordoned = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were cordoned")

// reworded returns a node's answer. Unlike kube-scheduler, it names the taint or the cordon, as that is the thing to change.
func reworded(answer *fwk.Status, shape *Shape, n *node) *fwk.Status {
	switch {
	case answer.IsSuccess():
		return nil
	case answer.Plugin() == names.NodeUnschedulable:
		return isCordoned
	case answer.Plugin() == names.TaintToleration:
		taint, _ := corev1helpers.FindMatchingUntoleratedTaint(klog.Background(), n.info.Node().Spec.Taints, shape.info.Pod.Spec.Tolerations, helper.DoNotScheduleTaintsFilterFunc(), true)
		return fwk.NewStatus(answer.Code(), "node(s) had the untolerated taint "+taint.ToString())
	default:
		return answer
	}
}

// OutOfService names the nodes of a pool that are cordoned, and the others that are not ready.
func (c *Cluster) OutOfService(pool labels.Selector) (cordoned, unready []string) {
	for _, n := range c.snapshot.listed {
		switch node := n.info.Node(); {
		case !pool.Matches(labels.Set(node.Labels)):
		case node.Spec.Unschedulable:
			cordoned = append(cordoned, n.name)
		case !Ready(node):
			unready = append(unready, n.name)
		}
	}
	return cordoned, unready
}
