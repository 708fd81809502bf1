package binding

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// NextWave pairs the attempt's unbound members with its unfilled assignments, in binding order. A pod beyond the plan gets no
// assignment. While the gang is starting, a wave is returned only once all its pods exist and all earlier waves are ready.
// labelOf reads a label of a node.
func NextWave(gang *v1.Gang, members []*corev1.Pod, labelOf func(node, key string) string) []PodAssignment {
	sets := map[string]*v1.PodSet{}
	for i := range gang.Spec.PodSets {
		sets[gang.Spec.PodSets[i].Name] = &gang.Spec.PodSets[i]
	}
	taken := map[gangs.Assignment]int{}
	unbound := map[string][]*corev1.Pod{}
	// firstUnready is the first wave with a member that is not ready.
	firstUnready := int32(math.MaxInt32)
	for _, pod := range members {
		set := pod.Labels[v1.PodSetLabel]
		switch {
		case podutil.IsPodTerminal(pod), sets[set] == nil, gangs.IsShed(gang, pod.UID):
			continue
		case pod.Spec.NodeName != "":
			taken[gangs.Assignment{PodSet: set, Node: pod.Spec.NodeName}]++
		case gangs.Unbound(pod):
			unbound[set] = append(unbound[set], pod)
		}
		if !podutil.IsPodReady(pod) {
			firstUnready = min(firstUnready, sets[set].Wave)
		}
	}
	for _, pods := range unbound {
		// Neighbouring ranks share a node.
		slices.SortFunc(pods, func(a, b *corev1.Pod) int { return gangs.ByRank(a.Name, b.Name) })
	}

	unfilled := gangs.Unfilled(gang.Spec.PodSets, gangs.Assignments(gang.Status.Placement), taken)
	starting := gang.Status.Phase == v1.GangStarting
	if starting {
		for _, assignment := range unfilled {
			firstUnready = min(firstUnready, sets[assignment.PodSet].Wave)
		}
		unfilled = slices.DeleteFunc(unfilled, func(assignment gangs.Assignment) bool { return sets[assignment.PodSet].Wave > firstUnready })
	}
	return assignCompleteGroups(sets, unfilled, newPicker(sets, members, unbound, labelOf), taken, starting)
}

// assignCompleteGroups pairs pods with assignments. Some pods must be bound together, and are all left out until the last of them has
// been created.
func assignCompleteGroups(sets map[string]*v1.PodSet, unfilled []gangs.Assignment, pods *picker, taken map[gangs.Assignment]int, starting bool) []PodAssignment {
	begun := map[string]bool{}
	for assignment := range taken {
		begun[assignment.PodSet] = true
	}
	// groupOf returns the group that a pod set is bound with, and whether that group must be bound all at once. A pod set with an
	// Arrival is a group by itself. All other pod sets form the group "".
	groupOf := func(set string) (group string, together bool) {
		if arrival := sets[set].Arrival; arrival != "" {
			return set, arrival == v1.ArriveLater && !begun[set]
		}
		return "", starting
	}
	var assigned []PodAssignment
	incomplete := map[string]bool{}
	for _, assignment := range unfilled {
		if pod := pods.take(assignment); pod != nil {
			assigned = append(assigned, PodAssignment{Pod: pod, Assignment: assignment})
		} else if group, together := groupOf(assignment.PodSet); together {
			incomplete[group] = true
		}
	}
	return slices.DeleteFunc(assigned, func(member PodAssignment) bool {
		group, _ := groupOf(member.Assignment.PodSet)
		return incomplete[group] || incomplete[""]
	})
}
