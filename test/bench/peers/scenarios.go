package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	backlog = 5000
	// restWindow is for how long a backlog is watched, once nothing is written any more.
	restWindow = 20 * time.Second
)

type scenario struct {
	name string
	run  func(*trial, context.Context) error
	// only names the systems that it is for. Empty, it is for all.
	only []string
}

// course is a sandbox that each system gets in a round. A scenario starts from the cluster as the last one left it.
type course struct {
	nodes     int
	preempts  bool
	scenarios []scenario
}

func (c course) gpus() int { return c.nodes * gpusPerNode }

var courses = []course{
	{nodes: 250, preempts: true, scenarios: []scenario{
		{name: "latency", run: (*trial).latency},
		{name: "burst", run: (*trial).burst},
		{name: "urgent", run: (*trial).urgent},
		// For the others it would be 20,000 pending pods, which is another thing.
		{name: "backlog", run: (*trial).backlog, only: []string{kueue, ours}},
	}},
	{nodes: 1000, scenarios: []scenario{{name: "large", run: (*trial).large}}},
	// The last release does not plan claims, and Kueue does not place them by topology.
	{nodes: 125, scenarios: []scenario{{name: "claims", run: (*trial).claims, only: []string{bare, kueue, volcano, kai, ours}}}},
}

// oneByOne records the median time that jobs take to run, each submitted to a cluster that has come to rest.
func (t *trial) oneByOne(ctx context.Context, m *measure, jobs []job) error {
	var times samples
	for _, j := range jobs {
		if _, err := t.awaitQuiet(ctx, 200*time.Millisecond); err != nil {
			return err
		}
		took, err := t.timeToRun(ctx, j)
		if err != nil {
			return err
		}
		times = append(times, 1000*took.Seconds())
	}
	t.record(m, times.median())
	return nil
}

func (t *trial) latency(ctx context.Context) error {
	jobs := alike(9, job{name: "single", pods: 8, gpus: 1})
	if err := t.oneByOne(ctx, latency, jobs); err != nil {
		return err
	}
	return t.remove(ctx, jobs...)
}

// burst fills the cluster. Its costs include those that trail the last start, such as Events.
func (t *trial) burst(ctx context.Context) error {
	jobs := alike(t.gpus()/4, job{name: "burst", pods: 4, gpus: 1})
	before, err := t.costsAtRest(ctx)
	if err != nil {
		return err
	}
	saveProfiles := t.profile(ctx, "burst")
	took, err := t.timeToRun(ctx, jobs...)
	if err := errors.Join(err, saveProfiles()); err != nil {
		return err
	}
	after, err := t.costsAtRest(ctx)
	t.full = true
	gangs := float64(len(jobs))
	t.record(throughput, gangs/took.Seconds())
	t.record(writesPerGang, (after.writes-before.writes)/gangs)
	t.record(ownCPU, 1000*(after.own.CPUSeconds-before.own.CPUSeconds)/gangs)
	t.record(totalCPU, 1000*(after.all.CPUSeconds-before.all.CPUSeconds)/gangs)
	t.record(serverCPU, 1000*(after.server.CPUSeconds-before.server.CPUSeconds)/gangs)
	return err
}

func (t *trial) fill(ctx context.Context) error {
	if t.full {
		return nil
	}
	return t.burst(ctx)
}

func (t *trial) urgent(ctx context.Context) error {
	if err := t.fill(ctx); err != nil {
		return err
	}
	return t.oneByOne(ctx, urgentLatency, alike(3, job{name: urgent, priorityClass: urgent, pods: 8, gpus: 1}))
}

func (t *trial) backlog(ctx context.Context) error {
	if err := t.fill(ctx); err != nil {
		return err
	}
	jobs := alike(backlog, job{name: "waiting", pods: 4, gpus: 1})
	if err := inParallel(len(jobs), func(i int) error { return t.submit(ctx, jobs[i]) }); err != nil {
		return err
	}
	before, err := t.costsAtRest(ctx)
	if err != nil {
		return err
	}
	saveProfiles := t.profile(ctx, "backlog")
	writesAfter, err := t.writesAfter(ctx, restWindow)
	if err := errors.Join(err, saveProfiles()); err != nil {
		return err
	}
	after, err := sandbox.UsageOf(t.processes...)
	t.record(restingWrites, writesAfter-before.writes)
	t.record(restingCPU, 100*(after.CPUSeconds-before.own.CPUSeconds)/restWindow.Seconds())
	t.record(restingMemory, after.ResidentBytes/1e6)
	return err
}

func (t *trial) large(ctx context.Context) error {
	if _, err := t.awaitQuiet(ctx, quiet); err != nil {
		return err
	}
	saveProfiles := t.profile(ctx, "large")
	took, err := t.timeToRun(ctx, job{name: "large", pods: t.nodes, gpus: gpusPerNode})
	if err == nil {
		t.record(largeGang, took.Seconds())
	}
	return errors.Join(err, saveProfiles())
}

// claims gives each node devices, and has a burst take four fifths of them.
func (t *trial) claims(ctx context.Context) error {
	template := &resourcev1.ResourceClaimTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: claimTemplate}}
	template.Spec.Spec.Devices = fixture.Devices(fixture.Driver, 1)
	err := errors.Join(t.box.Create(ctx, template), t.box.Create(ctx, fixture.Class(fixture.Driver)), inParallel(t.nodes, func(i int) error {
		return t.box.Create(ctx, fixture.Slice(fixture.Driver, fmt.Sprint("node-", i), gpusPerNode))
	}))
	if err != nil {
		return err
	}
	if _, err := t.awaitQuiet(ctx, quiet); err != nil {
		return err
	}
	jobs := alike(t.gpus()/5, job{name: "claiming", pods: 4, claims: true})
	saveProfiles := t.profile(ctx, "claims")
	took, err := t.timeToRun(ctx, jobs...)
	if err == nil {
		t.record(claimThroughput, float64(len(jobs))/took.Seconds())
	}
	return errors.Join(err, saveProfiles())
}
