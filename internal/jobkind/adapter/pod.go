package adapter

import (
	"cmp"
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// singlePod adapts a pod that is queued by itself. It waits behind a scheduling gate, and a stop deletes it once it has a node.
type singlePod struct {
	defaults
	pod     *corev1.Pod
	related Related
}

func (j *singlePod) Object() client.Object { return j.pod }
func (j *singlePod) PodSets() []v1.PodSet  { return []v1.PodSet{{Name: jobPodSet, Count: 1}} }
func (j *singlePod) marked() bool          { return j.pod.Labels[v1.GangLabel] != "" }
func (j *singlePod) bound() bool           { return j.pod.Spec.NodeName != "" }

func (j *singlePod) Template(string) (*corev1.PodTemplateSpec, error) {
	pod := j.pod.DeepCopy()
	template := &corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: pod.Labels}, Spec: pod.Spec}
	unmark(&template.ObjectMeta)
	// The pod gets a node and loses our gate, and neither is an edit.
	template.Spec.NodeName, template.Spec.SchedulingGates = "", nil
	return template, nil
}

// Unresumable is true for a pod that has a node, and no controller that would create it again.
func (j *singlePod) Unresumable([]*corev1.Pod) bool { return !IsRecreated(j.pod) && j.bound() }

// IsRecreated reports whether one of Kubernetes' own controllers would create a pod again. Any other owner, such as a workflow
// engine, may take the loss of a pod for a failure.
func IsRecreated(pod *corev1.Pod) bool {
	owner := metav1.GetControllerOfNoCopy(pod)
	return owner != nil && (owner.APIVersion == appsv1.SchemeGroupVersion.String() || owner.APIVersion == batchv1.SchemeGroupVersion.String() ||
		owner.Kind == "ReplicationController")
}

func (j *singlePod) State() lifecycle.Job {
	gang := j.related.Gang
	state := lifecycle.Job{Attempt: gangs.AttemptOf(j.pod), Keep: !isBare(j.pod), CreatesNoMorePods: j.bound() || !PodLives(j.pod)}
	state.Traits = lifecycle.Traits{SinglePod: true, PodsExist: true, NeedsDisruptionTarget: j.bound()}
	// A pod's controller learns from its conditions why it is deleted.
	_, disrupted := podutil.GetPodCondition(&j.pod.Status, corev1.DisruptionTarget)
	state.Suspended = !j.marked() || (j.bound() && gang != nil && gang.Status.Phase == v1.GangStopping && disrupted != nil && !j.tracked())
	state.SuspendObserved = state.Suspended
	// Its Gang was deleted. To start again would be to delete the pod.
	if state.Inherited = j.bound() && (gang == nil || gang.Status.Memory.Inherited); state.Inherited && gang == nil {
		state.Attempt = 0
	}
	if isBare(j.pod) {
		state.RunsOnce = "no controller would create it again"
	} else if !IsRecreated(j.pod) {
		state.RunsOnce = "its controller is not known to create it again"
	}
	if at := slices.IndexFunc(j.pod.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return gate.Name != v1.AdmissionGate }); at >= 0 {
		state.Inadmissible = &lifecycle.Cause{Reason: v1.ReasonWaitingForPods, Message: "it has the scheduling gate " + j.pod.Spec.SchedulingGates[at].Name}
	}
	switch member := lifecycle.MemberOf(j.pod); {
	case member.Phase == corev1.PodSucceeded && j.pod.DeletionTimestamp == nil:
		state.Outcome = &lifecycle.Outcome{Succeeded: true}
	case member.Phase == corev1.PodFailed && j.pod.DeletionTimestamp == nil:
		state.Outcome = FailedWith(cmp.Or(j.pod.Status.Reason, string(v1.ReasonMemberFailed)), member.Trouble)
	}
	return state
}

func (j *singlePod) tracked() bool {
	return controllerutil.ContainsFinalizer(j.pod, batchv1.JobTrackingFinalizer)
}

func (j *singlePod) Resume(ctx context.Context, c client.Client, marks Marks) error {
	if j.pod.Spec.RestartPolicy == corev1.RestartPolicyAlways {
		marks.Pins = nil // The pod never ends, so its node could never be consolidated.
	}
	return admitPod(ctx, c, j.pod, marks, jobPodSet)
}

// Suspend has a pod with no node wait again. Of any other pod, it keeps a Job from counting the deletion that follows as a failure.
func (j *singlePod) Suspend(ctx context.Context, c client.Client) error {
	pod := j.pod.DeepCopy()
	if j.bound() {
		controllerutil.RemoveFinalizer(pod, batchv1.JobTrackingFinalizer)
	} else {
		unmark(&pod.ObjectMeta)
		pod.Labels[v1.GangLabel] = ""
	}
	if err := j.noteExpiredSurge(ctx, c); err != nil || (j.bound() && !j.tracked()) {
		return err
	}
	return c.Patch(ctx, pod, patchSince(j.pod))
}

// End fails a pod that has no node, and so never ran.
func (j *singlePod) End(ctx context.Context, c client.Client, stop *v1.Stop, _ time.Time) error {
	pod := j.pod.DeepCopy()
	pod.Status.Phase, pod.Status.Reason, pod.Status.Message = corev1.PodFailed, string(stop.Reason), stop.Message
	return c.Status().Patch(ctx, pod, patchSince(j.pod))
}

// admitPod marks a pod that exists for an attempt, and removes its scheduling gate.
func admitPod(ctx context.Context, c client.Client, pod *corev1.Pod, marks Marks, podSet string) error {
	marked := pod.DeepCopy()
	marks.applyToPod(marked, podSet)
	marked.Spec.SchedulingGates = slices.DeleteFunc(marked.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return gate.Name == v1.AdmissionGate })
	return c.Patch(ctx, marked, patchSince(pod))
}
