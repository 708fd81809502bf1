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
	sets := map[string]*v1.PodSet{}
	for i := range gang.Spec.PodSets {
		sets[gang.Spec.PodSets[i].Name] = &gang.Spec.PodSets[i]
	}
	taken := map[gangs.Seat]int{}
	unbound := map[string][]*corev1.Pod{}
	// firstUnready is the first wave with a member that is not ready.
	firstUnready := int32(math.MaxInt32)
	for _, pod := range members {
		set := pod.Labels[v1.PodSetLabel]
		switch {
		case podutil.IsPodTerminal(pod), sets[set] == nil:
			continue
		case pod.Spec.NodeName != "":
			taken[gangs.Seat{PodSet: set, Node: pod.Spec.NodeName}]++
		case Unbound(pod):
			unbound[set] = append(unbound[set], pod)
		}
		if !podutil.IsPodReady(pod) {
			firstUnready = min(firstUnready, sets[set].Wave)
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
			firstUnready = min(firstUnready, sets[seat.PodSet].Wave)
		}
		vacant = slices.DeleteFunc(vacant, func(seat gangs.Seat) bool { return sets[seat.PodSet].Wave > firstUnready })
	}
	return seatParties(sets, vacant, unbound, taken, starting)
}

// seatParties pairs pods with seats, and leaves out each party of which a member has yet to be created.
func seatParties(sets map[string]*v1.PodSet, vacant []gangs.Seat, unbound map[string][]*corev1.Pod, taken map[gangs.Seat]int, starting bool) []ledger.Guest {
	begun := map[string]bool{}
	for seat := range taken {
		begun[seat.PodSet] = true
	}
	// partyOf names the members that a set's are bound with: all of them or none.
	partyOf := func(set string) (party string, together bool) {
		if arrival := sets[set].Arrival; arrival != "" {
			return set, arrival == v1.ArriveLater && !begun[set]
		}
		return "", starting
	}
	var guests []ledger.Guest
	incomplete := map[string]bool{}
	for _, seat := range vacant {
		if pods := unbound[seat.PodSet]; len(pods) > 0 {
			guests = append(guests, ledger.Guest{Pod: pods[0], Seat: seat})
			unbound[seat.PodSet] = pods[1:]
		} else if party, together := partyOf(seat.PodSet); together {
			incomplete[party] = true
		}
	}
	return slices.DeleteFunc(guests, func(guest ledger.Guest) bool {
		party, _ := partyOf(guest.Seat.PodSet)
		return incomplete[party] || incomplete[""]
	})
}

// Unbound reports whether a pod waits for a node.
func Unbound(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && !podutil.IsPodTerminal(pod)
}
