package metrics

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	controllermetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func gauge(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(prefix+name, help, labels, nil)
}

var (
	queueUsage       = gauge("queue_usage", "What a queue and those below it use.", "queue", "resource")
	queueGuaranteed  = gauge("queue_guaranteed", "What a queue is guaranteed.", "queue", "resource")
	queueLimit       = gauge("queue_limit", "What a queue never exceeds.", "queue", "resource")
	flavorUsage      = gauge("queue_flavor_usage", "What a queue and those below it use of a flavor.", "queue", "flavor", "resource")
	flavorGuaranteed = gauge("queue_flavor_guaranteed", "What a queue is guaranteed of a flavor.", "queue", "flavor", "resource")
	flavorLimit      = gauge("queue_flavor_limit", "What a queue never exceeds of a flavor.", "queue", "flavor", "resource")
	cycleAge         = gauge("planner_last_cycle_age_seconds", "Time since the planner last finished its work. An idle planner does so every 5 s.")
	gangsByPhase     = gauge("gangs", "Gangs in each phase. Those whose Queue doesn't exist have an empty queue.", "queue", "phase")
	oldestWait       = gauge("oldest_wait_seconds", "The longest that a gang now queued has waited since its submission or last stop.", "queue")
	stuckStops       = gauge("stuck_stops", "Gangs that old pods hold up, past the time to force-delete them or by a finalizer.", "queue")

	nodeRisk     = gauge("node_risk", "The faded sum of the incidents that count against a node. A fresh incident weighs 1.", "node")
	nodeSetAside = gauge("node_set_aside", "1 while a node that has a record is set aside, and otherwise 0.", "node")

	policyReady   = gauge("retention_policy_ready", "1 if a RetentionPolicy works as it is written.", "policy")
	lastSweep     = gauge("sweep_last_run_timestamp_seconds", "When a RetentionPolicy's last run began.", "policy")
	nextSweep     = gauge("sweep_next_run_timestamp_seconds", "When its next run is due.", "policy")
	lastSweepJobs = gauge("sweep_last_run_jobs", "What became of the jobs that were due in its last run.", "policy", "outcome")
)

// stuckAfter is how long a stop may take beyond its force-delete time before it counts as stuck.
const stuckAfter = time.Minute

// State is a collector that reports on the cached Queues, Gangs, NodeRecords and RetentionPolicies at each scrape.
type State struct {
	Cache client.Reader
	Clock clock.PassiveClock
	// CycleAge returns the time since the planner last finished its work, once it has started.
	CycleAge func() (age time.Duration, started bool)
}

// Start registers the collector. Only the leader runs Start, so that a sum over replicas counts nothing twice.
func (s *State) Start(context.Context) error { return controllermetrics.Registry.Register(s) }

// Describe sends nothing, which leaves the collector unchecked.
func (*State) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (s *State) Collect(metrics chan<- prometheus.Metric) {
	var (
		queues   v1.QueueList
		all      v1.GangList
		records  v1.NodeRecordList
		policies v1.RetentionPolicyList
	)
	list := func(into client.ObjectList) error {
		return s.Cache.List(context.Background(), into, client.UnsafeDisableDeepCopy)
	}
	if err := errors.Join(list(&queues), list(&all), list(&records), list(&policies)); err != nil {
		metrics <- prometheus.NewInvalidMetric(gangsByPhase, err)
		return
	}
	out, tallies := gauges(metrics), map[string]*tally{"": newTally()}
	if age, started := s.CycleAge(); started {
		out.set(cycleAge, age.Seconds())
	}
	for i := range queues.Items {
		out.quota(&queues.Items[i])
		startAtZero(&queues.Items[i])
		tallies[queues.Items[i].Name] = newTally()
	}
	for i := range all.Items {
		// Gangs whose Queue doesn't exist share one label value. Users choose the name, and could otherwise create any number of
		// series.
		t, exists := tallies[all.Items[i].Spec.Queue]
		if !exists {
			t = tallies[""]
		}
		t.add(&all.Items[i], s.Clock.Now())
	}
	for queue, t := range tallies {
		out.tally(queue, t)
	}
	for i := range records.Items {
		out.node(&records.Items[i], s.Clock.Now())
	}
	for i := range policies.Items {
		out.sweep(&policies.Items[i])
	}
}

// tally sums up one queue's own gangs.
type tally struct {
	phases     map[v1.GangPhase]int
	oldestWait time.Duration
	stuck      int
}

func newTally() *tally {
	return &tally{phases: map[v1.GangPhase]int{
		v1.GangQueued: 0, v1.GangStarting: 0, v1.GangRunning: 0, v1.GangStopping: 0, v1.GangBackoff: 0, v1.GangPaused: 0, v1.GangSucceeded: 0, v1.GangFailed: 0,
	}}
}

func (t *tally) add(gang *v1.Gang, now time.Time) {
	status := &gang.Status
	t.phases[status.Phase]++
	if status.Phase == v1.GangQueued {
		t.oldestWait = max(t.oldestWait, now.Sub(gangs.WaitingSince(gang)))
	}
	allowed := time.Duration(status.Limits.ForceDeleteAfterSeconds.Value)*time.Second + stuckAfter
	if status.Reason == v1.ReasonPodsRemain || (status.Phase == v1.GangStopping && status.Memory.Stop != nil && now.Sub(status.Memory.Stop.At.Time) > allowed) {
		t.stuck++
	}
}

type gauges chan<- prometheus.Metric

func (g gauges) set(desc *prometheus.Desc, value float64, labels ...string) {
	g <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
}

func (g gauges) quota(queue *v1.Queue) {
	g.bounds([3]*prometheus.Desc{queueUsage, queueGuaranteed, queueLimit}, queue.Status.Usage, queue.Spec.Guaranteed, queue.Spec.Limit, queue.Name)
	for _, flavor := range quota.FlavorsOf(queue) {
		g.bounds([3]*prometheus.Desc{flavorUsage, flavorGuaranteed, flavorLimit}, flavor.Usage, flavor.Guaranteed, flavor.Limit, queue.Name, flavor.Name)
	}
}

// bounds sets the gauges of a usage, a guarantee and a limit. The usage of a resource that is bounded starts at zero.
func (g gauges) bounds(descs [3]*prometheus.Desc, usage, guaranteed, limit corev1.ResourceList, labels ...string) {
	bounded := resources.Add(guaranteed, limit)
	for i, amounts := range []corev1.ResourceList{resources.Add(usage, resources.Subtract(bounded, bounded)), guaranteed, limit} {
		for name, amount := range amounts {
			g.set(descs[i], amount.AsApproximateFloat64(), append(slices.Clip(labels), string(name))...)
		}
	}
}

func (g gauges) tally(queue string, t *tally) {
	for phase, count := range t.phases {
		g.set(gangsByPhase, float64(count), queue, string(phase))
	}
	g.set(oldestWait, t.oldestWait.Seconds(), queue)
	g.set(stuckStops, float64(t.stuck), queue)
}

func (g gauges) node(record *v1.NodeRecord, now time.Time) {
	var aside float64
	if nodehealth.IsSetAside(&record.Status, now) {
		aside = 1
	}
	g.set(nodeSetAside, aside, record.Name)
	g.set(nodeRisk, nodehealth.Risk(&record.Status, now), record.Name)
}

func (g gauges) sweep(policy *v1.RetentionPolicy) {
	status, ready := &policy.Status, 0.0
	if meta.IsStatusConditionTrue(status.Conditions, v1.RetentionReady) {
		ready = 1
	}
	g.set(policyReady, ready, policy.Name)
	if status.NextRunAt != nil {
		g.set(nextSweep, float64(status.NextRunAt.Unix()), policy.Name)
	}
	if run := status.LastRun; run != nil {
		g.set(lastSweep, float64(run.StartedAt.Unix()), policy.Name)
		for outcome, count := range map[v1.SweepOutcome]int32{
			v1.SweepDeleted: run.Deleted, v1.SweepWouldDelete: run.WouldDelete, v1.SweepSpared: run.Spared, v1.SweepRefused: run.Refused,
		} {
			g.set(lastSweepJobs, float64(count), policy.Name, string(outcome))
		}
	}
}
