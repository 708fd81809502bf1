package admission

import (
	"cmp"
	"slices"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

// SetGang adds or updates a gang.
func (p *Planner) SetGang(gang *v1.Gang) {
	key := gangs.Key(gang)
	e := p.entries[key]
	if e == nil {
		e = &entry{key: key, reserved: gangs.Seats(gang.Status.Reservation)}
		p.entries[key] = e
	} else {
		p.leaveLine(e)
	}
	if e.update(gang) {
		p.changed = true
	}
	if gang.Status.Memory.InLine {
		at, _ := slices.BinarySearchFunc(p.line, e, aheadInLine)
		p.line = slices.Insert(p.line, at, e)
	}
	p.renewVerdict(e)
	p.stale.Insert(e)
}

// RemoveGang forgets a gang.
func (p *Planner) RemoveGang(gang *v1.Gang) {
	e := p.entries[gangs.Key(gang)]
	if e == nil {
		return
	}
	p.leaveLine(e)
	p.setStandIns(e, nil)
	p.setCharge(e, nil)
	p.holders.Delete(e)
	p.refused.Delete(e)
	p.stale.Delete(e)
	delete(p.entries, e.key)
	p.verdicts.Withdraw(e.key)
	p.changed = true
}

func (p *Planner) leaveLine(e *entry) {
	if at, found := slices.BinarySearchFunc(p.line, e, aheadInLine); found {
		p.line = slices.Delete(p.line, at, at+1)
	}
}

func (e *entry) rank() int64 { return int64(e.gang.Spec.Priority) + int64(e.gang.Spec.Seniority) }

// aheadInLine orders gangs by priority with seniority, and then by age.
func aheadInLine(a, b *entry) int {
	return cmp.Or(
		cmp.Compare(b.rank(), a.rank()),
		a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time),
		cmp.Compare(a.gang.UID, b.gang.UID))
}
