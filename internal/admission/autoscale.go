package admission

import (
	"context"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

// orScaleUp admits a gang that lacks only nodes with no seats, if its queue has an autoscaler.
func (p *pass) orScaleUp(ctx context.Context, e *entry, blocked ledger.Verdict, lack string) ledger.Verdict {
	if p.policy(e).Capacity != v1.CapacityAutoscaled {
		return blocked
	}
	if excess := p.usage.Excess(p.policy(e), e.demand); excess != nil {
		return queueFull(excess)
	}
	// It takes no node yet, but it does take quota.
	passed, hindered := p.passBookings(ctx, e, nil)
	if hindered != nil {
		return hindered.refuse(e, p.now)
	}
	return ledger.Verdict{Decision: ledger.Admit, Placement: &v1.Placement{Pending: true}, Passed: passed, Message: lack}
}

// seatPending places a gang whose pods wait for nodes, once all of them fit. It evicts nobody.
func (p *pass) seatPending(ctx context.Context, e *entry) ledger.Verdict {
	p.lift(holding{entry: e})
	defer p.lower(holding{entry: e})
	verdict := p.offer(ctx, e, e.request(p.policy(e), nil))
	if verdict.Decision == ledger.Admit {
		verdict.Decision, verdict.Placement.Revision = ledger.Replan, e.gang.Status.Placement.Revision+1
	}
	return verdict
}
