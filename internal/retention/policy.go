package retention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// retryDelay is the wait after a failed pass. It is also how often an unknown kind is looked up again.
const retryDelay = time.Minute

// maxTries bounds the tries of one scheduled run, so that it doesn't go on all day.
const maxTries = 10

// enforcer carries out one version of one policy.
type enforcer struct {
	*Sweeper
	rule *Rule
	// policy has the status that should be stored. stored is the status that was last written.
	policy *v1.RetentionPolicy
	stored v1.RetentionStatus
}

// Enforce carries out a policy, and keeps its status, until the context ends.
func (s *Sweeper) Enforce(ctx context.Context, policy *v1.RetentionPolicy) {
	e := &enforcer{Sweeper: s, policy: policy.DeepCopy(), stored: policy.Status}
	timetable, scheduleErr := parseSchedule(policy.Spec.Schedule, policy.Spec.TimeZone)
	var ruleErr error
	e.rule, ruleErr = ruleOf(&policy.Spec)
	switch err := errors.Join(scheduleErr, ruleErr); {
	case err != nil:
		e.policy.Status.NextRunAt = nil
		e.setReady("Invalid", err)
		for !e.store(ctx) && e.sleepUntil(ctx, e.clock.Now().Add(retryDelay)) {
		}
	case timetable != nil:
		e.runOnSchedule(ctx, timetable)
	default:
		for ctx.Err() == nil {
			e.follow(ctx)
		}
	}
}

func ruleOf(spec *v1.RetentionSpec) (*Rule, error) {
	age := func(seconds *int32) *time.Duration {
		if seconds == nil {
			return nil
		}
		return new(time.Duration(*seconds) * time.Second)
	}
	rule := &Rule{
		AfterFinished: age(spec.TTLSecondsAfterFinished), AfterFailed: age(spec.TTLSecondsAfterFailed), MaxAge: age(spec.MaxAgeSeconds),
		IncludeUnfinished: spec.IncludeUnfinished, DryRun: spec.DryRun,
	}
	var err error
	if rule.Namespaces, err = metav1.LabelSelectorAsSelector(cmp.Or(spec.NamespaceSelector, &metav1.LabelSelector{})); err != nil {
		return nil, fmt.Errorf("namespaceSelector: %w", err)
	}
	if rule.Jobs, err = metav1.LabelSelectorAsSelector(cmp.Or(spec.Selector, &metav1.LabelSelector{})); err != nil {
		return nil, fmt.Errorf("selector: %w", err)
	}
	return rule, nil
}

// runOnSchedule sweeps at the scheduled times. It advances the stored NextRunAt only once a run is complete, so a run that was missed
// or interrupted is made up. Several missed runs are made up by a single run.
func (e *enforcer) runOnSchedule(ctx context.Context, timetable *schedule) {
	status := &e.policy.Status
	ready := meta.FindStatusCondition(status.Conditions, v1.RetentionReady)
	if status.NextRunAt == nil || ready == nil || ready.ObservedGeneration != e.policy.Generation {
		since := e.clock.Now()
		if e.policy.Generation == 1 {
			since = e.policy.CreationTimestamp.Time
		}
		status.NextRunAt = &metav1.Time{Time: timetable.next(since)}
	}
	// swept holds the kinds that this run has finished, so that a retry skips them.
	swept, tries := map[schema.GroupVersionKind]bool{}, 0
	for ctx.Err() == nil {
		kinds, fault := e.Resolve(e.policy.Spec.Kinds)
		if !e.clock.Now().Before(status.NextRunAt.Time) {
			if tries++; tries == 1 {
				e.beginRun()
			}
			through := fault == nil || !mayBeTemporary(fault)
			for _, kind := range slices.DeleteFunc(kinds, func(kind schema.GroupVersionKind) bool { return swept[kind] }) {
				observer := e.observer(ctx)
				swept[kind], observer.interrupted = true, func(target) { swept[kind] = false }
				if _, err := e.Sweep(ctx, e.rule, kind, observer); err != nil {
					swept[kind], fault = !mayBeTemporary(err), errors.Join(fault, err)
				}
				through = through && swept[kind]
			}
			if through || tries == maxTries {
				status.NextRunAt, tries = &metav1.Time{Time: timetable.next(e.clock.Now())}, 0
				clear(swept)
			}
		}
		e.judgeFault(fault)
		wake := status.NextRunAt.Time
		if retry := e.clock.Now().Add(retryDelay); !e.store(ctx) || tries > 0 || (errors.Is(fault, errUnknownKind) && retry.Before(wake)) {
			wake = retry
		}
		e.sleepUntil(ctx, wake)
	}
}

func (e *enforcer) beginRun() {
	e.policy.Status.LastRun = &v1.SweepRun{StartedAt: metav1.NewTime(e.clock.Now()).Rfc3339Copy()}
}

// observer returns an Observer that counts jobs in the policy's status. During a long pass, it stores the status after each full page.
func (e *enforcer) observer(ctx context.Context) Observer {
	return Observer{
		Swept: func(job v1.SweptJob) {
			Tally(e.policy.Status.LastRun, job)
			if job.Outcome == v1.SweepDeleted {
				log.FromContext(ctx).Info("Swept a job", "kind", job.Kind, "job", job.Namespace+"/"+job.Name, "reason", job.Message)
			}
		},
		Page: func(jobs int) {
			if jobs == pageSize {
				e.store(ctx)
			}
		},
	}
}

func (e *enforcer) judgeFault(fault error) {
	switch {
	case fault == nil:
		e.setReady("Active", nil)
	case errors.Is(fault, errUnknownKind):
		e.setReady("UnknownKind", fault)
	default:
		e.setReady("SweepFailed", fault)
	}
}

func (e *enforcer) setReady(reason string, fault error) {
	condition := metav1.Condition{
		Type: v1.RetentionReady, Status: metav1.ConditionTrue, Reason: reason,
		ObservedGeneration: e.policy.Generation, LastTransitionTime: metav1.NewTime(e.clock.Now()),
	}
	if fault != nil {
		condition.Status, condition.Message = metav1.ConditionFalse, phrase.Clip(strings.ReplaceAll(fault.Error(), "\n", "; "))
	}
	meta.SetStatusCondition(&e.policy.Status.Conditions, condition)
}

// store writes the status if it has changed, and reports whether it is up to date.
func (e *enforcer) store(ctx context.Context) bool {
	if equality.Semantic.DeepEqual(e.stored, e.policy.Status) {
		return true
	}
	latest := &v1.RetentionPolicy{}
	err := e.client.Get(ctx, client.ObjectKeyFromObject(e.policy), latest)
	if err == nil && latest.UID == e.policy.UID {
		latest.Status = *e.policy.Status.DeepCopy()
		err = e.client.Status().Update(ctx, latest)
	}
	if err == nil {
		e.stored = *e.policy.Status.DeepCopy()
	} else if ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Writing the policy's status")
	}
	return err == nil
}

// sleepUntil reports whether the instant came before the context ended.
func (e *enforcer) sleepUntil(ctx context.Context, instant time.Time) bool {
	timer := e.clock.NewTimer(instant.Sub(e.clock.Now()))
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-timer.C():
		return true
	}
}
