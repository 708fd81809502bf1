package admission

import (
	"context"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// fit returns an assignment for each of a gang's members, if its quotas and the nodes all have room. Otherwise it returns the rejection.
func (s *snapshot) fit(ctx context.Context, a *applicant, request placement.Request) ([]gangs.Assignment, result) {
	if excess := s.excess(a); excess != nil {
		return nil, overQuota(excess)
	}
	assignments, shortfall := s.place(ctx, a, request)
	if shortfall == nil {
		return assignments, result{}
	}
	rejection := wait(v1.ReasonNoRoom, "%s", shortfall)
	if a.pinned != nil && a.pinned.rejection.Reason == v1.ReasonNoRoom {
		rejection.Message = a.pinned.rejection.Message
	}
	rejection.specific, rejection.shortfall = shortfall.BetweenPods, shortfall
	return nil, rejection
}

// place looks only at the nodes.
func (s *snapshot) place(ctx context.Context, a *applicant, request placement.Request) ([]gangs.Assignment, *placement.Shortfall) {
	if a.pinned != nil && s.awaitsOthers(a.pinned) {
		return nil, &placement.Shortfall{Group: request.Groups[0], BetweenPods: true, Pinned: true}
	}
	return s.cluster.Place(ctx, request)
}

// excess returns the limit that a gang would take one of its queues or its namespace past, or nil.
func (s *snapshot) excess(a *applicant) *quota.Excess {
	if excess := s.queueExcess(a); excess != nil {
		return excess
	}
	return a.quotaDemand.Excess()
}
