package admission

import (
	"context"

	"k8s.io/klog/v2"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// decisionLevel is the verbosity at which the log tells why this gang, these nodes and these victims.
const decisionLevel = 3

func (c *cycle) logAdmission(ctx context.Context, a *applicant, decision gangs.Decision) {
	logger := klog.FromContext(ctx).V(decisionLevel)
	if !logger.Enabled() {
		return
	}
	e, request := a.entry, c.bookings.avoidingBookedNodes(a, c.request(a))
	logger.Info("Admitting gang", "gang", klog.KObj(e.gang), "queue", e.gang.Spec.Queue,
		"fairShares", c.lines.shares.OfQueue(c.policy(e)), "userShare", c.lines.shares.OfUser(c.policy(e), e.user).Share,
		"priority", c.priority(e), "queuedAt", e.gang.Spec.QueuedAt.Time,
		"gangsTriedBefore", len(c.waiting)+int(c.skipped), "bookingsPassed", len(decision.Passed),
		"flavors", a.flavors, "topology", request.Topology, "nodes", c.cluster.ExplainNodes(request, gangs.Assignments(decision.Placement)))
}

func (v *evictor) logEviction(ctx context.Context, preemptor, victim *entry, candidates *candidateSet) {
	if logger := klog.FromContext(ctx).V(decisionLevel); logger.Enabled() {
		logger.Info("Evicting gang", "gang", klog.KObj(victim.gang), "preemptor", klog.KObj(preemptor.gang), "rule", candidates.reasons[victim],
			"cost", v.cost(victim), "candidates", len(candidates.eligible), "protected", candidates.protected)
	}
}

func logWait(ctx context.Context, w waiter) {
	if logger := klog.FromContext(ctx).V(decisionLevel); logger.Enabled() {
		logger.Info("Gang waits", "gang", klog.KObj(w.gang), "position", w.Outlook.Position, "reason", w.Reason, "message", w.Message)
	}
}
