// Package manager wires the controllers, the admission loop and the embedded kube-scheduler into one process.
package manager

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/manager/relist"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
)

// Options are the settings of a manager.
type Options struct {
	// Namespace is where the manager runs, and keeps its lease.
	Namespace          string
	LeaderElect        bool
	CaptureLogs        bool
	SweepRate          float64
	HealthProbeAddress string
	MetricsAddress     string
	PprofAddress       string
}

// Run runs the manager until the context ends or the lease is lost. If the lease is lost, Run may return while its goroutines still
// run, and the caller must exit.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lease := &fencedLease{clock: clock.RealClock{}, onLoss: stop}
	config = rest.CopyConfig(config)
	config.Wrap(lease.fence)
	return errors.Join(run(ctx, config, lease, options), lease.check())
}

func run(ctx context.Context, config *rest.Config, lease *fencedLease, options Options) error {
	clientset, err := kubernetes.NewForConfig(schedulerConfig(config))
	if err != nil {
		return err
	}
	if err := checkCluster(ctx, config, clientset); err != nil {
		return err
	}
	mgr, err := newManager(config, lease, options)
	if err != nil {
		return err
	}
	broadcaster := events.NewBroadcaster(&events.EventSinkImpl{Interface: clientset.EventsV1()})
	if err := broadcaster.StartRecordingToSinkWithContext(ctx); err != nil {
		return err
	}
	defer broadcaster.Shutdown()
	recorder := broadcaster.NewRecorder(mgr.GetScheme(), install.Name)

	// The scheduler and the admission loop call each other through the waves, so both are declared before either is built.
	var (
		scheduler *embeddedScheduler
		loop      *admission.Loop
	)
	decisions, history := admission.NewDecisions(), accounting.NewHistory()
	waves := binding.NewWaves(func(pod *corev1.Pod) { scheduler.activate(pod) }, func(failure binding.BindFailure) { loop.BindFailed(failure) })
	if scheduler, err = newScheduler(ctx, clientset, recorder, waves); err != nil {
		return fmt.Errorf("building the scheduler: %w", err)
	}
	planner, err := admission.NewPlanner(ctx, decisions, history, scheduler.listers()...)
	if err != nil {
		return fmt.Errorf("building the planner: %w", err)
	}
	loop = admission.NewLoop(planner, clock.RealClock{}, admission.Sources{BuiltIn: scheduler.informers, Custom: mgr.GetCache(), Slices: scheduler.slices})

	shared := parts{
		clientset: clientset, informers: scheduler.informers, recorder: recorder, loop: loop, decisions: decisions, waves: waves, history: history,
	}
	caughtUp, err := setUpReconcilers(ctx, mgr, shared, options)
	if err != nil {
		return err
	}

	var synced atomic.Bool
	err = errors.Join(
		mgr.Add(&metrics.State{Cache: mgr.GetCache(), Clock: clock.RealClock{}, CycleAge: loop.CycleAge}),
		mgr.Add(everyReplica(func(ctx context.Context) error {
			synced.Store(scheduler.sync(ctx))
			return nil
		})),
		mgr.Add(scheduler.onceSynced(scheduler.run)),
		mgr.Add(scheduler.onceSynced(func(ctx context.Context) error {
			select {
			case <-caughtUp:
				return loop.Start(ctx)
			case <-ctx.Done():
				return nil
			}
		})),
		mgr.AddHealthzCheck("planner", loop.CheckProgress),
		mgr.AddReadyzCheck("caches", func(*http.Request) error {
			if !synced.Load() {
				return errors.New("the cluster has not been listed yet")
			}
			return nil
		}),
	)
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func checkCluster(ctx context.Context, config *rest.Config, clientset kubernetes.Interface) error {
	if err := install.CheckVersion(clientset.Discovery()); err != nil {
		return err
	}
	c, err := client.New(config, client.Options{Scheme: install.Scheme()})
	if err != nil {
		return err
	}
	return install.CheckPolicies(ctx, c)
}

func newManager(config *rest.Config, lease *fencedLease, options Options) (manager.Manager, error) {
	members, err := labels.Parse(v1.GangLabel)
	if err != nil {
		return nil, err
	}
	mgr, err := manager.New(config, manager.Options{
		Scheme: install.Scheme(),
		Cache: cache.Options{
			DefaultTransform: trim, NewInformer: relist.NewInformer,
			// This cache holds only the pods with a gang label, in every phase. The scheduler's informer holds every unfinished pod.
			ByObject: map[client.Object]cache.ByObject{&corev1.Pod{}: {Label: members}},
		},
		Client: client.Options{FieldOwner: install.Name, Cache: &client.CacheOptions{Unstructured: true}},

		LeaderElection:                      options.LeaderElect,
		LeaderElectionID:                    install.Name,
		LeaderElectionResourceLockInterface: lease,
		LeaseDuration:                       new(leaseDuration),
		RenewDeadline:                       new(renewDeadline),
		LeaderElectionReleaseOnCancel:       true,

		HealthProbeBindAddress: options.HealthProbeAddress,
		PprofBindAddress:       options.PprofAddress,
		Metrics: server.Options{
			BindAddress: options.MetricsAddress, SecureServing: true, FilterProvider: filters.WithAuthenticationAndAuthorization,
		},
	})
	if err != nil {
		return nil, err
	}
	// The lock records its Events through the manager, so the manager must be built first.
	lease.Interface, err = leaderelection.NewResourceLock(rest.CopyConfig(config), mgr, leaderelection.Options{
		LeaderElection: options.LeaderElect, LeaderElectionNamespace: options.Namespace, LeaderElectionID: install.Name, RenewDeadline: renewDeadline,
	})
	return mgr, err
}

func schedulerConfig(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.ContentType = runtime.ContentTypeProtobuf
	config.Wrap(paceWrites)
	return config
}

// everyReplica is a task that a standby runs too, so that it is ready to take over.
type everyReplica func(context.Context) error

func (run everyReplica) Start(ctx context.Context) error { return run(ctx) }
func (everyReplica) NeedLeaderElection() bool            { return false }
