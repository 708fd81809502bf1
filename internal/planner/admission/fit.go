package admission

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// fit returns an assignment for each of a gang's members, if its queues and the nodes both have room. Otherwise it returns the rejection.
func (s *snapshot) fit(ctx context.Context, e *entry, request placement.Request) ([]gangs.Assignment, result) {
	if excess := s.excess(e); excess != nil {
		return nil, queueFull(excess)
	}
	assignments, shortfall := s.cluster.Place(ctx, request)
	if shortfall != nil {
		rejection := wait(v1.ReasonNoRoom, "%s", shortfall)
		rejection.specific = shortfall.BetweenPods
		return nil, rejection
	}
	return assignments, result{}
}

// excess returns the limit that a gang would take one of its queues past, or nil.
func (s *snapshot) excess(e *entry) *quota.Excess { return s.usage.Excess(s.policy(e), e.demand) }

// request asks for room for a gang's members, but for those that keep the given assignments.
func (s *snapshot) request(e *entry, kept ...gangs.Assignment) placement.Request {
	request := placement.Request{Pool: labels.Nothing(), Avoid: e.gang.Status.Memory.AvoidNodes, Topology: e.gang.Spec.Topology}
	if policy := s.policy(e); policy != nil && policy.Fault == nil {
		request.Pool = policy.Nodes
	}
	placed := map[string]int{}
	for _, assignment := range kept {
		placed[assignment.PodSet]++
		request.Beside = append(request.Beside, assignment.Node)
	}
	for _, set := range e.gang.Spec.PodSets {
		request.Groups = append(request.Groups, placement.Group{Shape: e.shapes[set.Name], Count: max(0, int(set.Count)-placed[set.Name])})
	}
	return request
}

// shortfallOnEmptyNodes returns why a gang would not fit even if nothing else ran, or nil.
func (s *snapshot) shortfallOnEmptyNodes(ctx context.Context, e *entry) *placement.Shortfall {
	for _, shape := range e.shapes {
		if shape.HasPodAffinity() {
			return nil // Empty nodes lack the pods that it needs.
		}
	}
	return e.emptyShortfall.get(s.epoch, func() *placement.Shortfall {
		_, shortfall := s.empty.Place(ctx, s.request(e))
		return shortfall
	})
}

// contend reports whether two gangs could use the same node.
func (s *snapshot) contend(ctx context.Context, a, b *entry) bool {
	suitable := func(e *entry) sets.Set[string] {
		return e.suitable.get(s.epoch, func() sets.Set[string] { return s.empty.Suitable(ctx, s.request(e)) })
	}
	others := suitable(b)
	for node := range suitable(a) {
		if others.Has(node) {
			return true
		}
	}
	return false
}

// perEpoch is an answer about the empty nodes, which holds until the snapshot's epoch changes.
type perEpoch[T any] struct {
	value T
	epoch int
}

func (p *perEpoch[T]) get(epoch int, compute func() T) T {
	if p.epoch != epoch {
		p.value, p.epoch = compute(), epoch
	}
	return p.value
}
