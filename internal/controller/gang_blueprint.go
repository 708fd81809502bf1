package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/standin"
)

const (
	// maxRefusalRetry is the longest wait before pods that the API server refused are offered to it again.
	maxRefusalRetry = 30 * time.Second
	// rewordingPause is the least time between two wordings of such a refusal.
	rewordingPause = 10 * time.Second
)

// blueprint is what a job's pod sets are derived from.
type blueprint struct {
	sets        []v1.PodSet
	templates   []*corev1.PodTemplateSpec
	fingerprint string
	// fault says why the job can't be a gang as it is written.
	fault error
}

func (r *GangReconciler) readBlueprint(ctx context.Context, v *view) (blueprint, error) {
	var limitRanges corev1.LimitRangeList
	if err := r.Client.List(ctx, &limitRanges, client.InNamespace(v.gang.Namespace)); err != nil {
		return blueprint{}, err
	}
	defaults := map[string]corev1.LimitRangeSpec{}
	for _, limitRange := range limitRanges.Items {
		defaults[limitRange.Name] = limitRange.Spec
	}
	return drawBlueprint(v.job, defaults), nil
}

func drawBlueprint(job jobs.Job, defaults map[string]corev1.LimitRangeSpec) blueprint {
	b := blueprint{sets: job.PodSets()}
	if b.fault = cmp.Or(gangs.CheckPodSets(b.sets), gangs.CheckSize(b.sets)); b.fault != nil {
		return b
	}
	names := make([]string, len(b.sets))
	for i, set := range b.sets {
		template, err := job.Template(set.Name)
		if err == nil {
			err = standin.Check(set.Name, &template.Spec)
		}
		names[i], b.templates, b.fault = set.Name, append(b.templates, template), cmp.Or(b.fault, err)
	}
	b.fingerprint = gangs.Digest(b.templates, names, defaults)
	return b
}

// refuse keeps a waiting job out of line. What the job itself says is wrong comes first.
func (v *view) refuse(reason v1.Reason, message string) {
	v.gang.Spec.PodSets, v.gang.Spec.Fingerprint = nil, ""
	v.seen.Job.Obstacle = cmp.Or(v.seen.Job.Obstacle, &lifecycle.Cause{Reason: reason, Message: message})
}

// refuseForNow is for a cause that may pass with no event, like a missing ServiceAccount or a full ResourceQuota.
func (r *GangReconciler) refuseForNow(v *view, reason v1.Reason, message string) {
	// The API server may word a refusal otherwise each time, and each write of it would bring the next dry run.
	edition := version{v.gang.Spec.Job.UID, v.job.Object().GetGeneration()}
	if _, recent := r.worded.Get(edition); recent && v.gang.Status.Reason == reason {
		message = v.gang.Status.Message
	} else {
		r.worded.Set(edition, nil, rewordingPause)
	}
	v.refuse(reason, message)
	v.lookAgainAt(v.seen.Now.Add(min(max(time.Second, v.seen.Now.Sub(v.gang.Spec.QueuedAt.Time)), maxRefusalRetry)))
}

// vet returns why the job could not be started, or nil. A cause that can't pass fails the job.
func (r *GangReconciler) vet(ctx context.Context, v *view) (*jobs.Refusal, error) {
	err := v.job.Vet(ctx, r.Client)
	refusal, refused := errors.AsType[*jobs.Refusal](err)
	if !refused {
		return nil, err
	}
	if refusal.Final {
		v.seen.Job.Outcome = &lifecycle.Outcome{Cause: lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: refusal.Message}}
	}
	return refusal, nil
}

func (r *GangReconciler) describeWaiting(ctx context.Context, v *view) error {
	b, err := r.readBlueprint(ctx, v)
	if err != nil {
		return err
	}
	spec := &v.gang.Spec
	if !r.doubts.due(v) && b.fault == nil && !v.seen.Job.Unprepared && b.fingerprint == spec.Fingerprint {
		// The stand-ins may hold what real pods have taught us, so they are kept.
		for i, set := range b.sets {
			spec.PodSets[i].Count, spec.PodSets[i].Wave, spec.PodSets[i].Arrival = set.Count, set.Wave, set.Arrival
		}
		return nil
	}
	refusal, err := r.vet(ctx, v)
	switch {
	case err != nil:
	case refusal != nil:
		r.refuseForNow(v, v1.ReasonComponentRefused, refusal.Message)
	case b.fault != nil:
		v.refuse(v1.ReasonInvalidJob, b.fault.Error())
	default:
		err = r.describeMembers(ctx, v, b)
	}
	return err
}

// describeMembers learns what each pod set's members will be.
func (r *GangReconciler) describeMembers(ctx context.Context, v *view, b blueprint) error {
	var top *corev1.Pod
	for i := range b.sets {
		var pod *corev1.Pod
		var err error
		if v.seen.Job.PodsExist {
			pod = standin.Assume(b.templates[i])
		} else {
			pod, err = standin.Admit(ctx, r.Client, v.gang, b.sets[i].Name, b.templates[i])
		}
		if answer := apierrors.APIStatus(nil); errors.As(err, &answer) && !apierrors.IsTooManyRequests(err) {
			r.refuseForNow(v, v1.ReasonPodsRefused, "the API server would refuse its pods: "+err.Error())
			return nil
		} else if err != nil {
			return err
		}
		if err := standin.Describe(&b.sets[i], pod); err != nil {
			v.refuse(v1.ReasonInvalidJob, err.Error())
			return nil
		}
		if top == nil || ptr.Deref(pod.Spec.Priority, 0) > ptr.Deref(top.Spec.Priority, 0) {
			top = pod
		}
	}
	if err := gangs.CheckPodSets(b.sets); err != nil {
		v.refuse(v1.ReasonInvalidJob, err.Error())
		return nil
	}
	spec := &v.gang.Spec
	if at := slices.IndexFunc(b.templates, func(t *corev1.PodTemplateSpec) bool { return reservedClass(t.Spec.PriorityClassName) }); at >= 0 && spec.Fingerprint != b.fingerprint {
		v.warn(v1.ReasonPriorityIgnored, fmt.Sprintf("the PriorityClass %s is reserved for the system; the job runs as if it named none", b.templates[at].Spec.PriorityClassName))
	}
	spec.PodSets, spec.Fingerprint = b.sets, b.fingerprint
	spec.Priority, spec.PreemptionPolicy = ptr.Deref(top.Spec.Priority, 0), ptr.Deref(top.Spec.PreemptionPolicy, "")
	spec.PriorityClassName = top.Spec.PriorityClassName
	return nil
}
