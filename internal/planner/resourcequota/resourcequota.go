// Package resourcequota weighs whole gangs against the ResourceQuotas of their namespaces, with the API server's own evaluators.
//
// It sums the usage itself, from the pods and claims that it is told of. A quota's status would lag behind them, and knows nothing
// of the gangs that were admitted a moment ago.
package resourcequota

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/dynamic-resource-allocation/deviceclass/extendedresourcecache"
	"k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/utils/clock"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// Quotas holds every ResourceQuota, with its usage.
type Quotas struct {
	byNamespace  map[string]map[string]*tracked
	pods, claims resources.Evaluator
}

type tracked struct {
	object *corev1.ResourceQuota
	used   corev1.ResourceList
}

// New returns a set with no quotas. mapping gives the extended resources that devices count as.
func New(mapping *extendedresourcecache.ExtendedResourceCache) *Quotas {
	return &Quotas{
		byNamespace: map[string]map[string]*tracked{},
		pods:        core.NewPodEvaluator(nil, clock.RealClock{}), claims: core.NewResourceClaimEvaluator(nil, mapping, nil, nil),
	}
}

// Set adds or updates a ResourceQuota, and reports whether its spec has changed. Every Use in its namespace must then be made again.
func (q *Quotas) Set(object *corev1.ResourceQuota) (changed bool) {
	if q.byNamespace[object.Namespace] == nil {
		q.byNamespace[object.Namespace] = map[string]*tracked{}
	}
	if known := q.byNamespace[object.Namespace][object.Name]; known != nil && equality.Semantic.DeepEqual(known.object.Spec, object.Spec) {
		return false
	}
	// The evaluators match by the status, which the controller may not have written yet.
	object = &corev1.ResourceQuota{ObjectMeta: object.ObjectMeta, Spec: object.Spec, Status: corev1.ResourceQuotaStatus{Hard: object.Spec.Hard}}
	q.byNamespace[object.Namespace][object.Name] = &tracked{object: object}
	return true
}

// Remove forgets a ResourceQuota. Every Use in its namespace must then be made again.
func (q *Quotas) Remove(object *corev1.ResourceQuota) {
	if delete(q.byNamespace[object.Namespace], object.Name); len(q.byNamespace[object.Namespace]) == 0 {
		delete(q.byNamespace, object.Namespace)
	}
}

// In returns the ResourceQuotas of a namespace.
func (q *Quotas) In(namespace string) (objects []*corev1.ResourceQuota) {
	for _, t := range q.byNamespace[namespace] {
		objects = append(objects, t.object)
	}
	return objects
}

// Any reports whether a namespace has a ResourceQuota.
func (q *Quotas) Any(namespace string) bool { return len(q.byNamespace[namespace]) > 0 }

// Use is what some objects count as in each quota whose scopes they match. It is nil if they match none.
type Use map[*tracked]corev1.ResourceList

// OfPod returns the use of a pod.
func (q *Quotas) OfPod(pod *corev1.Pod) Use { return q.of(q.pods, pod.Namespace, pod) }

// OfClaim returns the use of a claim. The claim that kube-scheduler makes for a pod's extended resources is counted with that pod.
func (q *Quotas) OfClaim(claim *resourcev1.ResourceClaim) Use {
	if claim.Annotations[resourcev1.ExtendedResourceClaimAnnotation] == "true" {
		return nil
	}
	return q.of(q.claims, claim.Namespace, claim)
}

// OfMember returns the use of one member of a pod set: that of its pod, and that of the claims that are created with the pod.
func (q *Quotas) OfMember(namespace string, set v1.PodSet) (pod, claims Use) {
	if !q.Any(namespace) {
		return nil, nil
	}
	for _, claim := range set.Claims {
		if !claim.Shared {
			claims = claims.Plus(q.of(q.claims, namespace, &resourcev1.ResourceClaim{Spec: resourcev1.ResourceClaimSpec{Devices: claim.Devices}}), 1)
		}
	}
	if set.Quota == nil {
		return nil, claims
	}
	member := &corev1.Pod{Spec: corev1.PodSpec{
		PriorityClassName: set.Quota.PriorityClassName, Affinity: set.Constraints.Affinity,
		Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: set.Requests, Limits: set.Quota.Limits}}},
	}}
	if set.Quota.Terminating {
		member.Spec.ActiveDeadlineSeconds = new(int64(1))
	}
	return q.of(q.pods, namespace, member), claims
}

// of leaves out a quota that the evaluator fails on. The API server then refuses the object, and the Gang quotes the refusal.
func (q *Quotas) of(evaluator resources.Evaluator, namespace string, object runtime.Object) (use Use) {
	for _, t := range q.byNamespace[namespace] {
		matches, matchErr := evaluator.Matches(t.object, object)
		usage, usageErr := evaluator.Usage(object)
		if matches && matchErr == nil && usageErr == nil {
			use = use.Plus(Use{t: resources.Mask(usage, resources.ResourceNames(t.object.Spec.Hard))}, 1)
		}
	}
	return use
}

// Plus adds another use a number of times. It may change the use that it is called on, as append does.
func (u Use) Plus(other Use, times int) Use {
	if len(other) == 0 || times <= 0 {
		return u
	}
	if u == nil {
		u = Use{}
	}
	for t, amounts := range other {
		u[t] = resources.Add(u[t], quota.Times(amounts, int64(times)))
	}
	return u
}

// Charge adds the use to its quotas.
func (u Use) Charge() {
	for t, amounts := range u {
		t.used = resources.Add(t.used, amounts)
	}
}

// Refund undoes Charge.
func (u Use) Refund() {
	for t, amounts := range u {
		t.used = resources.Subtract(t.used, amounts)
	}
}

// Excess returns the first quota, by name, that the use would exceed, or nil.
func (u Use) Excess() *quota.Excess {
	return u.excess(func(t *tracked) corev1.ResourceList { return t.used })
}

// ExcessAlone is like Excess, for a namespace in which nothing else exists.
func (u Use) ExcessAlone() *quota.Excess {
	return u.excess(func(*tracked) corev1.ResourceList { return nil })
}

func (u Use) excess(used func(*tracked) corev1.ResourceList) *quota.Excess {
	if len(u) == 0 {
		return nil
	}
	amounts := func(list corev1.ResourceList) quota.Amounts { return quota.AmountsOf(quota.AnyFlavor, list) }
	for _, t := range slices.SortedFunc(maps.Keys(u), func(a, b *tracked) int { return cmp.Compare(a.object.Name, b.object.Name) }) {
		if excess := quota.Exceeds(amounts(t.object.Spec.Hard), amounts(used(t)), amounts(u[t])); excess != nil {
			excess.ResourceQuota = t.object.Name
			return excess
		}
	}
	return nil
}
