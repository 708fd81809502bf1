package appwrapper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// NewKind returns one version of AppWrapper with its adapter.
func NewKind(d jobkind.Description) adapter.Kind {
	return adapter.Kind{
		Description: d,
		Adapt: func(ctx context.Context, object client.Object, related adapter.Related) (adapter.Job, error) {
			return adaptWrapper(ctx, object.(*unstructured.Unstructured), related)
		},
		WrittenIn: func(object client.Object) bool {
			written := object.(*unstructured.Unstructured)
			return VersionOf(written) == d.Version && !runElsewhere(written)
		},
	}
}

var _ adapter.Validator = (*wrapper)(nil)

// wrapper presents an AppWrapper as an ordinary job. Resume creates the components, and Suspend deletes them.
type wrapper struct {
	*Wrapper
	object     *unstructured.Unstructured
	related    adapter.Related
	components []*component
	// fault says why the wrapper can't be run as it is written.
	fault     error
	inherited bool
}

func adaptWrapper(ctx context.Context, object *unstructured.Unstructured, related adapter.Related) (*wrapper, error) {
	var record v1.GangStatus
	if related.Gang != nil {
		record = related.Gang.Status
	}
	w := &wrapper{object: object, related: related}
	w.Wrapper, w.fault = Read(object, record.Failures)
	w.inherited = record.Memory.Inherited || (related.Gang == nil && w.Dispatched && gangs.AttemptOf(object) == 0)

	// Only an attempt creates components other than prerequisites, and the Gang records the attempt first.
	mayExist := related.Component != nil && (record.Attempts > 0 || w.inherited || gangs.AttemptOf(object) != 0)
	names := map[string]bool{}
	for _, written := range w.Components {
		c := newPart(written)
		if mayExist || (related.Component != nil && c.isPrerequisite()) {
			if err := c.observe(ctx, object, related); err != nil {
				return nil, fmt.Errorf("reading %s: %w", written.Title(), err)
			}
		}
		if err := c.plan(ctx, names); err != nil {
			w.fault = cmp.Or(w.fault, fmt.Errorf("%s: %w", written.Title(), err))
		}
		w.components = append(w.components, c)
	}
	return w, nil
}

func (w *wrapper) Object() client.Object          { return w.object }
func (w *wrapper) Unresumable([]*corev1.Pod) bool { return w.inherited }

func (w *wrapper) Limits() lifecycle.JobLimits {
	limits := w.JobLimits
	limits.LongLived = !w.ends()
	return limits
}

// running reports whether the components of an active attempt have all been created.
func (w *wrapper) running() bool {
	gang := w.related.Gang
	return gang != nil && gangs.Active(gang) && (w.inherited || gangs.AttemptOf(w.object) == gang.Status.Attempts)
}

func (w *wrapper) PodSets() []v1.PodSet {
	var sets []v1.PodSet
	for _, c := range w.components {
		for _, podTemplate := range c.podTemplates {
			set := podTemplate.PodSet
			if w.running() {
				set.Count = c.remaining(podTemplate)
			}
			sets = append(sets, set)
		}
	}
	return sets
}

func (w *wrapper) podTemplate(set string) (*component, podTemplate) {
	for _, c := range w.components {
		if at := slices.IndexFunc(c.podTemplates, func(s podTemplate) bool { return s.Name == set }); at >= 0 {
			return c, c.podTemplates[at]
		}
	}
	return nil, podTemplate{}
}

func (w *wrapper) Template(set string) (*corev1.PodTemplateSpec, error) {
	c, podTemplate := w.podTemplate(set)
	if c == nil {
		return nil, fmt.Errorf("it has no pod set %s", set)
	}
	template := podTemplate.template.DeepCopy()
	w.label(c, &template.ObjectMeta)
	if w.bringsAccount(template.Spec.ServiceAccountName) {
		template.Spec.ServiceAccountName = ""
	}
	return template, nil
}

// bringsAccount reports whether a ServiceAccount is one of the components, and so is missing during a dry run.
func (w *wrapper) bringsAccount(name string) bool {
	return slices.ContainsFunc(w.Components, func(c Component) bool { return c.Title() == "ServiceAccount "+name })
}

func (w *wrapper) label(c *component, labelled *metav1.ObjectMeta) {
	for _, labels := range []map[string]string{w.Labels, c.Labels} {
		for key, value := range labels {
			metav1.SetMetaDataLabel(labelled, key, value)
		}
	}
}

func (w *wrapper) State() lifecycle.Job {
	state, gang := lifecycle.Job{Traits: w.Traits, Paused: w.Paused}, w.related.Gang
	state.Attempt, state.FixedNames, state.FailsIfPodsMissing = gangs.AttemptOf(w.object), true, true
	state.PodsExist, state.Inherited, state.StatusLags = w.inherited, w.inherited, w.Outcome == nil
	starting := gang != nil && gang.Status.Phase == v1.GangStarting
	exists := slices.ContainsFunc(w.components, (*component).removable)
	state.Suspended = state.Attempt == 0 && (starting || !exists)
	state.SuspendObserved = state.Suspended
	state.CreatesNoMorePods = (gang != nil && gang.Status.Memory.Stop != nil && gang.Status.Memory.Stop.Spare) || !slices.ContainsFunc(w.components, (*component).makesPods)
	if exists {
		state.Retention = &w.Retention
	}
	for _, c := range w.components {
		if c.live != nil && !c.exists() {
			state.NeedsCleanup = true
			state.Leftover = fmt.Sprintf("%s of the last attempt must go before the next; it has the finalizers %s", c.Title(), strings.Join(c.live.GetFinalizers(), ", "))
		}
		if c.isPod() && state.Quorum != nil && *state.Quorum == 0 {
			state.Quorum = nil // Nothing would replace a bare pod.
		}
		if !w.inherited && (gang == nil || gangs.Waiting(gang)) {
			state.Unrendered = state.Unrendered || c.unrendered()
			state.MissingPrerequisites = state.MissingPrerequisites || c.missingPrerequisite() || c.unrendered()
		}
		c.addState(&state)
	}
	w.addOutcome(&state)
	return state
}

func (w *wrapper) addOutcome(state *lifecycle.Job) {
	switch {
	case w.related.Gang == nil:
		state.Outcome = w.Outcome
	case !w.running():
	case w.fault != nil && !w.inherited:
		// An edit has made the wrapper unreadable, so its outcome can't be judged. Its pods are left to run, and then it fails.
		if !slices.ContainsFunc(w.related.Marked, adapter.PodLives) {
			state.Outcome = adapter.FailedWith(string(v1.ReasonInvalidJob), w.fault.Error())
		}
	default:
		state.Outcome, state.OperatorFailure = w.judge()
	}
}

// judge returns the wrapper's outcome or, in broken, why its attempt has failed. It waits for the components that name a completion
// status. If no component names one, it waits for the components that have pods.
func (w *wrapper) judge() (outcome *lifecycle.Outcome, broken string) {
	declared := slices.ContainsFunc(w.components, func(c *component) bool { return len(c.Completion) > 0 })
	over, outcome := true, &lifecycle.Outcome{Succeeded: true}
	var failedPod string
	for _, c := range w.components {
		if ended := c.completion(); ended != nil {
			if !ended.Succeeded {
				outcome = ended
			}
			continue
		}
		ended, awaited := c.outcome(), len(c.Completion) > 0 || (!declared && len(c.podTemplates) > 0)
		switch {
		case ended == nil, c.hidden:
			over = over && !awaited
		// Under another controller a job may have deleted itself after its TTL.
		case ended.Succeeded, w.inherited && !c.exists():
		case !c.isPod():
			broken = cmp.Or(broken, ended.Message)
		case awaited:
			failedPod = ended.Message // A failed bare pod is a failed member, which the job may tolerate for a while.
		}
	}
	if !over && w.inherited {
		return nil, "" // An inherited wrapper is never retried, so its other components are left to run.
	} else if !over {
		return nil, broken
	}
	if broken = cmp.Or(broken, failedPod); broken != "" {
		return nil, broken
	}
	return outcome, ""
}

func (w *wrapper) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	c, _ := w.podTemplate(pod.Labels[v1.PodSetLabel])
	unretryable := func(code int32) bool { return !slices.Contains(w.RetryableExitCodes, code) }
	switch {
	case c != nil && c.succeeded():
		return lifecycle.PartFinished
	case len(w.RetryableExitCodes) > 0 && slices.ContainsFunc(lifecycle.MemberOf(pod).ExitCodes, unretryable):
		return lifecycle.FailJob
	case c != nil && c.job != nil && c.job.FailureAction(pod) != lifecycle.RetryInPart:
		return c.job.FailureAction(pod)
	default:
		return lifecycle.CountFailure
	}
}

// Replaces is true for a pod that was deleted and that its controller will create again. A failed pod, or a wrapper with minAvailable,
// is left to the wrapper's own rules.
func (w *wrapper) Replaces(pod *corev1.Pod) bool {
	c, _ := w.podTemplate(pod.Labels[v1.PodSetLabel])
	return c != nil && !c.isPod() && ptr.Deref(w.Traits.Quorum, 0) == 0 &&
		(pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil) && (c.job == nil || c.job.Replaces(pod))
}

func (w *wrapper) Suspend(ctx context.Context, c client.Client) error {
	if err := w.remove(ctx, c, (*component).removable); err != nil {
		return err
	}
	return adapter.MarkAttempt(ctx, c, w.object, 0)
}

func (w *wrapper) CleanUp(ctx context.Context, c client.Client) error {
	return errors.Join(w.remove(ctx, c, (*component).removable), w.createPrerequisites(ctx, c))
}

func (w *wrapper) End(ctx context.Context, c client.Client, stop *v1.Stop, _ time.Time) error {
	return w.remove(ctx, c, func(part *component) bool { return (part.makesPods() && !stop.Spare) || part.awaitsStart() })
}

// UpdateStatus writes a Gang's progress into its wrapper's status, unless the status shows it already.
func UpdateStatus(ctx context.Context, c client.Client, object *unstructured.Unstructured, related adapter.Related, now time.Time) error {
	w, err := adaptWrapper(ctx, object, related)
	if err != nil {
		return err
	}
	gang := related.Gang
	progress := Progress{Gang: gang, Now: now, Deployed: w.inherited || gangs.AttemptOf(object) == gang.Status.Attempts, Pods: map[corev1.PodPhase]int32{}}
	for _, part := range w.components {
		progress.AnyExists = progress.AnyExists || (part.live != nil && !part.isClaim() && !part.awaitsStart())
		progress.Components = append(progress.Components, part.status())
	}
	for _, pod := range related.Marked {
		if gangs.AttemptOf(pod) == gang.Status.Attempts {
			progress.Pods[pod.Status.Phase]++
		}
	}
	if status := w.Status(progress); status != nil {
		return adapter.PatchStatus(ctx, c, object, status)
	}
	return nil
}
