package nodehealth

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

var (
	// goodIfTrue matches the conditions that say that a node is well. Any other condition names a problem, as node-problem-detector's do.
	goodIfTrue = regexp.MustCompile(`(Ready|[^n]Healthy|^Healthy|[^n]Available|^Available)$`)
	// problem matches the taints that detectors set. Most other taints dedicate a node, or retire it.
	problem = regexp.MustCompile(`(?i)health|(^|[^e])fault|fail|error|xid|problem|degraded|broken`)
	// byWorkloads are the conditions that pods cause.
	byWorkloads = []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure}
)

func incidentNote(node string, kind v1.NodeIncidentKind, at time.Time, format string, values ...any) Note {
	incident := v1.NodeIncident{Kind: kind, At: metav1.NewTime(at.Truncate(time.Second)), Message: phrase.Clip(fmt.Sprintf(format, values...))}
	return Note{node, func(record *v1.NodeRecordStatus) {
		if !slices.ContainsFunc(record.Incidents, func(known v1.NodeIncident) bool { return known.Kind == kind && known.At.Equal(&incident.At) }) {
			record.Incidents = append(record.Incidents, incident)
		}
	}}
}

// Lost notes that a node has stopped being ready.
func Lost(node string, at time.Time, why string) Note {
	return incidentNote(node, v1.IncidentNotReady, at, "%s", strings.TrimSuffix("it was not ready: "+why, ": "))
}

// Back notes that a node is ready again.
func Back(node string, at time.Time) Note {
	return Note{node, func(record *v1.NodeRecordStatus) {
		for i := range record.Incidents {
			if incident := &record.Incidents[i]; incident.Kind == v1.IncidentNotReady && incident.EndedAt == nil && !at.Before(incident.At.Time) {
				incident.EndedAt = new(metav1.NewTime(at.Truncate(time.Second)))
			}
		}
	}}
}

// NodeNotes returns the signs of a fault that one change of a node shows. before is nil for a node that is seen for the first time.
// A node that was cordoned already shows none, as it may be under repair.
func NodeNotes(before, after *corev1.Node, now time.Time) (notes []Note) {
	ready, wasReady := conditionOf(after, corev1.NodeReady), conditionOf(before, corev1.NodeReady).Status == corev1.ConditionTrue
	if ready.Status == corev1.ConditionTrue && !wasReady {
		notes = append(notes, Back(after.Name, ready.LastTransitionTime.Time))
	}
	switch {
	case before == nil && ready.Status == corev1.ConditionUnknown && !after.Spec.Unschedulable:
		return append(notes, Lost(after.Name, ready.LastTransitionTime.Time, ready.Message))
	case before == nil, !inService(before), after.DeletionTimestamp != nil:
		return notes
	case ready.Status != corev1.ConditionTrue:
		return append(notes, Lost(after.Name, ready.LastTransitionTime.Time, ready.Message))
	default:
		return slices.Concat(lostDevices(before, after, now), newConditions(before, after, now), newTaints(before, after, now))
	}
}

func inService(node *corev1.Node) bool {
	return !node.Spec.Unschedulable && node.DeletionTimestamp == nil && conditionOf(node, corev1.NodeReady).Status == corev1.ConditionTrue
}

func conditionOf(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	if node != nil {
		for _, condition := range node.Status.Conditions {
			if condition.Type == kind {
				return condition
			}
		}
	}
	return corev1.NodeCondition{}
}

// lostDevices finds the devices that a device plugin has marked unhealthy or no longer finds. A plugin that restarts withdraws all its
// devices for a moment, so that is no sign.
func lostDevices(before, after *corev1.Node, now time.Time) (notes []Note) {
	for _, name := range slices.Sorted(maps.Keys(before.Status.Allocatable)) {
		if had, has := before.Status.Allocatable[name], after.Status.Allocatable[name]; quota.IsDevice(name) && !has.IsZero() && has.Cmp(had) < 0 {
			notes = append(notes, incidentNote(after.Name, v1.IncidentDevicesLost, now, "its %s fell from %s to %s", name, &had, &has))
		}
	}
	return notes
}

func newConditions(before, after *corev1.Node, now time.Time) (notes []Note) {
	for _, condition := range after.Status.Conditions {
		bad, was := corev1.ConditionTrue, conditionOf(before, condition.Type).Status
		if goodIfTrue.MatchString(string(condition.Type)) {
			bad = corev1.ConditionFalse
		}
		// An agent that has just been installed may add a condition of either meaning.
		if condition.Status == bad && was != bad && (was != "" || problem.MatchString(string(condition.Type))) && !slices.Contains(byWorkloads, condition.Type) {
			notes = append(notes, incidentNote(after.Name, v1.IncidentCondition, now, "%s became %s: %s %s", condition.Type, bad, condition.Reason, condition.Message))
		}
	}
	return notes
}

func newTaints(before, after *corev1.Node, now time.Time) (notes []Note) {
	for _, taint := range after.Spec.Taints {
		if problem.MatchString(taint.Key+" "+taint.Value) && !slices.ContainsFunc(before.Spec.Taints, func(old corev1.Taint) bool { return old.MatchTaint(&taint) }) {
			notes = append(notes, incidentNote(after.Name, v1.IncidentTaint, now, "it got the taint %s", taint.ToString()))
		}
	}
	return notes
}

// SliceNotes returns the devices of DRA that a node's driver has withdrawn or tainted.
// As in [NodeNotes], a node under repair shows none, and neither does a driver that withdraws them all to restart.
func SliceNotes(node *corev1.Node, before, after *resourcev1.ResourceSlice, now time.Time) []Note {
	if !inService(node) || len(after.Spec.Devices) == 0 {
		return nil
	}
	usable := func(slice *resourcev1.ResourceSlice) (count int) {
		for i := range slice.Spec.Devices {
			if !slices.ContainsFunc(slice.Spec.Devices[i].Taints, func(taint resourcev1.DeviceTaint) bool { return taint.Effect != resourcev1.DeviceTaintEffectNone }) {
				count++
			}
		}
		return count
	}
	if had, has := usable(before), usable(after); has < had && before.Spec.Pool.ResourceSliceCount == after.Spec.Pool.ResourceSliceCount {
		return []Note{incidentNote(node.Name, v1.IncidentDevicesLost, now, "its usable devices of %s fell from %d to %d", after.Spec.Driver, had, has)}
	}
	return nil
}
