// Package binding is the kube-scheduler plugin that binds a gang as it was planned. Each member is bound to its assigned node. No
// member of a wave is bound until the whole wave can be.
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
	_ fwk.PostBindPlugin    = (*GangPlan)(nil)
)

// GangPlan is the scheduler plugin. It lets a pod be scheduled only if Waves has a Ticket for the pod. A pod that merely carries a
// gang's label never gets a Ticket.
type GangPlan struct {
	waves    *Waves
	nominees nominees
}

// New returns the plugin. It must be called before the handle's informers start.
func New(waves *Waves, handle fwk.Handle) (*GangPlan, error) {
	nominees, err := watchNominees(handle)
	return &GangPlan{waves: waves, nominees: nominees}, err
}

// Name implements fwk.Plugin.
func (*GangPlan) Name() string { return Name }

func noTicket() *fwk.Status {
	return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "waiting for the rest of its gang")
}

// PreEnqueue keeps a pod out of the active queue until its wave is open and the members before it are reserved.
func (p *GangPlan) PreEnqueue(_ context.Context, pod *corev1.Pod) *fwk.Status {
	if _, ok := p.waves.Turn(pod.UID); !ok {
		return noTicket()
	}
	return nil
}

// EventsToRegister registers no event, because Waves activates each pod when its turn comes.
func (*GangPlan) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return nil, nil
}

// PreFilter narrows the search to the planned node.
func (p *GangPlan) PreFilter(_ context.Context, state fwk.CycleState, pod *corev1.Pod, _ []fwk.NodeInfo) (*fwk.PreFilterResult, *fwk.Status) {
	ticket, ok := p.waves.Turn(pod.UID)
	if !ok {
		return nil, noTicket()
	}
	state.Write(Name, ticketState{ticket})
	return &fwk.PreFilterResult{NodeNames: sets.New(ticket.Node())}, nil
}

// PreFilterExtensions implements fwk.PreFilterPlugin.
func (*GangPlan) PreFilterExtensions() fwk.PreFilterExtensions { return nil }

// Filter rejects every node but the assigned node. PreFilter is not enough, because the scheduler tries a pod's nominated node
// regardless of PreFilter's result.
func (p *GangPlan) Filter(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, node fwk.NodeInfo) *fwk.Status {
	if ticket, ok := ticketIn(state); !ok || ticket.Node() != node.Node().Name {
		return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were not in the gang's plan")
	}
	return p.nominees.filter(ctx, state, pod, node)
}

// PostFilter asks for a new plan when a member fails the filters on its assigned node.
//
// This plugin's PreFilter runs last. If another PreFilter rejects the pod, as while the pod's claims are being created, the cycle has
// no ticket. The scheduler then simply retries the pod.
func (*GangPlan) PostFilter(_ context.Context, state fwk.CycleState, _ *corev1.Pod, statuses fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	if ticket, ok := ticketIn(state); ok {
		ticket.Refuse(statuses.Get(ticket.Node()).Message())
	}
	return nil, fwk.NewStatus(fwk.Unschedulable)
}

// Reserve activates the next member of the wave.
func (*GangPlan) Reserve(_ context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) *fwk.Status {
	ticket, ok := ticketIn(state)
	if !ok {
		return noTicket()
	}
	ticket.Reserved()
	return nil
}

// Unreserve rolls the wave back if a member fails before the barrier in Bind. After the barrier, other members may already be bound,
// so the scheduler retries the member on its assigned node instead.
func (*GangPlan) Unreserve(_ context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) {
	endBinding(state)
	if ticket, ok := ticketIn(state); ok && !ticket.Released() {
		ticket.Refuse("its volumes or devices could not be prepared")
	}
}

// Bind is the barrier: it waits until the whole wave is ready, and then leaves the pod to the default binder. A barrier at Permit
// would come before volumes are provisioned, time out after 15 minutes, and cost a status write for each pod.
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
	ticket.wave.binding <- struct{}{}
	state.Write(bindingKey, ticketState{ticket})
	return fwk.NewStatus(fwk.Skip)
}

// PostBind lets the wave's next binding go.
func (*GangPlan) PostBind(_ context.Context, state fwk.CycleState, _ *corev1.Pod, _ string) {
	endBinding(state)
}

// bindingKey is in a cycle's state while the cycle holds one of its wave's tokens. The scheduler calls either PostBind or Unreserve.
const bindingKey = Name + "/binding"

func endBinding(state fwk.CycleState) {
	if data, err := state.Read(bindingKey); err == nil {
		state.Delete(bindingKey)
		<-data.(ticketState).wave.binding
	}
}

// ticketState stores a ticket in a scheduling cycle's state. The cycle thus keeps acting on its own wave, even if a newer wave is opened.
type ticketState struct{ Ticket }

func (h ticketState) Clone() fwk.StateData { return h }

func ticketIn(state fwk.CycleState) (Ticket, bool) {
	data, err := state.Read(Name)
	if err != nil {
		return Ticket{}, false
	}
	return data.(ticketState).Ticket, true
}
