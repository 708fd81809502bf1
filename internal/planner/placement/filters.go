package placement

import (
	"context"
	"fmt"
	"slices"

	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
	"k8s.io/kubernetes/pkg/scheduler/metrics"
	"k8s.io/utils/lru"
)

// The default profile's filters, by what they read. Devices that are claimed
// through DRA are left to binding, since most claims exist only with their pod.
var (
	// nodeFilters read one node and its occupants, so their answer lasts until that node changes.
	nodeFilters = []string{
		names.NodeName, names.NodeUnschedulable, names.TaintToleration, names.NodeAffinity, names.NodePorts,
		names.NodeResourcesFit, names.NodeVolumeLimits, names.VolumeBinding, names.VolumeZone,
	}
	// podFilters read pods on other nodes too, so they are asked anew for each member.
	podFilters = []string{names.VolumeRestrictions, names.PodTopologySpread, names.InterPodAffinity}
)

// rememberedShapes bounds the shapes whose answers are kept, at some 50 bytes a node each.
const rememberedShapes = 128

var notReady = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were not ready")

type filters struct {
	byNode, byPod framework.Framework
	snapshot      *snapshot
	memos         *lru.Cache
}

func newFilters(ctx context.Context, snapshot *snapshot, options []frameworkruntime.Option) (*filters, error) {
	metrics.Register() // The framework records into them unconditionally.
	options = append(slices.Clip(options), frameworkruntime.WithSnapshotSharedLister(snapshot))
	byNode, err := newFramework(ctx, nodeFilters, options)
	if err != nil {
		return nil, err
	}
	byPod, err := newFramework(ctx, podFilters, options)
	if err != nil {
		return nil, err
	}
	return &filters{byNode: byNode, byPod: byPod, snapshot: snapshot, memos: lru.New(rememberedShapes)}, nil
}

func newFramework(ctx context.Context, filterNames []string, options []frameworkruntime.Option) (framework.Framework, error) {
	defaults, err := latest.Default()
	if err != nil {
		return nil, fmt.Errorf("reading kube-scheduler's defaults: %w", err)
	}
	profile := defaults.Profiles[0]
	profile.SchedulerName = "batch-lifecycle-planner"
	profile.Plugins = &config.Plugins{}
	// A framework must have a sorter and a binder, though this one runs neither.
	for _, name := range append([]string{names.PrioritySort, names.DefaultBinder}, filterNames...) {
		profile.Plugins.MultiPoint.Enabled = append(profile.Plugins.MultiPoint.Enabled, config.Plugin{Name: name})
	}
	return frameworkruntime.NewFramework(ctx, plugins.NewInTreeRegistry(), &profile, options...)
}

// check runs one framework's filters for one shape.
type check struct {
	framework framework.Framework
	shape     *Shape
	state     fwk.CycleState
	// narrowed and refusal are what PreFilter found: the only nodes worth trying, or that none is.
	narrowed *fwk.PreFilterResult
	status   *fwk.Status
}

var notNamed = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) didn't match Pod's node affinity or volumes")

func prepare(ctx context.Context, filters framework.Framework, shape *Shape) check {
	c := check{framework: filters, shape: shape, state: framework.NewCycleState()}
	c.narrowed, c.status, _ = filters.RunPreFilterPlugins(ctx, c.state, shape.info.Pod)
	return c
}

func (c *check) run(ctx context.Context, n *node) *fwk.Status {
	switch {
	case !c.status.IsSuccess():
		return c.status
	case !c.narrowed.AllNodes() && !c.narrowed.NodeNames.Has(n.name):
		return notNamed
	default:
		return c.framework.RunFilterPlugins(ctx, c.state, c.shape.info.Pod, n.info)
	}
}

// nodeCheck is the check of nodeFilters, with the shape's earlier answers.
type nodeCheck struct {
	check
	*memo
}

// memo is what has been found out about one shape.
type memo struct {
	bySlot []answer
	// shortfalls holds, by pool, the last one of a gang with no other shape.
	shortfalls map[string]datedShortfall
}

// answer is the filters' for a node at a version. token is that of the node without its occupants.
type answer struct {
	version, token uint64
	status         *fwk.Status
}

type datedShortfall struct {
	Shortfall
	version uint64
}

func (f *filters) memoOf(shape *Shape) *memo {
	remembered, found := f.memos.Get(shape.Key)
	if !found {
		remembered = &memo{shortfalls: map[string]datedShortfall{}}
		f.memos.Add(shape.Key, remembered)
	}
	return remembered.(*memo)
}

func (f *filters) prepareNodeCheck(ctx context.Context, shape *Shape) *nodeCheck {
	memo := f.memoOf(shape)
	memo.bySlot = append(memo.bySlot, make([]answer, f.snapshot.slots-len(memo.bySlot))...)
	return &nodeCheck{check: prepare(ctx, f.byNode, shape), memo: memo}
}

func (c *nodeCheck) run(ctx context.Context, n *node) *fwk.Status {
	known := &c.bySlot[n.slot]
	if known.version != n.version {
		// Even a pod that tolerates every taint would not start on a node that is not ready.
		*known = answer{version: n.version, token: n.token, status: notReady}
		if Ready(n.info.Node()) {
			known.status = c.check.run(ctx, n)
		}
	}
	return known.status
}

// unresolvable reports whether a node is known to refuse the shape whatever its occupants.
func (c *nodeCheck) unresolvable(ctx context.Context, n *node) bool {
	if c.bySlot[n.slot].token != n.token {
		c.run(ctx, n)
	}
	return c.bySlot[n.slot].status.Code() == fwk.UnschedulableAndUnresolvable
}

// idle reports whether a check of podFilters passes every node, and will for
// each further member of the shape. A volume that only one pod may use is no
// concern of the plugins until the first member has it.
func (c *check) idle() bool {
	return c.status.IsSuccess() && c.state.GetSkipFilterPlugins().Len() == len(podFilters) && len(c.shape.info.Pod.Spec.Volumes) == 0
}
