package lifecycle

import gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"

// rememberSuccesses notes the plain pods that have succeeded, up to one for each assignment of their pod set.
func (s *step) rememberSuccesses() {
	unworked := s.awaitingSuccess()
	for _, m := range s.all(func(m *Member) bool { return s.current(m) && m.EndedBeforeDelete && m.succeeded() && !s.remembered(m) }) {
		if unworked[m.PodSet]--; unworked[m.PodSet] < 0 {
			continue
		}
		if s.memory.Succeeded == nil {
			s.memory.Succeeded = map[string]string{}
		}
		s.memory.Succeeded[gangs.MemberKey(m.UID)] = m.PodSet
	}
}

func (s *step) remembered(m *Member) bool {
	return len(s.memory.Succeeded) > 0 && s.memory.Succeeded[gangs.MemberKey(m.UID)] != ""
}

// awaitingSuccess counts, for each pod set, the assignments that have no recorded success.
func (s *step) awaitingSuccess() map[string]int32 {
	assignments := gangs.CountByPodSet(s.status.Placement)
	for _, set := range s.memory.Succeeded {
		assignments[set]--
	}
	return assignments
}
