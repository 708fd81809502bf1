package preemption_test

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/preemption"
)

// pool is the simplest trial: a number of free GPUs, and a preemptor that needs some.
type pool struct {
	free, needed int
	gpus         map[string]int
	costs        map[string]preemption.Cost
}

func (p *pool) Cost(name string) preemption.Cost { return p.costs[name] }
func (p *pool) Fits() bool                       { return p.free >= p.needed }
func (p *pool) MightFit() bool                   { return p.Fits() }
func (p *pool) Shielded(string) bool             { return false }

func (p *pool) Evict(names ...string) {
	for _, name := range names {
		p.free += p.gpus[name]
	}
}

func (p *pool) Restore(names ...string) {
	for _, name := range names {
		p.free -= p.gpus[name]
	}
}

// An urgent gang needs 8 GPUs of a full pool. Of the gangs that it may evict, it takes the one that loses the least work.
func ExampleVictims() {
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	urgent := preemption.Preemptor{Queue: "research", Priority: 100, WithinQueue: v1.PreemptLowerPriority}
	trial := &pool{needed: 8, gpus: map[string]int{}, costs: map[string]preemption.Cost{}}

	var candidates []string
	for _, running := range []struct {
		name     string
		priority int64
		age      time.Duration
	}{{"days-old", 0, 48 * time.Hour}, {"hours-old", 0, 2 * time.Hour}, {"just-started", 0, time.Second}, {"as-urgent", 100, time.Hour}} {
		gang := &v1.Gang{ObjectMeta: metav1.ObjectMeta{Name: running.name}, Spec: v1.GangSpec{Queue: "research"}}
		gang.Status.Phase, gang.Status.History = v1.GangRunning, []v1.Attempt{{AdmittedAt: metav1.NewMicroTime(now.Add(-running.age))}}

		candidate := preemption.Candidate{Gang: gang, Priority: running.priority, MinRuntime: time.Minute}
		if urgent.Evaluate(candidate, now).Allowed(now) {
			candidates = append(candidates, running.name)
			trial.gpus[running.name], trial.costs[running.name] = 8, candidate.Cost(8, now)
		}
	}
	fmt.Println("candidates:", candidates)
	fmt.Println("victims:", preemption.Victims(trial, candidates))

	// Output:
	// candidates: [days-old hours-old]
	// victims: [hours-old]
}
