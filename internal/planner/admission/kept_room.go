package admission

import (
	"maps"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// A gang that is requeued after a failure keeps its room until its first turn in line. Until it is in line, it holds that room like a
// running gang, and may be evicted from it under the same rules.

// holdsKeptRoom reports whether the room that a gang's status keeps is still held for it. An eviction frees the room only once it is
// stored, because until then it may be taken back.
func (e *entry) holdsKeptRoom() bool { return e.keepsRoom && !e.usedKeptRoom }

// room returns the placement of a gang's attempt, or else the room that it keeps. It may be nil.
func (e *entry) room() *v1.Placement {
	if status := &e.gang.Status; status.Placement == nil && status.KeptRoom != nil {
		return &status.KeptRoom.Placement
	}
	return e.gang.Status.Placement
}

// releaseKeptRoom frees a gang's kept room for its own turn, and reports whether there was any.
func (s *snapshot) releaseKeptRoom(e *entry) bool {
	if !e.holdsKeptRoom() {
		return false
	}
	e.usedKeptRoom = true
	s.sync(e)
	return true
}

// endKeptTurn ends a turn that began with kept room. A gang whose plan is still being drafted holds that room again.
func (s *snapshot) endKeptTurn(e *entry, r result) {
	if e.inKeptTurn = false; r.Reason != v1.ReasonPlanning {
		s.changed = true
		return
	}
	e.usedKeptRoom = false
	s.sync(e)
}

// resumes reports whether a gang has its turn with the flavors of its kept room. No booking then keeps it out.
func (a *applicant) resumes() bool {
	return a.inKeptTurn && maps.Equal(a.flavors, a.gang.Status.Flavors)
}

// termsKept returns the terms of backfill under which a gang that resumes had its room.
func (a *applicant) termsKept() []v1.Passing {
	if !a.resumes() {
		return nil
	}
	return a.gang.Status.Memory.Passed
}
