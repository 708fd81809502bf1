package controller

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/kubernetes/pkg/apis/scheduling"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/ledger"
	"batchlifecycle.dev/batch-lifecycle/internal/plugin"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/standin"
)

// maxClockSkew is how far ahead of ours a job's clock may be.
const maxClockSkew = time.Minute

// describe brings the Gang's spec and limits up to date with its job.
func (r *GangReconciler) describe(ctx context.Context, v *view) error {
	gang, object := v.gang, v.job.Object()
	if gangs.Waiting(gang) && !v.seen.Job.Deleted && v.seen.Job.Outcome == nil {
		gang.Spec.Queue = object.GetLabels()[v1.QueueLabel]
	}
	lineage, fault := quota.Lineage(gang.Spec.Queue, queueReader(ctx, r.Client))
	if fault != nil {
		lineage = nil
	}
	var err error
	switch {
	case v.seen.Job.Deleted || v.seen.Job.Outcome != nil:
	case gangs.Waiting(gang):
		gang.Spec.Topology = topologyOf(object)
		err = r.describeWaiting(ctx, v)
		v.describeRank()
		gang.Spec.Evictable = evictable(object, lineage)
		v.seen.Job.Changed = v.stored == nil || !equality.Semantic.DeepEqual(v.stored.Spec, gang.Spec)
	case gangs.Active(gang):
		if v.seen.Job.Suspended && !v.seen.Job.Inherited {
			err = r.describeUnresumed(ctx, v)
		} else {
			v.describeResumed()
		}
		v.describeCheckpoint()
	}
	if err != nil {
		return err
	}
	if !gangs.Ended(gang) {
		gang.Spec.Unresumable = v.job.Unresumable(v.members)
	}
	return r.describeLimits(ctx, v, lineage)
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

// reservedClass agrees with the policy route-members, which takes these classes off a gang's pods.
func reservedClass(name string) bool {
	return name == install.Name || strings.HasPrefix(name, scheduling.SystemPriorityClassPrefix)
}

func evictable(job client.Object, lineage []*v1.Queue) bool {
	if said, err := strconv.ParseBool(job.GetAnnotations()[v1.EvictableAnnotation]); err == nil {
		return said
	}
	return lineage != nil && ptr.Deref(quota.Inherit(lineage).Backfill.Evictable, false)
}

// describeRank applies the priority that a job names for itself, and its rise with age.
func (v *view) describeRank() {
	spec, terms := &v.gang.Spec, v.job.Terms()
	spec.Priority = ptr.Deref(terms.Priority, spec.Priority)
	if spec.Priority > scheduling.HighestUserDefinablePriority || reservedClass(spec.PriorityClassName) {
		if terms.Priority != nil && v.stored == nil {
			v.warn(v1.ReasonPriorityIgnored, fmt.Sprintf("the priority %d is reserved for the system; the job runs at priority 0", spec.Priority))
		}
		spec.Priority = 0
	}
	spec.Seniority = 0
	if terms.Slope != 0 {
		var next time.Duration
		spec.Seniority, next = terms.Seniority(v.seen.Now.Sub(spec.QueuedAt.Time))
		v.lookAgainAt(spec.QueuedAt.Add(next))
	}
}

// describeUnresumed checks that an admitted job still is what was planned. Until it is resumed, the admission policy lets it be edited.
func (r *GangReconciler) describeUnresumed(ctx context.Context, v *view) error {
	spec, job := &v.gang.Spec, &v.seen.Job
	b, err := r.readBlueprint(ctx, v)
	if err != nil {
		return err
	}
	if refusal, err := r.vet(ctx, v); err != nil {
		return err
	} else if refusal != nil && refusal.Unanswered {
		return refusal // Its room may have cost evictions, and is not given up for a timeout.
	} else if refusal != nil {
		// Its objects may pass a dry run one by one and still not fit a quota together, so it backs off.
		v.seen.Verdict = ledger.Verdict{Decision: ledger.Unplaceable, Reason: v1.ReasonComponentRefused, Message: refusal.Message}
		spec.Fingerprint = ""
	}
	job.Changed = b.fingerprint != spec.Fingerprint || job.Untidy || v.job.Object().GetLabels()[v1.QueueLabel] != spec.Queue ||
		!slices.EqualFunc(b.sets, spec.PodSets, func(now, planned v1.PodSet) bool { return now.Count == planned.Count })
	return nil
}

// describeResumed follows the counts and requests of a job whose pods are being created or run.
func (v *view) describeResumed() {
	spec, job, sets := &v.gang.Spec, &v.seen.Job, v.job.PodSets()
	seats := gangs.SeatCounts(v.gang.Status.Placement)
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
}
