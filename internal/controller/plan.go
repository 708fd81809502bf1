package controller

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

const (
	// planLifetime is for requests whose askers were killed. Others delete their own.
	planLifetime = time.Minute
	// Each plan takes the admission loop a few passes.
	plansPerSecond, planBurst = 2, 10
)

// PlanReconciler answers each PlanRequest once, and later deletes it.
type PlanReconciler struct {
	// Gangs describes the job as it would a real one, and has the planner to ask.
	Gangs *GangReconciler

	pace *rate.Limiter
}

// SetUp registers the reconciler.
func (r *PlanReconciler) SetUp(mgr manager.Manager) error {
	r.pace = rate.NewLimiter(plansPerSecond, planBurst)
	return builder.ControllerManagedBy(mgr).For(&v1.PlanRequest{}).Complete(r)
}

// Reconcile answers a request, or deletes it if its time is up.
func (r *PlanReconciler) Reconcile(ctx context.Context, key reconcile.Request) (reconcile.Result, error) {
	c, request := r.Gangs.Client, &v1.PlanRequest{}
	if err := c.Get(ctx, key.NamespacedName, request); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	left := planLifetime - r.Gangs.Clock.Since(request.CreationTimestamp.Time)
	if left <= 0 {
		return reconcile.Result{}, client.IgnoreNotFound(c.Delete(ctx, request, client.Preconditions{UID: &request.UID}))
	}
	if request.Status.Reason != "" {
		return reconcile.Result{RequeueAfter: left}, nil
	}
	if err := r.pace.Wait(ctx); err != nil {
		return reconcile.Result{}, err
	}
	var err error
	if request.Status, err = r.plan(ctx, request); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, client.IgnoreNotFound(c.Status().Update(ctx, request))
}

func (r *PlanReconciler) plan(ctx context.Context, request *v1.PlanRequest) (v1.Plan, error) {
	v, err := supposeSubmitted(ctx, request, r.Gangs.Clock.Now())
	if err != nil {
		return v1.Plan{Reason: v1.ReasonInvalidJob, Message: phrase.Clip(err.Error())}, nil
	}
	if err := r.Gangs.describe(ctx, v); err != nil {
		return v1.Plan{}, err
	}
	obstacle := v.seen.Job.Obstacle
	if outcome := v.seen.Job.Outcome; outcome != nil {
		obstacle = &lifecycle.Cause{Reason: cmp.Or(outcome.Reason, v1.ReasonCompleted), Message: outcome.Message}
	} else if v.seen.Job.Paused {
		obstacle = &lifecycle.Cause{Reason: v1.ReasonPaused, Message: "it would be paused from the start"}
	}
	if obstacle != nil {
		return v1.Plan{Reason: obstacle.Reason, Message: phrase.Clip(obstacle.Message), Queue: v.gang.Spec.Queue}, nil
	}
	v.gang.Status.Phase, v.gang.Status.Memory.InLine = v1.GangQueued, true
	return r.Gangs.Planner.Ask(ctx, v.gang)
}

// supposeSubmitted returns what a reconcile would read if the request's job had just been created.
func supposeSubmitted(ctx context.Context, request *v1.PlanRequest, now time.Time) (*view, error) {
	written := &unstructured.Unstructured{}
	if err := json.Unmarshal(request.Spec.Job.Raw, &written.Object); err != nil {
		return nil, err
	}
	delete(written.Object, "status") // As the API server would.
	reference := v1.JobReference{APIVersion: written.GetAPIVersion(), Kind: written.GetKind()}
	kind, known := jobs.KindOf(reference)
	if !known {
		return nil, fmt.Errorf("%s of %s is no kind of job that can be queued", reference.Kind, reference.APIVersion)
	}
	object, err := kind.Decode(written)
	if err != nil {
		return nil, err
	}
	if !kind.Manages(object) {
		return nil, fmt.Errorf("it would not go through a queue: give it the label %s", v1.QueueLabel)
	}
	object.SetNamespace(request.Namespace)
	object.SetUID(request.UID)
	object.SetCreationTimestamp(metav1.NewTime(now))
	object.SetDeletionTimestamp(nil)
	job, err := kind.Adapt(ctx, object, jobs.Surroundings{})
	if err != nil {
		return nil, err
	}
	v := &view{job: unvetted{job}, seen: lifecycle.Observation{Now: now, Job: jobState(job)}}
	v.gang = newGang(client.ObjectKeyFromObject(request), kind, object, v.seen)
	v.gang.UID = request.UID
	return v, nil
}

// unvetted skips the check of a wrapper's submitter's rights. A request may name any submitter, and would learn what that user may do.
type unvetted struct{ jobs.Job }

func (unvetted) Vet(context.Context, client.Client) error { return nil }
