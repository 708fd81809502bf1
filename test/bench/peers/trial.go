package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	gpusPerNode = 8
	submitters  = 16
	urgent      = "urgent"
)

// trial is one system on one fresh sandbox.
type trial struct {
	system
	box       *sandbox.Sandbox
	api       kubernetes.Interface
	processes []*sandbox.Process
	running   *runningPods
	results   results
	gpus      int
	// full says that running jobs hold every GPU.
	full bool
}

func runTrial(ctx context.Context, system system, nodes int, scenarios []scenario, measured results) (err error) {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	box, err := sandbox.Start(ctx, sandbox.Options{Stock: system.name != ours, Measured: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, box.Stop()) }()
	t := &trial{system: system, box: box, results: measured, gpus: nodes * gpusPerNode}
	if err := t.prepare(ctx, nodes); err != nil {
		return err
	}
	for _, scenario := range scenarios {
		if err := scenario.run(t, ctx); err != nil {
			return fmt.Errorf("%s: %w", scenario.name, err)
		}
	}
	return nil
}

func (t *trial) prepare(ctx context.Context, nodes int) (err error) {
	config := rest.CopyConfig(t.box.Config)
	config.ContentType = runtime.ContentTypeProtobuf
	if t.api, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	if t.running, err = watchRunningPods(ctx, t.api); err != nil {
		return err
	}
	if t.processes, err = t.start(ctx, t.box, t.gpus); err != nil {
		return err
	}
	err = errors.Join(
		t.box.Create(ctx, &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: urgent}, Value: 100}),
		inParallel(nodes, submitters, func(i int) error { return t.box.Create(ctx, readyNode(i)) }))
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

// readyNode takes pods at once, which spares each trial the writes that would make it so.
func readyNode(number int) *corev1.Node {
	node := sandbox.Node(fmt.Sprint("node-", number), gpusPerNode, map[string]string{"pool": queue})
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastHeartbeatTime: metav1.Now()}}
	return node
}

func inParallel(count, atOnce int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// job is a Job whose pods run until they are deleted.
type job struct {
	name, priorityClass string
	pods, gpus          int
}

func (t *trial) submit(ctx context.Context, j job) error {
	object := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: j.name}}
	object.Spec.Parallelism, object.Spec.Completions = new(int32(j.pods)), new(int32(j.pods))
	object.Spec.Template.Spec = corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, PriorityClassName: j.priorityClass,
		Containers: []corev1.Container{{Name: "main", Image: "simulated", Resources: corev1.ResourceRequirements{
			Limits: corev1.ResourceList{sandbox.GPU: *resource.NewQuantity(int64(j.gpus), resource.DecimalSI)},
		}}},
	}
	t.enqueue(object)
	_, err := t.api.BatchV1().Jobs(metav1.NamespaceDefault).Create(ctx, object, metav1.CreateOptions{})
	return err
}

// timeToRun submits jobs together, and returns the time until all their pods run.
func (t *trial) timeToRun(ctx context.Context, jobs ...job) (time.Duration, error) {
	began := time.Now()
	if err := inParallel(len(jobs), submitters, func(i int) error { return t.submit(ctx, jobs[i]) }); err != nil {
		return 0, err
	}
	for _, j := range jobs {
		if err := t.running.await(ctx, j.name, j.pods); err != nil {
			return 0, err
		}
	}
	return time.Since(began), nil
}

// remove deletes jobs, and waits until their pods are gone.
func (t *trial) remove(ctx context.Context, jobs ...job) error {
	for _, j := range jobs {
		if err := t.api.BatchV1().Jobs(metav1.NamespaceDefault).Delete(ctx, j.name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}); err != nil {
			return err
		}
	}
	for _, j := range jobs {
		if err := t.running.await(ctx, j.name, 0); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) record(m *measure, value float64) {
	fmt.Fprintf(os.Stderr, "  %s: %.4g\n", m.title, value)
	key := series{m, t.name}
	t.results[key] = append(t.results[key], value)
}
