package gang

import (
	"encoding/json"
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// MaxMembers is the size of the largest gang. With maxSetBytes, it keeps a Gang below etcd's object limit.
	MaxMembers  = 10_000
	maxSetBytes = 512 << 10
	// MaxPodSets bounds the kinds of pod in a gang, each of which costs a dry run and a place in its record.
	MaxPodSets = 128
)

// CheckSize returns why sets are too few or too many pods for a gang, or nil.
func CheckSize(sets []v1.PodSet) error {
	if size := Size(&v1.Gang{Spec: v1.GangSpec{PodSets: sets}}); size <= 0 || size > MaxMembers {
		return fmt.Errorf("it runs %d pods at once, and a gang has from 1 to %d", size, MaxMembers)
	}
	return nil
}

// CheckPodSets returns why sets can't be part of a gang, or nil.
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
