package runtimes

import (
	"hash/maphash"
	"strings"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Likeness names the groups of gangs that a gang is like, the closest first. All of a group are of one kind and in one queue.
//
//  1. The user's gangs of the same size whose names begin alike.
//  2. The user's gangs of the same size.
//  3. Any gangs of the same size.
//  4. Any gangs.
type Likeness []uint64

var seed = maphash.MakeSeed()

// LikenessOf returns a gang's groups. They stay the same while the gang runs, and after it has ended.
func LikenessOf(gang *v1.Gang) Likeness {
	type group struct {
		queue, kind, stem string
		user              gangs.User
		size              uint64
	}
	queue, kind, user, size := gang.Spec.Queue, gang.Spec.Job.Kind, gangs.UserOf(gang), sizeOf(gang)
	like := Likeness{maphash.Comparable(seed, group{queue, kind, stemOf(gang.Spec.Job.Name) + "-", user, size})}
	if kind == "Pod" || kind == "RayCluster" {
		return like // It may be a server that never ends, whatever others of its size have done.
	}
	for _, wider := range []group{{queue, kind, "*", user, size}, {queue: queue, kind: kind, size: size}, {queue: queue, kind: kind}} {
		like = append(like, maphash.Comparable(seed, wider))
	}
	return like
}

// stemOf returns a name up to its first digit: "train-" for "train-17".
func stemOf(name string) string {
	if at := strings.IndexAny(name, "0123456789"); at >= 0 {
		return name[:at]
	}
	return name
}

// sizeOf returns a digest of a gang's requests and its numbers of pods.
func sizeOf(gang *v1.Gang) (digest uint64) {
	type request struct {
		set      string
		pods     int32
		resource corev1.ResourceName
		amount   float64
	}
	for _, set := range gang.Spec.PodSets {
		pods := max(set.Count, gang.Status.Memory.Sizes[set.Name])
		if set.Elastic != nil {
			pods = 0
		}
		digest += maphash.Comparable(seed, request{set: set.Name, pods: pods})
		for name, amount := range quota.OfOneMember(set) {
			digest += maphash.Comparable(seed, request{set: set.Name, resource: name, amount: amount.AsApproximateFloat64()})
		}
	}
	return digest
}
