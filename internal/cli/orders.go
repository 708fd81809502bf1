package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// maxDeadline is the longest deadline that an annotation can hold.
const maxDeadline = 999_999_999 * time.Second

var errUnresumable = errors.New("could not start again: it has pods that no controller would create again, or no completions and a pod that has succeeded")

func (c *commands) pause() *cobra.Command {
	return c.steer(steering{
		verb: "pause", short: "Stop jobs and keep them out of line. This costs no retry", example: "  kubectl batch pause train\n  kubectl batch pause -l project=ablation",
		decide: func(gang *v1.Gang, _ map[string]string, _ string) (order, error) {
			if gang.Spec.Unresumable {
				return order{}, errUnresumable
			}
			return order{key: v1.PausedAnnotation, value: "true", done: "paused"}, nil
		},
	})
}

func (c *commands) resume() *cobra.Command {
	return c.steer(steering{
		verb: "resume", short: "Put paused jobs back in line, at the places that they had", example: "  kubectl batch resume train evaluate",
		decide: func(gang *v1.Gang, annotations map[string]string, _ string) (order, error) {
			switch paused, suspended := annotations[v1.PausedAnnotation] == "true", annotations[v1.OwnSuspendAnnotation] == "true"; {
			case paused && suspended:
				return order{key: v1.PausedAnnotation, done: "is still paused by its suspend field; resume it once more to lift that too"}, nil
			case paused:
				return order{key: v1.PausedAnnotation, done: "resumed"}, nil
			case suspended:
				return order{key: v1.OwnSuspendAnnotation, done: "resumed"}, nil
			case gang.Status.Phase == v1.GangPaused && gang.Spec.Job.Kind == "AppWrapper":
				return order{}, errors.New("is held by its spec.suspend; set that to false")
			default:
				return order{key: v1.PausedAnnotation, done: "was not paused"}, nil
			}
		},
	})
}

func (c *commands) requeue() *cobra.Command {
	return c.steer(steering{
		verb: "requeue", short: "Stop each job's attempt and start another. This costs no retry", example: "  kubectl batch requeue train",
		decide: func(gang *v1.Gang, _ map[string]string, _ string) (order, error) {
			if !gangs.Active(gang) {
				return order{}, fmt.Errorf("has no attempt to stop: it is %s", gang.Status.Phase)
			}
			if gang.Spec.Unresumable {
				return order{}, errUnresumable
			}
			return order{key: v1.RequeueAnnotation, value: fmt.Sprint(gang.Status.Attempts), done: "requeued"}, nil
		},
	})
}

func (c *commands) cancel() *cobra.Command {
	return c.steer(steering{
		verb: "cancel", short: "End jobs as failed, and keep their records", example: "  kubectl batch cancel train\n  kubectl batch cancel -l sweep=rates",
		decide: func(gang *v1.Gang, _ map[string]string, _ string) (order, error) {
			done := "cancelled"
			if gang.Spec.Job.Kind == "Pod" && gangs.Active(gang) {
				done += "; a pod that runs is deleted with its record, and its controller may create another"
			}
			return order{key: v1.CancelledAnnotation, value: "true", done: done}, nil
		},
	})
}

func (c *commands) priority() *cobra.Command {
	command := c.steer(steering{
		verb: "priority", operand: "CLASS", short: "Give waiting or running jobs the priority of a PriorityClass",
		example: "  kubectl batch priority train urgent\n  kubectl batch priority train ''   # back to its own priority",
		decide: func(gang *v1.Gang, _ map[string]string, class string) (order, error) {
			return order{key: v1.PriorityClassAnnotation, value: class, confirm: func(ctx context.Context) (string, error) { return c.awaitPriority(ctx, gang, class) }}, nil
		},
	})
	command.ValidArgsFunction = func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 && !command.Flags().Changed("selector") {
			return c.completeJobs(command, args, typed)
		}
		return c.completeNames(schedulingv1.SchemeGroupVersion.WithKind("PriorityClassList"))(command, args, typed)
	}
	return command
}

// awaitPriority returns what the manager has made of a job's new PriorityClass.
func (c *commands) awaitPriority(ctx context.Context, gang *v1.Gang, class string) (done string, _ error) {
	var answer v1.PriorityChange
	err := wait.PollUntilContextTimeout(ctx, pollInterval/4, managerPatience, false, func(context.Context) (bool, error) {
		now := &v1.Gang{}
		err := c.client.Get(ctx, gangs.Key(gang), now)
		answer, done = ptr.Deref(now.Status.PriorityChange, v1.PriorityChange{}), "has "+overview.Priority(now)
		return answer.ClassName == class, err
	})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "is to have that class, but the manager has not confirmed it; kubectl batch why will tell", nil
	case answer.Refusal != "":
		return "", errors.New("keeps its priority: " + answer.Refusal)
	default:
		return done, err
	}
}

func (c *commands) extend() *cobra.Command {
	return c.steer(steering{
		verb: "extend", operand: "DURATION", short: "Add to each job's deadline", example: "  kubectl batch extend train 90m",
		decide: func(gang *v1.Gang, annotations map[string]string, written string) (order, error) {
			more, err := parseLength(written)
			if err != nil {
				return order{}, fmt.Errorf("can't be extended by %q; %w", written, err)
			}
			return extension(gang, annotations, more)
		},
	})
}

// parseLength reads a length of time, to the second.
func parseLength(written string) (time.Duration, error) {
	length, err := time.ParseDuration(written)
	if err != nil || length < time.Second {
		return 0, errors.New("write a second or more, as in 90m or 2h")
	}
	return length.Truncate(time.Second), nil
}

func extension(gang *v1.Gang, annotations map[string]string, more time.Duration) (order, error) {
	limits := &gang.Status.Limits
	if limits.ActiveDeadlineSeconds == nil {
		return order{}, errors.New("has no deadline")
	}
	if stop := gang.Status.Memory.Stop; stop != nil && stop.Next != v1.GangQueued {
		return order{}, errors.New("is ending: " + stop.Message)
	}
	key := v1.ActiveDeadlineAnnotation
	if limits.ActiveDeadlineSeconds.Source == v1.FromJob {
		key = v1.OwnActiveDeadlineAnnotation
	}
	// Read the annotation too, because the Gang may not yet show an extension that was made a moment ago.
	written, _ := time.ParseDuration(annotations[key] + "s")
	present, ceiling := max(written, time.Duration(limits.ActiveDeadlineSeconds.Value)*time.Second), maxDeadline
	if limits.MaxActiveDeadlineSeconds != nil {
		ceiling = min(ceiling, time.Duration(limits.MaxActiveDeadlineSeconds.Value)*time.Second)
	}
	if more > ceiling-present {
		return order{}, fmt.Errorf("has a deadline of %s, and queue %s allows at most %s", min(present, ceiling), gang.Spec.Queue, ceiling)
	}
	deadline := present + more
	done := fmt.Sprintf("extended: its deadline is %s, of which %s is left", deadline, deadline-gangs.RunTime(gang, time.Now()))
	if len(gang.Status.Memory.Passed) > 0 {
		done += "; a waiting job's booking counts on the old deadline, so past that it is requeued if that job needs its room"
	}
	return order{key: key, value: fmt.Sprint(int64(deadline / time.Second)), done: done}, nil
}
