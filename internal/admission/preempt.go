package admission

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/preemption"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// watchLag is how long a reservation must seem lost before it is given up, as the watches of pods and Gangs run apart.
const watchLag = 2 * time.Second

// field is the gangs that hold room, as one waiting gang sees them.
type field struct {
	leaving, candidates []*entry
	// outranked counts the leaving gangs that it could have evicted.
	outranked int
	// young counts the gangs that only minRuntimeSeconds protects; the first comes of age at matures.
	young   int
	matures time.Time
}

// makeRoom evicts victims for a gang that doesn't fit, if it then will, and
// reserves the room. It is repeated in each pass until the gang is admitted:
// victims that are already leaving count as gone, so no more are chosen.
func (p *pass) makeRoom(ctx context.Context, e *entry, policy quota.Policy, reserved []gangs.Seat, blocked ledger.Verdict) ledger.Verdict {
	field := p.survey(e, policy)
	if reserved == nil {
		e.evicted, e.doubtedAt = false, time.Time{}
		if len(field.candidates) == 0 && field.outranked == 0 {
			return explain(blocked, field)
		}
	}

	t := &trial{pass: p, queue: e.gang.Spec.Queue, used: p.usage[e.gang.Spec.Queue]}
	t.fit = func() []gangs.Seat {
		seats, _ := p.fit(ctx, e, policy, t.used)
		return seats
	}
	t.Evict(field.leaving...)
	var victims []*entry
	if !t.Fits() && !e.evicted && p.reached(e.mayEvictAt) {
		victims = preemption.Victims(t, field.candidates)
	}
	t.Restore(victims...)
	t.Restore(field.leaving...)

	switch {
	case t.seats != nil:
		p.evict(e, victims)
		e.doubtedAt = time.Time{}
		return p.reserve(e, t.seats)
	case e.evicted && !p.lostRoom(e, policy):
		return p.reserve(e, reserved)
	case !p.reached(e.mayEvictAt):
		blocked.Message += "; the room that it had made was taken, so it evicts nothing before " + phrase.Time(e.mayEvictAt)
		return blocked
	default:
		return explain(blocked, field)
	}
}

func (p *pass) survey(e *entry, policy quota.Policy) field {
	var f field
	preempts := policy.Preemption.WithinQueue == v1.PreemptLowerPriority && e.gang.Spec.PreemptionPolicy != corev1.PreemptNever
	minRuntime := time.Duration(*policy.Preemption.MinRuntimeSeconds) * time.Second
	for other := range p.holders {
		spec := &other.gang.Spec
		outranks := preempts && spec.Queue == e.gang.Spec.Queue && spec.Priority < e.gang.Spec.Priority
		switch {
		case other.leaving():
			f.leaving = append(f.leaving, other)
			if outranks {
				f.outranked++
			}
		case gangs.Lingers(other.gang):
			if spec.Queue == e.gang.Spec.Queue || p.cluster.Overlaps(policy.Nodes, other.gang.Status.Placement) {
				f.candidates = append(f.candidates, other)
			}
		case outranks && gangs.Active(other.gang) && !spec.Unresumable:
			matures := gangs.LastAttempt(other.gang).AdmittedAt.Add(minRuntime)
			if p.reached(matures) {
				f.candidates = append(f.candidates, other)
			} else if f.young++; f.young == 1 || matures.Before(f.matures) {
				f.matures = matures
			}
		}
	}
	return f
}

// explain adds to a refusal why preemption is no help.
func explain(blocked ledger.Verdict, f field) ledger.Verdict {
	if len(f.candidates) > 0 {
		blocked.Message += fmt.Sprintf("; evicting the %s that it may would not make room", phrase.Count(len(f.candidates), "gang"))
	}
	if f.young > 0 {
		blocked.Message += fmt.Sprintf("; minRuntimeSeconds protects %s of lower priority, the first until %s",
			phrase.Count(f.young, "gang"), phrase.Time(f.matures))
	}
	return blocked
}

func (p *pass) evict(e *entry, victims []*entry) {
	for _, victim := range victims {
		preemptor := "a job in another namespace"
		if victim.gang.Namespace == e.gang.Namespace {
			preemptor = e.gang.Spec.Job.Kind + " " + e.gang.Spec.Job.Name
		}
		message := fmt.Sprintf("preempted by %s, of priority %d to its %d; this costs no retry",
			preemptor, e.gang.Spec.Priority, victim.gang.Spec.Priority)
		if gangs.Lingers(victim.gang) {
			message = fmt.Sprintf("the pods that cleanPodPolicy: None kept are deleted, as %s needs their room", preemptor)
		}
		victim.refusal = nil
		p.refused.Delete(victim)
		p.post(victim, ledger.Verdict{Decision: ledger.Evict, Message: message})
		e.evicted = true
	}
	if len(victims) > 0 {
		// What the victims free beyond this gang's need may change the answer for others.
		clear(p.refusals)
		p.changed = true
	}
}

func (p *pass) reserve(e *entry, seats []gangs.Seat) ledger.Verdict {
	e.reserved = seats
	p.settle(e)
	room := gangs.Placement(seats)
	verdict := wait(v1.ReasonPreempting, "room for %s on %s is held while the gangs in its way stop",
		phrase.Count(len(seats), "pod"), phrase.Count(len(room.Nodes), "node"))
	verdict.Placement = room
	return verdict
}

// lostRoom reports whether a preemptor must give up the room that it made,
// because something that we don't manage took it. It then backs off, or two
// schedulers could empty the cluster between them.
func (p *pass) lostRoom(e *entry, policy quota.Policy) bool {
	if e.doubtedAt.IsZero() {
		e.doubtedAt = p.now
	}
	if !p.reached(e.doubtedAt.Add(watchLag)) {
		return false
	}
	e.evicted = false
	e.losses++
	e.mayEvictAt = p.now.Add(lifecycle.Doubled(time.Duration(*policy.Lifecycle.RetryDelaySeconds)*time.Second, e.losses,
		time.Duration(*policy.Lifecycle.MaxRetryDelaySeconds)*time.Second))
	return true
}

// trial simulates evictions on the planner's own cluster.
type trial struct {
	*pass
	queue string
	used  corev1.ResourceList
	fit   func() []gangs.Seat
	// seats are those of the last Fits that held.
	seats []gangs.Seat
}

func (t *trial) Cost(e *entry) preemption.Cost {
	cost := preemption.Cost{Finished: gangs.Ended(e.gang), Priority: e.gang.Spec.Priority, Name: e.key.String()}
	if !cost.Finished {
		cost.WorkLost = t.cluster.Share(e.charge) * t.now.Sub(gangs.LastAttempt(e.gang).AdmittedAt.Time).Seconds()
	}
	return cost
}

func (t *trial) Evict(entries ...*entry)   { t.apply(entries, t.cluster.Remove, resources.Subtract) }
func (t *trial) Restore(entries ...*entry) { t.apply(entries, t.cluster.Add, resources.Add) }

func (t *trial) apply(entries []*entry, move func(placement.Occupant), sum func(a, b corev1.ResourceList) corev1.ResourceList) {
	for _, e := range entries {
		for member := range t.members[e.key] {
			move(member.occupant)
		}
		if e.gang.Status.Memory.InLine {
			continue // Its stand-ins and charge are for its next attempt.
		}
		for standIn, count := range e.standIns {
			for range count {
				move(standIn)
			}
		}
		if e.chargedTo == t.queue {
			t.used = sum(t.used, e.charge)
		}
	}
}

func (t *trial) Fits() bool {
	seats := t.fit()
	if seats != nil {
		t.seats = seats
	}
	return seats != nil
}
