// Package teardown warns, marks and deletes a gang's pods, for every kind of job and every cause.
package teardown

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	parallelism                          = 16
	forceDeleted corev1.PodConditionType = "batchlifecycle.dev/ForceDeleted"
)

// MarkDisrupted marks the pods as disrupted, as kube-scheduler marks those that it preempts.
func MarkDisrupted(ctx context.Context, c client.Client, pods []*corev1.Pod, message string) error {
	return setCondition(ctx, c, pods, corev1.PodCondition{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: "GangStopped", Message: message,
	})
}

// MarkReserved marks the pods as disrupted by a NodeReservation. Their gang goes on, so nothing else would show why they ended.
func MarkReserved(ctx context.Context, c client.Client, pods []*corev1.Pod) error {
	return setCondition(ctx, c, pods, corev1.PodCondition{
		Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: string(v1.ReasonNodeReserved), Message: "a NodeReservation takes its node",
	})
}

// MarkUnschedulable gives pods the condition that autoscalers look for.
func MarkUnschedulable(ctx context.Context, c client.Client, pods []*corev1.Pod) error {
	return setCondition(ctx, c, pods, corev1.PodCondition{
		Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable,
		Message: "no nodes have room for the whole gang",
	})
}

func setCondition(ctx context.Context, c client.Client, pods []*corev1.Pod, condition corev1.PodCondition) error {
	_, err := each(pods, func(pod *corev1.Pod) error {
		if _, shown := podutil.GetPodCondition(&pod.Status, condition.Type); shown != nil && shown.Status == condition.Status && shown.Reason == condition.Reason {
			return nil
		}
		marked := pod.DeepCopy()
		podutil.UpdatePodCondition(&marked.Status, new(condition))
		return c.Status().Patch(ctx, marked, client.StrategicMergeFrom(pod))
	})
	return err
}

// Delete deletes the pods, each with its own grace period up to maxGraceSeconds. It skips a pod that has finished since it was read,
// because that pod may be kept for its log. It also skips a pod that someone else has deleted since, because a second deletion would
// hide the first grace period.
func Delete(ctx context.Context, c client.Client, live client.Reader, pods []*corev1.Pod, maxGraceSeconds int32) error {
	_, err := each(pods, func(pod *corev1.Pod) error {
		grace := client.GracePeriodSeconds(min(ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds), int64(maxGraceSeconds)))
		err := c.Delete(ctx, pod, client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion}, grace)
		if !apierrors.IsConflict(err) {
			return err
		}
		now := &corev1.Pod{}
		if err := live.Get(ctx, client.ObjectKeyFromObject(pod), now); err != nil || now.DeletionTimestamp != nil || podutil.IsPodTerminal(now) {
			return err
		}
		// This deletion has no precondition on the version. Otherwise a pod that changes all the time could outlast a stop.
		return c.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}, grace)
	})
	return err
}

// Shed deletes the pods that an elastic gang has given up. It first stores what disown changes in each.
func Shed(ctx context.Context, c client.Client, live client.Reader, pods []*corev1.Pod, disown func(*corev1.Pod), maxGraceSeconds int32) error {
	_, err := each(pods, func(read *corev1.Pod) error {
		pod := read.DeepCopy()
		if disown(pod); !equality.Semantic.DeepEqual(pod.ObjectMeta, read.ObjectMeta) {
			if err := c.Patch(ctx, pod, client.MergeFromWithOptions(read, client.MergeFromWithOptimisticLock{})); err != nil {
				return err
			}
		}
		if err := MarkDisrupted(ctx, c, []*corev1.Pod{pod}, "its gang shrinks"); err != nil {
			return err
		}
		return Delete(ctx, c, live, []*corev1.Pod{pod}, maxGraceSeconds)
	})
	return err
}

// Force removes terminating pods without waiting for their kubelet, and returns the pods that it removed. It removes no finalizer.
func Force(ctx context.Context, c client.Client, pods []*corev1.Pod) ([]*corev1.Pod, error) {
	return each(pods, func(pod *corev1.Pod) error {
		// The Job controller may keep its finalizer until the phase is terminal.
		if !podutil.IsPodTerminal(pod) {
			failed := pod.DeepCopy()
			failed.Status.Phase, failed.Status.Reason = corev1.PodFailed, string(v1.ReasonForceDeleted)
			// Nothing else would show when the pod ended, and its usage counts until then.
			podutil.UpdatePodCondition(&failed.Status, &corev1.PodCondition{Type: forceDeleted, Status: corev1.ConditionTrue})
			if err := c.Status().Patch(ctx, failed, client.MergeFromWithOptions(pod, client.MergeFromWithOptimisticLock{})); err != nil {
				return err
			}
		}
		return c.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}, client.GracePeriodSeconds(0))
	})
}

// each applies a write to every pod, and returns the pods for which the write succeeded. A pod that is gone or has changed is not an
// error, because the watch will trigger another reconcile.
func each(pods []*corev1.Pod, write func(*corev1.Pod) error) ([]*corev1.Pod, error) {
	var (
		group errgroup.Group
		mu    sync.Mutex
		done  []*corev1.Pod
	)
	group.SetLimit(parallelism)
	for _, pod := range pods {
		group.Go(func() error {
			switch err := write(pod); {
			case apierrors.IsNotFound(err), apierrors.IsConflict(err):
			case err != nil:
				return fmt.Errorf("writing pod %s: %w", pod.Name, err)
			default:
				mu.Lock()
				defer mu.Unlock()
				done = append(done, pod)
			}
			return nil
		})
	}
	err := group.Wait()
	return done, err
}
