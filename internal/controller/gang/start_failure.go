package gang

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// causePoll is how often the cause of a failed start is read again. The objects involved are not watched.
const causePoll = 15 * time.Second

// These patterns extract the objects that the API server names when it refuses a pod.
var (
	namedQuota   = regexp.MustCompile(`(?:exceeded|failed) quota: ([a-z0-9][-a-z0-9.]*)`)
	namedPolicy  = regexp.MustCompile(`ValidatingAdmissionPolicy '([a-z0-9][-a-z0-9.]*)' with binding '([a-z0-9][-a-z0-9.]*)'`)
	namedWebhook = regexp.MustCompile(`webhook "([^"]+)"`)
)

// cause is the state of the objects that a failed start is blamed on.
type cause struct {
	fingerprint string
	overQuota   bool
}

// reviewStartFailure lets a gang evict others again once the cause of its failed start has changed. The cause is the gang's pods, the
// nodes that refused them, or the quota, policy or webhook that the API server named. The first call after the failure records a
// fingerprint of the cause, for later calls to compare with.
func (r *Reconciler) reviewStartFailure(ctx context.Context, v *view) error {
	failure := v.gang.Status.Memory.StartFailure
	if failure == nil || gangs.Active(v.gang) || v.seen.Job.Deleted {
		return nil
	}
	type key struct {
		gang    types.UID
		attempt int32
	}
	failed := key{v.gang.UID, v.gang.Status.Attempts}
	found, known := r.diagnoses.Get(failed)
	if !known {
		var err error
		if found, err = r.readCause(ctx, v.gang, failure); err != nil {
			return fmt.Errorf("reading the cause of its failed start: %w", err)
		}
		r.diagnoses.Set(failed, found, causePoll)
	}
	pods, err := r.Specs.Fingerprint(ctx, v.job)
	if err != nil {
		return err
	}
	now := found.(cause)
	fingerprint := gangs.Digest(now.fingerprint, pods, v.gang.Spec.Queue)
	v.clock.WakeAt(v.seen.Now.Add(causePoll))
	switch {
	case failure.Fingerprint == "":
		failure.Fingerprint, failure.OverQuota = fingerprint, now.overQuota
		v.gang.Spec.Fingerprint = "" // Force another dry run of the pods. The gang stays out of line for as long as the dry run fails.
	case now.overQuota: // A dry run is of one pod, so it passes as soon as the quota has room for one.
	case v.gang.Status.Reason == v1.ReasonPodsRefused, failure.OverQuota, fingerprint != failure.Fingerprint:
		v.gang.Status.Memory.StartFailure = nil
	}
	return nil
}

func (r *Reconciler) readCause(ctx context.Context, gang *v1.Gang, failure *v1.StartFailure) (c cause, err error) {
	var states []any
	for _, name := range failure.Nodes {
		if node, err := r.nodes.Get(name); err == nil {
			states = append(states, node.UID, node.Labels, node.Spec, node.Status.Allocatable, node.Status.NodeInfo.BootID)
		}
	}
	if named := namedQuota.FindStringSubmatch(failure.Message); named != nil {
		limit := &corev1.ResourceQuota{}
		if err := r.Live.Get(ctx, types.NamespacedName{Namespace: gang.Namespace, Name: named[1]}, limit); client.IgnoreNotFound(err) != nil {
			return c, err
		}
		states, c.overQuota = append(states, limit.Spec), exceeds(gang, &limit.Status)
	}
	if named := namedPolicy.FindStringSubmatch(failure.Message); named != nil {
		for i, object := range []client.Object{&admissionv1.ValidatingAdmissionPolicy{}, &admissionv1.ValidatingAdmissionPolicyBinding{}} {
			if err := r.Live.Get(ctx, types.NamespacedName{Name: named[i+1]}, object); client.IgnoreNotFound(err) != nil {
				return c, err
			}
			states = append(states, object.GetUID(), object.GetGeneration())
		}
	}
	if named := namedWebhook.FindStringSubmatch(failure.Message); named != nil {
		configurations, err := r.configurationsOf(ctx, named[1])
		if err != nil {
			return c, err
		}
		for _, configuration := range configurations {
			states = append(states, configuration.UID, configuration.Generation)
		}
	}
	c.fingerprint = gangs.Digest(states...)
	return c, nil
}

// configurationsOf returns the webhook configurations that contain the named webhook.
func (r *Reconciler) configurationsOf(ctx context.Context, webhook string) (found []metav1.ObjectMeta, err error) {
	var validating admissionv1.ValidatingWebhookConfigurationList
	var mutating admissionv1.MutatingWebhookConfigurationList
	for _, list := range []client.ObjectList{&validating, &mutating} {
		if err := r.Live.List(ctx, list); err != nil {
			return nil, err
		}
	}
	for _, item := range validating.Items {
		if slices.ContainsFunc(item.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return hook.Name == webhook }) {
			found = append(found, item.ObjectMeta)
		}
	}
	for _, item := range mutating.Items {
		if slices.ContainsFunc(item.Webhooks, func(hook admissionv1.MutatingWebhook) bool { return hook.Name == webhook }) {
			found = append(found, item.ObjectMeta)
		}
	}
	return found, nil
}

// exceeds reports whether a whole gang's requests would take a ResourceQuota past its limits.
func exceeds(gang *v1.Gang, limit *corev1.ResourceQuotaStatus) bool {
	demand, asked := quota.Demand(gang.Spec.PodSets), corev1.ResourceList{}
	for name := range limit.Hard {
		// A pod's limit is never below its request, so the request serves for a quota on limits too.
		requested := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(string(name), "requests."), "limits."), "count/")
		asked[name] = demand[corev1.ResourceName(requested)]
	}
	amounts := func(list corev1.ResourceList) quota.Amounts { return quota.AmountsOf(quota.AnyFlavor, list) }
	return quota.Exceeds(amounts(limit.Hard), amounts(limit.Used), amounts(asked)) != nil
}
