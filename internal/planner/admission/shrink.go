package admission

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// elasticState is what the planner remembers of an elastic gang.
//
// The rest of the planner knows only gangs of one size. So a search for victims sees an elastic gang as one entry for each member,
// called a share, and growth is planned as a waiting entry that extends the gang (grow.go).
type elasticState struct {
	// shares is nil until a search needs it.
	shares *shares
	// shareOf is set in a share, with the assignment that it stands for. pod is nil if that assignment has no pod yet.
	shareOf    *entry
	assignment gangs.Assignment
	pod        *knownPod
	rank       int

	// growth is the gang's request for more members, and extends leads back from that request.
	growth, extends *entry
}

type shares struct {
	// kept are the members that have an assignment, by rank. shed are the members that were given up, and have yet to end.
	kept, shed []*entry
}

func (s *shares) all() []*entry {
	if s == nil {
		return nil
	}
	return slices.Concat(s.kept, s.shed)
}

// elastic returns the pod set that can grow and shrink, or nil.
func (e *entry) elastic() *v1.PodSet { return gangs.ElasticSet(e.gang.Spec.PodSets) }

// sheds reports whether some of a running gang's pods are on their way out.
func (e *entry) sheds() bool { return !e.leaving() && (e.shedPods > 0 || len(e.posted.Shed) > 0) }

// canShrink reports whether a preemptor may take some of a gang's members and leave the others.
func (e *entry) canShrink() bool {
	set := gangs.ElasticSet(e.sized().Spec.PodSets)
	return set != nil && e.active && !e.awaitsNodes && !e.gang.Spec.Unresumable && e.fault == nil && set.Count > set.Elastic.Min
}

func (s *snapshot) membersOf(e *entry) sets.Set[*knownPod] {
	switch {
	case e.shareOf == nil:
		return s.members[e.key]
	case e.pod == nil:
		return nil
	default:
		return sets.New(e.pod)
	}
}

// sharesOf divides the room of an elastic gang's elastic set among its members.
func (s *snapshot) sharesOf(e *entry) *shares {
	if e.shares != nil {
		return e.shares
	}
	gang, set := e.sized(), oneMemberOf(e.elastic())
	charge := quota.ByFlavor([]v1.PodSet{set}, gang.Status.Flavors)
	pod, claims := s.resourceQuotas.OfMember(e.key.Namespace, set)
	quotaUse := pod.Plus(claims, 1).Plus(s.resourceQuotas.AddedByClass(e.gang, set), 1)
	newShare := func(node string, pod *knownPod) *entry {
		share := newEntry(e.key)
		share.gang, share.fromStatus, share.token = e.gang, e.fromStatus, e.token
		share.charge, share.chargedTo, share.quotaUse = charge, e.chargedTo, quotaUse
		share.chargedTo.Part = true
		share.shareOf, share.assignment, share.pod = e, gangs.Assignment{PodSet: set.Name, Node: node}, pod
		share.rank = len(e.shares.kept)
		return share
	}
	e.shares = &shares{}
	byRank := func(a, b *knownPod) int { return gangs.ByRank(a.pod.Name, b.pod.Name) }
	for _, member := range slices.SortedFunc(slices.Values(s.members[e.key].UnsortedList()), byRank) {
		switch pod := member.pod; {
		case gangs.IsShed(gang, pod.UID):
			e.shares.shed = append(e.shares.shed, newShare(member.node, member))
		case pod.Labels[v1.PodSetLabel] == set.Name && gangs.AttemptOf(pod) == gang.Status.Attempts:
			e.shares.kept = append(e.shares.kept, newShare(member.node, member))
		}
	}
	// A pod that has ended counts against its queue until the Gang shows that.
	for range len(gang.Status.Memory.Shed) - len(e.shares.shed) {
		share := newShare("", nil)
		share.quotaUse, e.shares.shed = nil, append(e.shares.shed, share)
	}
	for _, assignment := range gangs.Unfilled(gang.Spec.PodSets, e.planned(), s.boundMembers(e)) {
		if assignment.PodSet == set.Name {
			share := newShare(assignment.Node, nil)
			share.assumedPods, e.shares.kept = e.assumedPodAt(assignment), append(e.shares.kept, share)
		}
	}
	// If rank 0 has no node, one of the assignments with no pod is for it.
	if kept := e.shares.kept; e.elastic().Elastic.Ranked && len(kept) > 0 && kept[0].pod != nil && !gangs.IsRankZero(kept[0].pod.pod.Name) {
		if last := len(kept) - 1; kept[last].pod == nil {
			e.shares.kept = slices.Concat(kept[last:], kept[:last])
		}
	}
	return e.shares
}

// oneMemberOf returns a pod set of one member, without the charge for the claims that the gang holds anyway.
func oneMemberOf(set *v1.PodSet) v1.PodSet {
	one := *set
	one.Count, one.Elastic, one.Claims = 1, nil, slices.Clone(set.Claims)
	for i := range one.Claims {
		if one.Claims[i].Shared {
			one.Claims[i].Charge = nil
		}
	}
	return one
}

// costOfShare returns what taking one member would lose. Members that work together lose alike, and go from the highest rank down.
func (v *evictor) costOfShare(share *entry, cost preemption.Cost) preemption.Cost {
	cost.Name += fmt.Sprintf("/%05d", gangs.MaxMembers-share.rank)
	if share.pod == nil || share.pod.pod.DeletionTimestamp != nil {
		cost.WorkLost = 0
	} else if !share.shareOf.elastic().Elastic.Ranked {
		cost.WorkLost = min(cost.WorkLost, cost.Size*age(share.pod.pod, v.clock.Now).Seconds())
	}
	return cost
}

func age(pod *corev1.Pod, now time.Time) time.Duration {
	return max(0, now.Sub(cmp.Or(pod.Status.StartTime, &pod.CreationTimestamp).Time))
}

// survives reports whether an elastic gang can go on without some of its shares.
func (e *entry) survives(taken []*entry) bool {
	elasticity := e.elastic().Elastic
	return len(e.shares.kept)-len(taken) >= int(elasticity.Min) && (!elasticity.Ranked || !slices.Contains(taken, e.shares.kept[0]))
}

// spareShares returns as many shares as an elastic gang can do without, from the highest rank down.
func (e *entry) spareShares() []*entry {
	return e.shares.kept[min(int(e.elastic().Elastic.Min), len(e.shares.kept)):]
}

// shrink takes some shares from an elastic gang.
func (s *snapshot) shrink(e *entry, taken []*entry, message string) {
	gone, shed := map[gangs.Assignment]int{}, e.posted.Shed
	for _, share := range taken {
		if gone[share.assignment]++; share.pod != nil {
			shed = append(slices.Clip(shed), gangs.MemberKey(share.pod.pod.UID))
		}
	}
	_, kept := gangs.Split(s.neededAssignments(e), gone)
	if len(kept) == 0 { // The pods that it would keep have lost their assignments meanwhile.
		s.post(e, gangs.Decision{Action: gangs.Evict, Message: message})
		return
	}
	s.resize(e, kept, gangs.Decision{Shed: shed, Message: message})
}

// neededAssignments leaves out the assignments for which a job has no more work. Other gangs may be using their room.
func (s *snapshot) neededAssignments(e *entry) []gangs.Assignment {
	planned, held := e.planned(), s.boundMembers(e)
	for _, assignment := range gangs.Unfilled(e.sized().Spec.PodSets, planned, held) {
		held[assignment]++
	}
	needed, _ := gangs.Split(planned, held)
	return needed
}

// resize posts an admitted gang's new assignments. The decision overtakes one that is not stored yet.
func (s *snapshot) resize(e *entry, assignments []gangs.Assignment, decision gangs.Decision) {
	decision.Action, decision.Placement = gangs.Resize, gangs.Placement(assignments)
	decision.Placement.Revision = cmp.Or(e.posted.Placement, e.gang.Status.Placement).Revision + 1
	s.post(e, decision)
}

// shrinkToBound has an elastic gang go on with the members that have a node, if they are enough. It reports whether they are.
func (s *snapshot) shrinkToBound(e *entry, cause string) bool {
	// A node that is ruled out for the moment would be the first that the gang grows onto.
	if !e.canShrink() || (e.replanRequest != nil && len(e.replanRequest.Exclude) > 0) {
		return false
	}
	s.sync(e)
	unbound := slices.DeleteFunc(slices.Clone(s.sharesOf(e).kept), func(share *entry) bool { return share.pod != nil })
	// Nothing is gained if a member of another pod set has no node either.
	if len(unbound) == 0 || !e.survives(unbound) || len(unbound) < len(gangs.Unfilled(e.gang.Spec.PodSets, e.planned(), s.boundMembers(e))) {
		return false
	}
	s.shrink(e, unbound, cause)
	return true
}
