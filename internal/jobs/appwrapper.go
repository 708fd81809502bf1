package jobs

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
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/appwrapper"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/lifecycle"
)

var wrapperV1beta1Kind, wrapperV1beta2Kind = wrapperKind(appwrapper.V1beta1), wrapperKind(appwrapper.V1beta2)

func wrapperKind(version string) Kind {
	kind := customKind(schema.GroupVersionKind{Group: appwrapper.Group, Version: version, Kind: appwrapper.Kind}, nil, adaptWrapper)
	kind.writtenIn = func(object client.Object) bool {
		written := object.(*unstructured.Unstructured)
		return appwrapper.VersionOf(written) == version && !appwrapper.RunElsewhere(written)
	}
	return kind
}

// wrapper adapts an AppWrapper, and is its controller: to resume it is to create its components, and to suspend it, to delete them.
type wrapper struct {
	*appwrapper.Wrapper
	object     *unstructured.Unstructured
	around     Surroundings
	components []*component
	// fault says why it can't be run as it is written.
	fault     error
	inherited bool
}

func adaptWrapper(ctx context.Context, object *unstructured.Unstructured, around Surroundings) (Job, error) {
	var record v1.GangStatus
	if around.Gang != nil {
		record = around.Gang.Status
	}
	w := &wrapper{object: object, around: around}
	w.Wrapper, w.fault = appwrapper.Read(object, record.Failures)
	w.inherited = record.Memory.Inherited || (around.Gang == nil && w.Dispatched && gangs.AttemptOf(object) == 0)

	// Only an attempt creates components, and the record has it first.
	mayExist := around.Component != nil && (record.Attempts > 0 || w.inherited || gangs.AttemptOf(object) != 0)
	names := map[string]bool{}
	for _, written := range w.Components {
		c, err := planComponent(ctx, written, names)
		if err != nil {
			w.fault = cmp.Or(w.fault, fmt.Errorf("%s: %w", written.Title(), err))
		}
		if mayExist || (around.Component != nil && c.isClaim()) {
			if err := c.observe(ctx, object, around); err != nil {
				return nil, fmt.Errorf("reading %s: %w", written.Title(), err)
			}
		}
		w.components = append(w.components, c)
	}
	return w, nil
}

func (w *wrapper) Object() client.Object          { return w.object }
func (w *wrapper) Terms() lifecycle.Terms         { return w.Wrapper.Terms }
func (w *wrapper) Unresumable([]*corev1.Pod) bool { return w.inherited }
func (*wrapper) Gathers(*corev1.Pod) bool         { return false }

// running reports whether the components of an active attempt have all been created.
func (w *wrapper) running() bool {
	gang := w.around.Gang
	return gang != nil && gangs.Active(gang) && (w.inherited || gangs.AttemptOf(w.object) == gang.Status.Attempts)
}

func (w *wrapper) PodSets() []v1.PodSet {
	var sets []v1.PodSet
	for _, c := range w.components {
		for _, slot := range c.slots {
			set := slot.PodSet
			if w.running() {
				set.Count = c.remaining(slot)
			}
			sets = append(sets, set)
		}
	}
	return sets
}

func (w *wrapper) slot(set string) (*component, slot) {
	for _, c := range w.components {
		if at := slices.IndexFunc(c.slots, func(s slot) bool { return s.Name == set }); at >= 0 {
			return c, c.slots[at]
		}
	}
	return nil, slot{}
}

func (w *wrapper) Template(set string) (*corev1.PodTemplateSpec, error) {
	c, slot := w.slot(set)
	if c == nil {
		return nil, fmt.Errorf("it has no pod set %s", set)
	}
	template := slot.template.DeepCopy()
	w.label(c, &template.ObjectMeta)
	if w.bringsAccount(template.Spec.ServiceAccountName) {
		template.Spec.ServiceAccountName = ""
	}
	return template, nil
}

// bringsAccount reports whether a ServiceAccount is one of the components, and so is missing during a dry run.
func (w *wrapper) bringsAccount(name string) bool {
	return slices.ContainsFunc(w.Components, func(c appwrapper.Component) bool { return c.Title() == "ServiceAccount "+name })
}

func (w *wrapper) label(c *component, labelled *metav1.ObjectMeta) {
	for _, labels := range []map[string]string{w.Labels, c.Labels} {
		for key, value := range labels {
			metav1.SetMetaDataLabel(labelled, key, value)
		}
	}
}

func (w *wrapper) State() lifecycle.Job {
	state, gang := w.Rules, w.around.Gang
	state.Attempt, state.FixedNames, state.AnswersForPods = gangs.AttemptOf(w.object), true, true
	state.PodsExist, state.Inherited = w.inherited, w.inherited
	starting := gang != nil && gang.Status.Phase == v1.GangStarting
	standing := slices.ContainsFunc(w.components, (*component).removable)
	state.Suspended = state.Attempt == 0 && (starting || !standing)
	state.Quiet = state.Suspended
	state.Sealed = (gang != nil && gang.Status.Memory.Stop != nil && gang.Status.Memory.Stop.Spare) || !slices.ContainsFunc(w.components, (*component).makesPods)
	if standing {
		state.Remains = &w.Remains
	}
	for _, c := range w.components {
		if c.live != nil && !c.standing() {
			state.Untidy = true
			state.Leftover = fmt.Sprintf("%s of the last attempt must go before the next; it has the finalizers %s", c.Title(), strings.Join(c.live.GetFinalizers(), ", "))
		}
		if c.isPod() && state.Quorum != nil && *state.Quorum == 0 {
			state.Quorum = nil // Nothing would replace it.
		}
		state.Unprepared = state.Unprepared || (c.missingClaim() && !w.inherited && (gang == nil || gangs.Waiting(gang)))
		c.addState(&state)
	}
	switch {
	case gang == nil:
		state.Outcome = w.Outcome
	case !w.running():
	case w.fault != nil && !w.inherited:
		// An edit has made it unreadable. Its end can't be judged, but its pods are left to run.
		if !slices.ContainsFunc(w.around.Marked, podLives) {
			state.Outcome = failedWith(string(v1.ReasonInvalidJob), w.fault.Error())
		}
	default:
		state.Outcome, state.Broken = w.judge()
	}
	return state
}

// judge awaits the components that name a completion status or, if none does, those with pods.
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
		ended, awaited := c.outcome(), len(c.Completion) > 0 || (!declared && len(c.slots) > 0)
		switch {
		case ended == nil, c.hidden:
			over = over && !awaited
		// Under another controller a job may have deleted itself after its TTL.
		case ended.Succeeded, w.inherited && !c.standing():
		case !c.isPod():
			broken = cmp.Or(broken, ended.Message)
		case awaited:
			failedPod = ended.Message // Its failure is a member's, which the job may tolerate for a while.
		}
	}
	if !over && w.inherited {
		return nil, "" // With no retry to follow, what still runs is left to run.
	} else if !over {
		return nil, broken
	}
	if broken = cmp.Or(broken, failedPod); broken != "" {
		return nil, broken
	}
	return outcome, ""
}

func (w *wrapper) Blame(pod *corev1.Pod) lifecycle.Blame {
	c, _ := w.slot(pod.Labels[v1.PodSetLabel])
	unretryable := func(code int32) bool { return !slices.Contains(w.RetryableExitCodes, code) }
	switch {
	case c != nil && c.succeeded():
		return lifecycle.Retired
	case len(w.RetryableExitCodes) > 0 && slices.ContainsFunc(lifecycle.MemberOf(pod).ExitCodes, unretryable):
		return lifecycle.Fatal
	case c != nil && c.job != nil && c.job.Blame(pod) != lifecycle.Absorbed:
		return c.job.Blame(pod)
	default:
		return lifecycle.Blamed
	}
}

// Replaces holds for a pod that was deleted from under its controller. A failed pod, or a lack of minAvailable, comes under the wrapper's own rules.
func (w *wrapper) Replaces(pod *corev1.Pod) bool {
	c, _ := w.slot(pod.Labels[v1.PodSetLabel])
	return c != nil && !c.isPod() && ptr.Deref(w.Rules.Quorum, 0) == 0 &&
		(pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil) && (c.job == nil || c.job.Replaces(pod))
}

func (w *wrapper) Suspend(ctx context.Context, c client.Client) error {
	if err := w.remove(ctx, c, (*component).removable); err != nil {
		return err
	}
	return markAttempt(ctx, c, w.object, 0)
}

func (w *wrapper) Tidy(ctx context.Context, c client.Client) error {
	return errors.Join(w.remove(ctx, c, (*component).removable), w.createClaims(ctx, c))
}

func (w *wrapper) End(ctx context.Context, c client.Client, stop *v1.Stop, _ time.Time) error {
	return w.remove(ctx, c, func(part *component) bool { return part.makesPods() && !stop.Spare })
}

// remove deletes components in the foreground, so that each is gone only once all that it owns is.
func (w *wrapper) remove(ctx context.Context, c client.Client, unwanted func(*component) bool) error {
	var failures []error
	for _, part := range w.components {
		if !unwanted(part) {
			continue
		}
		if err := w.adoptClaims(ctx, c, part); err != nil {
			return err
		}
		policy := metav1.DeletePropagationForeground
		if part.isPod() {
			policy = metav1.DeletePropagationBackground
		}
		err := c.Delete(ctx, part.live, client.Preconditions{UID: new(part.live.GetUID())}, client.PropagationPolicy(policy))
		failures = append(failures, client.IgnoreNotFound(err))
	}
	return errors.Join(failures...)
}

// Unblock lets a deleted wrapper go that still has the finalizer of the controller that we replace.
func Unblock(ctx context.Context, c client.Client, job client.Object) error {
	freed := job.DeepCopyObject().(client.Object)
	if !controllerutil.RemoveFinalizer(freed, appwrapper.UpstreamFinalizer) {
		return nil
	}
	return client.IgnoreNotFound(c.Patch(ctx, freed, since(job)))
}

// Follow keeps the wrapper's status.
func (w *wrapper) Follow(ctx context.Context, c client.Client, gang *v1.Gang, now time.Time) error {
	progress := appwrapper.Progress{
		Gang: gang, Now: now, Deployed: w.inherited || gangs.AttemptOf(w.object) == gang.Status.Attempts, Pods: map[corev1.PodPhase]int32{},
	}
	for _, part := range w.components {
		progress.Standing = progress.Standing || (part.live != nil && !part.isClaim())
		progress.Components = append(progress.Components, part.status())
	}
	for _, pod := range w.around.Marked {
		if gangs.AttemptOf(pod) == gang.Status.Attempts {
			progress.Pods[pod.Status.Phase]++
		}
	}
	if status := w.Status(progress); status != nil {
		return patchStatus(ctx, c, w.object, status)
	}
	return nil
}
