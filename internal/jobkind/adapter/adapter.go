// Package adapter presents each kind of job to the gang reconciler in the same terms.
//
// Two adapters need nothing but a description: described.go for one with pod sets, and generic.go for one with Kubeflow's roles. The
// other files hold the kinds that need code.
package adapter

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Job is one job of any kind.
type Job interface {
	Object() client.Object
	// PodSets returns each set's name, count, wave and arrival, and any requests that the job declares for it.
	PodSets() []v1.PodSet
	// Template returns the pod that the operator would create for a pod set, without the Marks of an attempt.
	Template(podSet string) (*corev1.PodTemplateSpec, error)
	// State returns what the job's spec and status tell the state machine.
	State() lifecycle.Job
	// Limits returns the limits that the job's own fields set.
	Limits() lifecycle.JobLimits
	// Unresumable reports whether the job could not go on after a stop.
	Unresumable(members []*corev1.Pod) bool
	// FailureAction applies the job's own rules to a pod that failed or is being deleted.
	FailureAction(pod *corev1.Pod) lifecycle.FailureAction
	// Replaces reports whether the job's operator replaces a lost pod and leaves the other pods running.
	Replaces(pod *corev1.Pod) bool

	// The state machine repeats each of these writes until State shows that it is done.
	Resume(ctx context.Context, c client.Client, marks Marks) error
	Suspend(ctx context.Context, c client.Client) error
	CleanUp(ctx context.Context, c client.Client) error
	End(ctx context.Context, c client.Client, stop *v1.Stop, now time.Time) error
}

// Templated is a job whose operator makes its pods from templates. An AppWrapper can hold such a job.
type Templated interface {
	Job
	TemplatePath(podSet string) podtemplate.Path
}

// Elastic is a job that may run with fewer pods than it was written with, or with more.
type Elastic interface {
	// Elasticity returns the pod set that can grow and shrink, with its range. The range is nil if this job is all or nothing.
	Elasticity() (podSet string, _ *v1.Elasticity)
	// Resize sets how many of those pods the operator keeps. members are the attempt's pods, without those that the gang has given up.
	// Resize does nothing yet if the operator would delete one of them that has a node.
	Resize(ctx context.Context, c client.Client, size int32, members []*corev1.Pod) error
	// Disown edits a pod that the gang gives up, so that the operator takes its end for neither a failure nor a success.
	Disown(pod *corev1.Pod)
}

// Rendered is a job that must exist, suspended, before its pod templates are known.
type Rendered interface {
	Job
	// Start resumes the job, and has mark edit each pod set's template.
	Start(ctx context.Context, c client.Client, attempt int32, mark func(template *metav1.ObjectMeta, podSet string)) error
}

// Replica is a job that is one pod of a Deployment.
type Replica interface {
	// Surge returns the terms on which the pod may start beside an old pod, or nil. rollsOut says that the answer may still change.
	Surge(ctx context.Context) (_ *v1.Surge, rollsOut bool, _ error)
}

// PodSelector is a job that doesn't create its pods. The pods name the job in a label.
type PodSelector interface {
	// Selects reports whether a pod is the job's, although the job doesn't own it.
	Selects(pod *corev1.Pod) bool
	// AdmitPods marks the pods that wait for the gang's attempt, and removes their scheduling gate.
	AdmitPods(ctx context.Context, c client.Client, gang *v1.Gang, marks Marks) error
}

// Refiner is a job whose operator has a webhook that changes its real pods, but not a dry run.
type Refiner interface {
	// Refine makes the changes that matter to placement. It returns the pod set's exclusive topology, if it has one.
	Refine(podSet string, pod *corev1.Pod) *v1.ExclusiveTopology
}

// Constrained is a job that can ask for a topology in a field of its own.
type Constrained interface {
	// RequiredTopology returns the key of the node label for which all the job's pods must have one value, or "".
	RequiredTopology() string
}

// ClaimSource is a job that may create its own ResourceClaims and ResourceClaimTemplates, once it is admitted.
type ClaimSource interface {
	// BroughtClaim returns the devices of a claim that is one of the job's objects, or nil.
	BroughtClaim(claim v1.DeviceClaim) *resourcev1.DeviceClaim
	// MayCauseClaims reports whether the job has an object for which another controller may create a claim or a template.
	MayCauseClaims() bool
}

// Validator is a job that creates other objects besides pods, and can check beforehand whether they can be created.
type Validator interface {
	// Validate returns a *ValidationError if the job could not be started.
	Validate(ctx context.Context, c client.Client) error
}

// ValidationError says why a job can't be started.
type ValidationError struct {
	Message string
	// Final says that the cause is permanent.
	Final bool
	// Unanswered says that the API server timed out or was unavailable, and so did not judge the job.
	Unanswered bool
}

func (e *ValidationError) Error() string { return e.Message }

// Related holds what an adapter reads besides the job. Given an empty Related, the adapter uses the job alone.
type Related struct {
	// Gang is the job's stored Gang, if it has one.
	Gang *v1.Gang
	// Jobs returns the batch/v1 Jobs that an object controls.
	Jobs func(parent types.UID) []batchv1.Job
	// JobSet returns the JobSet of a name, or nil.
	JobSet func(ctx context.Context, name string) (*unstructured.Unstructured, error)
	// Replicas returns the queued pods of a Deployment that have a node.
	Replicas func(ctx context.Context, deployment string) ([]corev1.Pod, error)
	// Live reads from the API server.
	Live client.Reader
	// Marked are the pods with the Gang's label.
	Marked []*corev1.Pod
	// Grouped are the unfinished pods that name the job as their PodGroup.
	Grouped []*corev1.Pod
	// Component reads one of a wrapper's objects from the API server. It returns nil if the object doesn't exist.
	Component func(context.Context, schema.GroupVersionKind, string) (*unstructured.Unstructured, error)

	// wrapped says that the job is one of a wrapper's objects.
	wrapped bool
}

func (r Related) jobsOf(parent client.Object) []batchv1.Job {
	if r.Jobs == nil {
		return nil
	}
	return r.Jobs(parent.GetUID())
}

// defaults gives an adapter the answers that most kinds share.
type defaults struct{}

func (defaults) Limits() lifecycle.JobLimits {
	return lifecycle.JobLimits{OnPodFailure: v1.FollowOperator}
}
func (defaults) Unresumable([]*corev1.Pod) bool                    { return false }
func (defaults) FailureAction(*corev1.Pod) lifecycle.FailureAction { return lifecycle.CountFailure }
func (defaults) Replaces(*corev1.Pod) bool                         { return true }
func (defaults) CleanUp(context.Context, client.Client) error      { return nil }
