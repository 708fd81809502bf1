package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	toolscache "k8s.io/client-go/tools/cache"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// quiet is longer than any controller here holds a write back.
const quiet = 2 * time.Second

// runningPods counts each Job's running pods.
type runningPods struct {
	mu      sync.Mutex
	counts  map[string]int
	changed chan struct{}
}

func watchRunningPods(ctx context.Context, api kubernetes.Interface) (*runningPods, error) {
	r := &runningPods{counts: map[string]int{}, changed: make(chan struct{}, 1)}
	informer := coreinformers.NewFilteredPodInformer(api, metav1.NamespaceDefault, 0, nil, func(options *metav1.ListOptions) {
		options.FieldSelector = "status.phase=Running"
	})
	_, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc: func(pod any) { r.count(pod, +1) },
		DeleteFunc: func(pod any) {
			if tombstone, missed := pod.(toolscache.DeletedFinalStateUnknown); missed {
				pod = tombstone.Obj
			}
			r.count(pod, -1)
		},
	})
	go informer.RunWithContext(ctx)
	return r, err
}

func (r *runningPods) count(pod any, change int) {
	r.mu.Lock()
	r.counts[pod.(*corev1.Pod).Labels[batchv1.JobNameLabel]] += change
	r.mu.Unlock()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// await waits until exactly so many of a Job's pods run.
func (r *runningPods) await(ctx context.Context, job string, pods int) error {
	for {
		r.mu.Lock()
		running := r.counts[job]
		r.mu.Unlock()
		if running == pods {
			return nil
		}
		select {
		case <-r.changed:
		case <-ctx.Done():
			return fmt.Errorf("%d pods of %s run, not %d: %w", running, job, pods, ctx.Err())
		}
	}
}

// writesAfter lets time pass, and returns how many writes the API server has been asked for.
// Refused ones and dry runs count; the control plane's own heartbeats don't.
func (t *trial) writesAfter(ctx context.Context, pause time.Duration) (writes float64, err error) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
	text, err := t.api.CoreV1().RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	if err != nil {
		return 0, err
	}
	requests := slices.DeleteFunc(bytes.SplitAfter(text, []byte("\n")), func(line []byte) bool { return !bytes.HasPrefix(line, []byte("apiserver_request_total{")) })
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(bytes.Join(requests, nil)))
	for _, metric := range families["apiserver_request_total"].GetMetric() {
		labels := map[string]string{}
		for _, label := range metric.GetLabel() {
			labels[label.GetName()] = label.GetValue()
		}
		if slices.Contains([]string{"POST", "PUT", "PATCH", "APPLY", "DELETE"}, labels["verb"]) && labels["resource"] != "leases" {
			writes += metric.GetUntyped().GetValue()
		}
	}
	return writes, err
}

// awaitQuiet waits until nothing has been written for a while, and returns the count of writes.
func (t *trial) awaitQuiet(ctx context.Context, while time.Duration) (float64, error) {
	for last, pause := -1.0, time.Duration(0); ; pause = while {
		writes, err := t.writesAfter(ctx, pause)
		if err != nil || writes == last {
			return writes, err
		}
		last = writes
	}
}

// costs are what has been spent since the sandbox started.
type costs struct {
	writes           float64
	own, server, all sandbox.Usage
}

func (t *trial) costsAtRest(ctx context.Context) (costs, error) {
	writes, err := t.awaitQuiet(ctx, quiet)
	own, ownErr := sandbox.UsageOf(t.processes...)
	server, serverErr := sandbox.UsageOf(t.box.APIServer)
	all, allErr := sandbox.UsageOf(t.box.Processes()...)
	return costs{writes, own, server, all}, errors.Join(err, ownErr, serverErr, allErr)
}
