// Package ledger is where the admission loop, the gang controller and the
// scheduler plugin meet. It holds only decisions that are on their way to the
// API server, so losing it in a crash loses nothing.
package ledger

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Decision is the kind of a Verdict.
type Decision int

// What the admission loop can decide about a gang.
const (
	// Undecided is the zero Verdict.
	Undecided Decision = iota
	// Wait gives the reason why a gang is not admitted, and its reservation if it has one.
	Wait
	// Admit gives a waiting gang its placement.
	Admit
	// Evict makes a gang a victim.
	Evict
	// Replan gives an admitted gang a new placement.
	Replan
	// Unplaceable says that no new placement was found.
	Unplaceable
)

// Verdict is a decision of the admission loop that the Gang does not show yet.
type Verdict struct {
	Decision  Decision
	Reason    v1.Reason
	Message   string
	Placement *v1.Placement
	// Outlook comes with Wait; Passed, with a gang's first seats.
	Outlook v1.Outlook
	Passed  []v1.Passing
	// Compulsory comes with Evict, and says that it holds for an unresumable gang too.
	Compulsory bool
	// RefusedBy comes with Unplaceable. It names the nodes that refused members although the plan had room on them.
	RefusedBy []string

	// The record that the decision was taken on.
	UID        types.UID
	Generation int64
	Attempt    int32
	Revision   int32
}

// On returns the verdict, tied to the record that it was decided on.
func (v Verdict) On(gang *v1.Gang) Verdict {
	v.UID, v.Generation, v.Attempt = gang.UID, gang.Generation, gang.Status.Attempts
	if gang.Status.Placement != nil {
		v.Revision = gang.Status.Placement.Revision
	}
	return v
}

// Binds reports whether the verdict applies to the record. Any change to a
// waiting gang voids it, which lets the loop take back room that it has offered
// as soon as it sees a change, with no handshake.
func (v Verdict) Binds(gang *v1.Gang) bool {
	now := Verdict{}.On(gang)
	switch v.Decision {
	case Wait, Admit:
		return v.UID == now.UID && v.Generation == now.Generation
	case Evict:
		return v.UID == now.UID && v.Attempt == now.Attempt
	case Replan, Unplaceable:
		return v.UID == now.UID && v.Attempt == now.Attempt && v.Revision == now.Revision
	default:
		return false
	}
}

// Verdicts carries verdicts from the admission loop to the gang controller.
type Verdicts struct {
	mu       sync.Mutex
	verdicts map[types.NamespacedName]Verdict
	notify   func(types.NamespacedName)
}

// NewVerdicts returns an empty set.
func NewVerdicts() *Verdicts {
	return &Verdicts{verdicts: map[types.NamespacedName]Verdict{}, notify: func(types.NamespacedName) {}}
}

// Subscribe has notify called for each verdict, those already posted included. It must not block.
func (l *Verdicts) Subscribe(notify func(types.NamespacedName)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.notify = notify
	for key := range l.verdicts {
		notify(key)
	}
}

// Post replaces a gang's verdict.
func (l *Verdicts) Post(key types.NamespacedName, verdict Verdict) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.verdicts[key] = verdict
	l.notify(key)
}

// Withdraw removes a gang's verdict.
func (l *Verdicts) Withdraw(key types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.verdicts, key)
}

// For returns the verdict that binds the record, or the zero Verdict.
func (l *Verdicts) For(gang *v1.Gang) Verdict {
	l.mu.Lock()
	defer l.mu.Unlock()
	if verdict := l.verdicts[types.NamespacedName{Namespace: gang.Namespace, Name: gang.Name}]; verdict.Binds(gang) {
		return verdict
	}
	return Verdict{}
}
