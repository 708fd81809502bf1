package admission

import (
	"cmp"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// SetGang adds or updates a gang.
func (p *Planner) SetGang(gang *v1.Gang) {
	key := gangs.Key(gang)
	e := p.entries[key]
	if e == nil {
		e = newEntry(key)
		e.holds = backfill.Holds{Last: gang.Status.Outlook.Hold, GuessOutlived: gang.Status.Outlook.GuessOutlived}
		if gang.Status.Reservation != nil {
			e.reserved = &reservation{gangs.Assignments(gang.Status.Reservation), gang.Status.Flavors}
		}
		p.entries[key] = e
		delete(p.deleted, key)
		if gang.Status.Outlook.Booking != nil {
			p.booked.Insert(e)
			p.bookedInQueue.Insert(e)
		}
	} else {
		p.leaveLine(e)
	}
	waits := gang.Status.Memory.InLine || gangs.AwaitsNodes(gang)
	if !waits {
		p.cancelEvictions(e.victims)
	}
	before := e.fromStatus
	matters, newSpec := p.update(e, gang)
	p.changed, e.proposed = p.changed || matters || e.proposed, false
	if newSpec || e.inLine != before.inLine || e.active != before.active || e.awaitsNodes != before.awaitsNodes {
		p.dropDraft(e)
		p.reviewUnbound(key)
	}
	e.slow = e.slow && !newSpec
	// An elastic gang keeps its place in line while it runs, and grows in its turn.
	grows := e.active && e.elastic() != nil
	if waits || grows {
		p.joinLine(e)
	}
	if !grows {
		p.endGrowth(e)
	}
	include(p.surging, e, gang.Spec.Surge != nil && gangs.HoldsRoom(gang))
	if !waits {
		p.unbook(e)
		e.holds, e.blockedBy, e.likelyStart = backfill.Holds{}, "", time.Time{}
	}
	p.renewDecision(e)
	p.needSync.Insert(e)
}

// RemoveGang forgets a gang.
func (p *Planner) RemoveGang(gang *v1.Gang) {
	e := p.entries[gangs.Key(gang)]
	if e == nil {
		return
	}
	p.leaveLine(e)
	p.endGrowth(e)
	p.setAssumedPods(e, nil)
	p.setCharge(e, nil)
	p.setPassed(e, nil)
	p.dropDraft(e)
	recharge(&e.uncreated, nil)
	for _, set := range []entrySet{p.holders, p.promised, p.booked, p.bookedInQueue, p.surging, p.needReplan, p.needSync} {
		set.Delete(e)
	}
	p.cancelEvictions(e.victims)
	delete(p.entries, e.key)
	p.reviewUnbound(e.key)
	if len(p.members[e.key]) > 0 {
		pods := newEntry(e.key)
		pods.gang = &v1.Gang{}
		p.deleted[e.key] = &deletedGang{holding: &pods.current}
	}
	p.decisions.withdraw(e.key)
	p.changed = true
}

// cancelEvictions takes back the evictions that are not stored yet, once their preemptor has no use for the room.
func (s *snapshot) cancelEvictions(victims []*entry) {
	for _, victim := range victims {
		if victim.posted.Action == gangs.Evict && s.entries[victim.key] == victim {
			victim.posted = gangs.Decision{}
			s.decisions.withdraw(victim.key)
			s.needSync.Insert(victim)
			s.changed = true
		}
	}
}

// deletionLag is how long the pods of a deleted Gang count as leaving. The pods go before the Gang, but their
// watch may lag, and nobody must be evicted for their room meanwhile. Pods that were released do stay.
const deletionLag = 10 * time.Second

// deletedGang is a deleted Gang whose pods have not been seen to go.
type deletedGang struct {
	*holding
	noticed time.Time
}

func (s *snapshot) forgetDeletedGangs(clock *timing.Clock) {
	for key, gang := range s.deleted {
		gang.noticed = cmp.Or(gang.noticed, clock.Now)
		if len(s.members[key]) == 0 || clock.Reached(gang.noticed.Add(deletionLag)) {
			delete(s.deleted, key)
		}
	}
}
