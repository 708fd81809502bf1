// Package plugin is the scheduler-framework plugin that binds a gang to its
// plan: each member to its own assignment, and all of a wave or none.
package binding

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
)

// Name is the plugin's name in a scheduler profile.
const Name = "GangPlan"

var (
	_ fwk.PreEnqueuePlugin  = (*GangPlan)(nil)
	_ fwk.EnqueueExtensions = (*GangPlan)(nil)
	_ fwk.PreFilterPlugin   = (*GangPlan)(nil)
	_ fwk.FilterPlugin      = (*GangPlan)(nil)
	_ fwk.PostFilterPlugin  = (*GangPlan)(nil)
	_ fwk.ReservePlugin     = (*GangPlan)(nil)
	_ fwk.BindPlugin        = (*GangPlan)(nil)
)

// GangPlan lets a pod through only on a ticket from the ledger. A pod that
// merely carries a gang's label never gets one.
type GangPlan struct {
	waves *Waves
}

// New returns the plugin.
func New(waves *Waves) *GangPlan { return &GangPlan{waves: waves} }

// Name implements fwk.Plugin.
func (*GangPlan) Name() string { return Name }

func noTicket() *fwk.Status {
	return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "waiting for the rest of its gang")
}

// PreEnqueue holds a pod until its wave exists and its turn has come.
func (p *GangPlan) PreEnqueue(_ context.Context, pod *corev1.Pod) *fwk.Status {
	if _, ok := p.waves.Turn(pod.UID); !ok {
		return noTicket()
	}
	return nil
}

// EventsToRegister names no event: the ledger activates each pod in its turn.
func (*GangPlan) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return nil, nil
}

// PreFilter narrows the search to the planned node.
func (p *GangPlan) PreFilter(_ context.Context, state fwk.CycleState, pod *corev1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	ticket, ok := p.waves.Turn(pod.UID)
	if !ok {
		return nil, noTicket()
	}
	state.Write(Name, held{ticket})
	return &fwk.PreFilterResult{NodeNames: sets.New(ticket.Node())}, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (*GangPlan) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// Filter enforces the plan on a nominated node too, which is tried before PreFilter's narrowing.
func (*GangPlan) Filter(_ context.Context, state fwk.CycleState, _ *corev1.Pod, node fwk.NodeInfo) *fwk.Status {
	if ticket, ok := ticketIn(state); !ok || ticket.Node() != node.Node().Name {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were not in the gang's plan")
	}
	return nil
}

// PostFilter asks for a new plan when the planned node refuses a member.
//
// The plugin's PreFilter runs last. So a pod that no node could take yet, as
// while its claims are being created, has no ticket here and is simply retried.
func (*GangPlan) PostFilter(_ context.Context, state fwk.CycleState, _ *corev1.Pod, statuses fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	if ticket, ok := ticketIn(state); ok {
		ticket.Refuse(statuses.Get(ticket.Node()).Message())
	}
	return nil, fwk.NewStatus(fwk.Unschedulable)
}

// Reserve calls up the next member.
func (*GangPlan) Reserve(_ context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) *fwk.Status {
	ticket, ok := ticketIn(state)
	if !ok {
		return noTicket()
	}
	ticket.Reserved()
	return nil
}

// Unreserve rolls the wave back if a member fails before the barrier. After it,
// others may be bound, so the scheduler tries the member again on its assignment.
func (*GangPlan) Unreserve(_ context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) {
	if ticket, ok := ticketIn(state); ok && !ticket.Released() {
		ticket.Refuse("its volumes or devices could not be prepared")
	}
}

// Bind is the barrier: it leaves the pod to the default binder once the whole
// wave is ready. A barrier at Permit would come before volumes are provisioned,
// time out after 15 minutes, and cost a status write for each pod.
func (*GangPlan) Bind(ctx context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) *fwk.Status {
	ticket, ok := ticketIn(state)
	if !ok {
		return noTicket()
	}
	select {
	case <-ticket.Ready():
	case <-ctx.Done():
	}
	if !ticket.Released() {
		return fwk.NewStatus(fwk.Unschedulable, "the rest of its gang could not be bound")
	}
	return fwk.NewStatus(fwk.Skip)
}

// held is a ticket in a scheduling cycle's state, so that the cycle acts on the wave that it began in.
type held struct{ Ticket }

func (h held) Clone() fwk.StateData { return h }

func ticketIn(state fwk.CycleState) (Ticket, bool) {
	data, err := state.Read(Name)
	if err != nil {
		return Ticket{}, false
	}
	return data.(held).Ticket, true
}
