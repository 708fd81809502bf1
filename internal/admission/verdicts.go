package admission

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// rewordingsPerSecond bounds the writes that only refresh the numbers in waiting
// gangs' messages and outlooks. Otherwise each event would cost a write for every one of them.
const rewordingsPerSecond = 5

// post hands a verdict to the gang controller, and assumes it meanwhile. The planner never waits for a write.
func (p *Planner) post(e *entry, verdict ledger.Verdict) {
	e.verdict = verdict.On(e.gang)
	if !e.proposed {
		p.verdicts.Post(e.key, e.verdict)
	}
	p.settle(e)
}

// told returns what a waiting gang's record says, or is about to.
func (e *entry) told() ledger.Verdict {
	if e.verdict.Decision != ledger.Undecided {
		return e.verdict
	}
	status := &e.gang.Status
	return ledger.Verdict{Decision: ledger.Wait, Reason: status.Reason, Message: status.Message, Placement: status.Reservation, Outlook: status.Outlook}
}

// deliver posts a verdict on a waiting gang, unless that would tell nothing new.
func (p *pass) deliver(e *entry, verdict ledger.Verdict) {
	told := e.told()
	verdict.Message = phrase.Clip(verdict.Message)
	sameRoom := verdict.Placement == told.Placement || equality.Semantic.DeepEqual(verdict.Placement, told.Placement)
	sameKind := verdict.Reason == told.Reason || (crowded(verdict.Reason) && crowded(told.Reason))
	switch {
	case sameRoom && verdict.Reason == told.Reason && verdict.Message == told.Message && nearly(verdict.Outlook, told.Outlook, p.now):
	case sameRoom && sameKind && !p.rewordings.AllowN(p.now, 1):
		p.reached(p.now.Add(time.Second))
	default:
		p.post(e, verdict)
	}
}

// nearly reports whether what a gang was told is within a tenth of its outlook. So the front of a line is exact, and the back seldom written.
func nearly(outlook, told v1.Outlook, now time.Time) bool {
	start, toldStart := outlook.EstimatedStart, told.EstimatedStart
	return max(outlook.Position-told.Position, told.Position-outlook.Position) <= outlook.Position/10 &&
		(start == nil) == (toldStart == nil) && (start == nil || start.Sub(toldStart.Time).Abs() <= max(0, start.Sub(now)/10)) &&
		(outlook.Booking == told.Booking || equality.Semantic.DeepEqual(outlook.Booking, told.Booking))
}

// renewVerdict follows a change to a gang's record: it drops a verdict that has
// been taken up or overtaken, and ties one that still stands to the new record.
func (p *Planner) renewVerdict(e *entry) {
	gang, verdict := e.gang, e.verdict
	var stands bool
	switch verdict.Decision {
	case ledger.Admit:
		// After a gap in the watch, the attempt may have come and gone.
		if stands = gang.Status.Attempts == verdict.Attempt; !stands && gang.Status.Memory.InLine {
			p.changed = true
		}
	case ledger.Wait:
		if stands = verdict.Binds(gang); !stands && (gang.Status.Reason != verdict.Reason || gang.Status.Message != verdict.Message) {
			p.changed = true
		}
	case ledger.Evict:
		stands = verdict.Binds(gang) && (gangs.Lingers(gang) || (gangs.Active(gang) && !gang.Spec.Unresumable))
	case ledger.Replan, ledger.Unplaceable:
		stands = verdict.Binds(gang) && gangs.Active(gang)
	case ledger.Undecided:
	}
	switch {
	case !stands:
		e.verdict = ledger.Verdict{}
		p.verdicts.Withdraw(e.key)
	case !verdict.Binds(gang):
		p.post(e, verdict)
	}
}
