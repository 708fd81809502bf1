// Package jobkind describes each kind of job that can be queued. The adapters, the kubectl plugin, the admission policies and the RBAC
// all follow from these descriptions. To add a kind, see kinds.go.
package jobkind

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Description is one kind of job, in one version.
type Description struct {
	schema.GroupVersionKind
	// RunPolicy says where the kind keeps suspend and its limits.
	RunPolicy RunPolicy
	// NoBackoffLimit says that the kind has a RunPolicy with no backoffLimit in it.
	NoBackoffLimit bool
	// SizeFields are the fields of the spec that set the job's size, beside Roles.Field. They can't change while the job is admitted.
	SizeFields []string
	// CreatesJobs and CreatesPodGroups say that the job's operator creates such objects as parts of the job. These parts get no Gang
	// of their own.
	CreatesJobs, CreatesPodGroups bool
	// Revivable says that the job runs again once its Failed condition is removed. That condition is then held back while a retry is left.
	Revivable bool
	// Roles is set for a kind in the style of Kubeflow. Such a kind needs no code, because the generic adapter runs it from Roles.
	Roles *Roles
}

// RunPolicy is the path of the fields suspend, activeDeadlineSeconds, backoffLimit and ttlSecondsAfterFinished.
type RunPolicy string

// The places where kinds keep those fields.
const (
	// NoRunPolicy is for a kind that has no operator of its own. Only the manager starts it.
	NoRunPolicy RunPolicy = ""
	InSpec      RunPolicy = "spec"
	InRunPolicy RunPolicy = "spec.runPolicy"
)

// Path returns the names of the fields that lead to the run policy.
func (p RunPolicy) Path() []string {
	return strings.FieldsFunc(string(p), func(r rune) bool { return r == '.' })
}

// Roles describes a job whose spec maps each role to its replicas and its pod template.
type Roles struct {
	// Field is the field of the spec that holds that map.
	Field string
	// RestartPolicy is the policy of a role that names none.
	RestartPolicy corev1.RestartPolicy
	// DefaultWorkers is the number of workers if the role names none. Other roles have one replica.
	DefaultWorkers int32
	// Leaders are the roles, in lower case, whose success means that the job has succeeded. The first of them that the job has is its
	// leader.
	Leaders []string
	// FirstWorkerLeads says that worker 0 leads a job that has no leader, unless its successPolicy is AllWorkers.
	FirstWorkerLeads bool
	// Container is the container whose exit code the restart policy ExitCode reads.
	Container string
	// InitRole is the role to which the operator adds an init container with InitRequests, if the job has a leader.
	InitRole     string
	InitRequests corev1.ResourceList
}

// Resource returns the kind's name in the API's paths and in RBAC.
func (d Description) Resource() string {
	plural, _ := meta.UnsafeGuessKindToResource(d.GroupVersionKind)
	return plural.Resource
}

// IsParent reports whether the job's operator creates other jobs or PodGroups.
func (d Description) IsParent() bool { return d.CreatesJobs || d.CreatesPodGroups }

// GroupKinds lists each kind once, whatever its versions.
func GroupKinds() []schema.GroupKind {
	var kinds []schema.GroupKind
	for _, d := range All {
		if !slices.Contains(kinds, d.GroupKind()) {
			kinds = append(kinds, d.GroupKind())
		}
	}
	return kinds
}
