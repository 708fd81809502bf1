// Package jobs adapts each kind of job to what the controller needs of all of
// them. A kind is one file, and one row of Kinds.
package jobs

import (
	"context"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/decode"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// Kinds lists the supported kinds of job.
var Kinds = append(slices.Clip(templatedKinds), podGroupKind, wrapperV1beta1Kind, wrapperV1beta2Kind)

// templatedKinds are those whose pods an operator makes from templates. A wrapper knows them by their adapters.
var templatedKinds = []Kind{jobKind, mpiJobKind, mpiJobV1Kind, pyTorchJobKind, tfJobKind, jobSetKind}

// Kind is a kind of job, in one version.
type Kind struct {
	schema.GroupVersionKind
	// LimitsPath leads to whichever of activeDeadlineSeconds, backoffLimit and ttlSecondsAfterFinished the kind has.
	LimitsPath []string
	NewObject  func() client.Object
	NewList    func() client.ObjectList
	// Adapt wraps a job. It changes nothing that it is given.
	Adapt func(context.Context, client.Object, Surroundings) (Job, error)
	// writtenIn, if set, tells this version's objects from those of another that the same CRD serves.
	writtenIn func(client.Object) bool
}

// Surroundings are what an adapter reads besides the job. With none, it goes by the job alone.
type Surroundings struct {
	// Gang is the job's stored record, if it has one.
	Gang *v1.Gang
	// Jobs returns the batch/v1 Jobs that an object controls.
	Jobs func(parent types.UID) []batchv1.Job
	// Marked are the pods with the Gang's label; Grouped, the unfinished ones that name the job as their PodGroup.
	Marked, Grouped []*corev1.Pod
	// Component reads an object of a wrapper's, past any cache. It returns nil if there is none.
	Component func(context.Context, schema.GroupVersionKind, string) (*unstructured.Unstructured, error)
}

func (s Surroundings) jobsOf(parent client.Object) []batchv1.Job {
	if s.Jobs == nil {
		return nil
	}
	return s.Jobs(parent.GetUID())
}

// Job is one job of any kind.
type Job interface {
	Object() client.Object
	// PodSets returns each set's name, count, wave and arrival, and any requests that the job declares for it.
	PodSets() []v1.PodSet
	// Template returns the pod that the operator would make for a set, without our marks.
	Template(podSet string) (*corev1.PodTemplateSpec, error)
	// State returns what the job's spec and status tell the state machine.
	State() lifecycle.Job
	Terms() lifecycle.Terms
	// Unresumable reports whether the job could not go on after a stop.
	Unresumable(members []*corev1.Pod) bool
	// Blame applies the job's own rules to a pod that failed or is being deleted.
	Blame(pod *corev1.Pod) lifecycle.Blame
	// Replaces reports whether the job's operator makes another pod for one that is lost, and leaves the others running.
	Replaces(pod *corev1.Pod) bool
	// Gathers reports whether a pod is the job's although the job doesn't own it.
	Gathers(pod *corev1.Pod) bool
	// Vet returns a *Refusal if the job could not be started.
	Vet(ctx context.Context, c client.Client) error

	// The state machine repeats each of these until State shows that it is done.

	Resume(ctx context.Context, c client.Client, marks Marks) error
	Suspend(ctx context.Context, c client.Client) error
	Tidy(ctx context.Context, c client.Client) error
	End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error

	// Follow does, after each step, whatever else the controller of the job's kind would.
	Follow(ctx context.Context, c client.Client, gang *v1.Gang, now time.Time) error
}

// Refusal says why a job can't be started.
type Refusal struct {
	Message string
	// Final says that the cause can't pass; Unanswered, that the API server never came to judge the job.
	Final, Unanswered bool
}

func (r *Refusal) Error() string { return r.Message }

// ordinary gives an adapter the answers that most kinds share.
type ordinary struct{}

func (ordinary) Terms() lifecycle.Terms                    { return lifecycle.Terms{OnPodFailure: v1.FollowOperator} }
func (ordinary) Unresumable([]*corev1.Pod) bool            { return false }
func (ordinary) Blame(*corev1.Pod) lifecycle.Blame         { return lifecycle.Blamed }
func (ordinary) Replaces(*corev1.Pod) bool                 { return true }
func (ordinary) Gathers(*corev1.Pod) bool                  { return false }
func (ordinary) Vet(context.Context, client.Client) error  { return nil }
func (ordinary) Tidy(context.Context, client.Client) error { return nil }

func (ordinary) Follow(context.Context, client.Client, *v1.Gang, time.Time) error { return nil }

// Reference returns the reference to a job of this kind.
func (k Kind) Reference(object client.Object) v1.JobReference {
	apiVersion, kind := k.ToAPIVersionAndKind()
	return v1.JobReference{APIVersion: apiVersion, Kind: kind, Name: object.GetName(), UID: object.GetUID()}
}

// Decode returns an object as Adapt takes it.
func (k Kind) Decode(written *unstructured.Unstructured) (client.Object, error) {
	object := k.NewObject()
	if _, custom := object.(*unstructured.Unstructured); custom {
		return written, nil
	}
	return object, decode.Into(written.Object, object)
}

// KindOf returns the kind that a reference names.
func KindOf(job v1.JobReference) (Kind, bool) {
	at := slices.IndexFunc(Kinds, func(kind Kind) bool {
		return kind.GroupVersionKind == schema.FromAPIVersionAndKind(job.APIVersion, job.Kind)
	})
	if at < 0 {
		return Kind{}, false
	}
	return Kinds[at], true
}

// Manages reports whether an object is a gang of this kind: it has a queue, the
// admission policy has held it, and it is not part of another job.
func (k Kind) Manages(object client.Object) bool {
	_, queued := object.GetLabels()[v1.QueueLabel]
	return queued && Held(object) && !IsChild(object) && (k.writtenIn == nil || k.writtenIn(object))
}

// parentKinds are the kinds of job that create other jobs, or PodGroups. The admission policies list them too.
var parentKinds = []schema.GroupKind{
	{Group: kubeflowGroup, Kind: "MPIJob"}, {Group: kubeflowGroup, Kind: "PyTorchJob"}, {Group: kubeflowGroup, Kind: "TFJob"},
	{Group: "jobset.x-k8s.io", Kind: "JobSet"}, {Group: appwrapper.Group, Kind: appwrapper.Kind},
}

// IsChild reports whether an object is part of another job: one controls it, or it has a gang's label from a wrapper further up.
// The admission policy holds a job whose owner is only claimed. A PodGroup may have a copy of its parent's annotations.
func IsChild(object client.Object) bool {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil {
		return false
	}
	byParent := slices.Contains(parentKinds, schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind())
	if Held(object) {
		return byParent && object.GetObjectKind().GroupVersionKind() == podGroupKind.GroupVersionKind
	}
	return byParent || GangOf(object) != ""
}

// Held reports whether the admission policy has held a job.
func Held(object client.Object) bool {
	_, held := object.GetAnnotations()[v1.OwnBackoffLimitAnnotation]
	return held
}

// Kept reports whether a job must not be deleted for its age. It errs on the
// side of keeping, as nothing checks the spelling on a job with no queue.
func Kept(object client.Object) bool {
	return slices.ContainsFunc([]map[string]string{object.GetAnnotations(), object.GetLabels()}, func(marks map[string]string) bool {
		value, marked := marks[v1.KeepAnnotation]
		keep, err := strconv.ParseBool(value)
		return marked && (keep || err != nil)
	})
}

// GangOf returns the Gang that an object, or a Job's pod template, is labelled for.
func GangOf(object client.Object) string {
	if job, isJob := object.(*batchv1.Job); isJob && job.Spec.Template.Labels[v1.GangLabel] != "" {
		return job.Spec.Template.Labels[v1.GangLabel]
	}
	return object.GetLabels()[v1.GangLabel]
}

// customKind describes a kind that comes from a CRD. Those are watched
// unstructured, so that a job that doesn't decode harms no other.
func customKind(kind schema.GroupVersionKind, limitsPath []string, adapt func(context.Context, *unstructured.Unstructured, Surroundings) (Job, error)) Kind {
	return Kind{
		GroupVersionKind: kind,
		LimitsPath:       limitsPath,
		NewObject: func() client.Object {
			object := &unstructured.Unstructured{}
			object.SetGroupVersionKind(kind)
			return object
		},
		NewList: func() client.ObjectList {
			list := &unstructured.UnstructuredList{}
			list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
			return list
		},
		Adapt: func(ctx context.Context, object client.Object, around Surroundings) (Job, error) {
			return adapt(ctx, object.(*unstructured.Unstructured), around)
		},
	}
}
