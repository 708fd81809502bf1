package main

import (
	"context"
	"fmt"
	"time"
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

// courses are the sandboxes that each system gets in a round. A scenario starts from the cluster as the last one left it.
var courses = []struct {
	nodes     int
	scenarios []scenario
}{
	{250, []scenario{
		{name: "latency", run: (*trial).latency},
		{name: "burst", run: (*trial).burst},
		{name: "urgent", run: (*trial).urgent},
		// With no queue it would be 20,000 pending pods, which is another thing.
		{name: "backlog", run: (*trial).backlog, only: []string{kueue, ours}},
	}},
	{1000, []scenario{{name: "large", run: (*trial).large}}},
}

// alike returns jobs that differ in their names alone.
func alike(count int, model job) []job {
	jobs := make([]job, count)
	for i := range jobs {
		jobs[i] = model
		jobs[i].name = fmt.Sprint(model.name, "-", i)
	}
	return jobs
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
	jobs := alike(t.gpus/4, job{name: "burst", pods: 4, gpus: 1})
	before, err := t.costsAtRest(ctx)
	if err != nil {
		return err
	}
	took, err := t.timeToRun(ctx, jobs...)
	if err != nil {
		return err
	}
	after, err := t.costsAtRest(ctx)
	t.full = true
	gangs := float64(len(jobs))
	t.record(throughput, gangs/took.Seconds())
	t.record(writesPerGang, (after.writes-before.writes)/gangs)
	t.record(ownCPU, 1000*(after.own.cpuSeconds-before.own.cpuSeconds)/gangs)
	t.record(serverCPU, 1000*(after.server.cpuSeconds-before.server.cpuSeconds)/gangs)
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
	if err := inParallel(len(jobs), submitters, func(i int) error { return t.submit(ctx, jobs[i]) }); err != nil {
		return err
	}
	before, err := t.costsAtRest(ctx)
	if err != nil {
		return err
	}
	writesAfter, err := t.writesAfter(ctx, restWindow)
	if err != nil {
		return err
	}
	after, err := usageOf(t.processes...)
	t.record(restingWrites, writesAfter-before.writes)
	t.record(restingCPU, 100*(after.cpuSeconds-before.own.cpuSeconds)/restWindow.Seconds())
	t.record(restingMemory, float64(after.residentBytes)/1e6)
	return err
}

func (t *trial) large(ctx context.Context) error {
	if _, err := t.awaitQuiet(ctx, quiet); err != nil {
		return err
	}
	took, err := t.timeToRun(ctx, job{name: "large", pods: t.gpus / gpusPerNode, gpus: gpusPerNode})
	t.record(largeGang, took.Seconds())
	return err
}
