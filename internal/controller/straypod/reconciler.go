// Package straypod explains to a pod that names our scheduler, and has no gang, why it gets no node.
package straypod

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/owners"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// strayPatience is how long to wait for a pod's gang to appear before reporting that the pod has no gang.
	strayPatience = 5 * time.Second
	// strayReminder is how often the Event is repeated, so that it doesn't expire.
	strayReminder = 30 * time.Minute
)

// Reconciler tells a pod that names our scheduler, and belongs to no gang, why it gets no node.
type Reconciler struct {
	Client   client.Reader
	Recorder events.EventRecorder
	Kinds    *served.Kinds
	Owners   owners.Resolver

	pods corelisters.PodLister
}

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// SetUp registers the reconciler. It shares the scheduler's watch of pods.
func (r *Reconciler) SetUp(mgr manager.Manager, pods coreinformers.PodInformer) error {
	r.pods = pods.Lister()
	later := handler.Funcs{CreateFunc: func(_ context.Context, e event.CreateEvent, queue workQueue) {
		if waitsForUs(e.Object.(*corev1.Pod)) {
			queue.AddAfter(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(e.Object)}, strayPatience)
		}
	}}
	return builder.ControllerManagedBy(mgr).Named("stray-pods").WatchesRawSource(&source.Informer{Informer: pods.Informer(), Handler: later}).Complete(r)
}

func waitsForUs(pod *corev1.Pod) bool {
	return pod.Spec.SchedulerName == v1.SchedulerName && gangs.Unbound(pod)
}

// Reconcile looks at one pod.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	pod, err := r.pods.Pods(request.Namespace).Get(request.Name)
	if err != nil || !waitsForUs(pod) {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	cause, err := r.whyStray(ctx, pod)
	if err != nil {
		return reconcile.Result{}, err
	}
	if cause != "" {
		r.Recorder.Eventf(pod, nil, corev1.EventTypeWarning, string(v1.ReasonNoGang), "Scheduling",
			"the scheduler %s binds only the pods of jobs that have a queue, and %s", v1.SchedulerName, cause)
	}
	return reconcile.Result{RequeueAfter: strayReminder}, nil
}

// whyStray says why a pod belongs to no gang. It returns "" for a pod that belongs to a gang.
func (r *Reconciler) whyStray(ctx context.Context, pod *corev1.Pod) (string, error) {
	if len(r.Kinds.GangOfGroupedPod(ctx, pod)) > 0 || adapter.KindOf(jobkind.Pod).Manages(pod) {
		return "", nil
	}
	key, labelled := gangs.KeyOfPod(pod)
	if group, grouped := served.PodGroupOf(pod); grouped && !labelled {
		return fmt.Sprintf("there is no PodGroup %s with the label %s", group.Name, v1.QueueLabel), nil
	} else if !labelled {
		return fmt.Sprintf("this pod belongs to none; give its job the label %s, or remove its schedulerName", v1.QueueLabel), nil
	}
	gang := &v1.Gang{}
	if err := r.Client.Get(ctx, key, gang); apierrors.IsNotFound(err) {
		return fmt.Sprintf("the Gang %q that its label %s names does not exist; remove that label", key.Name, v1.GangLabel), nil
	} else if err != nil {
		return "", err
	}
	if belongs, err := r.Owners.Descends(ctx, pod, gang.Spec.Job.UID); belongs || err != nil {
		return "", err
	}
	return fmt.Sprintf("this pod is not part of %s %s, whose label %s it has; remove that label", gang.Spec.Job.Kind, gang.Spec.Job.Name, v1.GangLabel), nil
}
