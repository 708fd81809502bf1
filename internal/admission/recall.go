package admission

import (
	"context"
	"math"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
)

const (
	// front is how many waiting gangs have their outlook worked out in every pass. The others do every retellInterval.
	front          = 2 * maxForecast
	retellInterval = time.Second
)

// refusals are the verdicts on a class, by the kind of passer.
type refusals [passerKinds]*refusal

// refusal holds for the gangs that would run no shorter than its length.
type refusal struct {
	verdict ledger.Verdict
	length  time.Duration
	crowded bool
}

// passer is what a booking makes of a gang, beyond its class.
type passer struct {
	length time.Duration
	kind   int
}

const (
	noDeadline = iota
	hasDeadline
	passerKinds
)

func (e *entry) readPasser() {
	var limited bool
	if e.passer.length, limited = gangs.RunTimeLeft(e.gang); limited {
		e.passer.kind = hasDeadline
	} else {
		e.passer.kind = noDeadline
	}
}

// recall returns this pass's refusal of gangs like this one, or nil.
func (p *pass) recall(e *entry) *refusal {
	if ofClass := p.refusals[e.class]; ofClass != nil {
		if known := ofClass[e.passer.kind]; known != nil && known.length <= e.passer.length {
			return known
		}
	}
	return nil
}

// special reports whether a gang may fare otherwise than its class.
func (p *pass) special(e *entry) bool {
	return e.reserved != nil || p.now.Before(e.mayEvictAt) || e.fault != nil || e.awaitsNodes || e.failedToStart || (len(p.passedBy) > 0 && p.passedBy[e.gang.Spec.Job.UID].Len() > 0)
}

// decideOrRecall gives gangs that are alike one refusal.
func (p *pass) decideOrRecall(ctx context.Context, e *entry) ledger.Verdict {
	p.personal, p.refusedBy = p.special(e), nil
	if known := p.recall(e); known != nil && !p.personal {
		return known.verdict
	}
	verdict := p.decide(ctx, e)
	if verdict.Reason == v1.ReasonRoomBooked {
		p.beginHold(p.refusedBy)
	}
	// Whether it would delay a booking depends on its seats, and those on more than its class.
	if verdict.Placement != nil || p.personal || (p.refusedBy != nil && (len(e.gang.Status.Memory.AvoidNodes) > 0 || e.mindsOthers())) {
		return verdict
	}
	if p.refusals[e.class] == nil {
		p.refusals[e.class] = &refusals{}
	}
	this := &refusal{verdict: verdict, length: math.MinInt64, crowded: crowded(verdict.Reason)}
	if p.refusedBy != nil {
		// A length matters only by the bookings that it outlasts.
		for _, b := range p.bookings {
			if until := b.passBy.Sub(p.now); b.nodes != nil && until < e.passer.length {
				this.length = max(this.length, until+1)
			}
		}
		p.refusals[e.class][e.passer.kind] = this
		return verdict
	}
	for kind := range passerKinds {
		p.refusals[e.class][kind] = this
	}
	return verdict
}

// skipTold passes over the next gangs of a queue that can't start and know it, and counts them. Only
// their numbers could be news, and those are brought up to date by the next pass that skips none.
func (p *pass) skipTold(queue string) (skipped int32) {
	retellAt := p.retoldAt.Add(retellInterval)
	if len(p.waiting) < front || !p.now.Before(retellAt) {
		return 0
	}
	line := p.ahead[queue]
	for _, e := range line {
		if known := p.recall(e); known == nil || !known.crowded || !e.toldCrowded || p.special(e) || p.undecidedBookings.Has(e) {
			break
		}
		skipped++
	}
	if skipped > 0 {
		p.ahead[queue], p.skipped = line[skipped:], true
		p.reached(retellAt)
	}
	return skipped
}
