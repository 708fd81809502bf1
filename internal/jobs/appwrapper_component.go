package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/decode"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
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
		err := decode.Into(object.Object, job)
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
	all := podtemplate.Find(c.Object.Object)
	job, err := adaptWrapped(ctx, c.Object, Surroundings{})
	switch templates := max(len(all), len(c.PodSets)); {
	case err != nil:
	case templates > gangs.MaxPodSets:
		err = fmt.Errorf("it has %d pod templates, and the most is %d", templates, gangs.MaxPodSets)
	case job != nil:
		err = c.inferSlots(job)
	default:
		err = c.findSlots(all)
	}
	if err != nil {
		c.slots = nil
		return c, err
	}
	c.slots = slices.DeleteFunc(c.slots, func(s slot) bool { return s.Count == 0 })
	for _, found := range all {
		if !slices.ContainsFunc(c.slots, func(s slot) bool { return slices.Equal(s.path, found.Path) }) {
			c.unplanned = append(c.unplanned, found.Path)
		}
	}
	for i := range c.slots {
		name := strings.ToLower(c.Object.GetKind())
		if len(c.slots) > 1 && c.slots[i].role != "" {
			name += "-" + c.slots[i].role
		}
		if len(validation.IsDNS1123Label(name)) > 0 {
			name = ""
		}
		for number := len(taken); name == "" || taken[name]; number++ {
			name = fmt.Sprintf("%.40s-%d", strings.ToLower(c.Object.GetKind()), number)
		}
		c.slots[i].Name, taken[name] = name, true
	}
	c.raiseRequests()
	return c, nil
}

// inferSlots asks the kind's own adapter. What the wrapper declares by path must agree.
func (c *component) inferSlots(job templated) error {
	if obstacle := job.State().Obstacle; obstacle != nil {
		return errors.New(obstacle.Message)
	}
	sets := job.PodSets()
	if err := gangs.CheckPodSets(sets); err != nil {
		return err
	}
	for _, set := range sets {
		template, err := job.Template(set.Name)
		if err != nil {
			return err
		}
		c.slots = append(c.slots, slot{PodSet: set, role: set.Name, path: job.templatePath(set.Name), template: template})
	}
	for _, declared := range c.PodSets {
		if declared.Path != "" && !slices.ContainsFunc(c.slots, func(s slot) bool { return s.path.String() == declared.Path && s.Count == declared.Replicas }) {
			return fmt.Errorf("it has no %d pods at the path %.100q, as podSets declares", declared.Replicas, declared.Path)
		}
	}
	return nil
}

// findSlots takes the declared paths, or else whatever looks like a pod template.
func (c *component) findSlots(found []podtemplate.Found) error {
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
	if len(found) == 0 && slices.ContainsFunc(c.PodSets, func(declared appwrapper.PodSet) bool { return declared.Replicas > 0 && len(declared.Requests) > 0 }) {
		return errors.New("pods are declared for it, but it has no pod template through which they could be placed")
	}
	for i, at := range found {
		if slices.ContainsFunc(c.slots, func(s slot) bool { return s.path.String() == at.Path.String() }) {
			return fmt.Errorf("podSets declares the path %.100q twice", at.Path)
		}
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
