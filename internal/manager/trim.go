package manager

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

// trim drops from the cache what nothing reads. Every object loses its managed fields. An unmanaged job keeps only its identity, its
// version and its conditions, because a cluster may have many thousands of such jobs.
func trim(cached any) (any, error) {
	object, isObject := cached.(client.Object)
	if !isObject {
		return cached, nil
	}
	object.SetManagedFields(nil)
	if _, queued := object.GetLabels()[v1.QueueLabel]; queued || adapter.IsChild(object) {
		return object, nil
	}
	var stub client.Object
	switch object := object.(type) {
	case *batchv1.Job:
		stub = &batchv1.Job{Status: batchv1.JobStatus{Conditions: object.Status.Conditions}}
	case *unstructured.Unstructured:
		fields := map[string]any{"apiVersion": object.GetAPIVersion(), "kind": object.GetKind()}
		if conditions, found, _ := unstructured.NestedFieldNoCopy(object.Object, "status", "conditions"); found {
			fields["status"] = map[string]any{"conditions": conditions}
		}
		stub = &unstructured.Unstructured{Object: fields}
	default:
		return object, nil
	}
	stub.SetNamespace(object.GetNamespace())
	stub.SetName(object.GetName())
	stub.SetUID(object.GetUID())
	stub.SetResourceVersion(object.GetResourceVersion())
	return stub, nil
}
