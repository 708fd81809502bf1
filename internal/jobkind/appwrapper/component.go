package appwrapper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// component is one of a wrapper's objects.
type component struct {
	Component
	podTemplates []podTemplate
	// unplanned are the component's pod templates that have no assignments. They are marked too, so that their pods don't run outside
	// the gang.
	unplanned []podtemplate.Path
	// hidden says that the manager may not read the component's kind.
	hidden bool
	// rendered says that the component must exist, suspended, before its pod templates are known.
	rendered bool
	// live is the object in the cluster, if it exists and the wrapper owns it. job is the adapter for live, if its kind is supported.
	live *unstructured.Unstructured
	job  adapter.Job
	pods []*corev1.Pod
}

// podTemplate is one pod template of a component. role is the name that the component's own adapter has for it.
type podTemplate struct {
	v1.PodSet
	role     string
	path     podtemplate.Path
	template *corev1.PodTemplateSpec
	// refiner is the component's own adapter, if that has changes to make to a dry run.
	refiner adapter.Refiner
}

func newPart(written Component) *component {
	written.Object = adapter.WithDefaultTemplates(written.Object)
	return &component{Component: written, rendered: written.Object.GroupVersionKind() == jobkind.TrainJob.GroupVersionKind}
}

// plan finds a component's pod sets, and gives them names that are not yet taken.
func (c *component) plan(ctx context.Context, taken map[string]bool) error {
	if c.rendered {
		return c.planRendered(taken)
	}
	all := podtemplate.Find(c.Object.Object)
	job, err := adapter.AdaptOperated(ctx, c.Object, adapter.Related{})
	switch templates := max(len(all), len(c.PodSets)); {
	case err != nil:
	case templates > gangs.MaxPodSets:
		err = fmt.Errorf("it has %d pod templates, and the most is %d", templates, gangs.MaxPodSets)
	case job != nil:
		err = c.inferPodTemplates(job)
	default:
		err = c.findPodTemplates(all)
	}
	if err != nil {
		c.podTemplates = nil
		return err
	}
	c.podTemplates = slices.DeleteFunc(c.podTemplates, func(s podTemplate) bool { return s.Count == 0 })
	for _, found := range all {
		if !slices.ContainsFunc(c.podTemplates, func(s podTemplate) bool { return slices.Equal(s.path, found.Path) }) {
			c.unplanned = append(c.unplanned, found.Path)
		}
	}
	c.nameTemplates(taken)
	c.raiseRequests()
	return nil
}

func (c *component) nameTemplates(taken map[string]bool) {
	for i := range c.podTemplates {
		name := strings.ToLower(c.Object.GetKind())
		if len(c.podTemplates) > 1 && c.podTemplates[i].role != "" {
			name += "-" + c.podTemplates[i].role
		}
		if len(validation.IsDNS1123Label(name)) > 0 {
			name = ""
		}
		for number := len(taken); name == "" || taken[name]; number++ {
			name = fmt.Sprintf("%.40s-%d", strings.ToLower(c.Object.GetKind()), number)
		}
		c.podTemplates[i].Name, taken[name] = name, true
	}
}

// inferPodTemplates gets the pod templates from the kind's own adapter. Any pod set that the wrapper declares by path must agree.
func (c *component) inferPodTemplates(job adapter.Job) error {
	if obstacle := job.State().Inadmissible; obstacle != nil {
		return errors.New(obstacle.Message)
	}
	if constrained, has := job.(adapter.Constrained); has && constrained.RequiredTopology() != "" {
		return errors.New(adapter.UnplannableTopology)
	}
	sets := job.PodSets()
	refiner, _ := job.(adapter.Refiner)
	if err := gangs.CheckPodSets(sets); err != nil {
		return err
	}
	for _, set := range sets {
		template, err := job.Template(set.Name)
		if err != nil {
			return err
		}
		var path podtemplate.Path
		if templated, has := job.(adapter.Templated); has && !c.rendered {
			path = templated.TemplatePath(set.Name)
		}
		c.podTemplates = append(c.podTemplates, podTemplate{PodSet: set, role: set.Name, path: path, template: template, refiner: refiner})
	}
	for _, declared := range c.PodSets {
		matches := func(s podTemplate) bool {
			// A set that scales itself counts with its maximum, and is declared with its first size.
			return s.path.String() == declared.Path && (s.Count == declared.Replicas || (s.Count > declared.Replicas && slices.Contains(job.State().Deferred, s.Name)))
		}
		if declared.Path != "" && !c.rendered && !slices.ContainsFunc(c.podTemplates, matches) {
			return fmt.Errorf("it has no %d pods at the path %.100q, as podSets declares", declared.Replicas, declared.Path)
		}
	}
	return nil
}

// findPodTemplates takes the declared paths, or else whatever looks like a pod template.
func (c *component) findPodTemplates(found []podtemplate.Found) error {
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
	if len(found) == 0 && slices.ContainsFunc(c.PodSets, func(declared PodSet) bool { return declared.Replicas > 0 && len(declared.Requests) > 0 }) {
		return errors.New("pods are declared for it, but it has no pod template through which they could be placed")
	}
	for i, at := range found {
		if slices.ContainsFunc(c.podTemplates, func(s podTemplate) bool { return s.path.String() == at.Path.String() }) {
			return fmt.Errorf("podSets declares the path %.100q twice", at.Path)
		}
		template, err := adapter.ReadTemplate(c.Object, at.Path, nil)
		if err != nil {
			return err
		}
		count := int64(1)
		if len(c.PodSets) == len(found) && !builtIn {
			count = int64(c.PodSets[i].Replicas)
		}
		set := v1.PodSet{Count: adapter.ClampCount(ptr.Deref(at.Replicas, count)), Arrival: c.arrival()}
		c.podTemplates = append(c.podTemplates, podTemplate{PodSet: set, path: at.Path, template: template})
	}
	return nil
}

// arrival returns how the component's pods are created. An unknown operator is taken to create pods one by one, because the barrier
// would deadlock with an operator that waits for one pod before it creates the next.
func (c *component) arrival() v1.Arrival {
	policy, _, _ := unstructured.NestedString(c.Object.Object, "spec", "podManagementPolicy")
	group, kind := c.Object.GroupVersionKind().Group, c.Object.GetKind()
	if c.isPod() || (group == appsv1.GroupName && (kind != "StatefulSet" || policy == string(appsv1.ParallelPodManagement))) {
		return ""
	}
	return v1.ArriveOneByOne
}

// raiseRequests makes the requests in custompodresources a minimum for each template. It does so only if the entries match the
// templates in order and in their numbers of replicas.
func (c *component) raiseRequests() {
	if slices.EqualFunc(c.podTemplates, c.PodSets, func(s podTemplate, declared PodSet) bool { return s.Count == declared.Replicas }) {
		for i := range c.podTemplates {
			c.podTemplates[i].Requests = c.PodSets[i].Requests
		}
	}
}
