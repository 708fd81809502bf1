package appwrapper

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// removable reports whether the component is still to be deleted when its attempt stops.
func (c *component) removable() bool {
	return (c.exists() && !c.isClaim() && !c.awaitsStart()) || c.ignoresDeletion()
}

// ignoresDeletion reports whether pods are still being created since the component's deletion in the foreground began. Some operators,
// such as Trainer, replace whatever the garbage collector deletes for as long as the object exists, and so the object may never go.
func (c *component) ignoresDeletion() bool {
	if c.live == nil || c.exists() || !controllerutil.ContainsFinalizer(c.live, metav1.FinalizerDeleteDependents) {
		return false
	}
	deleted := c.live.GetDeletionTimestamp()
	return slices.ContainsFunc(c.pods, func(pod *corev1.Pod) bool { return deleted.Before(&pod.CreationTimestamp) })
}

// remove deletes components in the foreground, so that a component disappears only after everything that it owns. A second deletion,
// in the background, takes a component away from an operator that ignores the first.
func (w *wrapper) remove(ctx context.Context, c client.Client, unwanted func(*component) bool) error {
	var failures []error
	for _, part := range w.components {
		if !unwanted(part) {
			continue
		}
		if err := w.adoptClaims(ctx, c, part); err != nil {
			return err
		}
		policy := metav1.DeletePropagationForeground
		if part.isPod() || part.ignoresDeletion() {
			policy = metav1.DeletePropagationBackground
		}
		err := c.Delete(ctx, part.live, client.Preconditions{UID: new(part.live.GetUID())}, client.PropagationPolicy(policy))
		failures = append(failures, client.IgnoreNotFound(err))
	}
	return errors.Join(failures...)
}
