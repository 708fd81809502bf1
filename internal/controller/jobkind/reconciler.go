// Package jobkind has the manager queue the kinds of job that JobKinds describe, and says in each JobKind's status whether it does.
package jobkind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/install/policies"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

const (
	// No watch reports a change to a kind's CRD, RBAC or policies, so they are checked at these intervals.
	unreadyInterval, readyInterval = 3 * time.Second, time.Minute
	// listPatience is how long a kind's jobs may take to be listed. Its conversion webhook may be down.
	listPatience = 30 * time.Second

	reapply = "; apply what `batch-lifecycle kind` prints for this JobKind"
)

// Reconciler follows the JobKinds. It has one worker.
type Reconciler struct {
	Client client.Client
	// Live reads from the API server, bypassing the cache.
	Live      client.Reader
	Discovery discovery.DiscoveryInterface
	Kinds     *served.Kinds

	// watched holds the kind that was added for each JobKind.
	watched map[string]adapter.Kind
}

// SetUp registers the reconciler.
func (r *Reconciler) SetUp(mgr manager.Manager) error {
	r.watched = map[string]adapter.Kind{}
	return builder.ControllerManagedBy(mgr).For(&v1.JobKind{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(r)
}

// fault is why a JobKind is not ready.
type fault struct{ reason, message string }

func (f *fault) Error() string { return f.message }

// Reconcile looks at one JobKind. One that turns faulty keeps its last good description, so that its running jobs are still followed.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	object := &v1.JobKind{}
	if err := r.Client.Get(ctx, request.NamespacedName, object); apierrors.IsNotFound(err) {
		return reconcile.Result{}, r.forget(ctx, request.Name)
	} else if err != nil {
		return reconcile.Result{}, err
	}
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Ready", Message: "its jobs are queued", ObservedGeneration: object.Generation}
	next := reconcile.Result{RequeueAfter: readyInterval}
	if err := r.watch(ctx, object); err != nil {
		found, faulty := errors.AsType[*fault](err)
		if !faulty {
			return reconcile.Result{}, err
		}
		ready.Status, ready.Reason, ready.Message, next.RequeueAfter = metav1.ConditionFalse, found.reason, phrase.Clip(found.message), unreadyInterval
	}
	if meta.SetStatusCondition(&object.Status.Conditions, ready) {
		if err := r.Client.Status().Update(ctx, object); err != nil {
			return reconcile.Result{}, client.IgnoreNotFound(err)
		}
	}
	return next, nil
}

func (r *Reconciler) forget(ctx context.Context, name string) error {
	kind, watched := r.watched[name]
	if delete(r.watched, name); !watched {
		return nil
	}
	return r.Kinds.Remove(ctx, kind)
}

func (r *Reconciler) watch(ctx context.Context, object *v1.JobKind) error {
	description, err := jobkind.Describe(object)
	if err != nil {
		return &fault{"Invalid", err.Error()}
	}
	for _, check := range []func(context.Context, jobkind.Description) error{r.checkServed, r.checkRights} {
		if err := check(ctx, description); err != nil {
			return err
		}
	}
	// A manager that has just started has no earlier description. It still follows the jobs that the policies have held.
	kind, unheld := adapter.KindOf(description), r.checkPolicies(ctx, description)
	before, watched := r.watched[object.Name]
	if watched && unheld != nil {
		return unheld
	}
	if watched && before.GroupVersionKind != kind.GroupVersionKind {
		if err := r.forget(ctx, object.Name); err != nil {
			return err
		}
	}
	listing, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	// Every reconcile reads every kind's cache, and would wait for one that is not filled.
	if _, err := r.Kinds.Cache.GetInformer(listing, kind.NewObject()); err != nil {
		return errors.Join(&fault{"NotListed", fmt.Sprintf("its jobs can't be listed: %v", err)}, r.Kinds.Remove(ctx, kind))
	}
	r.watched[object.Name] = kind
	return cmp.Or(r.Kinds.Set(ctx, kind), unheld)
}

func (r *Reconciler) checkServed(_ context.Context, kind jobkind.Description) error {
	switch resource, err := served.Resource(r.Discovery, kind); {
	case err != nil:
		return err
	case resource == nil:
		return &fault{"NotServed", fmt.Sprintf("the cluster has no kind %s with the resource %s in %s; install its CRD", kind.Kind, kind.Resource(), kind.GroupVersion())}
	case !resource.Namespaced:
		return &fault{"Invalid", kind.Kind + " is cluster-scoped, and a job must be in a namespace"}
	default:
		return nil
	}
}

func (r *Reconciler) checkRights(ctx context.Context, kind jobkind.Description) error {
	for _, right := range []authorizationv1.ResourceAttributes{{Verb: "get"}, {Verb: "list"}, {Verb: "watch"}, {Verb: "patch"}, {Verb: "delete"}, {Verb: "patch", Subresource: "status"}} {
		right.Group, right.Resource = kind.Group, kind.Resource()
		review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &right}}
		if err := r.Client.Create(ctx, review); err != nil {
			return err
		}
		if !review.Status.Allowed {
			return &fault{"Forbidden", fmt.Sprintf("the manager may not %s %s", right.Verb, path.Join(right.Resource, right.Subresource)) + reapply}
		}
	}
	return nil
}

func (r *Reconciler) checkPolicies(ctx context.Context, kind jobkind.Description) error {
	required, err := policies.Objects(kind)
	if err != nil {
		return err
	}
	for _, want := range required {
		stored := &metav1.PartialObjectMetadata{TypeMeta: want.TypeMeta}
		switch err := r.Live.Get(ctx, client.ObjectKey{Name: want.Name}, stored); {
		case apierrors.IsNotFound(err):
			return &fault{"PoliciesMissing", fmt.Sprintf("the cluster lacks the %s %s", want.Kind, want.Name) + reapply}
		case err != nil:
			return err
		case stored.Annotations[policies.LayoutAnnotation] != want.Annotations[policies.LayoutAnnotation]:
			return &fault{"PoliciesOutdated", fmt.Sprintf("the %s %s was made for another description", want.Kind, want.Name) + reapply}
		}
	}
	return nil
}
