package logtail

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"
	"k8s.io/utils/clock"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	// readersPerGang bounds the logs of one gang that are read at once.
	readersPerGang = 8
	// stampBytes has room for the timestamp with which a kubelet begins a line.
	stampBytes = 64
	// readPatience is how long one log may take, with the wait at the client's rate limiter.
	readPatience = 30 * time.Second
)

// Watcher finds out when a gang last logged a line. It reads in the background, so that no slow kubelet holds up a reconcile.
//
// It begins with the container that answered its last check, and stops at the first recent line. So a gang that works costs one small
// read in each timeout, whatever its size. Only a gang that has hung has all its logs read.
type Watcher struct {
	Pods  corev1client.PodsGetter
	Clock clock.PassiveClock
	// Done is called when a check has ended.
	Done func(types.NamespacedName)

	mu     sync.Mutex
	byGang map[types.NamespacedName]*watched
}

type watched struct {
	attempt int32
	busy    bool
	last    lifecycle.LogCheck
	// first is the container to begin with. hadLines says that its log was not empty then.
	first    container
	hadLines bool
}

type container struct{ pod, name string }

// reading is the time of a container's last line, which is zero for an empty log.
type reading struct {
	container
	line time.Time
	err  error
}

// Last returns the result of the latest check of a gang's attempt. It forgets a gang that does not run.
func (w *Watcher) Last(key types.NamespacedName, gang *v1.Gang) lifecycle.LogCheck {
	w.mu.Lock()
	defer w.mu.Unlock()
	if state := w.byGang[key]; state != nil && gang != nil && gangs.Active(gang) && state.attempt == gang.Status.Attempts {
		return state.last
	}
	delete(w.byGang, key)
	return lifecycle.LogCheck{}
}

// Check begins to look for a line from within the gang's progress timeout, unless a check is under way.
func (w *Watcher) Check(ctx context.Context, gang *v1.Gang, members []*corev1.Pod) {
	key, began := gangs.Key(gang), w.Clock.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGang == nil {
		w.byGang = map[types.NamespacedName]*watched{}
	}
	if w.byGang[key] == nil {
		w.byGang[key] = &watched{attempt: gang.Status.Attempts}
	}
	state := w.byGang[key]
	if state.busy {
		return
	}
	state.busy = true
	go func(next watched) {
		recent := began.Add(-time.Duration(gang.Status.Limits.ProgressTimeoutSeconds.Value) * time.Second)
		w.look(ctx, gang.Namespace, runningContainers(members), recent, &next)
		next.busy, next.last.At = false, began
		w.mu.Lock()
		*state = next
		w.mu.Unlock()
		w.Done(key)
	}(*state)
}

// runningContainers lists the main containers by the rank of their pods, as the first rank is often the only one that logs.
// A sidecar's lines are no sign of progress.
func runningContainers(members []*corev1.Pod) (running []container) {
	for _, pod := range members {
		for _, status := range pod.Status.ContainerStatuses {
			if pod.Status.Phase == corev1.PodRunning && status.State.Terminated == nil {
				running = append(running, container{pod.Name, status.Name})
			}
		}
	}
	slices.SortStableFunc(running, func(a, b container) int { return gangs.ByRank(a.pod, b.pod) })
	return running
}

// look reads until it finds a recent line, or a log that can't be read.
func (w *Watcher) look(ctx context.Context, namespace string, containers []container, recent time.Time, state *watched) {
	if at := slices.Index(containers, state.first); at > 0 {
		containers[0], containers[at] = containers[at], containers[0]
	}
	state.last.Unreadable, state.last.Partial = len(containers) == 0, false
	for batch := 1; len(containers) > 0; batch = readersPerGang {
		batch = min(batch, len(containers))
		for _, r := range w.readAll(ctx, namespace, containers[:batch]) {
			if r.container == state.first && state.hadLines && r.line.IsZero() && r.err == nil {
				// The kubelet has rotated the log, which has therefore grown.
				state.last.LastLine, state.last.Partial, state.hadLines = w.Clock.Now(), true, false
				return
			}
			if r.line.After(state.last.LastLine) {
				state.last.LastLine, state.first, state.hadLines = r.line, r.container, true
			}
			if r.err != nil {
				klog.FromContext(ctx).V(2).Info("A log can't be read, so its gang is not taken to have hung", "pod", klog.KRef(namespace, r.pod), "err", r.err)
				state.last.Unreadable = true
			}
		}
		if containers = containers[batch:]; state.last.Unreadable || state.last.LastLine.After(recent) {
			state.last.Partial = !state.last.Unreadable
			return
		}
	}
}

func (w *Watcher) readAll(ctx context.Context, namespace string, containers []container) []reading {
	ctx, cancel := context.WithTimeout(ctx, readPatience)
	defer cancel()
	readings := make([]reading, len(containers))
	var readers sync.WaitGroup
	for i, c := range containers {
		readers.Go(func() {
			line, err := w.lastLine(ctx, namespace, c)
			readings[i] = reading{c, line, err}
		})
	}
	readers.Wait()
	return readings
}

func (w *Watcher) lastLine(ctx context.Context, namespace string, c container) (time.Time, error) {
	options := &corev1.PodLogOptions{Container: c.name, Timestamps: true, TailLines: new(int64(1)), LimitBytes: new(int64(stampBytes))}
	stream, err := w.Pods.Pods(namespace).GetLogs(c.pod, options).Stream(ctx)
	if err != nil {
		return time.Time{}, err
	}
	line, err := io.ReadAll(io.LimitReader(stream, stampBytes))
	if err = errors.Join(err, stream.Close()); err != nil || len(line) == 0 {
		return time.Time{}, err
	}
	stamp, _, _ := strings.Cut(string(line), " ")
	at, err := time.Parse(time.RFC3339Nano, stamp)
	if err != nil {
		return time.Time{}, fmt.Errorf("the kubelet has answered %q", line) // It gives some errors as a log's text.
	}
	if now := w.Clock.Now(); at.After(now) {
		return now, nil
	}
	return at, nil
}
