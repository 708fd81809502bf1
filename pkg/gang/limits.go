package gang

import (
	"encoding/json"
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// MaxMembers is the most members that a gang may have. Together with maxSetBytes, it keeps a Gang below etcd's size limit.
	MaxMembers  = 10_000
	maxSetBytes = 512 << 10
	// MaxPodSets is the most pod sets that a gang may have. Each pod set costs a dry run, and space in the Gang.
	MaxPodSets = 128
)

// CheckSize returns an error if the pod sets add up to no pods, or to more than MaxMembers.
func CheckSize(sets []v1.PodSet) error {
	if size := Size(&v1.Gang{Spec: v1.GangSpec{PodSets: sets}}); size <= 0 || size > MaxMembers {
		return fmt.Errorf("it runs %d pods at once, and a gang has from 1 to %d", size, MaxMembers)
	}
	return nil
}

// CheckPodSets returns an error if the pod sets are too many or too large to store, share a name, or have a negative count.
func CheckPodSets(sets []v1.PodSet) error {
	if len(sets) > MaxPodSets {
		return fmt.Errorf("it has %d kinds of pod, and a gang has up to %d", len(sets), MaxPodSets)
	}
	named := map[string]bool{}
	for _, set := range sets {
		if named[set.Name] {
			return fmt.Errorf("two of its kinds of pod are named %.63q", set.Name)
		}
		if set.Count < 0 {
			return fmt.Errorf("it runs %d pods named %.63q", set.Count, set.Name)
		}
		named[set.Name] = true
	}
	encoded, err := json.Marshal(sets)
	if len(encoded) > maxSetBytes {
		return fmt.Errorf("its pods' labels and placement rules take %d KiB, and a gang has room for %d", len(encoded)>>10, maxSetBytes>>10)
	}
	return err
}
