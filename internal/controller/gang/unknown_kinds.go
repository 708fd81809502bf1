package gang

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

var errKindDeleted = errors.New("its JobKind was deleted")

// faultyKindError says why the jobs of a JobKind can't be read until an admin has mended it.
type faultyKindError string

func (e faultyKindError) Error() string { return string(e) }

// whyUnknown returns why the manager doesn't know a job's kind. While a JobKind is not ready, its Gangs take no step.
func (r *Reconciler) whyUnknown(ctx context.Context, job v1.JobReference) error {
	var list v1.JobKindList
	if err := r.Client.List(ctx, &list); err != nil {
		return err
	}
	for _, kind := range list.Items {
		if kind.Spec.Kind != job.Kind || schema.ParseGroupResource(kind.Name).Group != schema.FromAPIVersionAndKind(job.APIVersion, job.Kind).Group {
			continue
		}
		if ready := meta.FindStatusCondition(kind.Status.Conditions, "Ready"); ready != nil && ready.Status == metav1.ConditionFalse {
			return faultyKindError(fmt.Sprintf("the JobKind %s is not ready: %s", kind.Name, ready.Message))
		}
		return fmt.Errorf("the jobs of the JobKind %s are not listed yet", kind.Name)
	}
	return errKindDeleted
}

// leaveLine takes a gang that could not be started out of line, where it would hold up the gangs behind it.
func (r *Reconciler) leaveLine(ctx context.Context, stored *v1.Gang, cause faultyKindError) error {
	if !gangs.Waiting(stored) || !stored.Status.Memory.InLine {
		return nil
	}
	gang := stored.DeepCopy()
	status := &gang.Status
	status.Reason, status.Message = v1.ReasonWaitingForOperator, phrase.Clip(string(cause))
	status.Memory.InLine, status.Outlook, status.Reservation = false, v1.Outlook{}, nil
	return r.store(ctx, stored, lifecycle.Result{Gang: gang})
}
