// Package preemption chooses the running gangs to evict so that a waiting gang fits.
//
// The package makes no API call, reads no clock, and knows nothing of nodes. A planner uses it in three steps:
//
//  1. [Preemptor.Evaluate] says whether the waiting gang may evict a running one, and by which rule.
//  2. [Candidate.Cost] says what that eviction would lose.
//  3. [Victims] searches the planner's own simulation, a [Trial], for the cheapest gangs that make room.
package preemption
