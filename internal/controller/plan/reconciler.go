// Package plan answers PlanRequests: what would become of a job if it were submitted now, and where a user could submit one.
package plan

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/dependency"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/gangspec"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	// planLifetime is when a leftover request is deleted. A client normally deletes its own request, unless the client is killed.
	planLifetime = time.Minute
	// Plans are rate-limited, because each plan costs the admission loop a few cycles.
	plansPerSecond, planBurst = 2, 10
)

// Reconciler answers each PlanRequest once, and later deletes it.
type Reconciler struct {
	Client client.Client
	Clock  clock.PassiveClock
	Specs  *gangspec.Updater
	Kinds  *served.Kinds
	// Ask returns what the planner would decide about a gang that does not exist.
	Ask func(context.Context, *v1.Gang) (v1.Plan, error)

	pace *rate.Limiter
}

// SetUp registers the reconciler.
func (r *Reconciler) SetUp(mgr manager.Manager) error {
	r.pace = rate.NewLimiter(plansPerSecond, planBurst)
	return builder.ControllerManagedBy(mgr).For(&v1.PlanRequest{}).Complete(r)
}

// Reconcile answers a request, or deletes it if its time is up.
func (r *Reconciler) Reconcile(ctx context.Context, key reconcile.Request) (reconcile.Result, error) {
	c, request := r.Client, &v1.PlanRequest{}
	if err := c.Get(ctx, key.NamespacedName, request); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	left := planLifetime - r.Clock.Since(request.CreationTimestamp.Time)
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

func (r *Reconciler) plan(ctx context.Context, request *v1.PlanRequest) (v1.Plan, error) {
	if user := request.Spec.QueuesOf; user != nil {
		return r.queuesOf(ctx, *user, request.Namespace)
	}
	input, err := r.asIfSubmitted(ctx, request, r.Clock.Now())
	if err != nil {
		return v1.Plan{Reason: v1.ReasonInvalidJob, Message: phrase.Clip(err.Error())}, nil
	}
	input.Queue = queuecontroller.Reader(ctx, r.Client)
	spec, err := r.Specs.Update(ctx, *input)
	if err != nil {
		return v1.Plan{}, err
	}
	gang, inadmissible := spec.Gang, spec.State.Inadmissible
	if outcome := spec.State.Outcome; outcome != nil {
		inadmissible = &lifecycle.Cause{Reason: cmp.Or(outcome.Reason, v1.ReasonCompleted), Message: outcome.Message}
	} else if spec.State.Unrendered {
		inadmissible = &lifecycle.Cause{Reason: v1.ReasonWaitingForOperator, Message: "its pods are not known until its operator has rendered them from its runtime"}
	} else if after := dependency.Names(input.Job.Object().GetAnnotations()); after != nil {
		inadmissible = cmp.Or(inadmissible, &lifecycle.Cause{Reason: v1.ReasonDependency, Message: "it would join the line only after " + strings.Join(after, ", ")})
	} else if spec.State.Paused {
		inadmissible = &lifecycle.Cause{Reason: v1.ReasonPaused, Message: "it would be paused from the start"}
	}
	if inadmissible != nil {
		return v1.Plan{Reason: inadmissible.Reason, Message: phrase.Clip(inadmissible.Message), Queue: gang.Spec.Queue}, nil
	}
	gang.Status.Phase, gang.Status.Memory.InLine = v1.GangQueued, true
	return r.Ask(ctx, gang)
}

// asIfSubmitted returns the request's job as if it had just been created, with a new Gang.
func (r *Reconciler) asIfSubmitted(ctx context.Context, request *v1.PlanRequest, now time.Time) (*gangspec.Input, error) {
	written := &unstructured.Unstructured{}
	if err := json.Unmarshal(request.Spec.Job.Raw, &written.Object); err != nil {
		return nil, err
	}
	delete(written.Object, "status") // The API server drops the status on creation too.
	reference := v1.JobReference{APIVersion: written.GetAPIVersion(), Kind: written.GetKind()}
	kind, known := r.Kinds.Of(reference)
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
	job, err := kind.Adapt(ctx, object, adapter.Related{})
	if err != nil {
		return nil, err
	}
	state := gangspec.StateOf(job)
	gang := gangspec.NewGang(kind, object, state, now)
	gang.Name, gang.UID = request.Name, request.UID
	return &gangspec.Input{Job: job, Hypothetical: true, State: state, Gang: gang, IsNew: true, Now: now}, nil
}
