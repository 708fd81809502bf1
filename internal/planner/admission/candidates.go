package admission

import (
	"fmt"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// candidateKey is everything about a waiting gang that its candidates depend on. Gangs with the same key share one candidateSet.
type candidateKey struct {
	preemptor preemption.Preemptor
	claim     quota.Claim
}

// candidateSet is the gangs that hold room, as one preemptor sees them.
type candidateSet struct {
	// eligible are the gangs that it may evict, each for its reason.
	eligible []*entry
	reasons  map[*entry]preemption.Reason
	// leaving is the room that is coming free anyway. wasEligible counts the gangs among those that it could have evicted.
	leaving     []*holding
	wasEligible int
	// protected counts the gangs that it may evict later, the first of them at protectionEnds.
	protected      int
	protectionEnds time.Time
	// forNow is what protects those gangs, and forGood what protects all the others.
	forNow, forGood preemption.Protection
	// fingerprint is equal for sets that have the same gangs in the same roles.
	fingerprint uint64
}

// worthSearching reports whether the set has a gang to evict, or one that may have been evicted for this preemptor.
func (set *candidateSet) worthSearching() bool { return len(set.eligible) > 0 || set.wasEligible > 0 }

// preemptorOf describes a waiting gang to the rules of preemption.
func (s *snapshot) preemptorOf(e *entry) preemption.Preemptor {
	policy := s.policy(e)
	withinQueue := policy.Preemption.WithinQueue
	if e.extends != nil {
		withinQueue = v1.PreemptNever // A gang that runs already evicts only to take back a guarantee.
	}
	return preemption.Preemptor{
		Queue: policy.Name, Priority: s.priority(e), PreemptionPolicy: e.gang.Spec.PreemptionPolicy,
		WithinQueue: withinQueue, Reclaim: policy.Preemption.Reclaim, DryRun: *policy.Preemption.DryRun,
		Autoscaled: policy.Capacity == v1.CapacityAutoscaled, FailedToStart: e.failedToStart,
		Job: e.gang.Spec.Job.UID, Attempts: e.gang.Status.Attempts,
	}
}

// candidateOf describes a gang that holds room to the rules of preemption, as a gang of another queue sees it.
// It leaves SharesRoom and Claimed to the caller.
func (s *snapshot) candidateOf(e *entry, claimant *quota.Policy) preemption.Candidate {
	policy := s.policy(e)
	candidate := preemption.Candidate{Gang: e.gang, Priority: policy.Priority(int64(e.gang.Spec.Priority)), Toleration: s.tolerations[e.gang.Spec.PriorityClassName]}
	if policy != nil {
		candidate.MinRuntime = time.Duration(*policy.Preemption.MinRuntimeSeconds) * time.Second
		// The gangs of a Queue that was deleted, or whose parent was, are left to finish.
		candidate.Borrows = policy.Fault == nil && s.usage.Borrows(policy, claimant, e.charge)
	}
	return candidate
}

// candidatesFor returns a waiting gang's candidates, from the cache if a like gang has asked.
func (v *evictor) candidatesFor(a *applicant) *candidateSet {
	key := candidateKey{preemptor: v.preemptorOf(a.entry), claim: v.usage.Claim(v.policy(a.entry), a.demand)}
	if len(v.backfilledPast[key.preemptor.Job]) == 0 {
		key.preemptor.Job, key.preemptor.Attempts = "", 0 // No running gang refers to it, so it is like any other.
	}
	if v.candidates[key] == nil {
		v.candidates[key] = v.findCandidates(key, v.clock)
	}
	return v.candidates[key]
}

func (s *snapshot) findCandidates(key candidateKey, clock *timing.Clock) *candidateSet {
	set := &candidateSet{reasons: map[*entry]preemption.Reason{}, leaving: []*holding{s.deallocation}}
	for _, gang := range s.deleted {
		set.leaving = append(set.leaving, gang.holding)
	}
	queue := s.tree[key.preemptor.Queue]
	root := queue.Path[len(queue.Path)-1].Name
	evaluate := func(other *entry) preemption.Eligibility {
		candidate, policy := s.candidateOf(other, queue), s.policy(other)
		candidate.SharesRoom = (policy != nil && policy.Below(root)) || s.cluster.Overlaps(queue.Nodes, other.room())
		candidate.Claimed = policy != nil && key.claim.Against(policy)
		eligibility := key.preemptor.Evaluate(candidate, clock.Now)
		if eligibility.Reason == preemption.NoReason || eligibility.ProtectedUntil.Equal(gangs.Never) {
			set.forGood |= eligibility.Protection
		}
		return eligibility
	}
	// A gang that has just been admitted is protected too, or every waiting gang's message would change once that is stored.
	for other := range s.promised {
		if other.posted.Action == gangs.Admit {
			evaluate(other)
		}
	}
	for other := range s.holders {
		set.add(other, evaluate(other), clock)
		if other.sheds() {
			for _, share := range s.sharesOf(other).shed {
				set.leaving = append(set.leaving, &share.current)
			}
		}
	}
	set.fingerprint += uint64(set.forGood) << 32
	// The room that is coming free matters only to a search.
	if set.worthSearching() {
		for _, h := range set.leaving {
			set.fingerprint += 3 * h.token
		}
		set.fingerprint += uint64(len(s.departed))
	}
	return set
}

func (set *candidateSet) add(e *entry, eligibility preemption.Eligibility, clock *timing.Clock) {
	clock.WakeAt(eligibility.OvertimeAt)
	switch until := eligibility.ProtectedUntil; {
	case e.leaving():
		set.leaving = append(set.leaving, &e.current)
		if eligibility.Reason != preemption.NoReason && eligibility.Reason != preemption.Finished {
			set.wasEligible++
		}
	case eligibility.Allowed(clock.Now):
		set.eligible, set.reasons[e] = append(set.eligible, e), eligibility.Reason
		set.fingerprint += e.token
	case eligibility.Reason != preemption.NoReason && !until.Equal(gangs.Never):
		clock.WakeAt(until)
		set.fingerprint += 5 * e.token
		set.forNow |= eligibility.Protection
		if set.protected++; set.protected == 1 || until.Before(set.protectionEnds) {
			set.protectionEnds = until
		}
	}
}

// explain says why preemption is no help to a gang.
func (set *candidateSet) explain(e *entry) (text string) {
	if failure := e.gang.Status.Memory.StartFailure; failure != nil {
		return "; it evicts nobody until the cause of its failed start has changed, or it is paused and resumed (" + failure.Message + ")"
	}
	if len(set.eligible) > 0 {
		text += fmt.Sprintf("; evicting the %s that it may would not make room", phrase.Count(len(set.eligible), "gang"))
	}
	if set.protected > 0 {
		protector := "minRuntimeSeconds"
		if set.forNow&preemption.ByToleration != 0 {
			protector = "a preemption toleration or " + protector
		}
		text += fmt.Sprintf("; %s protects %s that it could evict, the first until %s", protector, phrase.Count(set.protected, "gang"), phrase.Time(set.protectionEnds))
	}
	if set.forGood != 0 {
		text += fmt.Sprintf("; preemption is no help, as %s", set.forGood)
	}
	return text
}
