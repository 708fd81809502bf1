package cli

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"syscall"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// sessionPoll is how often a session looks at a job that waits.
	sessionPoll       = 500 * time.Millisecond
	heartbeatInterval = time.Minute
)

// session is a Job that lasts only while its user is attached to it.
type session struct {
	*commands
	job *batchv1.Job
	tty bool

	// gang is empty until the job has one. told is the last news of it that was printed.
	gang v1.Gang
	told string
}

// run waits for the job's pod and attaches to it. It returns the command's exit code as an error, unless that is 0.
func (s *session) run(ctx context.Context) error {
	s.note("job/%s submitted to queue %s; Ctrl-C cancels it while it waits", s.job.Name, s.job.Labels[v1.QueueLabel])
	signal.Ignore(syscall.SIGPIPE) // A reader that goes away, such as head, must not kill the plugin before it has ended the job.
	beating, stop := context.WithCancel(ctx)
	defer stop()
	go wait.UntilWithContext(beating, s.beat, heartbeatInterval)
	pod, err := s.awaitPod(ctx)
	if err == nil {
		err = s.attach(ctx, pod)
	}
	return errors.Join(err, s.end(ctx, pod))
}

// beat keeps the manager from cancelling the job. A shell outlasts its user's credentials, so the user must hear of a failure.
func (s *session) beat(beating context.Context) {
	ctx, cancel := context.WithTimeout(beating, heartbeatInterval)
	defer cancel()
	err := s.annotate(ctx, s.job.DeepCopy(), v1.HeartbeatAnnotation, time.Now().UTC().Format(time.RFC3339))
	if client.IgnoreNotFound(err) != nil && beating.Err() == nil {
		s.note("job/%s is cancelled if its heartbeat can't be renewed for ten minutes: %v", s.job.Name, err)
	}
}

// awaitPod tells how the job's wait goes, and returns the first pod whose command has started.
func (s *session) awaitPod(ctx context.Context) (pod *corev1.Pod, _ error) {
	err := wait.PollUntilContextCancel(ctx, sessionPoll, true, func(ctx context.Context) (bool, error) {
		var pods corev1.PodList
		err := s.readGang(ctx)
		if err == nil && s.gang.Status.Attempts > 0 {
			err = s.client.List(ctx, &pods, client.InNamespace(s.job.Namespace), client.MatchingLabels{v1.GangLabel: s.gang.Name})
		}
		if at := slices.IndexFunc(pods.Items, func(pod corev1.Pod) bool { return hasStarted(&pod) }); at >= 0 {
			pod = &pods.Items[at]
			return true, nil
		}
		switch news, line := progress(&s.gang); {
		case apierrors.IsForbidden(err):
			return false, err
		case err != nil && ctx.Err() == nil: // A wait of hours must outlast a restart of the API server.
			s.tell(err.Error(), err.Error())
		case gangs.Ended(&s.gang):
			return false, fmt.Errorf("job/%s ended before it ran: %s", s.job.Name, s.gang.Status.Message)
		case s.gang.Name != "":
			s.tell(fmt.Sprint(news, s.gang.Status.Outlook.LikelyStart == nil), line)
		}
		return false, s.checkJobExists(ctx)
	})
	return pod, err
}

func (s *session) readGang(ctx context.Context) error {
	s.gang = v1.Gang{}
	return client.IgnoreNotFound(s.client.Get(ctx, gangKeyOf(s.job), &s.gang))
}

func (s *session) checkJobExists(ctx context.Context) error {
	var job batchv1.Job
	if s.gang.Name != "" {
		return nil
	} else if err := s.client.Get(ctx, client.ObjectKeyFromObject(s.job), &job); apierrors.IsNotFound(err) || (err == nil && job.UID != s.job.UID) {
		return fmt.Errorf("job/%s was deleted", s.job.Name)
	}
	return nil
}

func (s *session) tell(news, line string) {
	if news != s.told {
		s.note("%s %s", time.Now().Format(time.TimeOnly), line)
	}
	s.told = news
}

func stateOf(pod *corev1.Pod) corev1.ContainerState {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == runContainer {
			return status.State
		}
	}
	return corev1.ContainerState{}
}

func hasStarted(pod *corev1.Pod) bool {
	state := stateOf(pod)
	return pod.DeletionTimestamp == nil && (state.Running != nil || (state.Terminated != nil && !state.Terminated.StartedAt.IsZero()))
}

// exitOf waits a moment for the exit of a pod's command. It returns nil if the command still runs, or if the pod is gone.
func (s *session) exitOf(ctx context.Context, pod *corev1.Pod) (exit *corev1.ContainerStateTerminated) {
	_ = wait.PollUntilContextTimeout(ctx, pollInterval, managerPatience, true, func(ctx context.Context) (bool, error) {
		err := s.client.Get(ctx, client.ObjectKeyFromObject(pod), pod)
		exit = stateOf(pod).Terminated
		return exit != nil, err
	})
	return exit
}

// end sees to it that the job holds nothing, and never starts again. A command that has exited ends its job by itself.
func (s *session) end(ctx context.Context, pod *corev1.Pod) error {
	exited := pod != nil && stateOf(pod).Terminated != nil && pod.DeletionTimestamp == nil
	if exited && s.awaitEnd(ctx) {
		return nil
	}
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*managerPatience)
	defer cancel()
	if s.readGang(lasting) == nil && pod != nil {
		if attempt := s.attemptOf(pod); attempt != nil && attempt.Reason != "" {
			s.note("job/%s was stopped: %s", s.job.Name, attempt.Message)
		}
	}
	if stop := s.gang.Status.Memory.Stop; stop == nil || stop.Next == v1.GangQueued {
		if err := s.annotate(lasting, s.job.DeepCopy(), v1.CancelledAnnotation, "true"); client.IgnoreNotFound(err) != nil {
			return s.report(fmt.Errorf("job/%s could not be cancelled, and may hold its room for ten more minutes: %w", s.job.Name, err))
		} else if err == nil {
			s.note("job/%s cancelled", s.job.Name)
		}
	}
	s.awaitEnd(lasting)
	return nil
}

func (s *session) attemptOf(pod *corev1.Pod) *v1.Attempt {
	history := s.gang.Status.History
	if at := slices.IndexFunc(history, func(attempt v1.Attempt) bool { return attempt.Number == gangs.AttemptOf(pod) }); at >= 0 {
		return &history[at]
	}
	return nil
}

// awaitEnd waits a moment for the gang to end, and reports whether it has, or is gone.
func (s *session) awaitEnd(ctx context.Context) bool {
	return wait.PollUntilContextTimeout(ctx, pollInterval, managerPatience, true, func(ctx context.Context) (bool, error) {
		err := s.readGang(ctx)
		return gangs.Ended(&s.gang) || s.gang.Name == "", err
	}) == nil
}
