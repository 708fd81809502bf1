package admission

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// applicant is a gang with a flavor chosen for each pod set that takes one. A gang in a queue with no flavors is one applicant.
// It lasts for one epoch.
type applicant struct {
	*entry
	flavors map[string]string
	// shapes have the tolerations of the queue and of the flavors.
	shapes      map[string]*placement.Shape
	demand      quota.Amounts
	quotaDemand resourcequota.Use
	// overLimit is a limit that the gang exceeds all by itself, or nil.
	overLimit *quota.Excess
	// pinned is set for a gang that is planned from a draft.
	pinned *draft

	emptyShortfall *placement.Shortfall
	// largestNode is the most that a node has of what one member needs too much of.
	largestNode  corev1.ResourceList
	triedOnEmpty bool
	suitable     sets.Set[string]
	standing     *standingRejection
	// needsSetAside says that the gang could never fit without the nodes that were set aside when checkedSetAside was their key.
	needsSetAside   bool
	checkedSetAside uint64
}

func (s *snapshot) newApplicant(e *entry, flavors map[string]string) *applicant {
	a := &applicant{entry: e, flavors: flavors, shapes: e.memberShapes, demand: e.total}
	policy := s.policy(e)
	if policy == nil || policy.Fault != nil || e.fault != nil {
		return a
	}
	if len(flavors) > 0 {
		a.demand = quota.ByFlavor(e.gang.Spec.PodSets, flavors)
	}
	if !e.active {
		a.quotaDemand = s.quotaDemand(e)
	}
	a.overLimit = cmp.Or((*quota.Usage)(nil).Excess(policy, e.payer(), a.demand), a.quotaDemand.ExcessAlone())
	for _, set := range e.gang.Spec.PodSets {
		added := policy.Rules.Tolerations
		if flavor := s.flavors[flavors[set.Name]]; flavor != nil {
			added = slices.Concat(added, flavor.Spec.Tolerations)
		}
		if len(added) > 0 {
			set.Constraints.Tolerations, a.shapes = slices.Concat(set.Constraints.Tolerations, added), maps.Clone(a.shapes)
			a.shapes[set.Name], _ = s.cluster.NewShape(e.key.Namespace, set) // The set has a shape already, and no toleration can fail it.
		}
	}
	return a
}

// applicantWith returns a gang as an applicant for given flavors, as when it has been admitted on them.
func (s *snapshot) applicantWith(e *entry, flavors map[string]string) *applicant {
	if e.choices.epoch == s.epochOf(e) && !e.active {
		for _, a := range e.choices.value.applicants {
			if maps.Equal(a.flavors, flavors) {
				return a
			}
		}
	}
	return s.newApplicant(e, flavors)
}

// request asks for room for a gang's members, but for those that keep the given assignments.
func (s *snapshot) request(a *applicant, kept ...gangs.Assignment) placement.Request {
	request := s.plainRequest(a, kept...)
	request.Access = s.accessAt(a, s.now)
	return request
}

// plainRequest is a request that leaves out what holds only for a time.
func (s *snapshot) plainRequest(a *applicant, kept ...gangs.Assignment) placement.Request {
	request := placement.Request{Pool: labels.Nothing(), Avoid: a.gang.Status.Memory.AvoidNodes, Topology: a.gang.Spec.Topology, Beside: kept}
	if policy := s.policy(a.entry); policy != nil && policy.Fault == nil {
		request.Pool = policy.Nodes
	}
	if a.pinned != nil {
		request.Pin = a.pinned.pin
	}
	if a.extends != nil {
		request.Beside = a.extends.planned()
	}
	placed := map[string]int{}
	for _, assignment := range kept {
		placed[assignment.PodSet]++
	}
	for _, set := range a.gang.Spec.PodSets {
		group := placement.Group{Shape: a.shapes[set.Name], Count: max(0, int(set.Count)-placed[set.Name])}
		// A running gang whose Flavor was deleted may still replace its members. Their own selectors keep them on that hardware.
		if flavor := a.flavors[set.Name]; s.flavors[flavor] != nil {
			group.Flavor = flavor
		}
		request.Groups = append(request.Groups, group)
	}
	return request
}

// leaveOut takes the pod sets that match out of a gang's request.
func leaveOut(request placement.Request, gang *v1.Gang, matches func(v1.PodSet) bool) placement.Request {
	request.Groups = slices.Clone(request.Groups)
	for i, set := range gang.Spec.PodSets {
		if matches(set) {
			request.Groups[i].Count = 0
		}
	}
	return request
}

// shortfallOnEmptyNodes returns why a gang would not fit even if nothing else ran, or nil.
func (s *snapshot) shortfallOnEmptyNodes(ctx context.Context, a *applicant) *placement.Shortfall {
	// Empty nodes lack the pods that it needs.
	if !a.triedOnEmpty && a.pinned == nil && !a.needsOtherPods {
		request := s.plainRequest(a)
		shortfall := s.empty.Fits(ctx, request)
		if s.meter.Stopped(ctx) {
			return nil
		}
		if a.emptyShortfall, a.triedOnEmpty = shortfall, true; shortfall != nil && shortfall.Placed == 0 {
			a.largestNode = s.empty.MostAllocatable(request.Pool, shortfall)
		}
	}
	return a.emptyShortfall
}

// contend reports whether two gangs could use the same node.
func (s *snapshot) contend(ctx context.Context, a, b *applicant) bool {
	others := s.suitableFor(ctx, b)
	for node := range s.suitableFor(ctx, a) {
		if others.Has(node) {
			return true
		}
	}
	return false
}

func (s *snapshot) suitableFor(ctx context.Context, a *applicant) sets.Set[string] {
	if a.suitable != nil {
		return a.suitable
	}
	var suitable sets.Set[string]
	// The gang whose turn it is must not pay for another gang's rules. Nodes that are left unchecked count as suitable for neither.
	s.meter.Within(s.newBudgets(1), func() { suitable = s.empty.Suitable(ctx, s.plainRequest(a)) })
	a.suitable = suitable
	return suitable
}
