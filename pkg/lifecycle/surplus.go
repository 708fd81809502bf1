package lifecycle

import (
	"slices"
	"time"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// surplus reports whether a member was deleted from a pod set that was complete without it. An operator that misses the reply to a
// create makes one pod too many, and may then delete any of them.
func (s *step) surplus(m *Member) bool {
	if !m.killed() || !m.Replaceable || s.Job.PodsExist || gangs.ElasticSet(s.gang.Spec.PodSets) != nil {
		return false
	}
	if s.completeSince == nil {
		s.findCompleteSets()
	}
	// A replacement is no older than the deletion.
	since, complete := s.completeSince[m.PodSet]
	return complete && since.Before(m.DeletedAt)
}

func (s *step) findCompleteSets() {
	created := map[string][]time.Time{}
	for _, m := range s.all(func(m *Member) bool { return s.current(m) && m.live() && !m.deleted() }) {
		created[m.PodSet] = append(created[m.PodSet], m.CreatedAt)
	}
	s.completeSince = map[string]time.Time{}
	for _, set := range s.gang.Spec.PodSets {
		if times := created[set.Name]; set.Count > 0 && len(times) >= int(set.Count) {
			slices.SortFunc(times, time.Time.Compare)
			s.completeSince[set.Name] = times[set.Count-1]
		}
	}
}
