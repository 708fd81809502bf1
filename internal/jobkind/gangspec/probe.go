package gangspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	// maxRefusalRetry is the longest wait before pods that the API server refused are offered to it again.
	maxRefusalRetry = 30 * time.Second
	// rewordingPause is the least time between two changes to the message of such a refusal.
	rewordingPause = 10 * time.Second
	// probeVersion grows when a pod set keeps more of its pod. The jobs that wait during an upgrade are then probed again.
	probeVersion = 2
)

// templates is what a job's pod sets are derived from.
type templates struct {
	sets []v1.PodSet
	// pods holds the template of each set.
	pods []*corev1.PodTemplateSpec
	// fingerprint identifies the templates, and the LimitRanges that supply their defaults.
	fingerprint string
	// fault says why the job can't be a gang as it is written.
	fault error
}

// Fingerprint returns a digest of a job's pod templates and of its namespace's LimitRanges.
func (u *Updater) Fingerprint(ctx context.Context, job adapter.Job) (string, error) {
	t, err := u.readTemplates(ctx, job)
	return t.fingerprint, err
}

func (u *Updater) readTemplates(ctx context.Context, job adapter.Job) (templates, error) {
	var limitRanges corev1.LimitRangeList
	if err := u.client.List(ctx, &limitRanges, client.InNamespace(job.Object().GetNamespace())); err != nil {
		return templates{}, err
	}
	defaults := map[string]corev1.LimitRangeSpec{}
	for _, limitRange := range limitRanges.Items {
		defaults[limitRange.Name] = limitRange.Spec
	}
	t := templates{sets: podSetsOf(job)}
	if t.fault = cmp.Or(gangs.CheckPodSets(t.sets), gangs.CheckSize(t.sets)); t.fault != nil {
		return t, nil //nolint:nilerr // The fault is the job's, and is reported in its Gang.
	}
	names := make([]string, len(t.sets))
	for i, set := range t.sets {
		template, err := job.Template(set.Name)
		if err == nil {
			err = podset.Check(set.Name, &template.Spec)
		}
		names[i], t.pods, t.fault = set.Name, append(t.pods, template), cmp.Or(t.fault, err)
	}
	t.fingerprint = gangs.Digest(probeVersion, t.pods, names, defaults, exclusiveTopologies(job, t))
	return t, nil
}

// exclusiveTopologies returns the part of the pod sets that comes from the job's annotations, and not from its templates.
func exclusiveTopologies(job adapter.Job, t templates) (topologies []*v1.ExclusiveTopology) {
	if refiner, refines := job.(adapter.Refiner); refines && t.fault == nil {
		for _, set := range t.sets {
			topologies = append(topologies, refiner.Refine(set.Name, &corev1.Pod{}))
		}
	}
	return topologies
}

// updatePodSets probes a waiting job's pods, unless the last probe still holds.
func (up *update) updatePodSets(ctx context.Context) error {
	t, err := up.readTemplates(ctx, up.in.Job)
	if err != nil {
		return err
	}
	spec := &up.out.Gang.Spec
	up.out.probedAgain = up.limitRanges.probeIsDue(up.out.Gang, &up.clock)
	if !up.out.probedAgain && t.fault == nil && !up.in.State.MissingPrerequisites && t.fingerprint == spec.Fingerprint {
		// The stored requests are kept, because they may have been raised to match the real pods.
		for i, set := range t.sets {
			spec.PodSets[i].Count, spec.PodSets[i].Wave, spec.PodSets[i].Arrival = set.Count, set.Wave, set.Arrival
			spec.PodSets[i].Elastic = set.Elastic
		}
		return nil
	}
	switch invalid, err := up.validate(ctx); {
	case err != nil:
		return err
	case invalid != nil:
		up.refuseForNow(v1.ReasonComponentRefused, invalid.Message)
	case up.in.State.Unrendered:
	case t.fault != nil:
		up.refuse(v1.ReasonInvalidJob, t.fault.Error())
	default:
		return up.probeAndRecord(ctx, t)
	}
	return nil
}

func (up *update) probeAndRecord(ctx context.Context, t templates) error {
	probed, err := up.probe(ctx, t)
	switch {
	case err != nil:
		return err
	case probed.refused != "":
		up.refuseForNow(v1.ReasonPodsRefused, "the API server would refuse its pods: "+probed.refused)
	case probed.invalid != nil:
		up.refuse(v1.ReasonInvalidJob, probed.invalid.Error())
	default:
		up.accept(t, probed)
	}
	return nil
}

// probeResult is the result of creating a job's pods in a dry run.
type probeResult struct {
	sets []v1.PodSet
	// pods has one pod of each set.
	pods []*corev1.Pod
	// refused is the API server's error, if it refused a pod. invalid says why a pod that the API server accepted can't be planned
	// for.
	refused string
	invalid error
}

// isRefusal reports whether an error is the API server's answer about a pod. A quota or a webhook may refuse one with any status code.
func isRefusal(err error) bool {
	var answer apierrors.APIStatus
	return errors.As(err, &answer) && !apierrors.IsTooManyRequests(err)
}

// probe creates one pod of each set in a dry run.
func (up *update) probe(ctx context.Context, t templates) (probeResult, error) {
	probed := probeResult{sets: slices.Clone(t.sets)}
	for i := range probed.sets {
		var pod *corev1.Pod
		var err error
		if up.in.State.PodsExist {
			pod = podset.Defaulted(t.pods[i])
		} else {
			pod, err = podset.Admit(ctx, up.client, up.out.Gang, t.sets[i].Name, t.pods[i])
		}
		if isRefusal(err) {
			return probeResult{refused: err.Error()}, nil
		} else if err != nil {
			return probeResult{}, err
		}
		if refiner, refines := up.in.Job.(adapter.Refiner); refines {
			probed.sets[i].Exclusive = refiner.Refine(t.sets[i].Name, pod)
		}
		// Pods that exist are in their quotas already. Those of a later step come when an earlier step has left its own.
		if !up.in.State.PodsExist && !slices.Contains(up.in.State.Deferred, t.sets[i].Name) {
			probed.sets[i].Quota = podset.QuotaTraits(pod)
		}
		if probed.invalid = podset.Describe(&probed.sets[i], pod); probed.invalid != nil {
			return probed, nil //nolint:nilerr // The fault is the job's, and is reported in its Gang.
		}
		probed.pods = append(probed.pods, pod)
	}
	probed.invalid = gangs.CheckPodSets(probed.sets)
	return probed, nil
}

func (up *update) accept(t templates, probed probeResult) {
	spec := &up.out.Gang.Spec
	top := &slices.MaxFunc(probed.pods, func(a, b *corev1.Pod) int {
		return cmp.Compare(ptr.Deref(a.Spec.Priority, 0), ptr.Deref(b.Spec.Priority, 0))
	}).Spec
	at := slices.IndexFunc(t.pods, func(pod *corev1.PodTemplateSpec) bool { return reservedClass(pod.Spec.PriorityClassName) })
	if at >= 0 && spec.Fingerprint != t.fingerprint {
		up.warn(v1.ReasonPriorityIgnored, fmt.Sprintf("the PriorityClass %s is reserved for the system; the job runs as if it named none", t.pods[at].Spec.PriorityClassName))
	}
	spec.PodSets, spec.Fingerprint, spec.TerminationGracePeriodSeconds = probed.sets, t.fingerprint, longestGrace(probed.pods)
	spec.Priority, spec.PriorityClassName, spec.PreemptionPolicy = ptr.Deref(top.Priority, 0), top.PriorityClassName, ptr.Deref(top.PreemptionPolicy, "")
}

// validate returns why the job could not be started, or nil. A permanent cause fails the job.
func (up *update) validate(ctx context.Context) (*adapter.ValidationError, error) {
	validator, validates := up.in.Job.(adapter.Validator)
	if !validates || up.in.Hypothetical {
		return nil, nil
	}
	err := validator.Validate(ctx, up.client)
	invalid, isInvalid := errors.AsType[*adapter.ValidationError](err)
	if !isInvalid {
		return nil, err
	}
	if invalid.Final {
		up.out.State.Outcome = &lifecycle.Outcome{Cause: lifecycle.Cause{Reason: v1.ReasonInvalidJob, Message: invalid.Message}}
	}
	return invalid, nil
}

// refuse keeps a waiting job out of line. If the job's adapter has already given a cause, that cause is kept.
func (up *update) refuse(reason v1.Reason, message string) {
	up.out.Gang.Spec.PodSets, up.out.Gang.Spec.Fingerprint = nil, ""
	up.out.State.Inadmissible = cmp.Or(up.out.State.Inadmissible, &lifecycle.Cause{Reason: reason, Message: message})
}

// refuseForNow keeps a job out of line, and schedules another try. It is for a cause that may go away with no watch event, such as a
// missing ServiceAccount or a full ResourceQuota.
func (up *update) refuseForNow(reason v1.Reason, message string) {
	type jobVersion struct {
		uid        types.UID
		generation int64
	}
	// Keep the last message for a while. The API server may word a refusal differently each time, and storing each new message would
	// trigger the next dry run.
	gang := up.out.Gang
	version := jobVersion{gang.Spec.Job.UID, up.in.Job.Object().GetGeneration()}
	if _, recent := up.worded.Get(version); recent && gang.Status.Reason == reason {
		message = gang.Status.Message
	} else {
		up.worded.Set(version, nil, rewordingPause)
	}
	up.refuse(reason, message)
	up.clock.WakeAt(up.in.Now.Add(min(max(time.Second, up.in.Now.Sub(gang.Spec.QueuedAt.Time)), maxRefusalRetry)))
}
