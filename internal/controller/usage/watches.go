package usage

import (
	"context"
	"errors"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// The keys of a record's watchFrom.
const podsKey, gangsKey = "pods", "gangs"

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

// watchFrom returns the resourceVersions after which a successor must look for deletions, once a batch is recorded.
func (a *Accountant) watchFrom(after *batch) map[string]string {
	before := func(deletion uint64, watched toolscache.SharedInformer) string {
		if deletion == 0 {
			return watched.LastSyncResourceVersion()
		}
		return strconv.FormatUint(deletion-1, 10)
	}
	pods, gangs := a.books.earliestDeletions(after)
	return map[string]string{podsKey: before(pods, a.pods), gangsKey: before(gangs, a.gangs)}
}

// recoverDeletions asks the API server for the pods and Gangs that were deleted since the last record. It remembers them for a minute
// or more. A finalizer would be surer, but costs a write for each job, and blocks deletions while no manager runs.
func (a *Accountant) recoverDeletions(ctx context.Context, from map[string]string) {
	err := errors.Join(
		a.deletionsSince(ctx, from[gangsKey], a.gangs, &v1.GangList{}, "", func(gang client.Object) { a.books.seeGang(gang.(*v1.Gang), true) }),
		a.deletionsSince(ctx, from[podsKey], a.pods, &corev1.PodList{}, v1.GangLabel, func(pod client.Object) { a.books.seePod(pod.(*corev1.Pod), inherited, true) }))
	if err != nil {
		log.FromContext(ctx).Info("The use of pods that were deleted since the last record may be missing", "cause", err.Error())
	}
}

func (a *Accountant) deletionsSince(ctx context.Context, version string, cached toolscache.SharedInformer, list client.ObjectList, selector string, see func(client.Object)) error {
	present := versionOf(cached.LastSyncResourceVersion())
	if version == "" || versionOf(version) >= present {
		return nil
	}
	// No event says that the past is over.
	watcher, err := a.live.Watch(ctx, list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version, LabelSelector: selector, TimeoutSeconds: new(int64(3))}})
	if err != nil {
		return err
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		if event.Type == watch.Error {
			return apierrors.FromObject(event.Object)
		}
		object := event.Object.(client.Object)
		if event.Type == watch.Deleted {
			see(object)
		}
		if versionOf(object.GetResourceVersion()) >= present {
			break
		}
	}
	return nil
}
