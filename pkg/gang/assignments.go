package gang

import (
	"maps"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Assignment is the node that is planned for one member of a pod set.
type Assignment struct {
	PodSet string
	Node   string
}

// Assignments lists a placement's assignments in binding order. A nil placement has none.
func Assignments(placement *v1.Placement) []Assignment {
	if placement == nil {
		return nil
	}
	var assignments []Assignment
	for _, set := range placement.PodSets {
		for _, index := range set.NodeIndexes {
			if index >= 0 && int(index) < len(placement.Nodes) {
				assignments = append(assignments, Assignment{PodSet: set.Name, Node: placement.Nodes[index]})
			}
		}
	}
	return assignments
}

// Placement builds a placement from assignments. It is the inverse of [Assignments], and returns nil for no assignments.
func Placement(assignments []Assignment) *v1.Placement {
	if len(assignments) == 0 {
		return nil
	}
	placement := &v1.Placement{}
	indexes := map[string]int32{}
	for i, assignment := range assignments {
		if _, known := indexes[assignment.Node]; !known {
			indexes[assignment.Node] = int32(len(placement.Nodes))
			placement.Nodes = append(placement.Nodes, assignment.Node)
		}
		if i == 0 || assignments[i-1].PodSet != assignment.PodSet {
			placement.PodSets = append(placement.PodSets, v1.PodSetPlacement{Name: assignment.PodSet})
		}
		set := &placement.PodSets[len(placement.PodSets)-1]
		set.NodeIndexes = append(set.NodeIndexes, indexes[assignment.Node])
	}
	return placement
}

// CountByPodSet counts a placement's assignments by pod set.
func CountByPodSet(placement *v1.Placement) map[string]int32 {
	counts := map[string]int32{}
	for _, assignment := range Assignments(placement) {
		counts[assignment.PodSet]++
	}
	return counts
}

// Split divides assignments in two, and keeps their order. For each assignment a, the first counts[a] occurrences go into covered,
// and any further occurrences go into rest.
func Split(assignments []Assignment, counts map[Assignment]int) (covered, rest []Assignment) {
	used := map[Assignment]int{}
	for _, assignment := range assignments {
		if used[assignment]++; used[assignment] <= counts[assignment] {
			covered = append(covered, assignment)
		} else {
			rest = append(rest, assignment)
		}
	}
	return covered, rest
}

// Unfilled returns, in binding order, the assignments that are still needed and that no bound member has taken. taken counts the
// bound members by assignment. A job that is running out of work needs fewer assignments than it has.
func Unfilled(sets []v1.PodSet, assignments []Assignment, taken map[Assignment]int) []Assignment {
	needed := make(map[string]int, len(sets))
	for _, set := range sets {
		needed[set.Name] = int(set.Count)
	}
	for assignment, members := range taken {
		needed[assignment.PodSet] -= members
	}
	unmatched := maps.Clone(taken)
	var unfilled []Assignment
	for _, assignment := range assignments {
		switch {
		case unmatched[assignment] > 0:
			unmatched[assignment]--
		case needed[assignment.PodSet] > 0:
			needed[assignment.PodSet]--
			unfilled = append(unfilled, assignment)
		}
	}
	return unfilled
}
