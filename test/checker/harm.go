package checker

import (
	"slices"
	"time"
)

// judgeEviction asks that some gang in line had the right to evict the victim.
func (r *replay) judgeEviction(victim *life) {
	if victim.gang.Spec.Evictable || victim.extended {
		return
	}
	for _, l := range r.lives {
		if l == victim || l.last == nil || (!l.gang.in("Queued") && !l.gang.grows() && r.now.Sub(l.leftLineAt) > r.Lag) {
			continue
		}
		own := r.lineage(victim.gang.Spec.Queue)
		if (l.last.Spec.Priority > victim.gang.Spec.Priority && (!l.gang.active() || r.now.Sub(l.leftLineAt) <= r.Lag)) ||
			slices.ContainsFunc(r.lineage(l.last.Spec.Queue), func(queue string) bool { return r.guarantors.Has(queue) && !slices.Contains(own, queue) }) {
			return
		}
	}
	r.violate(UnfairEviction, victim, "no gang in line had a higher priority, or a guarantee")
}

// followHarm judges each change of a Gang by what plain Kubernetes would have done, and by what its last plan has cost.
func (r *replay) followHarm(l *life, before *gang) {
	g, a := l.gang, l.current()
	if before.in("Queued") {
		l.leftLineAt = r.now
	}
	if old, now := before.Status.Limits.ActiveDeadlineSeconds, g.Status.Limits.ActiveDeadlineSeconds; old != nil && (now == nil || now.Value > old.Value) {
		l.extended = true
	}
	if g.in("Paused") || g.Spec.Fingerprint != before.Spec.Fingerprint {
		a.hopeless = false // Its owner may have mended it.
	}
	if a.unsure || before.Metadata.UID == "" || g.Status.Memory.Inherited {
		return
	}
	if slices.ContainsFunc(g.Status.Memory.Shed, func(pod string) bool { return !slices.Contains(before.Status.Memory.Shed, pod) }) {
		r.judgeEviction(l)
	}
	if before.active() && !g.active() {
		r.judgeStop(l)
	}
	if g.Status.ActiveSeconds > before.Status.ActiveSeconds && !a.ran {
		r.violate(TimeChargedForNothing, l, "attempt %d was charged run time, and none of its containers started", g.Status.Attempts)
	}
	if g.Status.Reservation != nil && before.Status.Reservation == nil {
		r.judgePreemptor(l)
	}
}

// judgePreemptor asks that a gang which evicts others is not known to be unable to start.
func (r *replay) judgePreemptor(l *life) {
	g, a := l.gang, l.current()
	unseen := g.stoppedFor("Preempted", "NodeReserved", "Requeued", "Paused") && a.stoppedAt.Sub(a.hopelessSince) <= r.Lag
	if a.hopeless && !unseen && !r.troubled(a.nodes, a.admittedAt) {
		r.violate(PaidTwice, l, "it evicts again, though the pods of attempt %d could not start and nothing has changed: %v", g.Status.Attempts, g.Status.History)
	}
}

// judgeStop asks for a cause when a gang is requeued with all its pods alive. A restart, a silent node and a slow start are none.
func (r *replay) judgeStop(l *life) {
	g, a, j := l.gang, l.current(), r.jobs[l.job]
	limits := &g.Status.Limits
	if g.stoppedFor("NodeReserved") {
		r.judgeReservedStop(l)
	}
	if !slices.Contains([]string{"MemberFailed", "NodeLost", "StartTimeout", "RecoveryTimeout", "NotStarted"}, g.Status.Reason) ||
		limits.OnPodFailure == "Requeue" || limits.StartTimeoutSeconds.chosen() || limits.RecoveryTimeoutSeconds.chosen() || limits.MaxStartTimeoutSeconds != nil ||
		j == nil || j.lenient || j.gaveUp || a.lostAPod {
		return
	}
	lacking := 0
	for _, set := range g.Spec.PodSets {
		lacking += set.Count
	}
	for _, p := range l.pods {
		if n := r.nodes[p.node]; p.attempt == g.Status.Attempts && p.runs() && !p.stuck() && n != nil && !n.outOfService {
			lacking--
		}
	}
	if lacking <= 0 {
		r.violate(NeedlessStop, l, "attempt %d was stopped for %s, and had lost no pod", g.Status.Attempts, g.Status.Reason)
	}
}

// refusalPatience is how long the manual lets a definite refusal hold room.
const refusalPatience = 15 * time.Second

// oweRoomBack asks that a start which can never succeed is given up.
func oweRoomBack(l *life, owed *owing) {
	if l.gang.in("Starting") && !l.gang.Spec.Unresumable && l.gang.Spec.Job.Kind != "Pod" && l.find((*pod).hopeless) != nil {
		owed.owe(RoomWasted, "attempt %d holds room for a pod that can never start", l.gang.Status.Attempts).allowance = refusalPatience
	}
}
