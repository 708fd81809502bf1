package gang

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// maxDiagnosisAge is the longest that a diagnosis is cached. A gang that stalled only recently is diagnosed more often.
const maxDiagnosisAge = time.Minute

var (
	// creationFailure matches the Events by which controllers report a pod that they could not create. mpi-operator has its own wording.
	creationFailure = regexp.MustCompile(`^FailedCreate(Pod)?:|^MPIJobFailed:.* created failed`)
	// definiteRefusal matches the API server's refusals, as opposed to timeouts and failed webhook calls.
	definiteRefusal = regexp.MustCompile(`is forbidden|is invalid|denied (the )?request`)
	// setUpFailures are the Event reasons which say that a pod can't be set up. The pod's status shows none of these failures.
	setUpFailures = []string{"FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox", "FailedPrepareDynamicResources", "FailedResourceClaimCreation"}
)

// diagnosis is what the API server and the Events say about a gang that makes no progress.
type diagnosis struct {
	pendingCause lifecycle.PendingCause
	// pod is a member that has a node but can't be set up. stuck says why.
	pod   types.UID
	stuck string
}

// readPendingCause finds out why a gang's pods are not created or don't start, once the gang has made no progress for a while.
func (r *Reconciler) readPendingCause(ctx context.Context, v *view) error {
	status := &v.gang.Status
	incomplete := status.Phase == v1.GangStarting || status.Memory.ShortSince != nil || status.Memory.IdleSince != nil
	if !gangs.Active(v.gang) || !incomplete || gangs.AwaitsNodes(v.gang) || v.seen.Job.Suspended || v.seen.Job.Deleted {
		return nil
	}
	newest := gangs.LastAttempt(v.gang).AdmittedAt.Time
	for _, pod := range v.members {
		newest = slices.MaxFunc([]time.Time{newest, pod.CreationTimestamp.Time}, time.Time.Compare)
	}
	age := v.seen.Now.Sub(newest)
	if age < lifecycle.RefusalPatience {
		v.clock.WakeAt(newest.Add(lifecycle.RefusalPatience))
		return nil
	}
	type key struct {
		gang   types.UID
		newest int64
	}
	stalled, lifetime := key{v.gang.UID, newest.UnixMicro()}, min(age/2, maxDiagnosisAge)
	v.clock.WakeAt(v.seen.Now.Add(lifetime))
	found, known := r.diagnoses.Get(stalled)
	if !known {
		var err error
		if found, err = r.diagnose(ctx, v, newest); err != nil {
			return fmt.Errorf("finding out why its pods don't start: %w", err)
		}
		r.diagnoses.Set(stalled, found, lifetime)
	}
	d := found.(diagnosis)
	v.seen.PendingCause = d.pendingCause
	for i := range v.seen.Members {
		if m := &v.seen.Members[i]; m.UID == d.pod && m.RanAt.IsZero() {
			m.Stuck = cmp.Or(m.Stuck, d.stuck)
		}
	}
	return nil
}

func (r *Reconciler) diagnose(ctx context.Context, v *view, newest time.Time) (d diagnosis, err error) {
	created := map[string]int32{}
	var laggard *lifecycle.Member
	for i := range v.seen.Members {
		m := &v.seen.Members[i]
		if m.Attempt != v.gang.Status.Attempts || m.Gone || m.Phase == corev1.PodFailed || m.Phase == corev1.PodSucceeded {
			continue
		}
		if created[m.PodSet]++; m.RanAt.IsZero() {
			laggard = cmp.Or(laggard, m)
		}
	}
	at := slices.IndexFunc(v.gang.Spec.PodSets, func(set v1.PodSet) bool {
		return created[set.Name] < set.Count && !slices.Contains(v.seen.Job.Deferred, set.Name)
	})
	if at >= 0 && !v.seen.Job.PodsExist {
		if d.pendingCause, err = r.creationRefusal(ctx, v, v.gang.Spec.PodSets[at].Name, newest); err != nil {
			return d, err
		}
	}
	if laggard == nil {
		return d, nil
	}
	event, err := r.newestEvent(ctx, v, client.MatchingFields{"involvedObject.uid": string(laggard.UID)}, func(*corev1.Event) (bool, error) { return true, nil })
	switch {
	case event == nil || !slices.Contains(setUpFailures, event.Reason):
	case laggard.Node != "":
		d.pod, d.stuck = laggard.UID, event.Reason+": "+event.Message
	case d.pendingCause.Message == "":
		d.pendingCause.Message = event.Reason + ": " + event.Message
	}
	return d, err
}

// creationRefusal finds out why a pod set's pods are not created. It first creates one more pod in a dry run. If the dry run passes,
// the cause affects only real pods, and shows only in the Events of their controller.
func (r *Reconciler) creationRefusal(ctx context.Context, v *view, set string, newest time.Time) (lifecycle.PendingCause, error) {
	if template, err := v.job.Template(set); err == nil {
		if _, err := podset.Admit(ctx, r.Client, v.gang, set, template); apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
			return lifecycle.PendingCause{Message: err.Error(), Definite: true}, nil
		}
	}
	event, err := r.newestEvent(ctx, v, client.MatchingFields{"type": corev1.EventTypeWarning}, func(event *corev1.Event) (bool, error) {
		// A controller stops repeating an Event after a while. So an earlier attempt's Event still counts if that attempt failed to
		// start and no pod has been created since.
		outdated := lastSeen(event).Before(newest.Truncate(time.Second)) && (len(v.members) > 0 || v.gang.Status.Memory.StartFailure == nil)
		if outdated || !creationFailure.MatchString(event.Reason+":"+event.Message) {
			return false, nil
		}
		about := &event.InvolvedObject
		creator := metav1.OwnerReference{APIVersion: about.APIVersion, Kind: about.Kind, Name: about.Name, UID: about.UID, Controller: new(true)}
		return r.Owners.Descends(ctx, &metav1.ObjectMeta{Namespace: v.gang.Namespace, OwnerReferences: []metav1.OwnerReference{creator}}, v.gang.Spec.Job.UID)
	})
	if event == nil {
		return lifecycle.PendingCause{}, err
	}
	return lifecycle.PendingCause{Message: event.Message, Definite: definiteRefusal.MatchString(event.Message)}, nil
}

// newestEvent returns the latest matching Event in the gang's namespace, or nil. Events are listed because they are too many to watch.
func (r *Reconciler) newestEvent(ctx context.Context, v *view, fields client.MatchingFields, matches func(*corev1.Event) (bool, error)) (*corev1.Event, error) {
	var events corev1.EventList
	if err := r.Live.List(ctx, &events, client.InNamespace(v.gang.Namespace), fields); err != nil {
		return nil, err
	}
	slices.SortStableFunc(events.Items, func(a, b corev1.Event) int { return lastSeen(&b).Compare(lastSeen(&a)) })
	for i := range events.Items {
		if found, err := matches(&events.Items[i]); err != nil {
			return nil, err
		} else if found {
			return &events.Items[i], nil
		}
	}
	return nil, nil
}

func lastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.Time
	}
	return cmp.Or(event.LastTimestamp.Time, event.EventTime.Time, event.CreationTimestamp.Time)
}
