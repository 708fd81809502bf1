package admission

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// These bound the writes of each second that only refresh the numbers in waiting gangs' messages and outlooks. Otherwise each event
// would cost a write for every one of them. Some go to the gangs that were told longest ago, as the front's numbers may never rest.
const (
	frontRewordings   = 3
	overdueRewordings = 2
)

// deliver posts the verdicts on the gangs that go on waiting, unless they would tell nothing new.
func (p *pass) deliver() {
	var outdated []waiter
	for _, w := range p.waiting {
		told, verdict := w.told(), &w.verdict
		verdict.Message = phrase.Clip(verdict.Message)
		sameRoom := verdict.Placement == told.Placement || equality.Semantic.DeepEqual(verdict.Placement, told.Placement)
		// A hold that is not stored would begin anew under the next manager.
		sameRoom = sameRoom && (verdict.Outlook.Hold == told.Outlook.Hold || equality.Semantic.DeepEqual(verdict.Outlook.Hold, told.Outlook.Hold))
		sameKind := verdict.Reason == told.Reason || (crowded(verdict.Reason) && crowded(told.Reason))
		switch {
		case sameRoom && verdict.Reason == told.Reason && verdict.Message == told.Message && nearly(verdict.Outlook, told.Outlook, p.now):
		case sameRoom && sameKind:
			outdated = append(outdated, w)
		default:
			p.tell(w)
		}
	}
	p.reword(outdated)
}

func (p *pass) reword(outdated []waiter) {
	for len(outdated) > 0 && p.frontTurns.AllowN(p.now, 1) {
		p.tell(outdated[0])
		outdated = outdated[1:]
	}
	// These turns wait for a pass that sees every gang.
	for len(outdated) > 0 && !p.skipped && p.overdueTurns.AllowN(p.now, 1) {
		overdue := slices.MinFunc(outdated, func(a, b waiter) int { return a.toldAt.Compare(b.toldAt) })
		p.tell(overdue)
		outdated = slices.DeleteFunc(outdated, func(w waiter) bool { return w.entry == overdue.entry })
	}
	if len(outdated) > 0 {
		p.reached(p.now.Add(time.Second))
	}
}

func (p *pass) tell(w waiter) {
	w.toldAt = p.now
	p.post(w.entry, w.verdict)
}

// nearly reports whether what a gang was told is within a tenth of its outlook. So the front of a line is exact, and the back seldom written.
func nearly(outlook, told v1.Outlook, now time.Time) bool {
	start, toldStart := outlook.EstimatedStart, told.EstimatedStart
	return max(outlook.Position-told.Position, told.Position-outlook.Position) <= outlook.Position/10 &&
		(start == nil) == (toldStart == nil) && (start == nil || start.Sub(toldStart.Time).Abs() <= max(0, start.Sub(now)/10)) &&
		(outlook.Booking == told.Booking || equality.Semantic.DeepEqual(outlook.Booking, told.Booking))
}
