package checker

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

// eviction is a preemption that has not let anything start yet.
type eviction struct {
	victim *life
	at     time.Time
	// nodes are the victim's, and those held for its claimants; queues, the victim's and those above it.
	nodes  sets.Set[string]
	queues []string
	// waiters were in line when it happened. Claimants are those for which its room is held.
	waiters, claimants sets.Set[*life]
}

func (r *replay) followEvictions(l *life, before *gang, gone bool) {
	g := l.gang
	if g.Status.Preemptions > before.Status.Preemptions && before.Metadata.UID != "" && r.blind == 0 {
		r.openEviction(l)
	}
	withdrawn := gone || !g.in("Queued") || g.Spec.Fingerprint != before.Spec.Fingerprint || g.Spec.Queue != before.Spec.Queue
	for _, e := range slices.Clone(r.evictions) {
		if l != e.victim {
			r.noteClaim(e, l)
		}
		// It has started or grown, or its owner has changed their mind. A gang that grows stores no reservation.
		grown := before.grows() && (!g.grows() || g.elastic().Count > before.elastic().Count) && l != e.victim && e.claimants.Len() == 0
		if grown || withdrawn && (e.claimants.Has(l) || (e.claimants.Len() == 0 && e.waiters.Has(l))) {
			r.settle(e)
		} else {
			r.reviewEviction(e)
		}
	}
}

func (r *replay) openEviction(victim *life) {
	r.report.Judged.Evictions++
	r.judgeEviction(victim)
	a := victim.current()
	e := &eviction{victim: victim, at: r.now, nodes: sets.New(a.nodes...), queues: a.queues, waiters: sets.New[*life](), claimants: sets.New[*life]()}
	for _, l := range r.lives {
		if l != victim && l.gang.in("Queued") && (l.name.Namespace == victim.name.Namespace || r.sharesQueue(e, l, false)) {
			e.waiters.Insert(l)
		}
		if l != victim && l.gang != nil {
			r.noteClaim(e, l)
		}
	}
	// The manager may have chosen the victim before it could know of a fault.
	if !r.troubled(sets.List(e.nodes), r.now.Add(-r.Lag)) && !r.intruded(e.nodes, r.now.Add(-r.Lag)) {
		r.evictions = append(r.evictions, e)
	}
}

func (r *replay) intruded(nodes sets.Set[string], since time.Time) bool {
	for name := range nodes {
		for uid, at := range r.onNode[name] {
			if !r.pods[uid].ours && at.After(since) {
				return true
			}
		}
	}
	return false
}

func (r *replay) noteClaim(e *eviction, l *life) {
	if held := l.gang.Status.Reservation; held != nil && (e.nodes.HasAny(held.Nodes...) || r.sharesQueue(e, l, true)) {
		e.claimants.Insert(l)
		e.nodes.Insert(held.Nodes...)
	}
}

func (r *replay) sharesQueue(e *eviction, l *life, limited bool) bool {
	return slices.ContainsFunc(r.lineage(l.gang.Spec.Queue), func(name string) bool {
		history := r.queues[name]
		return slices.Contains(e.queues, name) && (!limited || (len(history) > 0 && history[len(history)-1].limited()))
	})
}

// reviewEviction asks for a start once nothing in the way is still stopping.
func (r *replay) reviewEviction(e *eviction) {
	owed := &owing{about: e.victim.name}
	stopping := false
	for _, l := range r.lives {
		if l.gang.in("Stopping") && (e.nodes.HasAny(l.current().nodes...) || r.sharesQueue(e, l, true)) {
			stopping = true
		}
	}
	if !stopping {
		owed.owe(NeedlessEviction, "nothing has started in the room that it gave up at %s", e.at.Format(time.TimeOnly))
	}
	r.setDuties(e, owed)
}

func (r *replay) settle(e *eviction) {
	r.setDuties(e, &owing{})
	r.evictions = slices.DeleteFunc(r.evictions, func(other *eviction) bool { return other == e })
}

// excuseEvictionsOn lets off the evictions whose room a fault has taken.
func (r *replay) excuseEvictionsOn(node string) {
	for _, e := range slices.Clone(r.evictions) {
		if e.nodes.Has(node) {
			r.settle(e)
		}
	}
}

// excuseEvictionsIn lets off the evictions whose terms an administrator has changed.
func (r *replay) excuseEvictionsIn(queue string) {
	for _, e := range slices.Clone(r.evictions) {
		changed := slices.Contains(e.queues, queue)
		for claimant := range e.claimants {
			changed = changed || slices.Contains(r.lineage(claimant.gang.Spec.Queue), queue)
		}
		if changed {
			r.settle(e)
		}
	}
}
