// Package retention enforces the RetentionPolicies.
package retention

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
)

// Reconciler runs one goroutine to enforce each RetentionPolicy. An edit or a deletion of the policy stops that goroutine at once,
// even in the middle of a run.
type Reconciler struct {
	Client  client.Reader
	Sweeper *retention.Sweeper

	lifetime context.Context
	enforced map[string]enforcement
}

type version struct {
	uid        types.UID
	generation int64
}

type enforcement struct {
	version version
	stop    func()
}

// SetUp registers the reconciler. Policies are enforced until the context ends.
func (r *Reconciler) SetUp(ctx context.Context, mgr manager.Manager) error {
	r.lifetime, r.enforced = ctx, map[string]enforcement{}
	return builder.ControllerManagedBy(mgr).For(&v1.RetentionPolicy{}).Complete(r)
}

// Reconcile starts, replaces or stops the enforcement of a policy. The controller has one worker.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	policy := &v1.RetentionPolicy{}
	err := r.Client.Get(ctx, request.NamespacedName, policy)
	if client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	wanted := version{policy.UID, policy.Generation}
	if running, found := r.enforced[request.Name]; found && running.version == wanted {
		return reconcile.Result{}, nil
	} else if found {
		running.stop()
		delete(r.enforced, request.Name)
	}
	if apierrors.IsNotFound(err) || policy.DeletionTimestamp != nil {
		return reconcile.Result{}, nil
	}

	enforcing, cancel := context.WithCancel(log.IntoContext(r.lifetime, log.FromContext(ctx)))
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.Sweeper.Enforce(enforcing, policy)
	}()
	r.enforced[request.Name] = enforcement{version: wanted, stop: func() { cancel(); <-done }}
	return reconcile.Result{}, nil
}
