package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	gpusPerNode   = 8
	submitters    = 16
	urgent        = "urgent"
	claimTemplate = "one-device"
)

// trial is one system on one fresh sandbox.
type trial struct {
	system
	course
	box       *sandbox.Sandbox
	api       kubernetes.Interface
	processes []*sandbox.Process
	running   *runningPods
	results   results
	profiles  string
	// full says that running jobs hold every GPU.
	full bool
}

func runTrial(ctx context.Context, o options, system system, c course, measured results) (err error) {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	box, err := sandbox.Start(ctx, system.sandboxOptions())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, box.Stop()) }()
	t := &trial{system: system, course: c, box: box, results: measured, profiles: o.profiles}
	if err := t.prepare(ctx); err != nil {
		return err
	}
	for _, scenario := range c.scenarios {
		if err := scenario.run(t, ctx); err != nil {
			for _, process := range t.processes {
				if crash := process.Crash(); crash != "" {
					err = errors.Join(err, errors.New(crash))
				}
			}
			return fmt.Errorf("%s: %w", scenario.name, err)
		}
	}
	return nil
}

func (t *trial) prepare(ctx context.Context) (err error) {
	config := rest.CopyConfig(t.box.Config)
	config.ContentType = runtime.ContentTypeProtobuf
	if t.api, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	if t.running, err = watchRunningPods(ctx, t.api); err != nil {
		return err
	}
	if t.processes, err = t.start(ctx, t.box, t.course); err != nil {
		return err
	}
	err = errors.Join(
		t.box.Create(ctx, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: urgent}, Value: 100}),
		t.box.Create(ctx, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: train}}),
		inParallel(t.nodes, func(i int) error {
			return t.box.Create(ctx, sandbox.ReadyNode(fmt.Sprint("node-", i), gpusPerNode, map[string]string{"pool": queue}))
		}))
	if err != nil {
		return err
	}
	// The first job pays for connections and caches.
	first := job{name: "warm-up", pods: 1, gpus: 1}
	if _, err := t.timeToRun(ctx, first); err != nil {
		return err
	}
	return t.remove(ctx, first)
}

func inParallel(count int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(submitters)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

func (t *trial) record(m *measure, value float64) {
	fmt.Fprintf(os.Stderr, "  %s: %.4g\n", m.title, value)
	key := series{m, t.name}
	t.results[key] = append(t.results[key], value)
}
