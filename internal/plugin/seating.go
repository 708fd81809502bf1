package plugin

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

// NextWave gives the attempt's unbound members the vacant seats, in binding
// order. Pods beyond the plan get none. While the gang starts, it returns
// nothing until a whole wave exists and the waves before it are ready.
func NextWave(gang *v1.Gang, members []*corev1.Pod) []ledger.Guest {
	waveOf := map[string]int32{}
	for _, set := range gang.Spec.PodSets {
		waveOf[set.Name] = set.Wave
	}
	taken := map[gangs.Seat]int{}
	unbound := map[string][]*corev1.Pod{}
	// firstUnready is the first wave with a member that is not ready.
	firstUnready := int32(math.MaxInt32)
	for _, pod := range members {
		set := pod.Labels[v1.PodSetLabel]
		switch {
		case podutil.IsPodTerminal(pod):
			continue
		case pod.Spec.NodeName != "":
			taken[gangs.Seat{PodSet: set, Node: pod.Spec.NodeName}]++
		case Unbound(pod):
			unbound[set] = append(unbound[set], pod)
		}
		if !podutil.IsPodReady(pod) {
			firstUnready = min(firstUnready, waveOf[set])
		}
	}
	for _, pods := range unbound {
		// This is the order of ranks, so that neighbours share a node.
		slices.SortFunc(pods, func(a, b *corev1.Pod) int { return cmp.Or(len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name)) })
	}

	vacant := gangs.Vacant(gang.Spec.PodSets, gangs.Seats(gang.Status.Placement), taken)
	starting := gang.Status.Phase == v1.GangStarting
	if starting {
		for _, seat := range vacant {
			firstUnready = min(firstUnready, waveOf[seat.PodSet])
		}
		vacant = slices.DeleteFunc(vacant, func(seat gangs.Seat) bool { return waveOf[seat.PodSet] > firstUnready })
	}
	var guests []ledger.Guest
	for _, seat := range vacant {
		if pods := unbound[seat.PodSet]; len(pods) > 0 {
			guests = append(guests, ledger.Guest{Pod: pods[0], Seat: seat})
			unbound[seat.PodSet] = pods[1:]
		} else if starting {
			return nil
		}
	}
	return guests
}

// Unbound reports whether a pod waits for a node.
func Unbound(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && !podutil.IsPodTerminal(pod)
}
