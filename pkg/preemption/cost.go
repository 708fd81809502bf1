package preemption

import (
	"cmp"
	"time"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Cost is what evicting a gang would lose.
type Cost struct {
	// Finished marks a gang that has ended, and only keeps idle pods.
	Finished bool
	// Unresumable marks a gang that could not go on after a stop.
	Unresumable bool
	// ViolatesBudget marks a gang whose eviction would take more pods than a PodDisruptionBudget allows. The caller sets it.
	ViolatesBudget bool
	Priority       int64
	// Size is the gang's share of the cluster.
	Size float64
	// WorkLost is Size times the seconds since the attempt's start. It leaves checkpoints out, or to report one would invite eviction.
	WorkLost float64
	// Name breaks ties.
	Name string
}

// Cost returns what evicting the gang would lose. The size may be in any unit that all candidates share.
func (c Candidate) Cost(size float64, now time.Time) Cost {
	finished, ran := gangs.Ended(c.Gang), time.Duration(0)
	if since, started := gangs.RunningSince(c.Gang); started {
		ran = max(0, now.Sub(since))
	}
	return Cost{
		Finished: finished, Unresumable: c.Gang.Spec.Unresumable && !finished, Priority: c.Priority,
		Size: size, WorkLost: size * ran.Seconds(), Name: gangs.Key(c.Gang).String(),
	}
}

// compare orders gangs from the cheapest victim to the dearest:
//  1. finished gangs,
//  2. gangs that can go on later,
//  3. gangs that no PodDisruptionBudget protects, which kube-scheduler too puts before priority,
//  4. lower priority,
//  5. less work lost.
func compare(a, b Cost) int {
	if a.Finished != b.Finished {
		return firstIf(a.Finished)
	}
	if a.Unresumable != b.Unresumable {
		return firstIf(b.Unresumable)
	}
	if a.ViolatesBudget != b.ViolatesBudget {
		return firstIf(b.ViolatesBudget)
	}
	if order := cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.WorkLost, b.WorkLost)); order != 0 {
		return order
	}
	return cmp.Compare(a.Name, b.Name)
}

func firstIf(first bool) int {
	if first {
		return -1
	}
	return 1
}

// perUnit returns the cost with the work lost for each unit of size.
func (c Cost) perUnit() Cost {
	if c.Size > 0 {
		c.WorkLost /= c.Size
	}
	return c
}
