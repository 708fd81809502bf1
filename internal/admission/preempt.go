package admission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/preemption"
)

// watchLag is how long a reservation must seem lost before it is given up, as the watches of pods and Gangs run apart.
const watchLag = 2 * time.Second

// makeRoom evicts victims for a gang that doesn't fit, if it then will, and
// reserves the room. It is repeated in each pass until the gang is admitted:
// victims that are already leaving count as gone, so no more are chosen.
func (p *pass) makeRoom(ctx context.Context, e *entry, reserved []gangs.Seat, blocked ledger.Verdict) ledger.Verdict {
	f := p.surveyOrRecall(e)
	if reserved == nil {
		e.victims, e.doubtedAt = nil, time.Time{}
		if len(f.candidates) == 0 && f.yielding == 0 {
			blocked.Message += f.explain(e)
			return blocked
		}
	}

	evicted := e.victims != nil
	t := &trial{pass: p, ctx: ctx, preemptor: e, field: f, request: e.request(p.policy(e), nil)}
	p.lift(f.leaving...)
	p.evicting, p.claimant = true, reserved != nil
	var victims []*entry
	if !t.Fits() && !evicted && p.reached(e.mayEvictAt) {
		victims = t.chooseVictims()
	}
	p.evicting, p.claimant = false, false
	p.lower(f.leaving...)

	switch {
	case *p.policy(e).Preemption.DryRun && slices.ContainsFunc(victims, func(victim *entry) bool { return f.grounds[victim] != overtime }):
		p.personal = true
		return wait(v1.ReasonWouldPreempt, "%s; but for its queue's dryRun it would evict %s", blocked.Message, nameVictims(victims, e))
	case t.room != nil && e.supposed:
		e.victims = victims
		return ledger.Verdict{Decision: ledger.Wait, Reason: v1.ReasonPreempting, Message: blocked.Message, Placement: t.room}
	case t.room != nil:
		p.evict(e, victims, f.grounds)
		e.doubtedAt = time.Time{}
		return p.reserve(e, gangs.Seats(t.room))
	case evicted && !p.lostRoom(e):
		return p.reserve(e, reserved)
	case !p.reached(e.mayEvictAt):
		blocked.Message += "; the room that it had made was taken, so it evicts nothing before " + phrase.Time(e.mayEvictAt)
	default:
		blocked.Message += f.explain(e)
	}
	return blocked
}

// reprieve takes back the evictions that are not stored yet, when their preemptor no longer waits.
func (p *Planner) reprieve(victims []*entry) {
	for _, victim := range victims {
		if victim.verdict.Decision == ledger.Evict && p.entries[victim.key] == victim {
			victim.verdict = ledger.Verdict{}
			p.verdicts.Withdraw(victim.key)
			p.stale.Insert(victim)
			p.changed = true
		}
	}
}

func (p *pass) evict(e *entry, victims []*entry, grounds map[*entry]ground) {
	for _, victim := range victims {
		preemptor := e.nameFor(victim)
		message := map[ground]string{
			outranked: fmt.Sprintf("preempted by %s, of priority %d to its %d", preemptor, p.priority(e), p.priority(victim)),
			borrowing: fmt.Sprintf("preempted by %s, as queue %s takes back what it is guaranteed from queue %s", preemptor, e.gang.Spec.Queue, victim.gang.Spec.Queue),
			passing:   fmt.Sprintf("preempted by %s, which it had passed as an evictable job", preemptor),
			overtime:  fmt.Sprintf("preempted by %s, whose booking counted on the deadline that it had before an extension", preemptor),
		}[grounds[victim]] + "; this costs no retry"
		if grounds[victim] == finished {
			message = fmt.Sprintf("the pods that it kept after its end are deleted, as %s needs their room", preemptor)
		}
		p.post(victim, ledger.Verdict{Decision: ledger.Evict, Message: message, Compulsory: victim.gang.Spec.Unresumable})
	}
	if len(victims) > 0 {
		e.victims = victims
		// What the victims free beyond this gang's need may change the answer for others.
		clear(p.refusals)
		p.changed = true
	}
}

// nameVictims names the first few of those in the reader's namespace, and counts the others.
func nameVictims(victims []*entry, reader *entry) string {
	const mostNamed = 5
	var names []string
	for _, victim := range victims {
		if victim.gang.Namespace == reader.gang.Namespace {
			names = append(names, victim.nameFor(reader))
		}
	}
	slices.Sort(names)
	foreign := len(victims) - len(names)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	if foreign > 0 {
		names = append(names, phrase.Count(foreign, "job")+" outside its namespace")
	}
	return strings.Join(names, ", ")
}

func (p *pass) reserve(e *entry, seats []gangs.Seat) ledger.Verdict {
	e.reserved = seats
	p.settle(e)
	room := gangs.Placement(seats)
	verdict := wait(v1.ReasonPreempting, "room for %s on %s is held while the gangs in its way stop",
		phrase.Count(len(seats), "pod"), phrase.Count(len(room.Nodes), "node"))
	if e.victims != nil {
		verdict.Message += "; it evicts " + nameVictims(e.victims, e)
	}
	verdict.Placement = room
	return verdict
}

// lostRoom reports whether a preemptor must give up the room that it made,
// because something that we don't manage took it. It then backs off, or two
// schedulers could empty the cluster between them.
func (p *pass) lostRoom(e *entry) bool {
	if e.doubtedAt.IsZero() {
		e.doubtedAt = p.now
	}
	if !p.reached(e.doubtedAt.Add(watchLag)) {
		return false
	}
	policy := p.policy(e).Lifecycle
	e.victims = nil
	e.losses++
	e.mayEvictAt = p.now.Add(lifecycle.Doubled(time.Duration(*policy.RetryDelaySeconds)*time.Second, e.losses, time.Duration(*policy.MaxRetryDelaySeconds)*time.Second))
	return true
}

// trial simulates evictions on the planner's own cluster.
type trial struct {
	*pass
	field
	ctx       context.Context
	preemptor *entry
	request   placement.Request
	gauge     *placement.Gauge
	// room is that of the last Fits that held.
	room *v1.Placement
}

// chooseVictims leaves the cluster as it was, and room as it is with the victims gone.
func (t *trial) chooseVictims() []*entry {
	requests := []placement.Request{t.request}
	// A gang that evicts does so for one of its preferred domains, if any will do.
	if topology := t.request.Topology; topology.Preferred != "" && topology.Required == "" {
		requests = slices.Insert(requests, 0, t.request)
		requests[0].Topology = v1.Topology{Required: topology.Preferred}
	}
	for _, t.request = range requests {
		victims := t.try(t.candidates)
		// Evicting some of a queue's gangs may bring it within its guarantee, which shields the others.
		if len(t.unshielded(victims, t.bySize)) < len(victims) {
			victims = t.try(t.unshielded(t.candidates, t.byCost))
		}
		if victims != nil {
			return victims
		}
	}
	return nil
}

func (t *trial) try(candidates []*entry) []*entry {
	t.gauge = t.cluster.Gauge(t.ctx, t.request)
	victims := preemption.Victims(t, candidates)
	t.gauge.Close()
	t.Restore(victims...)
	if victims == nil {
		t.room = nil
	}
	return victims
}

// unshielded returns those of the gangs that still borrow when the ones before them are gone.
func (t *trial) unshielded(entries []*entry, order func(a, b *entry) int) (open []*entry) {
	for _, e := range slices.SortedFunc(slices.Values(entries), order) {
		if t.grounds[e] == finished || t.borrows(e, t.preemptor) {
			t.Evict(e)
			open = append(open, e)
		}
	}
	t.Restore(open...)
	return open
}

func (t *trial) byCost(a, b *entry) int { return preemption.Compare(t.Cost(a), t.Cost(b)) }

func (t *trial) bySize(a, b *entry) int {
	return cmp.Or(cmp.Compare(t.cluster.Share(a.charge), t.cluster.Share(b.charge)), cmp.Compare(a.gang.UID, b.gang.UID))
}

func (t *trial) Cost(e *entry) preemption.Cost {
	cost := preemption.Cost{Finished: gangs.Ended(e.gang), Unresumable: e.gang.Spec.Unresumable && !gangs.Ended(e.gang), Priority: t.priority(e), Size: t.cluster.Share(e.charge), Name: e.key.String()}
	cost.WorkLost = cost.Size * gangs.Unsaved(e.gang, t.now).Seconds()
	return cost
}

func (t *trial) Evict(entries ...*entry) {
	for _, e := range entries {
		t.lift(holding{entry: e})
	}
}

func (t *trial) Restore(entries ...*entry) {
	for _, e := range entries {
		t.lower(holding{entry: e})
	}
}

func (t *trial) MightFit() bool { return t.gauge.MightFit() && t.withinLimits(t.preemptor)() }

func (t *trial) Fits() bool {
	verdict := t.offer(t.ctx, t.preemptor, t.request)
	if verdict.Decision == ledger.Admit {
		t.room = verdict.Placement
	}
	return verdict.Decision == ledger.Admit
}
