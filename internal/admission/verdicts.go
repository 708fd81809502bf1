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
// gangs' messages. Otherwise each event would cost a write for every one of them.
const rewordingsPerSecond = 5

// post hands a verdict to the gang controller, and assumes it meanwhile. The planner never waits for a write.
func (p *Planner) post(e *entry, verdict ledger.Verdict) {
	e.verdict = verdict.On(e.gang)
	p.verdicts.Post(e.key, e.verdict)
	p.settle(e)
}

// deliver posts a verdict on a waiting gang, unless that would tell nothing new.
func (p *pass) deliver(e *entry, verdict ledger.Verdict) {
	if verdict.Decision == ledger.Admit {
		p.post(e, verdict)
		return
	}
	told := e.verdict
	if told.Decision != ledger.Wait {
		told = ledger.Verdict{Reason: e.gang.Status.Reason, Message: e.gang.Status.Message, Placement: e.gang.Status.Reservation}
	}
	verdict.Message = phrase.Clip(verdict.Message)
	sameRoom := verdict.Placement == told.Placement || equality.Semantic.DeepEqual(verdict.Placement, told.Placement)
	sameKind := verdict.Reason == told.Reason || (crowded(verdict.Reason) && crowded(told.Reason))
	switch {
	case sameRoom && verdict.Reason == told.Reason && verdict.Message == told.Message:
	case sameRoom && sameKind && !p.rewordings.AllowN(p.now, 1):
		p.reached(p.now.Add(time.Second))
	default:
		p.post(e, verdict)
	}
}

func crowded(reason v1.Reason) bool { return reason == v1.ReasonNoRoom || reason == v1.ReasonQueueFull }

// renewVerdict follows a change to a gang's record: it drops a verdict that has
// been taken up or overtaken, and ties one that still stands to the new record.
func (p *Planner) renewVerdict(e *entry) {
	gang, verdict := e.gang, e.verdict
	var stands bool
	switch verdict.Decision {
	case ledger.Admit:
		stands = gang.Status.Attempts == verdict.Attempt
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
