// Package metrics exports the manager's Prometheus metrics. No metric has a label for a job or a namespace.
package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resources "k8s.io/apiserver/pkg/quota/v1"
	controllermetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const prefix = "batchlifecycle_"

var registered = promauto.With(controllermetrics.Registry)

func counter(name, help string, labels ...string) *prometheus.CounterVec {
	return registered.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, labels)
}

var (
	preemptions  = counter("preemptions_total", "Gangs that were evicted.", "queue")
	lostWork     = counter("lost_work_resource_seconds_total", "Victims' resources, times the seconds since their start or last checkpoint.", "queue", "resource")
	used         = counter("used_resource_seconds_total", "Members' requests, times the seconds for which they had a node.", "queue", "resource")
	wasted       = counter("wasted_resource_seconds_total", "The part of that which yielded no work, by cause: preemption, fault or startup.", "queue", "resource", "cause")
	requeues     = counter("requeues_total", "Attempts that were stopped for another to follow.", "queue", "reason")
	forceDeleted = counter("force_deleted_pods_total", "Pods that were removed because they did not terminate in time.", "queue")

	admissionWait = registered.NewHistogramVec(prometheus.HistogramOpts{
		Name: prefix + "admission_wait_seconds", Help: "Time from a gang's submission or last stop until its admission.",
		Buckets: prometheus.ExponentialBuckets(0.25, 4, 12),
	}, []string{"queue"})
	decisionTime = registered.NewHistogram(prometheus.HistogramOpts{
		Name: prefix + "decision_duration_seconds", Help: "Time that the admission loop takes to decide on every waiting gang.",
		Buckets: prometheus.ExponentialBuckets(0.0005, 3, 11),
	})
)

// requeueReasons are the reasons whose counters start at zero. Otherwise increase() would miss the first requeue for each reason.
var requeueReasons = []v1.Reason{
	v1.ReasonMemberFailed, v1.ReasonStartTimeout, v1.ReasonPreempted, v1.ReasonPaused, v1.ReasonRequeued,
	v1.ReasonDisrupted, v1.ReasonNodeLost, v1.ReasonNotBound, v1.ReasonNotStarted, v1.ReasonRecoveryTimeout, v1.ReasonJobChanged,
	v1.ReasonSurgeExpired, v1.ReasonProgressTimeout, v1.ReasonNodeReserved,
}

func startAtZero(queue *v1.Queue) {
	preemptions.WithLabelValues(queue.Name)
	forceDeleted.WithLabelValues(queue.Name)
	admissionWait.WithLabelValues(queue.Name)
	for _, reason := range requeueReasons {
		requeues.WithLabelValues(queue.Name, string(reason))
	}
	for name := range resources.RemoveZeros(queue.Status.Usage) {
		lostWork.WithLabelValues(queue.Name, string(name))
	}
}

// ForgetQueue drops the series of a Queue that was deleted.
func ForgetQueue(name string) {
	for _, family := range []*prometheus.MetricVec{
		preemptions.MetricVec, lostWork.MetricVec, used.MetricVec, wasted.MetricVec, requeues.MetricVec, forceDeleted.MetricVec, admissionWait.MetricVec,
	} {
		family.DeletePartialMatch(prometheus.Labels{"queue": name})
	}
}

// Stored counts what one write of a Gang has changed.
func Stored(before, after *v1.Gang, now time.Time) {
	attempt, queue := gangs.LastAttempt(after), after.Spec.Queue
	if attempt == nil || after.Status.Memory.Inherited {
		return
	}
	admitted := after.Status.Attempts > before.Status.Attempts
	if admitted {
		admissionWait.WithLabelValues(queue).Observe(now.Sub(gangs.WaitingSince(before)).Seconds())
	}
	if stop := after.Status.Memory.Stop; (admitted || gangs.Active(before)) && !gangs.Active(after) && (stop == nil || stop.Next == v1.GangQueued) {
		requeues.WithLabelValues(queue, string(attempt.Reason)).Inc()
	}
	if after.Status.Preemptions > before.Status.Preemptions {
		preemptions.WithLabelValues(queue).Inc()
		for name, amount := range resources.RemoveZeros(quota.Recorded(before).Of(quota.AnyFlavor)) {
			lostWork.WithLabelValues(queue, string(name)).Add(max(0, amount.AsApproximateFloat64()) * gangs.Unsaved(before, now).Seconds())
		}
	}
}

// Recorded counts usage that has just been stored.
func Recorded(rows []v1.UsageRow) {
	for _, row := range rows {
		for name := range resources.Add(resources.Add(row.ResourceSeconds, row.LostResourceSeconds), row.StartupResourceSeconds) {
			of := func(list corev1.ResourceList) float64 {
				return max(0, list.Name(name, resource.DecimalSI).AsApproximateFloat64())
			}
			preempted := of(row.PreemptedResourceSeconds)
			used.WithLabelValues(row.Queue, string(name)).Add(of(row.ResourceSeconds))
			wasted.WithLabelValues(row.Queue, string(name), "preemption").Add(preempted)
			wasted.WithLabelValues(row.Queue, string(name), "fault").Add(max(0, of(row.LostResourceSeconds)-preempted))
			wasted.WithLabelValues(row.Queue, string(name), "startup").Add(of(row.StartupResourceSeconds))
		}
	}
}

// ForceDeleted counts a gang's pods that were force-deleted.
func ForceDeleted(gang *v1.Gang, pods int) {
	forceDeleted.WithLabelValues(gang.Spec.Queue).Add(float64(pods))
}

// Decided records how long one cycle of the planner took.
func Decided(took time.Duration) { decisionTime.Observe(took.Seconds()) }
