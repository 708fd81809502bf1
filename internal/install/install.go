// Package install names what the manifests install, and checks that a cluster has it.
package install

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Name is the name of the manager's ServiceAccount, Deployment and lease. It is also the manager's default namespace.
const Name = "batch-lifecycle"

// OldestKubernetes is the first version that serves MutatingAdmissionPolicy by default.
var OldestKubernetes = version.MajorMinor(1, 36)

// Scheme returns the built-in kinds and our own.
func Scheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(clientscheme.AddToScheme(scheme), v1.AddToScheme(scheme)))
	return scheme
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name + ".batchlifecycle.dev"}
}

// Bindings returns the bindings that put the admission policies into force. Only their names are set.
func Bindings() []client.Object {
	return []client.Object{
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-jobs")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-members")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("route-members")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-copies")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("warn-jobs")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("warn-caps")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("defer-failure")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("excuse-members")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-jobs-of-default-queues")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-labelled-jobs")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-wrappers-of-default-queues")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-labelled-wrappers")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("size-jobs")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-labelled-pods")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("hold-pods-of-default-queues")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("label-templates")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("sign-templates")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("defer-ray-failure")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("disown-ray-clusters")},
		&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("disown-ray-cleanup")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-labelled-pods")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-pods-of-default-queues")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("warn-unqueued")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-components")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-deployment-scale")},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named("check-statefulset-scale")},
	}
}

// OptionalBindings returns the bindings that a cluster need not have.
func OptionalBindings() []client.Object {
	return []client.Object{&admissionv1.MutatingAdmissionPolicyBinding{ObjectMeta: named("gate-grouped-pods")}}
}

func policies() []client.Object {
	return []client.Object{
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-jobs")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-members")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-copies")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("warn-jobs")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("warn-caps")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("defer-failure")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("excuse-members")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("route-members")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("hold-jobs")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("hold-wrappers")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("size-jobs")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("hold-pods")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("label-templates")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("sign-templates")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("defer-ray-failure")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("disown-ray-clusters")},
		&admissionv1.MutatingAdmissionPolicy{ObjectMeta: named("disown-ray-cleanup")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-pods")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("warn-unqueued")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-components")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-deployment-scale")},
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named("check-statefulset-scale")},
	}
}

// CheckVersion returns an error if the API server is, or emulates, a version that is too old.
func CheckVersion(api discovery.ServerVersionInterface) error {
	info, err := api.ServerVersion()
	if err != nil {
		return fmt.Errorf("asking the API server for its version: %w", err)
	}
	served := info.GitVersion
	if info.EmulationMajor != "" {
		served = info.EmulationMajor + "." + info.EmulationMinor
	}
	parsed, err := version.ParseGeneric(served)
	if err != nil {
		return fmt.Errorf("reading the API server's version: %w", err)
	}
	if parsed.LessThan(OldestKubernetes) {
		return fmt.Errorf("the cluster is Kubernetes %s, and batch-lifecycle needs %s or later for its admission policies", served, OldestKubernetes)
	}
	return nil
}

// CheckPolicies returns an error that names every admission policy and binding that is missing.
// Without them jobs would not wait, and an admitted gang's pods would go to another scheduler.
func CheckPolicies(ctx context.Context, c client.Client) error {
	// The probes are not served yet, and a busy API server would take longer than their patience to answer one request after another.
	objects := append(policies(), Bindings()...)
	failures := make([]error, len(objects))
	var requests sync.WaitGroup
	for i, object := range objects {
		requests.Go(func() { failures[i] = c.Get(ctx, client.ObjectKeyFromObject(object), object) })
	}
	requests.Wait()

	var missing []string
	for i, object := range objects {
		kind, kindErr := c.GroupVersionKindFor(object)
		err := errors.Join(kindErr, failures[i])
		if apierrors.IsNotFound(err) {
			missing = append(missing, kind.Kind+" "+object.GetName())
		} else if err != nil {
			return fmt.Errorf("looking for the admission policies: %w", err)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the cluster lacks %s: apply the manifests again", strings.Join(missing, ", "))
	}
	return nil
}
