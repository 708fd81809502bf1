package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/internal/podtemplate"
)

// component is one of a wrapper's objects.
type component struct {
	appwrapper.Component
	slots []slot
	// unplanned are its pod templates that have no seats. They are marked too, so that their pods don't run outside the gang.
	unplanned []podtemplate.Path
	// hidden says that the manager may not read its kind.
	hidden bool
	// live is the object, if it exists and the wrapper owns it. job adapts that, if it is of a kind that we know.
	live *unstructured.Unstructured
	job  Job
	pods []*corev1.Pod
}

// slot is one pod template of a component. role is the name that the component's own adapter has for it.
type slot struct {
	v1.PodSet
	role     string
	path     podtemplate.Path
	template *corev1.PodTemplateSpec
}

// templated is a job whose pods come from templates, and so can be wrapped.
type templated interface {
	Job
	templatePath(podSet string) podtemplate.Path
}

func wrappedKind(object *unstructured.Unstructured) (Kind, bool) {
	at := slices.IndexFunc(templatedKinds, func(kind Kind) bool { return kind.GroupVersionKind == object.GroupVersionKind() })
	if at < 0 {
		return Kind{}, false
	}
	return templatedKinds[at], true
}

// adaptWrapped returns nil for a kind that has no adapter.
func adaptWrapped(ctx context.Context, object *unstructured.Unstructured, around Surroundings) (templated, error) {
	kind, known := wrappedKind(object)
	if !known {
		return nil, nil
	}
	if kind.GroupVersionKind == jobKind.GroupVersionKind {
		job := &batchv1.Job{}
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, job)
		job.Spec = plannedJob(job.Spec).Spec
		return batchJob{Job: job}, err
	}
	job, err := kind.Adapt(ctx, object, around)
	if err != nil {
		return nil, err
	}
	return job.(templated), nil
}

// planComponent finds a component's pod sets, and gives them names that are not yet taken.
func planComponent(ctx context.Context, written appwrapper.Component, taken map[string]bool) (*component, error) {
	c := &component{Component: written}
	job, err := adaptWrapped(ctx, c.Object, Surroundings{})
	if err == nil && job != nil {
		err = c.inferSlots(job)
	} else if err == nil {
		err = c.findSlots()
	}
	if err != nil {
		c.slots = nil
		return c, err
	}
	c.slots = slices.DeleteFunc(c.slots, func(s slot) bool { return s.Count == 0 })
	for _, found := range podtemplate.Find(c.Object.Object) {
		if !slices.ContainsFunc(c.slots, func(s slot) bool { return slices.Equal(s.path, found.Path) }) {
			c.unplanned = append(c.unplanned, found.Path)
		}
	}
	for i := range c.slots {
		name := strings.ToLower(c.Object.GetKind())
		if len(c.slots) > 1 && c.slots[i].role != "" {
			name += "-" + c.slots[i].role
		}
		if taken[name] || len(validation.IsDNS1123Label(name)) > 0 {
			name = fmt.Sprintf("%.40s-%d", strings.ToLower(c.Object.GetKind()), len(taken))
		}
		c.slots[i].Name, taken[name] = name, true
	}
	c.raiseRequests()
	return c, nil
}

// inferSlots asks the kind's own adapter. What the wrapper declares by path must agree.
func (c *component) inferSlots(job templated) error {
	for _, set := range job.PodSets() {
		template, err := job.Template(set.Name)
		if err != nil {
			return err
		}
		c.slots = append(c.slots, slot{PodSet: set, role: set.Name, path: job.templatePath(set.Name), template: template})
	}
	if obstacle := job.State().Obstacle; obstacle != nil {
		return errors.New(obstacle.Message)
	}
	for _, declared := range c.PodSets {
		if declared.Path != "" && !slices.ContainsFunc(c.slots, func(s slot) bool { return s.path.String() == declared.Path && s.Count == declared.Replicas }) {
			return fmt.Errorf("it has no %d pods at the path %.100q, as podSets declares", declared.Replicas, declared.Path)
		}
	}
	return nil
}

// findSlots takes the declared paths, or else whatever looks like a pod template.
func (c *component) findSlots() error {
	found := podtemplate.Find(c.Object.Object)
	builtIn := c.isPod() || c.Object.GroupVersionKind().Group == appsv1.GroupName
	if len(c.PodSets) > 0 && c.PodSets[0].Path != "" && !builtIn {
		found = nil
		for _, declared := range c.PodSets {
			path, err := podtemplate.Parse(declared.Path)
			if err != nil {
				return err
			}
			found = append(found, podtemplate.Found{Path: path, Replicas: new(int64(declared.Replicas))})
		}
	}
	if len(found) > gangs.MaxPodSets {
		return fmt.Errorf("it has %d pod templates, and the most is %d", len(found), gangs.MaxPodSets)
	}
	if len(found) == 0 && slices.ContainsFunc(c.PodSets, func(declared appwrapper.PodSet) bool { return declared.Replicas > 0 && len(declared.Requests) > 0 }) {
		return errors.New("pods are declared for it, but it has no pod template through which they could be placed")
	}
	for i, at := range found {
		template, err := readTemplate(c.Object, at.Path, nil)
		if err != nil {
			return err
		}
		count := int64(1)
		if len(c.PodSets) == len(found) && !builtIn {
			count = int64(c.PodSets[i].Replicas)
		}
		set := v1.PodSet{Count: clampCount(ptr.Deref(at.Replicas, count)), Arrival: c.arrival()}
		c.slots = append(c.slots, slot{PodSet: set, path: at.Path, template: template})
	}
	return nil
}

// arrival is cautious about operators that we don't know: a barrier would deadlock one that waits between pods.
func (c *component) arrival() v1.Arrival {
	policy, _, _ := unstructured.NestedString(c.Object.Object, "spec", "podManagementPolicy")
	group, kind := c.Object.GroupVersionKind().Group, c.Object.GetKind()
	if c.isPod() || (group == appsv1.GroupName && (kind != "StatefulSet" || policy == string(appsv1.ParallelPodManagement))) {
		return ""
	}
	return v1.ArriveOneByOne
}

// raiseRequests makes custompodresources a floor, where its entries can be paired with the templates by their counts.
func (c *component) raiseRequests() {
	if slices.EqualFunc(c.slots, c.PodSets, func(s slot, declared appwrapper.PodSet) bool { return s.Count == declared.Replicas }) {
		for i := range c.slots {
			c.slots[i].Requests = c.PodSets[i].Requests
		}
	}
}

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
	return countPods(c.pods, markedAttempt(c.live), s.Name, matches)
}

// remaining counts the members of a slot that still need room.
func (c *component) remaining(s slot) int32 {
	switch {
	case c.live == nil:
		return s.Count
	case c.succeeded() && markedAttempt(c.live) != 0:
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
