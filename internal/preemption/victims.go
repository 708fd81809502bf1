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
	Priority int32
	// WorkLost is its share of the cluster times the seconds that it has run.
	WorkLost float64
	// Name breaks ties.
	Name string
}

// compare orders gangs from the cheapest victim to the dearest:
//  1. finished gangs,
//  2. lower priority,
//  3. less work lost.
func compare(a, b Cost) int {
	if a.Finished != b.Finished {
		if a.Finished {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.WorkLost, b.WorkLost), cmp.Compare(a.Name, b.Name))
}

// Trial is a simulated cluster with a preemptor that doesn't fit in it.
type Trial[G any] interface {
	Cost(gang G) Cost
	Evict(gangs ...G)
	Restore(gangs ...G)
	// Fits reports whether the preemptor fits now.
	Fits() bool
}

// Victims returns candidates whose eviction makes the preemptor fit and of
// which none can be spared, or nil if evicting them all would not do.
//
// It evicts everyone, then puts back as many as it can, the dearest first. The
// trial is left with the victims evicted, as it was at the last Fits that held.
func Victims[G any](trial Trial[G], candidates []G) []G {
	trial.Evict(candidates...)
	if len(candidates) == 0 || !trial.Fits() {
		trial.Restore(candidates...)
		return nil
	}
	type priced struct {
		gang G
		cost Cost
	}
	prices := make([]priced, len(candidates))
	for i, gang := range candidates {
		prices[i] = priced{gang, trial.Cost(gang)}
	}
	slices.SortFunc(prices, func(a, b priced) int { return compare(b.cost, a.cost) })
	dearestFirst := make([]G, len(prices))
	for i := range prices {
		dearestFirst[i] = prices[i].gang
	}
	return spare(trial, dearestFirst)
}

// spare restores what it can of the evicted gangs and returns the rest. Trying
// halves gives the answer of trying one at a time, in about log n trials a victim.
func spare[G any](trial Trial[G], evicted []G) []G {
	trial.Restore(evicted...)
	if trial.Fits() {
		return nil
	}
	trial.Evict(evicted...)
	if len(evicted) == 1 {
		return evicted
	}
	half := len(evicted) / 2
	dearer := spare(trial, evicted[:half])
	return slices.Concat(dearer, spare(trial, evicted[half:]))
}
