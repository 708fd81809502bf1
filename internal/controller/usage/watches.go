package usage

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// watch has the books follow the caches, and returns once they have seen all that is there.
func (a *Accountant) watch(ctx context.Context) error {
	gangs, gangsErr := a.gangs.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(gang any) { a.books.seeGang(gang.(*v1.Gang), false) },
		UpdateFunc: func(_, gang any) { a.books.seeGang(gang.(*v1.Gang), false) },
		DeleteFunc: func(gang any) { a.books.seeGang(lastState(gang).(*v1.Gang), true) },
	})
	pods, podsErr := a.pods.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(pod any, listed bool) {
			how := justBound
			if listed {
				how = inherited
			}
			a.books.seePod(pod.(*corev1.Pod), how, false)
		},
		UpdateFunc: func(old, updated any) {
			pod, how := updated.(*corev1.Pod), followed
			if old.(*corev1.Pod).Spec.NodeName == "" {
				how = justBound
			}
			a.books.seePod(pod, how, false)
		},
		DeleteFunc: func(pod any) { a.books.seePod(lastState(pod).(*corev1.Pod), followed, true) },
	})
	if err := errors.Join(gangsErr, podsErr); err != nil {
		return err
	}
	toolscache.WaitForCacheSync(ctx.Done(), gangs.HasSynced, pods.HasSynced)
	return nil
}

func lastState(deleted any) any {
	if tombstone, missed := deleted.(toolscache.DeletedFinalStateUnknown); missed {
		return tombstone.Obj
	}
	return deleted
}
