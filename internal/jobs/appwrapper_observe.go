package jobs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

// observe reads the object that a component was created as, if it exists.
func (c *component) observe(ctx context.Context, wrapper metav1.Object, around Surroundings) error {
	live, err := around.Component(ctx, c.Object.GroupVersionKind(), c.Object.GetName())
	if c.hidden = apierrors.IsForbidden(err); c.hidden {
		return nil
	}
	if err != nil || live == nil || !metav1.IsControlledBy(live, wrapper) {
		return err
	}
	c.live, c.pods = live, around.Marked
	if job, err := adaptWrapped(ctx, live, Surroundings{Jobs: around.Jobs}); err == nil && job != nil {
		c.job = job
	}
	return nil
}

func (c *component) isPod() bool { return isPod(c.Object) }

func (c *component) standing() bool { return c.live != nil && c.live.GetDeletionTimestamp() == nil }

func (c *component) makesPods() bool {
	return c.standing() && len(c.slots) > 0 && !c.isPod() && c.outcome() == nil
}

func (c *component) succeeded() bool {
	ended := cmp.Or(c.completion(), c.outcome())
	return ended != nil && ended.Succeeded
}

func (c *component) countPods(s slot, matches func(*corev1.Pod) bool) int32 {
	return countPods(c.pods, gangs.AttemptOf(c.live), s.Name, matches)
}

// remaining counts the members of a slot that still need room.
func (c *component) remaining(s slot) int32 {
	switch {
	case c.live == nil:
		return s.Count
	case c.succeeded() && gangs.AttemptOf(c.live) != 0:
		return c.countPods(s, podLives)
	case c.succeeded():
		return 0
	}
	left := max(0, s.Count-c.countPods(s, podSucceeded))
	if c.job != nil {
		for _, set := range c.job.PodSets() {
			if set.Name == s.role && (c.job.State().Turnover || set.Count < left) {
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
	state.Turnover = state.Turnover || own.Turnover
	state.FailedPods, state.SucceededPods = max(state.FailedPods, own.FailedPods), state.SucceededPods+own.SucceededPods
	for _, s := range c.slots {
		if slices.Contains(own.Deferred, s.role) {
			state.Deferred = append(state.Deferred, s.Name)
		}
	}
}

func (c *component) failure(message string) *lifecycle.Outcome {
	return failedWith(string(v1.ReasonMemberFailed), strings.TrimSuffix(c.Title()+" failed: "+message, ": "))
}

// completion returns the end that the wrapper's completionstatus names, once the object shows it.
func (c *component) completion() (ended *lifecycle.Outcome) {
	if c.live == nil {
		return nil
	}
	for _, shown := range conditionsOf(c.live, false) {
		if !slices.ContainsFunc(c.Completion, func(wanted string) bool { return strings.Contains(shown.kind, wanted) }) {
			continue
		}
		if shown.failed() {
			return c.failure(shown.message)
		}
		ended = &lifecycle.Outcome{Succeeded: true}
	}
	return ended
}

// outcome returns the end that the object has come to by the rules of its kind, or nil.
func (c *component) outcome() *lifecycle.Outcome {
	if !c.standing() {
		return failedWith(string(v1.ReasonMemberFailed), c.Title()+" was deleted")
	}
	if c.job != nil {
		ended := c.job.State().Outcome
		if ended != nil && !ended.Succeeded {
			return c.failure(ended.Message)
		}
		return ended
	}
	conditions := conditionsOf(c.live, false)
	if at := slices.IndexFunc(conditions, condition.failed); at >= 0 {
		return c.failure(conditions[at].message)
	}
	podsDone := len(c.slots) > 0 && !slices.ContainsFunc(c.slots, func(s slot) bool { return c.countPods(s, podSucceeded) < s.Count })
	if podsDone || slices.ContainsFunc(conditions, condition.succeeded) {
		return &lifecycle.Outcome{Succeeded: true}
	}
	return nil
}

func (c *component) status() appwrapper.ComponentStatus {
	status := appwrapper.ComponentStatus{APIVersion: c.Object.GetAPIVersion(), Kind: c.Object.GetKind(), Name: c.Object.GetName(), PodSets: []appwrapper.PodSet{}}
	for _, s := range c.slots {
		status.PodSets = append(status.PodSets, appwrapper.PodSet{Path: s.path.String(), Replicas: s.Count})
	}
	return status
}
