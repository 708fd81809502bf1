package lifecycle

import "batchlifecycle.dev/batch-lifecycle/internal/gangs"

// rememberSuccesses notes the plain pods that have succeeded, up to one for each seat of their pod set.
func (s *step) rememberSuccesses() {
	unworked := s.unworkedSeats()
	for _, m := range s.all(func(m *Member) bool { return s.current(m) && m.DoneFirst && !s.remembered(m) }) {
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

// unworkedSeats counts, by pod set, the seats for which no success is remembered.
func (s *step) unworkedSeats() map[string]int32 {
	seats := gangs.SeatCounts(s.status.Placement)
	for _, set := range s.memory.Succeeded {
		seats[set]--
	}
	return seats
}
