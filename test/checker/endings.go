package checker

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// longestPlanning is how long a gang that is hard to plan may go without an answer.
const longestPlanning = 10 * time.Minute

// oweProgress asks that each phase with a time limit ends.
func (r *replay) oweProgress(l *life, owed *owing) {
	g := l.gang
	status, limits := &g.Status, &g.Status.Limits
	switch {
	case g.Spec.Job.Kind == "Pod" && !g.in("Running") && l.find((*pod).runs) != nil: // Its start and its end are left to Kubernetes.
	case g.in("Backoff"):
		owed.owe(NeverEnds, "it stays in Backoff after attempt %d", status.Attempts).notBefore = status.NotBefore
	// With no timeout set, a start may take any time once its pods have nodes, unless one of them is in an error.
	case g.in("Starting") && status.Reason != "CheckingNodes" && (limits.StartTimeoutSeconds.chosen() || l.find((*pod).runs) == nil || l.find((*pod).stuck) != nil):
		owed.owe(NeverEnds, "attempt %d stays Starting for %s", status.Attempts, status.Reason).allowance = limits.StartTimeoutSeconds.duration()
	case g.in("Stopping") && l.find(func(p *pod) bool { return p.finalized && p.deleted() }) == nil:
		if len(l.pods) > 0 {
			d := owed.owe(NeverEnds, "attempt %d stays Stopping", status.Attempts)
			d.notBefore, d.allowance = status.Memory.Undead.Until, limits.ForceDeleteAfterSeconds.duration()
		} else {
			owed.owe(NeverEnds, "attempt %d stays Stopping with no pod", status.Attempts).notBefore = status.Memory.Undead.Until
		}
	case g.in("Queued") && status.Reason == "Submitted":
		owed.owe(Stalled, "it has had no decision")
	case g.in("Queued") && status.Reason == "Planning":
		owed.owe(Stalled, "its planning has no end").allowance = longestPlanning
	}
	if deadline := limits.ActiveDeadlineSeconds; deadline != nil && g.in("Running") {
		owed.owe(NeverEnds, "attempt %d runs past the deadline", status.Attempts).allowance = deadline.duration() - time.Duration(status.ActiveSeconds)*time.Second
	}
	oweSameEnd(g, r.jobs[l.job], owed)
}

// oweSameEnd asks that a job and its gang end together.
func oweSameEnd(g *gang, j *job, owed *owing) {
	switch {
	case j == nil || j.deleted:
	case j.succeeded && g.active():
		owed.owe(NeverEnds, "its job has succeeded, and it has not")
	case g.in("Succeeded") && !j.succeeded, g.in("Failed") && !j.failed:
		owed.owe(NeverEnds, "it has %s, and its job doesn't say so", g.Status.Phase)
	}
}

// oweTidiness asks that pods, room and the Gang each go when what they are for has gone.
func (r *replay) oweTidiness(l *life, owed *owing) {
	g := l.gang
	orphaned := l.job != "" && r.jobs[l.job] == nil
	if orphaned || (g != nil && !g.active() && !g.in("Stopping") && !g.Status.Memory.Stop.Spare) {
		for _, p := range l.pods {
			if p.job != nil && p.deleted() {
				continue // A pod that is queued by itself is never force-deleted.
			}
			if (p.runs() && !p.deleted()) || (p.node != "" && p.deleted() && !p.finalized) {
				owed.owe(LeftBehind, "pod %s outlives its attempt", p.name).notBefore = p.graceEnds
			}
		}
	}
	if g != nil && l.find((*pod).live) == nil {
		oweRoom(l, orphaned, owed)
	}
}

// oweRoom is for a Gang with no live pod.
func oweRoom(l *life, orphaned bool, owed *owing) {
	g := l.gang
	// The Gang itself may stay to see out pods that have ended, and are being deleted.
	clearing := l.find((*pod).deleted) != nil
	holds := g.Status.Placement != nil || (!clearing && slices.Contains(g.Metadata.Finalizers, group+"/holds-room"))
	if orphaned && !clearing {
		owed.owe(LeftBehind, "the Gang outlives its job").notBefore = g.Status.Memory.Undead.Until
	} else if holds && !g.active() {
		owed.owe(LeftBehind, "it holds room with no pod").notBefore = g.Status.Memory.Undead.Until
	}
}

func (r *replay) reviewJob(uid types.UID) {
	owed := &owing{}
	j, l := r.jobs[uid], r.lifeOfJob[uid]
	waits := j != nil && j.held && !j.deleted && !j.succeeded && !j.failed && !r.terminating.Has(j.name.Namespace)
	if waits && (l == nil || l.gang == nil) {
		owed.about = j.name
		owed.owe(Stalled, "the job has no Gang")
	}
	r.setDuties(uid, owed)
}
