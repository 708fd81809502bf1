package preemption

import (
	"cmp"
	"slices"
)

// Trial is a simulated cluster, with a preemptor that doesn't fit in it. G identifies a running gang.
type Trial[G any] interface {
	Cost(gang G) Cost
	// Evict takes gangs off the cluster, and Restore puts them back.
	Evict(gangs ...G)
	Restore(gangs ...G)
	// Fits reports whether the preemptor fits now.
	Fits() bool
	// MightFit is a quick bound on Fits. It may be false only where Fits is false.
	MightFit() bool
	// Shielded reports whether the evictions so far have brought a gang's queue within its guarantee.
	Shielded(gang G) bool
}

// Victims returns candidates whose eviction makes the preemptor fit, and of which none can be spared.
// It returns nil if evicting them all would not make room.
//
// The trial is left with the victims evicted, as it was at the last call of Fits that returned true.
func Victims[G any](trial Trial[G], candidates []G) []G {
	prices := make([]priced[G], len(candidates))
	for i, gang := range candidates {
		prices[i] = priced[G]{gang, trial.Cost(gang)}
	}
	victims := cheapest(trial, prices)
	trial.Restore(gangsOf(victims)...)
	// Evicting some of a queue's gangs may bring the queue within its guarantee, which shields the others.
	smallestFirst := func(a, b Cost) int { return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.Name, b.Name)) }
	if len(unshielded(trial, victims, smallestFirst)) < len(victims) {
		return gangsOf(cheapest(trial, unshielded(trial, prices, compare)))
	}
	trial.Evict(gangsOf(victims)...)
	return gangsOf(victims)
}

// unshielded returns the gangs that may still be evicted once those before them are gone.
func unshielded[G any](trial Trial[G], prices []priced[G], order func(a, b Cost) int) (open []priced[G]) {
	for _, price := range slices.SortedFunc(slices.Values(prices), func(a, b priced[G]) int { return order(a.Cost, b.Cost) }) {
		if !trial.Shielded(price.gang) {
			trial.Evict(price.gang)
			open = append(open, price)
		}
	}
	trial.Restore(gangsOf(open)...)
	return open
}

// cheapest evicts every gang, and then puts back as many as it can, the dearest first.
//
// That may take many small gangs where one large gang would lose less. So it tries again,
// by the work lost for each unit of size, and keeps the cheaper answer.
func cheapest[G any](trial Trial[G], prices []priced[G]) []priced[G] {
	slices.SortFunc(prices, func(a, b priced[G]) int { return compare(b.Cost, a.Cost) })
	victims := choose(trial, prices)
	if len(victims) == 0 {
		return nil
	}
	byDensity := slices.SortedFunc(slices.Values(prices), func(a, b priced[G]) int { return compare(b.perUnit(), a.perUnit()) })
	if slices.EqualFunc(prices, byDensity, func(a, b priced[G]) bool { return a.Cost == b.Cost }) {
		return victims
	}
	trial.Restore(gangsOf(victims)...)
	others := choose(trial, byDensity)
	if len(others) > 0 && compare(total(others), total(victims)) < 0 {
		return others
	}
	trial.Restore(gangsOf(others)...)
	trial.Evict(gangsOf(victims)...)
	trial.Fits()
	return victims
}

// choose evicts and returns the gangs that can't be put back, if the dearest are tried first.
// Most often MightFit is right, and one Fits confirms what it finds.
func choose[G any](trial Trial[G], dearestFirst []priced[G]) (victims []priced[G]) {
	all, staying := gangsOf(dearestFirst), len(dearestFirst)
	for ; !trial.MightFit(); staying-- {
		if staying == 0 {
			trial.Restore(all...)
			return nil
		}
		trial.Evict(all[staying-1 : staying]...)
	}
	for i := staying; i < len(all); i++ {
		if trial.Restore(all[i : i+1]...); !trial.MightFit() {
			trial.Evict(all[i : i+1]...)
			victims = append(victims, dearestFirst[i])
		}
	}
	if len(victims) > 0 && trial.Fits() {
		return victims
	}

	trial.Restore(gangsOf(victims)...)
	trial.Evict(all...)
	if len(all) == 0 || !trial.Fits() {
		trial.Restore(all...)
		return nil
	}
	return spare(trial, dearestFirst)
}

type priced[G any] struct {
	gang G
	Cost
}

// total is the cost of a set: that of its dearest member, with the work of all.
func total[G any](victims []priced[G]) Cost {
	sum := slices.MaxFunc(victims, func(a, b priced[G]) int { return compare(a.Cost, b.Cost) }).Cost
	sum.Name, sum.WorkLost = "", 0
	for _, victim := range victims {
		sum.WorkLost += victim.WorkLost
	}
	return sum
}

func gangsOf[G any](prices []priced[G]) (gangs []G) {
	for _, price := range prices {
		gangs = append(gangs, price.gang)
	}
	return gangs
}

// spare restores what it can of the evicted gangs and returns the rest. Trying
// halves gives the answer of trying one at a time, in about log n trials a victim.
func spare[G any](trial Trial[G], evicted []priced[G]) []priced[G] {
	trial.Restore(gangsOf(evicted)...)
	if trial.Fits() {
		return nil
	}
	trial.Evict(gangsOf(evicted)...)
	if len(evicted) == 1 {
		return evicted
	}
	half := len(evicted) / 2
	dearer := spare(trial, evicted[:half])
	return slices.Concat(dearer, spare(trial, evicted[half:]))
}
