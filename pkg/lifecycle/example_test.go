package lifecycle_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// A Job of one pod is admitted and runs. Its pod crashes, and the Job has no retry left.
func ExampleStep() {
	gang := &v1.Gang{Spec: v1.GangSpec{PodSets: []v1.PodSet{{Name: "main", Count: 1}}}}
	own := lifecycle.JobLimits{OnPodFailure: v1.RequeueGang, BackoffLimit: new(int32(0))}
	gang.Status.Limits = lifecycle.ResolveLimits(nil, own, nil, v1.Limits{})

	seen := lifecycle.Observation{
		Now:             time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC),
		Job:             lifecycle.Job{Suspended: true, SuspendObserved: true},
		Node:            func(string) lifecycle.NodeState { return lifecycle.NodeHealthy },
		ReadySince:      func(string) time.Time { return time.Time{} },
		MostNodesSilent: func() bool { return false },
	}
	step := func() lifecycle.Result {
		result := lifecycle.Step(gang, seen)
		gang = result.Gang // A controller stores the Gang here, before it acts.
		fmt.Printf("%s: %s\n", gang.Status.Phase, gang.Status.Message)
		return result
	}
	step()

	seen.Decision = gangs.Decision{Action: gangs.Admit, Placement: gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: "a"}})}
	if step().Job == lifecycle.ResumeJob {
		seen.Job = lifecycle.Job{Attempt: 1}
	}

	seen.Members = []lifecycle.Member{{Name: "train-0", PodSet: "main", Attempt: 1, Node: "a", Phase: corev1.PodRunning, Ready: true}}
	step()

	seen.Members[0].Phase, seen.Members[0].Trouble = corev1.PodFailed, "container main exited with code 1"
	if step().Job == lifecycle.EndJob {
		seen.Job.CreatesNoMorePods = true
	}
	step()

	// Output:
	// Queued: waits for a first decision
	// Starting: attempt 1: 1 pod placed on 1 node
	// Running: attempt 1 runs with 1 pod
	// Stopping: gave up after 1 failure in 1 attempt: pod train-0 on node a failed: container main exited with code 1 (failure 1, backoffLimit 0)
	// Failed: gave up after 1 failure in 1 attempt: pod train-0 on node a failed: container main exited with code 1 (failure 1, backoffLimit 0)
}
