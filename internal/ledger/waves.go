package ledger

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

// Guest is an unbound member with the seat that it is to take.
type Guest struct {
	Pod  *corev1.Pod
	Seat gangs.Seat
}

// Refusal reports that kube-scheduler would not give a member its seat.
type Refusal struct {
	Gang              types.NamespacedName
	Attempt, Revision int32
	Seat              gangs.Seat
	Message           string
	// Accepted are the seats that it did give to the members before.
	Accepted []gangs.Seat
}

// Vacancy asks for a new plan for the members of an attempt that have no node, before they are offered their seats.
type Vacancy struct {
	Gang              types.NamespacedName
	Attempt, Revision int32
	// Bound counts the members on each seat, and Avoid and Exclude name nodes. The planner's own watches may lag behind these.
	Bound          map[gangs.Seat]int
	Avoid, Exclude []string
	// Unfit says why the old seats won't do. If it is empty they will, and others are only preferred.
	Unfit string
}

// Waves holds, for each gang, the members that are being bound together. The
// gang controller opens and closes waves; the scheduler plugin walks them.
type Waves struct {
	mu       sync.Mutex
	byGang   map[types.NamespacedName]*wave
	byPod    map[types.UID]Ticket
	activate func(*corev1.Pod)
	refused  func(Refusal)
}

type wave struct {
	gang              types.NamespacedName
	attempt, revision int32
	guests            []Guest
	// reserved counts the guests that passed the filters. They go one at a time
	// in the planned order, as rules between pods may hold in no other.
	reserved int
	ready    map[int]struct{}
	released bool
	broken   bool
	settled  chan struct{}
}

// Ticket is one member's place in a wave.
type Ticket struct {
	waves *Waves
	wave  *wave
	index int
}

// NewWaves returns an empty set. activate asks the scheduler to try a pod now;
// refused tells the admission loop that a gang needs a new plan.
func NewWaves(activate func(*corev1.Pod), refused func(Refusal)) *Waves {
	return &Waves{
		byGang:   map[types.NamespacedName]*wave{},
		byPod:    map[types.UID]Ticket{},
		activate: activate,
		refused:  refused,
	}
}

// Busy reports whether the gang's last wave should be left alone: it is under
// way, or it was refused and no new plan has come. unbound holds the members
// that still wait for a node.
func (w *Waves) Busy(gang *v1.Gang, unbound map[types.UID]bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	last := w.byGang[gangs.Key(gang)]
	if last == nil || last.attempt != gang.Status.Attempts || last.revision != gang.Status.Placement.Revision {
		return false
	}
	waits := func(guest Guest) bool { return unbound[guest.Pod.UID] }
	switch {
	case last.broken:
		return true
	case last.released:
		return slices.ContainsFunc(last.guests, waits)
	default:
		return !slices.ContainsFunc(last.guests, func(guest Guest) bool { return !waits(guest) })
	}
}

// Open replaces the gang's wave. With no guests it only closes the last.
func (w *Waves) Open(gang *v1.Gang, guests []Guest) {
	key := gangs.Key(gang)
	w.Close(key)
	if len(guests) == 0 {
		return
	}
	opened := &wave{
		gang: key, attempt: gang.Status.Attempts, revision: gang.Status.Placement.Revision,
		guests: guests, ready: map[int]struct{}{}, settled: make(chan struct{}),
	}
	w.mu.Lock()
	w.byGang[key] = opened
	for i, guest := range guests {
		w.byPod[guest.Pod.UID] = Ticket{waves: w, wave: opened, index: i}
	}
	w.mu.Unlock()
	w.activate(guests[0].Pod)
}

// Close turns away the gang's members that are not yet being bound.
func (w *Waves) Close(key types.NamespacedName) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := w.byGang[key]; last != nil {
		last.breakUp()
		for _, guest := range last.guests {
			delete(w.byPod, guest.Pod.UID)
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
	return t.wave.guests[t.index].Seat.Node
}

// Reserved notes that the member passed the filters, and calls up the next.
func (t Ticket) Reserved() {
	t.waves.mu.Lock()
	advanced := t.index == t.wave.reserved
	if advanced {
		t.wave.reserved++
	}
	t.waves.mu.Unlock()
	if next := t.index + 1; advanced && next < len(t.wave.guests) {
		t.waves.activate(t.wave.guests[next].Pod)
	}
}

// Ready notes that nothing but the binding is left for the member. The channel
// is closed once that holds for the whole wave, or the wave is broken.
func (t Ticket) Ready() <-chan struct{} {
	t.waves.mu.Lock()
	defer t.waves.mu.Unlock()
	v := t.wave
	v.ready[t.index] = struct{}{}
	if len(v.ready) == len(v.guests) && !v.released && !v.broken {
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

// Refuse breaks the wave because the member can't have its seat.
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
	refusal := Refusal{Gang: v.gang, Attempt: v.attempt, Revision: v.revision, Seat: v.guests[t.index].Seat, Message: message}
	for i, guest := range v.guests[:reserved] {
		if i != t.index {
			refusal.Accepted = append(refusal.Accepted, guest.Seat)
		}
	}
	t.waves.refused(refusal)
}
