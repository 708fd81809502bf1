package gang

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/gang/teardown"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// act carries out the actions of a step. The step's Gang must already be stored.
func (r *Reconciler) act(ctx context.Context, v *view, result lifecycle.Result) error {
	gang := result.Gang
	for _, event := range slices.Concat(v.spec.Events, result.Events) {
		r.tell(v, gang, event)
	}
	if result.Bind {
		r.bind(ctx, v, gang)
	}
	if result.CheckLogs {
		r.Progress.Check(ctx, gang, v.members)
	}
	if result.Unschedulable {
		if err := teardown.MarkUnschedulable(ctx, r.Client, slices.DeleteFunc(slices.Clone(v.members), func(pod *corev1.Pod) bool { return !gangs.Unbound(pod) })); err != nil {
			return err
		}
	}
	if result.DeleteGang {
		return client.IgnoreNotFound(r.Client.Delete(ctx, gang, client.Preconditions{UID: &gang.UID}))
	}
	if err := errors.Join(
		teardown.MarkDisrupted(ctx, r.Client, v.pick(result.MarkDisrupted), gang.Status.Message),
		teardown.MarkReserved(ctx, r.Client, v.pick(result.MarkReserved)),
	); err != nil {
		return err
	}
	maxGrace := lifecycle.MaxGraceSeconds(gang.Status.Limits)
	var shedErr error
	if job, elastic := v.job.(adapter.Elastic); elastic {
		shedErr = teardown.Shed(ctx, r.Client, r.Live, v.pick(result.Shed), job.Disown, maxGrace)
	}
	return errors.Join(
		shedErr,
		client.IgnoreNotFound(r.actOnJob(ctx, v, result)),
		teardown.Delete(ctx, r.Client, r.Live, v.pick(result.Delete), maxGrace),
		r.force(ctx, v, result),
		teardown.Announce(ctx, r.Client, gang, v.members))
}

func (r *Reconciler) actOnJob(ctx context.Context, v *view, result lifecycle.Result) error {
	var err error
	switch result.Job {
	// The first four actions change the job, and the job's watch then triggers another step.
	case lifecycle.ResumeJob:
		return r.resume(ctx, v, result.Gang)
	case lifecycle.SuspendJob:
		return v.job.Suspend(ctx, r.writerOf(v.job.Object()))
	case lifecycle.DeleteJob:
		if awaits, err := r.awaitsDependents(ctx, result.Gang); awaits || err != nil {
			v.clock.WakeAt(v.seen.Now.Add(dependentPoll))
			return err
		}
		return adapter.Delete(ctx, r.Client, v.job.Object())
	case lifecycle.ResizeJob:
		kept := slices.DeleteFunc(slices.Clone(v.members), func(pod *corev1.Pod) bool {
			return gangs.IsShed(result.Gang, pod.UID) || !adapter.PodLives(pod)
		})
		return v.job.(adapter.Elastic).Resize(ctx, r.Client, gangs.WantedSize(result.Gang), kept)
	case lifecycle.CleanUpJob:
		err = v.job.CleanUp(ctx, r.Client)
	case lifecycle.EndJob:
		err = v.job.End(ctx, r.Client, result.Gang.Status.Memory.Stop, v.seen.Now)
	case lifecycle.LeaveJob:
	}
	if selector, selects := v.job.(adapter.PodSelector); selects && err == nil && !v.seen.Job.Deleted {
		return selector.AdmitPods(ctx, r.Client, result.Gang, r.marksOf(ctx, v, result.Gang))
	}
	return err
}

func (r *Reconciler) resume(ctx context.Context, v *view, gang *v1.Gang) error {
	maxGrace := lifecycle.MaxGraceSeconds(gang.Status.Limits)
	if err := v.job.Resume(ctx, r.writerOf(v.job.Object()), r.marksOf(ctx, v, gang)); err != nil {
		return err
	}
	var longest int64
	for _, set := range gang.Spec.PodSets {
		if template, err := v.job.Template(set.Name); err == nil {
			longest = max(longest, ptr.Deref(template.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds))
		}
	}
	if longest > int64(maxGrace) && !v.seen.Job.SinglePod {
		r.warn(v, gang, v1.ReasonGraceCapped, "its pods get a grace period of %d s instead of %d s, because of forceDeleteAfterSeconds", maxGrace, longest)
	}
	return nil
}

func (r *Reconciler) force(ctx context.Context, v *view, result lifecycle.Result) error {
	forced, err := teardown.Force(ctx, r.Client, v.pick(result.Force))
	if len(forced) > 0 {
		metrics.ForceDeleted(result.Gang, len(forced))
		r.warn(v, result.Gang, v1.ReasonForceDeleted, "force-deleted %s that did not terminate in time, such as %s on node %s",
			phrase.Count(len(forced), "pod"), forced[0].Name, forced[0].Spec.NodeName)
	}
	return err
}

func (v *view) pick(uids []types.UID) []*corev1.Pod {
	wanted := sets.New(uids...)
	var pods []*corev1.Pod
	for _, s := range v.labelled {
		if wanted.Has(s.pod.UID) {
			pods = append(pods, s.pod)
		}
	}
	return pods
}

func (r *Reconciler) warn(v *view, gang *v1.Gang, reason v1.Reason, format string, values ...any) {
	r.tell(v, gang, lifecycle.Event{Warning: true, Cause: lifecycle.Cause{Reason: reason, Message: fmt.Sprintf(format, values...)}})
}

// tell records an Event on the job. The Event names the Gang, with its version, as the related object. That keeps the Events of two
// attempts from being merged.
func (r *Reconciler) tell(v *view, gang *v1.Gang, event lifecycle.Event) {
	if v.job == nil {
		return
	}
	kind := corev1.EventTypeNormal
	if event.Warning {
		kind = corev1.EventTypeWarning
	}
	r.Recorder.Eventf(v.job.Object(), gang, kind, string(event.Reason), string(gang.Status.Phase), "%s", event.Message)
}
