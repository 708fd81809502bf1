package adapter

import (
	"context"
	"encoding/json"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// patchSince returns a patch against the object as it was read. The patch fails if the stored object has changed since.
func patchSince(read client.Object) client.Patch {
	return client.MergeFromWithOptions(read, client.MergeFromWithOptimisticLock{})
}

// Delete deletes a job with its pods, unless it has changed since it was read.
func Delete(ctx context.Context, c client.Client, read client.Object) error {
	unchanged := client.Preconditions{UID: new(read.GetUID()), ResourceVersion: new(read.GetResourceVersion())}
	return client.IgnoreNotFound(c.Delete(ctx, read, unchanged, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}

// PatchStatus merges fields into a custom object's status, unless the object has changed since it was read.
func PatchStatus(ctx context.Context, c client.Client, read client.Object, status any) error {
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"resourceVersion": read.GetResourceVersion()}, "status": status})
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, read.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, patch))
}

// MarkAttempt records the current attempt in an annotation, for a job that has no suspend field. Attempt 0 removes the annotation.
func MarkAttempt(ctx context.Context, c client.Client, job client.Object, attempt int32) error {
	var value *string
	if attempt > 0 {
		value = new(strconv.Itoa(int(attempt)))
	}
	return annotate(ctx, c, job, v1.AttemptAnnotation, value)
}

// annotate sets one of an object's annotations, whatever the object's version. A nil value removes the annotation.
func annotate(ctx context.Context, c client.Client, object client.Object, key string, value *string) error {
	return mergePatch(ctx, c, object, map[string]any{"metadata": map[string]any{"uid": object.GetUID(), "annotations": map[string]*string{key: value}}})
}

func mergePatch(ctx context.Context, c client.Client, job client.Object, fields map[string]any) error {
	patch, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return c.Patch(ctx, job.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, patch))
}
