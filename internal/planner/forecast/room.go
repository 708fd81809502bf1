package forecast

import (
	"cmp"
	"math"
	"slices"
)

// tolerance makes up for the rounding of sums.
const tolerance = 1e-6

// room is what is free, with a count of the pods of each class that would fit in it.
type room struct {
	free    [][]float64
	left    []float64
	classes []*Class
	pods    []int
	// steps counts the work that was done.
	steps int
}

func newRoom(free [][]float64, left []float64, classes ...*Class) *room {
	r := &room{free: free, left: left, classes: classes, pods: make([]int, len(classes))}
	for node := range free {
		r.count(node, +1)
	}
	return r
}

func (r *room) copyFor(class *Class) *room {
	free, all := make([][]float64, len(r.free)), slices.Concat(r.free...)
	for node, amounts := range r.free {
		free[node], all = all[:len(amounts)], all[len(amounts):]
	}
	return newRoom(free, slices.Clone(r.left), class)
}

// on returns how many pods of a class a node has room for, up to a whole gang.
func (r *room) on(node int, class *Class) int {
	if !class.Suits[node] {
		return 0
	}
	return max(0, int(min(r.fraction(node, class)+tolerance, float64(class.Pods))))
}

func (r *room) fraction(node int, class *Class) float64 {
	pods := math.Inf(1)
	for resource, needed := range class.Needs {
		if needed > 0 {
			pods = min(pods, r.free[node][resource]/needed)
		}
	}
	return pods
}

func (r *room) count(node, sign int) {
	r.steps += len(r.classes)
	for i, class := range r.classes {
		r.pods[i] += sign * r.on(node, class)
	}
}

func (r *room) fits(class *Class) bool {
	return r.pods[slices.Index(r.classes, class)] >= class.Pods &&
		!slices.ContainsFunc(class.Charges, func(charge Charge) bool { return charge.Amount > r.left[charge.Limit]+tolerance })
}

// shift frees a run's room, or takes it if the sign is negative.
func (r *room) shift(run Run, sign float64) {
	for _, pod := range run.Pods {
		r.count(pod.Node, -1)
		for resource, amount := range pod.Needs {
			r.free[pod.Node][resource] += sign * amount
		}
		r.count(pod.Node, +1)
	}
	for _, charge := range run.Charges {
		r.left[charge.Limit] += sign * charge.Amount
	}
}

// place returns pods on the fullest nodes for a class that fits. It first takes the nodes that a booking's owner could not use.
func (r *room) place(class *Class, booked *room) (pods []Pod) {
	var open []int
	for node := range r.free {
		if r.on(node, class) > 0 {
			open = append(open, node)
		}
	}
	r.steps += len(r.free) + 10*len(open)
	wanted := func(node int) int {
		if booked == nil {
			return 0
		}
		return min(1, booked.on(node, booked.classes[0]))
	}
	slices.SortFunc(open, func(a, b int) int {
		return cmp.Or(wanted(a)-wanted(b), cmp.Compare(r.fraction(a, class), r.fraction(b, class)), a-b)
	})
	for _, node := range open {
		for range min(r.on(node, class), class.Pods-len(pods)) {
			pods = append(pods, Pod{node, class.Needs})
		}
	}
	return pods
}
