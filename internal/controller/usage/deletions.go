package usage

import (
	"context"
	"errors"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// silence is how long a watch must be quiet for its past to be over. No event says so.
	silence = time.Second
	// firstSilence takes its place before the first event, since a busy API server may take seconds to begin.
	firstSilence = 5 * time.Second
)

// tooOld matches the API server's refusal of a watch, which names the oldest version that it can still start from.
var tooOld = regexp.MustCompile(`too old resource version: \d+ \((\d+)\)`)

// errCutOff says that the API server has closed a watch. It does so if new events push out those that it is replaying, or if they pile up.
var errCutOff = errors.New("the watch was closed before it reached the present")

// reopening has no growth, since the API server forgets more with each moment.
var reopening = wait.Backoff{Steps: 50, Duration: 10 * time.Millisecond}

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
	if err := group.Wait(); err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Looking for the pods that were deleted since the last usage record")
	}
}

func (a *Accountant) pastDeletions(ctx context.Context, list client.ObjectList, selector, present string, see func(client.Object)) error {
	return (&replay{from: "1", present: present, see: see}).run(func(from string) (watch.Interface, error) {
		return a.live.Watch(ctx, list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: from, LabelSelector: selector}})
	})
}

// replay reads the deletions between two resource versions.
type replay struct {
	from, present string
	see           func(client.Object)
}

func (r *replay) run(open func(from string) (watch.Interface, error)) error {
	return retry.OnError(reopening, func(err error) bool {
		oldest := tooOld.FindStringSubmatch(err.Error())
		if oldest != nil {
			r.from = oldest[1]
		}
		return oldest != nil || errors.Is(err, errCutOff)
	}, func() error {
		watcher, err := open(r.from)
		if err != nil {
			return err
		}
		defer watcher.Stop()
		return r.read(watcher)
	})
}

func (r *replay) read(watcher watch.Interface) error {
	for patience := firstSilence; ; patience = silence {
		select {
		case <-time.After(patience):
			return nil
		case event, open := <-watcher.ResultChan():
			if !open {
				return errCutOff
			} else if event.Type == watch.Error {
				return apierrors.FromObject(event.Object)
			}
			object := event.Object.(client.Object)
			if r.from = object.GetResourceVersion(); event.Type == watch.Deleted {
				r.see(object)
			}
			if order, err := resourceversion.CompareResourceVersion(r.from, r.present); err != nil || order >= 0 {
				return err
			}
		}
	}
}
