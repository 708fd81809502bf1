package admission

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// entry is a gang's record, with what the planner has decided beyond it.
type entry struct {
	key  types.NamespacedName
	gang *v1.Gang

	// What follows from the gang's spec.
	shapes map[string]*placement.Shape
	fault  error
	demand corev1.ResourceList
	// class is equal for gangs that the same state refuses for the same reason.
	class string
	// misfit is why it doesn't fit the bare cluster, as of misfitEpoch.
	misfit      *placement.Shortfall
	misfitEpoch int

	// verdict is the last one posted that the record doesn't show yet.
	verdict ledger.Verdict

	// reserved is the room that is held for it while its victims stop.
	reserved []gangs.Seat
	// evicted says that this manager chose victims for that reservation.
	evicted bool
	// doubtedAt is when the reservation first seemed lost; losses counts those that were.
	doubtedAt, mayEvictAt time.Time
	losses                int32

	// refusal is a failed binding that awaits a new plan; strikes counts those of each seat.
	refusal    *ledger.Refusal
	strikes    map[gangs.Seat]int
	replanTime time.Time

	// What it has in the cluster and in its queue's usage.
	standIns  map[placement.Occupant]int
	charge    corev1.ResourceList
	chargedTo string
}

// update takes in a new record, and reports whether that could change a decision.
func (e *entry) update(gang *v1.Gang) (matters bool) {
	before := e.gang
	e.gang = gang
	respecified := before == nil || !equality.Semantic.DeepEqual(before.Spec, gang.Spec)
	if respecified {
		e.readSpec()
	}
	if !gang.Status.Memory.InLine || (respecified && before != nil) {
		matters = e.reserved != nil
		e.reserved, e.evicted = nil, false
		if e.verdict.Decision == ledger.Admit {
			matters = matters || !gangs.Active(gang)
			e.verdict = ledger.Verdict{}
		}
	}
	return matters || respecified || e.refusal != nil || standing(before) != standing(gang)
}

// standing is the part of a gang's status that decisions depend on.
func standing(gang *v1.Gang) [5]bool {
	status := &gang.Status
	return [...]bool{status.Memory.InLine, gangs.Active(gang), gangs.Lingers(gang), status.Placement != nil, status.Memory.Undead != nil}
}

func (e *entry) readSpec() {
	spec := &e.gang.Spec
	e.shapes, e.fault, e.misfitEpoch = map[string]*placement.Shape{}, nil, 0
	e.demand = quota.Demand(spec.PodSets)
	class := []any{e.gang.Namespace, spec.Queue, spec.Priority, spec.PreemptionPolicy}
	for _, set := range spec.PodSets {
		shape, err := placement.NewShape(e.gang.Namespace, set)
		if err != nil {
			e.fault = err
			return
		}
		e.shapes[set.Name] = shape
		class = append(class, set.Name, set.Count, shape.Key)
	}
	e.class = gangs.Digest(class...)
}

// request asks for every member but those that already have the seats.
func (e *entry) request(policy quota.Policy, seated []gangs.Seat) placement.Request {
	kept := map[string]int{}
	for _, seat := range seated {
		kept[seat.PodSet]++
	}
	request := placement.Request{Pool: policy.Nodes, Avoid: e.gang.Status.Memory.AvoidNodes}
	for _, set := range e.gang.Spec.PodSets {
		request.Groups = append(request.Groups, placement.Group{Shape: e.shapes[set.Name], Count: max(0, int(set.Count)-kept[set.Name])})
	}
	return request
}

// planned returns the seats that the gang's unbound members are promised.
func (e *entry) planned() []gangs.Seat {
	switch {
	case e.verdict.Decision == ledger.Admit, e.verdict.Decision == ledger.Replan:
		return gangs.Seats(e.verdict.Placement)
	case gangs.Active(e.gang):
		return gangs.Seats(e.gang.Status.Placement)
	default:
		return e.reserved
	}
}

// leaving reports whether the room that the gang holds is on its way to being free.
func (e *entry) leaving() bool {
	return e.verdict.Decision == ledger.Evict || (!gangs.Active(e.gang) && !gangs.Lingers(e.gang))
}

func seatsOf(members sets.Set[*boundPod]) map[gangs.Seat]int {
	taken := map[gangs.Seat]int{}
	for member := range members {
		taken[gangs.Seat{PodSet: member.pod.Labels[v1.PodSetLabel], Node: member.pod.Spec.NodeName}]++
	}
	return taken
}

// settle makes the cluster and the queue's usage reflect the entry.
func (p *Planner) settle(e *entry) {
	members, planned := p.members[e.key], e.planned()
	var taken map[gangs.Seat]int
	if gangs.Active(e.gang) {
		taken = seatsOf(members)
	}
	vacant := gangs.Vacant(e.gang.Spec.PodSets, planned, taken)
	if len(vacant) == 0 {
		e.strikes = nil
	}
	if undead := e.gang.Status.Memory.Undead; undead != nil {
		vacant = append(vacant, gangs.Seats(&undead.Placement)...)
	}
	p.setStandIns(e, vacant)

	if gangs.HoldsRoom(e.gang) {
		p.setCharge(e, quota.Recorded(e.gang))
	} else {
		p.setCharge(e, quota.Charge(e.gang.Spec.PodSets, planned))
	}
	// The pod watch may lag behind the record.
	if gangs.HoldsRoom(e.gang) || len(members) > 0 {
		p.holders.Insert(e)
	} else {
		p.holders.Delete(e)
	}
	p.stale.Delete(e)
}

func (p *Planner) setStandIns(e *entry, seats []gangs.Seat) {
	var wanted map[placement.Occupant]int
	if len(seats) > 0 && e.fault == nil {
		wanted = map[placement.Occupant]int{}
		for _, seat := range seats {
			if shape := e.shapes[seat.PodSet]; shape != nil {
				wanted[shape.On(seat.Node)]++
			}
		}
	}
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
	if len(e.charge) > 0 {
		p.usage[e.chargedTo] = resources.Subtract(p.usage[e.chargedTo], e.charge)
		if resources.IsZero(p.usage[e.chargedTo]) {
			delete(p.usage, e.chargedTo)
		}
	}
	e.charge, e.chargedTo = charge, e.gang.Spec.Queue
	if len(charge) > 0 {
		p.usage[e.chargedTo] = resources.Add(p.usage[e.chargedTo], charge)
	}
}
