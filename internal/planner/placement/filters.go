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

// These are the default profile's filters, grouped by what they read. NodeResourcesFit is left to resources.go. DynamicResources is
// left out, because it needs claims that exist. Package devices runs its allocator instead.
var (
	// nodeFilters read one node and its occupants, so their answer lasts until that node changes.
	nodeFilters = []string{
		names.NodeName, names.NodeUnschedulable, names.TaintToleration, names.NodeAffinity, names.NodePorts,
		names.NodeVolumeLimits, names.VolumeBinding, names.VolumeZone,
	}
	// podFilters also read pods on other nodes, so they are run again for each member.
	podFilters = []string{names.VolumeRestrictions, names.PodTopologySpread, names.InterPodAffinity}
)

// rememberedRules is the most sets of rules whose filter results are cached. Each takes about 100 bytes for each node.
const rememberedRules = 128

var (
	notReady = fwk.NewStatus(fwk.UnschedulableAndUnresolvable, "node(s) were not ready")
	// unfinished is the answer for every node once the budget is spent. It is never cached.
	unfinished = fwk.NewStatus(fwk.Unschedulable, "node(s) were not looked at")
)

type filters struct {
	byNode, byPod  framework.Framework
	snapshot       *snapshot
	meter          *Meter
	memos          *lru.Cache
	storageVersion int
}

func newFilters(ctx context.Context, snapshot *snapshot, options []frameworkruntime.Option) (*filters, error) {
	metrics.Register() // The framework always records its metrics.
	options = append(slices.Clip(options), frameworkruntime.WithSnapshotSharedLister(snapshot))
	byNode, err := newFramework(ctx, nodeFilters, options)
	if err != nil {
		return nil, err
	}
	byPod, err := newFramework(ctx, podFilters, options)
	if err != nil {
		return nil, err
	}
	return &filters{byNode: byNode, byPod: byPod, snapshot: snapshot, memos: lru.New(rememberedRules)}, nil
}

func newFramework(ctx context.Context, filterNames []string, options []frameworkruntime.Option) (framework.Framework, error) {
	defaults, err := latest.Default()
	if err != nil {
		return nil, fmt.Errorf("reading kube-scheduler's defaults: %w", err)
	}
	profile := defaults.Profiles[0]
	profile.SchedulerName = "batch-lifecycle-planner"
	profile.Plugins = &config.Plugins{}
	// A framework must have a queue sort plugin and a bind plugin, although neither runs here.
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
	// narrowed and status are the results of PreFilter. narrowed holds the only nodes worth trying. A failed status rules out every
	// node.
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

// nodeCheck runs nodeFilters, and reuses the cached results of shapes with the same rules.
type nodeCheck struct {
	*filters
	*memo
	shape *Shape
	// readsPods says that a node's occupants can change the answer.
	readsPods bool
	// prepared is nil until an answer is not cached.
	prepared *check
}

// memo caches the filter results of one set of rules.
type memo struct {
	// bySlot holds each node's last answer, and the one before. A what-if and the present then don't displace each other.
	bySlot         [][2]answer
	storageVersion int
}

// answer is the filters' result for one version of a node. token identifies the node object alone, without its occupants.
type answer struct {
	version, token uint64
	status         *fwk.Status
}

func (f *filters) memoOf(shape *Shape) *memo {
	remembered, found := f.memos.Get(shape.rules)
	if !found || (shape.HasVolumes() && remembered.(*memo).storageVersion != f.storageVersion) {
		remembered = &memo{storageVersion: f.storageVersion}
		f.memos.Add(shape.rules, remembered)
	}
	return remembered.(*memo)
}

func (f *filters) prepareNodeCheck(shape *Shape) *nodeCheck {
	memo := f.memoOf(shape)
	memo.bySlot = append(memo.bySlot, make([][2]answer, f.snapshot.slots-len(memo.bySlot))...)
	return &nodeCheck{filters: f, memo: memo, shape: shape, readsPods: len(shape.ports) > 0 || shape.HasVolumes()}
}

// versionOf identifies all that the filters read of a node.
func (c *nodeCheck) versionOf(n *node) uint64 {
	if c.readsPods {
		return n.version
	}
	return n.token
}

func (c *nodeCheck) run(ctx context.Context, n *node) *fwk.Status {
	answers, version := &c.bySlot[n.slot], c.versionOf(n)
	known := &answers[0]
	if known.version != version {
		answers[0], answers[1] = answers[1], answers[0]
	}
	if known.version != version {
		if !c.meter.afford(ctx, filterWork+Work(c.shape.nodeTerms)) {
			return unfinished
		}
		// Even a pod that tolerates every taint would not start on a node that is not ready.
		*known = answer{version: version, token: n.token, status: notReady}
		if c.prepared == nil {
			c.prepared = new(prepare(ctx, c.byNode, c.shape))
		}
		if Ready(n.info.Node()) {
			known.status = reworded(c.prepared.run(ctx, n), c.shape, n)
		}
	}
	return known.status
}

// knownToRefuse reports whether a cached answer rules a node out.
func (c *nodeCheck) knownToRefuse(n *node) bool {
	known := &c.bySlot[n.slot][0]
	return !known.status.IsSuccess() && (known.version == c.versionOf(n) || (known.token == n.token && known.status.Code() == fwk.UnschedulableAndUnresolvable))
}

// unresolvable reports whether a node is known to refuse the shape whatever its occupants.
func (c *nodeCheck) unresolvable(ctx context.Context, n *node) bool {
	if n.supplies.neverHold(c.shape) {
		return true
	}
	if c.bySlot[n.slot][0].token != n.token && c.run(ctx, n) == unfinished {
		return false
	}
	return c.bySlot[n.slot][0].status.Code() == fwk.UnschedulableAndUnresolvable
}
