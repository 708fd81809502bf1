package gang

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// ElasticSet returns the pod set that can grow and shrink, or nil.
func ElasticSet(sets []v1.PodSet) *v1.PodSet {
	for i := range sets {
		if sets[i].Elastic != nil {
			return &sets[i]
		}
	}
	return nil
}

// Sized returns pod sets in which the elastic set has as many members as a placement has room for. With no placement, or one that
// waits for nodes, the set has its minimum.
func Sized(sets []v1.PodSet, placement *v1.Placement) []v1.PodSet {
	if ElasticSet(sets) == nil {
		return sets
	}
	sets = slices.Clone(sets)
	set := ElasticSet(sets)
	set.Count = min(set.Elastic.Max, cmp.Or(CountByPodSet(placement)[set.Name], set.Elastic.Min))
	return sets
}

// Resized returns a shallow copy of a Gang with a decision to resize it applied.
func Resized(gang *v1.Gang, decision Decision) *v1.Gang {
	resized := *gang
	resized.Spec.PodSets, resized.Status.Placement = Sized(gang.Spec.PodSets, decision.Placement), decision.Placement
	memory := &resized.Status.Memory
	memory.Shed, memory.Awaited = slices.Compact(slices.Sorted(slices.Values(slices.Concat(memory.Shed, decision.Shed)))), decision.Awaited
	return &resized
}

// WantedSize returns how many pods of its elastic set an admitted gang's job is to keep at once. It is 0 for a gang with no such set.
func WantedSize(gang *v1.Gang) int32 {
	set := ElasticSet(gang.Spec.PodSets)
	if set == nil {
		return 0
	}
	return cmp.Or(CountByPodSet(gang.Status.Placement)[set.Name], set.Count) + gang.Status.Memory.Awaited
}

// ByRank orders the names of one pod set's members by the number that they end in.
func ByRank(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// IsRankZero reports whether a member has the lowest rank, through which the others find each other.
func IsRankZero(name string) bool { return strings.HasSuffix(name, "-0") }

// IsShed reports whether an elastic gang has given up a pod.
func IsShed(gang *v1.Gang, pod types.UID) bool {
	shed := gang.Status.Memory.Shed
	return len(shed) > 0 && slices.Contains(shed, MemberKey(pod))
}
