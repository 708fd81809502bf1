package binding

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// PodAssignment pairs an unbound member with its assignment.
type PodAssignment struct {
	Pod        *corev1.Pod
	Assignment gangs.Assignment
}

// BindFailure reports that kube-scheduler refused to put a member on its assigned node.
type BindFailure struct {
	Gang              types.NamespacedName
	Attempt, Revision int32
	Assignment        gangs.Assignment
	Message           string
	// Accepted are the assignments of the wave's other members that kube-scheduler had already reserved.
	Accepted []gangs.Assignment
}

// Waves holds, for each gang, the members that are being bound together. The gang controller opens and closes waves. The scheduler
// plugin takes each wave's members through scheduling, in order.
type Waves struct {
	mu       sync.Mutex
	byGang   map[types.NamespacedName]*wave
	byPod    map[types.UID]Ticket
	activate func(*corev1.Pod)
	refused  func(BindFailure)
}

type wave struct {
	gang              types.NamespacedName
	attempt, revision int32
	assigned          []PodAssignment
	// reserved counts the members that have passed the filters. Members are scheduled one at a time in the planned order, because
	// rules between pods, such as affinity, may hold only in that order.
	reserved int
	ready    map[int]struct{}
	released bool
	broken   bool
	settled  chan struct{}
	// binding holds a token for each member whose binding is on its way.
	binding chan struct{}
}

// maxBindingsInFlight bounds the bindings of one wave that wait at the client's rate limiter. Another gang's bindings queue behind them.
const maxBindingsInFlight = 48

// Ticket is one member's place in a wave.
type Ticket struct {
	waves *Waves
	wave  *wave
	index int
}

// NewWaves returns a Waves with no open wave. activate asks the scheduler to try a pod now. refused tells the admission loop that a
// gang needs a new plan.
func NewWaves(activate func(*corev1.Pod), refused func(BindFailure)) *Waves {
	return &Waves{
		byGang:   map[types.NamespacedName]*wave{},
		byPod:    map[types.UID]Ticket{},
		activate: activate,
		refused:  refused,
	}
}

// Busy reports whether the gang's last wave must not be replaced yet. That is so while the wave is under way, and after it was refused
// until a new plan comes. unbound holds the members that still wait for a node.
func (w *Waves) Busy(gang *v1.Gang, unbound map[types.UID]bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	last := w.byGang[gangs.Key(gang)]
	if last == nil || last.attempt != gang.Status.Attempts || last.revision != gang.Status.Placement.Revision {
		return false
	}
	waits := func(member PodAssignment) bool { return unbound[member.Pod.UID] }
	switch {
	case last.broken:
		return true
	case last.released:
		return slices.ContainsFunc(last.assigned, waits)
	default:
		return !slices.ContainsFunc(last.assigned, func(member PodAssignment) bool { return !waits(member) })
	}
}

// Open closes the gang's last wave, and opens a new wave of the assigned pods, if there are any.
func (w *Waves) Open(gang *v1.Gang, assigned []PodAssignment) {
	key := gangs.Key(gang)
	w.Close(key)
	if len(assigned) == 0 {
		return
	}
	opened := &wave{
		gang: key, attempt: gang.Status.Attempts, revision: gang.Status.Placement.Revision,
		assigned: assigned, ready: map[int]struct{}{}, settled: make(chan struct{}), binding: make(chan struct{}, maxBindingsInFlight),
	}
	w.mu.Lock()
	w.byGang[key] = opened
	for i, member := range assigned {
		w.byPod[member.Pod.UID] = Ticket{waves: w, wave: opened, index: i}
	}
	w.mu.Unlock()
	w.activate(assigned[0].Pod)
}

// Close drops the gang's wave. Members that have not passed the barrier will not be bound.
func (w *Waves) Close(key types.NamespacedName) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := w.byGang[key]; last != nil {
		last.breakUp()
		for _, member := range last.assigned {
			delete(w.byPod, member.Pod.UID)
		}
		delete(w.byGang, key)
	}
}

func (v *wave) breakUp() {
	if !v.broken && !v.released {
		close(v.settled)
	}
	v.broken = true
}

// Turn returns a pod's ticket, if every member before it has been reserved.
func (w *Waves) Turn(pod types.UID) (Ticket, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	ticket, found := w.byPod[pod]
	return ticket, found && !ticket.wave.broken && ticket.index <= ticket.wave.reserved
}

// Node returns the node that the member is to be bound to.
func (t Ticket) Node() string {
	return t.wave.assigned[t.index].Assignment.Node
}

// Reserved records that the member has passed the filters, and activates the next member.
func (t Ticket) Reserved() {
	t.waves.mu.Lock()
	advanced := t.index == t.wave.reserved
	if advanced {
		t.wave.reserved++
	}
	t.waves.mu.Unlock()
	if next := t.index + 1; advanced && next < len(t.wave.assigned) {
		t.waves.activate(t.wave.assigned[next].Pod)
	}
}

// Ready records that the member has reached the barrier. The returned channel is closed once every member has reached the barrier, or
// once the wave is broken.
func (t Ticket) Ready() <-chan struct{} {
	t.waves.mu.Lock()
	defer t.waves.mu.Unlock()
	v := t.wave
	v.ready[t.index] = struct{}{}
	if len(v.ready) == len(v.assigned) && !v.released && !v.broken {
		v.released = true
		close(v.settled)
	}
	return v.settled
}

// Released reports whether the whole wave became ready.
func (t Ticket) Released() bool {
	t.waves.mu.Lock()
	defer t.waves.mu.Unlock()
	return t.wave.released
}

// Refuse breaks the wave, because the member can't be bound to its assigned node. Only a wave's first failure is reported.
func (t Ticket) Refuse(message string) {
	v := t.wave
	t.waves.mu.Lock()
	first := !v.broken
	v.breakUp()
	reserved := v.reserved
	t.waves.mu.Unlock()
	if !first {
		return
	}
	refusal := BindFailure{Gang: v.gang, Attempt: v.attempt, Revision: v.revision, Assignment: v.assigned[t.index].Assignment, Message: message}
	for i, member := range v.assigned[:reserved] {
		if i != t.index {
			refusal.Accepted = append(refusal.Accepted, member.Assignment)
		}
	}
	t.waves.refused(refusal)
}
