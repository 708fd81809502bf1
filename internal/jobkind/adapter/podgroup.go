package adapter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

var _ PodSelector = (*podGroup)(nil)

// podGroup adapts scheduler-plugins' PodGroup. Its pods exist before admission, and are marked once the gang is admitted.
type podGroup struct {
	defaults
	object    *unstructured.Unstructured
	minMember int32
	phase     coscheduling.PodGroupPhase
	gang      *v1.Gang
	marked    []*corev1.Pod
	// held are the pods that wait to be marked, by pod set, sorted by name.
	held map[string][]*corev1.Pod
	// notHeld is one of the group's pods that names another scheduler, if there is such a pod.
	notHeld *corev1.Pod
}

func adaptPodGroup(object *unstructured.Unstructured, related Related) *podGroup {
	minMember, _, _ := unstructured.NestedInt64(object.Object, "spec", "minMember")
	phase, _, _ := unstructured.NestedString(object.Object, "status", "phase")
	j := &podGroup{object: object, minMember: ClampCount(minMember), phase: coscheduling.PodGroupPhase(phase), gang: related.Gang, held: map[string][]*corev1.Pod{}}
	j.marked = slices.DeleteFunc(slices.Clone(related.Marked), func(pod *corev1.Pod) bool { return !j.Selects(pod) })
	for _, pod := range slices.SortedFunc(slices.Values(related.Grouped), func(a, b *corev1.Pod) int { return cmp.Compare(a.Name, b.Name) }) {
		switch {
		case pod.Spec.SchedulerName != v1.SchedulerName:
			j.notHeld = cmp.Or(j.notHeld, pod)
		case gangs.Unbound(pod) && pod.Labels[v1.GangLabel] == "":
			set := j.podSetOf(pod)
			j.held[set] = append(j.held[set], pod)
		}
	}
	return j
}

// podSetOf returns the name of a pod's pod set. Pods that can take each other's assignments get the same name.
func (j *podGroup) podSetOf(pod *corev1.Pod) string {
	// A pod that was marked once has its Queue's selectors and tolerations now. It stays in one set with the pods that come later.
	if name := pod.Labels[v1.PodSetLabel]; groupSetName.MatchString(name) {
		return name
	}
	var set v1.PodSet
	_ = podset.Describe(&set, pod) // An invalid pod is reported later, by the probe.
	name := "group-" + gangs.Digest(set.Requests, set.Constraints, pod.Spec.Priority)[:6]
	// A stored Gang of format version 1 has one set for pods that differ only in their claims.
	if set.Claims == nil || (j.admitted() && gangs.CountByPodSet(j.gang.Status.Placement)[name] > 0 && j.claimsAlike(name, set.Claims)) {
		return name
	}
	return "group-" + gangs.Digest(name, set.Claims)[:6]
}

// claimsAlike reports whether a stored pod set has claims of the given names.
func (j *podGroup) claimsAlike(name string, claims []v1.DeviceClaim) bool {
	return slices.ContainsFunc(j.gang.Spec.PodSets, func(set v1.PodSet) bool {
		return set.Name == name && slices.EqualFunc(set.Claims, claims, func(a, b v1.DeviceClaim) bool { return a.Name == b.Name })
	})
}

var groupSetName = regexp.MustCompile(`^group-[a-z2-7]{6}$`)

func (j *podGroup) Object() client.Object { return j.object }

func (j *podGroup) Selects(pod *corev1.Pod) bool {
	return pod.Labels[coscheduling.PodGroupLabel] == j.object.GetName()
}

// Unresumable is true while a running pod has no controller that would create it again.
func (j *podGroup) Unresumable(members []*corev1.Pod) bool {
	return slices.ContainsFunc(members, func(pod *corev1.Pod) bool { return isBare(pod) && pod.Spec.NodeName != "" && PodLives(pod) })
}

func isBare(pod *corev1.Pod) bool { return metav1.GetControllerOfNoCopy(pod) == nil }

// admitted reports whether the group is marked for an attempt of its Gang.
func (j *podGroup) admitted() bool { return j.gang != nil && gangs.AttemptOf(j.object) != 0 }

// runs reports whether the group is marked for the attempt that is under way.
func (j *podGroup) runs(gang *v1.Gang) bool {
	return gangs.Active(gang) && gangs.AttemptOf(j.object) == gang.Status.Attempts
}

// departed counts, by pod set, the attempt's pods that were deleted after they had succeeded.
func (j *podGroup) departed() map[string]int32 {
	counts := map[string]int32{}
	if !j.admitted() {
		return counts
	}
	remembered := maps.Clone(j.gang.Status.Memory.Succeeded)
	for _, pod := range j.marked {
		if PodSucceeded(pod) {
			delete(remembered, gangs.MemberKey(pod.UID))
		}
	}
	for _, set := range remembered {
		counts[set]++
	}
	return counts
}

func (j *podGroup) PodSets() []v1.PodSet {
	counts := map[string]int32{}
	if j.admitted() {
		if gangs.AwaitsNodes(j.gang) {
			return j.gang.DeepCopy().Spec.PodSets
		}
		attempt, departed := gangs.AttemptOf(j.object), j.departed()
		for set, assignments := range gangs.CountByPodSet(j.gang.Status.Placement) {
			succeeded := CountPods(j.marked, attempt, set, PodSucceeded) + departed[set]
			// Pods that came after admission take the assignments of those that have succeeded.
			counts[set] = min(assignments, max(assignments-succeeded, CountPods(j.marked, attempt, set, PodLives)+int32(len(j.held[set]))))
		}
	} else {
		for set, pods := range j.held {
			counts[set] = int32(len(pods))
		}
	}
	var sets []v1.PodSet
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		sets = append(sets, v1.PodSet{Name: name, Count: counts[name]})
	}
	return sets
}

func (j *podGroup) Template(set string) (*corev1.PodTemplateSpec, error) {
	if len(j.held[set]) == 0 {
		return nil, fmt.Errorf("no pod of set %s is held", set)
	}
	pod := j.held[set][0].DeepCopy()
	template := &corev1.PodTemplateSpec{Spec: pod.Spec}
	template.Labels = pod.Labels
	return template, nil
}

func (j *podGroup) State() lifecycle.Job {
	state := lifecycle.Job{Attempt: gangs.AttemptOf(j.object), Traits: lifecycle.Traits{PodsExist: true}, SuspendObserved: true}
	state.Suspended = state.Attempt == 0 && !slices.ContainsFunc(j.marked, gangs.Unbound)
	if slices.ContainsFunc(slices.Concat(append(slices.Collect(maps.Values(j.held)), j.marked)...), isBare) {
		state.RunsOnce = "it has pods that no controller would create again"
	}
	var succeeded, live, held int32
	for _, pod := range j.marked {
		if PodSucceeded(pod) {
			succeeded++
		} else if PodLives(pod) {
			live++
		}
	}
	for _, count := range j.departed() {
		succeeded += count
	}
	for set, pods := range j.held {
		held += int32(len(pods))
		if j.gang != nil && slices.ContainsFunc(j.gang.Spec.PodSets, func(planned v1.PodSet) bool { return planned.Name == set }) {
			live += int32(len(pods))
		}
	}
	wanted := max(1, j.minMember)
	switch {
	case j.gang == nil && j.phase == coscheduling.PodGroupFailed:
		state.Outcome = FailedWith("", "the PodGroup has failed")
	case j.gang == nil && j.phase == coscheduling.PodGroupFinished, live == 0 && (succeeded >= wanted || j.allSucceeded()):
		state.Outcome = &lifecycle.Outcome{Succeeded: true}
	case held+succeeded >= wanted:
	case j.notHeld != nil:
		state.Inadmissible = &lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: fmt.Sprintf(
			"pod %s was not held: create it after the PodGroup with manifests/podgroup applied, or with schedulerName %s", j.notHeld.Name, v1.SchedulerName)}
	default:
		state.Inadmissible = &lifecycle.Cause{Reason: v1.ReasonWaitingForPods, Message: fmt.Sprintf(
			"has %d of the %s that minMember asks for; plain pods that were stopped must be created again", held+succeeded, phrase.Count(wanted, "pod"))}
	}
	state.CreatesNoMorePods = j.gang != nil && j.gang.Status.Memory.Stop != nil && j.phase == finalPhase(j.gang.Status.Memory.Stop)
	return state
}

// allSucceeded reports whether a pod has succeeded in every assignment. The group is then done: it was admitted with enough pods for
// minMember, even if the pods that succeeded in an earlier attempt are gone by now.
func (j *podGroup) allSucceeded() bool {
	return j.admitted() && j.runs(j.gang) && !slices.ContainsFunc(j.PodSets(), func(set v1.PodSet) bool { return set.Count > 0 })
}

func finalPhase(stop *v1.Stop) coscheduling.PodGroupPhase {
	if stop.Next == v1.GangSucceeded {
		return coscheduling.PodGroupFinished
	}
	return coscheduling.PodGroupFailed
}

func (j *podGroup) Resume(ctx context.Context, c client.Client, marks Marks) error {
	return MarkAttempt(ctx, c, j.object, marks.Attempt)
}

// AdmitPods marks and ungates the held pods of an attempt, replacements included. The plan caps how many are bound.
func (j *podGroup) AdmitPods(ctx context.Context, c client.Client, gang *v1.Gang, marks Marks) error {
	if !j.runs(gang) {
		return nil
	}
	// The last attempt may have marked a pod, and stopped before the watch showed the mark.
	if err := j.holdAgain(ctx, c, gang.Status.Attempts); err != nil {
		return err
	}
	for _, set := range gang.Spec.PodSets {
		for _, pod := range j.held[set.Name] {
			if err := admitPod(ctx, c, pod, marks, set.Name); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	return nil
}

func (j *podGroup) Suspend(ctx context.Context, c client.Client) error {
	if err := j.holdAgain(ctx, c, lifecycle.NoAttempt); err != nil {
		return err
	}
	return MarkAttempt(ctx, c, j.object, 0)
}

// holdAgain removes the marks from the pods that have no node, so that they wait for the next attempt. Deleting them won't do, because
// nothing would create them again. The pods of the attempt spared keep their marks.
func (j *podGroup) holdAgain(ctx context.Context, c client.Client, spared int32) error {
	for _, pod := range j.marked {
		if !gangs.Unbound(pod) || gangs.AttemptOf(pod) == spared {
			continue
		}
		held := pod.DeepCopy()
		unmark(&held.ObjectMeta)
		held.Labels[v1.PodSetLabel] = pod.Labels[v1.PodSetLabel]
		if err := c.Patch(ctx, held, patchSince(pod)); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// End writes the group's final phase. The other phases are left to scheduler-plugins' controller, if that runs.
//
// End first makes the group an owner of its pods, so that they are deleted with the group. That includes live pods, which may finish
// before the stop deletes them.
func (j *podGroup) End(ctx context.Context, c client.Client, stop *v1.Stop, _ time.Time) error {
	for _, pod := range j.marked {
		owned := pod.DeepCopy()
		if err := controllerutil.SetOwnerReference(j.object, owned, c.Scheme()); err != nil {
			return err
		}
		if err := c.Patch(ctx, owned, client.StrategicMergeFrom(pod)); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return PatchStatus(ctx, c, j.object, map[string]any{"phase": finalPhase(stop)})
}
