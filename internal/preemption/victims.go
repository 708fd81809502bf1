// Package preemption chooses the cheapest victims that make a gang fit. It
// makes no API call and reads no clock.
package preemption

import (
	"cmp"
	"slices"
)

// Cost is what evicting a gang would cost.
type Cost struct {
	// Finished marks a gang that has ended, and only keeps idle pods.
	Finished bool
	// Unresumable marks one that could not go on after a stop.
	Unresumable bool
	Priority    int64
	// Size is its share of the cluster. WorkLost is that, times the seconds since its start or its last checkpoint.
	Size, WorkLost float64
	// Name breaks ties.
	Name string
}

// Compare orders gangs from the cheapest victim to the dearest:
//  1. finished gangs,
//  2. gangs that can go on later,
//  3. lower priority,
//  4. less work lost.
func Compare(a, b Cost) int {
	if a.Finished != b.Finished {
		if a.Finished {
			return -1
		}
		return 1
	}
	if a.Unresumable != b.Unresumable {
		if b.Unresumable {
			return -1
		}
		return 1
	}
	if order := cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.WorkLost, b.WorkLost)); order != 0 {
		return order
	}
	return cmp.Compare(a.Name, b.Name)
}

// Trial is a simulated cluster with a preemptor that doesn't fit in it.
type Trial[G any] interface {
	Cost(gang G) Cost
	Evict(gangs ...G)
	Restore(gangs ...G)
	// Fits reports whether the preemptor fits now.
	Fits() bool
	// MightFit is false only where Fits is, and costs next to nothing.
	MightFit() bool
}

// Victims returns candidates whose eviction makes the preemptor fit and of
// which none can be spared, or nil if evicting them all would not do.
//
// It evicts everyone, then puts back as many as it can, the dearest first. As that
// may take many small gangs where one large would lose less, it does so again by the
// work lost for each unit of size, and keeps the cheaper answer. The trial is
// left with the victims evicted, as it was at the last Fits that held.
func Victims[G any](trial Trial[G], candidates []G) []G {
	prices := make([]priced[G], len(candidates))
	for i, gang := range candidates {
		prices[i] = priced[G]{gang, trial.Cost(gang)}
	}
	slices.SortFunc(prices, func(a, b priced[G]) int { return Compare(b.Cost, a.Cost) })
	victims := choose(trial, prices)
	if len(victims) == 0 {
		return nil
	}

	byDensity := slices.SortedFunc(slices.Values(prices), func(a, b priced[G]) int { return Compare(b.perUnit(), a.perUnit()) })
	if slices.EqualFunc(prices, byDensity, func(a, b priced[G]) bool { return a.Cost == b.Cost }) {
		return gangsOf(victims)
	}
	trial.Restore(gangsOf(victims)...)
	others := choose(trial, byDensity)
	if len(others) > 0 && Compare(total(others), total(victims)) < 0 {
		return gangsOf(others)
	}
	trial.Restore(gangsOf(others)...)
	trial.Evict(gangsOf(victims)...)
	trial.Fits()
	return gangsOf(victims)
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

func (c Cost) perUnit() Cost {
	if c.Size > 0 {
		c.WorkLost /= c.Size
	}
	return c
}

// total is the cost of a set: that of its dearest member, with the work of all.
func total[G any](victims []priced[G]) Cost {
	sum := slices.MaxFunc(victims, func(a, b priced[G]) int { return Compare(a.Cost, b.Cost) }).Cost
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
