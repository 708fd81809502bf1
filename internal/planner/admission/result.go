package admission

import (
	"cmp"
	"fmt"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// result is a decision on one gang, with what the decision was based on.
type result struct {
	gangs.Decision
	basis
	// victims are the gangs that this decision has chosen to evict.
	victims []*entry
	// taken holds the shares that are taken from each victim that goes on without them.
	taken map[*entry][]*entry
	// shortfall is set if the nodes lacked room.
	shortfall *placement.Shortfall
	// settled says that no search for victims is needed.
	settled bool
}

// basis is what a rejection depended on, beyond the gang's class. It says which other gangs can share the rejection.
type basis struct {
	// specific says that the rejection holds for this gang alone, as when it depends on the labels of its pods.
	specific bool
	// booking is the last booking that denied the gang its room, or nil.
	booking *booking
}

// then combines the bases of two checks, in the order in which they were made.
func (b basis) then(later basis) basis {
	return basis{specific: b.specific || later.specific, booking: cmp.Or(later.booking, b.booking)}
}

// after returns the result, with the basis of an earlier check added.
func (r result) after(earlier basis) result {
	r.basis = earlier.then(r.basis)
	return r
}

// final returns a rejection that no search for victims could change.
func (r result) final() result {
	r.settled = true
	return r
}

func wait(reason v1.Reason, format string, values ...any) result {
	return result{Decision: gangs.Decision{Action: gangs.Wait, Reason: reason, Message: fmt.Sprintf(format, values...)}}
}

// overQuota rejects a gang for a limit that it would exceed now.
func overQuota(excess *quota.Excess) result {
	if excess.ResourceQuota != "" {
		return wait(v1.ReasonNamespaceQuotaFull, "needs %s %s; its namespace uses %s of the %s that ResourceQuota %s allows",
			&excess.Needed, excess.Resource, &excess.Used, &excess.Limit, excess.ResourceQuota)
	}
	if excess.PerUser {
		return wait(v1.ReasonUserLimitReached, "needs %s %s; its submitter uses %s of the %s that queue %s allows each user",
			&excess.Needed, excess.Resource, &excess.Used, &excess.Limit, excess.Queue)
	}
	return wait(v1.ReasonQueueFull, "needs %s %s; queue %s uses %s of its limit of %s", &excess.Needed, excess.FlavorResource, excess.Queue, &excess.Used, &excess.Limit)
}

// overLimit rejects a gang for a limit that it exceeds all by itself.
func overLimit(excess *quota.Excess) result {
	if excess.ResourceQuota != "" {
		return wait(v1.ReasonNeverFits, "needs %s %s; ResourceQuota %s allows its namespace %s", &excess.Needed, excess.Resource, excess.ResourceQuota, &excess.Limit)
	}
	if excess.PerUser {
		return wait(v1.ReasonNeverFits, "needs %s %s; queue %s allows each user %s", &excess.Needed, excess.Resource, excess.Queue, &excess.Limit)
	}
	return wait(v1.ReasonNeverFits, "needs %s %s; the limit of queue %s is %s", &excess.Needed, excess.FlavorResource, excess.Queue, &excess.Limit)
}
