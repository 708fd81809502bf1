package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// excuseShedMembers keeps the end of a pod that the gang has given up from counting as a loss.
func (s *step) excuseShedMembers() {
	if len(s.memory.Shed) == 0 {
		return
	}
	s.Members = slices.Clone(s.Members)
	for _, m := range s.all(s.shed) {
		m.FailureAction = PartFinished
	}
}

func (s *step) shed(m *Member) bool { return gangs.IsShed(s.gang, m.UID) }

// takeNewSize stores the planner's decision to resize the gang.
func (s *step) takeNewSize() {
	before := s.assignmentCount()
	*s.gang = *gangs.Resized(s.gang, s.Decision)
	gangs.LastAttempt(s.gang).Nodes = firstNodes(s.status.Placement)
	s.noteSizes()
	switch now := s.assignmentCount(); {
	case s.Decision.Message != "":
		s.announce(Cause{v1.ReasonShrunk, fmt.Sprintf("goes on with %d of its %s: %s", now, phrase.Count(before, "pod"), s.Decision.Message)})
	case now > before:
		s.announce(Cause{v1.ReasonGrown, fmt.Sprintf("grows from %d to %s", before, phrase.Count(now, "pod"))})
	}
	if s.status.Reason == v1.ReasonRunning {
		s.status.Message = s.runningCause().Message
	}
}

// followSize makes an elastic job match its placement. The pods that have no assignment go first, so that the job's operator doesn't
// choose others when its size is lowered.
func (s *step) followSize(set *v1.PodSet) {
	s.shedSurplus(set)
	var terminating []string
	for _, m := range s.all(s.shed) {
		key := gangs.MemberKey(m.UID)
		switch {
		case m.live():
			terminating = append(terminating, key)
		case s.memory.Tallied == nil:
			s.memory.Tallied = map[string]int32{key: m.Restarts + 1}
		default:
			s.memory.Tallied[key] = m.Restarts + 1
		}
		if m.live() && !m.deleted() {
			s.result.Shed = append(s.result.Shed, m.UID)
		}
	}
	// Members that work together may crash when one of them is told to stop, and when it has ended.
	if set.Elastic.Ranked && (len(terminating) < len(s.memory.Shed) || (s.Decision.Action == gangs.Resize && len(s.Decision.Shed) > 0)) {
		s.memory.DisruptedAt = stamp(s.Now)
	}
	slices.Sort(terminating)
	s.memory.Shed = terminating
	if len(s.result.Shed) == 0 && !s.Job.Suspended && s.Job.Size != 0 && s.Job.Size != gangs.WantedSize(s.gang) {
		s.result.Job = ResizeJob
	}
}

// shedSurplus gives up the pods that were bound to an assignment just as the planner took it away.
func (s *step) shedSurplus(set *v1.PodSet) {
	if s.status.Placement.Revision == 0 {
		return
	}
	room := map[gangs.Assignment]int{}
	for _, assignment := range gangs.Assignments(s.status.Placement) {
		room[assignment]++
	}
	members := s.all(func(m *Member) bool {
		return s.current(m) && m.PodSet == set.Name && m.bound() && m.live() && !m.deleted() && !s.shed(m)
	})
	slices.SortStableFunc(members, func(a, b *Member) int { return cmp.Or(a.BoundAt.Compare(b.BoundAt), gangs.ByRank(a.Name, b.Name)) })
	for _, m := range members {
		if room[m.assignment()]--; room[m.assignment()] < 0 {
			s.memory.Shed = append(s.memory.Shed, gangs.MemberKey(m.UID))
		}
	}
}

// noteSizes records the most members that each pod set has had.
func (s *step) noteSizes() {
	sizes := map[string]int32{}
	for _, set := range s.gang.Spec.PodSets {
		sizes[set.Name] = max(set.Count, s.memory.Sizes[set.Name])
	}
	s.memory.Sizes = sizes
}

// hasMinimum reports whether the members that match are enough for an elastic gang whose members work together.
func (s *step) hasMinimum(matches func(*Member) bool) bool {
	set := gangs.ElasticSet(s.gang.Spec.PodSets)
	if set == nil || s.Job.SequentialPods || s.lackingOf(matches, func(other v1.PodSet) bool { return other.Elastic == nil }) > 0 {
		return false
	}
	members := s.all(func(m *Member) bool { return m.PodSet == set.Name && matches(m) })
	return len(members) >= int(set.Elastic.Min) && (!set.Elastic.Ranked || slices.ContainsFunc(members, func(m *Member) bool { return gangs.IsRankZero(m.Name) }))
}
