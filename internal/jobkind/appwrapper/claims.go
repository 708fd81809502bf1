package appwrapper

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// isClaim reports whether the component is a PersistentVolumeClaim. Claims are created before the wrapper is planned, because the plan
// depends on where their volumes are. Claims hold data, so no stop deletes them. The garbage collector deletes them with the wrapper.

func (c *component) isClaim() bool {
	return c.Object.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")
}

// isPrerequisite reports whether the component is created before the wrapper is planned.
func (c *component) isPrerequisite() bool { return c.isClaim() || c.rendered }

func (c *component) missingPrerequisite() bool { return c.isPrerequisite() && c.live == nil }

// createPrerequisites creates what a waiting wrapper's plan depends on. Its claims come only once its pods have passed a dry run.
func (w *wrapper) createPrerequisites(ctx context.Context, c client.Client) error {
	gang := w.related.Gang
	if gang == nil || !gangs.Waiting(gang) {
		return nil
	}
	missing := slices.DeleteFunc(slices.Clone(w.components), func(part *component) bool {
		return !part.missingPrerequisite() || (part.isClaim() && gang.Spec.Fingerprint == "")
	})
	return w.deploy(ctx, c, missing, &adapter.Marks{Gang: gang.Name})
}

// adoptClaims makes the wrapper an owner of the claims that a component owns, as a StatefulSet may. Otherwise the claims would be
// deleted with the component.
func (w *wrapper) adoptClaims(ctx context.Context, c client.Client, part *component) error {
	if len(part.podTemplates) == 0 || part.isPod() {
		return nil
	}
	var claims corev1.PersistentVolumeClaimList
	if err := c.List(ctx, &claims, client.InNamespace(w.object.GetNamespace()), client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	var failures []error
	for i := range claims.Items {
		read := &claims.Items[i]
		if owned, _ := controllerutil.HasOwnerReference(read.OwnerReferences, part.live, c.Scheme()); !owned {
			continue
		}
		claim := read.DeepCopy()
		if err := controllerutil.SetOwnerReference(w.object, claim, c.Scheme()); err != nil {
			return err
		}
		failures = append(failures, client.IgnoreNotFound(c.Patch(ctx, claim, client.StrategicMergeFrom(read))))
	}
	return errors.Join(failures...)
}
