package integration

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// judge checks how the jobs in flight have ended, and hands those to the sweep.
func (l *load) judge() {
	var list v1.GangList
	persist(func() error { return cluster.List(l.home.ctx, &list) })
	statuses := map[types.NamespacedName]v1.GangStatus{}
	for _, gang := range list.Items {
		statuses[types.NamespacedName{Namespace: gang.Namespace, Name: gang.Spec.Job.Name}] = gang.Status
	}
	for key, s := range l.flight {
		var before v1.GangStatus
		if s.after != nil {
			before = statuses[s.key(s.after.object.GetName())]
		}
		end, err := l.judgeOne(s, statuses[key], before)
		if err != nil { // A run takes hours, so it goes on, and fails at its end.
			end, l.wrong = "wrong", append(l.wrong, fmt.Errorf("%s %s %w", s.form.title, key, err))
			GinkgoWriter.Printf("%s wrong end: %v: %+v\n", time.Now().Format(time.TimeOnly), l.wrong[len(l.wrong)-1], statuses[key])
			s.report()
			l.home.expel(s.object)
		}
		if end != "" {
			l.drop(end, func(other *scripted) bool { return other == s })
		}
	}
}

// judgeOne names a job's end once there is no more to see. before is the status of the job that it runs after.
func (l *load) judgeOne(s *scripted, status, before v1.GangStatus) (string, error) {
	end := fmt.Sprint(status.Reason, ", failures: ", status.Failures)
	switch {
	case s.after != nil && status.Attempts > 0 && before.FinishedAt == nil:
		return "", errors.New("has started before the job that it runs after has ended")
	case s.reason == v1.ReasonNotStarted && neverStarted(status) >= 2:
		if status.Failures > 0 || (status.FinishedAt != nil && !s.cancelled) {
			return "", fmt.Errorf("could never start, and is %s", end)
		}
		l.home.expel(s.object)
		return "never started", nil
	case s.form == podForm && status.Reason != v1.ReasonCompleted && s.lost():
		return "a pod that was lost", nil
	case status.FinishedAt == nil && time.Since(s.since) > longestJob:
		return "", fmt.Errorf("has not ended in %s", longestJob)
	case status.FinishedAt == nil:
		return "", nil
	case !slices.Contains(s.rightEnds(before), end):
		return "", fmt.Errorf("has ended as %q, and not as one of %q", end, s.rightEnds(before))
	case l.isAwaited(s):
		return "", nil // A job that is swept before its dependent has seen it counts for nothing.
	}
	persist(func() error { // After a lost reply, it may have been swept already.
		return client.IgnoreNotFound(s.patch(`{"metadata": {"labels": {%q: ""}}}`, judgedLabel))
	})
	return string(status.Reason), nil
}

// rightEnds returns the ways in which a job may end, given the status of the job that it runs after.
func (s *scripted) rightEnds(before v1.GangStatus) (ends []string) {
	end := func(reason v1.Reason, failures int32) string { return fmt.Sprint(reason, ", failures: ", failures) }
	if s.cancelled { // It may have ended first.
		for failures := range s.failures + 1 {
			ends = append(ends, end(v1.ReasonCancelled, failures))
		}
	}
	if s.object.GetAnnotations()[v1.AfterAnnotation] != "" && before.Phase == v1.GangFailed {
		return append(ends, end(v1.ReasonDependencyFailed, 0))
	}
	return append(ends, end(s.reason, s.failures))
}

func (l *load) isAwaited(s *scripted) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(l.flight)), func(other *scripted) bool { return other.after == s })
}

// lost reports whether a bare pod has been evicted, drained or rejected. Nothing runs it again.
func (s *scripted) lost() bool {
	pod := &corev1.Pod{}
	err := cluster.Get(s.ctx, client.ObjectKeyFromObject(s.object), pod)
	if err == nil && pod.Status.Phase == corev1.PodFailed {
		s.expel(pod)
	}
	return apierrors.IsNotFound(err) || pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodFailed
}

// neverStarted counts the attempts whose pods no kubelet could start. Such a job tries until it is deleted.
func neverStarted(status v1.GangStatus) int {
	return len(slices.DeleteFunc(slices.Clone(status.History), func(attempt v1.Attempt) bool { return attempt.Reason != v1.ReasonNotStarted }))
}

// drop stops following the jobs that match. Those that run after them would wait for ever, and are deleted.
func (l *load) drop(end string, matches func(*scripted) bool) {
	maps.DeleteFunc(l.flight, func(_ types.NamespacedName, s *scripted) bool {
		if !matches(s) {
			return false
		}
		s.forget()
		l.ends[end]++
		return true
	})
	for _, s := range l.flight {
		if s.after != nil && s.after.ctx.Err() != nil {
			l.home.expel(s.object)
			l.drop("deleted with the job before it", func(other *scripted) bool { return other == s })
		}
	}
}
