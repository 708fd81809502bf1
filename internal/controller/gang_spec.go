package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/plugin"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/standin"
)

const (
	// maxRefusalRetry is the longest wait before pods that the API server refused are offered to it again.
	maxRefusalRetry = 30 * time.Second
	// maxClockSkew is how far ahead of ours a job's clock may be.
	maxClockSkew = time.Minute
)

// describe brings the Gang's spec and limits up to date with its job.
func (r *GangReconciler) describe(ctx context.Context, v *view) error {
	gang, object := v.gang, v.job.Object()
	var err error
	switch {
	case v.seen.Job.Deleted || v.seen.Job.Outcome != nil:
	case gangs.Waiting(gang):
		gang.Spec.Queue, gang.Spec.Topology = object.GetLabels()[v1.QueueLabel], topologyOf(object)
		err = r.describeWaiting(ctx, v)
		v.describeRank()
		v.seen.Job.Changed = v.stored == nil || !equality.Semantic.DeepEqual(v.stored.Spec, gang.Spec)
	case gangs.Active(gang):
		err = r.describeActive(ctx, v)
		v.describeCheckpoint()
	}
	if err != nil {
		return err
	}
	if !gangs.Ended(gang) {
		gang.Spec.Unresumable = v.job.Unresumable(v.members)
	}

	// What a Queue says later doesn't rewrite the record of a gang that has ended.
	var policy *v1.LifecyclePolicy
	if lineage, fault := quota.Lineage(gang.Spec.Queue, queueReader(ctx, r.Client)); fault == nil && !gangs.Ended(gang) {
		policy = new(quota.Inherit(lineage).Lifecycle)
	}
	gang.Status.Limits = lifecycle.Limits(object.GetAnnotations(), v.job.Terms(), policy, gang.Status.Limits)
	return nil
}

func topologyOf(job client.Object) v1.Topology {
	return v1.Topology{Required: job.GetAnnotations()[v1.TopologyRequiredAnnotation], Preferred: job.GetAnnotations()[v1.TopologyPreferredAnnotation]}
}

// describeCheckpoint takes the latest time within this attempt that the job or a member names.
func (v *view) describeCheckpoint() {
	status := &v.gang.Status
	latest := gangs.LastAttempt(v.gang).AdmittedAt.Time
	if status.LastCheckpointAt != nil {
		latest = status.LastCheckpointAt.Time
	}
	note := func(object client.Object) {
		at, err := time.Parse(time.RFC3339, object.GetAnnotations()[v1.LastCheckpointAnnotation])
		if at = at.Truncate(time.Second); err == nil && at.After(latest) && at.Before(v.seen.Now.Add(maxClockSkew)) {
			latest, status.LastCheckpointAt = at, &metav1.Time{Time: at}
		}
	}
	note(v.job.Object())
	for _, pod := range v.members {
		note(pod)
	}
}

// describeRank applies the priority that a job names for itself, and its rise with age.
func (v *view) describeRank() {
	spec, terms := &v.gang.Spec, v.job.Terms()
	spec.Priority = ptr.Deref(terms.Priority, spec.Priority)
	spec.Seniority = 0
	if terms.Slope != 0 {
		var next time.Duration
		spec.Seniority, next = terms.Seniority(v.seen.Now.Sub(spec.QueuedAt.Time))
		v.lookAgainAt(spec.QueuedAt.Add(next))
	}
}

// blueprint is what a job's pod sets are derived from.
type blueprint struct {
	sets        []v1.PodSet
	templates   []*corev1.PodTemplateSpec
	fingerprint string
	// fault says why the job can't be a gang as it is written, or is empty.
	fault string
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
	b := blueprint{sets: v.job.PodSets()}
	if len(b.sets) > gangs.MaxPodSets {
		b.fault = fmt.Sprintf("it has %d kinds of pod, and a gang has up to %d", len(b.sets), gangs.MaxPodSets)
		return b, nil
	}
	size, names := 0, make([]string, len(b.sets))
	for i, set := range b.sets {
		names[i] = set.Name
		template, err := v.job.Template(set.Name)
		if err != nil {
			b.fault = err.Error()
		}
		b.templates, size = append(b.templates, template), size+int(set.Count)
	}
	if size <= 0 || size > gangs.MaxMembers {
		b.fault = fmt.Sprintf("it runs %d pods at once, and a gang has from 1 to %d", size, gangs.MaxMembers)
	}
	b.fingerprint = gangs.Digest(b.templates, names, defaults)
	return b, nil
}

// refuse keeps a waiting job out of line. What the job itself says is wrong comes first.
func (v *view) refuse(reason v1.Reason, message string) {
	v.gang.Spec.PodSets, v.gang.Spec.Fingerprint = nil, ""
	v.seen.Job.Obstacle = cmp.Or(v.seen.Job.Obstacle, &lifecycle.Cause{Reason: reason, Message: message})
}

// refuseForNow is for a cause that may pass with no event, like a missing ServiceAccount or a full ResourceQuota.
func (v *view) refuseForNow(reason v1.Reason, message string) {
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
	if b.fault == "" && b.fingerprint == spec.Fingerprint {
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
		v.refuseForNow(v1.ReasonComponentRefused, refusal.Message)
	case b.fault != "":
		v.refuse(v1.ReasonInvalidJob, b.fault)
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
			pod, err = standin.Admit(ctx, r.Client, gangs.Key(v.gang), b.sets[i].Name, b.templates[i])
		}
		if answer := apierrors.APIStatus(nil); errors.As(err, &answer) && !apierrors.IsTooManyRequests(err) {
			v.refuseForNow(v1.ReasonPodsRefused, "the API server would refuse its pods: "+err.Error())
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
	spec := &v.gang.Spec
	spec.PodSets, spec.Fingerprint = b.sets, b.fingerprint
	spec.Priority, spec.PreemptionPolicy = ptr.Deref(top.Spec.Priority, 0), ptr.Deref(top.Spec.PreemptionPolicy, "")
	spec.PriorityClassName = top.Spec.PriorityClassName
	return nil
}

func (r *GangReconciler) describeActive(ctx context.Context, v *view) error {
	spec, job := &v.gang.Spec, &v.seen.Job
	sets := v.job.PodSets()
	// Until the job is resumed the admission policy lets it be edited, so it may not be what was planned.
	if job.Suspended && !job.Inherited {
		b, err := r.readBlueprint(ctx, v)
		if err != nil {
			return err
		}
		if refusal, err := r.vet(ctx, v); err != nil {
			return err
		} else if refusal != nil {
			// Its objects may pass a dry run one by one and still not fit a quota together, so it backs off.
			v.seen.Verdict = ledger.Verdict{Decision: ledger.Unplaceable, Message: refusal.Message}
			spec.Fingerprint = ""
		}
		job.Changed = b.fingerprint != spec.Fingerprint || job.Untidy || v.job.Object().GetLabels()[v1.QueueLabel] != spec.Queue ||
			!slices.EqualFunc(sets, spec.PodSets, func(now, planned v1.PodSet) bool { return now.Count == planned.Count })
		return nil
	}

	seats := map[string]int32{}
	for _, seat := range gangs.Seats(v.gang.Status.Placement) {
		seats[seat.PodSet]++
	}
	for i := range spec.PodSets {
		set := &spec.PodSets[i]
		if gangs.AwaitsNodes(v.gang) {
			seats[set.Name] = set.Count
		}
		if at := slices.IndexFunc(sets, func(now v1.PodSet) bool { return now.Name == set.Name }); at >= 0 {
			set.Count = sets[at].Count
			// A scale subresource gets past the admission policy.
			job.Changed = job.Changed || (set.Count > seats[set.Name] && !v.job.Unresumable(v.members))
		}
		// A webhook may treat real pods otherwise than a dry run. Requests only grow here, so this can't loop.
		for _, pod := range v.members {
			if !plugin.Unbound(pod) || pod.Labels[v1.PodSetLabel] != set.Name {
				continue
			}
			if grown := resources.Max(set.Requests, standin.Requests(pod)); !resources.Equals(grown, set.Requests) {
				set.Requests = grown
				// A running gang is charged the difference rather than stopped for it.
				job.Changed = job.Changed || v.gang.Status.Phase == v1.GangStarting
			}
		}
	}
	return nil
}
