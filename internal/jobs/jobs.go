// Package jobs adapts each kind of job to what the controller needs of all of
// them. A kind is one file, and one row of Kinds.
package jobs

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// Kinds lists the supported kinds of job.
var Kinds = []Kind{jobKind, mpiJobKind}

// Kind is a kind of job.
type Kind struct {
	schema.GroupVersionKind
	// LimitsPath leads to the fields activeDeadlineSeconds, backoffLimit and ttlSecondsAfterFinished.
	LimitsPath []string
	NewObject  func() client.Object
	NewList    func() client.ObjectList
	// Adapt wraps a job, given the batch/v1 Jobs that it controls. It changes neither.
	Adapt func(object client.Object, children []batchv1.Job) (Job, error)
}

// Job is one job of any kind.
type Job interface {
	Object() client.Object
	// PodSets returns each set's name, count and wave.
	PodSets() []v1.PodSet
	// Template returns the pod that the operator would make for a set, without our marks.
	Template(podSet string) (*corev1.PodTemplateSpec, error)
	// State returns what the job's spec and status tell the state machine.
	State() lifecycle.Job
	// Unresumable reports whether suspending the job would end it.
	Unresumable(members []*corev1.Pod) bool
	// OnPodFailure returns the kind's default.
	OnPodFailure() v1.PodFailureAction
	// Blame applies the job's own rules to a pod that failed or is being deleted.
	Blame(pod *corev1.Pod) lifecycle.Blame

	// Each of these makes at most one write, and only to the job as it was read.
	// The state machine repeats the call until State shows that it is done.

	Resume(ctx context.Context, c client.Client, marks Marks) error
	Suspend(ctx context.Context, c client.Client) error
	Tidy(ctx context.Context, c client.Client) error
	Fail(ctx context.Context, c client.Client, cause lifecycle.Cause, now time.Time) error
}

// Reference returns the reference to a job of this kind.
func (k Kind) Reference(object client.Object) v1.JobReference {
	apiVersion, kind := k.ToAPIVersionAndKind()
	return v1.JobReference{APIVersion: apiVersion, Kind: kind, Name: object.GetName(), UID: object.GetUID()}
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

// Managed reports whether a job is a gang: it has a queue, the admission policy
// has set its limits aside, and it is not part of another job.
func Managed(object client.Object) bool {
	_, queued := object.GetLabels()[v1.QueueLabel]
	_, held := object.GetAnnotations()[v1.OwnBackoffLimitAnnotation]
	return queued && held && !IsChild(object)
}

// IsChild reports whether an MPIJob controls the object.
func IsChild(object client.Object) bool {
	owner := metav1.GetControllerOfNoCopy(object)
	return owner != nil && schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == mpiJobKind.GroupKind()
}

// Marks are what the pods of an attempt carry.
type Marks struct {
	Gang            string
	Attempt         int32
	MaxGraceSeconds int32
}

var (
	markLabels      = []string{v1.GangLabel, v1.PodSetLabel}
	markAnnotations = []string{v1.AttemptAnnotation, v1.MaxGraceAnnotation}
)

func (m Marks) apply(template *metav1.ObjectMeta, podSet string) {
	metav1.SetMetaDataLabel(template, v1.GangLabel, m.Gang)
	metav1.SetMetaDataLabel(template, v1.PodSetLabel, podSet)
	metav1.SetMetaDataAnnotation(template, v1.AttemptAnnotation, strconv.Itoa(int(m.Attempt)))
	metav1.SetMetaDataAnnotation(template, v1.MaxGraceAnnotation, strconv.Itoa(int(m.MaxGraceSeconds)))
}

func unmark(template *metav1.ObjectMeta) {
	maps.DeleteFunc(template.Labels, func(key, _ string) bool { return slices.Contains(markLabels, key) })
	maps.DeleteFunc(template.Annotations, func(key, _ string) bool { return slices.Contains(markAnnotations, key) })
}

// markedAttempt returns the attempt that a template is marked for, or 0.
func markedAttempt(template *metav1.ObjectMeta) int32 {
	attempt, _ := strconv.ParseInt(template.Annotations[v1.AttemptAnnotation], 10, 32)
	return int32(attempt)
}

// since returns a patch of what differs from the object as it was read, which fails if that has changed.
func since(read client.Object) client.Patch {
	return client.MergeFromWithOptions(read, client.MergeFromWithOptimisticLock{})
}

// Delete deletes a job with its pods, unless it has changed since it was read.
func Delete(ctx context.Context, c client.Client, read client.Object) error {
	unchanged := client.Preconditions{UID: new(read.GetUID()), ResourceVersion: new(read.GetResourceVersion())}
	return client.IgnoreNotFound(c.Delete(ctx, read, unchanged, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}

var plainReason = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,127}$`)

// failedWith returns an operator's failure, with a reason that a condition may have.
func failedWith(reason, message string) *lifecycle.Outcome {
	if !plainReason.MatchString(reason) {
		reason, message = "JobFailed", strings.TrimPrefix(reason+": "+message, ": ")
	}
	return &lifecycle.Outcome{Cause: lifecycle.Cause{Reason: v1.Reason(reason), Message: message}}
}

// customKind describes a kind that comes from a CRD.
func customKind(kind schema.GroupVersionKind, limitsPath []string, adapt func(*unstructured.Unstructured, []batchv1.Job) (Job, error)) Kind {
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
		Adapt: func(object client.Object, children []batchv1.Job) (Job, error) {
			return adapt(object.(*unstructured.Unstructured), children)
		},
	}
}
