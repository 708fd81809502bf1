// Package appwrapper presents both versions of AppWrapper as an ordinary job. It reads both versions into one model, creates and
// deletes a wrapper's components, and reports a Gang's progress in each version's status.
package appwrapper

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// The API's names.
const (
	Group   = "workload.codeflare.dev"
	Kind    = "AppWrapper"
	V1beta1 = "v1beta1"
	V1beta2 = "v1beta2"
	// UpstreamFinalizer is what the v1beta2 controller leaves on the wrappers that it has run.
	UpstreamFinalizer = Group + "/finalizer"

	upstreamManager = Group + "/appwrapper-controller"
)

// MaxComponents is the most objects that a wrapper may hold. Every object is read at every step of an attempt.
const MaxComponents = 64

// Wrapper is an AppWrapper of either version.
type Wrapper struct {
	Components []Component
	// Labels go on every component and pod.
	Labels    map[string]string
	JobLimits lifecycle.JobLimits
	Traits    lifecycle.Traits
	// Paused is the suspend field of v1beta2.
	Paused    bool
	Retention lifecycle.Retention
	// RetryableExitCodes, if not empty, are the only exit codes after which the wrapper is retried.
	RetryableExitCodes []int32

	// Dispatched and Outcome come from the wrapper's status, whichever controller wrote the status.
	Dispatched bool
	Outcome    *lifecycle.Outcome
	// Status returns the status that the wrapper should have, or nil if the wrapper already has that status.
	Status func(Progress) any
}

// Component is one wrapped object.
type Component struct {
	// Object has its final name. It is a copy, which the caller may change.
	Object *unstructured.Unstructured
	// Labels go on the object and its pods, besides the wrapper's.
	Labels map[string]string
	// PodSets are the pod sets that the wrapper declares for the component, if any.
	PodSets []PodSet
	// Completion lists the conditions which mean that the component is done.
	Completion []string
}

// PodSet is a declared group of pods: by path in v1beta2, and by its requests in v1beta1.
type PodSet struct {
	Path     string              `json:"path"`
	Replicas int32               `json:"replicas"`
	Requests corev1.ResourceList `json:"-"`
}

// VersionOf returns the version that a wrapper was written in. A CRD that serves both shows each object in either.
func VersionOf(object *unstructured.Unstructured) string {
	if _, found, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "components"); found {
		return V1beta2
	}
	return V1beta1
}

// runElsewhere reports whether a wrapper's managedBy names a controller other than the manager and the upstream controller.
func runElsewhere(object *unstructured.Unstructured) bool {
	manager, _, _ := unstructured.NestedString(object.Object, "spec", "managedBy")
	return manager != "" && manager != upstreamManager && manager != v1.ManagerName
}

// Read decodes a wrapper. failures is how often the wrapper has failed so far. Even with an error, Read returns a Wrapper through
// which the error can be reported.
func Read(object *unstructured.Unstructured, failures int32) (*Wrapper, error) {
	read := readV1beta1
	if VersionOf(object) == V1beta2 {
		read = readV1beta2
	}
	w, err := read(object, failures)
	w.JobLimits.OnPodFailure = v1.FollowOperator
	if _, chosen := object.GetAnnotations()[v1.OnPodFailureAnnotation]; chosen {
		w.Traits.Quorum, w.Traits.ToleratesFailures = nil, false
	}
	if err == nil && len(w.Components) > MaxComponents {
		err = fmt.Errorf("it wraps %d objects, and the most is %d", len(w.Components), MaxComponents)
	}
	if err = cmp.Or(err, check(object, w.Components)); err != nil {
		w.Components = nil
	}
	return w, err
}

// newComponent returns the component for a template, with its final name. The name must be the same at every read, so the suffix for a
// generateName is derived from the wrapper's UID.
func newComponent(wrapper metav1.Object, index int, template map[string]any) Component {
	object := (&unstructured.Unstructured{Object: template}).DeepCopy()
	switch {
	case object.GetName() != "":
	case object.GetGenerateName() != "":
		object.SetName(object.GetGenerateName() + gangs.Digest(wrapper.GetUID(), index)[:5])
	default:
		object.SetName(wrapper.GetName() + "-" + strconv.Itoa(index))
	}
	return Component{Object: object}
}

// Title names a component in a message.
func (c Component) Title() string { return c.Object.GetKind() + " " + c.Object.GetName() }

func check(wrapper metav1.Object, components []Component) error {
	seen := map[string]bool{}
	for i, c := range components {
		kind := c.Object.GroupVersionKind()
		key := kind.Group + "/" + c.Title()
		switch namespace := c.Object.GetNamespace(); {
		case kind.Kind == "" || kind.Version == "":
			return fmt.Errorf("object %d of %d has no template with an apiVersion and a kind", i+1, len(components))
		case kind.Kind == Kind:
			return fmt.Errorf("%s is a wrapper, and wrappers can't be nested", c.Title())
		case namespace != "" && namespace != wrapper.GetNamespace():
			return fmt.Errorf("%s is for namespace %s, and a wrapper creates objects only in its own", c.Title(), namespace)
		case seen[key]:
			return fmt.Errorf("%s is wrapped twice", c.Title())
		}
		seen[key] = true
	}
	return nil
}

// Submitter returns the user that the admission policy recorded on a wrapper.
func Submitter(wrapper metav1.Object) (authenticationv1.UserInfo, error) {
	var user authenticationv1.UserInfo
	if err := json.Unmarshal([]byte(wrapper.GetAnnotations()[v1.SubmitterAnnotation]), &user); err != nil || user.Username == "" {
		return user, errors.New("its submitter is not known; to run it under your own rights, annotate it with " + v1.SubmitterAnnotation + "=me")
	}
	return user, nil
}
