package admission

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// maxBindFailures is how often binding may fail on a node before that node is ruled out.
	// The first failure may come of the scheduler's watch lagging behind ours.
	maxBindFailures = 2
	// replanPause is the least time between tries for a gang that could not be placed again.
	replanPause = 2 * time.Second
)

// ReplanRequest asks for a new plan for the members of an attempt that have no node, before they are offered to the scheduler.
type ReplanRequest struct {
	Gang              types.NamespacedName
	Attempt, Revision int32
	// Bound counts the members that have their node. The planner's own watch may lag behind it.
	Bound map[gangs.Assignment]int
	// Avoid names the nodes to use last, and Exclude the nodes not to use.
	Avoid, Exclude []string
	// Waiting holds one pod of each pod set that has pods with no node.
	Waiting map[string]*corev1.Pod
	// Unfit says why the old plan won't do. If it is empty, the old plan will do, and a new one is only preferred.
	Unfit string
}

// replanState is what the planner remembers of an admitted gang that needs a new plan.
type replanState struct {
	bindFailure   *binding.BindFailure
	replanRequest *ReplanRequest
	// bindFailures counts the failures of each assignment.
	bindFailures map[gangs.Assignment]int
	mayReplanAt  time.Time
}

// BindFailed notes that a member could not be bound to its assigned node.
func (p *Planner) BindFailed(failure binding.BindFailure) {
	e := p.entries[failure.Gang]
	if e == nil {
		return
	}
	if e.bindFailures == nil {
		e.bindFailures = map[gangs.Assignment]int{}
	}
	e.bindFailures[failure.Assignment]++
	e.bindFailure, p.changed = &failure, true
	p.needReplan.Insert(e)
}

// RequestReplan notes that the members of an attempt that have no node are to be planned again.
func (p *Planner) RequestReplan(request ReplanRequest) {
	if e := p.entries[request.Gang]; e != nil {
		e.replanRequest, p.changed = &request, true
		p.needReplan.Insert(e)
	}
}

// comparePlan compares a Gang with a plan of one of its attempts. The result is above 0 if the gang has moved past that plan.
// It is below 0 if the planner's watch lags, since the reconciler binds from its own write.
func comparePlan(gang *v1.Gang, attempt, revision int32) int {
	status := &gang.Status
	switch {
	case status.Attempts != attempt:
		return cmp.Compare(status.Attempts, attempt)
	case !gangs.Active(gang):
		return 1
	default:
		return cmp.Compare(status.Placement.Revision, revision)
	}
}

// replan gives new plans to the gangs that need them. It comes before the lines, since these gangs are admitted already.
func (s *snapshot) replan(ctx context.Context, clock *timing.Clock) {
	for _, e := range slices.SortedFunc(maps.Keys(s.needReplan), s.aheadInLine) {
		if failure := e.bindFailure; failure != nil && comparePlan(e.gang, failure.Attempt, failure.Revision) > 0 {
			e.bindFailure = nil
		}
		if request := e.replanRequest; request != nil && comparePlan(e.gang, request.Attempt, request.Revision) > 0 {
			e.replanRequest = nil
		}
		switch failure, request := e.bindFailure, e.replanRequest; {
		case failure == nil && request == nil:
			s.needReplan.Delete(e)
		case e.rest != nil && e.draft == nil: // A Task is at work on it.
		case e.posted.Action == gangs.Evict, e.posted.Action == gangs.Replan, e.posted.Action == gangs.Resize:
			// The request is kept, in case that decision is taken back.
		case request != nil && comparePlan(e.gang, request.Attempt, request.Revision) == 0 && clock.Reached(e.mayReplanAt):
			s.postPlan(ctx, e, s.replanOnRequest(ctx, e, request), clock)
		case failure != nil && comparePlan(e.gang, failure.Attempt, failure.Revision) == 0 && clock.Reached(e.mayReplanAt):
			s.postPlan(ctx, e, s.replanAfterFailure(ctx, e, failure), clock)
		}
	}
}

// postPlan posts a new plan, or that there is none. A running gang with none lives on, short of a member, and is tried again.
func (s *snapshot) postPlan(ctx context.Context, e *entry, decision gangs.Decision, clock *timing.Clock) {
	if decision.Action == gangs.Undecided {
		s.sync(e)
		return
	}
	if decision.Action == gangs.Unplaceable {
		e.bindFailures, e.mayReplanAt = nil, clock.Now.Add(replanPause)
		clock.WakeAt(e.mayReplanAt)
		if len(decision.RefusedBy) == 0 && s.shrinkToBound(e, decision.Message) {
			return
		}
	}
	klog.FromContext(ctx).V(decisionLevel).Info("Planning gang again", "gang", klog.KObj(e.gang), "placed", decision.Placement != nil, "message", decision.Message)
	s.post(e, decision)
}

// replanAfterFailure keeps the members that are bound or that the scheduler accepted, and places the others anew.
func (s *snapshot) replanAfterFailure(ctx context.Context, e *entry, failure *binding.BindFailure) gangs.Decision {
	keep := s.boundMembers(e)
	for _, assignment := range failure.Accepted {
		keep[assignment]++
	}
	kept, _ := gangs.Split(gangs.Assignments(e.gang.Status.Placement), keep)
	request := leaveOut(s.keepOnly(e, kept), e.gang, e.isUnplaced)
	refusers := sets.New[string]()
	for assignment, failures := range e.bindFailures {
		if failures >= maxBindFailures {
			request.Exclude.Insert(assignment)
			refusers.Insert(assignment.Node)
		}
	}
	cause := fmt.Sprintf("a %s pod could not be bound to node %s (%s)", failure.Assignment.PodSet, failure.Assignment.Node, failure.Message)
	switch assignments, finished := s.placeRest(ctx, e, kept, request); {
	case !finished:
		return gangs.Decision{}
	case assignments != nil:
		return newPlan(e, assignments, cause+"; it has a new plan")
	}
	decision := noPlan(cause)
	// If the nodes that refused the gang look good to the planner, it would make the same mistake again.
	request.Exclude = nil
	s.meter.Within(s.newBudgets(1), func() {
		if _, shortfall := s.cluster.Place(ctx, request); shortfall == nil || s.meter.Stopped(ctx) {
			decision.RefusedBy = sets.List(refusers)
		}
	})
	return decision
}

// replanOnRequest keeps the members that are bound, and places the others anew.
func (s *snapshot) replanOnRequest(ctx context.Context, e *entry, asked *ReplanRequest) gangs.Decision {
	old := gangs.Assignments(e.gang.Status.Placement)
	kept, given := gangs.Split(old, asked.Bound)
	request := leaveOut(s.keepOnly(e, kept), e.gang, func(set v1.PodSet) bool { return e.isUnplaced(set) && asked.Waiting[set.Name] == nil })
	request.Avoid = asked.Avoid
	for _, node := range asked.Exclude {
		for set := range e.memberShapes {
			request.Exclude.Insert(gangs.Assignment{PodSet: set, Node: node})
		}
	}
	s.excludeBySelectors(request, asked.Waiting)
	nominated := slices.IndexFunc(given, func(assignment gangs.Assignment) bool { return s.nominated[assignment.Node] > 0 })
	switch assignments, finished := s.placeRest(ctx, e, kept, request); {
	case !finished:
		return gangs.Decision{}
	case assignments != nil && asked.Unfit != "":
		return newPlan(e, assignments, asked.Unfit+"; it has a new plan")
	case assignments != nil:
		return newPlan(e, assignments, "")
	case asked.Unfit != "":
		return noPlan(asked.Unfit)
	case nominated >= 0:
		return noPlan("another scheduler has nominated a pod for node " + given[nominated].Node)
	default:
		return newPlan(e, old, "")
	}
}

// excludeBySelectors rules out the nodes that the waiting pods don't select. A pod has the selectors that its Queue and its Flavor
// had when the attempt began.
func (s *snapshot) excludeBySelectors(request placement.Request, waiting map[string]*corev1.Pod) {
	nodes := s.cluster.Nodes()
	for set, pod := range waiting {
		selector := nodeaffinity.GetRequiredNodeAffinity(pod)
		for _, node := range nodes {
			if matches, _ := selector.Match(node); !matches && request.Pool.Matches(labels.Set(node.Labels)) {
				request.Exclude.Insert(gangs.Assignment{PodSet: set, Node: node.Name})
			}
		}
	}
}

func (e *entry) isUnplaced(set v1.PodSet) bool {
	return slices.Contains(e.gang.Status.Memory.Unplaced, set.Name)
}

// keepOnly frees an admitted gang's other assignments, and returns a request for the members that had them.
func (s *snapshot) keepOnly(e *entry, kept []gangs.Assignment) placement.Request {
	s.setAssumedPods(e, gangs.Unfilled(e.gang.Spec.PodSets, kept, s.boundMembers(e)))
	request := s.request(s.applicantWith(e, e.gang.Status.Flavors), kept...)
	request.Exclude = sets.New[gangs.Assignment]()
	return request
}

// placeRest returns the kept assignments with those for the request, or nil if the request doesn't fit.
// If the search exceeds its budget, it is not finished, and a Task takes it over.
func (s *snapshot) placeRest(ctx context.Context, e *entry, kept []gangs.Assignment, request placement.Request) (all []gangs.Assignment, finished bool) {
	drafted := e.draft
	if e.draft, e.rest = nil, nil; drafted != nil && drafted.rest != nil && slices.Equal(drafted.rest.kept, kept) {
		if drafted.pin == nil {
			return nil, true
		}
		pinned := request
		pinned.Pin = drafted.pin
		if assignments, shortfall := s.cluster.Place(ctx, pinned); shortfall == nil {
			return slices.Concat(kept, assignments), true
		}
	}
	s.meter.Within(s.newBudgets(1), func() {
		assignments, shortfall := s.cluster.Place(ctx, request)
		if finished = shortfall == nil || !s.meter.Stopped(ctx); shortfall == nil {
			all = slices.Concat(kept, assignments)
		}
	})
	if !finished {
		e.rest = &restRequest{kept, request}
		s.needDraft.Insert(e)
	}
	return all, finished
}

func newPlan(e *entry, assignments []gangs.Assignment, message string) gangs.Decision {
	room := gangs.Placement(assignments)
	room.Revision = e.gang.Status.Placement.Revision + 1
	return gangs.Decision{Action: gangs.Replan, Placement: room, Message: message, Unplaced: unplaced(e.gang, room, e.isUnplaced)}
}

func noPlan(cause string) gangs.Decision {
	return gangs.Decision{Action: gangs.Unplaceable, Message: cause + ", and there is no other room"}
}
