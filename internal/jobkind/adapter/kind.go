package adapter

import (
	"context"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Kind is a kind's description with its adapter.
type Kind struct {
	jobkind.Description
	// Adapt wraps a job. It changes nothing that it is given.
	Adapt func(context.Context, client.Object, Related) (Job, error)
	// WrittenIn, if set, reports whether an object was written in this version. It is needed where one CRD serves several versions.
	WrittenIn func(client.Object) bool
}

// KindOf pairs a description with the kind's own adapter, or else with the adapter for its layout.
func KindOf(d jobkind.Description) Kind {
	return Kind{Description: d, Adapt: func(ctx context.Context, object client.Object, related Related) (Job, error) {
		switch builtIn := object.(type) {
		case *batchv1.Job:
			return batchJob{Job: builtIn}, nil
		case *corev1.Pod:
			return &singlePod{pod: builtIn, related: related}, nil
		}
		switch custom := object.(*unstructured.Unstructured); d.GroupVersionKind {
		case jobkind.MPIJob.GroupVersionKind:
			return adaptMPIJob(custom, related)
		case jobkind.JobSet.GroupVersionKind:
			return adaptJobSet(custom, related), nil
		case jobkind.TrainJob.GroupVersionKind:
			return adaptTrainJob(ctx, custom, related)
		case jobkind.RayJob.GroupVersionKind:
			return adaptRayJob(custom, related), nil
		case jobkind.RayCluster.GroupVersionKind:
			return adaptRayCluster(custom, related), nil
		case jobkind.PodGroup.GroupVersionKind:
			return adaptPodGroup(custom, related), nil
		default:
			if d.Roles != nil {
				return adaptGeneric(d, custom, related)
			}
			return adaptDescribed(d, custom, related), nil
		}
	}}
}

// OperatedKind returns the kind of an object, if that is a built-in kind whose pods an operator creates.
func OperatedKind(object *unstructured.Unstructured) (Kind, bool) {
	for _, d := range jobkind.All {
		if d.GroupVersionKind == object.GroupVersionKind() && d.Suspend != "" {
			return KindOf(d), true
		}
	}
	return Kind{}, false
}

// AdaptOperated adapts such a job, which the API server may not have defaulted yet. The result is Templated or Rendered. It is nil for
// any other object.
func AdaptOperated(ctx context.Context, object *unstructured.Unstructured, related Related) (Job, error) {
	kind, known := OperatedKind(object)
	if !known {
		return nil, nil
	}
	if related.wrapped = true; kind.GroupVersionKind != jobkind.Job.GroupVersionKind {
		return kind.Adapt(ctx, object, related)
	}
	job := &batchv1.Job{}
	err := decode.Into(object.Object, job)
	job.Spec = plannedJob(job.Spec).Spec
	return batchJob{Job: job}, err
}

// IsPod reports whether the kind is Pod.
func (k Kind) IsPod() bool { return k.GroupVersionKind == jobkind.Pod.GroupVersionKind }

// IsPodGroup reports whether the kind is PodGroup, which creates no pods. The pods name their PodGroup in a label.
func (k Kind) IsPodGroup() bool { return k.GroupVersionKind == jobkind.PodGroup.GroupVersionKind }

// NewObject returns an empty job. A kind from a CRD is unstructured, so that one job that doesn't decode can't break the whole cache.
func (k Kind) NewObject() client.Object {
	switch k.GroupVersionKind {
	case jobkind.Job.GroupVersionKind:
		return &batchv1.Job{}
	case jobkind.Pod.GroupVersionKind:
		return &corev1.Pod{}
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(k.GroupVersionKind)
	return object
}

// NewList returns an empty list of jobs.
func (k Kind) NewList() client.ObjectList {
	switch k.GroupVersionKind {
	case jobkind.Job.GroupVersionKind:
		return &batchv1.JobList{}
	case jobkind.Pod.GroupVersionKind:
		return &corev1.PodList{}
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(k.GroupVersion().WithKind(k.Kind + "List"))
	return list
}

// Decode returns an object in the form that Adapt takes.
func (k Kind) Decode(written *unstructured.Unstructured) (client.Object, error) {
	object := k.NewObject()
	if _, custom := object.(*unstructured.Unstructured); custom {
		return written, nil
	}
	return object, decode.Into(written.Object, object)
}

// Reference returns the reference to a job of this kind.
func (k Kind) Reference(object client.Object) v1.JobReference {
	apiVersion, kind := k.ToAPIVersionAndKind()
	return v1.JobReference{APIVersion: apiVersion, Kind: kind, Name: object.GetName(), UID: object.GetUID()}
}

// Manages reports whether an object of this kind gets a Gang. The object must have a queue, must have been held by the admission
// policy, and must not be part of another job.
func (k Kind) Manages(object client.Object) bool {
	_, queued := object.GetLabels()[v1.QueueLabel]
	if k.IsPod() {
		// A member of another gang may have copies of its job's labels and annotations.
		gang := GangOf(object)
		return queued && Held(object) && (gang == "" || gang == gangs.Name(k.Reference(object)))
	}
	return queued && Held(object) && !IsChild(object) && (k.WrittenIn == nil || k.WrittenIn(object))
}

// IsChild reports whether an object is part of another job. Either that job controls the object, or the object has a gang label from a
// wrapper higher in its chain of owners.
func IsChild(object client.Object) bool {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner == nil {
		return false
	}
	ownerKind := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()
	byParent := slices.ContainsFunc(jobkind.All, func(d jobkind.Description) bool { return d.IsParent() && d.GroupKind() == ownerKind })
	// The admission policy holds a job that merely claims to have a parent, so a held job is not a child. The exception is a PodGroup,
	// which may look held because it has a copy of its parent's annotations.
	if Held(object) {
		return byParent && object.GetObjectKind().GroupVersionKind() == jobkind.PodGroup.GroupVersionKind
	}
	return byParent || GangOf(object) != ""
}

// Held reports whether the admission policy has held a job.
func Held(object client.Object) bool {
	_, held := object.GetAnnotations()[v1.OwnBackoffLimitAnnotation]
	return held
}

// Kept reports whether a job must not be deleted for its age. A value that doesn't parse counts as true, because nothing validates the
// value on a job with no queue.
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
