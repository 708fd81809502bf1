package manager

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/dynamic-resource-allocation/resourceslice/tracker"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/features"
	"k8s.io/kubernetes/pkg/scheduler"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/manager/relist"
)

// embeddedScheduler is kube-scheduler with our plugin, and the informers that it shares with the planner.
type embeddedScheduler struct {
	scheduler *scheduler.Scheduler
	client    kubernetes.Interface
	informers informers.SharedInformerFactory
	slices    *tracker.Tracker
	synced    chan struct{}
}

func newScheduler(ctx context.Context, client kubernetes.Interface, recorder events.EventRecorderLogger, waves *binding.Waves) (*embeddedScheduler, error) {
	if err := turnOffUnserved(client.Discovery()); err != nil {
		return nil, err
	}
	err := feature.DefaultMutableFeatureGate.SetFromMap(map[string]bool{
		// The scheduler's own cycle for groups of pods would hold back a wave. The gate is set, so that no new default can turn it on.
		string(features.GenericWorkload): false,
		// This writes the node to the status of each pod with a claim, just before the pod is bound. The Gang has the node already.
		string(features.NominatedNodeNameForExpectation): false,
	})
	if err != nil {
		return nil, err
	}
	profile, err := binding.Profile()
	if err != nil {
		return nil, err
	}
	s := &embeddedScheduler{client: client, informers: relist.Factory(scheduler.NewInformerFactory(client, 0, nil)), synced: make(chan struct{})}
	// The planner's informers must be registered before the factory starts.
	s.informers.Scheduling().V1().PriorityClasses().Informer()
	s.informers.Core().V1().ResourceQuotas().Informer()
	s.informers.Policy().V1().PodDisruptionBudgets().Informer()
	if s.slices, err = trackSlices(ctx, s.informers); err != nil {
		return nil, err
	}
	s.scheduler, err = scheduler.New(ctx, client, s.informers, nil,
		func(string) events.EventRecorderLogger { return warningsOnly{recorder} },
		scheduler.WithProfiles(profile),
		scheduler.WithFrameworkOutOfTreeRegistry(frameworkruntime.Registry{
			binding.Name: func(_ context.Context, _ runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
				return binding.New(waves, handle)
			},
		}))
	return s, err
}

// warningsOnly drops the Event that the scheduler writes for each pod that it binds. The job gets one Event for the whole gang
// instead.
type warningsOnly struct{ events.EventRecorderLogger }

func (w warningsOnly) WithLogger(logger klog.Logger) events.EventRecorderLogger {
	return warningsOnly{w.EventRecorderLogger.WithLogger(logger)}
}

func (w warningsOnly) Eventf(regarding, related runtime.Object, kind, reason, action, note string, values ...any) {
	if kind == corev1.EventTypeWarning {
		w.EventRecorderLogger.Eventf(regarding, related, kind, reason, action, note, values...)
	}
}

// turnOffUnserved turns off the scheduler features whose kinds an older API server lacks. Otherwise the scheduler would wait for ever
// to list those kinds.
func turnOffUnserved(api discovery.ServerResourcesInterface) error {
	served, err := api.ServerResourcesForGroupVersion(resourcev1.SchemeGroupVersion.String())
	if err != nil {
		return fmt.Errorf("looking for %s: %w", resourcev1.SchemeGroupVersion, err)
	}
	hasRules := slices.ContainsFunc(served.APIResources, func(resource metav1.APIResource) bool { return resource.Kind == "DeviceTaintRule" })
	if hasRules {
		return nil
	}
	return feature.DefaultMutableFeatureGate.SetFromMap(map[string]bool{string(features.DRADeviceTaintRules): false})
}

// listers returns the options that give the planner's filter plugins the same view of the cluster as the scheduler's plugins.
func (s *embeddedScheduler) listers() []frameworkruntime.Option {
	handle := s.scheduler.Profiles[v1.SchedulerName]
	return []frameworkruntime.Option{
		frameworkruntime.WithClientSet(s.client),
		frameworkruntime.WithInformerFactory(s.informers),
		frameworkruntime.WithSharedCSIManager(handle.SharedCSIManager()),
	}
}

// sync starts the informers, and reports whether they listed the cluster before the context ended.
func (s *embeddedScheduler) sync(ctx context.Context) bool {
	s.informers.Start(ctx.Done())
	s.informers.WaitForCacheSync(ctx.Done())
	if s.scheduler.WaitForHandlersSync(ctx) != nil || !cache.WaitForCacheSync(ctx.Done(), s.slices.HasSynced) {
		return false
	}
	close(s.synced)
	return true
}

// onceSynced returns a task that runs only on the leader, once the informers have synced.
func (s *embeddedScheduler) onceSynced(run func(context.Context) error) manager.Runnable {
	return manager.RunnableFunc(func(ctx context.Context) error {
		select {
		case <-s.synced:
			return run(ctx)
		case <-ctx.Done():
			return nil
		}
	})
}

func (s *embeddedScheduler) run(ctx context.Context) error {
	s.scheduler.Run(ctx)
	return nil
}

func (s *embeddedScheduler) activate(pod *corev1.Pod) {
	s.scheduler.SchedulingQueue.Activate(klog.Background(), map[string]*corev1.Pod{pod.Name: pod})
}
