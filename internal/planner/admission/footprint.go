package admission

import (
	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// footprint is what a gang has put in the snapshot, beside its bound pods.
type footprint struct {
	assumedPods map[placement.Occupant]int
	charge      quota.Amounts
	chargedTo   quota.Payer
	// promise orders the gangs that have assumed pods by when they got their room.
	promise uint64
	// quotaUse is all that the gang counts as in its namespace's ResourceQuotas. uncreated is the part for pods that are yet to come.
	quotaUse, uncreated resourcequota.Use
	// passed is what the index backfilledPast has the gang under.
	passed []v1.Passing
	// current is the room of the gang's present attempt. next is the room that is promised for its next attempt.
	current, next holding
}

// sync makes the cluster, the queue's usage and the indexes reflect an entry.
func (s *snapshot) sync(e *entry) {
	planned, gang := e.planned(), e.sized()
	e.shares = nil
	var bound map[gangs.Assignment]int
	if e.active || e.holdsKeptRoom() {
		bound = s.boundMembers(e)
	}
	unfilled := gangs.Unfilled(gang.Spec.PodSets, planned, bound)
	if len(unfilled) == 0 {
		e.bindFailures = nil
	}
	if undead := e.gang.Status.Memory.Undead; undead != nil {
		unfilled = append(unfilled, gangs.Assignments(&undead.Placement)...)
	}
	s.setAssumedPods(e, unfilled)
	switch {
	case gangs.HoldsRoom(e.gang):
		s.setCharge(e, quota.Recorded(gang))
	case e.posted.Action == gangs.Admit:
		s.setCharge(e, quota.ByFlavor(gang.Spec.PodSets, e.posted.Flavors))
	case e.reserved != nil:
		s.setCharge(e, quota.ByFlavor(quota.Assigned(e.gang.Spec.PodSets, planned), e.reserved.flavors))
	case e.holdsKeptRoom():
		s.setCharge(e, quota.Recorded(gang))
	default:
		s.setCharge(e, nil)
	}
	s.setQuotaUse(e, gang.Spec.PodSets)
	// The watch of pods may lag behind the Gang.
	include(s.holders, e, gangs.HoldsRoom(e.gang) || len(s.members[e.key]) > 0 || (e.keepsRoom && !e.inLine))
	include(s.promised, e, e.inLine && len(e.charge) > 0)
	s.setPassed(e, e.gang.Status.Memory.Passed)
	reported := e.reported()
	e.reportedBlocked = reported.Action == gangs.Wait && blocked(reported.Reason) && reported.Placement == nil
	s.needSync.Delete(e)
}

// planned returns the assignments that the gang's members are promised.
func (e *entry) planned() []gangs.Assignment {
	switch {
	case e.posted.Action == gangs.Admit, e.posted.Action == gangs.Replan, e.posted.Action == gangs.Resize:
		return gangs.Assignments(e.posted.Placement)
	case e.active:
		return gangs.Assignments(e.gang.Status.Placement)
	case e.reserved != nil:
		return e.reserved.assignments
	case e.holdsKeptRoom():
		return gangs.Assignments(&e.gang.Status.KeptRoom.Placement)
	default:
		return nil
	}
}

// sized returns the Gang with the size that the last decision gives it.
func (e *entry) sized() *v1.Gang {
	if e.posted.Action == gangs.Resize || (e.posted.Action == gangs.Admit && e.elastic() != nil && !e.active) {
		sized := gangs.Resized(e.gang, e.posted)
		if !e.active {
			sized.Status.Placement = nil
		}
		return sized
	}
	return e.gang
}

// boundMembers counts the bound members of a gang's newest attempt. A watch that lags may still show those of the last attempt.
func (s *snapshot) boundMembers(e *entry) map[gangs.Assignment]int {
	bound, gang := map[gangs.Assignment]int{}, e.sized()
	for member := range s.members[e.key] {
		if pod := member.pod; gangs.AttemptOf(pod) == gang.Status.Attempts && !gangs.IsShed(gang, pod.UID) {
			bound[gangs.Assignment{PodSet: pod.Labels[v1.PodSetLabel], Node: pod.Spec.NodeName}]++
		}
	}
	return bound
}

func include(set entrySet, e *entry, included bool) {
	if included {
		set.Insert(e)
	} else {
		set.Delete(e)
	}
}

func (s *snapshot) setPassed(e *entry, passed []v1.Passing) {
	for _, terms := range e.passed {
		if s.backfilledPast[terms.UID].Delete(e).Len() == 0 {
			delete(s.backfilledPast, terms.UID)
		}
	}
	e.passed = passed
	for _, terms := range passed {
		if s.backfilledPast[terms.UID] == nil {
			s.backfilledPast[terms.UID] = entrySet{}
		}
		s.backfilledPast[terms.UID].Insert(e)
	}
}

// assumedPodsFor returns assumed pods that get their devices in the order of binding: by the gangs' promises, and then by pod set.
func (e *entry) assumedPodsFor(assignments []gangs.Assignment, promise uint64) map[placement.Occupant]int {
	if len(assignments) == 0 || e.fault != nil {
		return nil
	}
	pods, order := map[placement.Occupant]int{}, map[string]uint64{}
	for _, assignment := range assignments {
		if _, known := order[assignment.PodSet]; !known {
			order[assignment.PodSet] = promise*gangs.MaxPodSets + uint64(len(order))
		}
		if shape := e.memberShapes[assignment.PodSet]; shape != nil {
			pods[shape.On(assignment.Node, order[assignment.PodSet])]++
		}
	}
	return pods
}

// assumedPodAt returns one of the gang's assumed pods for an assignment.
func (e *entry) assumedPodAt(assignment gangs.Assignment) map[placement.Occupant]int {
	for order := range uint64(len(e.memberShapes)) {
		if pod := e.memberShapes[assignment.PodSet].On(assignment.Node, e.promise*gangs.MaxPodSets+order); e.assumedPods[pod] > 0 {
			return map[placement.Occupant]int{pod: 1}
		}
	}
	return nil
}

func (s *snapshot) setAssumedPods(e *entry, assignments []gangs.Assignment) {
	if len(e.assumedPods) == 0 && len(assignments) > 0 {
		s.promises++
		e.promise = s.promises
	}
	wanted := e.assumedPodsFor(assignments, e.promise)
	for pod, had := range e.assumedPods {
		for range had - wanted[pod] {
			s.cluster.Remove(pod)
			s.roomLog.add(roomChange{node: pod.Node(), kind: occupantLeft, left: pod})
		}
	}
	for pod, count := range wanted {
		for range count - e.assumedPods[pod] {
			s.cluster.Add(pod)
			s.roomLog.add(roomChange{node: pod.Node(), kind: roomTaken})
		}
	}
	e.assumedPods = wanted
}

func (s *snapshot) setCharge(e *entry, charge quota.Amounts) {
	s.usage.Remove(e.chargedTo, e.charge)
	e.charge, e.chargedTo = charge, e.payer()
	e.chargedTo.Queue = s.tree.Payer(e.gang)
	s.usage.Add(e.chargedTo, e.charge)
}

// payer returns whom a gang would be charged to if it were admitted now.
func (e *entry) payer() quota.Payer {
	return quota.Payer{Queue: e.gang.Spec.Queue, User: e.user, Part: e.extends != nil}
}
