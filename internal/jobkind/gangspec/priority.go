package gangspec

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/apis/scheduling"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// updatePriority applies the priority that a job sets for itself, and the seniority that the job gains with age.
func (up *update) updatePriority() {
	spec, own := &up.out.Gang.Spec, up.in.Job.Limits()
	spec.Priority = ptr.Deref(own.Priority, spec.Priority)
	if spec.Priority > scheduling.HighestUserDefinablePriority || reservedClass(spec.PriorityClassName) {
		if own.Priority != nil && up.in.IsNew {
			up.warn(v1.ReasonPriorityIgnored, fmt.Sprintf("the priority %d is reserved for the system; the job runs at priority 0", spec.Priority))
		}
		spec.Priority = 0
	}
	spec.Seniority = 0
	if own.Slope != 0 {
		var next time.Duration
		spec.Seniority, next = own.Seniority(up.in.Now.Sub(spec.QueuedAt.Time))
		up.clock.WakeAt(spec.QueuedAt.Add(next))
	}
}

// reservedClass reports whether a PriorityClass is reserved for the system. It must agree with the policy route-members, which removes
// these classes from a gang's pods.
func reservedClass(name string) bool {
	return name == install.Name || strings.HasPrefix(name, scheduling.SystemPriorityClassPrefix)
}

func priorityOf(spec *v1.GangSpec) v1.Priority {
	return v1.Priority{ClassName: spec.PriorityClassName, Value: spec.Priority, PreemptionPolicy: spec.PreemptionPolicy}
}

func setPriority(spec *v1.GangSpec, priority v1.Priority) {
	spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = priority.ClassName, priority.Value, priority.PreemptionPolicy
}

// restoreOwnPriority undoes followPriorityClass, so that the rest of an update sees only the job's own priority.
func restoreOwnPriority(gang *v1.Gang) {
	if change := gang.Status.PriorityChange; change != nil {
		setPriority(&gang.Spec, change.Own)
	}
}

// followPriorityClass gives a gang the class that its job's annotation names. If that class is refused, the gang keeps the one it has.
func (up *update) followPriorityClass(ctx context.Context) error {
	gang, stored := up.out.Gang, up.in.Gang
	last := stored.Status.PriorityChange
	up.grants.forgetIfShown(stored)
	if up.in.State.Deleted || gangs.Ended(gang) {
		if last != nil {
			setPriority(&gang.Spec, priorityOf(&stored.Spec))
		}
		return nil
	}
	change := &v1.PriorityChange{ClassName: up.in.Job.Object().GetAnnotations()[v1.PriorityClassAnnotation], Own: priorityOf(&gang.Spec)}
	// A gang with no pod sets can't be weighed against a quota, and does not start either.
	if gang.Status.PriorityChange = nil; change.ClassName == "" || len(gang.Spec.PodSets) == 0 {
		return nil
	}
	gang.Status.PriorityChange = change
	again := last != nil && last.ClassName == change.ClassName
	granted := resourcequota.GrantedClass(stored)
	if granted != "" && gangs.Size(gang) <= gangs.Size(stored) && gang.Spec.Fingerprint == stored.Spec.Fingerprint {
		if setPriority(&gang.Spec, priorityOf(&stored.Spec)); granted == change.ClassName {
			return nil
		}
	}
	if _, resting := up.classRefused.Get(gang.Spec.Job.UID); again && last.Refusal != "" && resting {
		change.Refusal = last.Refusal
	} else {
		refusal, err := up.tryPriorityClass(ctx)
		if change.Refusal = phrase.Clip(refusal); refusal == "" {
			return err
		}
		if up.classRefused.Set(gang.Spec.Job.UID, nil, maxRefusalRetry); !again || last.Refusal == "" {
			up.warn(v1.ReasonPriorityIgnored, "the job does not get the priority that it asks for: "+change.Refusal)
		}
	}
	up.clock.WakeAt(up.in.Now.Add(maxRefusalRetry))
	return nil
}

// tryPriorityClass gives the gang the class of its status.priorityChange, or says why its pods could not have that class.
func (up *update) tryPriorityClass(ctx context.Context) (refusal string, _ error) {
	gang, class := up.out.Gang, &schedulingv1.PriorityClass{}
	name := gang.Status.PriorityChange.ClassName
	switch err := up.client.Get(ctx, client.ObjectKey{Name: name}, class); {
	case reservedClass(name):
		return "the PriorityClass " + name + " is reserved for the system", nil
	case apierrors.IsNotFound(err):
		return "there is no PriorityClass named " + name, nil
	case err != nil:
		return "", err
	}
	for _, check := range []func(context.Context) (string, error){up.checkPodsOfClass, up.checkQuotasOfClass} {
		if cause, err := check(ctx); err != nil {
			return "", err
		} else if cause != "" {
			return fmt.Sprintf("its pods could not have the PriorityClass %s: %s", name, cause), nil
		}
	}
	setPriority(&gang.Spec, v1.Priority{ClassName: name, Value: class.Value, PreemptionPolicy: ptr.Deref(class.PreemptionPolicy, "")})
	return "", nil
}

// checkPodsOfClass asks the API server, which alone knows whether a class needs a quota, and what the cluster's policies say.
func (up *update) checkPodsOfClass(ctx context.Context) (string, error) {
	gang := up.out.Gang
	set := gang.Spec.PodSets[0].Name
	template, err := up.in.Job.Template(set)
	if members := up.in.Members; up.in.State.PodsExist && len(members) > 0 { // Such a job has templates only while its pods are held.
		template, err = &corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: members[0].Labels}, Spec: members[0].Spec}, nil
	}
	if err != nil {
		return err.Error(), nil //nolint:nilerr // The fault is the job's.
	}
	template = template.DeepCopy()
	template.Spec.PriorityClassName, template.Spec.Priority, template.Spec.PreemptionPolicy = gang.Status.PriorityChange.ClassName, nil, nil
	template.Spec.NodeName, template.Spec.EphemeralContainers = "", nil
	_, err = podset.Admit(ctx, up.client, gang, set, template)
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded quota"): // The job's own pods may fill it. The amounts are checked next.
		return "", nil
	case isRefusal(err):
		return err.Error(), nil
	default:
		return "", err
	}
}
