package manager

import (
	"context"
	"errors"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/binding"
	appwrappercontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/appwrapper"
	gangcontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/gang"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/gang/logtail"
	jobkindcontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/jobkind"
	noderecordcontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/noderecord"
	nodereservationcontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/nodereservation"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/owners"
	plancontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/plan"
	queuecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/queue"
	retentioncontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/retention"
	"batchlifecycle.dev/batch-lifecycle/internal/controller/served"
	straypodcontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/straypod"
	usagecontroller "batchlifecycle.dev/batch-lifecycle/internal/controller/usage"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/gangspec"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
)

// parts are the other parts of the process, which the reconcilers work with.
type parts struct {
	clientset kubernetes.Interface
	// informers are the scheduler's.
	informers informers.SharedInformerFactory
	recorder  events.EventRecorder
	loop      *admission.Loop
	decisions *admission.Decisions
	waves     *binding.Waves
	history   *accounting.History
}

// setUpReconcilers registers every reconciler. The channel is closed once the caches and the history are up to date after a takeover.
func setUpReconcilers(ctx context.Context, mgr manager.Manager, p parts, options Options) (caughtUp <-chan struct{}, err error) {
	cached, live, wall := mgr.GetClient(), mgr.GetAPIReader(), clock.RealClock{}
	core, devices := p.informers.Core().V1(), p.informers.Resource().V1()
	kinds, resolver := &served.Kinds{Cache: mgr.GetCache()}, owners.NewResolver(live)
	specs := gangspec.NewUpdater(cached, gangspec.Devices{
		Templates: devices.ResourceClaimTemplates().Lister(), Claims: devices.ResourceClaims().Lister(), Classes: devices.DeviceClasses().Lister(),
		MostOnANode: p.loop.MostOnANode,
	}, wall)
	components, err := appwrappercontroller.NewComponents(mgr)
	if err != nil {
		return nil, err
	}
	sweeper, err := retention.NewSweeper(mgr.GetConfig(), wall, options.SweepRate)
	if err != nil {
		return nil, err
	}

	gang := &gangcontroller.Reconciler{
		Client: cached, Live: live, Recorder: p.recorder, Clock: wall, Planner: p.loop, Decisions: p.decisions, Waves: p.waves,
		Kinds: kinds, Owners: resolver, Specs: specs, Components: components, Progress: &logtail.Watcher{Pods: p.clientset.CoreV1(), Clock: wall},
	}
	if options.CaptureLogs {
		gang.Logs = p.clientset.CoreV1()
	}
	if err := gang.SetUp(ctx, mgr, p.informers); err != nil {
		return nil, err
	}
	accountant := &usagecontroller.Accountant{History: p.history, Namespaces: core.Namespaces().Lister(), Clock: wall, CaughtUp: gang.CaughtUp()}
	if caughtUp, err = accountant.SetUp(ctx, mgr); err != nil {
		return nil, err
	}
	return caughtUp, errors.Join(
		(&appwrappercontroller.Reconciler{Client: cached, Clock: wall, Kinds: kinds, Components: components, CaughtUp: gang.CaughtUp()}).SetUp(ctx, mgr),
		(&appwrappercontroller.Migration{Client: cached, Live: live}).SetUp(mgr, core.Namespaces()),
		(&queuecontroller.Reconciler{Client: cached, Clock: wall, History: p.history, Loaded: caughtUp}).SetUp(ctx, mgr),
		(&noderecordcontroller.Reconciler{Client: cached, Recorder: p.recorder, Clock: wall}).SetUp(mgr, p.informers),
		(&nodereservationcontroller.Reconciler{Client: cached, Clock: wall}).SetUp(mgr, core.Nodes()),
		(&retentioncontroller.Reconciler{Client: cached, Sweeper: sweeper}).SetUp(ctx, mgr),
		(&plancontroller.Reconciler{Client: cached, Clock: wall, Specs: specs, Kinds: kinds, Ask: p.loop.Ask}).SetUp(mgr),
		(&straypodcontroller.Reconciler{Client: cached, Recorder: p.recorder, Kinds: kinds, Owners: resolver}).SetUp(mgr, core.Pods()),
		(&jobkindcontroller.Reconciler{Client: cached, Live: live, Discovery: p.clientset.Discovery(), Kinds: kinds}).SetUp(mgr),
		kinds.Discover(ctx, mgr, p.clientset.Discovery()),
	)
}
