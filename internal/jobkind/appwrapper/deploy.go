package appwrapper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
)

// Validate creates each component in a dry run, so that a wrapper that can't start takes no room and evicts nobody.
func (w *wrapper) Validate(ctx context.Context, c client.Client) error {
	switch {
	case w.inherited:
		return nil
	case w.fault != nil:
		return &adapter.ValidationError{Message: w.fault.Error(), Final: true}
	case len(w.PodSets()) == 0 && !slices.ContainsFunc(w.components, (*component).unrendered):
		return &adapter.ValidationError{Message: "none of its objects has pods", Final: true}
	default:
		return w.deploy(ctx, c, w.components, nil, client.DryRunAll)
	}
}

func (w *wrapper) Resume(ctx context.Context, c client.Client, marks adapter.Marks) error {
	if !w.ends() {
		marks.Pins = nil // The wrapper never ends, so pinned nodes could never be consolidated.
	}
	if err := w.deploy(ctx, c, w.components, &marks); err != nil {
		return err
	}
	if err := w.startRendered(ctx, c, marks); err != nil {
		return err
	}
	return adapter.MarkAttempt(ctx, c, w.object, marks.Attempt)
}

// ends reports whether the wrapper comes to an end by itself. A wrapper that holds a service, such as a Deployment, ends only if it
// names a completion status.
func (w *wrapper) ends() bool {
	return slices.ContainsFunc(w.components, func(c *component) bool { return len(c.Completion) > 0 }) ||
		!slices.ContainsFunc(w.components, func(c *component) bool {
			return len(c.podTemplates) > 0 && (c.Object.GroupVersionKind().Group == appsv1.GroupName || c.Object.GetKind() == "RayCluster")
		})
}

// deploy creates the components that don't exist yet. It first checks that the submitter has the right to create them all.
func (w *wrapper) deploy(ctx context.Context, c client.Client, parts []*component, marks *adapter.Marks, options ...client.CreateOption) error {
	missing := slices.DeleteFunc(slices.Clone(parts), func(part *component) bool { return part.live != nil })
	for _, part := range missing {
		if err := w.authorize(ctx, c, part); err != nil {
			return err
		}
	}
	for _, part := range missing {
		object, err := w.build(part, marks)
		if err != nil {
			return &adapter.ValidationError{Message: fmt.Sprintf("%s: %v", part.Title(), err), Final: true}
		}
		err = c.Create(ctx, object, options...)
		if answer := apierrors.APIStatus(nil); errors.As(err, &answer) && !apierrors.IsTooManyRequests(err) {
			// Other causes may be temporary, such as a full ResourceQuota or an earlier wrapper's object that is still being deleted.
			return &adapter.ValidationError{
				Message: fmt.Sprintf("%s can't be created: %v", part.Title(), err), Final: apierrors.IsInvalid(err) || apierrors.IsBadRequest(err),
				Unanswered: apierrors.IsTimeout(err) || apierrors.IsServerTimeout(err) || apierrors.IsServiceUnavailable(err),
			}
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (w *wrapper) authorize(ctx context.Context, c client.Client, part *component) error {
	kind := part.Object.GroupVersionKind()
	mapping, err := c.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	switch {
	case meta.IsNoMatchError(err):
		return &adapter.ValidationError{Message: fmt.Sprintf("%s: the cluster has no kind %s in %s", part.Title(), kind.Kind, kind.GroupVersion()), Final: true}
	case err != nil:
		return err
	case mapping.Scope.Name() != meta.RESTScopeNameNamespace:
		return &adapter.ValidationError{Message: part.Title() + " is cluster-scoped, and a wrapper creates objects only in its own namespace", Final: true}
	}
	user, err := Submitter(w.object)
	if err != nil {
		return &adapter.ValidationError{Message: err.Error()}
	}
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: "create", Namespace: w.object.GetNamespace(), Group: kind.Group, Version: kind.Version, Resource: mapping.Resource.Resource,
		},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := c.Create(ctx, review); err != nil {
		return fmt.Errorf("checking the submitter's rights: %w", err)
	}
	if !review.Status.Allowed {
		return &adapter.ValidationError{Final: true, Message: fmt.Sprintf("%s: its submitter, %s, may not create %s in namespace %s",
			part.Title(), user.Username, mapping.Resource.GroupResource(), w.object.GetNamespace())}
	}
	return nil
}

// build returns the object to create. Of the template's metadata only the name, labels and annotations are kept.
func (w *wrapper) build(part *component, marks *adapter.Marks) (*unstructured.Unstructured, error) {
	object := part.Object.DeepCopy()
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	delete(object.Object, "metadata")
	delete(object.Object, "status")
	object.SetName(part.Object.GetName())
	object.SetNamespace(w.object.GetNamespace())
	object.SetLabels(labels)
	// With this annotation, a copy of a queued job would be taken for a gang of its own.
	delete(annotations, v1.OwnBackoffLimitAnnotation)
	object.SetAnnotations(annotations)
	object.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(w.object, w.object.GroupVersionKind())})
	if kind, known := adapter.OperatedKind(object); known {
		// A job that deleted itself after its TTL would look lost, and be run again. A suspended job would never start.
		if slices.Contains(kind.Limits, v1.TTLField) {
			unstructured.RemoveNestedField(object.Object, append(kind.RunPolicy(), string(v1.TTLField))...)
		}
		if unstructured.RemoveNestedField(object.Object, jobkind.Steps(kind.Suspend)...); part.rendered {
			if err := unstructured.SetNestedField(object.Object, true, jobkind.Steps(kind.Suspend)...); err != nil {
				return nil, err
			}
		}
	}
	adapter.ShutDownAfterJob(object)
	if account, _, _ := unstructured.NestedString(object.Object, "spec", "serviceAccountName"); marks == nil && part.isPod() && w.bringsAccount(account) {
		unstructured.RemoveNestedField(object.Object, "spec", "serviceAccountName")
	}

	failures := []error{podtemplate.Path{}.Edit(object.Object, func(own *metav1.ObjectMeta) {
		w.label(part, own)
		if marks != nil {
			metav1.SetMetaDataLabel(own, v1.GangLabel, marks.Gang)
			metav1.SetMetaDataAnnotation(own, v1.AttemptAnnotation, strconv.Itoa(int(marks.Attempt)))
		}
	})}
	if part.rendered {
		return object, failures[0]
	}
	podTemplates := slices.Clone(part.podTemplates)
	for _, path := range part.unplanned {
		podTemplates = append(podTemplates, podTemplate{PodSet: v1.PodSet{Name: "unplanned"}, path: path})
	}
	for _, s := range podTemplates {
		failures = append(failures, s.path.Edit(object.Object, func(template *metav1.ObjectMeta) {
			w.label(part, template)
			if marks != nil {
				marks.Apply(template, s.Name)
			}
		}))
	}
	return object, errors.Join(failures...)
}
