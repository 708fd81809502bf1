package checker

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	quota "k8s.io/apiserver/pkg/quota/v1"
)

// queueVersion is a Queue's spec from a time on. A deleted Queue keeps its parent, and loses its limit.
type queueVersion struct {
	since      time.Time
	generation int64
	parent     string
	// limits holds the limit of each flavor, that of all hardware under the empty name, and that for each user under perUser.
	limits map[string]corev1.ResourceList
}

// perUser can't be the name of a flavor.
const perUser = "for each user"

func (v queueVersion) limited() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(v.limits)), func(limit corev1.ResourceList) bool { return len(limit) > 0 })
}

func (r *replay) seeQueue(q *queue, gone bool) {
	name := q.Metadata.Name
	version := queueVersion{r.now, q.Metadata.Generation, q.Spec.Parent, map[string]corev1.ResourceList{"": q.Spec.Limit, perUser: q.Spec.LimitPerUser}}
	guarantees := len(q.Spec.Guaranteed)
	for _, flavor := range q.Spec.Flavors {
		version.limits[flavor.Name], guarantees = flavor.Limit, guarantees+len(flavor.Guaranteed)
	}
	if guarantees > 0 {
		r.guarantors.Insert(name)
	}
	if gone {
		version.generation, version.limits = 0, nil
	}
	if history := r.queues[name]; len(history) == 0 || history[len(history)-1].generation != version.generation {
		r.queues[name] = append(history, version)
		r.excuseEvictionsIn(name)
	}
}

// lineage returns a Queue's name, and those above it.
func (r *replay) lineage(name string) []string {
	var names []string
	for name != "" && !slices.Contains(names, name) {
		names = append(names, name)
		history := r.queues[name]
		if len(history) == 0 {
			break
		}
		name = history[len(history)-1].parent
	}
	return names
}

func (r *replay) occupy(p *pod, gone bool) {
	switch _, known := r.onNode[p.node][p.uid]; {
	case gone || !p.runs():
		delete(r.onNode[p.node], p.uid)
	case r.onNode[p.node] == nil:
		r.onNode[p.node] = map[types.UID]time.Time{p.uid: r.now}
	case !known:
		r.onNode[p.node][p.uid] = r.now
	}
}

// judgeBinding holds the product to account at the instant at which it gives a pod a node.
func (r *replay) judgeBinding(l *life, p *pod) {
	r.report.Judged.Bindings++
	if other := l.find(func(other *pod) bool { return other.runs() && other.attempt != p.attempt }); other != nil {
		r.violate(TwoAttempts, l, "pod %s of attempt %d was bound beside %s of attempt %d", p.name, p.attempt, other.name, other.attempt)
	}
	r.judgeNode(l, p)
	r.judgeFlavor(l, p)
	r.noteDevices(l, p)
	r.judgeKeptRoom(l, p)
	if l.gang != nil {
		r.judgeReservedNode(l, p)
		for _, name := range r.lineage(l.gang.Spec.Queue) {
			r.judgeLimit(l, p, name, "", func(*pod) bool { return true })
			if flavor := l.attempt(p.attempt).flavors[p.set]; flavor != "" {
				r.judgeLimit(l, p, name, flavor, func(other *pod) bool { return r.life(other.gang).attempt(other.attempt).flavors[other.set] == flavor })
			}
			if user := l.user(); user != "" {
				r.judgeLimit(l, p, name, perUser, func(other *pod) bool { return r.life(other.gang).user() == user })
			}
		}
	}
}

func (r *replay) judgeNode(l *life, p *pod) {
	var used corev1.ResourceList
	for uid, since := range r.onNode[p.node] {
		// Two schedulers may take the same room at the same instant. A kubelet settles that.
		if other := r.pods[uid]; other.ours || r.now.Sub(since) > r.Lag {
			used = quota.Add(used, other.requests)
		}
	}
	if n := r.nodes[p.node]; n != nil {
		if fits, over := quota.LessThanOrEqual(quota.Mask(used, quota.ResourceNames(p.requests)), n.allocatable); !fits {
			r.violate(NodeOvercommitted, l, "pod %s takes node %s past its %s", p.name, p.node, over)
		}
	}
}

// user names a gang's submitter, if that is known. One of Kubernetes' own is another user in each namespace.
func (l *life) user() string {
	switch {
	case l.last == nil:
		return ""
	case strings.HasPrefix(l.last.Spec.Submitter, "system:"):
		return l.name.Namespace + "/" + l.last.Spec.Submitter
	default:
		return l.last.Spec.Submitter
	}
}

// judgeLimit applies one of a queue's limits to those of the queue's pods that count against it.
func (r *replay) judgeLimit(l *life, p *pod, name, limit string, counts func(*pod) bool) {
	// Lowering a limit evicts nothing, so any that has held since the admission will do.
	since, history := l.attempt(p.attempt).admittedAt.Add(-r.Lag), r.queues[name]
	for len(history) > 1 && history[1].since.Before(since) {
		history = history[1:]
	}
	if len(history) == 0 || slices.ContainsFunc(history, func(v queueVersion) bool { return len(v.limits[limit]) == 0 }) {
		return
	}
	charged := map[types.UID]*pod{}
	for _, pods := range r.onNode {
		for uid := range pods {
			other := r.pods[uid]
			// A Deployment's new pod may use the quota of one old pod.
			if !other.ours || other.gang == (types.NamespacedName{Namespace: l.name.Namespace, Name: l.gang.Spec.Surge.Replaces}) {
				continue
			}
			a := r.life(other.gang).attempt(other.attempt)
			if slices.Contains(a.queues, name) && slices.Contains(r.lineage(a.queues[0]), name) && counts(other) {
				charged[uid] = other
			}
		}
	}
	used := quota.Mask(r.usageOf(charged), quota.ResourceNames(r.usageOf(map[types.UID]*pod{p.uid: p})))
	var over []corev1.ResourceName
	if !slices.ContainsFunc(history, func(v queueVersion) (fits bool) {
		fits, over = quota.LessThanOrEqual(used, v.limits[limit])
		return fits
	}) {
		r.violate(LimitOvercommitted, l, "pod %s takes queue %s past its limit of %s %s", p.name, name, over, limit)
	}
}

// oweWholeness asks that pods which are bound together are all bound, and that a replacement gets a node or ends the attempt.
func (r *replay) oweWholeness(l *life, owed *owing) {
	g, a := l.gang, l.current()
	number := g.Status.Attempts
	running, waiting := map[string]int{}, map[string]int{}
	for _, p := range l.pods {
		if p.attempt == number && p.runs() {
			running[p.set]++
		} else if p.attempt == number && p.live() && !p.gated && !p.deleted() {
			waiting[p.set]++
		}
	}
	if !g.active() || len(running) == 0 || a.unsure {
		return
	}
	if set := g.elastic(); set.Elastic != nil && running[set.Name] > set.Count+len(g.Status.Memory.Shed) {
		owed.owe(LeftBehind, "attempt %d runs more pods of set %s than it is charged for", number, set.Name)
	}
	for _, set := range g.Spec.PodSets {
		begun := slices.ContainsFunc(g.Spec.PodSets, func(other podSet) bool { return a.bound[other.Name] > 0 && set.boundWith(other) })
		switch {
		case !begun:
		case a.bound[set.Name] < set.Count && set.Arrival != "OneByOne":
			owed.owe(PartlyBound, "attempt %d has pods on nodes, but not all of set %s", number, set.Name)
		case waiting[set.Name] > 0 && running[set.Name] < set.Count:
			owed.owe(PartlyBound, "attempt %d runs while a pod of set %s has no node", number, set.Name).allowance = g.Status.Limits.RecoveryTimeoutSeconds.duration()
		}
	}
}
