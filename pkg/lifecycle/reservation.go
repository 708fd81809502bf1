package lifecycle

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Reservation is a NodeReservation that has not ended.
type Reservation struct {
	Name  string
	Start time.Time
	// Nodes are those of the gang's nodes that it reserves.
	Nodes sets.Set[string]
}

// reservationDue reports whether it is time to clear the reserved nodes, which leaves the members their whole grace period.
func (s *step) reservationDue() bool {
	return s.Reservation != nil && s.clock.Reached(s.Reservation.Start.Add(-gangs.TimeToStop(s.gang)))
}

// mustLeave reports whether a member is on a reserved node. One that is being deleted would go no sooner if the gang were stopped.
func (s *step) mustLeave(m *Member) bool {
	return m.live() && !m.deleted() && s.Reservation.Nodes.Has(m.Node)
}

// Reserved reports whether a NodeReservation took the member from a gang that went on.
func (m *Member) Reserved() bool { return m.Disruption == string(v1.ReasonNodeReserved) }

// noteReservation tells the job's owner, once, of a stop that comes before the job's deadline.
func (s *step) noteReservation() {
	told, reservation := s.status.NodeReservation, s.Reservation
	if s.status.NodeReservation = nil; reservation == nil || s.find(s.mustLeave) == nil {
		return
	}
	stopAt := reservation.Start.Add(-gangs.TimeToStop(s.gang))
	if deadline, limited := gangs.DeadlineAt(s.gang); limited && !deadline.After(stopAt) {
		return
	}
	s.status.NodeReservation = &v1.ReservationNotice{Name: reservation.Name, StopAt: metav1.Time{Time: stopAt}}
	if told != nil && told.Name == reservation.Name && told.StopAt.Time.Equal(stopAt) {
		return
	}
	outcome := "it is stopped at %s unless it ends first, which costs no retry"
	if s.gang.Spec.Unresumable {
		outcome = "it is stopped at %s unless it ends first, and it can't run again"
	}
	s.announce(Cause{v1.ReasonStopAhead, s.describeReservation() + "; " + fmt.Sprintf(outcome, phrase.Time(stopAt))})
}

func (s *step) describeReservation() string {
	return fmt.Sprintf("NodeReservation %s takes %s of this job from %s", s.Reservation.Name, phrase.Count(len(s.Reservation.Nodes), "node"), phrase.Time(s.Reservation.Start))
}

// clearReservedNodes stops the gang. An elastic gang that can go on loses only its members on the reserved nodes, as in a drain.
func (s *step) clearReservedNodes() {
	reserved := func(m *Member) bool { return m.live() && s.Reservation.Nodes.Has(m.Node) }
	stays := func(m *Member) bool { return s.ready(m) && !reserved(m) }
	if gangs.ElasticSet(s.gang.Spec.PodSets) != nil && (s.hasMinimum(stays) || (s.Job.SequentialPods && s.find(stays) != nil)) {
		for _, m := range s.all(func(m *Member) bool { return reserved(m) && m.Disruption == "" }) {
			s.result.MarkReserved = append(s.result.MarkReserved, m.UID)
		}
		s.deleteAll(reserved)
		s.keepRunning()
		return
	}
	s.requeue(Cause{v1.ReasonNodeReserved, s.describeReservation() + noRetrySpent})
}
