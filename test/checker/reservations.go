package checker

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	quota "k8s.io/apiserver/pkg/quota/v1"
)

type reservation struct {
	Metadata metadata
	Spec     struct {
		NodeSelector *metav1.LabelSelector
		Start, End   time.Time
		Queue        string
	}
}

// window is one version of a NodeReservation. until is zero while that version stands.
type window struct {
	*reservation
	selector     labels.Selector
	since, until time.Time
}

func (r *replay) seeReservation(seen *reservation, gone bool) {
	at := slices.IndexFunc(r.windows, func(w *window) bool { return w.Metadata.UID == seen.Metadata.UID && w.until.IsZero() })
	if at >= 0 && !gone && r.windows[at].Metadata.Generation == seen.Metadata.Generation {
		return
	} else if at >= 0 {
		r.windows[at].until = r.now
	}
	r.windows = slices.DeleteFunc(r.windows, func(w *window) bool { return !w.until.IsZero() && r.now.Sub(w.until) > r.Patience })
	if selector, err := metav1.LabelSelectorAsSelector(cmp.Or(seen.Spec.NodeSelector, &metav1.LabelSelector{})); err == nil && !gone {
		r.windows = append(r.windows, &window{reservation: seen, selector: selector, since: r.now})
	}
	for name, n := range r.nodes {
		if slices.ContainsFunc(r.windows, func(w *window) bool {
			return w.Metadata.UID == seen.Metadata.UID && w.selector.Matches(labels.Set(n.labels))
		}) {
			r.excuseEvictionsOn(name)
		}
	}
	for _, l := range r.lives {
		if l.gang != nil {
			r.review(l)
		}
	}
}

// takes reports whether a window keeps a gang off a node.
func (r *replay) takes(w *window, l *life, node string) bool {
	n := r.nodes[node]
	return n != nil && w.selector.Matches(labels.Set(n.labels)) && !slices.Contains(slices.Concat(r.lineage(l.gang.Spec.Queue), l.current().queues), w.Spec.Queue)
}

// judgeReservedNode asks that no pod is bound within a window that the manager could know of.
func (r *replay) judgeReservedNode(l *life, p *pod) {
	for _, w := range r.windows {
		if w.until.IsZero() && r.now.Sub(later(w.since, w.Spec.Start)) > r.Lag && w.Spec.End.Sub(r.now) > r.Lag && r.takes(w, l, p.node) {
			r.violate(ReservationBroken, l, "pod %s was bound to node %s during NodeReservation %s", p.name, p.node, w.Metadata.Name)
		}
	}
}

// oweReservedNodes asks that each pod on a reserved node has been told to stop by the window's start.
func (r *replay) oweReservedNodes(l *life, owed *owing) {
	for _, w := range r.windows {
		for _, p := range l.pods {
			if w.until.IsZero() && p.runs() && !p.deleted() && r.takes(w, l, p.node) {
				d := owed.owe(ReservationBroken, "pod %s runs on node %s during NodeReservation %s", p.name, p.node, w.Metadata.Name)
				d.notBefore, d.lapses = w.Spec.Start, w.Spec.End
			}
		}
	}
}

// judgeReservedStop asks that a gang which is stopped for a NodeReservation has a node in one that is about to start.
func (r *replay) judgeReservedStop(l *life) {
	r.report.Judged.ReservedStops++
	notice := l.gang.Status.Limits.ForceDeleteAfterSeconds.duration() + r.Patience
	if !r.troubled(l.current().nodes, l.current().admittedAt) && !slices.ContainsFunc(r.windows, func(w *window) bool {
		return w.Spec.Start.Sub(r.now) < notice && slices.ContainsFunc(l.current().nodes, func(node string) bool { return r.takes(w, l, node) })
	}) {
		r.violate(NeedlessStop, l, "attempt %d was stopped for a NodeReservation, and none takes its nodes", l.gang.Status.Attempts)
	}
}

// judgeKeptRoom asks that a binding leaves the room which other gangs keep on its node. A gang that is in line may have given that up.
func (r *replay) judgeKeptRoom(l *life, p *pod) {
	var kept corev1.ResourceList
	keepers := sets.New[types.NamespacedName]()
	for other := range r.keepers {
		if other == l || other.gang.Status.Memory.InLine || !other.current().stoppedAt.Before(l.attempt(p.attempt).admittedAt) {
			continue
		}
		for _, requests := range other.gang.keptOn(p.node) {
			kept = quota.Add(kept, requests)
			keepers.Insert(other.name)
		}
	}
	for uid := range r.onNode[p.node] {
		if other := r.pods[uid]; other.ours && !keepers.Has(other.gang) {
			kept = quota.Add(kept, other.requests)
		}
	}
	if n := r.nodes[p.node]; n != nil && len(keepers) > 0 {
		if fits, over := quota.LessThanOrEqual(quota.Mask(kept, quota.ResourceNames(p.requests)), n.allocatable); !fits {
			r.violate(KeptRoomTaken, l, "pod %s takes %s on node %s that is kept for %s", p.name, over, p.node, keepers.UnsortedList())
		}
	}
}

// keptOn returns the requests of each member for which a gang keeps room on a node. A job that has run out of work needs fewer members
// than it had, and may give up the room of any of them.
func (g *gang) keptOn(node string) (members []corev1.ResourceList) {
	room := g.Status.KeptRoom.Placement
	for _, placed := range room.PodSets {
		at := slices.IndexFunc(g.Spec.PodSets, func(set podSet) bool { return set.Name == placed.Name })
		if at < 0 {
			continue
		}
		set := g.Spec.PodSets[at]
		surplus := len(placed.NodeIndexes) - set.Count
		for _, index := range placed.NodeIndexes {
			if room.Nodes[index] != node {
				continue
			}
			if surplus--; surplus < 0 {
				members = append(members, set.Requests)
			}
		}
	}
	return members
}

func (r *replay) followKeptRoom(l *life, gone bool) {
	if gone || l.gang.Status.KeptRoom == nil {
		r.keepers.Delete(l)
	} else if !r.keepers.Has(l) {
		r.keepers.Insert(l)
		r.report.Judged.KeptRooms++
	}
}

// oweKeptRoom asks that kept room is given up in time.
func oweKeptRoom(l *life, owed *owing) {
	if kept := l.gang.Status.KeptRoom; kept != nil {
		owed.owe(LeftBehind, "it keeps room after attempt %d", l.gang.Status.Attempts).notBefore = kept.Until
	}
}

type nodeRecord struct {
	Metadata metadata
	Status   struct{ SetAside *struct{} }
}

func (r *replay) seeNodeRecord(record *nodeRecord, _ bool) {
	if record.Status.SetAside != nil {
		r.everSetAside.Insert(record.Metadata.Name)
		r.excuseEvictionsOn(record.Metadata.Name)
	}
}
