package admission

import (
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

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
		stands = verdict.Binds(gang) && (gangs.Lingers(gang) || (gangs.Active(gang) && (!gang.Spec.Unresumable || verdict.Compulsory)))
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
