package admission

import (
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// settle makes the cluster and the queue's usage reflect the entry.
func (p *Planner) settle(e *entry) {
	members, planned := p.members[e.key], e.planned()
	var taken map[gangs.Seat]int
	if gangs.Active(e.gang) {
		taken = e.seatsOf(members)
	}
	vacant := gangs.Vacant(e.gang.Spec.PodSets, planned, taken)
	if len(vacant) == 0 {
		e.strikes = nil
	}
	if undead := e.gang.Status.Memory.Undead; undead != nil {
		vacant = append(vacant, gangs.Seats(&undead.Placement)...)
	}
	p.setStandIns(e, vacant)

	switch {
	case gangs.HoldsRoom(e.gang):
		p.setCharge(e, quota.Recorded(e.gang))
	case e.verdict.Decision == ledger.Admit:
		p.setCharge(e, e.demand)
	default:
		p.setCharge(e, quota.Charge(e.gang.Spec.PodSets, planned))
	}
	// The pod watch may lag behind the record.
	include(p.holders, e, gangs.HoldsRoom(e.gang) || len(members) > 0)
	include(p.promised, e, e.gang.Status.Memory.InLine && len(e.charge) > 0)
	p.setPassed(e, e.gang.Status.Memory.Passed)
	told := e.told()
	e.toldCrowded = told.Decision == ledger.Wait && crowded(told.Reason) && told.Placement == nil
	p.stale.Delete(e)
}

func include(set entrySet, e *entry, included bool) {
	if included {
		set.Insert(e)
	} else {
		set.Delete(e)
	}
}

func (p *Planner) setPassed(e *entry, passed []v1.Passing) {
	for _, terms := range e.passed {
		if p.passedBy[terms.UID].Delete(e).Len() == 0 {
			delete(p.passedBy, terms.UID)
		}
	}
	e.passed = passed
	for _, terms := range passed {
		if p.passedBy[terms.UID] == nil {
			p.passedBy[terms.UID] = entrySet{}
		}
		p.passedBy[terms.UID].Insert(e)
	}
}

func (e *entry) standInsFor(seats []gangs.Seat) map[placement.Occupant]int {
	if len(seats) == 0 || e.fault != nil {
		return nil
	}
	standIns := map[placement.Occupant]int{}
	for _, seat := range seats {
		if shape := e.shapes[seat.PodSet]; shape != nil {
			standIns[shape.On(seat.Node)]++
		}
	}
	return standIns
}

func (p *Planner) setStandIns(e *entry, seats []gangs.Seat) {
	wanted := e.standInsFor(seats)
	for standIn, had := range e.standIns {
		for range had - wanted[standIn] {
			p.cluster.Remove(standIn)
		}
	}
	for standIn, count := range wanted {
		for range count - e.standIns[standIn] {
			p.cluster.Add(standIn)
		}
	}
	e.standIns = wanted
}

func (p *Planner) setCharge(e *entry, charge corev1.ResourceList) {
	p.usage.Remove(e.chargedTo, e.charge)
	e.charge, e.chargedTo = charge, p.tree.Payer(e.gang)
	p.usage.Add(e.chargedTo, e.charge)
}
