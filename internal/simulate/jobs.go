package simulate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// job is a Gang with its job and its pods. The job's operator obeys at once.
type job struct {
	gang  *v1.Gang
	state lifecycle.Job
	pods  []*corev1.Pod
	// created numbers the attempt's pods.
	created int
	// mayBind says that the last step let the attempt's pods be bound.
	mayBind bool
}

// Submit creates a suspended job with its Gang, and takes the first step. The Gang needs only its metadata and its spec.
// Its limits are its Queue's, with the deadline that it has.
func (w *World) Submit(gang *v1.Gang) {
	j := &job{gang: gang.DeepCopy(), state: lifecycle.Job{Suspended: true, SuspendObserved: true}}
	own := lifecycle.JobLimits{OnPodFailure: v1.RequeueGang}
	if deadline := gang.Status.Limits.ActiveDeadlineSeconds; deadline != nil {
		own.ActiveDeadlineSeconds = &deadline.Value
	}
	var policy *v1.LifecyclePolicy
	if lineage, err := quota.Lineage(gang.Spec.Queue, func(name string) *v1.Queue { return w.queues[name] }); err == nil {
		inherited := quota.Inherit(lineage)
		policy, j.gang.Spec.Evictable = &inherited.Lifecycle, gang.Spec.Evictable || ptr.Deref(inherited.Backfill.Evictable, false)
	}
	j.gang.Status.Limits = lifecycle.ResolveLimits(nil, own, policy, v1.Limits{})
	w.jobs[gang.Name] = j
	w.store(j, lifecycle.Step(j.gang, w.observe(j)).Gang)
}

// Edit changes what a Gang copies from its job: its spec, its limits or its last checkpoint.
func (w *World) Edit(name string, edit func(*v1.Gang)) {
	gang := w.Gang(name).DeepCopy()
	edit(gang)
	w.store(w.jobs[name], gang)
}

// Pause pauses a job, as its owner would.
func (w *World) Pause(name string) {
	w.jobs[name].state.Paused = true
	w.Reconcile(name)
}

// Requeue asks for a job's present attempt to be stopped, as its owner would.
func (w *World) Requeue(name string) {
	w.jobs[name].state.Requeue = w.Gang(name).Status.Attempts
	w.Reconcile(name)
}

// Complete has a job's pods finish their work.
func (w *World) Complete(name string) {
	j := w.jobs[name]
	j.state.Outcome, j.state.CreatesNoMorePods = &lifecycle.Outcome{Succeeded: true}, true
	w.removePods(j, func(*corev1.Pod) bool { return true })
	w.Reconcile(name)
}

// Delete removes a job, its pods and its Gang at once.
func (w *World) Delete(name string) {
	w.removePods(w.jobs[name], func(*corev1.Pod) bool { return true })
	w.Planner.RemoveGang(w.Gang(name))
	w.record(w.records.GangNotes(w.Gang(name), nil)...)
	delete(w.jobs, name)
	delete(w.timers, name)
}

// act carries out a step's actions, and reports whether they changed the job or its pods.
func (w *World) act(j *job, result lifecycle.Result) (changed bool) {
	switch result.Job {
	case lifecycle.ResumeJob:
		j.state.Suspended, j.state.SuspendObserved, j.state.Attempt = false, false, result.Gang.Status.Attempts
	case lifecycle.SuspendJob:
		j.state.Suspended, j.state.SuspendObserved = true, true
	case lifecycle.EndJob:
		j.state.CreatesNoMorePods = true
	default:
		// No simulated job leaves objects behind, or has a TTL.
		w.deletePods(j, slices.Concat(result.Delete, result.Shed))
		w.removePods(j, func(pod *corev1.Pod) bool { return slices.Contains(result.Force, pod.UID) })
		return len(result.Delete)+len(result.Shed)+len(result.Force) > 0
	}
	return true
}
