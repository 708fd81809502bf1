package controller

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// podIndex holds pods by the Gang that their label names. Unlike a cache, it
// keeps the last sight of a deleted pod until a reconcile has seen it: that may
// be the only sign of whether the pod failed or was drained.
type podIndex struct {
	mu     sync.Mutex
	byGang map[types.NamespacedName]map[types.UID]sighting
}

type sighting struct {
	pod  *corev1.Pod
	gone bool
	// deletedAt is when its deletion was first asked for. Later requests overwrite that in the pod.
	deletedAt time.Time
	// doneFirst says that it was seen to have succeeded before that.
	doneFirst bool
}

// put returns how many pods the gang then has.
func (x *podIndex) put(gang types.NamespacedName, s sighting) int {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byGang == nil {
		x.byGang = map[types.NamespacedName]map[types.UID]sighting{}
	}
	if x.byGang[gang] == nil {
		x.byGang[gang] = map[types.UID]sighting{}
	}
	before := x.byGang[gang][s.pod.UID]
	if s.deletedAt = before.deletedAt; s.deletedAt.IsZero() {
		s.deletedAt = lifecycle.DeletedAt(s.pod)
	}
	s.doneFirst = before.doneFirst || (s.pod.Status.Phase == corev1.PodSucceeded && s.deletedAt.IsZero())
	x.byGang[gang][s.pod.UID] = s
	return len(x.byGang[gang])
}

// list returns a gang's pods by name. The caller must not change them.
func (x *podIndex) list(gang types.NamespacedName) []sighting {
	x.mu.Lock()
	sightings := slices.Collect(maps.Values(x.byGang[gang]))
	x.mu.Unlock()
	slices.SortFunc(sightings, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(a.pod.Name, b.pod.Name), cmp.Compare(a.pod.UID, b.pod.UID))
	})
	return sightings
}

// forget drops the deleted pods among those that a reconcile has dealt with.
func (x *podIndex) forget(gang types.NamespacedName, seen []sighting) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, s := range seen {
		if s.gone {
			delete(x.byGang[gang], s.pod.UID)
		}
	}
	if len(x.byGang[gang]) == 0 {
		delete(x.byGang, gang)
	}
}
