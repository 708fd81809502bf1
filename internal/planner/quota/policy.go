// Package quota resolves the tree of Queues, and weighs gangs against its
// limits, guarantees and shares. It makes no API call and reads no clock.
package quota

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Policy is a Queue's spec, checked, with what it inherits and with its defaults filled in.
type Policy struct {
	Name, Parent string
	// Path holds this queue and then its ancestors, up to the root.
	Path []*Policy
	// Subtree names this queue and every queue below it.
	Subtree []string
	// AcceptsJobs is not inherited.
	AcceptsJobs bool

	Namespaces, Nodes labels.Selector
	// Rules holds the node selectors and the tolerations of the queue and its ancestors, as its members get them.
	Rules noderules.Rules
	// Flavors names the flavors that the queue's gangs may use, in order of preference.
	Flavors []string
	// Guaranteed, the limits and Budget are not inherited. They cover the queue and all queues below it.
	Guaranteed, Limit, LimitPerUser Amounts
	Budget                          *v1.Budget
	UsageHalfLife                   time.Duration
	Weight                          int32
	MaxPriority                     *int32
	Capacity                        v1.Capacity
	// PausedBy names the nearest paused queue on its path.
	PausedBy   string
	Preemption v1.PreemptionPolicy
	Backfill   v1.BackfillPolicy
	Lifecycle  v1.LifecyclePolicy

	// Fault says why the queue can admit nothing as it is written.
	Fault error
	// Overpromise, if set, says why the guarantees of the queue's children, or of the queue and its siblings, can't all be met at
	// once.
	Overpromise string
}

// Inherit returns the spec of the first queue in a lineage. Each inherited field that is unset comes from the nearest ancestor that
// sets it.
func Inherit(lineage []*v1.Queue) v1.QueueSpec {
	spec := lineage[0].Spec
	for _, ancestor := range lineage[1:] {
		spec.MaxPriority, spec.Capacity = cmp.Or(spec.MaxPriority, ancestor.Spec.MaxPriority), cmp.Or(spec.Capacity, ancestor.Spec.Capacity)
		spec.UsageHalfLifeSeconds = cmp.Or(spec.UsageHalfLifeSeconds, ancestor.Spec.UsageHalfLifeSeconds)
		spec.Preemption = inheritPreemption(spec.Preemption, ancestor.Spec.Preemption)
		spec.Backfill = inheritBackfill(spec.Backfill, ancestor.Spec.Backfill)
		spec.Lifecycle = inheritLifecycle(spec.Lifecycle, ancestor.Spec.Lifecycle)
	}
	return spec
}

func inheritPreemption(own, from v1.PreemptionPolicy) v1.PreemptionPolicy {
	return v1.PreemptionPolicy{
		WithinQueue:       cmp.Or(own.WithinQueue, from.WithinQueue),
		Reclaim:           cmp.Or(own.Reclaim, from.Reclaim),
		DryRun:            cmp.Or(own.DryRun, from.DryRun),
		MinRuntimeSeconds: cmp.Or(own.MinRuntimeSeconds, from.MinRuntimeSeconds),
	}
}

func inheritBackfill(own, from v1.BackfillPolicy) v1.BackfillPolicy {
	return v1.BackfillPolicy{Evictable: cmp.Or(own.Evictable, from.Evictable), MaxIdleSeconds: cmp.Or(own.MaxIdleSeconds, from.MaxIdleSeconds)}
}

func inheritLifecycle(own, from v1.LifecyclePolicy) v1.LifecyclePolicy {
	return v1.LifecyclePolicy{
		BackoffLimit:             cmp.Or(own.BackoffLimit, from.BackoffLimit),
		MaxBackoffLimit:          cmp.Or(own.MaxBackoffLimit, from.MaxBackoffLimit),
		ActiveDeadlineSeconds:    cmp.Or(own.ActiveDeadlineSeconds, from.ActiveDeadlineSeconds),
		MaxActiveDeadlineSeconds: cmp.Or(own.MaxActiveDeadlineSeconds, from.MaxActiveDeadlineSeconds),
		StartTimeoutSeconds:      cmp.Or(own.StartTimeoutSeconds, from.StartTimeoutSeconds),
		MaxStartTimeoutSeconds:   cmp.Or(own.MaxStartTimeoutSeconds, from.MaxStartTimeoutSeconds),
		RecoveryTimeoutSeconds:   cmp.Or(own.RecoveryTimeoutSeconds, from.RecoveryTimeoutSeconds),
		ProgressTimeoutSeconds:   cmp.Or(own.ProgressTimeoutSeconds, from.ProgressTimeoutSeconds),
		ForceDeleteAfterSeconds:  cmp.Or(own.ForceDeleteAfterSeconds, from.ForceDeleteAfterSeconds),
		RetryDelaySeconds:        cmp.Or(own.RetryDelaySeconds, from.RetryDelaySeconds),
		MaxRetryDelaySeconds:     cmp.Or(own.MaxRetryDelaySeconds, from.MaxRetryDelaySeconds),
	}
}

// resolve returns the policy of the first queue of a lineage, without its path.
func resolve(lineage []*v1.Queue) *Policy {
	spec := Inherit(lineage)
	policy := &Policy{
		Name: lineage[0].Name, Parent: spec.Parent, Namespaces: labels.Everything(), Nodes: labels.Everything(),
		Weight: ptr.Deref(spec.Weight, 1), AcceptsJobs: ptr.Deref(spec.AcceptsJobs, true),
		LimitPerUser: AmountsOf(AnyFlavor, spec.LimitPerUser), Budget: spec.Budget, UsageHalfLife: defaultHalfLife,
		MaxPriority: spec.MaxPriority, Capacity: cmp.Or(spec.Capacity, v1.CapacityExisting), Lifecycle: lifecycle.WithDefaults(spec.Lifecycle),
		Backfill: inheritBackfill(spec.Backfill, v1.BackfillPolicy{Evictable: new(false), MaxIdleSeconds: new(int32(3600))}),
		Preemption: inheritPreemption(spec.Preemption, v1.PreemptionPolicy{
			WithinQueue: v1.PreemptLowerPriority, Reclaim: v1.PreemptAny, DryRun: new(false), MinRuntimeSeconds: new(int32(60)),
		}),
	}
	policy.Guaranteed, policy.Limit = Bounds(&spec)
	if spec.UsageHalfLifeSeconds != nil {
		policy.UsageHalfLife = time.Duration(*spec.UsageHalfLifeSeconds) * time.Second
	}
	for i, queue := range lineage {
		if queue.Spec.Paused {
			policy.PausedBy = cmp.Or(policy.PausedBy, queue.Name)
		}
		fault := cmp.Or(
			narrow(&policy.Namespaces, "namespaceSelector", queue.Spec.NamespaceSelector), narrow(&policy.Nodes, "nodeSelector", queue.Spec.NodeSelector),
			checkAmounts("limit", queue.Spec.Limit), checkAmounts("guaranteed", queue.Spec.Guaranteed),
			checkAmounts("limitPerUser", queue.Spec.LimitPerUser), checkAmounts("budget", ptr.Deref(queue.Spec.Budget, v1.Budget{}).ResourceHours),
			policy.Rules.Add(queue.Spec.NodeSelector, queue.Spec.Tolerations), policy.addFlavors(queue.Spec.Flavors))
		if fault != nil && i > 0 {
			fault = fmt.Errorf("its ancestor %s has a bad %w", queue.Name, fault)
		}
		policy.Fault = cmp.Or(policy.Fault, fault)
	}
	return policy
}

// Bounds returns a Queue's own guarantees and limits, with those of its flavors.
func Bounds(spec *v1.QueueSpec) (guaranteed, limit Amounts) {
	guaranteed, limit = Amounts{}, Amounts{}
	for _, flavor := range append([]v1.FlavorQuota{{Name: string(AnyFlavor), Guaranteed: spec.Guaranteed, Limit: spec.Limit}}, spec.Flavors...) {
		maps.Copy(guaranteed, AmountsOf(Flavor(flavor.Name), resources.RemoveZeros(flavor.Guaranteed)))
		maps.Copy(limit, AmountsOf(Flavor(flavor.Name), flavor.Limit))
	}
	return guaranteed, limit
}

// addFlavors takes in the flavors of the next queue on the way to the root. The nearest list gives the order. A list further up must
// have every flavor of that order, or a child could get round its parent's limits.
func (p *Policy) addFlavors(listed []v1.FlavorQuota) error {
	var names []string
	for _, flavor := range listed {
		names = append(names, flavor.Name)
		if err := cmp.Or(checkAmounts("limit", flavor.Limit), checkAmounts("guaranteed", flavor.Guaranteed)); err != nil {
			return fmt.Errorf("flavor %s: %w", flavor.Name, err)
		}
	}
	if p.Flavors == nil {
		p.Flavors = names
	}
	if at := slices.IndexFunc(p.Flavors, func(name string) bool { return !slices.Contains(names, name) }); at >= 0 && names != nil {
		return fmt.Errorf("list of flavors: it lacks %s, which queue %s uses", p.Flavors[at], p.Name)
	}
	return nil
}

// Resolve returns a queue's policy, without its path. A queue that is missing, or whose parent is, rules out no node and has no
// flavors, so that its running gangs can finish.
func Resolve(name string, read func(name string) *v1.Queue) *Policy {
	lineage, fault := Lineage(name, read)
	if fault != nil {
		return &Policy{Name: name, Nodes: labels.Everything(), Fault: fault}
	}
	return resolve(lineage)
}

func narrow(selector *labels.Selector, field string, written *metav1.LabelSelector) error {
	parsed, err := metav1.LabelSelectorAsSelector(cmp.Or(written, &metav1.LabelSelector{}))
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	if requirements, _ := parsed.Requirements(); len(requirements) > 0 {
		*selector = (*selector).Add(requirements...)
	}
	return nil
}

func checkAmounts(field string, amounts corev1.ResourceList) error {
	if negative := resources.IsNegative(amounts); len(negative) > 0 {
		return fmt.Errorf("%s: %s is negative", field, slices.Min(negative))
	}
	return nil
}

// Priority returns a gang's priority, capped at the queue's MaxPriority.
func (p *Policy) Priority(priority int64) int64 {
	if p != nil && p.MaxPriority != nil {
		return min(priority, int64(*p.MaxPriority))
	}
	return priority
}

// LimitsUsers reports whether the queue, which may be nil, or one of its ancestors has a limit per user.
func (p *Policy) LimitsUsers() bool {
	return p != nil && slices.ContainsFunc(p.Path, func(ancestor *Policy) bool { return len(ancestor.LimitPerUser) > 0 })
}

// Below reports whether the queue is the named queue or one of its descendants.
func (p *Policy) Below(name string) bool {
	return slices.ContainsFunc(p.Path, func(ancestor *Policy) bool { return ancestor.Name == name })
}
