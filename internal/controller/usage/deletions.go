package usage

import (
	"context"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// silence is how long a watch must be quiet for its past to be over. No event says so, and a busy API server may take seconds to begin.
const silence = 5 * time.Second

// tooOld matches the API server's refusal of a watch, which names the oldest version that it can still start from.
var tooOld = regexp.MustCompile(`too old resource version: \d+ \((\d+)\)`)

// recoverDeletions asks the API server for all the deletions of pods and Gangs that it remembers, which are those of the last minute or
// more. A finalizer would be surer, but costs a write for each job, and blocks deletions while no manager runs.
func (a *Accountant) recoverDeletions(ctx context.Context) {
	var group errgroup.Group
	group.Go(func() error {
		return a.pastDeletions(ctx, &v1.GangList{}, "", a.gangs.LastSyncResourceVersion(), func(gang client.Object) { a.books.seeGang(gang.(*v1.Gang), true) })
	})
	group.Go(func() error {
		return a.pastDeletions(ctx, &corev1.PodList{}, v1.GangLabel, a.pods.LastSyncResourceVersion(), func(pod client.Object) { a.books.seePod(pod.(*corev1.Pod), inherited, true) })
	})
	if err := group.Wait(); err != nil {
		log.FromContext(ctx).Error(err, "Looking for the pods that were deleted since the last usage record")
	}
}

func (a *Accountant) pastDeletions(ctx context.Context, list client.ObjectList, selector, present string, see func(client.Object)) error {
	from := "1"
	return retry.OnError(retry.DefaultRetry, func(err error) bool {
		oldest := tooOld.FindStringSubmatch(err.Error())
		if oldest != nil {
			from = oldest[1]
		}
		return oldest != nil
	}, func() error {
		watcher, err := a.live.Watch(ctx, list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: from, LabelSelector: selector}})
		if err != nil {
			return err
		}
		defer watcher.Stop()
		return deletionsUntil(present, watcher, see)
	})
}

func deletionsUntil(version string, watcher watch.Interface, see func(client.Object)) error {
	for {
		select {
		case <-time.After(silence):
			return nil
		case event, open := <-watcher.ResultChan():
			if !open {
				return nil
			} else if event.Type == watch.Error {
				return apierrors.FromObject(event.Object)
			}
			object := event.Object.(client.Object)
			if event.Type == watch.Deleted {
				see(object)
			}
			if order, err := resourceversion.CompareResourceVersion(object.GetResourceVersion(), version); err != nil || order >= 0 {
				return err
			}
		}
	}
}
