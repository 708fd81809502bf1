package gangs

import (
	"maps"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Seat is the room for one member.
type Seat struct {
	PodSet string
	Node   string
}

// Seats lists a placement's seats in binding order. A nil placement has none.
func Seats(placement *v1.Placement) []Seat {
	if placement == nil {
		return nil
	}
	var seats []Seat
	for _, set := range placement.PodSets {
		for _, index := range set.NodeIndexes {
			if index >= 0 && int(index) < len(placement.Nodes) {
				seats = append(seats, Seat{PodSet: set.Name, Node: placement.Nodes[index]})
			}
		}
	}
	return seats
}

// Placement is the inverse of Seats.
func Placement(seats []Seat) *v1.Placement {
	if len(seats) == 0 {
		return nil
	}
	placement := &v1.Placement{}
	indexes := map[string]int32{}
	for i, seat := range seats {
		if _, known := indexes[seat.Node]; !known {
			indexes[seat.Node] = int32(len(placement.Nodes))
			placement.Nodes = append(placement.Nodes, seat.Node)
		}
		if i == 0 || seats[i-1].PodSet != seat.PodSet {
			placement.PodSets = append(placement.PodSets, v1.PodSetPlacement{Name: seat.PodSet})
		}
		set := &placement.PodSets[len(placement.PodSets)-1]
		set.NodeIndexes = append(set.NodeIndexes, indexes[seat.Node])
	}
	return placement
}

// SeatCounts counts a placement's seats by pod set.
func SeatCounts(placement *v1.Placement) map[string]int32 {
	counts := map[string]int32{}
	for _, seat := range Seats(placement) {
		counts[seat.PodSet]++
	}
	return counts
}

// Split parts seats, in their order, into those that the counts cover and the rest.
func Split(seats []Seat, counts map[Seat]int) (covered, rest []Seat) {
	used := map[Seat]int{}
	for _, seat := range seats {
		if used[seat]++; used[seat] <= counts[seat] {
			covered = append(covered, seat)
		} else {
			rest = append(rest, seat)
		}
	}
	return covered, rest
}

// Vacant returns, in binding order, the seats that are still needed and that no
// bound member has taken. A job that runs out of work needs fewer than it has.
func Vacant(sets []v1.PodSet, seats []Seat, taken map[Seat]int) []Seat {
	needed := make(map[string]int, len(sets))
	for _, set := range sets {
		needed[set.Name] = int(set.Count)
	}
	for seat, members := range taken {
		needed[seat.PodSet] -= members
	}
	unmatched := maps.Clone(taken)
	var vacant []Seat
	for _, seat := range seats {
		switch {
		case unmatched[seat] > 0:
			unmatched[seat]--
		case needed[seat.PodSet] > 0:
			needed[seat.PodSet]--
			vacant = append(vacant, seat)
		}
	}
	return vacant
}
