package admission

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// Changed reports whether Decide might decide otherwise than it last did, time aside.
func (p *Planner) Changed() bool { return p.changed }

// Decide posts a verdict for every gang that needs one, and returns when to
// decide again if nothing changes. Zero means never.
func (p *Planner) Decide(ctx context.Context, now time.Time) (wake time.Time) {
	for e := range p.stale {
		p.settle(e)
	}
	for {
		p.changed = false
		pass := &pass{Planner: p, now: now, refusals: map[string]ledger.Verdict{}}
		pass.replanRefused(ctx)
		if pass.walkLine(ctx) {
			return pass.wake
		}
	}
}

// pass is one walk down the line.
type pass struct {
	*Planner
	now, wake time.Time
	// refusals holds the verdict for each class that has been refused. Room only shrinks during a pass.
	refusals map[string]ledger.Verdict
	// personal says that the refusal being worked out holds for one gang only.
	personal bool
}

// walkLine decides on each waiting gang in order. It stops short if held room
// was given up, since those ahead must have the first chance at that.
func (p *pass) walkLine(ctx context.Context) (finished bool) {
	for _, e := range p.line {
		if e.verdict.Decision == ledger.Admit {
			continue
		}
		reserved := e.reserved
		p.personal = reserved != nil || p.now.Before(e.mayEvictAt) || e.fault != nil
		verdict, known := p.refusals[e.class]
		if !known || p.personal {
			verdict = p.decide(ctx, e)
		}
		if verdict.Placement == nil && !p.personal {
			p.refusals[e.class] = verdict
		}
		p.deliver(e, verdict)
		if reserved != nil && e.reserved == nil && !slices.Equal(reserved, gangs.Seats(verdict.Placement)) {
			return false
		}
	}
	return true
}

// decide admits a gang, makes room for it, or says why it waits.
func (p *pass) decide(ctx context.Context, e *entry) ledger.Verdict {
	reserved := e.reserved
	if reserved != nil {
		e.reserved = nil
		p.settle(e)
	}
	policy, found := p.queues[e.gang.Spec.Queue]
	if verdict, barred := p.barred(e, policy, found); barred {
		return verdict
	}
	seats, blocked := p.fit(ctx, e, policy, p.usage[e.gang.Spec.Queue])
	if seats != nil {
		e.losses = 0
		return ledger.Verdict{Decision: ledger.Admit, Placement: gangs.Placement(seats)}
	}
	if misfit := p.misfit(ctx, e, policy); misfit != nil {
		return wait(v1.ReasonNeverFits, "even on empty nodes, it %s", misfit)
	}
	return p.makeRoom(ctx, e, policy, reserved, blocked)
}

// barred reports what keeps a gang out however much room there is.
func (p *pass) barred(e *entry, policy quota.Policy, found bool) (ledger.Verdict, bool) {
	queue := e.gang.Spec.Queue
	switch {
	case e.fault != nil:
		return wait(v1.ReasonInvalidJob, "%v", e.fault), true
	case !found:
		return wait(v1.ReasonQueueNotFound, "there is no Queue named %s", queue), true
	case policy.Fault != nil:
		return wait(v1.ReasonQueueInvalid, "queue %s is invalid: %v", queue, policy.Fault), true
	case !policy.Namespaces.Matches(p.namespaces[e.gang.Namespace]):
		return wait(v1.ReasonNamespaceNotAllowed, "queue %s takes jobs only from namespaces with %s", queue, policy.Namespaces), true
	case policy.Paused:
		return wait(v1.ReasonQueuePaused, "queue %s is paused", queue), true
	}
	if excess := quota.Exceeds(policy.Limit, nil, e.demand); excess != nil {
		return wait(v1.ReasonNeverFits, "needs %s %s; the limit of queue %s is %s", &excess.Needed, excess.Resource, queue, &excess.Limit), true
	}
	return ledger.Verdict{}, false
}

// fit returns seats for a gang if its queue, with the given usage, and the nodes both have room.
func (p *pass) fit(ctx context.Context, e *entry, policy quota.Policy, used corev1.ResourceList) ([]gangs.Seat, ledger.Verdict) {
	if excess := quota.Exceeds(policy.Limit, used, e.demand); excess != nil {
		return nil, wait(v1.ReasonQueueFull, "needs %s %s; queue %s uses %s of its limit of %s",
			&excess.Needed, excess.Resource, e.gang.Spec.Queue, &excess.Used, &excess.Limit)
	}
	seats, shortfall := p.cluster.Place(ctx, e.request(policy, nil))
	if shortfall != nil {
		p.personal = p.personal || shortfall.BetweenPods
		return nil, wait(v1.ReasonNoRoom, "%s", shortfall)
	}
	return seats, ledger.Verdict{}
}

// misfit returns why a gang would not fit even on empty nodes, or nil.
func (p *pass) misfit(ctx context.Context, e *entry, policy quota.Policy) *placement.Shortfall {
	for _, shape := range e.shapes {
		if shape.NeedsCompany() {
			return nil // Empty nodes lack the pods that it needs.
		}
	}
	if e.misfitEpoch != p.epoch {
		_, e.misfit = p.bare.Place(ctx, e.request(policy, nil))
		e.misfitEpoch = p.epoch
	}
	p.personal = p.personal || (e.misfit != nil && e.misfit.BetweenPods)
	return e.misfit
}

// reached reports whether an instant has come, and otherwise asks to be woken then.
func (p *pass) reached(instant time.Time) bool {
	if !p.now.Before(instant) {
		return true
	}
	if p.wake.IsZero() || instant.Before(p.wake) {
		p.wake = instant
	}
	return false
}

func wait(reason v1.Reason, format string, values ...any) ledger.Verdict {
	return ledger.Verdict{Decision: ledger.Wait, Reason: reason, Message: fmt.Sprintf(format, values...)}
}
