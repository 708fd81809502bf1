package appwrapper

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// observe reads the object that a component was created as, if it exists.
func (c *component) observe(ctx context.Context, wrapper metav1.Object, related adapter.Related) error {
	live, err := related.Component(ctx, c.Object.GroupVersionKind(), c.Object.GetName())
	if c.hidden = apierrors.IsForbidden(err); c.hidden {
		return nil
	}
	if err != nil || live == nil || !metav1.IsControlledBy(live, wrapper) {
		return err
	}
	c.live, c.pods = live, related.Marked
	if job, err := adapter.AdaptOperated(ctx, live, adapter.Related{Jobs: related.Jobs, JobSet: related.JobSet}); err == nil && job != nil {
		c.job = job
	}
	return nil
}

func (c *component) isPod() bool { return jobkind.IsPod(c.Object) }

func (c *component) exists() bool { return c.live != nil && c.live.GetDeletionTimestamp() == nil }

func (c *component) makesPods() bool {
	return (c.exists() && (len(c.podTemplates) > 0 || c.rendered) && !c.isPod() && c.outcome() == nil) || c.ignoresDeletion()
}

func (c *component) succeeded() bool {
	ended := cmp.Or(c.completion(), c.outcome())
	return ended != nil && ended.Succeeded
}

func (c *component) countPods(s podTemplate, matches func(*corev1.Pod) bool) int32 {
	return adapter.CountPods(c.pods, gangs.AttemptOf(c.live), s.Name, matches)
}

// remaining counts the members of a pod template that still need room.
func (c *component) remaining(s podTemplate) int32 {
	switch {
	case c.live == nil:
		return s.Count
	case c.succeeded() && gangs.AttemptOf(c.live) != 0:
		return c.countPods(s, adapter.PodLives)
	case c.succeeded():
		return 0
	}
	left := max(0, s.Count-c.countPods(s, adapter.PodSucceeded))
	if c.job != nil {
		for _, set := range c.job.PodSets() {
			if set.Name == s.role && (c.job.State().SequentialPods || set.Count < left) {
				left = min(s.Count, set.Count)
			}
		}
	}
	return left
}

// addState adds what the component's own adapter knows of how its pods come and go.
func (c *component) addState(state *lifecycle.Job) {
	if c.job == nil {
		return
	}
	own := c.job.State()
	state.SequentialPods = state.SequentialPods || own.SequentialPods
	state.FailedPods, state.SucceededPods = max(state.FailedPods, own.FailedPods), state.SucceededPods+own.SucceededPods
	for _, s := range c.podTemplates {
		if slices.Contains(own.Deferred, s.role) {
			state.Deferred = append(state.Deferred, s.Name)
		}
	}
}

func (c *component) failure(message string) *lifecycle.Outcome {
	return adapter.FailedWith(string(v1.ReasonMemberFailed), strings.TrimSuffix(c.Title()+" failed: "+message, ": "))
}

// completion returns the component's outcome once the object shows a condition that its completionstatus names. Until then it returns
// nil.
func (c *component) completion() (ended *lifecycle.Outcome) {
	if c.live == nil {
		return nil
	}
	for _, shown := range jobkind.ConditionsOf(c.live) {
		if !shown.True || !slices.ContainsFunc(c.Completion, func(wanted string) bool { return strings.Contains(shown.Type, wanted) }) {
			continue
		}
		if shown.Failed() {
			return c.failure(shown.Message)
		}
		ended = &lifecycle.Outcome{Succeeded: true}
	}
	return ended
}

// outcome returns the object's outcome by the rules of its kind, or nil if the object has not ended.
func (c *component) outcome() *lifecycle.Outcome {
	if !c.exists() {
		return adapter.FailedWith(string(v1.ReasonMemberFailed), c.Title()+" was deleted")
	}
	if c.job != nil {
		ended := c.job.State().Outcome
		if ended != nil && !ended.Succeeded {
			return c.failure(ended.Message)
		}
		return ended
	}
	conditions := jobkind.ConditionsOf(c.live)
	if at := slices.IndexFunc(conditions, jobkind.Condition.Failed); at >= 0 {
		return c.failure(conditions[at].Message)
	}
	podsDone := len(c.podTemplates) > 0 && !slices.ContainsFunc(c.podTemplates, func(s podTemplate) bool { return c.countPods(s, adapter.PodSucceeded) < s.Count })
	if podsDone || slices.ContainsFunc(conditions, jobkind.Condition.Succeeded) {
		return &lifecycle.Outcome{Succeeded: true}
	}
	return nil
}

func (c *component) status() ComponentStatus {
	status := ComponentStatus{APIVersion: c.Object.GetAPIVersion(), Kind: c.Object.GetKind(), Name: c.Object.GetName(), PodSets: []PodSet{}}
	for _, s := range c.podTemplates {
		if !c.rendered {
			status.PodSets = append(status.PodSets, PodSet{Path: s.path.String(), Replicas: s.Count})
		}
	}
	return status
}
