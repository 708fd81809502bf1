package gang

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Planner is how the reconciler tells the admission loop what the loop can't learn from watching Gangs.
type Planner interface {
	Propose(context.Context, *v1.Gang) gangs.Decision
	RequestReplan(admission.ReplanRequest)
	Retract(types.NamespacedName)
}

// propose offers a new gang to the planner before the Gang is stored. If the planner admits the gang, propose takes the next step too,
// so that one write both creates and admits the Gang.
func (r *Reconciler) propose(ctx context.Context, v *view, first lifecycle.Result) lifecycle.Result {
	decision := r.Planner.Propose(ctx, first.Gang)
	if decision.Action != gangs.Admit {
		return first
	}
	v.seen.Now, v.seen.Decision, v.seen.Job.Changed = r.Clock.Now(), decision, false
	second := lifecycle.Step(first.Gang, v.seen)
	// A gang that did not wait needs no Admitted event.
	second.Events = slices.DeleteFunc(slices.Concat(first.Events, second.Events), func(event lifecycle.Event) bool { return event.Reason == v1.ReasonAdmitted })
	return second
}

// neverStored reports whether a write has certainly failed. After a timeout, it may not have.
func neverStored(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsNotFound(err) || apierrors.IsRequestEntityTooLargeError(err)
}
