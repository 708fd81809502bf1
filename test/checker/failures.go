package checker

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// reckoning sets what an attempt was charged against what its pods did.
type reckoning struct {
	charged int
	// incidents counts all that could be charged: restarts, and pods that failed or were deleted.
	incidents int
	// crashes are the times of those that must be: pods that failed by themselves while the attempt ran.
	crashes []time.Time
	// disrupted says that the cluster took one of its pods; unsure, that a watch had a gap while it ran.
	disrupted, unsure bool
	// ran says that a container started; hopeless, that one never could.
	ran, hopeless, lostAPod bool
	hopelessSince           time.Time
}

func (r *replay) reckonPod(l *life, before, p *pod, gone bool) {
	if before == nil {
		before = &pod{}
	}
	a := l.attempt(p.attempt)
	a.unsure = a.unsure || r.blind > 0
	a.incidents += max(0, p.restarts-before.restarts)
	lost := func(p *pod) bool { return p.phase == corev1.PodFailed || p.deleted() }
	if p.node != "" && !lost(before) && (gone || lost(p)) {
		a.incidents, a.lostAPod = a.incidents+1, true
		if !gone && !p.deleted() && a.stoppedAt.IsZero() {
			a.crashes = append(a.crashes, r.now)
		}
	}
	a.disrupted = a.disrupted || p.rejected || (p.disrupted && a.stoppedAt.IsZero())
	if p.hopeless() && !a.hopeless {
		a.hopelessSince = r.now
	}
	a.ran, a.hopeless = a.ran || p.ran, a.hopeless || p.hopeless()
}

func (r *replay) reckonGang(l *life, before *gang) {
	status, a := &l.gang.Status, l.current()
	a.unsure = a.unsure || r.blind > 0
	added := status.Failures - before.Status.Failures
	if added < 0 {
		// Only a node that is lost or set aside refunds failures, and that of the attempt which they happened in.
		for _, earlier := range l.attempts {
			if earlier.unsure || (earlier.charged > 0 && (r.troubled(earlier.nodes, earlier.admittedAt) || r.everSetAside.HasAny(earlier.nodes...))) {
				return
			}
		}
		r.violate(FailureLost, l, "its failures fell from %d to %d, and no node was lost", before.Status.Failures, status.Failures)
	}
	if added <= 0 || before.Metadata.UID == "" {
		return
	}
	a.charged += added
	r.report.Judged.Failures += added
	most := a.incidents
	if status.Limits.OnPodFailure == "Requeue" {
		most = min(most, 1) // One incident is one failure.
	}
	// A start that times out, a hang, or an operator that gives up, is a failure with no failed pod.
	if l.gang.stoppedFor("StartTimeout", "ProgressTimeout") || (most == 0 && l.gang.stoppedFor("MemberFailed")) {
		most++
	}
	if a.charged > most && !a.unsure {
		r.violate(CountedTwice, l, "attempt %d was charged %d, and its pods account for %d", status.Attempts, a.charged, most)
	}
}

func (g *gang) stoppedFor(reasons ...string) bool {
	history := g.Status.History
	return len(history) > 0 && slices.Contains(reasons, history[len(history)-1].Reason)
}

// oweCharges asks that each crash is charged, unless something else explains it or ended the attempt first.
func (r *replay) oweCharges(l *life, owed *owing) {
	j := r.jobs[l.job]
	if j == nil {
		return
	}
	for number, a := range l.attempts {
		current := number == l.gang.Status.Attempts
		if a.admittedAt.IsZero() || a.unsure || a.disrupted || r.troubled(a.nodes, a.admittedAt) || r.everSetAside.HasAny(a.nodes...) ||
			(j.lenient && (!current || !l.gang.stoppedFor("MemberFailed"))) ||
			(current && l.gang.stoppedFor("Completed", "DeadlineExceeded", "Deleted")) {
			continue
		}
		crashes := 0
		for _, at := range a.crashes {
			if a.stoppedAt.IsZero() || a.stoppedAt.Sub(at) > r.Lag {
				crashes++
			}
		}
		if l.gang.Status.Limits.OnPodFailure != "Replace" || !a.stoppedAt.IsZero() {
			crashes = min(crashes, 1)
		}
		if a.charged < crashes {
			owed.owe(FailureLost, "attempt %d was charged %d for %d pods that crashed", number, a.charged, crashes)
		}
	}
}
