package admission

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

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
	// supposed says that the gang is only asked about. It evicts nobody, and no room is held for it.
	supposed bool
	// proposed says that the gang is not stored yet. It evicts nobody, and its verdicts are not posted.
	proposed bool

	// What follows from the gang's spec.
	shapes map[string]*placement.Shape
	fault  error
	demand corev1.ResourceList
	// class is equal for gangs that the same state refuses for the same reason.
	class string
	// misfit is why it doesn't fit the bare cluster, as of misfitEpoch.
	misfit      *placement.Shortfall
	misfitEpoch int
	// suitable are the nodes that it could ever use, as of suitableEpoch.
	suitable      sets.Set[string]
	suitableEpoch int
	// estimate is its start by the last forecast, or zero.
	estimate time.Time
	// hold is the latest of its bookings' holds since it joined the line, or nil. It is replaced, never edited.
	hold *v1.Hold

	// These repeat the record and the verdict, so that a walk down a long line reads neither.
	passer                                  passer
	awaitsNodes, failedToStart, toldCrowded bool

	// verdict is the last one posted that the record doesn't show yet.
	verdict ledger.Verdict
	// toldAt is when it was last told why it waits.
	toldAt time.Time

	// reserved is the room that is held for it while its victims stop.
	reserved []gangs.Seat
	// victims are those that this manager chose for that reservation, if any.
	victims []*entry
	// doubtedAt is when the reservation first seemed lost; losses counts those that were.
	doubtedAt, mayEvictAt time.Time
	losses                int32

	// refusal is a failed binding that awaits a new plan; strikes counts those of each seat.
	refusal *ledger.Refusal
	// vacancy is a request for a new plan that no binding has failed for.
	vacancy    *ledger.Vacancy
	strikes    map[gangs.Seat]int
	replanTime time.Time

	// What it has in the cluster and in its queue's usage.
	standIns  map[placement.Occupant]int
	charge    corev1.ResourceList
	chargedTo string
	// passed is what passedBy has it under.
	passed []v1.Passing
}

// update takes in a new record, and reports whether that could change a decision.
func (e *entry) update(gang *v1.Gang) (matters bool) {
	before := e.gang
	e.gang, e.awaitsNodes, e.failedToStart = gang, gangs.AwaitsNodes(gang), gang.Status.Memory.StartFailure != nil
	e.readPasser()
	respecified := before == nil || !equality.Semantic.DeepEqual(before.Spec, gang.Spec)
	if respecified {
		e.readSpec()
	}
	if !gang.Status.Memory.InLine || (respecified && before != nil) {
		matters = e.reserved != nil
		e.reserved, e.victims = nil, nil
		if e.verdict.Decision == ledger.Admit {
			matters = matters || !gangs.Active(gang)
			e.verdict = ledger.Verdict{}
		}
	}
	return matters || respecified || e.refusal != nil || e.vacancy != nil || standing(before) != standing(gang)
}

// standing is the part of a gang's status that decisions depend on.
func standing(gang *v1.Gang) (s struct {
	facts    [8]bool
	left     time.Duration
	deadline int64
}) {
	status := &gang.Status
	var limited bool
	s.left, limited = gangs.RunTimeLeft(gang)
	s.facts = [...]bool{status.Memory.InLine, gangs.Active(gang), gangs.AwaitsNodes(gang), gangs.Lingers(gang), status.Placement != nil, status.Memory.Undead != nil, limited,
		status.Memory.StartFailure != nil}
	deadline, _ := gangs.DeadlineAt(gang)
	s.deadline = deadline.Unix()
	return s
}

func (e *entry) readSpec() {
	spec := &e.gang.Spec
	e.shapes, e.fault, e.misfitEpoch, e.suitableEpoch = map[string]*placement.Shape{}, nil, 0, 0
	e.demand = quota.Demand(spec.PodSets)
	class := []any{e.gang.Namespace, spec.Queue, spec.Priority, spec.PriorityClassName, spec.PreemptionPolicy, spec.Evictable, spec.Topology}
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
func (e *entry) request(policy *quota.Policy, seated []gangs.Seat) placement.Request {
	request := placement.Request{Pool: labels.Nothing(), Avoid: e.gang.Status.Memory.AvoidNodes, Topology: e.gang.Spec.Topology}
	if policy != nil && policy.Fault == nil {
		request.Pool = policy.Nodes
	}
	kept := map[string]int{}
	for _, seat := range seated {
		kept[seat.PodSet]++
		request.Beside = append(request.Beside, seat.Node)
	}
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

func (e *entry) mindsOthers() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(e.shapes)), (*placement.Shape).MindsOthers)
}

// nameFor names the gang's job to another's owner, who may not be told of other namespaces' jobs.
func (e *entry) nameFor(reader *entry) string {
	if e.gang.Namespace != reader.gang.Namespace {
		return "a job in another namespace"
	}
	return e.gang.Spec.Job.Kind + " " + e.gang.Spec.Job.Name
}

// seatsOf counts the members of the newest attempt on each seat. A watch that lags may still show those of the last.
func (e *entry) seatsOf(members sets.Set[*boundPod]) map[gangs.Seat]int {
	taken := map[gangs.Seat]int{}
	for member := range members {
		if pod := member.pod; gangs.AttemptOf(pod) == e.gang.Status.Attempts {
			taken[gangs.Seat{PodSet: pod.Labels[v1.PodSetLabel], Node: pod.Spec.NodeName}]++
		}
	}
	return taken
}
