package admission

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// What the tests of package admission_test need of the planner's insides.
const (
	ForecastInterval, DeletionLag, WatchLag, FullCycleInterval = forecastInterval, deletionLag, watchLag, fullCycleInterval
	Front, FrontRenewals, OverdueRenewals                      = front, frontRenewals, overdueRenewals
)

var Blocked = blocked

// Propose returns a way to read the decision on the proposed gang, or nil if the gang is known.
func (p *Planner) Propose(gang *v1.Gang) func() gangs.Decision {
	if e := p.propose(gang); e != nil {
		return func() gangs.Decision { return e.posted }
	}
	return nil
}

func (p *Planner) Retract(gang *v1.Gang) { p.retract(gangs.Key(gang)) }

// SetWorkPerGang replaces the least budget of a turn.
func (p *Planner) SetWorkPerGang(work placement.Work) { p.workPerGang = work }

// Work returns all the work that the cycles have done.
func (p *Planner) Work() placement.Work { return p.meter.Total }

// TurnWork returns the budget of one turn.
func (p *Planner) TurnWork() placement.Work { return p.turnWork() }

// ForgetRejections has the next cycle decide on every gang anew.
func (p *Planner) ForgetRejections() {
	p.nextEpoch()
	for _, e := range p.entries {
		e.lastRejection = lastRejection{}
	}
}

func (p *Planner) NeverSkip() { p.outlooks.(*liveOutlooks).fullCycleInterval = 0 }

// OnAdmission has a function called at the moment that an admission is posted.
func (p *Planner) OnAdmission(call func()) {
	notify := p.decisions.notify
	p.decisions.notify = func(key types.NamespacedName) {
		if notify(key); p.decisions.byGang[key].Action == gangs.Admit {
			call()
		}
	}
}

// DecideAndCountSkipped runs one cycle.
func (p *Planner) DecideAndCountSkipped(ctx context.Context, now time.Time) int32 {
	return p.runCycle(ctx, now).skipped
}

// FirstBlocked returns the first blocked gang of a queue, with its estimate before any rounding.
func (p *Planner) FirstBlocked(queue string) (name string, estimate time.Time) {
	for _, e := range p.inLine[queue][gangs.User{}] {
		if blocked(e.gang.Status.Reason) {
			return e.gang.Name, e.estimate
		}
	}
	return "", time.Time{}
}

// FindVictims and FindBooking each take one step of a new cycle for a gang, and report whether that found room.
func (p *Planner) FindVictims(ctx context.Context, gang *v1.Gang, now time.Time) bool {
	return p.newCycle(now).decide(ctx, p.entries[gangs.Key(gang)], nameVictims).Reason == v1.ReasonPreempting
}

func (p *Planner) FindBooking(ctx context.Context, gang *v1.Gang, now time.Time) bool {
	return p.newCycle(now).bookIfBlocked(ctx, p.entries[gangs.Key(gang)], wait(v1.ReasonNoRoom, "").Decision).Outlook.Booking != nil
}
