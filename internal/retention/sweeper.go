package retention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

const (
	// DefaultRate is how many jobs a second are read again and deleted.
	DefaultRate = 100
	pageSize    = 250
	// endPoll is the least time between reads of a job that has ended before its Gang has.
	endPoll = 500 * time.Millisecond
)

// Sweeper deletes jobs at a bounded rate. It has its own clients, so that it uses up no other client's rate limit. It has no cache, so
// that its memory doesn't grow with the cluster.
type Sweeper struct {
	client    client.WithWatch
	discovery discovery.DiscoveryInterface
	clock     clock.WithTicker
	limiter   *rate.Limiter
}

// NewSweeper returns a sweeper. All its sweeps share the one rate.
func NewSweeper(config *rest.Config, clock clock.WithTicker, jobsPerSecond float64) (*Sweeper, error) {
	if !(jobsPerSecond > 0) {
		return nil, fmt.Errorf("a sweep's rate must be above 0, not %v", jobsPerSecond)
	}
	config = rest.CopyConfig(config)
	config.QPS = -1
	c, clientErr := client.NewWithWatch(config, client.Options{Scheme: install.Scheme()})
	api, discoveryErr := discovery.NewDiscoveryClientForConfig(config)
	return &Sweeper{client: c, discovery: api, clock: clock, limiter: rate.NewLimiter(rate.Limit(jobsPerSecond), 1)}, errors.Join(clientErr, discoveryErr)
}

// Observer is told what a sweep finds. Either function may be nil.
type Observer struct {
	// Swept is called for each job that was due.
	Swept func(v1.SweptJob)
	// Page is called after each page, with the number of jobs in it.
	Page func(jobs int)
	// later is called for each job that is not due yet, but will be.
	later func(target, time.Time)
	// interrupted is called for each job whose deletion failed for a cause that may be temporary.
	interrupted func(target)
}

// target names a job.
type target struct {
	kind schema.GroupVersionKind
	types.NamespacedName
}

func targetOf(job *unstructured.Unstructured) target {
	return target{kind: job.GroupVersionKind(), NamespacedName: client.ObjectKeyFromObject(job)}
}

// Sweep makes one pass over a kind, a page at a time. It returns the list's resourceVersion, from which a watch misses nothing. A job
// that can't be deleted is reported to the observer, and is not an error.
func (s *Sweeper) Sweep(ctx context.Context, rule *Rule, kind schema.GroupVersionKind, observer Observer) (version string, err error) {
	for next := ""; ; {
		page := listOf(kind)
		err := s.client.List(ctx, page, client.InNamespace(rule.Namespace), client.MatchingLabelsSelector{Selector: rule.Jobs}, client.Limit(pageSize), client.Continue(next))
		// A long pass may outlast the list's snapshot. The API server then offers a token to continue from the same place.
		if expired, is := errors.AsType[*apierrors.StatusError](err); is && apierrors.IsResourceExpired(err) && expired.ErrStatus.Continue != "" {
			next = expired.ErrStatus.Continue
			continue
		} else if err != nil {
			return "", fmt.Errorf("listing %s: %w", kind.GroupKind(), err)
		}
		if version == "" {
			version = page.GetResourceVersion()
		}
		if err := s.sweepPage(ctx, rule, page.Items, observer); err != nil {
			return "", err
		}
		if next = page.GetContinue(); next == "" {
			return version, nil
		}
	}
}

func listOf(kind schema.GroupVersionKind) *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return list
}

func (s *Sweeper) sweepPage(ctx context.Context, rule *Rule, page []unstructured.Unstructured, observer Observer) error {
	selected := map[string]bool{}
	for i := range page {
		job, now := &page[i], s.clock.Now()
		if _, known := selected[job.GetNamespace()]; !known {
			var err error
			if selected[job.GetNamespace()], err = s.selects(ctx, rule, job.GetNamespace()); err != nil {
				return err
			}
		}
		if !selected[job.GetNamespace()] || job.GetDeletionTimestamp() != nil {
			continue
		}
		own := firstSight(ctx, job)
		switch v := rule.judge(own, now); {
		case !v.dueBy(now):
			observer.expect(targetOf(job), v.due)
		case own.protection != "":
			observer.report(targetOf(job), v1.SweepSpared, v.reason)
		default:
			s.settle(ctx, rule, targetOf(job), observer)
		}
	}
	if observer.Page != nil {
		observer.Page(len(page))
	}
	return ctx.Err()
}

func (s *Sweeper) selects(ctx context.Context, rule *Rule, name string) (bool, error) {
	if rule.Namespaces.Empty() {
		return true, nil
	}
	namespace := &corev1.Namespace{}
	if err := s.client.Get(ctx, types.NamespacedName{Name: name}, namespace); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	return rule.Namespaces.Matches(labels.Set(namespace.Labels)), nil
}

// settle reads a job again, and deletes the job if it is still due. If the job changes before the deletion, settle starts over.
func (s *Sweeper) settle(ctx context.Context, rule *Rule, t target, observer Observer) {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := s.limiter.Wait(ctx); err != nil {
			return err
		}
		job := &unstructured.Unstructured{}
		job.SetGroupVersionKind(t.kind)
		if err := s.client.Get(ctx, t.NamespacedName, job); err != nil || job.GetDeletionTimestamp() != nil || !rule.Jobs.Matches(labels.Set(job.GetLabels())) {
			return err
		}
		if selected, err := s.selects(ctx, rule, t.Namespace); !selected {
			return err
		}
		return s.carryOut(ctx, rule, job, observer)
	})
	if client.IgnoreNotFound(err) == nil || ctx.Err() != nil {
		return
	}
	observer.report(t, v1.SweepRefused, err.Error())
	if mayBeTemporary(err) && observer.interrupted != nil {
		observer.interrupted(t)
	}
}

// mayBeTemporary reports whether an error may be temporary, as opposed to a definite refusal.
func mayBeTemporary(err error) bool {
	return !apierrors.IsForbidden(err) && !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) && !apierrors.IsMethodNotSupported(err) && !errors.Is(err, errUnknownKind)
}

func (s *Sweeper) carryOut(ctx context.Context, rule *Rule, job *unstructured.Unstructured, observer Observer) error {
	f, err := s.allFacts(ctx, job)
	if err != nil {
		return err
	}
	t, now := targetOf(job), s.clock.Now()
	v := rule.judge(f, now)
	switch own := firstSight(ctx, job).ending; {
	case own != nil && f.ending == nil && observer.later != nil && (v.spared || !v.dueBy(now)):
		// Poll, because the job's own watch won't report when the Gang ends.
		observer.later(t, now.Add(min(max(endPoll, now.Sub(cmp.Or(own.At, now))/10), time.Minute)))
	case !v.dueBy(now):
		observer.expect(t, v.due)
	case v.spared:
		observer.report(t, v1.SweepSpared, v.reason)
	case rule.DryRun:
		observer.report(t, v1.SweepWouldDelete, v.reason)
	default:
		unchanged := client.Preconditions{UID: new(job.GetUID()), ResourceVersion: new(job.GetResourceVersion())}
		if err := s.client.Delete(ctx, job, unchanged, client.PropagationPolicy(metav1.DeletePropagationBackground)); err != nil {
			return err
		}
		observer.report(t, v1.SweepDeleted, v.reason)
	}
	return nil
}

func (o Observer) expect(t target, due time.Time) {
	if o.later != nil && !due.IsZero() {
		o.later(t, due)
	}
}

func (o Observer) report(t target, outcome v1.SweepOutcome, message string) {
	if o.Swept != nil {
		o.Swept(v1.SweptJob{Kind: t.kind.Kind, Namespace: t.Namespace, Name: t.Name, Outcome: outcome, Message: phrase.Clip(message)})
	}
}

// listedPerOutcome is the most jobs that a run lists for each outcome.
const listedPerOutcome = 25

// Tally counts a job in a run, and lists it if it is among the first of its outcome.
func Tally(run *v1.SweepRun, job v1.SweptJob) {
	count := map[v1.SweepOutcome]*int32{
		v1.SweepDeleted: &run.Deleted, v1.SweepWouldDelete: &run.WouldDelete, v1.SweepSpared: &run.Spared, v1.SweepRefused: &run.Refused,
	}[job.Outcome]
	if *count++; *count <= listedPerOutcome {
		run.Jobs = append(run.Jobs, job)
	}
}
