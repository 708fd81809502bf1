package lifecycle

import (
	"fmt"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

const (
	// killMargin is how long a kubelet gets, past a grace period, to kill a pod and say so.
	killMargin = 3 * time.Second
	// maxUndead bounds the wait for a force-deleted pod, as whoever deletes a pod may name a grace period of years.
	maxUndead = 24 * time.Hour
)

// deleteAll asks for the deletion of the members that match, unless that is under way.
func (s *step) deleteAll(matches func(*Member) bool) {
	for _, m := range s.all(matches) {
		if !m.deleted() {
			s.result.Delete = append(s.result.Delete, m.UID)
		}
	}
}

// forceOverdue removes members that outstay their grace period, or the force-delete time of a stop.
func (s *step) forceOverdue() {
	var undead []*Member
	var until time.Time
	terminating := s.all((*Member).terminating)
	for _, m := range terminating {
		killed := m.GraceEnds.Add(killMargin)
		if s.reached(killed) {
			s.result.Force = append(s.result.Force, m.UID)
			continue
		}
		stop := s.memory.Stop
		if stop == nil || stop.Spare || !s.reached(stop.At.Add(seconds(s.limits.ForceDeleteAfterSeconds)+killMargin)) {
			continue
		}
		// Its kubelet keeps to the longer grace. On a lost node there is nothing to wait for that we could know.
		if m.live() && m.bound() && !s.Node(m.Node).lost() {
			undead = append(undead, m)
			until = latest(until, stamp(stop.At.Add(min(killed.Sub(stop.At.Time), seconds(s.limits.ForceDeleteAfterSeconds)+maxUndead))))
		} else {
			s.result.Force = append(s.result.Force, m.UID)
		}
	}
	// The write that holds their seats brings another step. By then the admission loop knows of it, and won't take their end for free room.
	if len(undead) > 0 && (s.reached(until) || s.holdUndead(undead, until)) {
		for _, m := range undead {
			s.result.Force = append(s.result.Force, m.UID)
		}
	}
	// A pod is forced out in two writes, and has ended after the first.
	s.result.Clearing = len(s.result.Force) > 0 || (s.Job.Deleted && len(terminating) > 0)
}

// holdUndead adds members' seats to those held for force-deleted pods, and reports whether all were held already.
func (s *step) holdUndead(members []*Member, until time.Time) (already bool) {
	var seats, held []gangs.Seat
	for _, m := range members {
		seats = append(seats, m.seat())
	}
	if before := s.memory.Undead; before != nil {
		held, until = gangs.Seats(&before.Placement), latest(until, &before.Until)
	}
	counts := map[gangs.Seat]int{}
	for _, seat := range held {
		counts[seat]++
	}
	_, added := gangs.Split(seats, counts)
	s.memory.Undead = &v1.Undead{Until: *stamp(until), Placement: *gangs.Placement(append(held, added...))}
	s.wakeAt(until)
	return len(added) == 0
}

func describeLeftovers(leftovers []*Member) string {
	first := leftovers[0]
	message := fmt.Sprintf("%s of the last attempt must go before the next: %s", phrase.Count(len(leftovers), "pod"), first.Name)
	if first.onlyFinalizersRemain() {
		message += " is held by the finalizer " + strings.Join(first.Finalizers, ", ")
	}
	return message
}
